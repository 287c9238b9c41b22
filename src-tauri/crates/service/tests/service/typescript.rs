//! The UI's types and rules are generated from the Rust ones. `UPDATE_TYPES=1` rewrites them.

use std::collections::BTreeMap;

use passlight_engine::{Abilities, Bot};
use passlight_service::MOST_LANES;
use passlight_service::api::{Answer, Command, Update};
use passlight_trace::{Aid, CHANGE_WORDS, Difference, Switches};
use serde_json::{Value, json};
use strum::VariantArray;
use ts_rs::{Config, TS, TypeVisitor};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../ui/src/api");
const HEADER: &str = "// Generated from the Rust code. To update: UPDATE_TYPES=1 cargo test --workspace --test service
";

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
    declarations.visit::<Abilities>();
    assert_is_current("types.ts", declarations.0.into_values().collect());
}

#[test]
fn the_uis_rules_are_those_of_the_engine() {
    let constant = |name: &str, value: Value| {
        format!(
            "export const {name} = {value:#};
"
        )
    };
    let abilities = Bot::ALL.map(|bot| (bot.id(), json!(bot.abilities())));
    let names =
        Difference::VARIANTS.iter().map(|it| (json!(it).as_str().unwrap().to_owned(), it.name()));
    let words = |aid: &Aid| json!({"title": aid.title(), "summary": aid.summary()});
    let aids =
        Aid::VARIANTS.iter().map(|aid| (json!(aid).as_str().unwrap().to_owned(), words(aid)));
    let parts = vec![
        "import type { Abilities, Aid, Bot, Difference, Switches } from './types';
"
        .into(),
        constant("ABILITIES: Record<Bot, Abilities>", Value::from_iter(abilities)),
        constant("AIDS: Record<Aid, { title: string; summary: string }>", Value::from_iter(aids)),
        constant("MOST_LANES", json!(MOST_LANES)),
        constant("USUAL_SWITCHES: Switches", json!(Switches::default())),
        constant("DIFFERENCE_NAMES: Record<Difference, string>", Value::from_iter(names)),
        constant("CHANGE_WORDS", json!(CHANGE_WORDS)),
    ];
    assert_is_current("rules.ts", parts);
}

fn assert_is_current(name: &str, parts: Vec<String>) {
    let (file, text) = (
        format!("{FOLDER}/{name}"),
        format!(
            "{HEADER}
{}",
            parts.join(
                "
"
            )
        ),
    );
    let generated: String = text
        .lines()
        .map(|line| {
            format!(
                "{}
",
                line.trim_end()
            )
        })
        .collect();
    if std::env::var_os("UPDATE_TYPES").is_some() {
        std::fs::write(&file, &generated).unwrap();
    }
    assert!(std::fs::read_to_string(file).unwrap() == generated, "{name} is out of date. {HEADER}");
}
