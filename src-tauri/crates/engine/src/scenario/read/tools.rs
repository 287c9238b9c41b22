//! Gathers a scenario's tools from their three sources: Rust, `tools.py` and MCP servers.

use std::collections::BTreeMap;

use passlight_trace::ToolSpec;

use super::table::Table;
use crate::demos::catalogue;
use crate::files::fault::ScenarioFault;
use crate::files::scenario::PYTHON_FILE;
use crate::python::functions::{LONGEST_NAME, Module};
use crate::text::suggestions::{did_you_mean, nearest};
use crate::tools::stopping::AgentFinish;
use crate::tools::{Tool, Toolbox, Work};

#[derive(Default)]
pub struct Tools {
    pub offline: Toolbox,
    pub live: Toolbox,
    /// The MCP servers that are named.
    pub servers: Vec<String>,
    /// While a server's list is unknown, so is whether a name is wrong.
    is_incomplete: bool,
}

impl Tools {
    pub fn of_python(module: &Module) -> Self {
        let mut tools = Self::default();
        for function in module.functions.iter().filter(|function| function.is_tool) {
            // Our own schemas are always valid.
            tools.offline.add(function.spec.clone(), Work::Python(function.clone())).ok();
        }
        tools
    }

    pub fn read(root: &Table, module: &Module, listed: &BTreeMap<String, Vec<ToolSpec>>) -> Self {
        let mut tools = Self::default();
        tools.add_built_in(root, "tools", module);
        tools.add_built_in(root, "live_tools", module);
        for function in
            module.functions.iter().filter(|function| tools.is_taken(&function.spec.name))
        {
            root.document.add(ScenarioFault::new(
                PYTHON_FILE,
                Some(function.first_line),
                format!(
                    "{} is also the name of a built-in tool that this scenario has.",
                    function.spec.name
                ),
                "Rename the function, or take that tool out of \"tools\".",
            ));
        }
        tools.offline = tools.offline.with(&Self::of_python(module).offline);
        for (place, entry) in root.optional::<Vec<String>>("mcp_tools").iter().flatten().enumerate()
        {
            if let Err((cause, suggestion)) = tools.add_mcp(entry, listed) {
                let fault = root.fault_at(&["mcp_tools", &place.to_string()], cause, suggestion);
                root.document.add(ScenarioFault { awaits_a_server: true, ..fault });
                tools.is_incomplete = true;
            }
        }
        tools
    }

    pub fn all(&self) -> Toolbox {
        self.offline.with(&self.live)
    }

    /// Those that `needs_approval` names.
    pub fn guarded(&self, root: &Table, module: &Module) -> Vec<String> {
        let names: Vec<String> = root.optional("needs_approval").unwrap_or_default();
        for (place, name) in names.iter().enumerate() {
            self.find(name, module, root, &["needs_approval", &place.to_string()]);
        }
        names
    }

    /// Reports a fault at `below`, unless another one explains why the tool is missing.
    pub fn find(
        &self,
        name: &str,
        module: &Module,
        table: &Table,
        below: &[&str],
    ) -> Option<ToolSpec> {
        let all = self.all();
        let is_explained =
            self.is_incomplete || !name.starts_with('_') && module.fault_of(name).is_some();
        if all.work(name).is_none() && !is_explained && !name.is_empty() {
            let names = all.names();
            let suggestion = match nearest(name, &names) {
                _ if name.starts_with('_') => {
                    "A function is a tool only without its leading underscore.".into()
                }
                None if catalogue::named(name).iter().any(|tool| tool.name == name) => {
                    "Add it to \"tools\", at the top of the file.".into()
                }
                None if names.is_empty() => format!("Define it in {PYTHON_FILE}."),
                _ => did_you_mean(name, &names),
            };
            table.fault(below, format!("There is no tool called \"{name}\"."), suggestion);
        }
        all.spec(name).ok().cloned()
    }

