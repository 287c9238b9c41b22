//! The terms that lessons link to.

use passlight_engine::files::assets;
use passlight_trace::Result;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Term {
    /// Links find it whatever their capitals.
    pub term: String,
    pub meaning: String,
    /// What others call it.
    #[serde(default)]
    pub also: Vec<String>,
}

pub fn glossary() -> Result<Vec<Term>> {
    #[derive(Deserialize)]
    struct File {
        terms: Vec<Term>,
    }
    assets::toml("glossary.toml").map(|file: File| file.terms)
}

/// Each link in a text as it is written, and the term that it means.
pub fn links_in(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let links = text.split("[[").skip(1).filter_map(|rest| Some(rest.split_once("]]")?.0));
    links.map(|link| (link, link.rsplit('|').next().unwrap_or(link).trim()))
}
