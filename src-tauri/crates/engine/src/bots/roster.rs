//! Which bots there are, and what each can do. The UI's list is generated from this one.

use passlight_trace::{Aid, Problem, Result, Switches};
use serde::Serialize;
use strum::{IntoStaticStr, VariantArray};
use ts_rs::TS;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, IntoStaticStr, TS)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Bot {
    Program,
    Plain,
    Structured,
    Workflow,
    Agent,
    Code,
    Planner,
}

/// How a bot gets from one step to the next.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Flow {
    /// One function is called with the values of a form.
    Function,
    /// The model is asked once.
    OneCall,
    /// Code leads through fixed stages.
    Stages,
    /// The model is asked pass after pass, until it is done.
    Loop,
    /// The model writes tasks, and the host runs them.
    Plan,
}

#[derive(Debug, Clone, Copy, Serialize, TS)]
pub struct Abilities {
    pub flow: Flow,
    pub needs_model: bool,
    pub has_tools: bool,
    /// The model chooses among the tools, so one can be kept from it.
    pub chooses_tools: bool,
    /// The model asks for tools by tool calls. So the tool protocol, the stop rule and result
    /// references apply, and the lane can be exported as a script.
    pub makes_tool_calls: bool,
    pub writes_code: bool,
    /// Its answer is a filled-in form.
    pub answers_with_form: bool,
    /// Those that can help it, in a scenario that has them.
    pub aids: &'static [Aid],
}

impl Abilities {
    /// An imported run has no bot, and a file may name one that is not here. Both get the fewest.
    pub fn of_bot_called(id: &str) -> Self {
        Bot::named(id).unwrap_or(Bot::Plain).abilities()
    }

    fn of(flow: Flow) -> Self {
        Self {
            flow,
            needs_model: flow != Flow::Function,
            has_tools: flow != Flow::OneCall,
            chooses_tools: matches!(flow, Flow::Loop | Flow::Plan),
            makes_tool_calls: false,
            writes_code: false,
            answers_with_form: false,
            aids: match flow {
                Flow::Function | Flow::OneCall => &[],
                // A stage's own message can show the state.
                Flow::Stages => &[Aid::Sources],
                Flow::Loop | Flow::Plan => &[Aid::State, Aid::Sources],
            },
        }
    }
}

/// All that is said of one bot.
struct Entry {
    title: &'static str,
    tagline: &'static str,
    abilities: Abilities,
    source: &'static str,
}

impl Bot {
    pub const ALL: [Self; 7] = [
        Self::Program,
        Self::Plain,
        Self::Structured,
        Self::Workflow,
        Self::Agent,
        Self::Code,
        Self::Planner,
    ];
    pub const USUAL: [Self; 3] = [Self::Plain, Self::Workflow, Self::Agent];

    fn entry(self) -> Entry {
        match self {
            Self::Program => Entry {
                title: "Program",
                tagline: "A form and a function. No model.",
                abilities: Abilities::of(Flow::Function),
                source: include_str!("program.rs"),
            },
            Self::Plain => Entry {
                title: "Plain call",
                tagline: "Text in, text out. No tools.",
                abilities: Abilities::of(Flow::OneCall),
                source: include_str!("plain.rs"),
            },
            Self::Structured => Entry {
                title: "Structured call",
                tagline: "Text in, a filled-in form out.",
                abilities: Abilities { answers_with_form: true, ..Abilities::of(Flow::OneCall) },
                source: include_str!("structured.rs"),
            },
            Self::Workflow => Entry {
                title: "Workflow",
                tagline: "Code sets the steps. The model fills in.",
                abilities: Abilities::of(Flow::Stages),
                source: include_str!("workflow.rs"),
            },
            Self::Agent => Entry {
                title: "Agent",
                tagline: "The model sets the steps, and stops.",
                abilities: Abilities {
                    makes_tool_calls: true,
                    aids: Aid::VARIANTS,
                    ..Abilities::of(Flow::Loop)
                },
                source: include_str!("agent.rs"),
            },
            Self::Code => Entry {
                title: "Code agent",
                tagline: "The model writes Python to act.",
                abilities: Abilities { writes_code: true, ..Abilities::of(Flow::Loop) },
                source: include_str!("code.rs"),
            },
            Self::Planner => Entry {
                title: "Planner",
                tagline: "The model plans tasks, and hands them out.",
                abilities: Abilities::of(Flow::Plan),
                source: include_str!("planner.rs"),
            },
        }
    }

    pub fn named(id: &str) -> Result<Self> {
        Self::ALL.into_iter().find(|bot| bot.id() == id.trim()).ok_or_else(|| {
            let ids = Self::ALL.map(Self::id).join(", ");
            Problem::new(format!("There is no bot called \"{id}\"."), format!("Choose from {ids}."))
        })
    }

    pub fn id(self) -> &'static str {
        self.into()
    }

    pub fn title(self) -> &'static str {
        self.entry().title
    }

    pub fn tagline(self) -> &'static str {
        self.entry().tagline
    }

    pub fn abilities(self) -> Abilities {
        self.entry().abilities
    }

    pub(super) fn source_text(self) -> &'static str {
        self.entry().source
    }

    /// Those of the switches that this bot has. The others are at their defaults.
    pub fn own_switches(self, switches: &Switches) -> Switches {
        let Switches { memory, tools_off, examples, mut aids_off, .. } = switches.clone();
        aids_off.retain(|aid| self.abilities().aids.contains(aid));
        let of_any_model = Switches { memory, examples, aids_off, ..Switches::default() };
        match self.abilities() {
            Abilities { makes_tool_calls: true, .. } => switches.clone(),
            Abilities { chooses_tools: true, .. } => Switches { tools_off, ..of_any_model },
            Abilities { needs_model: true, .. } => of_any_model,
            _ => Switches::default(),
        }
    }
}
