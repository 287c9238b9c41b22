//! How much the hosted models hold. Unlike a server on this computer, they are not asked.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use crate::models::prices::without_date;

/// By the server's host, then by the model's name.
static SIZES: LazyLock<BTreeMap<String, BTreeMap<String, u64>>> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../../../assets/context-sizes.toml")).unwrap_or_default()
});

pub fn listed_for(host: &str, model: &str) -> Option<u64> {
    let models = SIZES.get(host)?;
    models.get(model).or_else(|| models.get(without_date(model))).copied()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_size_is_for_one_server_and_one_model_or_its_snapshots() {
        assert_eq!(listed_for("api.openai.com", "gpt-4o-2024-08-06"), Some(128_000));
        assert_eq!(listed_for("api.openai.com", "gpt-4o-unheard-of"), None);
        assert_eq!(listed_for("localhost:8080", "gpt-4o"), None);
    }
}
