//! Tools for the virtual workspace. None of them touches the disk.

use passlight_trace::lock;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{Environment, Reach, SAMPLE, Tool, shortened};
use crate::files::workspace::{File, LONGEST_FILE};
use crate::python::project::run_tests;

/// Lists all files.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ListFiles {}

impl Tool for ListFiles {
    const NAME: &str = "list_files";
    const REACH: Reach = Reach::Reads;

    async fn run(self, environment: &Environment) -> Result<impl Serialize, String> {
        let workspace = lock(&environment.workspace);
        let describe =
            |(path, file): (&String, &File)| json!({"path": path, "bytes": file.bytes()});
        Ok(
            json!({"source": SAMPLE, "files": workspace.files.iter().map(describe).collect::<Vec<_>>()}),
        )
    }
}

/// Returns the text of a file.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ReadFile {
    path: String,
}

impl Tool for ReadFile {
    const NAME: &str = "read_file";
    const REACH: Reach = Reach::Reads;

    async fn run(self, environment: &Environment) -> Result<impl Serialize, String> {
        match lock(&environment.workspace).read(&self.path)? {
            File::Text(text) => {
                Ok(json!({"source": SAMPLE, "text": shortened(text, LONGEST_FILE)}))
            }
            File::Binary { bytes } => Err(format!(
                "{} is a binary file of {bytes} bytes, and has no text to read.",
                self.path
            )),
        }
    }
}

/// Creates a file, or replaces all of its text.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct WriteFile {
    path: String,
    text: String,
}

impl Tool for WriteFile {
    const NAME: &str = "write_file";
    const REACH: Reach = Reach::Changes;

    async fn run(self, environment: &Environment) -> Result<impl Serialize, String> {
        lock(&environment.workspace)
            .write(&self.path, self.text)
            .map(|path| format!("Wrote {path}."))
    }
}

/// Deletes one file.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DeleteFile {
    path: String,
}

impl Tool for DeleteFile {
    const NAME: &str = "delete_file";
    const REACH: Reach = Reach::Changes;

    async fn run(self, environment: &Environment) -> Result<impl Serialize, String> {
        lock(&environment.workspace).delete(&self.path).map(|path| format!("Deleted {path}."))
    }
}

/// Runs each test_ function of each test_*.py file.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RunTests {}

impl Tool for RunTests {
    const NAME: &str = "run_tests";
    const REACH: Reach = Reach::Reads;

    async fn run(self, environment: &Environment) -> Result<impl Serialize, String> {
        let sources = lock(&environment.workspace).texts();
        let tests = run_tests(&sources).await?;
        let failed = tests.iter().filter(|test| test.error.is_some()).count();
        Ok(json!({"passed": tests.len() - failed, "failed": failed, "tests": tests}))
    }
}
