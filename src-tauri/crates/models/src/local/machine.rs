//! What this computer offers a local model.

use passlight_trace::{Problem, Result};
use serde::Serialize;
use sysinfo::System;
use ts_rs::TS;

const GRAPHICS: Option<&str> = if cfg!(feature = "cuda") {
    Some("CUDA")
} else if cfg!(feature = "vulkan") {
    Some("Vulkan")
} else if cfg!(all(target_os = "macos", target_arch = "aarch64")) {
    Some("Metal")
} else {
    None
};

#[derive(Debug, Clone, Serialize, TS)]
pub struct Machine {
    pub memory_bytes: u64,
    /// What this build runs local models on: the CPU, Metal, CUDA or Vulkan.
    pub runs_on: String,
}

impl Machine {
    pub fn this() -> Self {
        Self { memory_bytes: memory().0, runs_on: GRAPHICS.unwrap_or("CPU").into() }
    }

    /// Whether a model would leave half of the memory to everything else.
    pub(super) fn has_room_for(&self, memory_bytes: u64) -> bool {
        memory_bytes <= self.memory_bytes / 2
    }
}

/// All the memory and the free part of it, within a container's limit if there is one.
fn memory() -> (u64, u64) {
    let mut system = System::new();
    system.refresh_memory();
    let total = system.total_memory();
    // macOS keeps its memory full, and makes room when it is asked for some.
    let free = if cfg!(target_os = "macos") { total / 4 * 3 } else { system.available_memory() };
    match system.cgroup_limits().filter(|limit| limit.total_memory < total) {
        Some(limit) => (limit.total_memory, free.min(limit.total_memory.saturating_sub(limit.rss))),
        None => (total, free),
    }
}

/// The weights, and a guess at the context, which grows with the model but not without end.
pub fn memory_to_run(file_bytes: u64) -> u64 {
    file_bytes.saturating_add(file_bytes.min(1_500_000_000) + 200_000_000)
}

/// For a model that is about to be loaded.
pub fn check_free_memory(model: &str, needed: u64) -> Result<()> {
    let remedy = "Close other programs, or choose a smaller model.";
    check_memory(model, needed, memory().1, "is free", remedy)
}

/// For a model that is about to be downloaded.
pub fn check_total_memory(model: &str, needed: u64) -> Result<()> {
    let remedy = "Choose a smaller model.";
    check_memory(model, needed, memory().0, "is all that this computer has", remedy)
}

fn check_memory(model: &str, needed: u64, there: u64, verb: &str, remedy: &str) -> Result<()> {
    // 0 means that the system would not say.
    if needed <= there || there == 0 {
        return Ok(());
    }
    let [needed, there] = [needed, there].map(|bytes| bytes as f64 / 1e9);
    let cause = format!(
        "{model} is too large: it needs about {needed:.1} GB of memory, and {there:.1} GB {verb}."
    );
    Err(Problem::new(cause, remedy))
}

pub fn all_threads() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// On a larger processor, half of the threads are usually twins or slow cores,
/// and llama.cpp waits for its slowest thread at every layer.
pub fn model_threads() -> i32 {
    let all = all_threads();
    all.min(4).max(all / 2).min(16) as i32
}

/// Says so if llama.cpp was built without the vector instructions that this processor has.
pub fn slow_build_warning() -> Option<Problem> {
    (has_avx2() && !can_use_avx2()).then(|| {
        Problem::new(
            "This build ignores the processor's vector instructions, so local models are several \
             times slower than they could be.",
            "Build with scripts/run, or add \"-C target-cpu=native\" to RUSTFLAGS.",
        )
    })
}

#[cfg(feature = "portable")]
fn can_use_avx2() -> bool {
    true
}

#[cfg(not(feature = "portable"))]
fn can_use_avx2() -> bool {
    // SAFETY: it only reads a constant of the build.
    unsafe { llama_cpp_sys_2::ggml_cpu_has_avx2() != 0 }
}

#[cfg(target_arch = "x86_64")]
fn has_avx2() -> bool {
    is_x86_feature_detected!("avx2")
}

#[cfg(not(target_arch = "x86_64"))]
fn has_avx2() -> bool {
    false
}
