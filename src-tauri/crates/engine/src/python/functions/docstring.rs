//! Reads a docstring in Google's style: a description, then `Args:` with a line for each parameter.

use ruff_python_ast::Stmt;

use crate::text::pattern;

#[derive(Debug, Default)]
pub struct Docstring {
    pub description: String,
    /// Each name, with what is said about it.
    pub arguments: Vec<(String, String)>,
}

impl Docstring {
    pub fn of(body: &[Stmt]) -> Self {
        let first = body.first().and_then(Stmt::as_expr_stmt);
        let text = first.and_then(|first| first.value.as_string_literal_expr());
        text.map(|text| Self::read(text.value.to_str())).unwrap_or_default()
    }

    pub fn about(&self, name: &str) -> Option<String> {
        let found = self.arguments.iter().find(|(each, text)| each == name && !text.is_empty());
        found.map(|(_, text)| text.clone())
    }

    /// All that is outside `Args:` is description, since a model has use for `Returns:` too.
    fn read(text: &str) -> Self {
        let heading = pattern!(r"^(?:args|arguments|parameters|params|attributes):$");
        let other_heading = pattern!(r"^(?:returns?|raises|examples?|notes?):");
        // A type in brackets may follow the name.
        let entry = pattern!(r"^(?:[-*] )?(?<name>\w+) ?(?:\(.*?\))? ?:(?<text>.*)");
        let (mut description, mut arguments) = (Vec::new(), Vec::<(String, String)>::new());
        let mut is_in_arguments = false;
        let mut entry_indent = None;
        for whole in text.lines().filter(|line| !line.trim().is_empty()) {
            let (line, indent) = (whole.trim(), whole.len() - whole.trim_start().len());
            if heading.is_match(line) {
                (is_in_arguments, entry_indent) = (true, None);
                continue;
            }
            let depth = indent.cmp(entry_indent.get_or_insert(indent));
            let ends_them = depth.is_lt() || depth.is_eq() && !entry.is_match(line);
            let is_heading = line.starts_with(char::is_uppercase) && other_heading.is_match(line);
            is_in_arguments &= !ends_them && !is_heading;
            match (entry.captures(line), arguments.last_mut()) {
                _ if !is_in_arguments => description.push(line),
                (Some(parts), _) if depth.is_eq() => {
                    arguments.push((parts["name"].into(), parts["text"].trim().into()));
                }
                (_, Some((_, text))) => *text = format!("{text} {line}").trim_start().into(),
                (_, None) => {}
            }
        }
        Self { description: description.join(" "), arguments }
    }
}
