//! Carries news of live runs to whoever listens, in batches.

mod update;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

use passlight_engine::{Draft, Watcher};
use passlight_models::Preparation;
use passlight_trace::{Run, Step, lock};
use tokio::sync::Notify;
use tokio::time::{Instant, sleep_until};

pub use self::update::{Download, DownloadState, ImportProgress, ReceiverStatus, Update};

/// Each batch makes the window draw, and on a small computer that slows the local model.
const BETWEEN_BATCHES: Duration = Duration::from_millis(150);
/// A listener that is this far behind is better off reading the log.
const MOST_WAITING_STEPS: usize = 100_000;

/// What one listener has yet to hear. Of all but steps, only the latest matters.
#[derive(Default)]
struct Unheard {
    steps: Vec<Update>,
    /// By the run and the step: parallel branches each have one.
    drafts: BTreeMap<(String, String), Draft>,
    runs: BTreeMap<String, Run>,
    /// By what they are about.
    others: BTreeMap<String, Update>,
}

#[derive(Default)]
struct Mailbox {
    unheard: Mutex<Unheard>,
    has_news: Notify,
}

/// A clone tells the same listeners.
#[derive(Clone, Default)]
pub struct Listeners(Arc<Mutex<Vec<Weak<Mailbox>>>>);

impl Listeners {
    pub fn add(&self) -> Feed {
        let mailbox = Arc::default();
        lock(&self.0).push(Arc::downgrade(&mailbox));
        Feed { mailbox, next_batch: Instant::now() }
    }

    pub fn preparing(&self, comparison: &str, model: &str, preparation: Option<Preparation>) {
        let update =
            Update::Preparing { comparison: comparison.into(), model: model.into(), preparation };
        self.latest(&format!("preparing {comparison}"), update);
    }

    /// Replaces what has not been heard yet about the same `subject`.
    pub fn latest(&self, subject: &str, update: Update) {
        self.tell(|unheard| _ = unheard.others.insert(subject.into(), update.clone()));
    }

    pub fn run(&self, run: &Run) {
        self.tell(|unheard| _ = unheard.runs.insert(run.id.clone(), run.clone()));
    }

    fn tell(&self, news: impl Fn(&mut Unheard)) {
        lock(&self.0).retain(|mailbox| {
            let Some(mailbox) = mailbox.upgrade() else { return false };
            news(&mut lock(&mailbox.unheard));
            mailbox.has_news.notify_one();
            true
        });
    }
}

impl Watcher for Listeners {
    fn step(&self, run: &Run, step: Step) {
        self.tell(|unheard| {
            if unheard.steps.len() >= MOST_WAITING_STEPS {
                unheard.steps = vec![Update::Missed];
            }
            if step.duration_ms.is_some() || step.paused.is_some() {
                unheard.drafts.remove(&(run.id.clone(), step.path.to_string()));
            }
            unheard.steps.push(Update::Step { run: run.id.clone(), step: Box::new(step.clone()) });
            unheard.runs.insert(run.id.clone(), run.clone());
        });
    }

    fn draft(&self, run: &str, draft: &Draft) {
        self.tell(|unheard| {
            let place = (run.to_owned(), draft.path.to_string());
            let has_grown = |known: &&mut Draft| known.text.len() <= draft.text.len();
            match unheard.drafts.get_mut(&place).filter(has_grown) {
                // A draft only grows or is emptied, so a token costs no copy of all that came before it.
                Some(known) => {
                    known.activity = draft.activity;
                    known.text.push_str(&draft.text[known.text.len()..]);
                    known.reasoning.push_str(&draft.reasoning[known.reasoning.len()..]);
                }
                None => _ = unheard.drafts.insert(place, draft.clone()),
            }
        });
    }
}

pub struct Feed {
    mailbox: Arc<Mailbox>,
    next_batch: Instant,
}

impl Feed {
    /// Waits for news. Dropping the future loses none.
    pub async fn next(&mut self) -> Vec<Update> {
        sleep_until(self.next_batch).await;
        self.mailbox.has_news.notified().await;
        self.next_batch = Instant::now() + BETWEEN_BATCHES;
        self.take()
    }

    /// The news so far, without waiting.
    pub fn take(&mut self) -> Vec<Update> {
        let Unheard { steps, drafts, runs, others } =
            std::mem::take(&mut *lock(&self.mailbox.unheard));
        let drafts =
            drafts.into_iter().map(|((run, _), Draft { path, activity, text, reasoning })| {
                Update::Draft { run, path, activity, text, reasoning }
            });
        let runs = runs.into_values().map(|run| Update::Run { run: Box::new(run) });
        others.into_values().chain(steps).chain(drafts).chain(runs).collect()
    }
}
