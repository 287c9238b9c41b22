//! Live tools, against servers of the test's own.

use std::process::{Command, Stdio};

use serde_json::json;

use crate::loopback::{Loopback, Response, Then, stopped_server};
use crate::{Home, Ran, wait_until};

fn asking_for_weather() -> Loopback {
    Loopback::in_order(vec![
        Response::calls("get_weather", json!({"lat": 41.8, "long": -87.6})),
        Response::says("It is 43 °F."),
    ])
}

#[test]
fn the_weather_is_sample_data_until_live_tools_are_on_and_then_has_no_verdict() {
    let both = json!({"properties": {"forecast": stopped_server() + "/forecast", "periods": [{"temperature": 77}]}});
    let service = Loopback::always(Response::json(both));
    let runs = [
        (&[][..], r#""source": "sample data""#, 0, json!([true])),
        (&["--live"], r#""source": "live: National"#, 2, json!([null])),
    ];
    for (flags, told, requests, correct) in runs {
        let (home, model) = (Home::new(), asking_for_weather());
        let ran = Ran::of(
            home.run_on(&model, &[&["weather", "--bot", "agent"], flags].concat())
                .env("PASSLIGHT_WEATHER_URL", &service.url),
        );
        assert!(model.requests()[1].last_message().contains(told));
        assert_eq!((service.requests().len(), ran.column("correct")), (requests, correct));
    }
}

#[test]
fn the_trip_can_search_only_while_live_tools_are_on_and_the_key_is_never_stored() {
    let service = Loopback::always(Response::json(
        json!({"results": [{"title": "Tokyo", "content": "key tvly-made-up-key"}]}),
    ));
    for (flags, told) in [
        (&[][..], "no tool called"),
        (&["--live", "--search", "tavily"], r#""source": "live: Tavily""#),
    ] {
        let home = Home::new();
        let model = Loopback::in_order(vec![
            Response::calls("search_internet", json!({"query": "Tokyo"})),
            Response::says(""),
        ]);
        let mut command = home.run_on(&model, &[&["trip", "--bot", "agent"], flags].concat());
        Ran::of(
            command
                .env("PASSLIGHT_TAVILY_URL", &service.url)
                .env("TAVILY_API_KEY", "tvly-made-up-key"),
        )
        .expect(0, "");
        assert_eq!(model.requests()[0].body.contains("fetch_page"), !flags.is_empty());
        assert!(
            model.requests()[1].last_message().contains(told)
                && !home.all_that_is_stored().contains("tvly-")
        );
    }
    Ran::of(&mut Home::new().run_on(&service, &["trip", "--live", "--search", "tavily"]))
        .expect(1, "TAVILY_API_KEY");
}

#[test]
fn a_cancel_ends_a_live_request() {
    let (home, model) = (Home::new(), asking_for_weather());
    let service = Loopback::always(Response::new(200, "{").then(Then::Hang));
    let mut command = home.run_on(&model, &["weather", "--bot", "agent", "--live"]);
    let mut app = command
        .env("PASSLIGHT_WEATHER_URL", &service.url)
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    wait_until(|| service.requests().len() == 1);
    Command::new("kill").args(["-INT", &app.id().to_string()]).status().unwrap();
    app.wait().unwrap();
    assert_eq!(
        home.show(&home.passlight(&["list", "--json"]).runs()[0])["steps"][2]["error"],
        "The call was cancelled."
    );
}
