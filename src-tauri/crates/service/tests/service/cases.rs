//! Cases from tables, as spreadsheets save them.

use passlight_service::api::ColumnRole;
use passlight_service::read_cases;
use serde_json::{Value, json};

fn cases(bytes: impl AsRef<[u8]>) -> Value {
    read_cases(bytes.as_ref(), None, Vec::new(), &[]).unwrap().cases.into()
}

#[test]
fn every_way_to_save_one_table_gives_the_same_cases() {
    let expected = json!([
        {"id": "row-1", "prompt": "Café for 2, please; thanks", "facts": {"tip_percent": 18, "code": "007"}, "answer": 1234.5},
        {"id": "row-2", "prompt": "Say \"hi\"\nagain", "facts": {"tip_percent": 7.5, "code": "A1"}, "answer": -3},
    ]);
    let commas = "Prompt,Tip percent (%),Code,Answer\n\"Café for 2, please; thanks\",18%,007,\"$1,234.50\"\n\"Say \"\"hi\"\"\nagain\",7.5,A1,-3\n";
    let semicolons = "Frage;Tip percent;Code;Antwort\r\n\"Café for 2, please; thanks\";18;007;1.234,50 €\r\n\"Say \"\"hi\"\"\r\nagain\";7,5;A1;-3\r\n";
    let tabs = "question\ttip percent\tcode\texpected\rCafé for 2, please; thanks\t18\t007\t1\u{a0}234,5\r\"Say \"\"hi\"\"\nagain\"\t7,5\tA1\t−3";
    let utf16: Vec<u8> =
        format!("\u{feff}{tabs}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let files: [Vec<u8>; 8] = [
        commas.into(),
        semicolons.into(),
        tabs.into(),
        format!("\u{feff}Questions;;;\r\nExported;2026;;\r\n;;;\r\n{semicolons};;;\r\n").into(),
        format!("Our cases, second draft\n\n{commas}").into(),
        format!("sep=;\n{semicolons}").into(),
        encoding_rs::WINDOWS_1252.encode(semicolons).0.into(),
        utf16,
    ];
    for file in files {
        assert_eq!(cases(&file), expected, "{}", String::from_utf8_lossy(&file));
    }
}

#[test]
fn markdown_and_a_row_of_totals_become_no_cases() {
    let expected = json!([
        {"id": "row-1", "prompt": "Two and two?", "answer": 4},
        {"id": "row-2", "prompt": "Total of 1 and 5?", "answer": 6},
    ]);
    let plain = "prompt,answer\nTwo and two?,4\n\"Total of 1 and 5?\",6\n";
    let with_total = format!("{plain}Total:,10\n");
    let markdown =
        "| Prompt | Answer |\n|:---|---:|\n| Two and two? | 4 |\n| Total of 1 and 5? | 6 |\n";
    for file in [plain, &with_total, &format!("```csv\n{plain}```\n"), markdown] {
        assert_eq!(cases(file), expected, "{file}");
    }
    let notes = read_cases(with_total.as_bytes(), None, Vec::new(), &[]).unwrap().notes;
    assert!(notes.contains(&"Line 4 was taken for a total.".into()), "{notes:?}");
    assert_eq!(cases("id,prompt\na,One?\ntotal,What is the sum?")[1]["id"], "total");
}

#[test]
fn a_table_without_headings_loses_no_row() {
    assert_eq!(
        cases("Two and two?\t4\nThree and three?\t6")[0],
        json!({"id": "row-1", "prompt": "Two and two?", "answer": 4})
    );
    let prompts = json!([{"id": "row-1", "prompt": "Hello, who is there?"}, {"id": "row-2", "prompt": "Goodbye."}]);
    assert_eq!(cases("Hello, who is there?\nGoodbye."), prompts);
    assert_eq!(cases("prompt\nHello, who is there?\nGoodbye."), prompts);
}

