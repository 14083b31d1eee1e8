//! Precision, recall and F1 of verdicts. An abstention or an error is a miss for its label, never left out.

use sourcebound_report::Verdict;

use super::bootstrap::{Estimate, estimate, share};

#[derive(Clone, Copy)]
pub struct Outcome {
    pub label: Verdict,
    /// `None` where the check failed.
    pub given: Option<Verdict>,
}

type Rows<'a> = [&'a Outcome];

fn precision(rows: &Rows<'_>, verdict: Verdict) -> f64 {
    share(rows, |row| row.given == Some(verdict), |row| row.label == verdict)
}

/// The share of the claims with a label that were given a verdict.
fn rate(rows: &Rows<'_>, label: Verdict, verdict: Verdict) -> f64 {
    share(rows, |row| row.label == label, |row| row.given == Some(verdict))
}

fn f1(rows: &Rows<'_>, verdict: Verdict) -> f64 {
    let (precision, recall) = (precision(rows, verdict), rate(rows, verdict, verdict));
    if recall > 0.0 { 2.0 * precision * recall / (precision + recall) } else { 0.0 }
}

/// As if true and false claims were equally common.
fn balanced_precision(rows: &Rows<'_>, verdict: Verdict) -> f64 {
    rate(rows, verdict, verdict) / (rate(rows, Verdict::True, verdict) + rate(rows, Verdict::False, verdict))
}

pub fn measures(outcomes: &[Outcome]) -> Vec<(String, Estimate)> {
    let labels: Vec<Verdict> =
        Verdict::ALL.into_iter().filter(|&label| outcomes.iter().any(|row| row.label == label)).collect();
    let mut measures = Vec::new();
    let mut add = |name: &str, measure: &dyn Fn(&Rows<'_>) -> f64| {
        measures.push((name.to_owned(), estimate(outcomes, measure)));
    };
    let of_all = |rows: &Rows<'_>, hit: &dyn Fn(&Outcome) -> bool| share(rows, |_| true, hit);
    add("macro_f1", &|rows| labels.iter().map(|&label| f1(rows, label)).sum::<f64>() / labels.len() as f64);
    add("weighted_f1", &|rows| {
        labels.iter().map(|&label| f1(rows, label) * of_all(rows, &|row| row.label == label)).sum()
    });
    for &label in &labels {
        add(&format!("precision_{}", label.key()), &|rows| precision(rows, label));
        add(&format!("recall_{}", label.key()), &|rows| rate(rows, label, label));
        add(&format!("f1_{}", label.key()), &|rows| f1(rows, label));
    }
    for side in [Verdict::True, Verdict::False] {
        add(&format!("balanced_precision_{}", side.key()), &|rows| balanced_precision(rows, side));
    }
    add("false_called_true", &|rows| rate(rows, Verdict::False, Verdict::True));
    add("took_a_side", &|rows| {
        of_all(rows, &|row| matches!(row.given, Some(Verdict::True | Verdict::False)))
    });
    add("said_mixed", &|rows| of_all(rows, &|row| row.given == Some(Verdict::Mixed)));
    add("abstained", &|rows| of_all(rows, &|row| row.given == Some(Verdict::Unknown)));
    add("failed", &|rows| of_all(rows, &|row| row.given.is_none()));
    measures
}

#[cfg(test)]
mod tests {
    use Verdict::*;

    use super::*;

    #[test]
    fn abstentions_and_errors_count_against_recall() {
        let rows = [(True, Some(True)), (True, Some(True)), (True, Some(Unknown)), (True, None)]
            .into_iter()
            .chain([(False, Some(True)), (False, Some(False))]);
        let outcomes: Vec<_> = rows.map(|(label, given)| Outcome { label, given }).collect();
        let measures = measures(&outcomes);
        for (name, value) in [
            ("precision_true", 0.667),
            ("recall_true", 0.5),
            ("f1_false", 0.667),
            ("macro_f1", 0.619),
            ("weighted_f1", 0.603),
            ("balanced_precision_true", 0.5),
            ("abstained", 0.167),
            ("failed", 0.167),
        ] {
            assert_eq!(measures.iter().find(|(known, _)| known == name).unwrap().1.value, value, "{name}");
        }
    }
}
