use crate::{Event, Report};

/// An event log together with the report that it folds into.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Record {
    log: Vec<Event>,
    report: Report,
}

impl Record {
    pub fn from_log(log: Vec<Event>) -> Self {
        Self { report: fold(&log), log }
    }

    pub fn log(&self) -> &[Event] {
        &self.log
    }

    pub fn report(&self) -> &Report {
        &self.report
    }

    pub fn push(&mut self, event: Event) {
        self.report.apply(&event);
        let undone = matches!(event, Event::Undone);
        if event.is_stored() {
            self.log.push(event);
        }
        if undone {
            self.report = fold(&self.log);
        }
    }
}

fn fold(log: &[Event]) -> Report {
    let mut standing: Vec<&Event> = Vec::with_capacity(log.len());
    let mut corrections = Vec::new();
    for event in log {
        match event {
            Event::Corrected { .. } => corrections.push(standing.len()),
            // Undoing past an import would bring back the file's own audit.
            Event::Imported { .. } => corrections.clear(),
            Event::Undone => {
                if let Some(start) = corrections.pop() {
                    // Undo gives no money back.
                    let undone = standing.split_off(start);
                    standing.extend(undone.into_iter().filter(|event| matches!(event, Event::Spent(_))));
                }
            }
            _ => {}
        }
        standing.push(event);
    }
    let mut report = Report::default();
    standing.into_iter().for_each(|event| report.apply(event));
    report
}
