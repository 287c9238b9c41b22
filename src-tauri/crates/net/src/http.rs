//! What every HTTP client here has in common.

use std::net::IpAddr;

use passlight_trace::{OrProblem, Result};
use reqwest::{Client, ClientBuilder, Url, redirect};

#[derive(Clone, Copy, PartialEq)]
pub enum Redirects {
    Follow,
    Refuse,
}

pub const USER_AGENT: &str = concat!("passlight/", env!("CARGO_PKG_VERSION"));

/// A client that trusts the system's certificates and follows the proxy variables.
pub fn client_for(url: &Url, redirects: Redirects) -> Result<Client> {
    builder_for(url, redirects).build().map_err(|error| root_cause(&error)).or_problem(
        "The network cannot be set up",
        "Check the system's certificates, SSL_CERT_FILE and the proxy variables.",
    )
}

pub fn builder_for(url: &Url, redirects: Redirects) -> ClientBuilder {
    // Fails only if a provider is installed already.
    #[allow(deprecated, reason = "the provider that rustls prefers takes minutes longer to build")]
    rustls::crypto::ring::default_provider().install_default().ok();
    let builder = Client::builder().user_agent(USER_AGENT).redirect(match redirects {
        Redirects::Follow => redirect::Policy::default(),
        Redirects::Refuse => redirect::Policy::none(),
    });
    // A proxy would take "localhost" to mean itself.
    let builder = if is_this_machine(url) { builder.no_proxy() } else { builder };
    // Plain HTTP to this machine needs no certificates, and reading them takes a while.
    let plain = is_this_machine(url) && url.scheme() == "http" && redirects == Redirects::Refuse;
    if plain { builder.tls_certs_only([]) } else { builder }
}

pub fn is_this_machine(url: &Url) -> bool {
    let host = url.host_str().unwrap_or_default().trim_matches(['[', ']']);
    host == "localhost" || host.parse::<IpAddr>().is_ok_and(|address| address.is_loopback())
}

/// The innermost error, which says "connection refused" where the outer one says "error".
pub fn root_cause(error: &(dyn std::error::Error + 'static)) -> String {
    std::iter::successors(Some(error), |error| error.source()).last().unwrap_or(error).to_string()
}

/// A variable's value, unless it is missing or blank.
pub fn env_var(name: &str) -> Option<String> {
    std::env::var(name).ok().map(|value| value.trim().to_owned()).filter(|value| !value.is_empty())
}
