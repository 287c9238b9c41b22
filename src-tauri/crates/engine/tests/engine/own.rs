//! Users' own scenarios: what is made of their files, and what is said of their faults.

use futures_util::FutureExt;
use passlight_engine::files::scenario::bundled_files;
use passlight_engine::{Bot, Evidence, Reading};
use passlight_trace::{Snapshot, ToolSpec};
use proptest::prelude::*;
use serde_json::{Value, json};

const LEAST: &str = "title = 'T'\n[plain]\nsystem = ''\n[[cases]]\nprompt = 'P'\n";

fn read(toml: &str, python: &str) -> Reading {
    let files = [("scenario.toml".into(), toml.into()), ("tools.py".into(), python.into())].into();
    let spec = |name: &str| ToolSpec {
        name: name.into(),
        description: String::new(),
        parameters: json!({"type": "object"}),
    };
    let listed = |names: &[&str]| names.iter().map(|name| spec(name)).collect();
    let mcp_tools = [
        ("shop".into(), listed(&["add", "split_bill", "2.odd-name"])),
        ("bank".into(), listed(&["add"])),
    ];
    Reading::of("own", Snapshot { files, mcp_tools: mcp_tools.into() })
}

#[track_caller]
fn expect_one_fault(reading: Reading, place: &str, words: &str) {
    let faults = reading.scenario.err().unwrap_or_default();
    let said: Vec<String> = faults.iter().map(|fault| fault.in_folder("").to_string()).collect();
    assert!(
        said.len() == 1 && said[0].starts_with(place) && said[0].contains(words),
        "{place} {words}: {said:#?}"
    );
}

#[test]
fn each_supported_type_has_its_schema() {
    let python = r#"
import typing
from dataclasses import dataclass, field
from typing import Literal, Optional

Size = Literal["s", "m"]
USUAL = -2.5

@dataclass(frozen=True)
class Item:
    """One line of an order.

    Attributes:
        name: What it is.
    """
    name: str
    tags: list[str] = field(default_factory=list)

def order(items: list["Item"], size: Size, prices: dict[str, float], *, rush: bool = False,
          note: Optional[str] = None, level: typing.Literal[1, 2] | None = 1, tip: float = USUAL, when: str = None) -> str:
    """Places an order
    with the kitchen.

    Args:
        items (list[Item]): What to order, such
            as: tea.
        size: How large.

    Returns:
        Its number.
    """

def _helper(untyped, *more): ...
"#;
    let item = json!({"type": "object", "required": ["name"], "additionalProperties": false, "description": "One line of an order.",
        "properties": {"name": {"type": "string", "description": "What it is."}, "tags": {"type": "array", "items": {"type": "string"}}}});
    let properties = json!({
        "items": {"type": "array", "items": item, "description": "What to order, such as: tea."},
        "size": {"type": "string", "enum": ["s", "m"], "description": "How large."},
        "prices": {"type": "object", "additionalProperties": {"type": "number"}},
        "rush": {"type": "boolean", "default": false},
        "note": {"type": ["string", "null"], "default": null},
        "level": {"type": ["integer", "null"], "enum": [1, 2, null], "default": 1},
        "tip": {"type": "number", "default": -2.5},
        "when": {"type": ["string", "null"], "default": null},
    });
    let parameters = json!({"type": "object", "properties": properties, "required": ["items", "size", "prices"], "additionalProperties": false});
    let expected = json!([{"name": "order", "description": "Places an order with the kitchen. Returns: Its number.", "parameters": parameters}]);
    for source in [python.into(), python.replace('\n', "\r\n"), python.replace("    ", "\t")] {
        assert_eq!(json!(read(LEAST, &source).scenario.unwrap().tool_specs()), expected);
    }
}

#[test]
fn a_fault_in_a_function_has_its_line_and_a_suggestion() {
    let deep = format!("x = {}1{}", "(".repeat(5000), ")".repeat(5000));
    for (python, line, words) in [
        ("x = 1\ndef f(a: int)\n    pass", 2, "Syntax error"),
        ("def f(\n  a: int,\n  b,\n): ...", 3, "b of f has no type. Write it like b: str"),
        ("def f(a: set[int]): ...", 1, "the type set[int]. Use a list"),
        ("def f(a: list): ...", 1, "list[str]"),
        ("def f(a: dict[int, str]): ...", 1, "str keys"),
        ("def f(a: int | str): ...", 1, "Choose one type"),
        ("def f(a: flaot): ...", 1, "Did you mean float?"),
        ("def f(a: datetime.date): ...", 1, "Use str"),
        ("def f(a: Literal[X]): ...", 1, "List its values"),
        ("def f(**more: int): ...", 1, "Name each parameter"),
        ("\nasync def f(): ...", 2, "Take async away"),
        ("def f(): ...\ndef f(): ...", 2, "defined twice"),
        ("def größe(): ...", 1, "from a to z"),
        ("def agent_finish(): ...", 1, "Rename the function"),
        ("class A:\n  x: int\ndef f(a: A): ...", 1, "Put @dataclass above it"),
        ("@dataclass\nclass A:\n  next: 'A'\ndef f(a: A): ...", 3, "holds itself"),
        ("A = A\ndef f(a: A): ...", 1, "holds itself"),
        (
            "def f(size: int):\n  '''Sizes.\n\n  Args:\n    sise: Big.\n  '''",
            5,
            "Did you mean \"size\"?",
        ),
        (&deep, 1, "Syntax error"),
    ] {
        expect_one_fault(read(LEAST, python), &format!("tools.py:{line}: "), words);
    }
    assert!(read(LEAST, &format!("x = 1{}", "+1".repeat(99_000))).scenario.is_ok());
}

