//! Against real programs, which each test starts for itself. `scripts/test-real` installs them.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

use crate::gguf::{SMALL_BILL, tiny_model, tool_calling_model};
use crate::keys::{KEY, keys_sent_to};
use crate::loopback::{Loopback, Response};
use crate::{Home, Ran, mcp, wait_until};

struct Daemon(Child);

impl Daemon {
    fn start(command: &mut Command) -> Self {
        Self(command.stderr(Stdio::null()).spawn().expect("scripts/test-real installs it"))
    }
}

impl Drop for Daemon {
    fn drop(&mut self) {
        // Asked nicely, Ollama also stops the processes that it has started.
        Command::new("kill").arg(self.0.id().to_string()).status().unwrap();
        self.0.wait().unwrap();
    }
}

/// The `passlight` command, aimed at one server.
struct Client<'a> {
    home: &'a Home,
    url: String,
}

impl Client<'_> {
    fn call(&self, arguments: &[&str], key: &str) -> Ran {
        let mut command = self.home.command(arguments);
        command.args(["--json", "--base-url", &format!("{}/v1", self.url)]);
        Ran::of(command.env("OPENAI_API_KEY", key).env("ANTHROPIC_API_KEY", key))
    }

    /// The run, and its model steps.
    fn run(&self, spec: &str, more: &[&str]) -> (Value, Vec<Value>) {
        let ran = self.call(&[&["run", "bill", "--model", spec], more].concat(), KEY);
        let run = ran.expect(0, "finished").runs().remove(0);
        assert!(
            run["input_tokens"].as_u64() > Some(0) && run["output_tokens"].as_u64() > Some(0),
            "{run}"
        );
        let steps = self.home.model_steps(&run);
        (run, steps)
    }

    fn expect_native_tools(&self, spec: &str) {
        let (run, steps) = self.run(spec, SMALL_BILL);
        let call = &steps[0]["output"]["tool_calls"][0];
        assert_eq!(
            json!([
                steps[0]["input"]["tool_protocol"],
                call["name"],
                call["arguments"]["total_amount"]
            ]),
            json!(["native", "split_bill", 80]),
            "{spec}"
        );
        assert_eq!(run["model_calls"], 2, "{spec} takes the tool's result back");
    }

    /// Returns how many requests were turned down on the way.
    fn expect_prompt_protocol(&self, spec: &str) -> usize {
        let (_, steps) =
            self.run(spec, &["--bot", "agent", "--max-passes", "1", "--temperature", "0"]);
        assert!(steps[0]["notes"].to_string().contains("prompt protocol"), "{spec}: {steps:?}");
        assert_eq!(steps.last().unwrap()["input"]["tool_protocol"], "prompt");
        steps.len() - 1
    }

    fn expect_probabilities(&self, spec: &str) {
        let (run, steps) =
            self.run(spec, &["--bot", "plain", "--probabilities", "--temperature", "0"]);
        let shown = self.home.on_run("show", &run, &["--step", "1", "--wire"]).json();
        let tokens = shown["steps"][0]["wire"]["reply_tokens"].as_array().unwrap();
        let spelled: String = tokens.iter().map(|token| token["text"].as_str().unwrap()).collect();
        assert_eq!(spelled.trim(), steps[0]["output"]["text"].as_str().unwrap().trim(), "{spec}");
        assert!(
            tokens[0]["probability"].as_f64()
                >= tokens[0]["alternatives"][0][1].as_f64().or(Some(2.0))
        );
    }

    fn expect_schema_to_hold(&self, spec: &str) {
        let (_, steps) =
            self.run(spec, &["--bot", "workflow", "--max-passes", "1", "--temperature", "0"]);
        let form: Value =
            serde_json::from_str(steps[0]["output"]["text"].as_str().unwrap()).unwrap();
        assert_eq!(form["bill_amount"], 2300, "{spec}");
    }
}

/// For a server that has to be told its port.
fn free_address() -> String {
    format!("http://{}", TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap())
}

