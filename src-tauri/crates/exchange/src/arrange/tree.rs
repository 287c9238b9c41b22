//! Decides which spans are steps. Frameworks wrap one call in several, and it must count once.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;
use passlight_trace::Hash;

use crate::span::{Kind, Span, ToolUse};

/// A span deeper than this is taken for a root. That also breaks a circle of parents.
const DEEPEST: usize = 64;
const MOST_PAIRS_TO_TRY: usize = 10_000_000;

pub struct Tree {
    /// Those that are steps, in order.
    pub spans: Vec<Span>,
    /// For each, the step that it is inside.
    pub holders: Vec<Option<usize>>,
    /// The span around all others, if there is one. It stands for the run, and is no step.
    pub root: Option<Span>,
    pub has_root: bool,
    pub raw: Vec<Hash>,
}

struct Family {
    spans: Vec<Span>,
    parents: Vec<Option<usize>>,
}

impl Tree {
    pub fn of(mut spans: Vec<Span>, is_in_order: bool) -> Self {
        if !is_in_order {
            spans.sort_by_cached_key(|span| {
                (span.own.as_ref().map(|own| own.seq), span.start, span.end, span.id.clone())
            });
        }
        let has_root = spans.iter().any(|span| span.parent.is_none());
        let mut family = Family::of(spans);
        family.find_plain_tools();
        let repeats = family.count_calls_once();
        family.move_agents_into_their_calls();
        family.into_tree(&repeats, has_root)
    }
}

impl Family {
    fn of(spans: Vec<Span>) -> Self {
        let place_of: HashMap<&String, usize> =
            spans.iter().map(|span| &span.id).zip(0..).collect();
        // Exporters filter spans. One whose parent is missing is still somewhere below the root.
        let mut roots = spans.iter().enumerate().filter(|(_, span)| span.parent.is_none());
        let only_root = roots.next().filter(|_| roots.next().is_none());
        let root = only_root.filter(|(_, span)| matches!(span.kind, Kind::Agent | Kind::Other));
        let parent_of = |span: &Span| {
            place_of.get(span.parent.as_ref()?).copied().or(root.map(|(place, _)| place))
        };
        let parents = spans.iter().map(parent_of).collect();
        let mut family = Self { spans, parents };
        for place in 0..family.spans.len() {
            if family.ancestors(place).nth(DEEPEST).is_some() {
                family.parents[place] = None;
            }
        }
        family
    }

