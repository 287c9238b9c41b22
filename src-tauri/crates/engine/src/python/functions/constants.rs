//! Python's constants as JSON, and back.

use passlight_trace::escape_unprintable;
use ruff_python_ast::{Expr, Number, UnaryOp};
use serde_json::{Value, json};

use crate::text::json::on_one_line;

/// `None` for an expression that would have to be run.
pub fn constant(expression: &Expr) -> Option<Value> {
    Some(match expression {
        Expr::NoneLiteral(_) => Value::Null,
        Expr::BooleanLiteral(flag) => flag.value.into(),
        Expr::StringLiteral(text) => text.value.to_str().into(),
        Expr::NumberLiteral(number) => number_of(&number.value, 1)?,
        Expr::UnaryOp(unary) if unary.op == UnaryOp::USub => {
            number_of(&unary.operand.as_number_literal_expr()?.value, -1)?
        }
        Expr::List(list) => list.elts.iter().map(constant).collect::<Option<_>>()?,
        Expr::Dict(dict) => dict
            .iter()
            .map(|item| {
                Some((constant(item.key.as_ref()?)?.as_str()?.to_owned(), constant(&item.value)?))
            })
            .collect::<Option<_>>()?,
        _ => return None,
    })
}

fn number_of(number: &Number, sign: i8) -> Option<Value> {
    match number {
        Number::Int(whole) => Some((whole.as_i64()? * i64::from(sign)).into()),
        Number::Float(real) => real.is_finite().then(|| json!(real * f64::from(sign))),
        Number::Complex { .. } => None,
    }
}

pub fn python_literal(value: &Value) -> String {
    on_one_line(value, |scalar| match scalar {
        Value::Null => "None".into(),
        Value::Bool(true) => "True".into(),
        Value::Bool(false) => "False".into(),
        // Python reads JSON's numbers and strings as they are.
        _ => escape_unprintable(&scalar.to_string()),
    })
}
