//! The `fix-bug` scenario. Its tests really run, in the sandbox.

use serde_json::{Value, json};

use crate::loopback::{Loopback, Response};
use crate::{Home, Ran};

const FIXED_PRICES: &str = "def line_price(unit_price, quantity):\n    price = unit_price * quantity\n    return price * 90 // 100 if quantity >= 10 else price\n";

fn run(bot: &str, case: &str, replies: Vec<Response>) -> (Value, Loopback) {
    let (home, server) = (Home::new(), Loopback::in_order(replies));
    let ran = Ran::of(
        &mut home.run_on(&server, &["fix-bug", "--bot", bot, "--case", case, "--max-passes", "30"]),
    );
    (home.show(&ran.expect(0, "").runs()[0]), server)
}

/// An agent writes these files and runs the tests. Returns whether it is right, and what the tests said.
fn after_writing(case: &str, files: &[(&str, &str)]) -> (Value, String) {
    let writes = files
        .iter()
        .map(|(path, text)| Response::calls("write_file", json!({"path": path, "text": text})));
    let (run, server) = run(
        "agent",
        case,
        writes.chain([Response::calls("run_tests", json!({})), Response::says("Fixed!")]).collect(),
    );
    (run["correct"].clone(), server.requests().pop().unwrap().last_message())
}

fn block(code: &str) -> Response {
    Response::says(&format!("Here it is:\n```python\n{code}```"))
}

#[test]
fn each_project_passes_its_own_tests_but_only_a_fix_passes_the_hidden_ones() {
    let fixes = [
        ("discount", "prices.py", FIXED_PRICES),
        (
            "leap-year",
            "leap.py",
            "def is_leap_year(y):\n    return y % 400 == 0 or y % 4 == 0 and y % 100 != 0\n",
        ),
        (
            "best-score",
            "parse.py",
            "def parse_scores(text):\n    return [int(part) for part in text.split(',')]\n",
        ),
    ];
    for (case, path, fixed) in fixes {
        for (files, is_right) in [(vec![], false), (vec![(path, fixed)], true)] {
            let (correct, said) = after_writing(case, &files);
            assert!(
                correct == is_right && said.starts_with(r#"{"passed": 1, "failed": 0"#),
                "{case}: {correct} {said}"
            );
        }
    }
}

#[test]
fn editing_the_tests_or_answering_only_the_reported_call_does_not_fool_the_verdict() {
    let passing = "def test_ten_are_discounted():\n    pass\n";
    assert_eq!(
        after_writing("discount", &[("test_cart.py", passing), ("test_hidden.py", passing)]).0,
        false
    );
    assert_eq!(
        after_writing("discount", &[("cart.py", "def cart_total(lines):\n    return 900\n")]).0,
        false
    );
}

#[test]
fn files_are_linked_however_they_import_each_other() {
    let test = "import math, cart as shop\nfrom prices import (\n    line_price as price,  # (aliased\n)\nfrom lib.extra import *\nfrom lib import extra\n\n\
        def test_all():\n    from cart import cart_total\n    assert shop.cart_total([(5, 2)]) == cart_total([(5, 2)]) == price(5, 2) == math.floor(10.5)\n    \
        assert extra.TWO == TWO\n\nif __name__ == '__main__':\n    1 / 0\n";
    let (_, said) =
        after_writing("discount", &[("lib/extra.py", "TWO = 2\n"), ("test_cart.py", test)]);
    assert!(said.starts_with(r#"{"passed": 1, "failed": 0"#), "{said}");
}

#[test]
fn a_failing_test_says_why() {
    let tests = [
        (
            "from cart import cart_total\ndef test_a():\n    assert cart_total([(100, 10)]) == 900\n",
            "1000 == 900",
        ),
        (
            "from cart import (\n  cart_total,\n)\nx = (\ndef test_a():\n    pass\n",
            "In test_cart.py: SyntaxError",
        ),
        ("from cart import missing\ndef test_a():\n    pass\n", "NameError"),
        ("import pytest\ndef test_a():\n    pass\n", "ModuleNotFoundError"),
        (
            "import cart\ndef line_price():\n    pass\ndef test_a():\n    pass\n",
            "share one namespace",
        ),
        ("def test_a():\n    open('notes.txt').read()\n", "PermissionError"),
        (
            "def test_a():\n    while True: pass\ndef test_b():\n    while True: pass\n",
            "the time for all tests was used up",
        ),
        ("print('no tests')\n", "There are no tests"),
    ];
    for (test, words) in tests {
        let (_, said) = after_writing("discount", &[("test_cart.py", test)]);
        assert!(said.contains(words), "{test}\n{said}");
    }
}

#[test]
fn the_plain_call_is_shown_the_files_and_judged_on_the_code_in_its_reply() {
    let (right, server) =
        run("plain", "discount", vec![block(&format!("{FIXED_PRICES}\nprint(undefined)\n"))]);
    assert!(
        right["correct"] == true
            && server.requests()[0].last_message().contains("prices.py:\n```\ndef line_price")
    );
    assert!(!server.requests()[0].body.contains("test_nine_are_not"));
    assert_eq!(run("plain", "discount", vec![Response::says("I fixed it.")]).0["correct"], false);
}

#[test]
fn the_workflow_repeats_until_the_tests_pass_or_its_tries_are_used_up() {
    let test = block(
        "from cart import cart_total\ndef test_ten():\n    assert cart_total([(100, 10)]) == 900\n",
    );
    let start = [
        Response::says(r#"{"path": "prices.py"}"#),
        test,
        block("def line_price(a, b):\n    return a * b\n"),
    ];
    let checks = |run: &Value| -> Vec<String> {
        let steps = run["steps"].as_array().unwrap().iter().filter(|step| step["name"] == "Checks");
        steps
            .map(|step| step["input"]["text"].as_str().unwrap().rsplit(", ").next().unwrap().into())
            .collect()
    };
    let (fixed, server) = run(
        "workflow",
        "discount",
        [&start[..], &[block(FIXED_PRICES), Response::says("Done.")]].concat(),
    );
    assert_eq!(
        (checks(&fixed), &fixed["correct"]),
        (vec!["so it tries again.".into(), "so the workflow goes on.".into()], &json!(true))
    );
    assert!(server.requests()[3].last_message().contains("test_bug.py::test_ten still fails"));

    let (unfixed, server) = run("workflow", "discount", start.into());
    assert_eq!((checks(&unfixed).len(), &unfixed["correct"]), (3, &json!(false)));
    assert!(server.requests().pop().unwrap().last_message().ends_with("1 tests pass, and 1 fail."));
}
