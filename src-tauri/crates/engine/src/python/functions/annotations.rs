//! Turns a function's annotations into types, or says which one cannot be a tool's.

use std::collections::HashMap;

use ruff_python_ast::{Expr, Operator, Stmt, StmtAnnAssign, StmtClassDef, StmtFunctionDef};
use ruff_text_size::{Ranged, TextRange};

use super::constants::constant;
use super::docstring::Docstring;
use super::types::{Field, Record, Type};
use crate::files::fault::{ScenarioFault, line_at};
use crate::files::scenario::PYTHON_FILE;
use crate::text::suggestions::{did_you_mean, nearest};

const SUPPORTED: &str = "Use str, int, float, bool, list[T], dict[str, T], Literal[...], T | None \
    or a @dataclass.";
/// It stops a dataclass that holds itself, and any schema that no model could use.
const DEEPEST: usize = 12;
const MOST_TYPES: usize = 1000;

type Read<T> = Result<T, ScenarioFault>;

pub struct Annotations<'a> {
    source: &'a str,
    classes: HashMap<&'a str, &'a StmtClassDef>,
    /// Top-level assignments. Each may be a type's alias, or a default's constant.
    values: HashMap<&'a str, &'a Expr>,
    types_read: usize,
}

impl<'a> Annotations<'a> {
    pub fn in_module(source: &'a str, body: &'a [Stmt]) -> Self {
        let assigned = |statement: &'a Stmt| match statement {
            Stmt::Assign(each) => Some((name_of(each.targets.first()?)?, &*each.value)),
            Stmt::AnnAssign(each) => Some((name_of(&each.target)?, each.value.as_deref()?)),
            _ => None,
        };
        let classes = body.iter().filter_map(Stmt::as_class_def_stmt);
        Self {
            source,
            classes: classes.map(|class| (class.name.as_str(), class)).collect(),
            values: body.iter().filter_map(assigned).collect(),
            types_read: 0,
        }
    }

    pub fn signature(&mut self, function: &StmtFunctionDef) -> Read<Record> {
        let (name, parameters) = (function.name.as_str(), &function.parameters);
        let starred = parameters.vararg.iter().chain(&parameters.kwarg).map(|each| each.range);
        if let Some(range) = starred.chain(parameters.posonlyargs.iter().map(Ranged::range)).next()
        {
            let cause = format!(
                "A model gives {name} each argument by its name, so *args, **kwargs and / cannot be used."
            );
            return Err(self.fault(
                range,
                cause,
                "Name each parameter. For many values, take a list.",
            ));
        }
        let docstring = Docstring::of(&function.body);
        let mut fields = Vec::new();
        self.types_read = 0;
        for each in parameters.iter_non_variadic_params() {
            let parameter = each.name().as_str();
            let annotation = each.annotation().ok_or_else(|| {
                self.fault(
                    each.range,
                    format!("The parameter {parameter} of {name} has no type."),
                    format!(
                        "Write it like {parameter}: str. If {name} is no tool, call it _{name}."
                    ),
                )
            })?;
            fields.push(self.field(parameter, annotation, each.default(), &docstring, 0)?);
        }
        let names: Vec<&str> = fields.iter().map(|field| field.name.as_str()).collect();
        if let Some((stray, _)) =
            docstring.arguments.iter().find(|(each, _)| !names.contains(&each.as_str()))
        {
            let text = &self.source[function.body[0].range()];
            let offset = entry_offset(text, stray) + function.body[0].start().to_usize();
            let cause =
                format!("The docstring describes {stray}, which is no parameter of {name}.");
            let line = Some(line_at(self.source, offset));
            return Err(ScenarioFault::new(PYTHON_FILE, line, cause, did_you_mean(stray, &names)));
        }
        Ok(Record { name: name.into(), description: docstring.description, fields })
    }

    fn field(
        &mut self,
        name: &str,
        annotation: &Expr,
        default: Option<&Expr>,
        docstring: &Docstring,
        depth: usize,
    ) -> Read<Field> {
        let mut kind = self.read(annotation, depth)?;
        let named = |default| name_of(default).and_then(|name| self.values.get(name).copied());
        let value = default.and_then(|default| constant(named(default).unwrap_or(default)));
        // `note: str = None` is a common way to write `str | None`.
        if value.as_ref().is_some_and(|value| value.is_null()) {
            kind = Type::Optional(kind.into());
        }
        let description = docstring.about(name);
        Ok(Field {
            name: name.into(),
            kind,
            description,
            is_required: default.is_none(),
            default: value,
        })
    }

    fn read(&mut self, annotation: &Expr, depth: usize) -> Read<Type> {
        self.types_read += 1;
        if depth > DEEPEST || self.types_read > MOST_TYPES {
            let cause = "This type holds itself, or is too large for a schema.";
            return Err(self.fault(annotation.range(), cause, "Make it flatter."));
        }
        match annotation {
            Expr::BinOp(union) if union.op == Operator::BitOr => {
                self.optional(annotation, [&union.left, &union.right], depth)
            }
            Expr::Subscript(generic) => {
                let parts: Vec<&Expr> = match &*generic.slice {
                    Expr::Tuple(tuple) => tuple.iter().collect(),
                    single => vec![single],
                };
                self.generic(annotation, name_of(&generic.value).unwrap_or_default(), &parts, depth)
            }
            Expr::StringLiteral(quoted) => self.named(annotation, quoted.value.to_str(), depth),
            _ => self.named(annotation, name_of(annotation).unwrap_or_default(), depth),
        }
    }

    fn named(&mut self, annotation: &Expr, name: &str, depth: usize) -> Read<Type> {
        match (name, self.classes.get(name).copied(), self.values.get(name).copied()) {
            (_, Some(class), _) => self.dataclass(class, depth).map(Type::Record),
            (_, _, Some(alias)) => self.read(alias, depth + 1),
            ("str", ..) => Ok(Type::Str),
            ("int", ..) => Ok(Type::Int),
            ("float", ..) => Ok(Type::Float),
            ("bool", ..) => Ok(Type::Bool),
            _ => Err(self.unsupported(annotation, name)),
        }
    }

    fn generic(&mut self, whole: &Expr, name: &str, parts: &[&Expr], depth: usize) -> Read<Type> {
        let mut inner = |part| self.read(part, depth + 1).map(Box::new);
        match (name, parts) {
            ("list" | "List", [item]) => inner(item).map(Type::List),
            ("dict" | "Dict", [key, value]) if name_of(key) == Some("str") => {
                inner(value).map(Type::Dict)
            }
            ("Optional", [kind]) => inner(kind).map(Type::Optional),
            ("Union", &[left, right]) => self.optional(whole, [left, right], depth),
            ("Literal", [_, ..]) => {
                let values: Option<Vec<_>> = parts.iter().map(|part| constant(part)).collect();
                let is_plain = |each: &serde_json::Value| {
                    !each.is_array() && !each.is_object() && !each.is_f64()
                };
                let values = values.filter(|values| values.iter().all(is_plain));
                values.map(Type::Literal).ok_or_else(|| self.unsupported(whole, name))
            }
            _ => Err(self.unsupported(whole, name)),
        }
    }

    fn optional(&mut self, whole: &Expr, sides: [&Expr; 2], depth: usize) -> Read<Type> {
        match sides {
            [Expr::NoneLiteral(_), kind] | [kind, Expr::NoneLiteral(_)] => {
                Ok(Type::Optional(self.read(kind, depth + 1)?.into()))
            }
            _ => Err(self.unsupported(whole, "Union")),
        }
    }

    fn dataclass(&mut self, class: &StmtClassDef, depth: usize) -> Read<Record> {
        let mut decorators = class.decorator_list.iter().map(|each| match &each.expression {
            Expr::Call(call) => name_of(&call.func),
            other => name_of(other),
        });
        if !decorators.any(|name| name == Some("dataclass")) || !class.bases().is_empty() {
            return Err(self.fault(
                class.name.range,
                format!("A tool takes {}, which is no plain dataclass.", class.name),
                "Put @dataclass above it, and give it no base class. For an enum, use Literal[...].",
            ));
        }
        let (docstring, mut fields) = (Docstring::of(&class.body), Vec::new());
        for StmtAnnAssign { target, annotation, value, .. } in
            class.body.iter().filter_map(Stmt::as_ann_assign_stmt)
        {
            let name = name_of(target).unwrap_or_default();
            fields.push(self.field(name, annotation, value.as_deref(), &docstring, depth + 1)?);
        }
        Ok(Record { name: class.name.to_string(), description: docstring.description, fields })
    }

    fn unsupported(&self, annotation: &Expr, name: &str) -> ScenarioFault {
        let known = ["str", "int", "float", "bool", "Literal", "Optional"];
        let mut known: Vec<&str> = self.classes.keys().copied().chain(known).collect();
        known.sort_unstable();
        let suggestion = match name.to_lowercase().as_str() {
            "list" | "set" | "frozenset" | "tuple" | "sequence" => {
                "Use a list, and say what is in it: list[str].".into()
            }
            "dict" | "mapping" => {
                "Give it str keys, and say what its values are: dict[str, int].".into()
            }
            "union" => "Choose one type, or T | None. A float takes whole numbers too.".into(),
            "literal" => "List its values, as in Literal[\"small\", \"large\"].".into(),
            "date" | "datetime" | "time" => "Use str, and give the format in the docstring.".into(),
            "string" | "text" => "Use str.".into(),
            "decimal" | "number" => "Use float.".into(),
            _ => nearest(name, &known)
                .map_or(SUPPORTED.into(), |name| format!("Did you mean {name}?")),
        };
        let cause = format!("A tool cannot take the type {}.", &self.source[annotation.range()]);
        self.fault(annotation.range(), cause, suggestion)
    }

    pub fn fault(
        &self,
        at: TextRange,
        cause: impl Into<String>,
        suggestion: impl Into<String>,
    ) -> ScenarioFault {
        let line = line_at(self.source, at.start().to_usize());
        ScenarioFault::new(PYTHON_FILE, Some(line), cause, suggestion)
    }
}

/// `typing.Literal` is as good as `Literal`.
pub fn name_of(expression: &Expr) -> Option<&str> {
    match expression {
        Expr::Name(name) => Some(name.id.as_str()),
        Expr::Attribute(attribute) => Some(attribute.attr.as_str()),
        _ => None,
    }
}

/// Where a docstring's entry for `name` begins.
fn entry_offset(docstring: &str, name: &str) -> usize {
    let begins_a_line = |at: &usize| docstring[..*at].trim_end_matches([' ', '\t']).ends_with('\n');
    docstring.match_indices(name).map(|(at, _)| at).filter(begins_a_line).last().unwrap_or(0)
}
