//! All lanes and trials that use one server wait in one line once it has set a rate limit.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex};
use std::time::{Duration, Instant};

use passlight_trace::lock;

/// The usual free tier allows one request a second.
const FIRST_GAP: Duration = Duration::from_millis(1050);
const LONGEST_GAP: Duration = Duration::from_secs(30);
/// After this long without a refusal, requests go out at once again.
const MEMORY: Duration = Duration::from_secs(60);

#[derive(Default)]
pub struct Queue(Mutex<State>);

#[derive(Default)]
struct State {
    /// Between two requests.
    gap: Duration,
    next_turn: Option<Instant>,
    refused_at: Option<Instant>,
    answered: u64,
}

impl Queue {
    pub fn of(base_url: String) -> Arc<Self> {
        static ALL: LazyLock<Mutex<HashMap<String, Arc<Queue>>>> = LazyLock::new(Mutex::default);
        lock(&ALL).entry(base_url).or_default().clone()
    }

    /// Books the next free turn, and returns how long it is until then.
    pub fn take_turn(&self) -> Duration {
        let (mut state, now) = (lock(&self.0), Instant::now());
        if state.refused_at.is_none_or(|at| now > at + MEMORY + state.gap) {
            state.gap = Duration::ZERO;
        }
        let turn = state.next_turn.map_or(now, |turn| turn.max(now));
        state.next_turn = Some(turn + with_jitter(state.gap));
        turn - now
    }

    /// The server has refused a request that was sent at `sent`, and may have said how long to wait.
    pub fn slow_down(&self, sent: Instant, asked: Option<Duration>) {
        let (mut state, now) = (lock(&self.0), Instant::now());
        // Requests that went out together are refused together, and count as one.
        if state.refused_at.is_none_or(|earlier| sent > earlier) {
            let longer = || (state.gap * 2).clamp(FIRST_GAP, LONGEST_GAP);
            state.gap = asked.map_or_else(longer, |asked| asked.min(FIRST_GAP));
        }
        state.refused_at = Some(now);
        state.next_turn = state.next_turn.max(Some(now + asked.unwrap_or(state.gap)));
    }

    pub fn count_an_answer(&self) {
        let mut state = lock(&self.0);
        state.answered += 1;
        state.gap = state.gap.mul_f64(0.9).max(state.gap.min(FIRST_GAP));
    }

    /// While this grows, the server is working through the line.
    pub fn answered(&self) -> u64 {
        lock(&self.0).answered
    }
}

/// Up to a tenth longer, so that a class with one key does not retry in step.
fn with_jitter(wait: Duration) -> Duration {
    wait.mul_f64(1.0 + f64::from(uuid::Uuid::new_v4().as_bytes()[0]) / 2550.0)
}
