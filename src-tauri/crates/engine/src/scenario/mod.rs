//! A scenario is a task for the bots: prompts, tools, a workflow and cases.

mod check;
mod example;
mod judging;
mod lasting;
mod read;
mod script;
mod try_tool;
mod usual_examples;

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock, OnceLock};

use itertools::Itertools;
use passlight_trace::{
    Aid, Blob, Problem, Result, Setup, Snapshot, StageOutline, StopRule, ToolSpec,
};
use serde::Serialize;
use serde_json::Value;
use ts_rs::TS;

use self::judging::Judge;
use self::lasting::Lasting;
pub use self::lasting::Surprise;
pub use self::read::Reading;
pub use self::script::agent_script;
use crate::bots::designs::{Designs, Stage, jinja};
use crate::bots::{Bot, Flow};
use crate::demos;
use crate::files::fault::ScenarioFault;
use crate::files::scenario::{Files, TOML_FILE, WORKSPACES, bundled_files};
use crate::files::workspace::Workspace;
use crate::gate::Briefing;
use crate::judge::{ANSWER_FACT, Expectation};
use crate::python::functions::Module;
use crate::text::deep_stack::with_deep_stack;
use crate::text::json::property_names;
use crate::tools::{self, Toolbox};

pub struct Scenario {
    pub id: String,
    pub title: String,
    pub summary: String,
    /// Changes whenever its files or its tools' schemas do.
    pub version: String,
    /// Whether the answers exist only in made-up data that the tools can reach.
    pub sample_data: bool,
    /// The bots that show best what it teaches.
    pub suggested_bots: Vec<Bot>,
    /// The tools whose calls wait for the user, besides those of MCP servers.
    pub needs_approval: Vec<String>,
    /// An agent's rule, unless its lane sets another.
    pub stop_rule: StopRule,
    pub cases: Vec<Case>,
    pub aids: Vec<Aid>,
    pub surprises: Vec<Surprise>,
    /// `None` if its lanes have no state.
    lasting: Option<Lasting>,
    pub(crate) designs: Designs,
    tools: Toolbox,
    /// Those that reach the internet once live tools are on.
    live_tools: Toolbox,
    judge: Judge,
    pub(crate) module: Module,
    /// It can be made again from this.
    pub snapshot: Snapshot,
    snapshot_blob: OnceLock<Blob>,
}

/// Where a tool is from, unless it is built in.
#[derive(Debug, Serialize, TS)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum ToolSource {
    Python {
        first_line: u32,
        last_line: u32,
    },
    /// `tool` is the server's own name for it.
    Mcp {
        server: String,
        tool: String,
    },
}

/// A prompt, with the facts behind it. The right answer is computed from them.
#[derive(Debug)]
pub struct Case {
    /// In `scenario.toml`.
    line: u32,
    pub id: String,
    pub title: String,
    pub prompt: String,
    pub facts: Value,
    /// Trials sum up each kind of case on its own.
    pub kind: Option<String>,
    /// Each follows the one before.
    pub follow_ups: Vec<FollowUp>,
}

#[derive(Debug)]
pub struct FollowUp {
    pub prompt: String,
    pub facts: Option<Value>,
}

impl Scenario {
    /// The problem has all the faults, as they would be named in `folder`.
    pub fn load(id: &str, snapshot: Snapshot, folder: &str) -> Result<Arc<Self>> {
        let scenario = Reading::of(id, snapshot).scenario;
        scenario.map(Arc::new).map_err(|faults| ScenarioFault::all_in(folder, &faults))
    }

