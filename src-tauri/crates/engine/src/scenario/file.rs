//! Reads a `scenario.toml`.

use passlight_trace::{Message, Result, ToolCall};
use serde::Deserialize;
use serde_json::{Map, Value};

use super::{Briefing, Case, Condition, Scenario, Stage, Work};
use crate::assets;
use crate::form::Form;
use crate::judge::Judge;
use crate::tools::{Toolbox, result_message};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ScenarioFile {
    title: String,
    summary: String,
    #[serde(default)]
    sample_data: bool,
    tools: Vec<String>,
    judge: Judge,
    plain: BriefingFile,
    workflow: Vec<StageFile>,
    agent: BriefingFile,
    cases: Vec<Case>,
}

#[derive(Deserialize)]
struct BriefingFile {
    system: String,
    #[serde(default)]
    examples: Vec<Example>,
}

/// A made-up exchange that shows a small model what is wanted.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Example {
    prompt: String,
    #[serde(default)]
    calls: Vec<ExampleCall>,
    #[serde(default)]
    thought: String,
    reply: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ExampleCall {
    thought: String,
    tool: String,
    arguments: Value,
}

#[derive(Deserialize)]
struct StageFile {
    name: String,
    #[serde(flatten)]
    condition: Option<Condition>,
    #[serde(flatten)]
    work: WorkFile,
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum WorkFile {
    Extract {
        #[serde(flatten)]
        briefing: BriefingFile,
        fields: Map<String, Value>,
    },
    Tool {
        tool: String,
        arguments: Map<String, Value>,
        save_as: String,
    },
    Reply {
        #[serde(flatten)]
        briefing: BriefingFile,
        message: String,
    },
}

pub fn load(id: &str) -> Result<Scenario> {
    let path = format!("scenarios/{id}/scenario.toml");
    build(id, assets::toml(&path)?).map_err(|reason| assets::unusable(&path, &reason))
}

fn build(id: &str, file: ScenarioFile) -> Result<Scenario, String> {
    let tools = Toolbox::of(&file.tools)?;
    Ok(Scenario {
        id: id.into(),
        title: file.title,
        summary: file.summary,
        sample_data: file.sample_data,
        cases: file.cases,
        plain: briefing(file.plain, &tools)?,
        workflow: file
            .workflow
            .into_iter()
            .map(|each| stage(each, &tools))
            .collect::<Result<_, _>>()?,
        agent: briefing(file.agent, &tools)?,
        judge: file.judge,
        tools,
    })
}

fn stage(file: StageFile, tools: &Toolbox) -> Result<Stage, String> {
    let work = match file.work {
        WorkFile::Extract { briefing: mut written, fields } => {
            let form = Form::new(fields)?;
            written.system = format!("{} {}", written.system.trim(), form.describe());
            Work::Extract { briefing: briefing(written, tools)?, form }
        }
        WorkFile::Tool { tool, arguments, save_as } => Work::Tool { tool, arguments, save_as },
        WorkFile::Reply { briefing: written, message } => {
            Work::Reply { briefing: briefing(written, tools)?, message }
        }
    };
    Ok(Stage { name: file.name, condition: file.condition, work })
}

fn briefing(file: BriefingFile, tools: &Toolbox) -> Result<Briefing, String> {
    let mut messages = Vec::new();
    for example in file.examples {
        messages.push(Message::user(example.prompt.trim()));
        for ExampleCall { thought, tool, arguments } in example.calls {
            let call =
                ToolCall { id: format!("example{:02}", messages.len()), name: tool, arguments };
            // The tool really runs, so an example cannot teach a result that is wrong.
            let result = result_message(&call, &Ok(tools.run(&call)?));
            messages.push(Message {
                reasoning: thought,
                tool_calls: vec![call],
                ..Message::assistant("")
            });
            messages.push(result);
        }
        messages.push(Message {
            reasoning: example.thought,
            ..Message::assistant(example.reply.trim())
        });
    }
    let examples = messages.into_iter().map(Message::into_example).collect();
    Ok(Briefing { system: file.system.trim().into(), examples })
}
