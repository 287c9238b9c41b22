//! Reads a `scenario.toml`.

use passlight_trace::Result;
use serde::Deserialize;
use serde_json::{Map, Value};

use super::{Briefing, Case, Condition, Program, Scenario, Stage, Structured, Work};
use crate::assets;
use crate::form::Form;
use crate::judge::Judge;
use crate::tools::Toolbox;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ScenarioFile {
    title: String,
    summary: String,
    #[serde(default)]
    sample_data: bool,
    tools: Vec<String>,
    judge: Judge,
    program: ProgramFile,
    plain: Briefing,
    structured: StructuredFile,
    workflow: Vec<StageFile>,
    agent: Briefing,
    code: Briefing,
    cases: Vec<Case>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ProgramFile {
    function: String,
    answer: String,
}

#[derive(Deserialize)]
struct StructuredFile {
    #[serde(flatten)]
    form: FormFile,
    claim: String,
}

#[derive(Deserialize)]
struct FormFile {
    #[serde(flatten)]
    briefing: Briefing,
    fields: Map<String, Value>,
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
    Extract(FormFile),
    Tool {
        tool: String,
        arguments: Map<String, Value>,
        save_as: String,
    },
    Reply {
        #[serde(flatten)]
        briefing: Briefing,
        message: String,
    },
}

pub fn load(id: &str) -> Result<Scenario> {
    let path = format!("scenarios/{id}/scenario.toml");
    build(id, assets::toml(&path)?).map_err(|reason| assets::unusable(&path, &reason))
}

fn build(id: &str, file: ScenarioFile) -> Result<Scenario, String> {
    let (briefing, form) = file.structured.form.build(format!("{id}/structured"))?;
    let ProgramFile { function, answer } = file.program;
    Ok(Scenario {
        id: id.into(),
        title: file.title,
        summary: file.summary,
        sample_data: file.sample_data,
        cases: file.cases,
        tools: Toolbox::of(&file.tools)?,
        program: Program {
            toolbox: Toolbox::of(std::slice::from_ref(&function))?,
            function,
            answer,
        },
        plain: named(file.plain, format!("{id}/plain")),
        structured: Structured { briefing, form, claim: file.structured.claim },
        workflow: file
            .workflow
            .into_iter()
            .map(|each| stage(id, each))
            .collect::<Result<_, _>>()?,
        agent: named(file.agent, format!("{id}/agent")),
        code: named(file.code, format!("{id}/code")),
        judge: file.judge,
    })
}

fn stage(scenario: &str, file: StageFile) -> Result<Stage, String> {
    let id = format!("{scenario}/workflow/{}", file.name);
    let work = match file.work {
        WorkFile::Extract(written) => {
            written.build(id).map(|(briefing, form)| Work::Extract { briefing, form })?
        }
        WorkFile::Tool { tool, arguments, save_as } => Work::Tool { tool, arguments, save_as },
        WorkFile::Reply { briefing, message } => {
            Work::Reply { briefing: named(briefing, id), message }
        }
    };
    Ok(Stage { name: file.name, condition: file.condition, work })
}

impl FormFile {
    fn build(self, id: String) -> Result<(Briefing, Form), String> {
        let (mut briefing, form) = (named(self.briefing, id), Form::new(self.fields)?);
        briefing.appendix = form.describe();
        Ok((briefing, form))
    }
}

fn named(mut briefing: Briefing, id: String) -> Briefing {
    briefing.id = id;
    briefing
}
