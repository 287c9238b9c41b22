//! Tells the public internet from this computer and its networks.

use std::net::{IpAddr, Ipv4Addr};

use ipnet::IpNet;

/// From IANA's registries of special-purpose addresses.
const NOT_PUBLIC: [&str; 18] = [
    "0.0.0.0/8",       // this network
    "10.0.0.0/8",      // private
    "100.64.0.0/10",   // carriers' and VPNs' shared space
    "127.0.0.0/8",     // loopback
    "169.254.0.0/16",  // link-local, where clouds keep their credentials
    "172.16.0.0/12",   // private
    "192.0.0.0/24",    // protocol assignments
    "192.0.2.0/24",    // documentation
    "192.88.99.0/24",  // relays
    "192.168.0.0/16",  // private
    "198.18.0.0/15",   // benchmarks
    "198.51.100.0/24", // documentation
    "203.0.113.0/24",  // documentation
    "224.0.0.0/3",     // multicast, reserved and broadcast
    "2001::/23",       // protocol assignments and tunnels
    "2001:db8::/32",   // documentation
    "2002::/16",       // tunnels to any IPv4 address
    "3fff::/20",       // documentation
];

pub fn is_public(address: IpAddr) -> bool {
    let is_in = |range: &str| range.parse::<IpNet>().is_ok_and(|range| range.contains(&address));
    match address {
        // These two ranges stand for the IPv4 address in their last 32 bits.
        IpAddr::V6(wrapped) if is_in("::ffff:0:0/96") || is_in("64:ff9b::/96") => {
            is_public(Ipv4Addr::from_bits(wrapped.to_bits() as u32).into())
        }
        IpAddr::V6(_) if !is_in("2000::/3") => false,
        _ => !NOT_PUBLIC.into_iter().any(is_in),
    }
}
