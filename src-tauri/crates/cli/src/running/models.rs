//! The model that the flags name.

use passlight_models::Choice;
use passlight_service::{ModelAddress, Service};
use passlight_trace::Problem;

/// Reads a model and a base URL that were typed on this command line.
pub fn choose(service: &Service, spec: &str, base_url: Option<&str>) -> Result<Choice, Problem> {
    let choice = Choice::parse(spec, base_url)?;
    match (choice.address(), base_url) {
        (Some(address), Some(_)) => {
            service.models.keys.share_environment_with(address, provider_of(spec))
        }
        (None, Some(_)) => {
            return Err(Problem::new(
                format!("{spec} runs on this computer, and has no use for a base URL."),
                "To use the server, add --model openai:NAME.",
            ));
        }
        (_, None) => {}
    }
    Ok(choice)
}

/// Another model of the same provider stays on the usual one's server, unless told otherwise.
pub fn instead_of(
    service: &Service,
    usual: &ModelAddress,
    spec: Option<String>,
    base_url: Option<String>,
) -> Result<ModelAddress, Problem> {
    let spec = spec.unwrap_or_else(|| usual.spec.clone());
    choose(service, &spec, base_url.as_deref())?;
    let kept_url =
        usual.base_url.clone().filter(|_| provider_of(&spec) == provider_of(&usual.spec));
    Ok(ModelAddress { spec, base_url: base_url.or(kept_url) })
}

fn provider_of(spec: &str) -> &str {
    spec.split(':').next().unwrap_or_default()
}
