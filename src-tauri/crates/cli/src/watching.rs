//! Waits for work that takes a while.

use passlight_service::Feed;
use passlight_service::api::Update;

/// Shows the news until `work` ends. Ctrl-C only asks it to stop, so that what it has done is saved.
pub async fn watch<T>(
    mut work: impl Future<Output = T> + Unpin,
    feed: &mut Feed,
    mut show: impl FnMut(Update),
    cancel: impl Fn(),
) -> T {
    loop {
        tokio::select! {
            updates = feed.next() => updates.into_iter().for_each(&mut show),
            _ = tokio::signal::ctrl_c() => cancel(),
            result = &mut work => return result,
        }
    }
}