    pub fn bundled() -> Result<&'static [Arc<Self>]> {
        static ALL: LazyLock<Result<Vec<Arc<Scenario>>>> = LazyLock::new(|| {
            let load = |id| {
                let folder = format!("scenarios/{id}");
                let snapshot = Snapshot { files: bundled_files(&folder), ..Snapshot::default() };
                Scenario::load(id, snapshot, &format!("assets/{folder}"))
            };
            // One thread for all their templates, and not one for each.
            let load_all = || jinja::trusting(|| demos::NAMES.into_iter().map(load).collect());
            with_deep_stack(load_all).unwrap_or_else(load_all)
        });
        ALL.as_deref().map_err(Clone::clone)
    }

    pub fn is_bundled(id: &str) -> bool {
        demos::NAMES.contains(&id)
    }

    /// A user's scenario may be older than the bundled one of its name, but then has another judge.
    pub fn is_a_release_of_bundled(id: &str, files: &Files) -> bool {
        let toml = || files.get(TOML_FILE).and_then(|text| text.parse::<toml::Table>().ok());
        Self::is_bundled(id) && toml().is_some_and(|toml| toml.get("judge") == Some(&id.into()))
    }

    /// A bundled one.
    pub fn named(id: &str) -> Result<&'static Arc<Self>> {
        Self::bundled()?.iter().find(|scenario| scenario.id == id).ok_or_else(|| {
            let remedy = format!("Choose from {}.", demos::NAMES.join(", "));
            Problem::new(format!("There is no scenario called \"{id}\"."), remedy)
        })
    }

    pub fn snapshot_blob(&self) -> &Blob {
        self.snapshot_blob.get_or_init(|| self.snapshot.to_blob())
    }

    /// The case with this id, or the first one.
    pub fn case(&self, id: Option<&str>) -> Result<&Case> {
        self.cases.iter().find(|case| id.is_none_or(|id| case.id == id)).ok_or_else(|| {
            let (id, ids) =
                (id.unwrap_or_default(), self.cases.iter().map(|case| &case.id).join(", "));
            let cause = format!("The scenario {} has no case called \"{id}\".", self.id);
            Problem::new(cause, format!("Choose from {ids}."))
        })
    }

    pub fn bots(&self) -> Vec<Bot> {
        Bot::ALL.into_iter().filter(|bot| self.designs.has(*bot)).collect()
    }

    pub fn lacks(&self, bot: Bot) -> Problem {
        let ids = self.bots().into_iter().map(Bot::id).join(", ");
        let cause = format!("The scenario {} has no {} bot.", self.id, bot.id());
        Problem::new(cause, format!("Choose from {ids}."))
    }

    /// Computes the right answer.
    pub fn expectation(&self, facts: &Value) -> Result<Expectation> {
        self.judge.expectation(facts, self).map_err(|reason| {
            let sample = self.cases.first().map(|case| case.facts.to_string()).unwrap_or_default();
            Problem::new(
                format!("The facts cannot be used: {}.", reason.trim_end_matches('.')),
                format!("Write them like {sample}."),
            )
        })
    }

    /// Its parameters are the facts.
    pub fn facts_spec(&self) -> ToolSpec {
        self.judge.facts_spec(self)
    }

    /// The names of the facts from which a right answer is computed.
    pub fn judged_facts(&self) -> Vec<String> {
        let parameters = self.facts_spec().parameters;
        property_names(&parameters)
            .into_iter()
            .filter(|name| *name != ANSWER_FACT)
            .cloned()
            .collect()
    }

    /// The ids of the cases for which nothing says what is right.
    pub fn unjudged_cases(&self) -> Vec<String> {
        let is_unjudged =
            |case: &&Case| self.expectation(&case.facts).is_ok_and(|it| it.is_unknown());
        self.cases.iter().filter(is_unjudged).map(|case| case.id.clone()).collect()
    }

    pub fn tool_specs(&self) -> Vec<ToolSpec> {
        self.tools.specs()
    }

    pub fn live_tool_specs(&self) -> Vec<ToolSpec> {
        self.live_tools.specs()
    }

    pub fn tool_sources(&self) -> BTreeMap<String, ToolSource> {
        let source = |name: String| {
            let source = match self.tools.work(&name)? {
                tools::Work::Python(code) => {
                    ToolSource::Python { first_line: code.first_line, last_line: code.last_line }
                }
                tools::Work::Mcp { server, tool } => {
                    ToolSource::Mcp { server: server.clone(), tool: tool.clone() }
                }
                _ => return None,
            };
            Some((name, source))
        };
        self.tools.names().into_iter().filter_map(source).collect()
    }

    pub fn waits_for_approval(&self, tool: &str, is_trusted: impl Fn(&str, &str) -> bool) -> bool {
        self.tools.waits_for_approval(tool, &self.needs_approval, is_trusted)
    }

    pub fn tool_names(&self, is_live: bool) -> Vec<String> {
        self.toolbox(is_live).names()
    }

    pub fn check_tool_names(&self, names: &[String]) -> Result<()> {
        let tools = self.tool_names(true);
        let Some(unknown) = names.iter().find(|name| !tools.contains(name)) else { return Ok(()) };
        let remedy = if tools.is_empty() {
            "It has none.".into()
        } else {
            format!("Choose from {}.", tools.join(", "))
        };
        Err(Problem::new(format!("This scenario has no tool called \"{unknown}\"."), remedy))
    }

    /// With live tools on, only those that have no live service still do.
    pub fn answers_from_sample_data(&self, is_live: bool) -> bool {
        let is_sample = |name: &String| !is_live || self.live_tools.spec(name).is_err();
        self.sample_data && self.tools.names().iter().any(is_sample)
    }

    pub(crate) fn toolbox(&self, is_live: bool) -> Toolbox {
        if is_live { self.tools.with(&self.live_tools) } else { self.tools.clone() }
    }

    pub fn toolbox_of(&self, bot: Bot, setup: &Setup) -> Result<Toolbox> {
        match &self.designs.program {
            Some(program) if bot == Bot::Program => Ok(program.toolbox.clone()),
            _ if !bot.abilities().has_tools => Ok(Toolbox::default()),
            _ => self
                .toolbox(!setup.live_tools.is_empty())
                .switched(&setup.switches)
                .map_err(Problem::without_remedy),
        }
    }

    /// The workspace that the facts name, or else the first case's, or else the first of all.
    pub fn workspace_for(&self, facts: Option<&Value>) -> Option<String> {
        let first = *self.workspace_names().first()?;
        let mut all_facts = facts.into_iter().chain(self.cases.iter().map(|case| &case.facts));
        Some(all_facts.find_map(|facts| facts["workspace"].as_str()).unwrap_or(first).into())
    }

    pub(crate) fn workspace_names(&self) -> Vec<&str> {
        workspace_names(&self.snapshot.files)
    }

    pub fn workspace(&self, name: &str) -> Result<Workspace> {
        let path = format!("{WORKSPACES}{name}.toml");
        Workspace::listed_in(&self.snapshot.files, &path).ok_or_else(|| {
            let cause = format!("The scenario {} has no workspace called \"{name}\".", self.id);
            Problem::new(cause, "Name one that its cases use.")
        })
    }

    pub(crate) fn workspace_or_empty(&self, name: Option<&str>) -> Result<Workspace> {
        name.map_or(Ok(Workspace::default()), |name| self.workspace(name))
    }

    /// A workflow has one for each stage or voter that calls the model.
    pub fn briefings(&self, bot: Bot) -> Vec<&Briefing> {
        self.designs.briefings(bot)
    }

    pub fn stage_outlines(&self, bot: Bot) -> Vec<StageOutline> {
        let stages = if bot.abilities().flow == Flow::Stages { self.designs.stages() } else { &[] };
        stages.iter().map(Stage::outline).collect()
    }
}

fn workspace_names(files: &Files) -> Vec<&str> {
    files.keys().filter_map(|path| path.strip_prefix(WORKSPACES)?.strip_suffix(".toml")).collect()
}
