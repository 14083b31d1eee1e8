//! The check on the screen, and what the reader has opened in it.

use std::sync::Arc;

use leptos::prelude::*;
use sourcebound_ports::Failure;
use sourcebound_report::{Correction, PassageId, Report, Sentence, SentenceId, SourceId};

use crate::{check::Check, ui::shared::focus};

#[derive(Clone, Copy)]
pub struct Open {
    check: StoredValue<Check>,
    /// One copy of the report for each round of drawing, however many events have come.
    pub report: Memo<Arc<Report>>,
    pub is_running: Memo<bool>,
    cited: Memo<Vec<SourceId>>,
    pub shown: RwSignal<Option<Shown>>,
    pub inspected: RwSignal<Option<SentenceId>>,
    /// Why documents that the person chose last were not added.
    pub left_out: RwSignal<Vec<Failure>>,
}

/// A passage that the reader has opened.
#[derive(Clone, Copy, PartialEq)]
pub struct Shown {
    pub passage: PassageId,
    pub from: Place,
}

/// Where a passage is opened from.
#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    Article(SentenceId),
    /// An index into the ruling's findings.
    Finding(usize),
    /// A sentence's entry in the list of the audit's changes.
    Change(SentenceId),
    Evidence,
}

impl Place {
    pub fn sentence(self, report: &Report) -> Option<&Sentence> {
        match self {
            Self::Article(id) | Self::Change(id) => report.article.get(id.0),
            Self::Finding(index) => Some(&report.ruling.as_ref()?.findings.get(index)?.statement),
            Self::Evidence => None,
        }
    }
}

impl Shown {
    /// The id of the button that opens it, which gets the keyboard back afterwards.
    pub fn opener(self) -> String {
        let (place, index) = match self.from {
            Place::Article(id) => ("article", id.0),
            Place::Finding(index) => ("finding", index),
            Place::Change(id) => ("change", id.0),
            Place::Evidence => ("evidence", 0),
        };
        format!("open-{place}-{index}-{}", self.passage.0)
    }
}

impl Open {
    pub fn new(check: Check) -> Self {
        let check = StoredValue::new(check);
        let report =
            Memo::new_with_compare(move |_| Arc::new(check.read_value().with(Report::clone)), |_, _| true);
        Self {
            check,
            report,
            is_running: Memo::new(move |_| check.read_value().is_running()),
            cited: Memo::new(move |_| report.read().cited_sources().iter().map(|source| source.id).collect()),
            shown: RwSignal::new(None),
            inspected: RwSignal::new(None),
            left_out: RwSignal::default(),
        }
    }

    pub fn check(self) -> Check {
        self.check.get_value()
    }

    /// A part of the screen that is drawn again only when `is_same` says that it has changed, so that focus
    /// and typed text in it outlast events that concern other parts.
    pub fn part(self, is_same: fn(&Report, &Report) -> bool, draw: fn(Self, &Report) -> AnyView) -> AnyView {
        let drawn = Memo::new_owning(move |before: Option<Arc<Report>>| {
            let now = self.report.get();
            match before {
                Some(before) if is_same(&before, &now) => (before, false),
                _ => (now, true),
            }
        });
        (move || draw(self, &drawn.get())).into_any()
    }

    /// The number by which the reader knows a cited source. Reactive.
    pub fn number(self, source: SourceId) -> Option<usize> {
        self.cited.read().iter().position(|cited| *cited == source).map(|index| index + 1)
    }

    pub fn show_passage(self, shown: Shown) {
        self.shown.set(Some(shown));
        focus(".passage");
    }

    pub fn close_passage(self) {
        if let Some(shown) = self.shown.get_untracked() {
            self.shown.set(None);
            focus(&format!("#{}", shown.opener()));
        }
    }

    pub fn correct(self, correction: Correction) {
        self.shown.set(None);
        self.check().correct(correction);
    }

    /// Controls for decisions, which wait while the machine is at work.
    pub fn when_idle(self, controls: AnyView) -> AnyView {
        view! { <fieldset class="stack" disabled=move || self.is_running.get()>{controls}</fieldset> }
            .into_any()
    }
}