fn llama_server<'a>(home: &'a Home, model: &Path) -> (Daemon, Client<'a>) {
    let client = Client { home, url: free_address() };
    let mut command = Command::new("llama-server");
    command.arg("-m").arg(model).args([
        "--jinja",
        "--alias",
        "m",
        "-c",
        "4096",
        "-n",
        "120",
        "--api-key",
        KEY,
    ]);
    let daemon = Daemon::start(
        command.args(["--port", client.url.rsplit(':').next().unwrap()]).stdout(Stdio::null()),
    );
    wait_until(|| client.call(&["models", "list", "openai"], KEY).status == 0);
    (daemon, client)
}

const ON_LLAMA_SERVER: [&str; 3] = ["openai:m", "openai-responses:m", "anthropic:m"];

#[test]
#[ignore = "scripts/test-real runs it"]
fn llama_server_with_native_tools() {
    let home = Home::new();
    let (_daemon, client) = llama_server(&home, &tool_calling_model(&home));
    for spec in ON_LLAMA_SERVER {
        client.expect_native_tools(spec);
        client.call(&["models", "test", spec], "a-wrong-key").expect(1, "The key was not accepted");
    }
    let (run, _) = client.run("openai:m", SMALL_BILL);
    let script = home.0.path().join("agent.py");
    home.passlight(&["export", run["id"].as_str().unwrap(), "-o", script.to_str().unwrap()])
        .expect(0, "");
    let ran = Ran::of(crate::scripts::python(&home, &script).env("OPENAI_API_KEY", KEY));
    assert!(
        ran.stderr.starts_with("split_bill ") && ran.stderr.contains("-> '20'"),
        "{}",
        ran.stderr
    );

    let too_long =
        ["run", "bill", "--bot", "plain", "--model", "openai:m", "--prompt", &"1 ".repeat(5000)];
    client.call(&too_long, KEY).expect(1, "The context is full");
}

#[test]
#[ignore = "scripts/test-real runs it"]
fn llama_server_with_a_template_that_has_no_tools() {
    let home = Home::new();
    let (_daemon, client) = llama_server(&home, &tiny_model(&home));
    client.expect_schema_to_hold("openai:m");
    client.expect_probabilities("openai:m");
    for spec in ON_LLAMA_SERVER {
        assert_eq!(client.expect_prompt_protocol(spec), 0);
    }
}

#[test]
#[ignore = "scripts/test-real runs it"]
fn ollama() {
    let home = Home::new();
    let client = Client { home: &home, url: free_address() };
    let ollama = |arguments: &[&str]| {
        let mut command = Command::new("ollama");
        command
            .args(arguments)
            .current_dir(home.0.path())
            .env("HOME", home.0.path())
            .stdout(Stdio::null());
        command
            .env("OLLAMA_HOST", &client.url)
            .env("OLLAMA_NO_CLOUD", "1")
            .env_remove("OLLAMA_MODELS");
        command
    };
    let _daemon = Daemon::start(&mut ollama(&["serve"]));
    wait_until(|| client.call(&["models", "list", "ollama"], KEY).status == 0);
    let with_tools =
        format!("TEMPLATE \"\"\"{}\"\"\"", include_str!("../fixtures/tool-calling.ollama"));
    for (name, more) in [("tiny", ""), ("caller", &with_tools)] {
        let modelfile =
            format!("FROM {}\nPARAMETER num_predict 120\n{more}", tiny_model(&home).display());
        std::fs::write(home.0.path().join("Modelfile"), modelfile).unwrap();
        Ran::of(&mut ollama(&["create", name])).expect(0, "success");
    }

    Ran::of(home.command(&["models", "find"]).env("OLLAMA_HOST", &client.url))
        .expect(0, "ollama:tiny:latest");
    client.call(&["models", "test", "ollama:absent"], KEY).expect(1, "ollama pull");
    client.expect_schema_to_hold("ollama:tiny");
    client.expect_probabilities("ollama:tiny");
    client.expect_probabilities("openai:tiny");
    assert_eq!(client.expect_prompt_protocol("ollama:tiny"), 0);
    assert_eq!(client.expect_prompt_protocol("openai:tiny"), 1);
    for spec in ["ollama:caller", "openai:caller", "openai-responses:caller", "anthropic:caller"] {
        client.expect_native_tools(spec);
    }
}

