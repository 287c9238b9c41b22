//! What many runs of the same lanes add up to.

mod conclusion;
mod mark;
mod statistics;
mod table;

use std::cmp::Reverse;
use std::collections::HashMap;
use std::hash::Hash;

use passlight_engine::Bot;
use passlight_trace::{Route, TrialRun};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub use self::conclusion::Conclusion;
use self::conclusion::{Contender, conclude};
pub use self::mark::{Mark, TrialResult};
use self::statistics::Share;
pub use self::statistics::Spread;

#[derive(Debug, Serialize, TS)]
pub struct Results {
    pub cases: Vec<TrialCase>,
    pub lanes: Vec<LaneResults>,
    /// One for each run, trial by trial.
    pub marks: Vec<Mark>,
    pub conclusion: Conclusion,
    /// Empty unless the cases are of two kinds or more.
    pub kinds: Vec<KindResults>,
}

/// Which design to choose for one kind of request.
#[derive(Debug, Serialize, TS)]
pub struct KindResults {
    pub kind: String,
    /// One for each lane.
    pub tallies: Vec<Tally>,
    pub conclusion: Conclusion,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct TrialCase {
    /// `None` for a freely typed prompt.
    pub id: Option<String>,
    pub title: String,
    pub prompt: String,
    pub kind: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct TrialLane {
    pub bot: String,
    /// No two lanes of a set have the same.
    pub title: String,
    pub model: Option<String>,
}

/// All but the tallies are of its finished runs alone.
#[derive(Debug, Serialize, TS)]
pub struct LaneResults {
    #[serde(flatten)]
    pub lane: TrialLane,
    pub tally: Tally,
    /// One for each case.
    pub by_case: Vec<Tally>,
    /// Commonest first, as are the routes.
    pub answers: Vec<AnswerCount>,
    pub routes: Vec<RouteCount>,
    pub tokens: Option<Spread>,
    pub working_ms: Option<Spread>,
    pub cost: Option<Spread>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, TS)]
pub struct Tally {
    /// Runs that ended by themselves or at a limit.
    pub finished: u32,
    /// Those of them that are right or wrong.
    pub judged: u32,
    pub correct: u32,
    /// Those that may be either. They are not among the judged.
    pub unclear: u32,
    /// Those whose lane cannot reach the sample data.
    pub ungrounded: u32,
    /// The 95% Wilson interval of `correct` out of `judged`.
    pub interval: Option<[f64; 2]>,
    /// They are in none of the other counts.
    pub failed: u32,
}

#[derive(Debug, Serialize, TS)]
pub struct AnswerCount {
    pub case: u32,
    pub answer: Option<String>,
    pub result: TrialResult,
    pub runs: u32,
}

#[derive(Debug, Serialize, TS)]
pub struct RouteCount {
    pub route: Route,
    pub runs: u32,
}

impl Results {
    pub fn of(cases: Vec<TrialCase>, lanes: Vec<TrialLane>, runs: &[TrialRun]) -> Self {
        let (case_count, mut marks) = (cases.len().max(1) as u32, Vec::new());
        let results_of = |(lane, place): (TrialLane, u32)| {
            let own = || runs.iter().filter(|each| each.slot.lane == place);
            let routes = commonest_first(own().filter_map(|each| each.route.as_ref()));
            let places: HashMap<_, _> = routes.iter().map(|(route, _)| *route).zip(0..).collect();
            let mark = |each: &TrialRun| {
                Mark::of(each, case_count, each.route.as_ref().map(|route| places[route]))
            };
            let own_marks: Vec<Mark> = own().map(mark).collect();
            let results = LaneResults::of(lane, case_count, &own_marks, routes);
            marks.extend(own_marks);
            results
        };
        let lanes: Vec<LaneResults> = lanes.into_iter().zip(0..).map(results_of).collect();
        marks.sort_by_key(|mark| (mark.trial, mark.lane));
        let tallies = Vec::from_iter(lanes.iter().map(|lane| lane.tally));
        let (conclusion, kinds) =
            (conclude(&contenders(&lanes, &tallies)), KindResults::all(&cases, &lanes, &marks));
        Self { conclusion, kinds, cases, lanes, marks }
    }
}

impl KindResults {
    fn all(cases: &[TrialCase], lanes: &[LaneResults], marks: &[Mark]) -> Vec<Self> {
        let kinds = commonest_first(cases.iter().filter_map(|case| case.kind.as_ref()));
        let of_kind = |(kind, _): &(&String, u32)| {
            let is_of_it = |mark: &&Mark| cases[mark.case as usize].kind.as_ref() == Some(kind);
            let tally =
                |lane| Tally::of(marks.iter().filter(is_of_it).filter(|mark| mark.lane == lane));
            let tallies = Vec::from_iter((0..lanes.len() as u32).map(tally));
            Self {
                kind: kind.to_string(),
                conclusion: conclude(&contenders(lanes, &tallies)),
                tallies,
            }
        };
        if kinds.len() > 1 { kinds.iter().map(of_kind).collect() } else { Vec::new() }
    }
}

impl LaneResults {
    fn of(lane: TrialLane, cases: u32, marks: &[Mark], routes: Vec<(&Route, u32)>) -> Self {
        let finished = || marks.iter().filter(|mark| mark.result.is_finished());
        let answers =
            commonest_first(finished().map(|mark| (mark.case, &mark.answer, mark.result)));
        let answers = answers.into_iter().map(|((case, answer, result), runs)| AnswerCount {
            case,
            answer: answer.clone(),
            result,
            runs,
        });
        let route_count = |(route, runs): (&Route, u32)| RouteCount { route: route.clone(), runs };
        let of_case = |case| Tally::of(marks.iter().filter(move |mark| mark.case == case));
        Self {
            lane,
            tally: Tally::of(marks.iter()),
            by_case: (0..cases).map(of_case).collect(),
            answers: answers.collect(),
            routes: routes.into_iter().map(route_count).collect(),
            tokens: Spread::of(finished().map(|mark| mark.tokens.map(|tokens| tokens as f64))),
            working_ms: Spread::of(finished().map(|mark| Some(mark.working_ms))),
            cost: Spread::of(finished().map(|mark| mark.cost)),
        }
    }
}

impl Tally {
    fn of<'a>(marks: impl Iterator<Item = &'a Mark>) -> Self {
        let results: Vec<TrialResult> = marks.map(|mark| mark.result).collect();
        let count = |wanted| results.iter().filter(|result| **result == wanted).count() as u32;
        let correct = count(TrialResult::Correct);
        let judged = correct + count(TrialResult::Wrong);
        Self {
            finished: results.iter().filter(|result| result.is_finished()).count() as u32,
            judged,
            correct,
            unclear: count(TrialResult::Unclear),
            ungrounded: count(TrialResult::Ungrounded),
            interval: Share::of(correct, judged).map(Share::interval),
            failed: count(TrialResult::Failed),
        }
    }
}

