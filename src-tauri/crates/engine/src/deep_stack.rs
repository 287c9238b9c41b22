//! A sum of 10,000 terms is a tree that deep, and to compile it or even to drop it recurses.
//! An overflow would end the app, so whatever parses a user's code gets a stack that its length cannot fill.

/// Only what is used of it takes memory.
const STACK_BYTES: usize = 256 << 20;

/// `None` if no thread can be started, or if `work` panics.
pub fn with_deep_stack<T: Send>(work: impl FnOnce() -> T + Send) -> Option<T> {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
        thread.spawn_scoped(scope, work).ok()?.join().ok()
    })
}
