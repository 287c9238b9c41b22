//! A simulated cloud. Launching a server only writes a record of it into the workspace.

use passlight_trace::lock;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::cloud::{Catalogue, LaunchServer};
use crate::tools::{Environment, Reach, SAMPLE, Tool};

/// Lists the system images.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ListImages {}

impl Tool for ListImages {
    const NAME: &str = "list_images";
    const REACH: Reach = Reach::Reads;

    async fn run(self, _: &Environment) -> Result<impl Serialize, String> {
        Ok(json!({"source": SAMPLE, "images": Catalogue::get()?.images}))
    }
}

/// Lists the machine sizes.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ListSizes {}

impl Tool for ListSizes {
    const NAME: &str = "list_sizes";
    const REACH: Reach = Reach::Reads;

    async fn run(self, _: &Environment) -> Result<impl Serialize, String> {
        Ok(json!({"source": SAMPLE, "sizes": Catalogue::get()?.sizes}))
    }
}

/// Lists the key pairs.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ListKeyPairs {}

impl Tool for ListKeyPairs {
    const NAME: &str = "list_key_pairs";
    const REACH: Reach = Reach::Reads;

    async fn run(self, _: &Environment) -> Result<impl Serialize, String> {
        Ok(json!({"source": SAMPLE, "key_pairs": Catalogue::get()?.key_pairs}))
    }
}

/// Lists the security groups.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ListSecurityGroups {}

impl Tool for ListSecurityGroups {
    const NAME: &str = "list_security_groups";
    const REACH: Reach = Reach::Reads;

    async fn run(self, _: &Environment) -> Result<impl Serialize, String> {
        Ok(json!({"source": SAMPLE, "security_groups": Catalogue::get()?.security_groups}))
    }
}

/// Lists the subnets.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ListSubnets {}

impl Tool for ListSubnets {
    const NAME: &str = "list_subnets";
    const REACH: Reach = Reach::Reads;

    async fn run(self, _: &Environment) -> Result<impl Serialize, String> {
        Ok(json!({"source": SAMPLE, "subnets": Catalogue::get()?.subnets}))
    }
}

impl Tool for LaunchServer {
    const NAME: &str = "launch_server";
    const REACH: Reach = Reach::Changes;

    async fn run(self, environment: &Environment) -> Result<impl Serialize, String> {
        let price = Catalogue::get()?.server(&self)?.size.cents_per_hour;
        let mut workspace = lock(&environment.workspace);
        let number = workspace.files.len() + 1;
        workspace.write(&format!("servers/{number}.json"), format!("{:#}", json!(self)))?;
        Ok(json!({"source": SAMPLE, "server": number, "state": "running", "cents_per_hour": price}))
    }
}
