//! A sum of 10,000 terms is a tree that deep, and to compile it or even to drop it recurses.
//! An overflow would end the app, so whatever parses a user's code gets a stack that its length cannot fill.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// Only what is used of it takes memory.
const STACK_BYTES: usize = 256 << 20;

thread_local! {
    static HAS_DEEP_STACK: Cell<bool> = const { Cell::new(false) };
}

/// `None` if no thread can be started, or if `work` panics. Calls inside `work` share its thread.
pub fn with_deep_stack<T: Send>(work: impl FnOnce() -> T + Send) -> Option<T> {
    if HAS_DEEP_STACK.get() {
        return catch_unwind(AssertUnwindSafe(work)).ok();
    }
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
        let started = thread.spawn_scoped(scope, move || {
            HAS_DEEP_STACK.set(true);
            work()
        });
        started.ok()?.join().ok()
    })
}
