//! Reads the `mcpServers` JSON that servers' own pages give.

use std::collections::BTreeMap;
use std::path::Path;

use passlight_trace::{OrProblem, Problem, Result};
use serde_json::{Map, Value};

use crate::Launch;

const HOW: &str =
    r#"Write it like {"mcpServers": {"NAME": {"command": "…", "args": ["…"]}}}, or with a "url"."#;
const KEYS: [&str; 11] = [
    "command",
    "args",
    "env",
    "cwd",
    "url",
    "serverUrl",
    "httpUrl",
    "headers",
    "type",
    "transport",
    "disabled",
];

/// It has no `Debug`, because its secrets are still in it.
#[derive(Default)]
pub struct Pasted {
    pub servers: Vec<(String, Launch)>,
    /// What was left out, and why.
    pub notes: Vec<String>,
}

/// A program that names no folder of its own runs in `folder`. No error repeats a value, which may be a secret.
pub fn read_config(json: &str, folder: &Path) -> Result<Pasted> {
    let json = json.trim_start_matches('\u{feff}').trim();
    // A page often gives only the part that goes between the braces.
    let whole = if json.starts_with('"') {
        format!("{{{}}}", json.trim_end_matches(','))
    } else {
        json.into()
    };
    let config: Value = serde_json::from_str(&whole).or_problem("This is not JSON", HOW)?;
    let places = [&config["mcpServers"], &config["servers"], &config["mcp"]["servers"], &config];
    let mut pasted = Pasted::default();
    for (name, entry) in places.into_iter().find_map(Value::as_object).into_iter().flatten() {
        match launch_of(name, entry, folder) {
            Ok(launch) => pasted.servers.push((name.clone(), launch)),
            Err(reason) => {
                pasted.notes.push(format!("{name} was left out: {reason}."));
                continue;
            }
        }
        for key in entry.as_object().into_iter().flat_map(Map::keys) {
            if !KEYS.contains(&key.as_str()) {
                pasted.notes.push(format!("{name}: \"{key}\" has no effect in Passlight."));
            }
        }
    }
    if pasted.servers.is_empty() {
        let cause = format!("It holds no server. {}", pasted.notes.join(" "));
        return Err(Problem::new(cause.trim(), HOW));
    }
    Ok(pasted)
}

fn launch_of(name: &str, entry: &Value, folder: &Path) -> Result<Launch, String> {
    let is_plain = |c: char| c.is_alphanumeric() || "-_. @".contains(c);
    let url = ["url", "serverUrl", "httpUrl"].into_iter().find_map(|key| entry[key].as_str());
    if name.is_empty() || name.len() > 64 || !name.chars().all(is_plain) {
        Err("a name is up to 64 letters, digits, dashes and dots".into())
    } else if entry["disabled"] == true {
        Err("it is marked as disabled".into())
    } else if entry["type"] == "sse" || entry["transport"] == "sse" {
        Err("it speaks the old SSE transport, and Passlight needs streamable HTTP or stdio".into())
    } else if let Some(command) =
        entry["command"].as_str().filter(|command| !command.trim().is_empty())
    {
        let args = match &entry["args"] {
            Value::Null => Some(Vec::new()),
            args => args.as_array().and_then(|args| args.iter().map(text_of).collect()),
        };
        let cwd = entry["cwd"].as_str().map_or(folder.into(), |cwd| {
            if cwd.starts_with("${") { cwd.into() } else { folder.join(cwd) }
        });
        Ok(Launch::Program {
            command: command.into(),
            args: args.ok_or("\"args\" must be a list of texts")?,
            env: pairs(entry, "env")?,
            cwd: cwd.display().to_string(),
        })
    } else if let Some(url) =
        url.filter(|url| ["http://", "https://", "${"].iter().any(|start| url.starts_with(start)))
    {
        Ok(Launch::Http { url: url.into(), headers: pairs(entry, "headers")? })
    } else {
        Err("it has no \"command\", and no \"url\" that begins with http".into())
    }
}

fn pairs(entry: &Value, key: &str) -> Result<BTreeMap<String, String>, String> {
    let pair = |(name, value): (&String, &Value)| Some((name.clone(), text_of(value)?));
    let pairs = match &entry[key] {
        Value::Null => Some(BTreeMap::new()),
        pairs => pairs.as_object().and_then(|pairs| pairs.iter().map(pair).collect()),
    };
    pairs.ok_or(format!("\"{key}\" must give a text for each name"))
}

fn text_of(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(_) | Value::Bool(_) => Some(value.to_string()),
        _ => None,
    }
}
