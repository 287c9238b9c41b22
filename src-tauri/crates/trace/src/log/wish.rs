use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::{Hash, Message, ToolSpec};

/// What a bot asks of the model, before the host fits that to what the model can do.
#[derive(Clone, Copy)]
pub struct Wish<'a> {
    pub stack: &'a [Message],
    pub tools: &'a [ToolSpec],
    pub schema: Option<&'a Value>,
}

impl Wish<'_> {
    /// It leaves out the calls' ids, which are random.
    pub fn digest(&self) -> Hash {
        let mut digest = Sha256::new();
        // Each part comes after its length, so that no two lists of parts give the same bytes.
        let mut add = |part: &str| {
            digest.update((part.len() as u64).to_le_bytes());
            digest.update(part);
        };
        for message in self.stack {
            [message.role.name(), &message.text, &message.reasoning].into_iter().for_each(&mut add);
            for call in &message.tool_calls {
                ["call", &call.name, &call.arguments.to_string()].into_iter().for_each(&mut add);
            }
        }
        add(&serde_json::json!([self.tools, self.schema]).to_string());
        Hash::from(digest)
    }
}