#[test]
fn a_fault_in_the_toml_has_its_line_and_a_suggestion() {
    let starter = bundled_files("starter");
    for (old, new, words) in [
        ("title = \"Paint a room\"", "titel = \"Paint\"", "Did you mean \"title\"?"),
        ("title = \"Paint a room\"", "title = Paint", "Syntax error"),
        ("title = \"Paint a room\"", "title = 3", "must be text"),
        ("summary =", "tools = ['monney']\nsummary =", "Did you mean \"money\"?"),
        ("summary =", "needs_approval = ['wall_aera']\nsummary =", "Did you mean \"wall_area\"?"),
        ("summary =", "mcp_tools = ['files']\nsummary =", "A scenario cannot start one"),
        ("summary =", "mcp_tools = ['shop/ad']\nsummary =", "Did you mean \"add\"?"),
        ("summary =", "suggested_bots = ['planner']\nsummary =", "has no planner bot"),
        ("summary =", "stop_rule = 'finish_tool'\nsummary =", "Did you mean \"finish-tool\"?"),
        ("[agent]", "[agnet]", "Did you mean \"agent\"?"),
        ("system = \"You copy", "sytem = \"You copy", "Did you mean \"system\"?"),
        ("kind = \"extract\"", "kind = \"extrakt\"", "Did you mean \"extract\"?"),
        ("{ type = \"integer\"", "{ type = \"int\"", "Did you mean \"integer\"?"),
        ("description = \"its width", "descripton = \"its width", "Did you mean \"description\"?"),
        (
            "tool = \"cans_needed\"",
            "tool = \"cans_neded\"",
            "no tool called \"cans_neded\". Did you mean \"cans_needed\"?",
        ),
        ("tool = \"cans_needed\"", "tool = \"split_bill\"", "Add it to \"tools\""),
        ("tool = \"cans_needed\"", "tool = \"_right_answer\"", "leading underscore"),
        (
            "{ area = \"area\"",
            "{ aera = \"area\"",
            "cans_needed takes no \"aera\". Did you mean \"area\"?",
        ),
        ("{ area = \"area\", ", "{ ", "cans_needed needs \"area\""),
        ("coats = \"coats\"", "coats = \"two\"", "write \"'two'\""),
        ("coats = \"coats\"", "coats = \"{{ coats }}\"", "without braces"),
        ("message = \"\"\"", "message = \"\"\"{{ canz }}", "Did you mean \"cans\"?"),
        (
            "function = \"_right_answer\"",
            "function = \"right_answer\"",
            "Did you mean \"_right_answer\"?",
        ),
        ("id = \"hall\"", "id = \"bedroom\"", "Give each its own"),
        ("{ length = 12", "{ lenght = 12", "Did you mean \"length\"?"),
        ("{ length = 12", "{ length = '12'", "is not of type \"number\""),
        ("answer = 2", "answer = { cans = 2 }", "Give a number"),
        ("answer = 2", "needs_approval = ['wall_area']", "Move it to the top"),
    ] {
        let toml = &starter["scenario.toml"];
        let line = toml[..toml.find(old).unwrap()].matches('\n').count() + 1;
        let reading = read(&toml.replacen(old, new, 1), &starter["tools.py"]);
        expect_one_fault(reading, &format!("scenario.toml:{line}: "), words);
    }
}

#[test]
fn no_template_is_deep_enough_to_overflow_the_stack() {
    let with_terms = |count| {
        let answer = format!("{{{{ a{} }}}}", "+a".repeat(count));
        read(&format!("{LEAST}[program]\nfunction = 'f'\nanswer = '{answer}'"), "def f(): ...")
    };
    assert!(with_terms(9990).scenario.is_ok());
    expect_one_fault(with_terms(100_000), "scenario.toml:8", "longer than 20 KB");
}

#[test]
fn a_route_needs_an_enum_and_a_stage_for_each_of_its_values() {
    let mood = &bundled_files("scenarios/mood")["scenario.toml"];
    expect_one_fault(
        read(&mood.replace("{ name = \"sad\"", "{ name = \"blue\""), ""),
        "scenario.toml:",
        "no route for \"sad\"",
    );
    expect_one_fault(
        read(&mood.replace("on = \"mood\"", "on = \"prompt\""), ""),
        "scenario.toml:",
        "as an enum",
    );
}

