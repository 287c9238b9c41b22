//! The worker's side: feeds cells to Monty, and refuses all that they ask of the system.

use std::sync::mpsc::Receiver;

use monty::{MontyRepl, ReplFunctionCall, ReplProgress, ReplStartError};
use monty_types::{
    CompileOptions, ExcType, ExtFunctionResult, MontyException, MontyObject, NameLookupResult,
    PrintWriter, ResourceLimits, ResourceTracker,
};
use passlight_worker::child;

use crate::convert::{raise, to_json, to_python};
use crate::output::Output;
use crate::{CELL_TIME, Cell, MEMORY_BYTES, Order, Pause, ROLE, function};

const MOST_CALLS: u32 = 200;

/// In a sandbox's worker it never returns.
pub fn become_worker_if_asked() {
    if child::arguments_as(ROLE).is_none() {
        return;
    }
    if crate::allocator::limit_memory(MEMORY_BYTES) {
        let orders = child::orders(|_| {});
        let mut repl = new_repl();
        loop {
            match orders.recv() {
                Ok(Order::Run { code, functions }) => {
                    let cell;
                    (repl, cell) =
                        Running { functions, orders: &orders, output: Output::default(), calls: 0 }
                            .run(repl, &code);
                    child::send(&Pause::Ended(cell)).ok();
                }
                Ok(Order::Evaluate(job)) => _ = child::send(&function::evaluate(new_repl(), &job)),
                _ => break,
            }
        }
    }
    std::process::exit(1);
}

fn new_repl() -> MontyRepl {
    let limits = ResourceLimits::default().max_memory(MEMORY_BYTES);
    MontyRepl::new("cell", ResourceTracker::new(limits), CompileOptions::default())
}

struct Running<'a> {
    functions: Vec<String>,
    orders: &'a Receiver<Order>,
    output: Output,
    calls: u32,
}

type Progress = Result<ReplProgress, Box<ReplStartError>>;

impl Running<'_> {
    fn run(mut self, mut repl: MontyRepl, code: &str) -> (MontyRepl, Cell) {
        repl.tracker_mut().set_max_duration(CELL_TIME);
        let mut progress = repl.feed_start(code, Vec::new(), self.printer());
        loop {
            progress = match progress {
                Ok(ReplProgress::FunctionCall(call)) => self.call(call),
                Ok(ReplProgress::NameLookup(lookup)) => {
                    let function =
                        MontyObject::Function { name: lookup.name.clone(), docstring: None };
                    let is_given = self.functions.contains(&lookup.name);
                    let found =
                        if is_given { function.into() } else { NameLookupResult::Undefined };
                    lookup.resume(found, self.printer())
                }
                Ok(ReplProgress::OsCall(call)) => {
                    let words = "the sandbox has no files, environment, clock or network";
                    call.resume(raise(ExcType::PermissionError, words), self.printer())
                }
                Ok(ReplProgress::ResolveFutures(waiting)) => waiting.abort(
                    MontyException::runtime_error("there is nothing to await"),
                    self.printer(),
                ),
                Ok(ReplProgress::Complete { repl, value }) => {
                    if value != MontyObject::None {
                        self.output.add(&value.py_repr());
                    }
                    return (repl, Cell { output: self.output.into_text(), ..Cell::default() });
                }
                Err(failed) => {
                    let limits = [ExcType::TimeoutError, ExcType::MemoryError];
                    let hit_a_limit = limits.contains(&failed.error.exc_type());
                    let (output, error) = (self.output.into_text(), describe(&failed.error, code));
                    return (failed.repl, Cell { output, error: Some(error), hit_a_limit });
                }
            };
        }
    }

    fn call(&mut self, call: ReplFunctionCall) -> Progress {
        let function = call.function_name.clone();
        if !self.functions.contains(&function) {
            return call.resume(ExtFunctionResult::NotFound(function), self.printer());
        }
        self.calls += 1;
        if self.calls > MOST_CALLS {
            let words = format!("one block may call tools at most {MOST_CALLS} times");
            return call.abort(MontyException::runtime_error(words), self.printer());
        }
        let by_position = call.args.iter().map(|value| to_json(value, 0)).collect();
        let named = |(name, value): &(MontyObject, _)| Ok((name.to_string(), to_json(value, 0)?));
        let by_name = call.kwargs.iter().map(named).collect();
        let result = match (by_position, by_name) {
            (Ok(by_position), Ok(by_name)) => {
                self.ask_host(&Pause::Call { function, by_position, by_name })
            }
            (Err(complaint), _) | (_, Err(complaint)) => raise(ExcType::TypeError, complaint),
        };
        call.resume(result, self.printer())
    }

    fn ask_host(&self, call: &Pause) -> ExtFunctionResult {
        child::send(call).ok();
        match self.orders.recv() {
            Ok(Order::Resume(Ok(value))) => to_python(value).into(),
            Ok(Order::Resume(Err(error))) => raise(ExcType::ValueError, &error),
            _ => std::process::exit(1),
        }
    }

    fn printer(&mut self) -> PrintWriter<'_> {
        PrintWriter::Callback(&mut self.output)
    }
}

/// The error and its line. A whole traceback would fill a small model's context.
fn describe(error: &MontyException, code: &str) -> String {
    let summary: String = error.summary().chars().take(1000).collect();
    let number = error.traceback().first().map(|frame| frame.start.line as usize);
    match number.and_then(|number| Some((number, code.lines().nth(number.checked_sub(1)?)?))) {
        Some((number, line)) => format!("{summary}\nLine {number}: {:.200}", line.trim()),
        None => summary,
    }
}