#[test]
#[ignore = "scripts/test-real runs it"]
#[cfg(target_os = "linux")]
fn gnome_keyring() {
    // A bus and a keyring of its own, so that the user's are never touched.
    let (home, desktop) = (Home::new(), tempfile::tempdir().unwrap());
    let config = desktop.path().join("bus.conf");
    let listen = format!("<listen>unix:dir={}</listen>", desktop.path().display());
    let policy = r#"<policy context="default"><allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy>"#;
    std::fs::write(&config, format!("<busconfig>{listen}{policy}</busconfig>")).unwrap();
    let mut bus = Daemon::start(
        Command::new("dbus-daemon")
            .args(["--nofork", "--print-address", "--config-file"])
            .arg(config)
            .stdout(Stdio::piped()),
    );
    let address = BufReader::new(bus.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let on_the_bus = |mut command: Command| {
        command.env("DBUS_SESSION_BUS_ADDRESS", &address).env_remove("PASSLIGHT_KEYRING");
        for folder in ["HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"] {
            command.env(folder, desktop.path());
        }
        command
    };
    let passlight = |arguments: &[&str]| on_the_bus(home.command(arguments));

    let (own, other) =
        (Loopback::always(Response::error(401, KEY)), Loopback::always(Response::says("Hi")));
    let set = || Ran::with_input(&mut passlight(&["keys", "set", &own.url]), &format!(" {KEY}\n"));
    let run = |server: &Loopback| {
        Ran::of(&mut passlight(&[
            "run",
            "bill",
            "--bot",
            "plain",
            "--model",
            "openai:m",
            "--base-url",
            &server.url,
        ]))
    };
    let in_keyring = || {
        let mut lookup = on_the_bus(Command::new("secret-tool"));
        Ran::of(lookup.args(["lookup", "service", "Passlight", "username", &own.url])).stdout
    };
    set().expect(1, "no keyring service");

    let mut daemon = on_the_bus(Command::new("gnome-keyring-daemon"));
    daemon
        .args(["--foreground", "--unlock", "--components=secrets"])
        .env_remove("GNOME_KEYRING_CONTROL");
    let mut keyring = Daemon::start(daemon.stdin(Stdio::piped()).stdout(Stdio::null()));
    keyring.0.stdin.take().unwrap().write_all(b"password").unwrap();
    wait_until(|| set().status == 0);
    assert_eq!(in_keyring(), KEY);
    Ran::of(&mut passlight(&["keys"])).expect(0, &format!("{} in the keyring", own.url));
    run(&own).expect(1, "[key]");
    run(&other).expect(0, "Hi");
    assert!(!home.all_that_is_stored().contains(KEY));

    Ran::of(&mut passlight(&["keys", "remove", &own.url])).expect(0, "Removed");
    assert_eq!(in_keyring(), "");
    run(&own).expect(1, "No key was sent");
    assert_eq!(
        (keys_sent_to(&own), keys_sent_to(&other)),
        (vec![Some(KEY.into()), None], vec![None])
    );

    // An MCP server's secret outlasts the process that added it.
    let server = mcp::config(mcp::store(json!({"SHOP_TOKEN": mcp::SECRET})));
    Ran::with_input(&mut passlight(&["mcp", "add", "-", "--json"]), &server)
        .expect(0, "\"keyring\"");
    Ran::of(&mut passlight(&["mcp", "start", "store", "--agree"])).expect(0, "asks first");
    let is_in_keyring = || {
        let mut search = on_the_bus(Command::new("secret-tool"));
        Ran::of(search.args(["search", "--all", "service", "Passlight"]))
            .stdout
            .contains(mcp::SECRET)
    };
    assert!(is_in_keyring() && !home.all_that_is_stored().contains(mcp::SECRET));
    Ran::of(&mut passlight(&["mcp", "remove", "store"])).expect(0, "");
    assert!(!is_in_keyring());

    set().expect(0, "in the keyring");
    drop(keyring);
    run(&own).expect(1, "cannot be read");
}
