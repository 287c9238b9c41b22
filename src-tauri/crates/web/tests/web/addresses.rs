//! The check is a pure function: none of these addresses is contacted.

use passlight_web::is_public;

fn misjudged(addresses: &str, expected: bool) -> Vec<&str> {
    addresses
        .split_whitespace()
        .filter(|address| is_public(address.parse().unwrap()) != expected)
        .collect()
}

#[test]
fn private_and_special_addresses_are_not_public() {
    let addresses = "0.0.0.0 10.1.2.3 100.64.0.1 100.127.255.255 127.0.0.1 127.255.0.9 169.254.1.1 172.16.0.1 172.31.255.255
        192.0.0.8 192.0.2.1 192.88.99.1 192.168.1.1 198.19.0.1 198.51.100.1 203.0.113.1 224.0.0.1 240.0.0.1 255.255.255.255
        :: ::1 ::127.0.0.1 ::ffff:127.0.0.1 ::ffff:10.0.0.1 64:ff9b::10.0.0.1 64:ff9b:1::1 2001::1 2001:db8::1 2002:7f00:1::
        3fff::1 fc00::1 fd12::1 fe80::1 fec0::1 ff02::1";
    assert_eq!(misjudged(addresses, false), [""; 0]);
}

#[test]
fn their_neighbours_are() {
    let addresses = "9.255.255.255 11.0.0.0 100.63.255.255 100.128.0.0 172.15.255.255 172.32.0.0 192.169.0.0 223.255.255.255
        ::ffff:11.0.0.1 64:ff9b::11.0.0.1 2001:200::1 2600::1";
    assert_eq!(misjudged(addresses, true), [""; 0]);
}
