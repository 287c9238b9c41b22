//! Makes cases of a spreadsheet's rows.

mod sheet;

use std::collections::HashSet;

use passlight_engine::typed_number::{DecimalSign, looks_like_a_number, reads_two_ways, value_of};
use passlight_trace::{Problem, Result, free_name};
use serde_json::{Map, Value};

use self::sheet::{Row, Sheet};
use super::types::{CaseColumn, CaseTable, ColumnRole};

const MOST_CASES: usize = 2000;

/// Without `roles`, they are guessed. No case gets one of `taken_ids`.
/// `known_facts` names those that the scenario's judge takes.
pub fn read_cases(
    bytes: &[u8],
    roles: Option<Vec<ColumnRole>>,
    taken_ids: Vec<String>,
    known_facts: &[String],
) -> Result<CaseTable> {
    let sheet = Sheet::read(bytes)?;
    if sheet.rows.len() > MOST_CASES {
        return Err(Problem::new(
            format!("It has {} rows.", sheet.rows.len()),
            format!("Choose at most {MOST_CASES}."),
        ));
    }
    let roles = roles
        .filter(|roles| roles.len() == sheet.headings.len())
        .unwrap_or_else(|| guessed_roles(&sheet, known_facts));
    let cells_of = |column| sheet.rows.iter().map(move |row: &Row| row.cell(column));
    // A sheet that separates by semicolons does so because its decimal sign is the comma.
    let usual = if sheet.has_semicolons { DecimalSign::Comma } else { DecimalSign::Point };
    let usual = DecimalSign::among((0..roles.len()).flat_map(cells_of)).unwrap_or(usual);
    let signs: Vec<_> = (0..roles.len())
        .map(|column| DecimalSign::among(cells_of(column)).unwrap_or(usual))
        .collect();
    let names = fact_names(&sheet.headings);

    let (mut cases, mut notes, mut ids) =
        (Vec::new(), sheet.notes.clone(), HashSet::<String>::from_iter(taken_ids));
    for row in &sheet.rows {
        let column_for = |role| {
            roles
                .iter()
                .position(|each| *each == role)
                .filter(|column| !row.cell(*column).is_empty())
        };
        let text_for = |role| column_for(role).map(|column| row.cell(column));
        let value_in = |column: usize| value_of(row.cell(column), signs[column]);
        let has_extra_cells = row.cells.iter().skip(roles.len()).any(|cell| !cell.is_empty());
        let Some(prompt) = text_for(ColumnRole::Prompt).filter(|_| !has_extra_cells) else {
            let reason = if has_extra_cells {
                "it has more cells than there are columns"
            } else {
                "it has no prompt"
            };
            notes.push(format!("Line {} was left out: {reason}.", row.line));
            continue;
        };
        let id = free_name(
            text_for(ColumnRole::Id).unwrap_or(&format!("row-{}", cases.len() + 1)),
            |id| ids.contains(id),
        );
        ids.insert(id.clone());
        let fact_columns = (0..roles.len())
            .filter(|column| roles[*column] == ColumnRole::Fact && !row.cell(*column).is_empty());
        let facts: Map<_, _> =
            fact_columns.map(|column| (names[column].clone(), value_in(column))).collect();
        let fields = [
            ("id", Some(id.into())),
            ("title", text_for(ColumnRole::Title).map(Value::from)),
            ("prompt", Some(prompt.into())),
            ("facts", (!facts.is_empty()).then(|| facts.into())),
            ("answer", column_for(ColumnRole::Answer).map(value_in)),
        ];
        cases.push(fields.into_iter().filter_map(|(key, value)| Some((key, value?))).collect());
    }
    if !roles.contains(&ColumnRole::Prompt) {
        notes = vec!["No column is the prompt.".into()];
    }
    for column in (0..roles.len())
        .filter(|column| matches!(roles[*column], ColumnRole::Answer | ColumnRole::Fact))
    {
        notes.extend(doubts_about(&sheet.rows, column, signs[column]));
    }
    let column = |(place, heading): (usize, &String)| CaseColumn {
        heading: if heading.is_empty() { format!("Column {}", place + 1) } else { heading.clone() },
        role: roles[place],
        sample: cells_of(place).find(|cell| !cell.is_empty()).unwrap_or_default().into(),
    };
    Ok(CaseTable { columns: sheet.headings.iter().enumerate().map(column).collect(), cases, notes })
}

