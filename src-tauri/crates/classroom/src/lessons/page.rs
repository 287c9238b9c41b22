//! A lesson's pages. In its file they point at steps by name, and once it is open by id.

use itertools::{Itertools, chain};
use passlight_trace::StepPath;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct LessonPage<Place> {
    pub phase: Phase,
    pub title: String,
    /// Markdown. Here and in the quiz, `[[term]]` or `[[words|term]]` links to the glossary.
    pub text: String,
    pub show: Option<Place>,
    /// The label of a button that makes the change. Until it is pressed, the page before stays on show.
    pub button: Option<String>,
    /// Invites the learner to run the lane on show in the model's seat.
    #[serde(default)]
    pub seat: bool,
    /// Shows the bundled trials in place of a run.
    #[serde(default)]
    pub trials: bool,
    pub quiz: Option<Quiz<Place>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Phase {
    /// What comes after the step on show is hidden, and so are the verdicts.
    Predict,
    Watch,
    Change,
    Explain,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Quiz<Place> {
    pub question: String,
    pub choices: Vec<QuizChoice<Place>>,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct QuizChoice<Place> {
    pub text: String,
    #[serde(default)]
    pub right: bool,
    pub why: String,
    /// The step that shows it. Only a page of trials may have none.
    pub see: Option<Place>,
}

/// A place in one of the lesson's runs, as its file writes it.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pointer {
    pub run: String,
    /// From 1, as is the turn. Without it, the first.
    pub lane: Option<u32>,
    /// Without it, the last.
    pub turn: Option<u32>,
    /// A path, `prompt` or `end`. Without it, the end.
    pub step: Option<String>,
    pub view: Option<LessonView>,
    pub tab: Option<LessonTab>,
    /// Words that have to be there, so that a new recording cannot make the page untrue unnoticed.
    pub holds: Option<String>,
}

/// A place that has been found.
#[derive(Debug, Clone, Serialize, TS)]
pub struct Spot {
    pub comparison: String,
    pub run: String,
    pub at: SpotInRun,
    pub view: Option<LessonView>,
    pub tab: Option<LessonTab>,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum SpotInRun {
    Prompt,
    Step { path: StepPath },
    End,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum LessonView {
    Cards,
    Sequence,
    Waterfall,
    Source,
    /// "Is this an agent?"
    Definitions,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum LessonTab {
    Context,
    Wire,
    Tokens,
}

impl<Place> LessonPage<Place> {
    pub fn places(&self) -> impl Iterator<Item = &Place> {
        self.show.iter().chain(self.choices().filter_map(|choice| choice.see.as_ref()))
    }

    pub fn choices(&self) -> impl Iterator<Item = &QuizChoice<Place>> {
        self.quiz.iter().flat_map(|quiz| &quiz.choices)
    }

    pub fn texts(&self) -> impl Iterator<Item = &String> {
        let of_choices = self.choices().flat_map(|choice| [&choice.text, &choice.why]);
        chain!([&self.text], self.quiz.iter().map(|quiz| &quiz.question), of_choices)
    }

    /// The same page, with each of its places turned into another kind.
    pub fn try_map<Other, E>(
        self,
        find: impl Fn(Place) -> Result<Other, E>,
    ) -> Result<LessonPage<Other>, E> {
        let Self { phase, title, text, show, button, seat, trials, quiz } = self;
        let choice = |QuizChoice { text, right, why, see }| {
            Ok(QuizChoice { text, right, why, see: see.map(&find).transpose()? })
        };
        let quiz = quiz.map(|Quiz { question, choices }| {
            Ok(Quiz { question, choices: choices.into_iter().map(choice).try_collect()? })
        });
        let (show, quiz) = (show.map(&find).transpose()?, quiz.transpose()?);
        Ok(LessonPage { phase, title, text, show, button, seat, trials, quiz })
    }
}
