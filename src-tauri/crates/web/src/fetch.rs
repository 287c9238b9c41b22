//! Fetches a page from an address that a model chose.

use std::net::SocketAddr;

use passlight_net::http::{Redirects, builder_for, root_cause};
use reqwest::header::{ACCEPT, ACCEPT_ENCODING, CONTENT_TYPE, LOCATION};
use reqwest::{Response, Url};
use url::Host;

use crate::{TIME_LIMIT, body, readable};

const MOST_REDIRECTS: usize = 5;

type Policy<'a> = &'a (dyn Fn(SocketAddr) -> bool + Sync);

#[derive(Debug)]
pub struct Page {
    /// After any redirects.
    pub url: Url,
    pub text: String,
}

/// Connects only to addresses that `may_reach` allows.
pub async fn fetch(written: &str, may_reach: Policy<'_>) -> Result<Page, String> {
    let written = written.trim();
    let scheme = if written.contains("://") { "" } else { "https://" };
    let parsed = Url::parse(&format!("{scheme}{written}"));
    let url = parsed.map_err(|error| format!("That is not a web address: {error}."))?;
    let too_slow = |_| format!("The page did not arrive within {} s.", TIME_LIMIT.as_secs());
    tokio::time::timeout(TIME_LIMIT, follow(url, may_reach)).await.map_err(too_slow)?
}

/// Follows redirects by hand, so that each new address is checked like the first.
async fn follow(mut url: Url, may_reach: Policy<'_>) -> Result<Page, String> {
    for _ in 0..=MOST_REDIRECTS {
        let response = get(&url, may_reach).await?;
        let header = |name| Some(String::from_utf8_lossy(response.headers().get(name)?.as_bytes()));
        if let Some(location) = header(LOCATION).filter(|_| response.status().is_redirection()) {
            url = url
                .join(&location)
                .map_err(|error| format!("The page redirects to no usable address: {error}."))?;
            continue;
        }
        if !response.status().is_success() {
            return Err(format!("{url} answered {}.", response.status()));
        }
        let content_type = header(CONTENT_TYPE).unwrap_or_default().into_owned();
        let bytes = body::read(response).await?;
        // On a thread of its own, so that a large page holds up neither other lanes nor a cancel.
        let text =
            tokio::task::spawn_blocking(move || readable::text_of(&bytes, &content_type)).await;
        return Ok(Page { url, text: text.map_err(|_| "The page cannot be read.")?? });
    }
    Err(format!("The page redirects more than {MOST_REDIRECTS} times."))
}

async fn get(url: &Url, may_reach: Policy<'_>) -> Result<Response, String> {
    let (Some(host), Some(port), "http" | "https") =
        (url.host(), url.port_or_known_default(), url.scheme())
    else {
        return Err("Only http and https addresses can be fetched.".into());
    };
    let addresses: Vec<SocketAddr> = match host {
        Host::Ipv4(address) => vec![(address, port).into()],
        Host::Ipv6(address) => vec![(address, port).into()],
        Host::Domain(name) => {
            let found = tokio::net::lookup_host((name, port)).await;
            found
                .map_err(|_| format!("No server is called {name}, or there is no network."))?
                .collect()
        }
    };
    if !addresses.iter().copied().all(may_reach) {
        return Err(format!("{host} is not on the public internet, so it was not contacted."));
    }
    // A proxy, or a second look-up, could lead somewhere else than what was just checked.
    let client = builder_for(url, Redirects::Refuse)
        .no_proxy()
        .resolve_to_addrs(&host.to_string(), &addresses)
        .build();
    let unreachable = |error| format!("{host} cannot be reached: {}.", root_cause(&error));
    let request = client.map_err(unreachable)?.get(url.clone());
    let request = request
        .header(ACCEPT, "text/html, text/*, */*;q=0.5")
        .header(ACCEPT_ENCODING, body::ENCODINGS);
    request.send().await.map_err(unreachable)
}
