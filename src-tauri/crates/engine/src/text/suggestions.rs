//! Guesses which name was meant, for an error's remedy.

/// The name that `written` is most likely a slip for.
pub fn nearest<'a>(written: &str, names: &'a [impl AsRef<str>]) -> Option<&'a str> {
    let written = written.to_lowercase();
    let distance = |name: &str| strsim::damerau_levenshtein(&written, &name.to_lowercase());
    let nearest = names.iter().map(AsRef::as_ref).min_by_key(|name| distance(name))?;
    (distance(nearest) <= (nearest.len() / 3).clamp(1, 4)).then_some(nearest)
}

pub fn did_you_mean(written: &str, names: &[impl AsRef<str>]) -> String {
    let all: Vec<&str> = names.iter().map(AsRef::as_ref).collect();
    match nearest(written, names) {
        Some(name) => format!("Did you mean \"{name}\"?"),
        None if all.is_empty() => "There are none to choose from.".into(),
        None => format!("Choose from {}.", all.join(", ")),
    }
}
