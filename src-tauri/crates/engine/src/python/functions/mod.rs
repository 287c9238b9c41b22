//! A scenario's `tools.py`. Its functions' signatures are parsed here, and their code runs in the sandbox.

mod aliases;
mod annotations;
mod constants;
mod docstring;
mod module;
mod types;

use std::collections::BTreeMap;
use std::sync::Arc;

use passlight_sandbox::{Evaluation, Job};
use passlight_trace::ToolSpec;
use serde::Serialize;
use serde_json::Value;
use ts_rs::TS;

pub use self::constants::python_literal;
pub use self::module::Module;
use self::types::Record;

/// Most model servers take no longer name for a tool.
pub const LONGEST_NAME: usize = 64;

#[derive(Debug, Clone, Serialize, TS)]
pub struct PythonFunction {
    pub spec: ToolSpec,
    /// A function whose name begins with an underscore is none, but can compute a case's answer.
    pub is_tool: bool,
    pub first_line: u32,
    pub last_line: u32,
    /// A call is written like the making of a record: a name, then named values.
    #[serde(skip)]
    signature: Record,
    #[serde(skip)]
    code: Arc<Code>,
}

#[derive(Debug, Default)]
struct Code {
    source: String,
    for_sandbox: String,
    data: BTreeMap<String, String>,
}

impl PythonFunction {
    /// The arguments must fit its schema.
    pub(crate) async fn call(&self, arguments: &Value) -> Evaluation {
        self.code.evaluate("", self.signature.written_with(arguments)).await
    }

    /// Sets a global to `value` first, unless that is null. It gives a list of the result and that global.
    pub(crate) async fn call_keeping(
        &self,
        arguments: &Value,
        global: &str,
        value: &Value,
    ) -> Evaluation {
        let setting = if value.is_null() {
            String::new()
        } else {
            format!("\n{global} = {}\n", python_literal(value))
        };
        let call = self.signature.written_with(arguments);
        self.code.evaluate(&setting, format!("[{call}, {global}]")).await
    }

    pub(crate) fn takes(&self, name: &str) -> bool {
        self.signature.fields.iter().any(|field| field.name == name)
    }

    pub(crate) fn needs_arguments(&self) -> bool {
        self.signature.fields.iter().any(|field| field.is_required)
    }

    pub(crate) fn takes_records(&self) -> bool {
        self.signature.fields.iter().any(|field| field.kind.has_record())
    }
}

impl Code {
    /// Each call has an interpreter of its own. So no lane can disturb another, and a fork need
    /// not repeat earlier calls.
    async fn evaluate(&self, more_code: &str, expression: String) -> Evaluation {
        Job { module: self.for_sandbox.clone() + more_code, expression, files: self.data.clone() }
            .evaluate()
            .await
    }
}
