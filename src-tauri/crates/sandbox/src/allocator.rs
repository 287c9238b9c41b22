//! Monty's memory limit works only through its own allocator, which counts every byte.
//! So a sandbox's worker changes to that. Every other process keeps mimalloc, with which an import is much quicker.

use std::alloc::{GlobalAlloc, Layout};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use mimalloc::MiMalloc;
use monty_alloc::LimitedAllocator;

#[global_allocator]
static ALLOCATOR: CountsOnRequest = CountsOnRequest;
static IS_COUNTING: AtomicBool = AtomicBool::new(false);

struct CountsOnRequest;

/// For a process that has only just started, and has one thread. Returns whether the limit holds.
pub fn limit_memory(bytes: usize) -> bool {
    IS_COUNTING.store(true, Relaxed);
    // Monty sets no limit until it has counted something.
    std::hint::black_box(Vec::<u8>::with_capacity(1)).leak();
    monty_alloc::set_limit(Some(bytes), false).is_ok()
}

/// A block from before the count began goes back to where it came from.
fn is_counted(block: *mut u8) -> bool {
    // SAFETY: it takes any address, and only looks it up in a table.
    IS_COUNTING.load(Relaxed) && !unsafe { mimalloc::sys::mi_any_heap_contains(block.cast()) }
}

fn allocator(counts: bool) -> &'static dyn GlobalAlloc {
    if counts { &LimitedAllocator } else { &MiMalloc }
}

// SAFETY: a block is only ever given to the allocator that made it.
// Each method passes its caller's promises on unchanged.
#[allow(clippy::undocumented_unsafe_blocks)]
unsafe impl GlobalAlloc for CountsOnRequest {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        unsafe { allocator(IS_COUNTING.load(Relaxed)).alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        unsafe { allocator(IS_COUNTING.load(Relaxed)).alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        unsafe { allocator(is_counted(block)).realloc(block, layout, size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { allocator(is_counted(block)).dealloc(block, layout) }
    }
}
