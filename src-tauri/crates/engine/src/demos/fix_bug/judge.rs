//! A fix is right if tests that the model has never seen pass on it.

use async_trait::async_trait;
use passlight_trace::Check;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::files::scenario::{Files, HIDDEN_TESTS};
use crate::files::workspace::{Sources, Workspace};
use crate::judge::{Deed, Evidence, same};
use crate::python::project::{apply_reply, is_test_file, run_tests};

/// The project to fix.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Project {
    /// Its files.
    workspace: Name,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Name {
    Shop,
    Calendar,
    Grades,
}

pub struct HiddenTests(Sources);

#[async_trait]
impl Deed for HiddenTests {
    async fn checks(&self, evidence: &Evidence) -> Option<Vec<Check>> {
        Some(vec![self.check(evidence).await])
    }
}

impl HiddenTests {
    pub fn of(project: Project, files: &Files) -> Result<Self, String> {
        let name = format!("{:?}", project.workspace).to_lowercase();
        let path = format!("{HIDDEN_TESTS}{name}.toml");
        let tests = Workspace::listed_in(files, &path).ok_or(format!("there is no file {path}"))?;
        Ok(Self(tests.texts()))
    }

    async fn check(&self, evidence: &Evidence) -> Check {
        let mut sources = evidence.after.texts();
        if !evidence.had_tools {
            apply_reply(&mut sources, &evidence.reply);
        }
        sources.retain(|path, _| !is_test_file(path));
        sources.extend(self.0.clone());
        let results = run_tests(&sources).await.unwrap_or_default();
        let failed: Vec<&str> = results
            .iter()
            .filter(|test| test.error.is_some())
            .filter_map(|test| test.name.rsplit("::").next())
            .collect();
        let found = match failed.as_slice() {
            _ if results.is_empty() => None,
            [] => Some("all pass".into()),
            [first, ..] => {
                Some(format!("{} of {} fail, first {first}", failed.len(), results.len()))
            }
        };
        same("Hidden tests", "all pass", found)
    }
}
