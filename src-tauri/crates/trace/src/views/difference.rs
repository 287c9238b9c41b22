//! What differs between a comparison's lanes besides the bot, and so may explain their results too.

use serde::Serialize;
use strum::VariantArray;
use ts_rs::TS;

use crate::{Comparison, Setup};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS, VariantArray)]
#[serde(rename_all = "kebab-case")]
pub enum Difference {
    Model,
    Server,
    Temperature,
    Seed,
    SystemPrompt,
    ToolProtocol,
    StopRule,
    References,
    Tools,
    Memory,
    Aids,
    Examples,
}

impl Comparison {
    pub fn differences(&self) -> Vec<Difference> {
        // A lane without a model has none of these settings.
        let setups: Vec<&Setup> =
            self.runs.iter().map(|run| &run.setup).filter(|setup| setup.model.is_some()).collect();
        let pairs = || setups.iter().flat_map(|one| setups.iter().map(move |other| (*one, *other)));
        let is_found = |difference: &Difference| {
            pairs().any(|(one, other)| one.turn == other.turn && difference.is_between(one, other))
        };
        Difference::VARIANTS.iter().copied().filter(is_found).collect()
    }
}

impl Difference {
    pub fn name(self) -> &'static str {
        match self {
            Self::Model => "model",
            Self::Server => "server",
            Self::Temperature => "temperature",
            Self::Seed => "seed",
            Self::SystemPrompt => "system prompt",
            Self::ToolProtocol => "tool protocol",
            Self::StopRule => "stop rule",
            Self::References => "result references",
            Self::Tools => "tools",
            Self::Memory => "memory",
            Self::Aids => "host aids",
            Self::Examples => "worked examples",
        }
    }

    pub(crate) fn all_between(one: &Setup, other: &Setup) -> Vec<Self> {
        Self::VARIANTS.iter().copied().filter(|it| it.is_between(one, other)).collect()
    }

    fn is_between(self, one: &Setup, other: &Setup) -> bool {
        // Between two different bots, how tools are called is part of the design.
        let same_bot = one.bot == other.bot;
        match self {
            Self::Model => one.model != other.model,
            Self::Server => one.base_url != other.base_url,
            Self::Temperature => one.temperature != other.temperature,
            Self::Seed => one.seed != other.seed,
            Self::SystemPrompt => one.system_prompts != other.system_prompts,
            Self::ToolProtocol => {
                same_bot && one.switches.tool_protocol != other.switches.tool_protocol
            }
            Self::StopRule => same_bot && one.switches.rule() != other.switches.rule(),
            Self::References => same_bot && one.switches.references != other.switches.references,
            Self::Tools => one.switches.tools_off != other.switches.tools_off,
            Self::Memory => one.turn > 0 && one.switches.memory != other.switches.memory,
            Self::Aids => same_bot && one.switches.aids_off != other.switches.aids_off,
            Self::Examples => one.switches.examples != other.switches.examples,
        }
    }
}
