//! A lane with no tools can only show its fix. This puts it in, as its reader would.

use super::is_test_file;
use super::link::defined_names;
use crate::files::workspace::Sources;
use crate::python::cells;
use crate::text::pattern;

/// Each definition in the reply's code replaces its namesake. New ones and imports join the first file that changes.
pub fn apply_reply(sources: &mut Sources, reply: &str) {
    let code = cells::code_or_all_of(reply);
    let home_of = |statement: &str| {
        let name = defined_names(statement).next()?;
        let defines_it = |(path, source): &(&String, &String)| {
            !is_test_file(path) && defined_names(source).any(|each| each == name)
        };
        sources.iter().find(defines_it).map(|(path, _)| path.clone())
    };
    let is_wanted = |statement: &&str| {
        home_of(statement).is_some()
            || (pattern!(r"^(?:def|class|@|import|from)").is_match(statement)
                && !statement.starts_with("def test_"))
            || pattern!(r"(?-i)^[A-Z_]+ *=").is_match(statement)
    };
    let placed: Vec<_> =
        statements(&code).into_iter().filter(is_wanted).map(|each| (home_of(each), each)).collect();
    let Some(first_home) = placed.iter().find_map(|(home, _)| home.clone()) else { return };
    for (home, statement) in placed {
        // In Python the last definition of a name is the one that counts.
        *sources.entry(home.unwrap_or(first_home.clone())).or_default() +=
            &format!("\n{statement}\n");
    }
}

/// Top-level statements, each with its indented lines and its decorators.
fn statements(code: &str) -> Vec<&str> {
    let starts = pattern!(r"(?m)^(?:@.*\n)*\w").find_iter(code).map(|start| start.start());
    let bounds: Vec<usize> = starts.chain([code.len()]).collect();
    bounds.windows(2).map(|pair| &code[pair[0]..pair[1]]).collect()
}
