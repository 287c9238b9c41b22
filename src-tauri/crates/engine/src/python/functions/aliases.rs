//! The sandbox passes over annotations, but it would run `Size = Literal["s", "m"]`, and fail.

use ruff_python_ast::{Expr, Operator, Stmt};
use ruff_text_size::Ranged;

use super::annotations::name_of;

/// Each alias becomes `None`, on as many lines, so that an error's line still holds.
pub fn without_type_aliases(source: &str, body: &[Stmt]) -> String {
    let values = body.iter().filter_map(|statement| match statement {
        Stmt::Assign(each) => Some(&*each.value),
        Stmt::AnnAssign(each) => each.value.as_deref(),
        _ => None,
    });
    let mut text = source.to_owned();
    for alias in values.filter(|value| is_a_type(value)).rev() {
        let line_breaks = "\n".repeat(source[alias.range()].matches('\n').count());
        text.replace_range(alias.range().to_std_range(), &format!("(None{line_breaks})"));
    }
    text
}

fn is_a_type(expression: &Expr) -> bool {
    match expression {
        Expr::Subscript(generic) => matches!(
            name_of(&generic.value),
            Some("Literal" | "Optional" | "Union" | "list" | "List" | "dict" | "Dict")
        ),
        Expr::BinOp(union) if union.op == Operator::BitOr => {
            union.left.is_none_literal_expr() || union.right.is_none_literal_expr()
        }
        _ => false,
    }
}