#[test]
fn a_number_that_reads_two_ways_follows_its_table_and_says_so() {
    let read = |text: &str| read_cases(text.as_bytes(), None, Vec::new(), &[]).unwrap();
    for (text, answer) in [
        ("prompt;answer\nA;1,234", json!(1.234)),
        ("prompt;answer\nA;1,234\nB;0.5", json!(1234)),
        ("prompt\tanswer\nA\t1,234", json!(1234)),
    ] {
        assert_eq!(read(text).cases[0]["answer"], answer, "{text}");
    }
    for text in ["prompt;answer\nA;1,234", "prompt\tanswer\nA\t1,234"] {
        assert!(read(text).notes.concat().contains("1,234 in line 2"), "{text}");
    }
}

#[test]
fn a_number_is_read_however_a_spreadsheet_shows_it_and_a_text_among_them_is_pointed_out() {
    let table = read_cases(
        "prompt,answer\nA,4.5E+03\nB,(3.5)\nC,$3-\nD,４．５\nE,#DIV/0!\nF,12E4".as_bytes(),
        None,
        Vec::new(),
        &[],
    )
    .unwrap();
    let answers: Value = table.cases.iter().map(|case| case["answer"].clone()).collect();
    assert_eq!(answers, json!([4500.0, -3.5, -3, 4.5, "#DIV/0!", "12E4"]));
    assert!(table.notes.concat().contains("\"#DIV/0!\" in line 6 is no number"));
}

#[test]
fn rows_that_are_left_out_are_named_and_roles_can_be_chosen() {
    let text = b"id,prompt,answer\na,One?,1\n\n,,6\na,Two?,2\nb,Three?,3\nc,Four, or five?,4\nd,Six?,6\ne,Seven?,7\n";
    let table = read_cases(text, None, vec!["b".into()], &[]).unwrap();
    assert_eq!(
        table.cases.iter().map(|case| &case["id"]).collect::<Vec<_>>(),
        ["a", "a-2", "b-2", "d", "e"]
    );
    let notes = table.notes.concat();
    assert!(
        notes.contains("Line 4 was left out: it has no prompt")
            && notes.contains("Line 7 was left out: it has more cells"),
        "{notes}"
    );

    let roles = vec![ColumnRole::Skip, ColumnRole::Prompt, ColumnRole::Fact];
    assert_eq!(
        read_cases(text, Some(roles), Vec::new(), &[]).unwrap().cases[0]["facts"],
        json!({"answer": 1})
    );
}

#[test]
fn what_is_no_table_is_refused_with_a_remedy() {
    for (bytes, words) in [
        (&b""[..], "no rows"),
        (b"PK\x03\x04\x14\0\x06\0", "Save the sheet as CSV"),
        (b"prompt,answer\n\"A,1\nB,2\n", "line 2 is never closed"),
    ] {
        assert!(
            read_cases(bytes, None, Vec::new(), &[]).unwrap_err().to_string().contains(words),
            "{words}"
        );
    }
}

#[test]
fn answers_are_found_under_their_usual_headings_and_in_their_usual_forms() {
    for (text, answers) in [
        ("Question,Expected\nIs it wet?,Yes\nIs it dry?,no", json!([true, false])),
        ("input,ground_truth\nTwo and two?,4\nA colour?,red", json!([4, "red"])),
        ("Question,Price\nA stamp?,€1.20\nA box?,€8.40", json!([1.2, 8.4])),
        ("Question;Price\nA box?;€8,40\nA van?;$1,200", json!([8.4, 1200])),
    ] {
        let found: Value =
            cases(text).as_array().unwrap().iter().map(|case| case["answer"].clone()).collect();
        assert_eq!(found, answers, "{text}");
    }
}

#[test]
fn no_row_is_lost_to_a_comma_or_a_quotation_mark() {
    let column = "Hello, is it open?\nIf so, until when?\nThanks, and goodbye.";
    let prompts =
        Vec::from_iter(cases(column).as_array().unwrap().iter().map(|case| case["prompt"].clone()));
    assert_eq!(prompts, Vec::from_iter(column.lines()));

    assert_eq!(cases("prompt,answer\nA 12\" pizza?,9\nA 16\" pizza?,12")[1]["answer"], 12);
    let unclosed = "prompt,answer\nTea?,2\n\"Coffee?,3\nCake?,4\n\"Pie?\",5";
    let problem = read_cases(unclosed.as_bytes(), None, Vec::new(), &[]).unwrap_err();
    assert!(problem.cause.contains("line 3"), "{problem}");
}
