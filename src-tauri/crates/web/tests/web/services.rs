use passlight_net::Key;
use passlight_web::{Search, Url, Web};
use serde_json::{Value, json};

use crate::loopback::{Loopback, Response};

const KEY: &str = "tvly-made-up-key";

fn web(server: &Loopback, search: fn(Url) -> Search) -> Web {
    let url = Url::parse(&server.url).unwrap();
    Web::new(url.clone(), search(url), Some("class@example.org"))
}

fn tavily(url: Url) -> Search {
    Search::Tavily(url, Key::pasted(KEY).unwrap())
}

#[tokio::test]
async fn a_forecast_takes_two_requests_to_the_same_server_and_outlasts_one_fault() {
    let other = Loopback::always(Response::new(404, ""));
    let link = format!("{}/gridpoints/LOT/1,2/forecast", other.url);
    let server = Loopback::start(move |_, earlier| match earlier {
        0 => Response::json(json!({"properties": {"forecast": link}})),
        1 => Response::new(500, ""),
        _ => Response::json(
            json!({"properties": {"periods": [{"name": "Tonight", "temperature": 10, "temperatureUnit": "C", "probabilityOfPrecipitation": {"value": null}}]}}),
        ),
    });
    let forecast = web(&server, Search::Wikipedia).forecast(41.8, -87.612_345).await.unwrap();
    assert_eq!(
        (forecast.temperature_f, forecast.period.as_deref(), forecast.rain_percent),
        (50, Some("Tonight"), None)
    );
    let requests = server.requests();
    assert_eq!(
        [&requests[0].path, &requests[2].path],
        ["/points/41.8,-87.6123", "/gridpoints/LOT/1,2/forecast"]
    );
    assert!(
        requests[0].header("user-agent").unwrap().ends_with("(class@example.org)")
            && other.requests().is_empty()
    );
}

#[tokio::test]
async fn a_missing_forecast_is_explained() {
    let responses = [
        (Response::new(404, "{}"), "covers only the United States"),
        (
            Response::json(json!({"properties": {"forecast": null}})),
            "covers only the United States",
        ),
        (
            Response::new(503, json!({"detail": "Back soon."}).to_string()),
            "503 Service Unavailable. Back soon.",
        ),
        (Response::new(200, "<html>Sign in to this network"), "not a forecast"),
    ];
    for (response, words) in responses {
        let error = web(&Loopback::always(response), Search::Wikipedia)
            .forecast(59.9, 10.8)
            .await
            .unwrap_err();
        assert!(error.contains(words), "{error}");
    }
}

#[tokio::test]
async fn wikipedia_is_searched_without_a_key_and_its_excerpts_are_plain_text() {
    let found = json!({"title": "Who? (film)", "snippet": "A <span class=\"searchmatch\">film</span> &quot;x&quot;"});
    let server = Loopback::always(Response::json(json!({"query": {"search": [found]}})));
    let hit = web(&server, Search::Wikipedia).search("a&b c").await.unwrap().remove(0);
    assert_eq!(
        (hit.excerpt.as_str(), hit.url),
        ("A film \"x\"", format!("{}/wiki/Who%3F_(film)", server.url))
    );
    assert!(server.requests()[0].path.contains("srsearch=a%26b+c"));
}

#[tokio::test]
async fn searxng_is_asked_for_json_and_its_refusal_names_the_remedy() {
    let server = Loopback::start(|_, earlier| match earlier {
        0 => Response::json(json!({"results": vec![json!({"url": "u", "title": "t"}); 30]})),
        _ => Response::new(403, "Forbidden"),
    });
    assert_eq!(web(&server, Search::Searxng).search("x").await.unwrap().len(), 5);
    assert_eq!(server.requests()[0].path, "/search?q=x&format=json");
    assert!(
        web(&server, Search::Searxng).search("x").await.unwrap_err().contains("search.formats")
    );
}

#[tokio::test]
async fn tavilys_key_goes_in_a_header_is_never_repeated_and_follows_no_redirect() {
    let server = Loopback::always(Response::new(
        401,
        json!({"detail": {"error": format!("Bad key {KEY}")}}).to_string(),
    ));
    assert!(web(&server, tavily).search("x").await.unwrap_err().ends_with("Bad key [key]"));
    let request = server.requests().remove(0);
    assert_eq!(
        (request.header("authorization").unwrap(), &request.json()["query"]),
        (&*format!("Bearer {KEY}"), &json!("x"))
    );

    let redirecting = Loopback::always(Response::new(307, "").header("location", &server.url));
    assert!(web(&redirecting, tavily).search("x").await.is_err() && server.requests().len() == 1);
}

/// Serves real replies. They are other projects' work, so they are not in this repository.
fn replaying(names: &'static [&str]) -> Loopback {
    Loopback::start(move |_, earlier| {
        let file = format!(
            "{}/services/{}.json",
            std::env::var("PASSLIGHT_RECORDINGS").unwrap(),
            names[earlier]
        );
        let recording: Value = serde_json::from_slice(&std::fs::read(file).unwrap()).unwrap();
        Response::new(200, recording["response"]["body"].as_str().unwrap())
    })
}

#[tokio::test]
#[ignore = "needs PASSLIGHT_RECORDINGS"]
async fn recordings_of_real_replies_are_read() {
    let server = replaying(&[
        "nws-points-edited",
        "nws-forecast-edited",
        "wikipedia-search",
        "tavily-search",
    ]);
    let forecast = web(&server, tavily).forecast(41.8, -87.6).await.unwrap();
    assert!(
        [forecast.place, forecast.period, forecast.sky, forecast.wind].iter().all(Option::is_some)
    );
    for search in [Search::Wikipedia, tavily] {
        let hit = web(&server, search).search("x").await.unwrap().remove(0);
        assert!(
            !hit.title.is_empty()
                && hit.url.starts_with("http")
                && hit.excerpt.len() > 20
                && !hit.excerpt.contains("<span")
        );
    }
}