/// In order of rising autonomy, whatever the order of the lanes.
fn contenders<'a>(lanes: &'a [LaneResults], tallies: &[Tally]) -> Vec<Contender<'a>> {
    let mut contenders = Vec::new();
    for bot in Bot::ALL {
        for ((LaneResults { lane: about, .. }, tally), lane) in lanes.iter().zip(tallies).zip(0..) {
            // A lane that cannot reach the data is out of the race, and not merely unmeasured.
            let is_out = tally.ungrounded > 0 && tally.judged + tally.unclear == 0;
            if about.bot == bot.id() && !is_out {
                let (title, had_a_form) = (about.title.as_str(), !bot.abilities().needs_model);
                let Tally { correct, judged, unclear, .. } = *tally;
                contenders.push(Contender { lane, title, correct, judged, unclear, had_a_form });
            }
        }
    }
    contenders
}

/// Each distinct item with its count. Of two that are equally common, the earlier comes first.
fn commonest_first<T: Eq + Hash>(items: impl Iterator<Item = T>) -> Vec<(T, u32)> {
    let mut seen = HashMap::new();
    for (place, item) in items.enumerate() {
        seen.entry(item).or_insert((0, place)).0 += 1;
    }
    let mut counted: Vec<_> = seen.into_iter().collect();
    counted.sort_by_key(|(_, (count, first_place))| (Reverse(*count), *first_place));
    counted.into_iter().map(|(item, (count, _))| (item, count)).collect()
}
