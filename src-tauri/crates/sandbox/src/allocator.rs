//! Monty's memory limit works only if its allocator counts every byte of the process.
//! Threads slow each other down over that one count, so only the worker keeps it.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use monty_alloc::LimitedAllocator;

#[global_allocator]
static ALLOCATOR: CountsOnRequest = CountsOnRequest;
static IS_COUNTING: AtomicBool = AtomicBool::new(false);

struct CountsOnRequest;

/// For a process that has only just started. Returns whether the limit holds.
pub fn limit_memory(bytes: usize) -> bool {
    IS_COUNTING.store(true, Relaxed);
    // The little that was allocated before may be freed later, and must not take the count below zero.
    std::hint::black_box(Vec::<u8>::with_capacity(1 << 20)).leak();
    monty_alloc::set_limit(Some(bytes), false).is_ok()
}

fn allocator() -> &'static dyn GlobalAlloc {
    if IS_COUNTING.load(Relaxed) { &LimitedAllocator } else { &System }
}

// SAFETY: Monty's allocator hands every call on to the system's, so either can free the other's memory.
// Each method passes its caller's promises on unchanged.
#[allow(clippy::undocumented_unsafe_blocks)]
unsafe impl GlobalAlloc for CountsOnRequest {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        unsafe { allocator().alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        unsafe { allocator().alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        unsafe { allocator().realloc(block, layout, size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { allocator().dealloc(block, layout) }
    }
}
