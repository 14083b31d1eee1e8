//! Where a restored log belongs, on logs that the released app made.

use std::{fs, path::Path};

use serde_json::Value;
use sourcebound_history::{Packed, Placement, Texts, is_import_of, place};
use sourcebound_ports::Timestamp;
use sourcebound_report::{Event, migrate_log};

fn old_log(name: &str) -> Vec<Value> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../e2e/fixtures/format-1/reports");
    let json = fs::read_to_string(folder.join(name).with_extension("json")).unwrap_or_default();
    let file: Value = serde_json::from_str(&json).unwrap_or_default();
    file["log"].as_array().cloned().unwrap_or_default()
}

/// A check as it stood before each of its corrections, and at its end.
fn states(name: &str) -> Vec<Vec<Event>> {
    let log = old_log(name);
    let ends = (0..log.len()).filter(|&at| log[at].get("corrected").is_some()).chain([log.len()]);
    ends.filter_map(|end| migrate_log(log[..end].to_vec()).ok()).collect()
}

fn then(log: &[Event], events: &[Event]) -> Vec<Event> {
    [log, events].concat()
}

fn imported(log: &[Event], second: i64) -> Vec<Event> {
    let at = Timestamp::from_second(second).unwrap_or_default();
    then(log, &[Event::Imported { at }, Event::Finished])
}

#[test]
fn an_older_backup_is_held_and_a_newer_one_continues_even_across_the_migration() {
    for name in ["no-model-corrected", "model-corrected", "model-dissent-rejected", "audit-text-corrected"] {
        let states = states(name);
        assert!(states.len() > 1, "{name}");
        for pair in states.windows(2) {
            assert_eq!(place(&pair[0], &[&pair[0]]), Placement::Held, "{name}");
            assert_eq!(place(&pair[0], &[&pair[1]]), Placement::Held, "{name}");
            assert_eq!(place(&pair[1], &[&pair[0]]), Placement::Continues(0), "{name}");
        }
    }
}

#[test]
fn a_conflicting_version_is_added_once_and_then_followed() {
    let states = states("no-model-corrected");
    let (here, there) = (then(&states[1], &[Event::Undone]), &states[2]);
    assert_eq!(place(there, &[&here]), Placement::Apart);
    assert_eq!(place(there, &[&here, there]), Placement::Held);
    assert_eq!(place(&states[3], &[&here, there]), Placement::Continues(1));
}

#[test]
fn an_import_is_neither_a_version_of_its_original_nor_new_the_second_time() {
    let states = states("no-model-corrected");
    let (original, first) = (&states[0], imported(&states[0], 1));
    assert_eq!(place(&first, &[original]), Placement::Apart);
    assert_eq!(place(original, &[&first]), Placement::Apart);
    assert_eq!(place(&imported(original, 2), &[&first]), Placement::Held);

    let corrected = then(&imported(original, 2), &states[1][original.len()..]);
    assert_eq!(place(&corrected, &[&first]), Placement::Apart);
    assert!(is_import_of(&corrected, original));
    assert!(!is_import_of(&first, &states[1]) && !is_import_of(&imported(&states[1], 1), original));
}

#[test]
fn a_document_that_a_correction_added_is_packed_once() {
    let log = states("model-corrected").pop().unwrap();
    let mut texts = Texts::new();
    let mut packed = Packed::new(log.clone(), &mut texts);
    assert_eq!((packed.digests().len(), texts.len()), (2, 2));
    assert_eq!(packed.unpack(&texts), Some(log));
}
