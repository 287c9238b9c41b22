//! Lanes with settings of their own, what they cost, and their budget.

use serde_json::json;

use crate::bill::{bill_model, run_bill};
use crate::loopback::{Loopback, Response, stopped_server};
use crate::{Home, Ran};

#[test]
fn lanes_that_differ_in_more_than_the_bot_say_so() {
    let (first, second) = (Loopback::start(bill_model), Loopback::start(bill_model));
    let run = |more: &[&str]| {
        let usual = ["--bot", "plain,plain,agent", "--temperature", "0.5"];
        Ran::of(&mut run_bill(&Home::new(), &first.url, &[&usual, more].concat()))
    };
    assert_eq!(
        run(&["--json", "--lane", "agent,temperature=0.5"]).json()["differences"],
        json!([])
    );
    run(&["--lane", "1,seed=1"]).expect(0, "These lanes differ in more than the bot: seed.");
    run(&["--lane", "workflow,seed=1"]).expect(2, "no lane \"workflow\"");
    run(&["--lane", "1,temperature=3"]).expect(2, "0 to 2");

    let elsewhere = format!("2,model=openai:other,base-url={}/v1,temperature=1,seed=7", second.url);
    let ran = run(&["--json", "--lane", &elsewhere, "--lane", "agent,model=openai:third"]);
    assert_eq!(ran.json()["differences"], json!(["model", "server", "temperature", "seed"]));
    assert_eq!(ran.column("model"), json!(["openai:m", "openai:other", "openai:third"]));
    assert_eq!(ran.column("correct"), json!([true, true, true]));
    let [request] = &second.requests()[..] else { panic!("one lane goes there") };
    assert_eq!(
        json!(["model", "temperature", "seed"].map(|field| request.json()[field].clone())),
        json!(["other", 1.0, 7])
    );
}

#[test]
fn a_lane_whose_model_cannot_be_had_stops_no_other() {
    let server = Loopback::start(bill_model);
    let down = format!("agent,base-url={}", stopped_server());
    let more =
        ["--json", "--retries", "0", "--lane", "plain,model=local:./missing.gguf", "--lane", &down];
    let ran = Ran::of(&mut run_bill(&Home::new(), &server.url, &more));
    assert_eq!(ran.column("status"), json!(["failed", "finished", "failed"]));
}

#[test]
fn a_cost_is_unknown_until_there_is_a_price_and_then_stays_as_it_was() {
    let (home, server) = (Home::new(), Loopback::start(bill_model));
    let run = |more: &[&str]| Ran::of(&mut run_bill(&home, &server.url, more));
    run(&[]).expect(0, "cost unknown");

    let set =
        |input| home.passlight(&["prices", "set", &server.url, "m", input, "--output", "100000"]);
    set("--input=-1").expect(1, "out of range");
    set("--input=50000").expect(0, "saved");
    home.passlight(&["prices"]).expect(0, "yours").expect(0, "api.anthropic.com");
    // Each call of the mock has 10 tokens in and 5 out.
    assert_eq!(run(&["--json"]).column("cost_usd"), json!([1.0, 2.0, 3.0]));
    run(&[]).expect(0, "about $3.00").expect(0, "Together: about $6.00.");

    home.passlight(&["prices", "remove", &server.url, "m"]).expect(0, "removed");
    assert_eq!(
        home.passlight(&["list", "--json", "--limit", "1"]).column("cost_usd"),
        json!([3.0])
    );
    assert_eq!(run(&["--json"]).column("cost_usd"), json!([null, null, null]));
}

#[test]
fn a_price_file_that_cannot_be_read_stops_no_run_and_is_not_overwritten() {
    let (home, server) = (Home::new(), Loopback::start(bill_model));
    let file = home.0.path().join("prices.toml");
    std::fs::write(&file, "[mine]\nm = { input = nan, output = 1 }").unwrap();
    Ran::of(&mut run_bill(&home, &server.url, &[])).expect(0, "the price of m is not a number");
    home.passlight(&["prices", "set", "groq", "m", "--input=1", "--output=1"])
        .expect(1, "prices.toml");
    assert!(std::fs::read_to_string(file).unwrap().contains("[mine]"));
}

