//! Tidying is right if exactly the files that were meant are gone.

use async_trait::async_trait;
use itertools::Itertools;
use passlight_trace::Check;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::files::workspace::{File, Workspace};
use crate::judge::{Deed, Evidence, same};
use crate::text::pattern;

/// Which files are to go.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Rule {
    /// The folder to tidy.
    #[serde(rename = "workspace")]
    _workspace: Folder,
    /// How to tell them.
    delete: Test,
    /// The endings of their names, with spaces between, or the words in them. Not for copies.
    #[serde(default)]
    text: String,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Folder {
    Downloads,
    Invoices,
    Notes,
}

#[derive(PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
enum Test {
    NamesEndingIn,
    TextContaining,
    Copies,
}

#[async_trait]
impl Deed for Rule {
    async fn checks(&self, evidence: &Evidence) -> Option<Vec<Check>> {
        self.check(evidence).map(|check| vec![check])
    }
}

impl Rule {
    pub fn checked(self) -> Result<Self, String> {
        let lacks_text = self.delete != Test::Copies && self.text.trim().is_empty();
        if lacks_text { Err("that rule needs a text".into()) } else { Ok(self) }
    }

    /// `None` if the user said anything but yes, because then the rule may no longer be what they want.
    fn check(&self, evidence: &Evidence) -> Option<Check> {
        let agreement = pattern!(
            r"^\W*(?:(?:y|yes|yeah|yep|ok|okay|sure|please|go ahead|do it|delete(?: them| it)?|all)\b\W*)+$"
        );
        evidence.answers.iter().all(|answer| agreement.is_match(answer)).then_some(())?;
        let Evidence { before, after, .. } = evidence;
        let paths = |is_wanted: &dyn Fn(&str, &File) -> bool| {
            let wanted = before.files.iter().filter(|(path, file)| is_wanted(path, file));
            let paths = wanted.map(|(path, _)| path).join(", ");
            if paths.is_empty() { "nothing".into() } else { paths }
        };
        let expected = paths(&|path, file| self.is_to_go(path, file, evidence));
        Some(same("Deleted", expected, Some(paths(&|path, _| !after.files.contains_key(path)))))
    }

    fn is_to_go(&self, path: &str, file: &File, evidence: &Evidence) -> bool {
        match self.delete {
            Test::NamesEndingIn => {
                self.text.split_whitespace().any(|ending| path.ends_with(ending))
            }
            Test::TextContaining => file.text().is_some_and(|text| text.contains(self.text.trim())),
            // Any one of a set may stay, so the lane's own choice is the one that is kept.
            Test::Copies => {
                let kept =
                    first_alike(&evidence.after, file).or(first_alike(&evidence.before, file));
                file.text().is_some() && kept != Some(path)
            }
        }
    }
}

fn first_alike<'a>(workspace: &'a Workspace, file: &File) -> Option<&'a str> {
    workspace.files.iter().find(|(_, other)| *other == file).map(|(path, _)| path.as_str())
}
