//! A lane's state, as its tools reach it.

use std::sync::Mutex;

use passlight_trace::lock;
use serde::Serialize;
use serde_json::{Value, json};

use super::Ran;
use crate::python::functions::PythonFunction;

/// In bytes of JSON. The log holds the whole state after each change.
const LARGEST: usize = 50_000;

#[derive(Default)]
pub struct LaneState {
    value: Mutex<Value>,
    /// The global of `tools.py` that holds it, if one does.
    variable: Option<String>,
    /// A planner's tasks run at once, and each has to see what the one before has done.
    turn: tokio::sync::Mutex<()>,
}

impl LaneState {
    pub fn new(value: Value, variable: Option<String>) -> Self {
        Self { value: Mutex::new(value), variable, ..Self::default() }
    }

    pub fn get(&self) -> Value {
        lock(&self.value).clone()
    }

    pub fn set(&self, value: impl Serialize) {
        *lock(&self.value) = json!(value);
    }

    /// A call that fails leaves the state as it was.
    pub(super) async fn call(&self, function: &PythonFunction, arguments: &Value) -> Ran {
        let Some(variable) = &self.variable else { return function.call(arguments).await.into() };
        let _turn = self.turn.lock().await;
        let ran = Ran::from(function.call_keeping(arguments, variable, &self.get()).await);
        let result = ran.result.and_then(|mut both| match both[1].take() {
            state if state.to_string().len() > LARGEST => {
                Err(format!("{variable} would be larger than {} KB.", LARGEST / 1000))
            }
            state @ (Value::Object(_) | Value::Array(_)) => {
                self.set(state);
                Ok(both[0].take())
            }
            _ => Err(format!("{variable} has to stay a dictionary or a list.")),
        });
        Ran { result, ..ran }
    }
}
