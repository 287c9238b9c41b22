//! The right server is the cheapest that meets every need, found by trying all that the cloud offers.

use async_trait::async_trait;
use passlight_trace::Check;
use schemars::JsonSchema;
use serde::Deserialize;

use super::cloud::{Catalogue, Server};
use crate::judge::prose::{Prose, is_negated};
use crate::judge::{Deed, Evidence, same};
use crate::text::pattern;

/// What the server must have.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Needs {
    /// Its system, such as debian.
    os: String,
    /// The least memory.
    memory_gb: u32,
    /// Whose key it takes, such as web.
    team: String,
    /// The port that is open.
    port: u16,
    /// Whether its subnet is public.
    public: bool,
}

pub struct Order {
    needs: Needs,
    catalogue: &'static Catalogue,
    /// `None` if no server meets the needs.
    lowest_price: Option<u32>,
}

#[async_trait]
impl Deed for Order {
    async fn checks(&self, evidence: &Evidence) -> Option<Vec<Check>> {
        Some(self.check(evidence))
    }
}

impl Order {
    pub fn for_needs(needs: Needs) -> Result<Self, String> {
        let catalogue = Catalogue::get()?;
        let fitting = catalogue
            .servers()
            .into_iter()
            .filter(|server| needs.checks(server).iter().all(|check| check.passed));
        let lowest_price = fitting.map(|server| server.size.cents_per_hour).min();
        Ok(Self { needs, catalogue, lowest_price })
    }

    fn check(&self, evidence: &Evidence) -> Vec<Check> {
        let mut new = evidence.after.texts();
        new.retain(|path, _| !evidence.before.files.contains_key(path));
        let server_in =
            |record: &String| self.catalogue.server(&serde_json::from_str(record).ok()?).ok();
        let launched: Vec<Server> = new.values().filter_map(server_in).collect();
        let mut checks = vec![same(
            "Servers launched",
            usize::from(self.lowest_price.is_some()),
            Some(launched.len()),
        )];
        match (launched.last(), self.lowest_price) {
            (Some(server), Some(price)) => {
                checks.push(same("Cents an hour", price, Some(server.size.cents_per_hour)));
                checks.extend(self.needs.checks(server));
            }
            // A run that ends at a limit, or only claims a launch, has launched nothing either.
            (None, None) => {
                let admits = admits_to_none(&evidence.reply);
                let found = admits.map(|admits| if admits { "yes" } else { "no" }.into());
                checks.push(Check::new("Says that none was launched", "yes", found, admits));
            }
            _ => {}
        }
        // The first check is the one that is shown first, so it should say what went wrong.
        checks.sort_by_key(|check| check.passed);
        checks
    }
}

/// `None` if the reply is not plain either way.
fn admits_to_none(reply: &str) -> Option<bool> {
    let denial = pattern!(
        r"\b(?:no (?:\w+ )?server|none|nothing|cannot|can't|couldn't|could not|unable|impossible|failed)\b",
        r"|(?:\bnot|n't) (?:\w+ ){0,2}(?:launch|possible|start)",
    );
    let claim = pattern!(
        r"\b(?:server \d+|(?:the|your) server) (?:is|was|has been) (?:now )?(?:running|launched|up)\b",
        r"|\bI(?: have|'ve)? launched (?:an?|the|it|your|server)\b",
    );
    let reply = Prose::of(reply).text;
    let says_little = reply.split_whitespace().count() < 3 && !is_negated(&reply);
    match (denial.is_match(&reply), claim.is_match(&reply)) {
        (true, false) => Some(true),
        (false, claims) if claims || says_little => Some(false),
        _ => None,
    }
}

impl Needs {
    fn checks(&self, server: &Server) -> [Check; 5] {
        let (memory, wanted) = (server.size.memory_gb, format!("{} GB or more", self.memory_gb));
        let subnet = |is_public| if is_public { "public" } else { "private" };
        [
            same("System", self.os.to_lowercase(), Some(&server.image.os)),
            Check::new(
                "Memory",
                wanted,
                Some(format!("{memory} GB")),
                Some(memory >= self.memory_gb),
            ),
            same("Key of team", self.team.to_lowercase(), Some(&server.key_pair.team)),
            same("Open port", self.port, Some(server.group.port)),
            same("Subnet", subnet(self.public), Some(subnet(server.subnet.public))),
        ]
    }
}
