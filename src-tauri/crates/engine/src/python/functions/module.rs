//! Finds the functions in `tools.py`, without running any of it.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use passlight_sandbox::Failure;
use passlight_trace::ToolSpec;
use ruff_python_ast::{Stmt, StmtFunctionDef};
use ruff_text_size::Ranged;

use super::aliases::without_type_aliases;
use super::annotations::Annotations;
use super::{Code, LONGEST_NAME, PythonFunction};
use crate::files::fault::{ScenarioFault, line_at};
use crate::files::scenario::{DATA_FOLDER, PYTHON_FILE};
use crate::text::deep_stack::with_deep_stack;
use crate::text::pattern;
use crate::text::suggestions::did_you_mean;

const LONGEST_SOURCE: usize = 200_000;
const SMALL_PYTHON: &str = "The sandbox's Python is small: it has math, json, re, datetime, \
    collections, itertools and @dataclass (without field or asdict), but no other packages, and no inheritance, yield, match or del.";

#[derive(Default)]
pub struct Module {
    /// Those whose signatures are sound.
    pub functions: Vec<PythonFunction>,
    pub faults: Vec<ScenarioFault>,
    /// The others, by name. A helper may be untyped, so its fault counts only if a scenario names it.
    unsound: BTreeMap<String, ScenarioFault>,
    /// Its `if __name__ == "__main__":` blocks.
    main_blocks: Vec<Range<usize>>,
    is_parsed: bool,
    code: Arc<Code>,
}

impl Module {
    /// `files` are all of a scenario's.
    pub fn among(files: &BTreeMap<String, String>) -> Self {
        let data = files.iter().filter(|(path, _)| path.starts_with(DATA_FOLDER));
        let data = data.map(|(path, text)| (path.clone(), text.clone())).collect();
        let source = files
            .get(PYTHON_FILE)
            .map_or("", String::as_str)
            .replace("\r\n", "\n")
            .replace('\r', "\n");
        let mut module =
            Self { code: Arc::new(Code { source, data, ..Code::default() }), ..Self::default() };
        let whole_file =
            |cause, suggestion| ScenarioFault::new(PYTHON_FILE, None, cause, suggestion);
        if module.code.source.len() > LONGEST_SOURCE {
            let cause = format!("It is longer than {} KB.", LONGEST_SOURCE / 1000);
            module.faults.push(whole_file(cause, "Move its data into files in the data folder."));
            return module;
        }
        if with_deep_stack(|| module.parse()).is_none() {
            module
                .faults
                .push(whole_file("The parser has failed.".into(), "Undo your last change."));
        }
        module
    }

    /// For a name that `scenario.toml` gives.
    pub fn function(&self, name: &str) -> Option<&PythonFunction> {
        self.functions.iter().find(|function| function.spec.name == name)
    }

    /// While it cannot be parsed, any name may be one.
    pub fn has_global(&self, name: &str) -> bool {
        let assignments = pattern!(r"(?m)^([a-z_]\w*) *[:=]").captures_iter(&self.code.source);
        !self.is_parsed || assignments.into_iter().any(|found| &found[1] == name)
    }

    pub fn fault_of(&self, name: &str) -> Option<&ScenarioFault> {
        self.unsound.get(name).or(self.faults.first().filter(|_| !self.is_parsed))
    }

    pub fn suggestion_for(&self, name: &str) -> String {
        let names: Vec<_> = self.functions.iter().map(|function| &function.spec.name).collect();
        did_you_mean(name, &names)
    }

    /// What importing it would run.
    pub fn source_without_main(&self) -> String {
        let mut source = self.code.source.clone();
        self.main_blocks.iter().rev().for_each(|block| source.replace_range(block.clone(), ""));
        source
    }

    /// Runs its top level, which finds what only the interpreter can: an import that it lacks, say.
    pub async fn try_to_import(&self) -> Result<(), ScenarioFault> {
        if self.code.source.trim().is_empty() || !self.is_parsed {
            return Ok(());
        }
        let imported = self.code.evaluate("", "None".into()).await.value;
        imported.map(drop).map_err(|Failure { message, line }| {
            let is_missing =
                pattern!("^(?:ModuleNotFound|Import|NotImplemented)Error").is_match(&message);
            let suggestion = if is_missing {
                SMALL_PYTHON
            } else {
                "Correct it: this code runs before each call of a tool."
            };
            ScenarioFault::new(
                PYTHON_FILE,
                line,
                format!("{}.", message.trim_end_matches('.')),
                suggestion,
            )
        })
    }

    fn parse(&mut self) {
        let code = self.code.clone();
        let source = code.source.as_str();
        let parsed = match ruff_python_parser::parse_module(source) {
            Ok(parsed) => parsed,
            Err(error) => {
                let line = Some(line_at(source, error.location.start().to_usize()));
                let cause =
                    format!("Syntax error: {}.", error.error.to_string().trim_end_matches('.'));
                let suggestion =
                    "Check the brackets, colons, quotes and indentation here and just above.";
                return self.faults.push(ScenarioFault::new(PYTHON_FILE, line, cause, suggestion));
            }
        };
        self.is_parsed = true;
        let for_sandbox = without_type_aliases(source, parsed.suite());
        self.code = Arc::new(Code { source: source.into(), for_sandbox, data: code.data.clone() });
        let mut annotations = Annotations::in_module(source, parsed.suite());
        for statement in parsed.suite() {
            match statement {
                Stmt::FunctionDef(definition) => self.add(definition, &mut annotations),
                Stmt::If(block)
                    if pattern!(r"^__name__ *== *.__main__.$")
                        .is_match(&source[block.test.range()]) =>
                {
                    self.main_blocks.push(block.range.into());
                }
                _ => {}
            }
        }
    }

    fn add(&mut self, definition: &StmtFunctionDef, annotations: &mut Annotations) {
        let name = definition.name.to_string();
        match self.function_of(definition, annotations) {
            Ok(function) => self.functions.push(function),
            Err(fault) => {
                self.faults.extend(is_tool(&name).then(|| fault.clone()));
                self.unsound.insert(name, fault);
            }
        }
    }

    fn function_of(
        &self,
        definition: &StmtFunctionDef,
        annotations: &mut Annotations,
    ) -> Result<PythonFunction, ScenarioFault> {
        let name = definition.name.as_str();
        let refuse =
            |cause, suggestion| Err(annotations.fault(definition.name.range, cause, suggestion));
        if definition.is_async {
            return refuse(
                format!("{name} is async, but the sandbox has nothing to wait for."),
                "Take async away.",
            );
        } else if self.function(name).is_some() {
            return refuse(format!("{name} is defined twice."), "Rename or remove one of them.");
        } else if !name.is_ascii() || name.len() > LONGEST_NAME {
            return refuse(
                format!("Model servers refuse a tool called {name}."),
                &format!("Use at most {LONGEST_NAME} letters from a to z, digits and underscores."),
            );
        }
        let signature = annotations.signature(definition)?;
        let line = |offset: ruff_text_size::TextSize| line_at(&self.code.source, offset.to_usize());
        Ok(PythonFunction {
            spec: ToolSpec {
                name: name.into(),
                description: signature.description.clone(),
                parameters: signature.schema(),
            },
            is_tool: is_tool(name),
            first_line: line(definition.start()),
            last_line: line(definition.end()),
            signature,
            code: self.code.clone(),
        })
    }
}

fn is_tool(name: &str) -> bool {
    !name.starts_with('_')
}
