//! A model that replies at random, but always the same to the same request and seed.

use std::hash::{DefaultHasher, Hash, Hasher};

use async_trait::async_trait;
use passlight_models::{Failure, Feature, Model, Profile, Report, Request, Scripted};
use passlight_trace::{Piece, Problem, Reply, Result, Source, ToolCall, Usage};
use serde_json::{Value, json};

pub struct Dice {
    pub seed: u64,
}

struct Rolls(DefaultHasher);

impl Rolls {
    fn below(&mut self, limit: usize) -> usize {
        self.0.write_u8(1);
        self.0.finish() as usize % limit
    }

    fn one_of<'a, T>(&mut self, all: &'a [T]) -> &'a T {
        &all[self.below(all.len())]
    }

    fn fitting(&mut self, schema: &Value) -> Value {
        if let Some(choices) = schema["anyOf"].as_array() {
            let choice = self.one_of(choices);
            return self.fitting(choice);
        }
        match (schema.get("const"), schema["enum"].as_array(), schema["type"].as_str()) {
            (Some(only), ..) => only.clone(),
            (_, Some(values), _) => self.one_of(values).clone(),
            (.., Some("object")) => {
                let fields = schema["properties"].as_object().into_iter().flatten();
                fields.map(|(name, field)| (name.clone(), self.fitting(field))).collect()
            }
            (.., Some("integer")) => json!(1 + self.below(20)),
            (.., Some("number")) => json!((1 + self.below(4)) as f64 / 4.0),
            _ => json!(self.one_of(&["build.log", "crash.log", "draft.tmp", "logbook.txt"])),
        }
    }

    /// Tasks for tools and for sub-agents. Some wait for others, and some share a sub-agent.
    fn plan(&mut self, most_tasks: usize, first_id: usize) -> Value {
        let count = self.below(most_tasks + 1);
        let task = |number: usize| {
            let needs: Vec<usize> = (first_id..number).filter(|_| self.below(4) == 0).collect();
            let mut task = match self.below(3) {
                0 => {
                    json!({"tool": "split_bill", "inputs": {"total_amount": self.below(90), "num_people": 3}})
                }
                _ => {
                    json!({"agent": self.one_of(&["Ann", "Bo", "Cy"]), "tools": ["split_bill"], "plans": self.below(9) == 0})
                }
            };
            (task["id"], task["needs"], task["priority"]) =
                (json!(number), json!(needs), json!(self.below(3)));
            task
        };
        json!({"tasks": (first_id..first_id + count).map(task).collect::<Value>()})
    }
}

#[async_trait]
impl Model for Dice {
    fn profile(&self) -> Profile {
        Profile { source: Source::Live, name: "dice".into(), ..Scripted::new([]).profile }
    }

    fn encode(&self, request: &Request) -> Result<Vec<Piece>> {
        Ok(request.messages.iter().map(|message| message.text.as_str().into()).collect())
    }

    async fn send(
        &self,
        request: &Request,
        encoded: &[Piece],
        _: Report<'_>,
    ) -> Result<Reply, Failure> {
        let mut rolls = Rolls(DefaultHasher::new());
        (self.seed, encoded).hash(&mut rolls.0);
        // So that parallel branches end in any order.
        for _ in 0..rolls.below(6) {
            tokio::task::yield_now().await;
        }
        if self.seed.is_multiple_of(5) && !request.tools.is_empty() {
            return Err(Failure {
                lacks: Some(Feature::Tools),
                ..Problem::without_remedy("No tools.").into()
            });
        }
        let usage = Usage {
            input_tokens: Some(encoded.len() as u64),
            output_tokens: Some(3),
            cached_tokens: None,
        };
        let mut reply = Reply { usage, ..Reply::default() };
        match request.schema {
            _ if rolls.below(12) == 0 => reply.text = "Hm.".into(),
            Some(schema) if schema["properties"]["review"].is_object() && rolls.below(3) > 0 => {
                reply.text = rolls.plan(0, 0).to_string()
            }
            Some(schema) if schema["properties"]["tasks"].is_object() => {
                reply.text = rolls.plan(4, 10 * encoded.len()).to_string()
            }
            Some(schema) => reply.text = rolls.fitting(schema).to_string(),
            None if request.tools.is_empty() || rolls.below(3) == 0 => {
                reply.text = json!({"status": rolls.one_of(&["done", "question"]), "message": rolls.below(99).to_string()}).to_string();
            }
            None => {
                for _ in 0..=rolls.below(2) {
                    let tool = rolls.one_of(request.tools);
                    let (id, arguments) =
                        (passlight_models::new_call_id(), rolls.fitting(&tool.parameters));
                    reply.tool_calls.push(ToolCall { id, name: tool.name.clone(), arguments });
                }
            }
        }
        Ok(reply)
    }
}
