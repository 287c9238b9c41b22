//! The worker's side of a `Job`: runs a scenario's `tools.py`, then one expression that uses it.

use std::collections::BTreeMap;

use monty::{MontyRepl, ReplProgress};
use monty_types::{
    ExcType, ExtFunctionResult, MontyException, MontyFileHandle, MontyObject, NameLookupResult,
    OsFunctionCall, PrintWriter,
};
use serde_json::Value;

use crate::convert::{raise, to_json};
use crate::output::Output;
use crate::{CELL_TIME, Evaluation, Failure, Job};

/// What Monty calls the first piece of code that it is fed.
const MODULE: &str = "<python-input-0>";
/// Tools are imported and not run as a program, so a `__main__` block is passed over.
const MODULE_NAME: &str = "tools";

pub fn evaluate(mut repl: MontyRepl, job: &Job) -> Evaluation {
    let mut output = Output::default();
    repl.tracker_mut().set_max_duration(CELL_TIME);
    let value = feed(repl, &job.module, job, &mut output)
        .and_then(|(repl, _)| feed(repl, &job.expression, job, &mut output))
        .map_err(|error| failure_of(&error))
        .and_then(|(_, value)| as_result(&value));
    Evaluation { value, printed: output.into_text() }
}

fn feed(
    repl: MontyRepl,
    code: &str,
    job: &Job,
    output: &mut Output,
) -> Result<(MontyRepl, MontyObject), MontyException> {
    let name = vec![("__name__".into(), MontyObject::String(MODULE_NAME.into()))];
    let mut progress = repl.feed_start(code, name, PrintWriter::Callback(output));
    loop {
        let printer = PrintWriter::Callback(&mut *output);
        progress = match progress.map_err(|failed| failed.error)? {
            ReplProgress::Complete { repl, value } => return Ok((repl, value)),
            ReplProgress::NameLookup(lookup) => lookup.resume(NameLookupResult::Undefined, printer),
            ReplProgress::FunctionCall(call) => {
                let unknown = ExtFunctionResult::NotFound(call.function_name.clone());
                call.resume(unknown, printer)
            }
            ReplProgress::OsCall(call) => {
                let answer = read_only(&call.function_call, &job.files);
                call.resume(answer, printer)
            }
            ReplProgress::ResolveFutures(waiting) => {
                waiting.abort(MontyException::runtime_error("there is nothing to await"), printer)
            }
        };
    }
}

/// A path is only ever a key of `files`, so none can lead to the disk.
fn read_only(call: &OsFunctionCall, files: &BTreeMap<String, String>) -> ExtFunctionResult {
    let path = call.fs_primary_path().unwrap_or_default().trim_start_matches("./");
    match (call, files.get(path)) {
        (OsFunctionCall::Exists(_) | OsFunctionCall::IsFile(_), text) => {
            MontyObject::Bool(text.is_some()).into()
        }
        (OsFunctionCall::ReadText(_), Some(text)) => {
            MontyObject::String(text.replace("\r\n", "\n")).into()
        }
        (OsFunctionCall::Open(open), Some(_)) if !open.mode.writable() => {
            let handle = MontyFileHandle { path: path.into(), mode: open.mode, position: 0 };
            MontyObject::FileHandle(handle).into()
        }
        (OsFunctionCall::Open(_) | OsFunctionCall::ReadText(_), None) if !call.is_write() => raise(
            ExcType::FileNotFoundError,
            &format!("{path} is not among the files in the scenario's data folder"),
        ),
        _ => raise(
            ExcType::PermissionError,
            "a tool can read text from its scenario's data folder, and has no other files, \
             environment, clock or network",
        ),
    }
}

fn as_result(value: &MontyObject) -> Result<Value, Failure> {
    to_json(value, 0).map_err(|complaint| Failure {
        message: format!("TypeError: the result cannot be used: {complaint}"),
        line: None,
    })
}

fn failure_of(error: &MontyException) -> Failure {
    let innermost = error.traceback().iter().rfind(|frame| frame.filename == MODULE);
    Failure {
        message: error.summary().chars().take(1000).collect(),
        line: innermost.map(|frame| frame.start.line),
    }
}
