//! The UI's types are generated from the Rust ones. `UPDATE_TYPES=1` rewrites them.

use std::collections::BTreeMap;

use passlight_service::api::{Answer, Command, Update};
use ts_rs::{Config, TS, TypeVisitor};

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../ui/src/api/types.ts");

#[derive(Default)]
struct Declarations(BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        let config = Config::new().with_large_int("number");
        if T::output_path().is_some() && !self.0.contains_key(&T::ident(&config)) {
            let declaration =
                format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(&config));
            self.0.insert(T::ident(&config), declaration);
            T::visit_dependencies(self);
        }
    }
}

#[test]
fn the_uis_types_are_those_of_the_api() {
    let mut declarations = Declarations::default();
    declarations.visit::<Command>();
    declarations.visit::<Answer>();
    declarations.visit::<Update>();
    declarations.visit::<passlight_service::ViewerData>();
    let header = "// Generated from the Rust types. To update: UPDATE_TYPES=1 cargo test --workspace --test service\n";
    let parts: Vec<String> =
        [header.to_owned()].into_iter().chain(declarations.0.into_values()).collect();
    let generated: String =
        parts.join("\n").lines().map(|line| format!("{}\n", line.trim_end())).collect();

    if std::env::var_os("UPDATE_TYPES").is_some() {
        std::fs::write(FILE, &generated).unwrap();
    }
    assert!(
        std::fs::read_to_string(FILE).unwrap() == generated,
        "types.ts is out of date. {header}"
    );
}