#[test]
fn tools_come_from_three_sources_and_a_clash_gets_its_servers_name() {
    let toml = format!(
        "tools = ['money', 'fetch_page']\nmcp_tools = ['shop', 'shop/add', 'bank/add']\n{LEAST}"
    );
    let scenario = read(&toml, "def own(): ...").scenario.unwrap();
    let offline = [
        "calculate_total_with_tip",
        "split_bill",
        "add_prices",
        "own",
        "add",
        "shop_split_bill",
        "_2_odd_name",
        "bank_add",
    ];
    assert_eq!(scenario.tool_names(false), offline);
    assert_eq!(scenario.tool_names(true)[offline.len()..], ["fetch_page"]);
    assert_eq!(scenario.bots(), [Bot::Plain]);
    let waits = |tool| scenario.waits_for_approval(tool, |server, _| server == "bank");
    assert_eq!(["split_bill", "shop_split_bill", "bank_add"].map(waits), [false, true, false]);

    assert!(read(LEAST, "").scenario.unwrap().snapshot.mcp_tools.is_empty());
    expect_one_fault(read(&toml, "def split_bill(): ..."), "tools.py:1", "Rename the function");
    let example = "[agent]\nsystem = ''\nexamples = [{ prompt = 'P', reply = 'R', calls = [{ tool = 'add' }] }]";
    expect_one_fault(
        read(&format!("{toml}{example}"), ""),
        "scenario.toml:10",
        "cannot use an MCP server",
    );
}

#[test]
fn a_reply_is_held_against_a_given_answer() {
    let prompt = "A room is 4.5 m by 3.5 m. How many cans for 2 coats?";
    let rows: [(&str, Value, &str, bool); 26] = [
        ("", json!(9), "You need 9 cans for 2 coats.", true),
        ("", json!(9), "41.6 * 2 / 10 = 8.32, so **9**.", true),
        ("", json!(9), "Nine cans.", true),
        ("", json!(9), "Either 8 or 9.", false),
        ("", json!(9), "Not 9. You need 19.", false),
        ("", json!(2), "You need 7 cans for 2 coats.", false),
        ("", json!("1234.5"), "It comes to $1,234.50.", true),
        ("", json!(-3), "It is -3 degrees.", true),
        ("", json!(3), "It is -3 degrees.", false),
        ("", json!(12.3456), "About 12.35.", true),
        ("", json!(0.004), "It is 0.", false),
        ("tolerance = 1", json!(9), "10", true),
        ("unit = 'can'", json!(9), "Buy 9 whole cans, which cover 90 square metres.", true),
        ("unit = '€'", json!(9), "€9 for 30 minutes", true),
        ("", json!("New York"), "It is new york!", true),
        ("", json!("York"), "Yorkshire", false),
        ("", json!("Paris"), "It isn't Paris.", false),
        ("", json!("東京"), "答えは東京です", true),
        ("", json!(["red", 7]), "They are red and 7.0.", true),
        ("", json!(["red", "green"]), "red and blue", false),
        ("compare = 'contains'", json!("spam"), "It may be spam, or ham.", true),
        ("compare = 'contains'", json!("spam"), "It is not spam.", false),
        ("compare = 'exact'", json!("spam"), "**Spam.**", true),
        ("compare = 'exact'", json!("spam"), "It is spam.", false),
        ("", json!(true), "No doubt about it: yes.", true),
        ("", json!(false), "No, it does not fit.", true),
    ];
    for (judge, answer, reply, is_right) in rows {
        let scenario = read(&format!("{LEAST}[judge]\n{judge}"), "").scenario.unwrap();
        let evidence =
            Evidence { prompt: prompt.into(), reply: reply.into(), ..Evidence::default() };
        let judged = |facts| {
            scenario.expectation(&facts).unwrap().judge(&evidence).now_or_never().unwrap().unwrap()
        };
        let verdict = judged(json!({"answer": answer})).unwrap();
        assert_eq!(verdict.correct(), Some(is_right), "{reply}: {verdict:?}");
        assert_eq!(judged(json!({})), None);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: proptest::test_runner::RngSeed::Fixed(8), failure_persistence: None, ..ProptestConfig::default() })]

    /// As while someone types: any stretch of either file may be missing.
    #[test]
    fn a_damaged_file_loads_or_has_a_fault_on_one_of_its_lines(name in prop::sample::select(&["scenario.toml", "tools.py"][..]), at: prop::sample::Index, length in 1..60_usize) {
        let mut files = bundled_files("starter");
        let text = files.get_mut(name).unwrap();
        let start = at.index(text.len());
        text.replace_range(start..(start + length).min(text.len()), "");
        for fault in read(&files["scenario.toml"], &files["tools.py"]).scenario.err().unwrap_or_default() {
            let lines = 1..=files[&fault.file].lines().count() as u32;
            prop_assert!(fault.line.is_some_and(|line| lines.contains(&line)) && !fault.suggestion.is_empty(), "{fault:?}");
        }
    }
}
