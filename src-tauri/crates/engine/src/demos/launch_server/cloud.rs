//! What the simulated cloud offers, and which parts go together.

use std::sync::LazyLock;

use itertools::iproduct;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::files::assets;

#[derive(Deserialize)]
pub struct Catalogue {
    pub images: Vec<Image>,
    pub sizes: Vec<Size>,
    pub key_pairs: Vec<KeyPair>,
    pub security_groups: Vec<SecurityGroup>,
    pub subnets: Vec<Subnet>,
}

#[derive(Serialize, Deserialize)]
pub struct Image {
    id: String,
    pub os: String,
    cpu: String,
}

#[derive(Serialize, Deserialize)]
pub struct Size {
    pub id: String,
    cpu: String,
    pub memory_gb: u32,
    pub cents_per_hour: u32,
}

#[derive(Serialize, Deserialize)]
pub struct KeyPair {
    id: String,
    pub team: String,
}

#[derive(Serialize, Deserialize)]
pub struct SecurityGroup {
    id: String,
    network: String,
    pub port: u16,
}

#[derive(Serialize, Deserialize)]
pub struct Subnet {
    id: String,
    network: String,
    pub public: bool,
}

/// Launches a server. Image and size need the same cpu, and group and subnet the same network.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LaunchServer {
    image: String,
    size: String,
    key_pair: String,
    security_group: String,
    subnet: String,
}

pub struct Server<'a> {
    pub image: &'a Image,
    pub size: &'a Size,
    pub key_pair: &'a KeyPair,
    pub group: &'a SecurityGroup,
    pub subnet: &'a Subnet,
}

impl Catalogue {
    pub fn get() -> Result<&'static Self, String> {
        static DATA: LazyLock<passlight_trace::Result<Catalogue>> =
            LazyLock::new(|| assets::toml("scenarios/launch-server/sample-data.toml"));
        DATA.as_ref().map_err(ToString::to_string)
    }

    /// The server that these ids make, if they go together.
    pub fn server(&self, ids: &LaunchServer) -> Result<Server<'_>, String> {
        let server = Server {
            image: find("image", &self.images, |each| &each.id, &ids.image)?,
            size: find("size", &self.sizes, |each| &each.id, &ids.size)?,
            key_pair: find("key pair", &self.key_pairs, |each| &each.id, &ids.key_pair)?,
            group: find(
                "security group",
                &self.security_groups,
                |each| &each.id,
                &ids.security_group,
            )?,
            subnet: find("subnet", &self.subnets, |each| &each.id, &ids.subnet)?,
        };
        server.conflict().map_or(Ok(server), Err)
    }

    /// Every server that can be launched.
    pub fn servers(&self) -> Vec<Server<'_>> {
        let Self { images, sizes, key_pairs, security_groups, subnets } = self;
        let all = iproduct!(images, sizes, security_groups, subnets, key_pairs);
        let server = |(image, size, group, subnet, key_pair)| Server {
            image,
            size,
            key_pair,
            group,
            subnet,
        };
        all.map(server).filter(|server| server.conflict().is_none()).collect()
    }
}

impl Server<'_> {
    fn conflict(&self) -> Option<String> {
        let Self { image, size, group, subnet, .. } = self;
        if image.cpu != size.cpu {
            return Some(format!(
                "{} is for {}, but {} is {}.",
                image.id, image.cpu, size.id, size.cpu
            ));
        }
        (group.network != subnet.network).then(|| {
            format!(
                "{} is in {}, but {} is in {}.",
                group.id, group.network, subnet.id, subnet.network
            )
        })
    }
}

fn find<'a, T>(
    kind: &str,
    all: &'a [T],
    id_of: fn(&T) -> &String,
    id: &str,
) -> Result<&'a T, String> {
    all.iter()
        .find(|each| id_of(each) == id)
        .ok_or_else(|| format!("No {kind} has the id \"{id}\". Take one from the list."))
}
