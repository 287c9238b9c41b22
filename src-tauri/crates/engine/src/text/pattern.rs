/// A regular expression that ignores case and is compiled on first use.
macro_rules! pattern {
    ($($source:expr),+ $(,)?) => {{
        static COMPILED: std::sync::LazyLock<regex::Regex> = std::sync::LazyLock::new(|| {
            regex::Regex::new(concat!("(?i)", $($source),+)).expect("the pattern is valid")
        });
        &*COMPILED
    }};
}
pub(crate) use pattern;
