//! The lanes of `passlight run`: `--bot`, the agent's switches, and `--lane`.

use std::str::FromStr;

use clap::Args;
use itertools::Itertools;
use passlight_engine::{Abilities, Bot, Scenario};
use passlight_service::{LaneSettings, ModelAddress, Service, Settings};
use passlight_trace::{Aid, Memory, OrProblem, Problem, Result, StopRule, Switches, ToolProtocol};
use serde_json::from_value;

use super::models;

#[derive(Args)]
pub struct LaneArgs {
    /// The lanes, from program, plain, structured, workflow, agent, code and planner [default: plain,workflow,agent, as far as the scenario has them]
    #[arg(long, value_name = "BOTS", value_delimiter = ',')]
    bot: Vec<String>,
    /// How the agent is offered tools: native or prompt [default: native if the model has it]
    #[arg(long, value_name = "PROTOCOL", value_parser = tool_protocol)]
    tool_protocol: Option<ToolProtocol>,
    /// How the agent ends: no-tool-call, finish-tool or done-flag [default: the scenario's]
    #[arg(long, value_name = "RULE", value_parser = stop_rule)]
    stop: Option<StopRule>,
    /// Give each of the agent's results a short hash, which it may pass in place of the value
    #[arg(long)]
    references: bool,
    /// Do not offer these tools to the agent, the code agent and the planner
    #[arg(long, value_name = "TOOLS", value_delimiter = ',')]
    without_tool: Vec<String>,
    /// Do not give these aids of the host: state, repeats, sources or claims
    #[arg(long, value_name = "AIDS", value_delimiter = ',', value_parser = aid)]
    without_aid: Vec<Aid>,
    /// Whether the model gets the worked examples: on or off [default: on for the small local models]
    #[arg(long, value_name = "on|off", value_parser = on_or_off)]
    examples: Option<bool>,
    /// One lane's own settings, such as agent,model=ollama:qwen3,seed=1. The lane is a bot or a position from 1.
    /// The names are model, base-url, temperature, seed, tool-protocol, stop, references (on or off),
    /// without-tool and without-aid (once for each), examples, memory, and last of all system, or system.STAGE for a workflow
    #[arg(long, value_name = "LANE,NAME=VALUE,...")]
    lane: Vec<LaneFlag>,
}

impl LaneArgs {
    pub fn apply(
        &self,
        service: &Service,
        scenario: &Scenario,
        memory: Memory,
        settings: &mut Settings,
    ) -> Result<()> {
        if self.bot.is_empty() {
            settings.lanes.retain(|lane| scenario.bots().iter().any(|bot| bot.id() == lane.bot));
        } else {
            settings.lanes = self.bot.iter().map(|bot| LaneSettings::of(bot)).collect();
        }
        let switches = Switches {
            tool_protocol: self.tool_protocol,
            stop_rule: self.stop,
            memory,
            references: self.references,
            tools_off: self.without_tool.clone(),
            aids_off: self.without_aid.clone(),
            examples: self.examples,
        };
        for lane in &mut settings.lanes {
            lane.switches = Bot::named(&lane.bot)?.own_switches(&switches);
        }
        self.lane.iter().try_for_each(|flag| flag.apply(service, scenario, settings))?;

        settings
            .lanes
            .iter()
            .try_for_each(|lane| scenario.check_tool_names(&lane.switches.tools_off))
    }

    /// The flags that apply to none of these lanes, each with the reason.
    pub fn idle_flags(&self, lanes: &[LaneSettings]) -> Vec<(&'static str, &'static str)> {
        let any = |is_set: fn(&Switches) -> bool| lanes.iter().any(|lane| is_set(&lane.switches));
        let no_agent =
            lanes.iter().all(|lane| !Abilities::of_bot_called(&lane.bot).makes_tool_calls);
        let of_agents = [
            ("--tool-protocol", self.tool_protocol.is_some()),
            ("--stop", self.stop.is_some()),
            ("--references", self.references),
        ];
        let of_agents = of_agents.into_iter().filter(|&(_, is_given)| is_given && no_agent);
        let mut idle: Vec<_> = of_agents.map(|(flag, _)| (flag, "no lane is an agent")).collect();
        if !self.without_tool.is_empty() && !any(|switches| !switches.tools_off.is_empty()) {
            idle.push(("--without-tool", "no lane chooses its tools"));
        }
        idle
    }
}

#[derive(Clone)]
struct LaneFlag {
    /// A bot, or a position from 1.
    lane: String,
    values: Vec<(String, String)>,
}