    fn add_built_in(&mut self, root: &Table, key: &'static str, module: &Module) {
        for (place, written) in root.optional::<Vec<String>>(key).iter().flatten().enumerate() {
            let tools = catalogue::named(written);
            // A function is a tool anyway, and naming it does no harm.
            let is_function = module.function(written).is_some_and(|function| function.is_tool);
            if key == "tools" && is_function {
                continue;
            }
            if tools.is_empty() {
                let cause = format!("There is no built-in tool or group called \"{written}\".");
                let suggestion = did_you_mean(written, &catalogue::groups_and_names());
                root.fault(&[key, &place.to_string()], cause, suggestion);
            }
            for tool in tools {
                let is_live = key == "live_tools"
                    || written == catalogue::LIVE_GROUP
                    || catalogue::needs_the_internet(tool.name);
                let toolbox = if is_live { &mut self.live } else { &mut self.offline };
                toolbox.add_rust(tool).ok();
            }
        }
    }

    /// `entry` is `SERVER` or `SERVER/TOOL`. An error is a cause and a suggestion.
    fn add_mcp(
        &mut self,
        entry: &str,
        listed: &BTreeMap<String, Vec<ToolSpec>>,
    ) -> Result<(), (String, String)> {
        let (server, only) =
            entry.split_once('/').map_or((entry, None), |(server, tool)| (server, Some(tool)));
        let Some(specs) = listed.get(server) else {
            let servers: Vec<_> = listed.keys().collect();
            let slip = nearest(server, &servers).map(|name| format!("Did you mean \"{name}\"? "));
            let suggestion = slip.unwrap_or_default()
                + "A scenario cannot start one. Add it and agree to it yourself, in the Workshop or with `passlight mcp`.";
            return Err((
                format!("No MCP server called \"{server}\" has listed its tools."),
                suggestion,
            ));
        };
        self.servers.push(server.into());
        let names: Vec<&str> = specs.iter().map(|spec| spec.name.as_str()).collect();
        if let Some(tool) = only.filter(|tool| !names.contains(tool)) {
            let cause = format!("The MCP server {server} has no tool called \"{tool}\".");
            return Err((cause, did_you_mean(tool, &names)));
        }
        for spec in specs.iter().filter(|spec| only.is_none_or(|tool| tool == spec.name)) {
            let is_it = |name: &String| self.offline.mcp_source(name) == Some((server, &spec.name));
            if !self.offline.names().iter().any(is_it) {
                let work = Work::Mcp { server: server.into(), tool: spec.name.clone() };
                let renamed = ToolSpec { name: self.free_name(server, &spec.name), ..spec.clone() };
                self.offline.add(renamed, work).map_err(|reason| {
                    let cause =
                        format!("The schema of {server}/{} cannot be used: {reason}.", spec.name);
                    (cause, format!("Name the other tools one by one, as \"{server}/TOOL\"."))
                })?;
            }
        }
        Ok(())
    }

    /// One that every model server takes, and that the code bot can call as a Python function.
    fn free_name(&self, server: &str, tool: &str) -> String {
        let plain = |name: &str, room: usize| -> String {
            let lead = name.starts_with(|c: char| c.is_ascii_digit()).then_some('_');
            let rest = name.chars().map(|c| if c.is_ascii_alphanumeric() { c } else { '_' });
            lead.into_iter().chain(rest).take(room).collect()
        };
        let prefixed = plain(&format!("{server}_{tool}"), LONGEST_NAME - 5);
        let numbered = (2..).map(|number| format!("{prefixed}_{number}"));
        let mut names = [plain(tool, LONGEST_NAME), prefixed.clone()].into_iter().chain(numbered);
        names.find(|name| !name.is_empty() && !self.is_taken(name)).unwrap_or_default()
    }

    fn is_taken(&self, name: &str) -> bool {
        name == AgentFinish::NAME || self.offline.work(name).or(self.live.work(name)).is_some()
    }
}
