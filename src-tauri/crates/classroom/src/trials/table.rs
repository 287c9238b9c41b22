//! Trials as CSV, one row for each run.

use itertools::Itertools;
use passlight_trace::{OrProblem, Result, StopReason, is_printable};
use serde::Serialize;

use super::{Mark, Results, TrialResult};

/// Without it, Excel reads UTF-8 as another encoding.
const BYTE_ORDER_MARK: &str = "\u{feff}";

/// Spreadsheets rely on these columns: add to the end, and change none.
#[derive(Serialize)]
struct Row<'a> {
    trial: u32,
    case: String,
    lane: String,
    bot: String,
    model: Option<String>,
    seed: Option<u32>,
    result: TrialResult,
    answer: Option<String>,
    stop_reason: Option<StopReason>,
    error: Option<String>,
    model_calls: u32,
    tool_calls: u32,
    tokens: Option<u64>,
    working_ms: u64,
    cost_usd: Option<f64>,
    route: Option<String>,
    run: &'a str,
    decided_by_user: bool,
}

impl Results {
    /// An empty cell is unknown.
    pub fn to_csv(&self) -> Result<String> {
        const UNWRITABLE: &str = "The table cannot be written";
        let mut table = csv::Writer::from_writer(Vec::from(BYTE_ORDER_MARK));
        for mark in &self.marks {
            table.serialize(self.row(mark)).or_problem(UNWRITABLE, "")?;
        }
        let bytes = table.into_inner().or_problem(UNWRITABLE, "")?;
        String::from_utf8(bytes).or_problem(UNWRITABLE, "")
    }

    fn row<'a>(&self, mark: &'a Mark) -> Row<'a> {
        let (case, results) = (&self.cases[mark.case as usize], &self.lanes[mark.lane as usize]);
        let route = mark.route.map(|place| results.routes[place as usize].route.to_string());
        Row {
            trial: mark.trial + 1,
            case: inert(case.id.as_ref().unwrap_or(&case.title)),
            lane: inert(&results.lane.title),
            bot: inert(&results.lane.bot),
            model: results.lane.model.as_deref().map(inert),
            seed: mark.seed,
            result: mark.result,
            answer: mark.answer.as_deref().map(inert),
            stop_reason: mark.stop_reason,
            error: mark.error.as_deref().map(inert),
            model_calls: mark.model_calls,
            tool_calls: mark.tool_calls,
            tokens: mark.tokens,
            working_ms: mark.working_ms.round() as u64,
            cost_usd: mark.cost,
            route: route.as_deref().map(inert),
            run: &mark.run,
            decided_by_user: mark.decided_by_user,
        }
    }
}

/// One line that no spreadsheet takes for a formula. Some split a row at semicolons, so a
/// cell can also begin after one of those.
fn inert(text: &str) -> String {
    let defused = |part: &str| {
        let start = part.trim_start_matches([' ', '"', '\u{feff}']);
        let is_formula = start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        if is_formula { format!("'{part}") } else { part.into() }
    };
    let line = text.replace(|c: char| !is_printable(c) || c.is_whitespace(), " ");
    line.split(';').map(defused).join(";")
}

#[cfg(test)]
mod tests {
    use super::inert;

    #[test]
    fn no_text_can_begin_a_formula() {
        for (text, cell) in [
            ("=1+1", "'=1+1"),
            ("\t@SUM(A1)", "' @SUM(A1)"),
            ("-2+3", "'-2+3"),
            ("＝1", "'＝1"),
            ("fine;+1;\"=2", "fine;'+1;'\"=2"),
            ("one\r\n=two", "one  =two"),
            ("$135.70, or 2+2", "$135.70, or 2+2"),
        ] {
            assert_eq!(inert(text), cell);
        }
    }
}
