//! Which judge a scenario has, and the facts that it needs.

use passlight_trace::ToolSpec;
use serde_json::{Value, json};

use super::Scenario;
use crate::demos::Demo;
use crate::judge::{ANSWER_FACT, Expectation, OwnJudge};

pub enum Judge {
    Bundled(Demo),
    Own(OwnJudge),
}

impl Default for Judge {
    fn default() -> Self {
        Self::Own(OwnJudge::default())
    }
}

impl Judge {
    pub fn facts_spec(&self, scenario: &Scenario) -> ToolSpec {
        let function = match self {
            Self::Bundled(judge) => return judge.facts_spec(),
            Self::Own(judge) => judge.function.as_ref().map(|function| function.spec.clone()),
        };
        let program =
            scenario.designs.program.iter().flat_map(|program| program.toolbox.specs()).next();
        let mut spec = function.or(program).unwrap_or_else(|| ToolSpec {
            name: "facts".into(),
            description: "What the lanes are judged by.".into(),
            parameters: json!({"type": "object", "properties": {}, "required": []}),
        });
        let (facts, workspaces) = (&mut spec.parameters["properties"], scenario.workspace_names());
        if !workspaces.is_empty() {
            facts["workspace"] = json!({"type": "string", "enum": workspaces, "description": "The files to begin with."});
        }
        if matches!(self, Self::Own(OwnJudge { function: None, .. })) {
            facts[ANSWER_FACT] = json!({"type": "string", "description": "The right answer."});
        }
        spec
    }

    pub fn expectation(&self, facts: &Value, scenario: &Scenario) -> Result<Expectation, String> {
        let answer = match self {
            Self::Own(judge) => judge.answer_for(facts)?,
            Self::Bundled(_) if facts.get(ANSWER_FACT).is_some() => {
                OwnJudge::default().answer_for(facts)?
            }
            Self::Bundled(_) if *facts == json!({}) && !Scenario::is_bundled(&scenario.id) => None,
            Self::Bundled(judge) => return judge.expectation(facts, &scenario.snapshot.files),
        };
        Ok(Expectation::gives(answer))
    }
}
