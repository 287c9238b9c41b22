//! The user's MCP servers, kept in `mcp-servers.json`. Only the user adds to it, and never a scenario.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use passlight_engine::Scenario;
use passlight_mcp::{Caller, Connections, Exchanged, Launch, Server, read_config};
use passlight_net::KeyPlace;
use passlight_trace::{McpExchange, Problem, Result, ToolSpec};
use serde::Serialize;
use ts_rs::TS;

use crate::home::Home;
use crate::settings::Settings;

const SERVERS: &str = "mcp-servers.json";

#[derive(Debug, Serialize, TS)]
pub struct McpServer {
    pub name: String,
    /// Whether it is a program that Passlight starts. If not, it is reached over HTTP.
    pub is_program: bool,
    /// All that the user agrees to: the command with its variables, or the URL with its headers.
    /// A secret reads `${secret:NAME}`.
    pub launch: String,
    pub is_agreed: bool,
    /// The names of its secrets.
    pub secrets: Vec<String>,
    pub secrets_place: KeyPlace,
    /// As it last listed them. `None` until it has.
    pub tools: Option<Vec<ToolSpec>>,
    /// Those whose calls need no approval.
    pub trusted_tools: Vec<String>,
    pub is_running: bool,
}

/// Nothing has been started or contacted.
#[derive(Debug, Serialize, TS)]
pub struct McpAdded {
    pub names: Vec<String>,
    /// What was left out or replaced, and where secrets went.
    pub notes: Vec<String>,
}

#[derive(Debug, Serialize, TS)]
pub struct McpListing {
    pub server: McpServer,
    /// The handshake, and each page of the list.
    pub exchange: McpExchange,
    /// Why there is no list.
    pub problem: Option<Problem>,
}

type Saved = BTreeMap<String, Server>;

/// The servers that the user has added, and the connections to those that are running.
pub struct McpServers {
    home: Arc<Home>,
    connections: Arc<Connections>,
}

impl McpServers {
    pub(crate) fn new(home: &Arc<Home>) -> Self {
        Self { home: home.clone(), connections: Arc::default() }
    }

    fn saved(&self) -> Result<Saved> {
        self.home.read_json(SERVERS)
    }

    pub fn all(&self) -> Result<Vec<McpServer>> {
        Ok(self.saved()?.into_iter().map(|(name, server)| self.describe(name, server)).collect())
    }

    pub fn named(&self, name: &str) -> Result<McpServer> {
        Ok(self.describe(name.into(), find(&self.home, name)?))
    }

    /// It starts nothing. A program that names no folder of its own will run in `folder`.
    pub async fn add(&self, json: &str, folder: &Path) -> Result<McpAdded> {
        let pasted = read_config(json, folder)?;
        let (mut names, mut notes) = (Vec::new(), pasted.notes);
        for (name, launch) in pasted.servers {
            if self.saved()?.contains_key(&name) {
                notes.push(format!("{name} replaces the one that you had, so agree to it again."));
                notes.extend(self.remove(&name).await.err().map(|problem| problem.to_string()));
            }
            let server = self.connections.admit(launch).await;
            notes.extend(server.keyring_trouble.iter().map(|reason| {
                format!(
                    "{name}: its secrets are kept only until Passlight exits, because {reason}. \
                     Write \"${{NAME}}\" in the place of one to take it from that variable."
                )
            }));
            self.home
                .change_json(SERVERS, |saved: &mut Saved| _ = saved.insert(name.clone(), server))?;
            names.push(name);
        }
        Ok(McpAdded { names, notes })
    }

    /// `launch` is what the user was shown.
    pub fn agree_to(&self, name: &str, launch: &str) -> Result<()> {
        if find(&self.home, name)?.launch.in_words() != launch {
            return Err(Problem::new(
                format!("{name} has changed since it was shown."),
                "Read it again.",
            ));
        }
        self.change(name, |server| server.agreed_to = Some(launch.into()))
    }

