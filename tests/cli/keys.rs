//! Where keys go, on a computer with no keyring. `real.rs` has one.

use serde_json::json;

use crate::loopback::{Loopback, Request, Response};
use crate::serve::Served;
use crate::{Home, Ran};

pub const KEY: &str = "sk-never-to-be-seen";

pub fn keys_sent_to(server: &Loopback) -> Vec<Option<String>> {
    let key = |request: &Request| Some(request.header("authorization")?.replace("Bearer ", ""));
    server.requests().iter().map(key).collect()
}

#[test]
fn a_key_is_never_an_argument_and_never_printed() {
    let home = Home::new();
    let said = [
        home.passlight(&["keys", "set", "openai", KEY]),
        home.passlight(&["keys", "set", "openai", "--key", KEY]),
        home.passlight(&["keys", "set", KEY]),
        Ran::with_input(&mut home.command(&["keys", "set", "groq"]), KEY),
        Ran::of(home.command(&["keys"]).env("GROQ_API_KEY", KEY)),
        home.passlight(&["keys", KEY]),
    ];
    said[0].expect(2, "never an argument");
    said[1].expect(2, "never an argument");
    said[2].expect(2, "neither a provider nor a URL");
    said[3].expect(1, "The key is not saved").expect(1, "Set GROQ_API_KEY instead");
    said[4].expect(0, "groq        from GROQ_API_KEY").expect(0, "mistral     no key");
    assert!(said.iter().all(|ran| !ran.stdout.contains(KEY) && !ran.stderr.contains(KEY)));
}

#[test]
fn a_key_in_memory_goes_to_its_own_origin_until_exit() {
    let (own, other) =
        (Loopback::always(Response::error(401, KEY)), Loopback::always(Response::says("Hi")));
    let home = Home::new();
    let run = |served: &Served, server: &Loopback| {
        served
            .outcome(&served.start_run("Hi", json!({"model": "openai:m", "base_url": server.url})))
    };

    let served = Served::start(&mut home.command(&["serve"]));
    let address = json!({"api": "openai", "base_url": format!(" {}/v1/ ", own.url)});
    let saved =
        served.call(json!({"command": "save_key", "server": address, "key": format!("{KEY}\n")}));
    assert_eq!(saved["value"], json!({"place": "memory", "reason": "PASSLIGHT_KEYRING is off"}));
    let replies = json!([
        run(&served, &own),
        run(&served, &other),
        served.call(json!({"command": "overview"}))
    ]);
    assert_eq!(replies[2]["value"]["keys"][0]["origin"], own.url);
    assert!(!(replies.to_string() + &home.all_that_is_stored()).contains(KEY));

    run(&Served::start(&mut home.command(&["serve"])), &own);
    assert_eq!(
        (keys_sent_to(&own), keys_sent_to(&other)),
        (vec![Some(KEY.into()), None], vec![None])
    );
}

#[test]
fn a_key_in_the_environment_goes_to_no_address_that_a_file_chose() {
    let (home, server) = (Home::new(), Loopback::always(Response::says("Hi")));
    home.passlight(&["models", "use", "openai:m", "--base-url", &server.url]).expect(0, "default");
    let run = |more: &[&str]| {
        let mut command = home.command(&[&["run", "bill", "--bot", "plain"], more].concat());
        command.env("OPENAI_API_KEY", KEY).env("GROQ_API_KEY", "gsk-for-groq-alone");
        command
    };
    Ran::of(&mut run(&[]));
    Ran::of(&mut run(&["--base-url", &server.url]));
    Ran::of(run(&[]).env("OPENAI_BASE_URL", &server.url));
    Ran::of(&mut run(&["--model", "groq:m", "--base-url", &server.url]));
    let expected = [None, Some(KEY), Some(KEY), Some("gsk-for-groq-alone")];
    assert_eq!(keys_sent_to(&server), expected.map(|key| key.map(String::from)));
}

#[test]
fn the_log_says_how_a_run_ended_and_holds_nothing_that_was_said() {
    let home = Home::new();
    let refusing =
        Loopback::always(Response::error(401, &format!("{KEY} may not ask of marzipan")));
    let answering = Loopback::always(Response::says("Marzipan is sweet."));
    for server in [&refusing, &answering] {
        let run = ["run", "bill", "--bot", "plain", "--prompt", "What is marzipan?"];
        let mut command =
            home.command(&[&run[..], &["--model", "openai:m", "--base-url", &server.url]].concat());
        Ran::of(command.env("OPENAI_API_KEY", KEY));
    }
    let log = crate::contents(&home.0.path().join("logs"));
    for run in home.passlight(&["list", "--json"]).runs() {
        assert!(log.contains(run["id"].as_str().unwrap()), "{log}");
    }
    assert!(
        ["status=401", "status=Failed", "status=Finished"].iter().all(|it| log.contains(it)),
        "{log}"
    );
    assert!(!log.contains(KEY) && !log.to_lowercase().contains("marzipan"), "{log}");
}
