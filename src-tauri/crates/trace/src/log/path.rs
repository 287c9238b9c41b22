use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// A step's place in the program: `2/1` is the first step inside the second.
///
/// It depends on the program alone, never on timing, so two runs of one bot
/// can be lined up path by path.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
pub struct StepPath(String);

impl StepPath {
    /// The run itself, which holds the top-level steps.
    pub fn root() -> Self {
        Self::default()
    }

    pub fn child(&self, number: u32) -> Self {
        if self.0.is_empty() { Self(number.to_string()) } else { Self(format!("{self}/{number}")) }
    }

    /// The step that holds this one, or `None` at the top level.
    pub fn parent(&self) -> Option<Self> {
        self.0.rsplit_once('/').map(|(parent, _)| parent.into())
    }

    /// Whether it is `other`, or inside it at any depth.
    pub fn is_within(&self, other: &Self) -> bool {
        let rest = self.0.strip_prefix(&other.0);
        rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('/') || other.0.is_empty())
    }

    /// The number at each level, from the top.
    pub fn numbers(&self) -> impl Iterator<Item = u32> {
        self.0.split('/').filter_map(|number| number.parse().ok())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl From<&str> for StepPath {
    fn from(path: &str) -> Self {
        Self(path.to_owned())
    }
}

impl std::fmt::Display for StepPath {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.pad(&self.0)
    }
}
