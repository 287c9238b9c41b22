//! What a fork is to replay, and the one thing that it changes.

use passlight_trace::{Action, Edit, Problem, Recorded, Recording, Result, Step, StepPath};

use super::Editable;
use crate::tools::Toolbox;

pub struct Fork {
    pub(crate) recording: Recording,
    /// The step or group that is not replayed. With `None`, all that ended is.
    pub(crate) target: Option<StepPath>,
    pub(crate) edit: Option<Edit>,
    /// Whether what the parent found its model to lack still holds.
    pub(crate) keeps_model: bool,
    /// The logs of the runs that the parent was forked from in turn. Their tools may have acted too.
    pub forebears: Vec<Recording>,
}

impl Fork {
    pub fn resuming(recording: Recording, keeps_model: bool) -> Self {
        Self { recording, target: None, edit: None, keeps_model, forebears: Vec::new() }
    }

    pub fn step(&self, path: &StepPath) -> Result<&Step> {
        let missing = || {
            Problem::new(
                format!("That run has no step {path}."),
                "`passlight show RUN` lists its steps.",
            )
        };
        self.recording.at(path).map(|recorded| &recorded.step).ok_or_else(missing)
    }

    /// A step of the host's own always comes out the same, so the next one that has an effect is taken.
    pub fn run_again(&mut self, path: &StepPath) -> Result<()> {
        let from = self.step(path)?.seq;
        let effects = || {
            let steps = self.recording.steps().iter().map(|Recorded { step, .. }| step);
            steps.filter(move |step| step.seq >= from && step.action.is_effect())
        };
        if effects().any(|effect| effect.path.is_within(path)) {
            self.target = Some(path.clone());
            return Ok(());
        }
        let holders =
            std::iter::successors(path.parent(), StepPath::parent).chain([StepPath::root()]);
        let next = holders.into_iter().find_map(|holder| {
            let effect = effects().find(|effect| effect.path.is_within(&holder))?;
            Some(holder.child(effect.path.numbers().nth(holder.numbers().count())?))
        });
        let nothing = || {
            Problem::new(
                format!("No model or tool runs from step {path} on."),
                "Choose an earlier step.",
            )
        };
        self.target = Some(next.ok_or_else(nothing)?);
        Ok(())
    }

    /// `tools` are the parent's.
    pub fn edit(&mut self, path: &StepPath, edit: Edit, tools: &Toolbox) -> Result<()> {
        self.editable(self.step(path)?, tools)?.check(&edit)?;
        (self.target, self.edit) = (Some(path.clone()), Some(edit));
        Ok(())
    }

    fn editable(&self, step: &Step, tools: &Toolbox) -> Result<Editable> {
        Ok(match &step.action {
            Action::Model(input) => Editable::Model {
                tools: self.recording.list(&input.tools)?,
                form: self.recording.list(&input.form)?.pop(),
            },
            Action::Tool { .. } => Editable::Tool(tools.spec(&step.name).cloned()),
            Action::Code { .. } => Editable::Code,
            Action::Ask { .. } => Editable::Question,
            _ => {
                return Err(Problem::new(
                    format!("Step {} has no input or output to edit.", step.path),
                    "Choose a model call, a tool call, a cell or a question, or run this step again.",
                ));
            }
        })
    }
}