    /// Nearest first.
    fn ancestors(&self, place: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.parents[place], |&place| self.parents[place])
    }

    fn is_model(&self, place: usize) -> bool {
        matches!(self.spans[place].kind, Kind::Model(_))
    }

    fn is_tool(&self, place: usize) -> bool {
        matches!(self.spans[place].kind, Kind::Tool(_))
    }

    fn is_agent(&self, place: usize) -> bool {
        self.spans[place].kind == Kind::Agent
    }

    fn places(&self, is_wanted: fn(&Self, usize) -> bool) -> Vec<usize> {
        (0..self.spans.len()).filter(|&place| is_wanted(self, place)).collect()
    }

    /// A tool may run as a plain span. Only its name, which a model has asked for, shows that.
    fn find_plain_tools(&mut self) {
        let tools = self.spans.iter().filter(|span| matches!(span.kind, Kind::Tool(_)));
        let marked: HashSet<String> = tools.map(|span| span.name.clone()).collect();
        let mut asked: HashMap<String, usize> = HashMap::new();
        for span in self.spans.iter_mut().filter(|span| span.own.is_none()) {
            match (&span.kind, asked.get_mut(&span.name)) {
                (Kind::Model(call), _) => {
                    let calls =
                        call.reply.tool_calls.iter().filter(|call| !marked.contains(&call.name));
                    calls.for_each(|call| *asked.entry(call.name.clone()).or_default() += 1);
                }
                (Kind::Other, Some(open @ 1..)) => {
                    *open -= 1;
                    span.kind = Kind::Tool(ToolUse::default());
                }
                _ => {}
            }
        }
    }

    /// Returns the spans that only repeat a call, each with the one that stands for it.
    fn count_calls_once(&mut self) -> HashMap<usize, usize> {
        let mut inside: HashMap<usize, Vec<usize>> = HashMap::new();
        let models = self.places(Self::is_model);
        for &model in &models {
            // A call made by a tool is another call.
            let outer = self.ancestors(model).take_while(|&outer| !self.is_tool(outer));
            outer
                .filter(|&outer| self.is_model(outer))
                .for_each(|outer| inside.entry(outer).or_default().push(model));
        }
        let mut repeats = Vec::new();
        let mut latest_with_id: HashMap<&String, usize> = HashMap::new();
        for &model in &models {
            let Span { kind: Kind::Model(call), start, .. } = &self.spans[model] else { continue };
            if let Some(inner) = inside.get(&model) {
                let innermost: Vec<_> =
                    inner.iter().filter(|place| !inside.contains_key(place)).collect();
                repeats.extend((innermost.len() == 1).then(|| (model, *innermost[0])));
            } else if let Some(id) = &call.response_id {
                // Two instrumentations may also record one call side by side.
                match latest_with_id
                    .get(id)
                    .filter(|&&twin| start.is_some() && *start < self.spans[twin].end)
                {
                    Some(&twin) => repeats.push((model, twin)),
                    None => _ = latest_with_id.insert(id, model),
                }
            }
        }
        for tool in self.places(Self::is_tool) {
            let around = self
                .ancestors(tool)
                .take_while(|&outer| !self.is_model(outer) && !self.is_agent(outer));
            let same =
                around.filter(|&outer| is_same_use(&self.spans[outer], &self.spans[tool])).last();
            repeats.extend(same.map(|outer| (tool, outer)));
        }
        for &(repeat, kept) in &repeats {
            match (std::mem::take(&mut self.spans[repeat].kind), &mut self.spans[kept].kind) {
                (Kind::Model(other), Kind::Model(call)) => call.fill_from(*other),
                (Kind::Tool(other), Kind::Tool(tool)) => tool.fill_from(other),
                _ => {}
            }
        }
        inside.keys().for_each(|&outer| self.spans[outer].kind = Kind::Other);
        repeats.into_iter().collect()
    }

    /// Some frameworks record a sub-agent beside the agent that calls it as a tool.
    fn move_agents_into_their_calls(&mut self) {
        let (agents, tools) = (self.places(Self::is_agent), self.places(Self::is_tool));
        if agents.len() * tools.len() > MOST_PAIRS_TO_TRY {
            return;
        }
        for agent in agents {
            let called_it = |&tool: &usize| {
                let (call, inner) = (&self.spans[tool], &self.spans[agent]);
                let is_during =
                    call.start.is_some() && call.start <= inner.start && inner.end <= call.end;
                is_during
                    && !inner.name.is_empty()
                    && call.name.contains(&inner.name)
                    && self.ancestors(tool).all(|outer| outer != agent)
            };
            let is_inside_a_call = self.ancestors(agent).any(|outer| self.is_tool(outer));
            if !is_inside_a_call
                && let Ok(tool) = tools.iter().copied().filter(called_it).exactly_one()
            {
                self.parents[agent] = Some(tool);
            }
        }
    }

    /// An agent is a step only beside other agents or inside one. Otherwise the run or the tool stands for it.
    fn agents_to_show(&self) -> HashSet<usize> {
        let owner = |model| {
            self.ancestors(model).find(|&outer| self.is_agent(outer) || self.is_tool(outer))
        };
        let owners: HashSet<Option<usize>> =
            self.places(Self::is_model).into_iter().map(owner).collect();
        let holder = |agent| {
            self.ancestors(agent)
                .find(|&outer| self.is_tool(outer) || owners.contains(&Some(outer)))
        };
        let agents: Vec<usize> =
            owners.iter().flatten().copied().filter(|&place| self.is_agent(place)).collect();
        let named = agents.iter().map(|&agent| (holder(agent), &self.spans[agent].name));
        let names_under = named.unique().into_group_map();
        let is_shown = |&agent: &usize| {
            owners.contains(&holder(agent)) || names_under[&holder(agent)].len() > 1
        };
        agents.into_iter().filter(is_shown).collect()
    }

    fn into_tree(mut self, repeats: &HashMap<usize, usize>, has_root: bool) -> Tree {
        let (count, agents) = (self.spans.len(), self.agents_to_show());
        let is_call = |place| self.is_model(place) || self.is_tool(place);
        // For each span, the first call inside it, and whether anything inside it has failed.
        let (mut first_call, mut holds_error) = (vec![None; count], vec![false; count]);
        for place in (0..count).rev() {
            for outer in self.ancestors(place) {
                first_call[outer] = is_call(place).then_some(place).or(first_call[outer]);
                holds_error[outer] |= self.spans[place].error.is_some();
            }
        }
        let tops: Vec<usize> = (0..count).filter(|&place| self.parents[place].is_none()).collect();
        let is_run = |place: usize| first_call[place].is_some() || self.spans[place].own.is_some();
        let root = (tops.len() == 1)
            .then(|| tops[0])
            .filter(|&top| !is_call(top) && is_run(top) && !repeats.contains_key(&top));

        // `Err` says where the raw data of a span goes that is no step: to another span, or to the run.
        let fate = |place: usize| -> Result<(), Option<usize>> {
            let span = &self.spans[place];
            match first_call[place] {
                _ if Some(place) == root => Err(None),
                _ if is_call(place)
                    || agents.contains(&place)
                    || span.own.is_some()
                    || matches!(span.kind, Kind::Unsent(_)) =>
                {
                    Ok(())
                }
                _ if repeats.contains_key(&place) => Err(repeats.get(&place).copied()),
                // An error that nothing inside explains must not vanish.
                _ if span.error.is_some() && !holds_error[place] && first_call[place].is_some() => {
                    Ok(())
                }
                Some(call) => Err(Some(call)),
                None => self
                    .ancestors(place)
                    .find(|&outer| is_call(outer))
                    .map_or(Ok(()), |call| Err(Some(call))),
            }
        };
        let fates: Vec<_> = (0..count).map(fate).collect();
        let steps: Vec<usize> = (0..count).filter(|&place| fates[place].is_ok()).collect();
        let can_hold = |&outer: &usize| {
            let is_wrapper = self.spans[outer].kind == Kind::Other
                && self.spans[outer].own.is_none()
                && first_call[outer].is_some();
            fates[outer].is_ok() && !self.is_model(outer) && !is_wrapper
        };
        let holders = steps
            .iter()
            .map(|&place| steps.binary_search(&self.ancestors(place).find(can_hold)?).ok())
            .collect();

        let mut raw = Vec::new();
        for (place, heir) in
            fates.iter().enumerate().filter_map(|(place, fate)| Some((place, fate.err()?)))
        {
            let folded = std::mem::take(&mut self.spans[place].raw);
            heir.map_or(&mut raw, |heir| &mut self.spans[heir].raw).extend(folded);
        }
        let mut take = |place: usize| std::mem::take(&mut self.spans[place]);
        Tree {
            root: root.map(&mut take),
            spans: steps.into_iter().map(take).collect(),
            holders,
            has_root,
            raw,
        }
    }
}

fn is_same_use(outer: &Span, inner: &Span) -> bool {
    let (Kind::Tool(one), Kind::Tool(other)) = (&outer.kind, &inner.kind) else { return false };
    let ids = one.call_id.as_ref().zip(other.call_id.as_ref());
    outer.name == inner.name && ids.is_none_or(|(one, other)| one == other)
}
