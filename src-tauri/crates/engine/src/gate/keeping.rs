//! The gate's way to a lane's state: it logs each change, and holds calls and replies against it.

use std::sync::Mutex;

use passlight_trace::{Action, Author, Legacy, Setup, State, StepPath, ToolCall, lock};
use serde_json::Value;

use super::{Context, Gate, Stop};
use crate::keeper::{Claim, Doubt, Heard, Keeper};
use crate::tools::{ToolResult, Toolbox, result_text};

pub struct Keeping<'a> {
    keeper: &'a dyn Keeper,
    /// As the log has it last.
    logged: Mutex<Option<State>>,
    /// When the bot began, which is after any surprise.
    before: Mutex<Value>,
    heard: Mutex<Heard>,
}

impl<'a> Keeping<'a> {
    pub fn new(keeper: &'a dyn Keeper, setup: &Setup, legacy: &Legacy) -> Self {
        let before = setup.state_value();
        let shown = setup.state.as_ref().map_or("", |state| &state.sheet.text);
        let heard = Heard {
            prompt: setup.prompt.clone(),
            from_user: format!("{}\n{}", legacy.users_words, setup.prompt),
            from_tools: format!("{shown} {before}"),
            errors: String::new(),
        };
        let logged = Mutex::new(setup.state.clone());
        Self { keeper, logged, before: Mutex::new(before), heard: Mutex::new(heard) }
    }

    pub fn latest(&self) -> Option<State> {
        lock(&self.logged).clone()
    }

    pub fn before(&self) -> Value {
        lock(&self.before).clone()
    }

    pub(super) fn hear_user(&self, words: &str) {
        lock(&self.heard).from_user += &format!("\n{words}");
    }

    pub(super) fn hear_tool(&self, result: &ToolResult) {
        let heard = &mut *lock(&self.heard);
        let place = if result.is_ok() { &mut heard.from_tools } else { &mut heard.errors };
        *place += &format!("\n{}", result_text(result));
    }
}

impl Gate<'_> {
    /// The state for the End of the step at `path`, if that step has changed it.
    pub(super) fn take_new_state(&self, path: &StepPath) -> Option<State> {
        let (Keeping { keeper, logged, .. }, value) =
            (self.keeping.as_ref()?, self.environment.state.get());
        let mut logged = lock(logged);
        if value == *logged.as_ref().map_or(&Value::Null, |state| &state.value) {
            return None;
        }
        let mut sheet = keeper.sheet(&value);
        sheet.trace_rows(logged.as_ref().map(|state| &state.sheet), self.setup.turn, path);
        Some(logged.insert(State { result: keeper.result(&value), sheet, value }).clone())
    }

    /// For a step that is replayed.
    pub(super) fn restore(&self, state: &State) {
        self.environment.state.set(&state.value);
        if let Some(keeping) = &self.keeping {
            *lock(&keeping.logged) = Some(state.clone());
        }
    }

    pub(super) fn doubts(&self, call: &ToolCall) -> Vec<Doubt> {
        let Some(Keeping { keeper, heard, .. }) = &self.keeping else { return Vec::new() };
        keeper.doubts(call, &self.environment.state.get(), &lock(heard))
    }

    pub fn dispute(&self, reply: &str) -> Option<String> {
        let (keeping, after) = (self.keeping.as_ref()?, self.environment.state.get());
        let (before, heard) = (&keeping.before(), &*lock(&keeping.heard));
        keeping.keeper.dispute(&Claim { reply, before, after: &after, heard })
    }
}

impl Context<'_> {
    /// `None` unless the scenario keeps a state.
    pub(super) fn state_in_words(&self) -> Option<String> {
        Some(self.gate.keeping.as_ref()?.keeper.in_words(&self.gate.environment.state.get()))
    }

    /// In words, and as the lane's result.
    pub fn state_for_templates(&self) -> Option<[Value; 2]> {
        let (keeper, state) =
            (self.gate.keeping.as_ref()?.keeper, self.gate.environment.state.get());
        Some([keeper.in_words(&state).into(), keeper.result(&state).into()])
    }

    /// Changes the world before the bot begins, with a tool that the bot does not have.
    pub async fn spring(&mut self, surprise: &ToolCall, toolbox: Toolbox) -> Result<(), Stop> {
        let own = std::mem::replace(&mut self.toolbox, toolbox);
        // The step shows an error, and the bot can answer all the same.
        let _result = self.tool(surprise, Author::You).await?;
        self.toolbox = own;
        if let Some(keeping) = &self.gate.keeping {
            *lock(&keeping.before) = self.gate.environment.state.get();
        }
        Ok(())
    }

    /// Logs what a bot's answer claims and its state does not hold.
    pub fn show_dispute_of(&self, answer: &str) -> Result<(), Stop> {
        let Some(text) = self.gate.dispute(answer) else { return Ok(()) };
        self.leave_the_bot();
        self.show("Compares the reply with the result", Action::Dispute { text })
    }
}
