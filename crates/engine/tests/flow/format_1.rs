//! Every report that the release of format 1 exported takes each kind of correction.

use std::{fs, path::Path};

use serde_json::{Value, json};
use sourcebound_ports::Timestamp;
use sourcebound_report::*;

use super::*;

fn fixtures() -> Vec<(String, Vec<Event>)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../e2e/fixtures/format-1/reports");
    let read = |path: &Path| {
        let mut file: Value = serde_json::from_slice(&fs::read(path).unwrap()).unwrap();
        let log = migrate_log(serde_json::from_value(file["log"].take()).unwrap()).unwrap();
        (path.file_stem().unwrap().to_string_lossy().into_owned(), log)
    };
    let fixtures = Vec::from_iter(fs::read_dir(folder).unwrap().map(|entry| read(&entry.unwrap().path())));
    assert!(fixtures.len() > 10);
    fixtures
}

fn opened(log: &[Event]) -> Desk {
    let record = Record::from_log(log.to_vec());
    let mut desk = Desk::with_key().finding([page("found", CONFIRMS)]);
    desk.has_key = record.report().method.language_model.is_some();
    let unknown = json!({ "verdict": "unknown" });
    desk.model.says("classifier", json!({ "findings": [], "verdicts": vec![unknown; 4] }));
    desk.model.says("writer", json!(""));
    desk.record.replace(record);
    desk
}

fn corrections_of(report: &Report) -> Vec<Correction> {
    let sentence =
        report.article.iter().find(|sentence| sentence.role == Role::Fact).map(|sentence| sentence.id);
    let passage = report.evidence.last().copied();
    let is_check = matches!(report.task, Some(Task::Check { .. }))
        && !report.ruling.as_ref().is_some_and(Ruling::is_uncheckable);
    let corrections = [
        sentence.map(|sentence| Correction::EditSentence { sentence, text: CLAIM.into() }),
        sentence.zip(passage).map(|(sentence, passage)| Correction::AttachPassage { sentence, passage }),
        Some(Correction::AddSource(page("added", CONFIRMS).into())),
        report.cited_sources().first().map(|source| Correction::RejectSource(source.id)),
        is_check.then(|| Correction::SearchFurther { query: "more".into() }),
        report.claim().map(|_| Correction::Overrule {
            verdict: Verdict::Mixed,
            rating: "Half".into(),
            note: String::new(),
        }),
    ];
    corrections.into_iter().flatten().collect()
}

#[test]
fn each_takes_each_kind_of_correction_and_undoes_it() {
    for (name, log) in fixtures() {
        let before = opened(&log).report();
        for correction in corrections_of(&before) {
            let desk = opened(&log);
            let report = desk.correct(correction.clone());
            assert!(
                !matches!(report.status, Status::Failed(_)),
                "{name}: {correction:?}: {:?}",
                report.status
            );
            assert_eq!(
                report.decisions.last().map(|last| &last.correction),
                Some(&correction),
                "{name}: {:?}",
                report.setback
            );
            assert!(
                report.cited_sources().iter().all(|source| !report.rejected.contains(&source.id)),
                "{name}"
            );
            let undone = desk.append(Event::Undone);
            assert_eq!(Report { usage: before.usage, redoable: before.redoable, ..undone }, before, "{name}");
        }
    }
}

#[test]
fn each_is_audited_again_on_import() {
    for (name, log) in fixtures() {
        let desk = opened(&log);
        desk.append(Event::Imported { at: Timestamp::UNIX_EPOCH });
        let report = desk.resume();
        assert!(!matches!(report.status, Status::Failed(_)), "{name}");
        assert!(
            report.auditors().is_none_or(
                |version| version.ends_with(sourcebound_audit::VERSION) && !version.contains("and")
            ),
            "{name}"
        );
        assert!(desk.model.calls.borrow().is_empty() && desk.search.queries.borrow().is_empty(), "{name}");
    }
}

#[test]
fn a_mixed_verdict_remembers_that_the_model_said_true() {
    let is_overturned = |report: &Report| {
        let proposer = report.proposal.as_ref().map(|proposal| &proposal.proposer);
        let said_true =
            matches!(proposer, Some(Proposer::LanguageModel(answer)) if answer.verdicts == [Verdict::True]);
        said_true && report.ruling.as_ref().is_some_and(|ruling| ruling.verdict == Verdict::Mixed)
    };
    let desk =
        fixtures().iter().map(|(_, log)| opened(log)).find(|desk| is_overturned(&desk.report())).unwrap();
    let report = desk.report();
    let against = report.ruled().findings.iter().find(|finding| finding.side == Side::Against).unwrap();
    let (dissenter, _) = report.quote(&against.statement.citations[0]).unwrap();
    assert_eq!(desk.correct(Correction::RejectSource(dissenter.id)).ruled().verdict, Verdict::True);
}
