//! Makes a scenario of its files, or lists all that is wrong with them. It runs no code and starts no server.

mod briefings;
mod cases;
mod designs;
mod document;
mod fields;
mod stages;
mod state;
mod table;
mod tools;

use std::collections::BTreeMap;

use passlight_trace::Snapshot;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use self::document::{Document, syntax_fault};
use self::table::Table;
use self::tools::Tools;
use super::Scenario;
use crate::bots::Bot;
use crate::bots::designs::Designs;
use crate::files::assets;
use crate::files::fault::ScenarioFault;
use crate::files::scenario::{Files, HIDDEN_TESTS, TOML_FILE, WORKSPACES};
use crate::files::workspace::Workspace;
use crate::python::functions::{Module, PythonFunction};
use crate::text::suggestions::did_you_mean;
use crate::tools::Toolbox;

/// What can be made of a scenario's files, even while they have faults.
pub struct Reading {
    pub scenario: Result<Scenario, Vec<ScenarioFault>>,
    /// `scenario.toml` as it is written. `None` after a syntax error.
    pub document: Option<Value>,
    pub functions: Vec<PythonFunction>,
    /// Those that are sound, the live ones included.
    pub(crate) toolbox: Toolbox,
}

/// What the parts of `scenario.toml` can name.
struct Known<'a> {
    id: &'a str,
    module: &'a Module,
    tools: &'a Tools,
    workspaces: Vec<&'a str>,
}

impl Reading {
    /// The snapshot may list more MCP servers than the scenario names. It keeps only those.
    pub fn of(id: &str, snapshot: Snapshot) -> Self {
        let module = Module::among(&snapshot.files);
        let (functions, mut faults) = (module.functions.clone(), module.faults.clone());
        let text = snapshot.files.get(TOML_FILE).cloned().unwrap_or_default();
        let document = match Document::parse(&text) {
            Ok(document) => document,
            Err(fault) => {
                faults.insert(0, fault);
                let toolbox = Tools::of_python(&module).offline;
                return Self { scenario: Err(faults), document: None, functions, toolbox };
            }
        };
        faults.into_iter().for_each(|fault| document.add(fault));
        let scenario = read(id, &Table::root_of(&document), snapshot, module);
        let (toolbox, mut faults) = (scenario.toolbox(true), document.faults.take());
        faults.sort_by(|one, other| (&one.file, one.line).cmp(&(&other.file, other.line)));
        let scenario = if faults.is_empty() { Ok(scenario) } else { Err(faults) };
        Self { scenario, document: Some(document.fields.into()), functions, toolbox }
    }
}

fn read(id: &str, root: &Table, mut snapshot: Snapshot, module: Module) -> Scenario {
    let tools = Tools::read(root, &module, &snapshot.mcp_tools);
    snapshot.mcp_tools.retain(|server, _| tools.servers.contains(server));
    let workspaces = workspace_names(root, &snapshot.files);
    let known = Known { id, module: &module, tools: &tools, workspaces };
    let (lasting, surprises) = (state::lasting(root, &known), state::surprises(root, &known));
    let designs = designs::read(root, &known, lasting.is_some());
    let (judge, needs_approval) = (cases::judge(root, &known), tools.guarded(root, &module));
    let mut scenario = Scenario {
        id: id.into(),
        title: root.required("title"),
        summary: root.optional("summary").unwrap_or_default(),
        version: version_of(id, &snapshot.files, &tools.all()),
        sample_data: root.optional("sample_data").unwrap_or_default(),
        suggested_bots: suggested_bots(root, &designs),
        needs_approval,
        stop_rule: root
            .choice("stop_rule", &["no-tool-call", "finish-tool", "done-flag"])
            .unwrap_or_default(),
        cases: Vec::new(),
        aids: state::aids(root),
        surprises,
        lasting,
        designs,
        tools: tools.offline,
        live_tools: tools.live,
        judge,
        module,
        snapshot,
        snapshot_blob: Default::default(),
    };
    scenario.cases = cases::read(root, &scenario);
    scenario
}

fn workspace_names<'a>(root: &Table, files: &'a Files) -> Vec<&'a str> {
    let holds_files = |path: &str| path.starts_with(WORKSPACES) || path.starts_with(HIDDEN_TESTS);
    for (path, text) in files.iter().filter(|(path, _)| holds_files(path)) {
        if let Err(error) = toml::from_str::<Workspace>(text) {
            root.document.add(ScenarioFault {
                suggestion:
                    "Write [files], then a line like \"notes.txt\" = \"Its text\" for each.".into(),
                ..syntax_fault(path, text, error.message(), error.span())
            });
        }
    }
    super::workspace_names(files)
}

fn no_such_workspace(table: &Table, below: &[&str], name: &str, workspaces: &[&str]) {
    let cause = format!("There is no file {WORKSPACES}{name}.toml.");
    table.fault(below, cause, did_you_mean(name, workspaces));
}

fn suggested_bots(root: &Table, designs: &Designs) -> Vec<Bot> {
    let own = || Bot::ALL.into_iter().filter(|bot| designs.has(*bot));
    let written: Vec<String> = root.optional("suggested_bots").unwrap_or_default();
    if written.is_empty() {
        return own().filter(|bot| *bot != Bot::Program).collect();
    }
    let named = |id: &String| {
        let bot = own().find(|bot| bot.id() == id);
        if bot.is_none() {
            let suggestion = did_you_mean(id, &own().map(Bot::id).collect::<Vec<_>>());
            root.fault(&["suggested_bots"], format!("The scenario has no {id} bot."), suggestion);
        }
        bot
    };
    written.iter().filter_map(named).collect()
}

fn version_of(id: &str, files: &Files, tools: &Toolbox) -> String {
    let hash = |(path, text): (&String, &String)| (path.clone(), Sha256::digest(text).into());
    let mut hashes: BTreeMap<String, [u8; 32]> = files.iter().map(hash).collect();
    // A bundled scenario's sample data is read by its Rust tools, so it is in no snapshot.
    let of_sample_data = assets::hash(&format!("scenarios/{id}/sample-data.toml"));
    hashes.extend(of_sample_data.map(|hash| ("sample-data.toml".to_owned(), hash)));
    let hash = Sha256::digest(json!([hashes, tools.specs()]).to_string());
    hash[..6].iter().map(|byte| format!("{byte:02x}")).collect()
}