#[test]
fn a_token_budget_stops_a_run_even_if_the_server_gives_no_counts() {
    let counted = Response::calls("split_bill", json!({"total_amount": 1, "num_people": 1}));
    let call = json!({"function": {"name": "split_bill", "arguments": "{}"}});
    let uncounted = Response::json(json!({"choices": [{"message": {"tool_calls": [call]}}]}));
    for (response, budget, calls, notes) in
        [(counted.clone(), "30", 2, 0), (counted, "31", 3, 0), (uncounted, "31", 1, 1)]
    {
        let (home, server) = (Home::new(), Loopback::always(response));
        let ran = Ran::of(&mut run_bill(
            &home,
            &server.url,
            &["--bot", "agent", "--token-budget", budget, "--json"],
        ));
        let run = &ran.expect(0, "finished").runs()[0];
        assert_eq!((&run["stop_reason"], server.requests().len()), (&json!("token-budget"), calls));
        assert_eq!(home.model_steps(run)[0]["notes"].as_array().unwrap().len(), notes);
    }
}

#[test]
fn two_lanes_of_one_bot_differ_by_their_switches_and_prompts() {
    let server = Loopback::always(Response::says("Hi"));
    let run = |more: &[&str]| {
        Ran::of(&mut run_bill(&Home::new(), &server.url, &[&["--max-passes", "1"], more].concat()))
    };
    let own = "2,stop=finish-tool,references=on,without-tool=split_bill,system=Be brief, please.";
    let ran = run(&["--bot", "agent,agent,program", "--lane", own, "--json"]);
    assert_eq!(
        ran.json()["differences"],
        json!(["system-prompt", "stop-rule", "references", "tools"])
    );
    assert_eq!(ran.column("model"), json!(["openai:m", "openai:m", null]));
    let sent = server
        .requests()
        .into_iter()
        .find(|each| each.body.contains("Be brief, please. When"))
        .unwrap()
        .json();
    assert_eq!(
        json!([0, 1].map(|index| &sent["tools"][index]["function"]["name"])),
        json!(["calculate_total_with_tip", "agent_finish"])
    );

    assert_eq!(run(&["--stop", "finish-tool", "--json"]).json()["differences"], json!([]));
    run(&["--lane", "plain,stop=done-flag"]).expect(2, "the plain lane has no such switch");
    let idle: [&[&str]; 4] = [
        &["--stop", "finish-tool"],
        &["--without-tool", "split_bill"],
        &["--memory-tokens", "5"],
        &["--live"],
    ];
    for flag in idle {
        run(&[&["--bot", "plain"], flag].concat()).expect(0, &format!("{} has no effect", flag[0]));
    }
    run(&["--lane", "workflow,system=Hi"]).expect(2, "only system.extract and system.reply");
    run(&["--without-tool", "hammer"]).expect(2, "no tool called \"hammer\"");
    run(&["--bot", &["plain"; 8].join(",")]).expect(2, "from 1 to 7");
}

#[test]
fn the_program_needs_typed_values_and_nothing_else() {
    let home = Home::new();
    let run = |more: &[&str]| {
        Ran::of(&mut home.with_own_hub(
            &stopped_server(),
            &[&["run", "bill", "--bot", "program"], more].concat(),
        ))
    };
    run(&["--facts", r#"{"amount": 80, "tip_percent": 15, "people": 4}"#])
        .expect(0, "Each person pays $23.00.");
    run(&["--facts", r#"{"amount": 80}"#]).expect(0, "The total is $80.00.");
    run(&["--facts", r#"{"amount": -80}"#]).expect(2, "cannot be negative");
    run(&["--prompt", "Split $80 four ways"]).expect(2, "A program cannot read a prompt");
}

#[test]
fn saving_a_price_keeps_the_files_comments() {
    let home = Home::new();
    let file = home.0.path().join("prices.toml");
    std::fs::write(
        &file,
        "# From our contract\n[groq]\nold = { input = 9, output = 9 } # until May\n",
    )
    .unwrap();
    for model in ["old", "new"] {
        home.passlight(&["prices", "set", "api.groq.com", model, "--input=1", "--output=2"])
            .expect(0, "");
    }
    home.passlight(&["prices", "remove", "groq", "new"]).expect(0, "removed");
    let text = std::fs::read_to_string(file).unwrap();
    assert!(
        text.starts_with("# From our contract\n[groq]\nold = { input = 1")
            && text.ends_with("# until May\n"),
        "{text}"
    );
}
