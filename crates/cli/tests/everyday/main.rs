//! `check` with no key and the shipped models, on invented pages and model-labelled claims as people type them.
#![cfg(test)]

use std::process::Command;

use serde_json::Value;

fn rows(lines: &str) -> Vec<Value> {
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn most_everyday_claims_are_answered_and_none_the_wrong_way_round() {
    let output = Command::new(env!("CARGO_BIN_EXE_sourcebound-cli"))
        .current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/everyday"))
        .args(["check", "claims.jsonl", "--corpus", "pages.jsonl"])
        .output()
        .unwrap();
    let (claims, answers) =
        (rows(include_str!("claims.jsonl")), rows(&String::from_utf8(output.stdout).unwrap()));
    assert_eq!(answers.len(), claims.len(), "{}", String::from_utf8_lossy(&output.stderr));
    let given = |label: &str, verdicts: &[&str]| -> Vec<&Value> {
        let is_counted = |(claim, answer): &(&Value, &Value)| {
            claim["label"] == label && verdicts.iter().any(|verdict| answer["verdict"] == *verdict)
        };
        claims.iter().zip(&answers).filter(is_counted).map(|(claim, _)| &claim["claim"]).collect()
    };
    let wrong = [given("true", &["false"]), given("false", &["true"]), given("unknown", &["true"])].concat();
    assert!(wrong.is_empty(), "{wrong:?}");
    // Of 8. The auditor takes "endangered" to deny that a bird can live for ten years.
    assert!(given("unknown", &["false"]).len() <= 1, "{:?}", given("unknown", &["false"]));
    // Of 14 each.
    assert!(given("true", &["true"]).len() >= 13, "{:?}", given("true", &["unknown"]));
    assert!(given("false", &["false"]).len() >= 12, "{:?}", given("false", &["unknown"]));
}
