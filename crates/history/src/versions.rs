//! A log only grows, so of two versions of a check either one begins with the other, or they conflict.

use sourcebound_report::Event;

/// Where a restored log belongs among the stored versions of its check.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placement {
    /// A stored version has all of it.
    Held,
    /// It is a later state of the stored version at this index.
    Continues(usize),
    /// It has gone another way than every stored version.
    Apart,
}

pub fn place(log: &[Event], stored: &[&[Event]]) -> Placement {
    // A second import of one file is the same report, though its audit ran at another time.
    let is_second_import = |stored: &[Event]| {
        last_import(log).is_some_and(|at| {
            is_import_of(stored, &log[..at])
                && !log[at..]
                    .iter()
                    .any(|event| matches!(event, Event::Corrected { .. } | Event::Attempted { .. }))
        })
    };
    if stored.iter().any(|stored| is_later_state(stored, log) || is_second_import(stored)) {
        return Placement::Held;
    }
    let earlier = (0..stored.len()).filter(|&index| is_later_state(log, stored[index]));
    earlier.max_by_key(|&index| stored[index].len()).map_or(Placement::Apart, Placement::Continues)
}

/// Whether `log` is what importing the log of a `file` has led to.
pub fn is_import_of(log: &[Event], file: &[Event]) -> bool {
    last_import(log) == Some(file.len()) && begins_with(log, file)
}

/// An import begins with the log of its original, but is a report of its own.
fn is_later_state(later: &[Event], earlier: &[Event]) -> bool {
    last_import(later) == last_import(earlier) && begins_with(later, earlier)
}

fn last_import(log: &[Event]) -> Option<usize> {
    log.iter().rposition(|event| matches!(event, Event::Imported { .. }))
}

fn begins_with(log: &[Event], start: &[Event]) -> bool {
    // The last digit of a cost may change on its way through JSON.
    let is_same = |pair| matches!(pair, (&Event::Spent(_), &Event::Spent(_))) || pair.0 == pair.1;
    log.len() >= start.len() && log.iter().zip(start).all(is_same)
}