    /// Of the settings, only the timeout counts.
    pub async fn list_tools(&self, name: &str, settings: &Settings) -> Result<McpListing> {
        settings.check()?;
        let (server, timeout) = (find(&self.home, name)?, settings.patience().timeout);
        let Exchanged { answer, exchange, .. } =
            self.connections.list_tools(name, &server, timeout).await;
        if let Ok(tools) = &answer {
            self.change(name, |saved| {
                // Trust was given to a tool as it was described then.
                let is_unchanged =
                    |tool: &ToolSpec| saved.tools.iter().flatten().any(|old| old == tool);
                saved.trusted_tools.retain(|name| {
                    tools.iter().any(|tool| tool.name == *name && is_unchanged(tool))
                });
                saved.tools = Some(tools.clone());
            })?;
        }
        let problem = answer.err().map(|problem| {
            Problem::new(problem.to_string(), "Check how it is set up, and list its tools again.")
        });
        Ok(McpListing { server: self.named(name)?, exchange, problem })
    }

    /// Calls of the others need approval.
    pub fn trust_tools(&self, name: &str, tools: Vec<String>) -> Result<()> {
        let listed = find(&self.home, name)?.tools.unwrap_or_default();
        if let Some(unknown) =
            tools.iter().find(|tool| !listed.iter().any(|each| each.name == **tool))
        {
            return Err(Problem::new(
                format!("{name} has listed no tool called \"{unknown}\"."),
                "List its tools again.",
            ));
        }
        self.change(name, |server| server.trusted_tools = tools)
    }

    pub async fn remove(&self, name: &str) -> Result<()> {
        let removed = find(&self.home, name)?;
        self.home.change_json(SERVERS, |saved: &mut Saved| _ = saved.remove(name))?;
        self.connections.stop(name).await;
        // The same launch under another name has the same entries in the keyring.
        let is_shared = self.saved()?.values().any(|other| other.launch == removed.launch);
        if is_shared { Ok(()) } else { self.connections.forget_secrets(&removed).await }
    }

    pub(crate) async fn stop(&self, name: &str) {
        self.connections.stop(name).await;
    }

    pub(crate) async fn stop_all(&self) {
        self.connections.stop_all().await;
    }

    /// What each server last listed. The overview warns of a file that cannot be read.
    pub(crate) fn listed_tools(&self) -> BTreeMap<String, Vec<ToolSpec>> {
        let saved = self.saved().unwrap_or_default();
        saved.into_iter().filter_map(|(name, server)| Some((name, server.tools?))).collect()
    }

    pub(crate) fn caller(&self, timeout: Duration) -> Caller {
        let home = self.home.clone();
        Caller {
            connections: self.connections.clone(),
            find: Arc::new(move |name| find(&home, name)),
            timeout,
            is_for_a_stranger: false,
        }
    }

    /// The tools whose calls wait for the user.
    pub fn guarded_tools(&self, scenario: &Scenario) -> Vec<String> {
        let saved = self.saved().unwrap_or_default();
        let is_trusted =
            |server: &str, tool: &str| saved.get(server).is_some_and(|server| server.trusts(tool));
        let mut tools = scenario.tool_names(true);
        tools.retain(|tool| scenario.waits_for_approval(tool, is_trusted));
        tools
    }

    fn change(&self, name: &str, change: impl FnOnce(&mut Server)) -> Result<()> {
        self.home.change_json(SERVERS, |saved: &mut Saved| _ = saved.get_mut(name).map(change))
    }

    fn describe(&self, name: String, server: Server) -> McpServer {
        McpServer {
            is_running: self.connections.is_running(&name),
            name,
            is_program: matches!(server.launch, Launch::Program { .. }),
            launch: server.launch.in_words(),
            is_agreed: server.is_agreed(),
            secrets_place: match server.keyring_trouble {
                Some(reason) => KeyPlace::Memory { reason },
                None if server.secrets.is_empty() => KeyPlace::None,
                None => KeyPlace::Keyring,
            },
            secrets: server.secrets,
            tools: server.tools,
            trusted_tools: server.trusted_tools,
        }
    }
}

fn find(home: &Home, name: &str) -> Result<Server> {
    let mut saved: Saved = home.read_json(SERVERS)?;
    saved.remove(name).ok_or_else(|| {
        Problem::new(
            format!("There is no MCP server called \"{name}\"."),
            "Add it in the Workshop, or with `passlight mcp add`.",
        )
    })
}
