//! Failures, worded to follow the name of the file.

use std::panic::{AssertUnwindSafe, catch_unwind};

use sourcebound_ports::{Failure, FailureKind, RawFile};

use crate::lines::MAX_TEXT_BYTES;

pub const MB: usize = 1_000_000;

pub struct Refusal {
    kind: FailureKind,
    /// Such as "is a scan".
    predicate: String,
    next_step: &'static str,
}

impl Refusal {
    pub fn unreadable(predicate: impl Into<String>, next_step: &'static str) -> Self {
        Self { kind: FailureKind::Unreadable, predicate: predicate.into(), next_step }
    }

    pub fn bad_input(predicate: impl Into<String>, next_step: &'static str) -> Self {
        Self { kind: FailureKind::BadInput, predicate: predicate.into(), next_step }
    }

    pub fn damaged() -> Self {
        Self::unreadable("is damaged, or in a form that cannot be read", "Save it again, or paste its text.")
    }

    pub fn encoding() -> Self {
        Self {
            kind: FailureKind::Encoding,
            predicate: "is not in UTF-8 or UTF-16, and does not name its text encoding".into(),
            next_step: "Choose its encoding, or save it again as UTF-8 (in Excel, “CSV UTF-8”).",
        }
    }

    pub fn too_much_text() -> Self {
        Self::too_large(format_args!("more than {} MB of text", MAX_TEXT_BYTES / MB))
    }

    /// `excess` is such as "more than 10 MB".
    pub fn too_large(excess: impl std::fmt::Display) -> Self {
        let predicate = format!("is too large: it has {excess}, which is the limit");
        Self { kind: FailureKind::TooLarge, predicate, next_step: "Use only the part that you need." }
    }
}

pub fn within_size(bytes: usize, limit: usize) -> Result<(), Refusal> {
    if bytes > limit {
        return Err(Refusal::too_large(format_args!("more than {} MB", limit / MB)));
    }
    Ok(())
}

/// Runs a parser on a file, and turns its refusal or panic into a failure that names the file.
pub fn guarded<T>(file: &RawFile, read: fn(&RawFile) -> Result<T, Refusal>) -> Result<T, Failure> {
    let outcome = catch_unwind(AssertUnwindSafe(|| read(file))).unwrap_or_else(|_| Err(Refusal::damaged()));
    outcome.map_err(|Refusal { kind, predicate, next_step }| {
        Failure::new(kind, format!("{} {predicate}.", file.subject()), next_step)
    })
}
