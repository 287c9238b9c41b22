//! The sandbox cannot import a project's own files. So the host runs them one after another in
//! one namespace, each after those that it imports, and rewrites the imports to match.

use std::collections::BTreeMap;

use regex::Captures;

use crate::files::workspace::Sources;
use crate::text::pattern;

pub struct Module {
    pub path: String,
    /// Every line is where it was, so that errors name the right one.
    pub source: String,
}

/// `entry` and all that it imports, in the order in which they must run.
pub fn link(sources: &Sources, entry: &str) -> Result<Vec<Module>, String> {
    let mut linker = Linker { sources, visited: Vec::new(), modules: Vec::new() };
    linker.visit(entry);
    let mut homes = BTreeMap::new();
    for path in &linker.visited {
        for name in defined_names(&sources[path]) {
            if let Some(other) = homes.insert(name, path).filter(|other| *other != path) {
                return Err(format!(
                    "Both {other} and {path} define {name}, and here all files share one namespace. Rename one, or import it."
                ));
            }
        }
    }
    Ok(linker.modules)
}

/// The functions, classes and variables at the top level.
pub fn defined_names(source: &str) -> impl Iterator<Item = &str> {
    let definition = pattern!(r"(?m-i)^(?:(?:def|class) +(\w+)|(\w+) *(?::[^=\n]+)?=[^=])");
    definition
        .captures_iter(source)
        .filter_map(|parts| Some(parts.get(1).or(parts.get(2))?.as_str()))
}

struct Linker<'a> {
    sources: &'a Sources,
    visited: Vec<String>,
    modules: Vec<Module>,
}

impl Linker<'_> {
    fn visit(&mut self, path: &str) {
        if self.visited.iter().any(|each| each == path) {
            return;
        }
        self.visited.push(path.into());
        let import = pattern!(
            r"(?m-i)^(?<indent>[ \t]*)(?:from +(?<from>[\w.]+) +)?import +(?<names>\([^)]*\)|[^#;\r\n]+)"
        );
        let sources = self.sources;
        let source =
            import.replace_all(&sources[path], |parts: &Captures| self.rewrite(path, parts));
        let source = pattern!(r"(?m)^if +__name__ *==[^:\n]*:").replace_all(&source, "if False:");
        self.modules.push(Module { path: path.into(), source: source.into() });
    }

    fn rewrite(&mut self, importer: &str, import: &Captures) -> String {
        let from = import.name("from").map(|from| from.as_str());
        let own_file = from.and_then(|from| self.file_of(importer, from));
        own_file.iter().for_each(|path| self.visit(path));

        let names = pattern!(r"#.*").replace_all(&import["names"], "");
        let mut statements = Vec::new();
        for item in pattern!(r"(?-i)([\w.]+|\*)(?:\s+as\s+(\w+))?").captures_iter(&names) {
            let (name, alias) = (&item[1], item.get(2).map(|alias| alias.as_str()));
            let as_module = self.file_of(importer, &format!("{}.{name}", from.unwrap_or_default()));
            statements.push(match (as_module, &own_file, alias) {
                (Some(path), ..) => self.module_object(&path, alias.unwrap_or(name)),
                (None, Some(_), _) if name == "*" => "pass".into(),
                (None, Some(_), Some(alias)) => format!("{alias} = {name}"),
                // The name alone raises an error if the file does not define it.
                (None, Some(_), None) => name.into(),
                (None, None, _) => {
                    format!(
                        "{}import {}",
                        from.map(|from| format!("from {from} ")).unwrap_or_default(),
                        &item[0]
                    )
                }
            });
        }
        let line_breaks = "\n".repeat(import[0].matches('\n').count());
        format!("{}{}{line_breaks}", &import["indent"], statements.join("; "))
    }

    /// For `import cart`: an object that has the file's names as attributes.
    fn module_object(&mut self, path: &str, alias: &str) -> String {
        self.visit(path);
        let object = format!("_module_{}", path.replace(|c: char| !c.is_alphanumeric(), "_"));
        let attributes: String = defined_names(&self.sources[path])
            .map(|name| format!("{object}.{name} = {name}\n"))
            .collect();
        let source = format!("class _Module:\n    pass\n{object} = _Module()\n{attributes}");
        self.modules.push(Module { path: path.into(), source });
        format!("{alias} = {object}")
    }

    /// Looks beside the importing file, then at the top of the workspace.
    fn file_of(&self, importer: &str, module: &str) -> Option<String> {
        let file = format!("{}.py", module.trim_start_matches('.').replace('.', "/"));
        let beside = importer.rsplit_once('/').map(|(folder, _)| format!("{folder}/{file}"));
        beside.into_iter().chain([file]).find(|path| self.sources.contains_key(path))
    }
}
