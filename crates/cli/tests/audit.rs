//! `audit` and `eval audit`, with the shipped model.
#![cfg(test)]

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

const REPORT: &str = "The coastguard answered 2,140 calls last year, of which 380 were about swimmers and 95 about \
    kayaks. Its newest station opened on 6 April 2019. The station has no helicopter. Northern Marine has bought \
    Harbour Tugs, which maintains the lifeboats.";

fn run(arguments: &[&str], rows: &[Value]) -> Vec<Value> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sourcebound-cli"));
    let mut child =
        command.args(arguments).arg("-").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let lines: String = rows.iter().map(|row| format!("{row}\n")).collect();
    child.stdin.take().unwrap().write_all(lines.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success());
    String::from_utf8(output.stdout)
        .unwrap()
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

#[test]
fn tells_fair_sentences_from_near_misses() {
    let cases = [
        ("The coastguard took more than two thousand calls last year.", "supported", ""),
        ("The newest station opened on April 6, 2019.", "supported", ""),
        ("Harbour Tugs was acquired by Northern Marine.", "supported", ""),
        (
            "The coastguard answered 4,120 calls last year.",
            "contradicted",
            "the source says 2,140, not 4,120",
        ),
        ("The newest station opened in 2016.", "contradicted", "the source says 6 April 2019, not 2016"),
        ("The station has a helicopter.", "contradicted", "the source says “no helicopter”"),
        (
            "The coastguard answered 2,140 calls last year, and its budget was cut by ministers.",
            "partial",
            "",
        ),
        ("Volcanic soil is good for growing coffee.", "unsupported", ""),
        ("Die Küstenwache hat keinen Hubschrauber.", "unaudited", ""),
    ];
    let mut rows: Vec<Value> =
        cases.iter().map(|case| json!({ "sentence": case.0, "evidence": REPORT })).collect();
    let misplaced = ["Harbour Tugs has bought Northern Marine.", "Of the calls, 95 were about swimmers."];
    rows.extend(misplaced.map(|sentence| json!({ "sentence": sentence, "evidence": REPORT })));
    let results = run(&["audit"], &rows);
    for ((sentence, state, reason), result) in cases.iter().zip(&results) {
        assert_eq!(result["state"], *state, "{sentence} {result}");
        assert!(reason.is_empty() || result["findings"][0]["reason"] == *reason, "{result}");
    }
    for (sentence, result) in misplaced.iter().zip(&results[cases.len()..]) {
        assert!(result["score"].as_f64().unwrap() < 0.5, "{sentence}");
    }
}

#[test]
fn names_the_right_holder_of_a_role() {
    let capital = "Canberra is the capital city of Australia.";
    let play = "Hamlet is a tragedy written by William Shakespeare.";
    let cases = [
        ("The capital of Australia is Sydney.", capital, "the source says Canberra, not Sydney"),
        ("Sydney is the capital of Australia.", capital, "the source says Canberra, not Sydney"),
        (
            "Hamlet was written by Charles Dickens.",
            play,
            "the source says William Shakespeare, not Charles Dickens",
        ),
    ];
    let rows = cases.map(|(sentence, evidence, _)| json!({ "sentence": sentence, "evidence": evidence }));
    for ((_, _, reason), result) in cases.iter().zip(run(&["audit"], &rows)) {
        assert_eq!(result["findings"], json!([{ "rule": "name", "reason": reason, "conflict": true }]));
    }
}

#[test]
fn reads_lists_and_titles_and_goes_on_after_a_bad_row() {
    let titled = json!({ "title": "Gull Point lighthouse", "text": "It was built of granite." });
    let results = run(
        &["audit"],
        &[
            json!({ "id": "bad", "sentence": "It rained.", "evidence": 3 }),
            json!({ "id": 7, "sentence": "Gull Point lighthouse was built of granite.", "evidence": ["Rain is due.", titled] }),
        ],
    );
    assert!(results[0]["error"].as_str().unwrap().contains("evidence must be"));
    assert_eq!((&results[1]["id"], &results[1]["state"]), (&json!(7), &json!("supported")));
    assert_eq!(results[1]["quotes"], json!([{ "evidence": 1, "text": "It was built of granite." }]));
}

#[test]
fn eval_counts_errors_and_leaves_out_fitted_rows() {
    let row = |sentence, label, key: &str, group| json!({ "sentence": sentence, "evidence": sentence, "label": label, key: group });
    let results = run(
        &["eval", "audit"],
        &[
            row("The tide is out.", "supported", "kind", "date"),
            row("The tide is in.", "contradicted", "kind", "date"),
            // Its hash is even.
            row("abc", "supported", "set", "wice"),
        ],
    );
    let value = |measure| &results.iter().find(|row| row["measure"] == measure).unwrap()["estimate"]["value"];
    assert_eq!((value("accuracy"), value("bad_passed")), (&json!(0.5), &json!(1.0)));
    assert!(results.iter().all(|row| row["of"] != "wice"));
}
