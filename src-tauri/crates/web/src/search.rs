//! Searches with Wikipedia, a SearXNG server or Tavily.

use passlight_net::Key;
use passlight_net::http::{Redirects, USER_AGENT};
use reqwest::header::AUTHORIZATION;
use reqwest::{StatusCode, Url};
use serde::Serialize;
use serde_json::{Value, json};

use crate::readable::without_markup;
use crate::{Web, ask, client, refusal, under};

const MOST_HITS: usize = 5;
const LONGEST_EXCERPT: usize = 300;

#[derive(Clone)]
pub enum Search {
    Wikipedia(Url),
    Searxng(Url),
    Tavily(Url, Key),
}

#[derive(Debug, PartialEq, Serialize)]
pub struct Hit {
    pub title: String,
    pub url: String,
    pub excerpt: String,
}

impl Web {
    pub fn search_name(&self) -> &'static str {
        match self.search {
            Search::Wikipedia(_) => "Wikipedia",
            Search::Searxng(_) => "SearXNG",
            Search::Tavily(..) => "Tavily",
        }
    }

    pub async fn search(&self, query: &str) -> Result<Vec<Hit>, String> {
        if query.trim().is_empty() {
            return Err("The query is empty.".into());
        }
        match &self.search {
            Search::Wikipedia(base) => wikipedia(base, query, &self.user_agent).await,
            Search::Searxng(base) => searxng(base, query).await,
            Search::Tavily(base, key) => tavily(base, query, key).await,
        }
    }
}

async fn wikipedia(base: &Url, query: &str, user_agent: &str) -> Result<Vec<Hit>, String> {
    let mut url = under(base, "/w/api.php");
    let limit = MOST_HITS.to_string();
    url.query_pairs_mut().extend_pairs([
        ("action", "query"),
        ("list", "search"),
        ("format", "json"),
        ("srsearch", query),
        ("srlimit", &limit),
    ]);
    let (status, body) =
        ask("Wikipedia", client(base, Redirects::Follow, user_agent)?.get(url)).await?;
    // It reports most errors with the status 200.
    let found = body["query"]["search"]
        .as_array()
        .ok_or_else(|| refusal("Wikipedia", status, &body["error"]["info"]))?;
    let hit = |page: &Value| {
        let title = text(&page["title"]);
        let url = under(base, &format!("/wiki/{}", title.replace('%', "%25").replace(' ', "_")));
        let excerpt = without_markup(page["snippet"].as_str().unwrap_or_default());
        Hit { title, url: url.into(), excerpt }
    };
    Ok(found.iter().take(MOST_HITS).map(hit).collect())
}

async fn searxng(base: &Url, query: &str) -> Result<Vec<Hit>, String> {
    let mut url = under(base, if base.path().ends_with("/search") { "" } else { "/search" });
    url.query_pairs_mut().extend_pairs([("q", query), ("format", "json")]);
    match ask("SearXNG", client(base, Redirects::Follow, USER_AGENT)?.get(url)).await? {
        (StatusCode::FORBIDDEN, _) => Err("SearXNG refuses to answer in JSON. Its owner must add json to search.formats in settings.yml.".into()),
        (status, body) => hits_in(&body).ok_or_else(|| refusal("SearXNG", status, &body["error"])),
    }
}

async fn tavily(base: &Url, query: &str, key: &Key) -> Result<Vec<Hit>, String> {
    let authorization = key.header_value("Bearer ").map_err(|problem| problem.cause)?;
    // No key follows a redirect.
    let request = client(base, Redirects::Refuse, USER_AGENT)?.post(under(base, "/search"));
    let request = request
        .header(AUTHORIZATION, authorization)
        .json(&json!({"query": query, "max_results": MOST_HITS}));
    let (status, body) = ask("Tavily", request).await?;
    // A server may echo the key, and whatever it says goes into the log.
    let body: Value = serde_json::from_str(&key.hide_in(&body.to_string())).unwrap_or_default();
    hits_in(&body).ok_or_else(|| refusal("Tavily", status, &body["detail"]["error"]))
}

/// SearXNG and Tavily answer in the same shape.
fn hits_in(body: &Value) -> Option<Vec<Hit>> {
    let hit = |found: &Value| Hit {
        title: text(&found["title"]),
        url: found["url"].as_str().unwrap_or_default().into(),
        excerpt: text(&found["content"]),
    };
    Some(body["results"].as_array()?.iter().take(MOST_HITS).map(hit).collect())
}

fn text(value: &Value) -> String {
    value.as_str().unwrap_or_default().chars().take(LONGEST_EXCERPT).collect()
}
