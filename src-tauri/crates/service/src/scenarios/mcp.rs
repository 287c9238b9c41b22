//! The user's MCP servers, kept in `mcp-servers.json`. Only the user adds to it, and never a scenario.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use passlight_engine::Scenario;
use passlight_mcp::{Caller, Exchanged, Launch, Server, read_config};
use passlight_models::KeyPlace;
use passlight_trace::{Problem, Result, ToolSpec};

use crate::api::{McpAdded, McpListing, McpServer};
use crate::{Service, Settings, user_file};

const SERVERS: &str = "mcp-servers.json";

type Saved = BTreeMap<String, Server>;

impl Service {
    pub fn mcp_servers(&self) -> Result<Vec<McpServer>> {
        let saved: Saved = self.read_json(SERVERS)?;
        Ok(saved.into_iter().map(|(name, server)| self.describe_mcp_server(name, server)).collect())
    }

    pub fn mcp_server(&self, name: &str) -> Result<McpServer> {
        Ok(self.describe_mcp_server(name.into(), find(&self.home, name)?))
    }

    /// It starts nothing. A program that names no folder of its own will run in `folder`.
    pub async fn add_mcp_servers(&self, json: &str, folder: &Path) -> Result<McpAdded> {
        let pasted = read_config(json, folder)?;
        let mut added = McpAdded { names: Vec::new(), notes: pasted.notes };
        for (name, launch) in pasted.servers {
            if self.read_json::<Saved>(SERVERS)?.contains_key(&name) {
                added
                    .notes
                    .push(format!("{name} replaces the one that you had, so agree to it again."));
                added.notes.extend(
                    self.remove_mcp_server(&name).await.err().map(|problem| problem.to_string()),
                );
            }
            let server = self.mcp.admit(launch).await;
            added.notes.extend(server.keyring_trouble.iter().map(|reason| {
                format!(
                    "{name}: its secrets are kept only until Passlight exits, because {reason}. \
                     Write \"${{NAME}}\" in the place of one to take it from that variable."
                )
            }));
            self.change_json(SERVERS, |saved: &mut Saved| _ = saved.insert(name.clone(), server))?;
            added.names.push(name);
        }
        Ok(added)
    }

    /// `launch` is what the user was shown.
    pub fn agree_to_mcp_server(&self, name: &str, launch: &str) -> Result<()> {
        if find(&self.home, name)?.launch.in_words() != launch {
            return Err(Problem::new(
                format!("{name} has changed since it was shown."),
                "Read it again.",
            ));
        }
        self.change_mcp_server(name, |server| server.agreed_to = Some(launch.into()))
    }

    /// Of the settings, only the timeout counts.
    pub async fn list_mcp_tools(&self, name: &str, settings: &Settings) -> Result<McpListing> {
        settings.check()?;
        let (server, timeout) = (find(&self.home, name)?, settings.patience().timeout);
        let Exchanged { answer, exchange, .. } = self.mcp.list_tools(name, &server, timeout).await;
        if let Ok(tools) = &answer {
            self.change_mcp_server(name, |saved| {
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
        Ok(McpListing { server: self.mcp_server(name)?, exchange, problem })
    }

    /// Calls of the others need approval.
    pub fn trust_mcp_tools(&self, name: &str, tools: Vec<String>) -> Result<()> {
        let listed = find(&self.home, name)?.tools.unwrap_or_default();
        if let Some(unknown) =
            tools.iter().find(|tool| !listed.iter().any(|each| each.name == **tool))
        {
            return Err(Problem::new(
                format!("{name} has listed no tool called \"{unknown}\"."),
                "List its tools again.",
            ));
        }
        self.change_mcp_server(name, |server| server.trusted_tools = tools)
    }

    pub async fn remove_mcp_server(&self, name: &str) -> Result<()> {
        let removed = find(&self.home, name)?;
        self.change_json(SERVERS, |saved: &mut Saved| _ = saved.remove(name))?;
        self.mcp.stop(name).await;
        // The same launch under another name has the same entries in the keyring.
        let is_shared =
            self.read_json::<Saved>(SERVERS)?.values().any(|other| other.launch == removed.launch);
        if is_shared { Ok(()) } else { self.mcp.forget_secrets(&removed).await }
    }

    /// What each server last listed. The overview warns of a file that cannot be read.
    pub(crate) fn mcp_tools(&self) -> BTreeMap<String, Vec<ToolSpec>> {
        let saved: Saved = self.read_json(SERVERS).unwrap_or_default();
        saved.into_iter().filter_map(|(name, server)| Some((name, server.tools?))).collect()
    }

    pub(crate) fn mcp_caller(&self, timeout: Duration) -> Caller {
        let home = self.home.clone();
        Caller {
            connections: self.mcp.clone(),
            find: Arc::new(move |name| find(&home, name)),
            timeout,
            is_for_a_stranger: false,
        }
    }

    /// The tools whose calls wait for the user.
    pub fn guarded_tools(&self, scenario: &Scenario) -> Vec<String> {
        let saved: Saved = self.read_json(SERVERS).unwrap_or_default();
        let is_trusted =
            |server: &str, tool: &str| saved.get(server).is_some_and(|server| server.trusts(tool));
        let mut tools = scenario.tool_names(true);
        tools.retain(|tool| scenario.waits_for_approval(tool, is_trusted));
        tools
    }

    fn change_mcp_server(&self, name: &str, change: impl FnOnce(&mut Server)) -> Result<()> {
        self.change_json(SERVERS, |saved: &mut Saved| _ = saved.get_mut(name).map(change))
    }

    fn describe_mcp_server(&self, name: String, server: Server) -> McpServer {
        McpServer {
            is_running: self.mcp.is_running(&name),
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

fn find(home: &Path, name: &str) -> Result<Server> {
    let mut saved: Saved = user_file::read(&home.join(SERVERS), |text| serde_json::from_str(text))?;
    saved.remove(name).ok_or_else(|| {
        Problem::new(
            format!("There is no MCP server called \"{name}\"."),
            "Add it in the Workshop, or with `passlight mcp add`.",
        )
    })
}
