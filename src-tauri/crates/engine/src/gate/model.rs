//! The gate's way to the model.

use passlight_models::Feature;
use passlight_trace::{
    Action, Edit, End, Message, Problem, Recorded, Reply, Step, ToolSpec, Wish, lock,
};
use serde::Deserialize;
use serde_json::Value;

use super::{Context, Stop};

/// Gives the complaint about a reply's text, if there is one.
pub(super) type Complain<'a> = &'a (dyn Fn(&str) -> Option<String> + Sync);

impl<'a> Context<'a> {
    /// Sends the whole stack to the model, and offers it `tools`.
    #[track_caller]
    pub fn model(
        &self,
        stack: &[Message],
        tools: &[ToolSpec],
    ) -> impl Future<Output = Result<Reply, Stop>> {
        self.mark_line();
        async move { self.get_reply(Wish { stack, tools, schema: None }, &|_| None).await }
    }

    /// Asks for a reply that follows `schema`. If `read` refuses the reply, that is
    /// a failed step, and the caller gets the complaint.
    pub async fn model_with_schema<T>(
        &self,
        stack: &[Message],
        schema: &Value,
        read: impl Fn(&str) -> Result<T, String> + Sync,
    ) -> Result<(Reply, Result<T, String>), Stop> {
        let wish = Wish { stack, tools: &[], schema: Some(schema) };
        let reply = self.get_reply(wish, &|text| read(text).err()).await?;
        let value = read(&reply.text);
        Ok((reply, value))
    }

    /// A request that the server turns down for its form is a step too, and is followed by one that asks for less.
    async fn get_reply(&self, wish: Wish<'_>, complain: Complain<'_>) -> Result<Reply, Stop> {
        loop {
            let stack = lock(&self.gate.rewrites).apply(wish.stack);
            let end = self.model_step(Wish { stack: &stack, ..wish }, complain).await?;
            match end {
                End { turned_down: true, .. } => continue,
                End { stopped: true, .. } if self.gate.cancel.is_cancelled() => {
                    return Err(Stop::Cancelled);
                }
                // Half a tool call must not be run, and half an answer commits to nothing.
                End { stopped: false, reply: Some(reply), .. } if reply.cut_off => {
                    return Err(Stop::ReplyCutOff(reply.text));
                }
                End { stopped: false, reply: Some(reply), .. } => return Ok(reply),
                End { error, .. } => {
                    return Err(error
                        .unwrap_or_else(|| Problem::without_remedy("The model gave no reply."))
                        .into());
                }
            }
        }
    }

    async fn model_step(&self, wish: Wish<'_>, complain: Complain<'_>) -> Result<End, Stop> {
        let (replay, path) = (&self.gate.replay, self.next_path());
        let same = replay.at(&path).filter(|recorded| asks_the_same(&recorded.step, wish));
        if let (Some(recorded), Some(end)) = (same, self.replay(same).await?) {
            self.catch_up_with(recorded, end, wish)?;
            return Ok(end.clone());
        }
        let edits =
            replay.go_live(&path, same, |step| matches!(step.action, Action::Model(_))).await?;
        self.call_model(wish, edits, complain).await
    }

    /// Leaves the gate as it was after the parent's call.
    fn catch_up_with(&self, recorded: &Recorded, end: &End, wish: Wish) -> Result<(), Stop> {
        let gate = self.gate;
        if let Some(Edit::Messages { messages }) = gate.replay.input_edit_of(recorded)? {
            lock(&gate.rewrites).add(wish.stack, messages);
        }
        let lacking = end.lacks.as_ref().and_then(|feature| Feature::deserialize(feature).ok());
        if let Some(feature) = lacking.filter(|_| gate.replay.keeps_model()) {
            lock(&gate.seat().fallbacks).learn_from_refusal(feature);
        }
        if let Action::Model(input) = &recorded.step.action {
            lock(&gate.spending).add(input.bytes.unwrap_or_default(), end);
        }
        Ok(())
    }
}

fn asks_the_same(step: &Step, wish: Wish) -> bool {
    matches!(step.asked(), Action::Model(input) if input.digest == Some(wish.digest()))
}