/// The first number that could be read another way, and the first text among numbers.
fn doubts_about(rows: &[Row], column: usize, sign: DecimalSign) -> impl Iterator<Item = String> {
    let cells =
        || rows.iter().map(|row| (row.cell(column), row.line)).filter(|(cell, _)| !cell.is_empty());
    let is_settled = DecimalSign::among(cells().map(|(cell, _)| cell)).is_some();
    let unclear = cells().find(|(cell, _)| !is_settled && reads_two_ways(cell)).map(|(cell, line)| {
        let value = value_of(cell, sign);
        format!("{cell} in line {line} was read as {value}, and its column likewise. If that is wrong, write it without a sign for thousands.")
    });
    let (numbers, texts): (Vec<_>, Vec<_>) =
        cells().partition(|(cell, _)| looks_like_a_number(cell));
    let stray = texts.first().filter(|_| numbers.len() > texts.len());
    let stray = stray.map(|(cell, line)| {
        format!("\"{cell}\" in line {line} is no number, unlike most of its column.")
    });
    unclear.into_iter().chain(stray)
}

fn role_of(heading: &str) -> Option<ColumnRole> {
    Some(match name_of(heading).as_str() {
        "prompt" | "prompts" | "question" | "questions" | "input" | "query" | "task" | "frage"
        | "aufgabe" | "pregunta" | "vraag" => ColumnRole::Prompt,
        "answer" | "expected" | "expected_answer" | "expected_output" | "right_answer"
        | "correct_answer" | "ground_truth" | "gold" | "gold_answer" | "reference"
        | "reference_answer" | "ideal" | "label" | "expected_result" | "expected_response"
        | "result" | "answers" | "output" | "target" | "solution" | "antwort" | "lösung"
        | "ergebnis" | "réponse" | "respuesta" | "antwoord" => ColumnRole::Answer,
        "id" | "case_id" => ColumnRole::Id,
        "title" | "titel" | "titre" | "título" => ColumnRole::Title,
        "note" | "notes" | "comment" | "comments" | "remark" | "remarks" => ColumnRole::Skip,
        _ => return None,
    })
}

fn guessed_roles(sheet: &Sheet, known_facts: &[String]) -> Vec<ColumnRole> {
    let length =
        |column: &usize| sheet.rows.iter().map(|row| row.cell(*column).len()).sum::<usize>();
    let mut roles = Vec::new();
    for (column, heading) in sheet.headings.iter().enumerate() {
        let known = role_of(heading)
            .filter(|role| *role == ColumnRole::Skip || !roles.contains(role))
            .filter(|_| !known_facts.contains(&name_of(heading)));
        roles.push(known.unwrap_or(if length(&column) == 0 {
            ColumnRole::Skip
        } else {
            ColumnRole::Fact
        }));
    }
    let facts = |roles: &[ColumnRole]| {
        (0..roles.len()).filter(|column| roles[*column] == ColumnRole::Fact).collect::<Vec<_>>()
    };
    if let Some(longest) = facts(&roles)
        .into_iter()
        .max_by_key(length)
        .filter(|_| !roles.contains(&ColumnRole::Prompt))
    {
        roles[longest] = ColumnRole::Prompt;
    }
    // A lone column beside the prompts is most likely their answers.
    if let ([only], false) = (&facts(&roles)[..], roles.contains(&ColumnRole::Answer))
        && !known_facts.contains(&name_of(&sheet.headings[*only]))
    {
        roles[*only] = ColumnRole::Answer;
    }
    roles
}

fn fact_names(headings: &[String]) -> Vec<String> {
    let mut names: Vec<String> = Vec::new();
    for (heading, number) in headings.iter().zip(1..) {
        let name = Some(name_of(heading)).filter(|name| !name.is_empty() && !names.contains(name));
        names.push(name.unwrap_or(format!("column_{number}")));
    }
    names
}

/// `Tip percent (%)` is `tip_percent`, which a Python parameter can be called.
fn name_of(heading: &str) -> String {
    let lower = heading.split(['(', '[']).next().unwrap_or_default().to_lowercase();
    lower
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join("_")
}
