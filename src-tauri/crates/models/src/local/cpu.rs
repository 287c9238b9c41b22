//! What this computer's processor offers.

use passlight_trace::Problem;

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
    // SAFETY: it only reads a constant of the build.
    let built_with_avx2 = unsafe { llama_cpp_sys_2::ggml_cpu_has_avx2() } != 0;
    (has_avx2() && !built_with_avx2).then(|| {
        Problem::new(
            "This build ignores the processor's vector instructions, so local models are several \
             times slower than they could be.",
            "Build with scripts/run, or add \"-C target-cpu=native\" to RUSTFLAGS.",
        )
    })
}

#[cfg(target_arch = "x86_64")]
fn has_avx2() -> bool {
    is_x86_feature_detected!("avx2")
}

#[cfg(not(target_arch = "x86_64"))]
fn has_avx2() -> bool {
    false
}