impl FromStr for LaneFlag {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        // A system prompt may hold commas, so it takes all that follows.
        let (text, system) =
            text.find(",system").map_or((text, None), |at| (&text[..at], Some(&text[at + 1..])));
        let mut parts = text.split(',').chain(system).map(str::trim);
        let lane = parts.next().unwrap_or_default().into();
        let pair = |part: &str| {
            let (name, value) =
                part.split_once('=').ok_or_else(|| format!("\"{part}\" is not NAME=VALUE"))?;
            Ok((name.into(), value.into()))
        };
        Ok(Self { lane, values: parts.map(pair).collect::<Result<_, String>>()? })
    }
}

impl LaneFlag {
    fn apply(&self, service: &Service, scenario: &Scenario, settings: &mut Settings) -> Result<()> {
        let model = self.model_among(service, settings)?;
        let bots: Vec<String> = settings.lanes.iter().map(|lane| lane.bot.clone()).collect();
        let is_meant =
            |index: &usize| bots[*index] == self.lane || (index + 1).to_string() == self.lane;
        let meant: Vec<usize> = (0..bots.len()).filter(is_meant).collect();
        if meant.is_empty() {
            return Err(Problem::new(
                format!("This run has no lane \"{}\".", self.lane),
                format!(
                    "Start --lane with one of {}, or with its position from 1.",
                    bots.join(", ")
                ),
            ));
        }
        for index in meant {
            let (lane, bot) = (&mut settings.lanes[index], Bot::named(&bots[index])?);
            lane.model = model.clone().or(lane.model.take());
            for (name, value) in &self.values {
                set(lane, bot, scenario, name, value).or_problem(
                    format!("--lane cannot set {name}"),
                    "`passlight run --help` lists what it takes.",
                )?;
            }
        }
        Ok(())
    }

    fn model_among(&self, service: &Service, settings: &Settings) -> Result<Option<ModelAddress>> {
        let value = |wanted| {
            self.values.iter().rfind(|(name, _)| name == wanted).map(|(_, value)| value.clone())
        };
        let (spec, base_url) = (value("model"), value("base-url"));
        if spec.is_none() && base_url.is_none() {
            return Ok(None);
        }
        models::instead_of(service, &settings.usual_model(), spec, base_url).map(Some)
    }
}

fn set(
    lane: &mut LaneSettings,
    bot: Bot,
    scenario: &Scenario,
    name: &str,
    value: &str,
) -> Result<(), String> {
    let no_number = format!("\"{value}\" is no number that fits");
    match name {
        "model" | "base-url" => {}
        "temperature" => lane.temperature = Some(value.parse().map_err(|_| no_number)?),
        "seed" => lane.seed = Some(value.parse().map_err(|_| no_number)?),
        "tool-protocol" => lane.switches.tool_protocol = Some(tool_protocol(value)?),
        "stop" => lane.switches.stop_rule = Some(stop_rule(value)?),
        "memory" => lane.switches.memory = memory(value)?,
        "references" => lane.switches.references = on_or_off(value)?,
        "examples" => lane.switches.examples = Some(on_or_off(value)?),
        "without-aid" => lane.switches.aids_off.push(aid(value)?),
        "without-tool" => lane.switches.tools_off.push(value.into()),
        _ => {
            // `bill/workflow/extract` is called `system.extract` here, and `bill/agent` just `system`.
            let flag_name =
                |id: &str| ["system"].into_iter().chain(id.splitn(3, '/').nth(2)).join(".");
            let briefings = scenario.briefings(bot);
            let names = Vec::from_iter(briefings.iter().map(|briefing| flag_name(&briefing.id)));
            let Some(place) = names.iter().position(|known| known == name) else {
                let has_hint = name.starts_with("system") && !names.is_empty();
                let hint = if has_hint {
                    format!(", only {}", names.join(" and "))
                } else {
                    String::new()
                };
                return Err(format!("the {} lane has no such setting{hint}", bot.id()));
            };
            lane.system_prompts.insert(briefings[place].id.clone(), value.into());
        }
    }
    if bot.own_switches(&lane.switches) == lane.switches {
        Ok(())
    } else {
        Err(format!("the {} lane has no such switch", bot.id()))
    }
}

fn on_or_off(text: &str) -> Result<bool, &'static str> {
    ["on", "off"].contains(&text).then_some(text == "on").ok_or("choose on or off")
}

fn aid(text: &str) -> Result<Aid, String> {
    from_value(text.into()).map_err(|_| format!("choose from {}", Aid::NAMES.join(", ")))
}

fn tool_protocol(text: &str) -> Result<ToolProtocol, &'static str> {
    from_value(text.into()).map_err(|_| "choose native or prompt")
}

fn stop_rule(text: &str) -> Result<StopRule, &'static str> {
    from_value(text.into()).map_err(|_| "choose no-tool-call, finish-tool or done-flag")
}

pub fn memory(text: &str) -> Result<Memory, &'static str> {
    from_value(text.into()).map_err(|_| "choose off, full or trimmed")
}
