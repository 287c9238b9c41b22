//! Reads a value as a person types it, or as a spreadsheet shows it.

use serde_json::{Number, Value};

#[derive(Clone, Copy, PartialEq)]
pub enum DecimalSign {
    Point,
    Comma,
}

impl DecimalSign {
    /// By the first cell that is a number in only one way. `1,234` is one in both.
    pub fn among<'a>(mut cells: impl Iterator<Item = &'a str>) -> Option<Self> {
        cells.find_map(|cell| match (number(cell, Self::Point), number(cell, Self::Comma)) {
            (Some(_), None) => Some(Self::Point),
            (None, Some(_)) => Some(Self::Comma),
            _ => None,
        })
    }
}

pub fn value_of(cell: &str, sign: DecimalSign) -> Value {
    match cell.to_lowercase().as_str() {
        "yes" | "true" | "wahr" | "vrai" | "verdadero" => true.into(),
        "no" | "false" | "falsch" | "faux" | "falso" => false.into(),
        // Dollars and pounds have a decimal point, whatever their neighbours have.
        _ if cell.starts_with(['$', '£']) && reads_two_ways(cell) => {
            number(cell, DecimalSign::Point).unwrap_or_default()
        }
        _ => number(cell, sign)
            .or_else(|| number(cell, DecimalSign::among([cell].into_iter())?))
            .unwrap_or(cell.into()),
    }
}

/// By itself, with no table to go by, `1,200` is twelve hundred.
pub fn read(text: &str) -> Option<Number> {
    value_of(text, DecimalSign::Point).as_number().cloned()
}

pub fn reads_two_ways(cell: &str) -> bool {
    number(cell, DecimalSign::Point)
        .zip(number(cell, DecimalSign::Comma))
        .is_some_and(|(one, other)| one != other)
}

pub fn looks_like_a_number(cell: &str) -> bool {
    read(cell).is_some()
}

/// A currency or percent sign is dropped, so `18%` is 18. What begins like `007` is a code, and no number.
fn number(cell: &str, sign: DecimalSign) -> Option<Value> {
    let bare: String = cell.chars().filter(|c| !"$€£¥%".contains(*c)).map(in_ascii).collect();
    let (minus, digits) = without_minus(bare.trim());
    let (digits, exponent) =
        digits.split_at(digits.find("E+").or(digits.find("E-")).unwrap_or(digits.len()));
    let (decimal, thousands) = if sign == DecimalSign::Point { ('.', ',') } else { (',', '.') };
    let (whole, fraction) =
        digits.split_once(decimal).map_or((digits, None), |(whole, rest)| (whole, Some(rest)));
    let groups: Vec<&str> =
        whole.split([thousands, ' ', '\u{a0}', '\u{202f}', '\'', '’']).collect();
    let are_digits =
        |text: &&str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let is_grouped = groups.len() == 1
        || groups[0].len() <= 3 && groups[1..].iter().all(|group| group.len() == 3);
    if !groups.iter().chain(&fraction).all(are_digits)
        || !is_grouped
        || whole.starts_with('0') && whole != "0"
    {
        return None;
    }
    let whole = format!("{minus}{}", groups.concat());
    if fraction.is_none() && exponent.is_empty() {
        // A longer one would lose digits on its way through the UI.
        return whole.parse::<i64>().ok().filter(|_| whole.len() <= 15).map(Value::from);
    }
    let real = format!("{whole}.{}{exponent}", fraction.unwrap_or("0")).parse().ok()?;
    Number::from_f64(real).map(Value::from)
}

/// Accounts write a negative number as `(3)` or `3-`.
fn without_minus(text: &str) -> (&str, &str) {
    let in_brackets = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    let digits = text.strip_prefix('-').or(text.strip_suffix('-')).or(in_brackets);
    digits.map_or(("", text), |digits| ("-", digits.trim()))
}

/// East Asian keyboards type digits and signs in full width.
fn in_ascii(sign: char) -> char {
    match sign {
        '−' => '-',
        '！'..='～' => char::from_u32(sign as u32 - '！' as u32 + '!' as u32).unwrap_or(sign),
        _ => sign,
    }
}
