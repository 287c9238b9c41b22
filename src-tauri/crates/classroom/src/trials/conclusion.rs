//! The one sentence that trials end with.

use serde::Serialize;
use ts_rs::TS;

use super::statistics::Share;

/// "As well as" means that no other design can be ahead by more than this. Without such a margin,
/// no number of trials could show it.
const MARGIN: f64 = 0.2;

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Conclusion {
    pub sentence: String,
    /// The lane that it names as the simplest that did as well as the best.
    pub lane: Option<u32>,
}

#[derive(Clone, Copy)]
pub struct Contender<'a> {
    pub lane: u32,
    pub title: &'a str,
    pub correct: u32,
    pub judged: u32,
    pub unclear: u32,
    /// It was given typed values, where the others had to read them out of the prompt.
    pub had_a_form: bool,
}

impl Contender<'_> {
    /// How far `other` may be ahead, if every unclear run went this lane's way or against it.
    fn lag_behind(&self, other: &Self, is_lucky: bool) -> [f64; 2] {
        let share = |lane: &Self, is_lucky| {
            let correct = lane.correct + if is_lucky { lane.unclear } else { 0 };
            Share::of(correct, lane.judged + lane.unclear)
        };
        let shares = share(other, !is_lucky).zip(share(self, is_lucky));
        shares.map_or([-1.0, 1.0], |(other, own)| other.lead_over(own))
    }
}

/// The first design that is not clearly behind another wins, if it is also clearly close to all.
/// That has to hold however the unclear runs turn out, and every lane has to be measured.
pub fn conclude(simplest_first: &[Contender]) -> Conclusion {
    let open = |sentence: String| Conclusion { sentence, lane: None };
    let is_unmeasured = |lane: &&Contender| lane.judged + lane.unclear == 0;
    let lags = |own: &Contender, is_lucky| -> Vec<[f64; 2]> {
        let others = simplest_first.iter().filter(|other| other.lane != own.lane);
        others.map(|other| own.lag_behind(other, is_lucky)).collect()
    };
    let may_keep_up = |own: &&Contender| lags(own, true).iter().all(|[least, _]| *least <= 0.0);
    let Some(simplest) = simplest_first.iter().filter(|it| !is_unmeasured(it)).find(may_keep_up)
    else {
        return open("No run has a verdict, so the designs cannot be ranked.".into());
    };
    let title = simplest.title;
    if let Some(Contender { title, .. }) = simplest_first.iter().find(is_unmeasured) {
        return open(format!("No run of {title} has a verdict, so the designs cannot be ranked."));
    }
    if simplest_first.len() == 1 {
        return open(format!("Only {title} has verdicts, so there is nothing to compare it with."));
    }
    if simplest_first.iter().all(|each| each.correct + each.unclear == 0) {
        return open("No design got any trial right.".into());
    }
    let is_close = |is_lucky| {
        lags(simplest, is_lucky).iter().all(|[least, most]| *least <= 0.0 && *most <= MARGIN)
    };
    if !is_close(true) {
        return open(format!(
            "The trials are too few to tell whether {title} does as well as the best design."
        ));
    }
    if !is_close(false) || simplest_first.iter().all(|each| each.correct == 0) {
        return open(format!(
            "The unclear runs could change whether {title} does as well as the best design. Decide them to find out."
        ));
    }
    let points = MARGIN * 100.0;
    let caveat =
        if simplest.had_a_form { ", but it needs a form where the others read text" } else { "" };
    Conclusion {
        sentence: format!(
            "{title} is the simplest design that did as well as the best, to within {points:.0} points{caveat}."
        ),
        lane: Some(simplest.lane),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn conclusion(correct: &[u32], of: u32) -> Conclusion {
        of_counts(&Vec::from_iter(correct.iter().map(|correct| (*correct, of, 0))))
    }

    /// Each lane's correct, judged and unclear runs.
    fn of_counts(counts: &[(u32, u32, u32)]) -> Conclusion {
        let all = counts.iter().zip(["Plain", "Workflow", "Agent"]).zip(0..);
        let contenders = all.map(|((&(correct, judged, unclear), title), lane)| Contender {
            lane,
            title,
            correct,
            judged,
            unclear,
            had_a_form: false,
        });
        conclude(&Vec::from_iter(contenders))
    }

    #[test]
    fn nothing_is_named_that_unclear_runs_or_an_unmeasured_lane_could_overturn() {
        for (counts, words) in [
            ([(2, 40, 0), (0, 0, 0), (40, 40, 0)], "No run of Workflow has a verdict"),
            ([(30, 40, 0), (30, 40, 0), (0, 0, 0)], "No run of Agent has a verdict"),
            ([(2, 4, 36), (40, 40, 0), (40, 40, 0)], "unclear runs could change whether Plain"),
            ([(0, 40, 0), (25, 25, 15), (40, 40, 0)], "unclear runs could change whether Workflow"),
        ] {
            let Conclusion { sentence, lane } = of_counts(&counts);
            assert!(sentence.contains(words) && lane.is_none(), "{counts:?}: {sentence}");
        }
        assert_eq!(of_counts(&[(2, 35, 5), (99, 99, 1), (98, 98, 2)]).lane, Some(1));
    }

    #[test]
    fn the_simplest_design_that_keeps_up_is_named() {
        for (correct, of, lane) in [
            ([6, 20, 20], 20, 1),
            ([20, 20, 20], 20, 0),
            ([2, 5, 19], 20, 2),
            ([90, 92, 93], 100, 0),
            // Ten points behind is within the margin, but here it is no accident.
            ([850, 950, 950], 1000, 1),
        ] {
            assert_eq!(conclusion(&correct, of).lane, Some(lane), "{correct:?}");
        }
        assert_eq!(
            conclusion(&[6, 20, 20], 20).sentence,
            "Workflow is the simplest design that did as well as the best, to within 20 points."
        );
    }

    #[test]
    fn nothing_is_named_without_the_evidence() {
        for (correct, of, words) in [
            (&[1, 1, 1][..], 1, "too few to tell whether Plain"),
            (&[0, 5, 5], 5, "too few to tell whether Workflow"),
            (&[15, 19, 20], 20, "too few to tell whether Workflow"),
            (&[12, 12, 12], 20, "too few to tell whether Plain"),
            (&[0, 0, 0], 50, "No design got any"),
            (&[20], 20, "Only Plain"),
            (&[0, 0], 0, "No run has a verdict"),
        ] {
            let Conclusion { sentence, lane } = conclusion(correct, of);
            assert!(sentence.contains(words) && lane.is_none(), "{correct:?}: {sentence}");
        }
    }
}
