use crate::{Event, Report, Status, timeline::Timeline};

/// An event log together with the report that it folds into.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Record {
    log: Vec<Event>,
    report: Report,
    /// What the report will be if the attempt under way succeeds.
    attempted: Option<Report>,
}

impl Record {
    pub fn from_log(log: Vec<Event>) -> Self {
        let (report, attempted) = fold(&log);
        Self { log, report, attempted }
    }

    pub fn log(&self) -> &[Event] {
        &self.log
    }

    /// The report that stands, which is the one to show.
    pub fn report(&self) -> &Report {
        &self.report
    }

    /// The report that the next event adds to.
    pub fn working_report(&self) -> &Report {
        self.attempted.as_ref().unwrap_or(&self.report)
    }

    pub fn push(&mut self, event: Event) {
        if Timeline::is_rearranged_by(&event) {
            self.log.push(event);
            return (self.report, self.attempted) = fold(&self.log);
        }
        match &mut self.attempted {
            Some(attempted) => {
                attempted.apply(&event);
                (self.report.stage, self.report.wait) = (attempted.stage, attempted.wait.clone());
                if Timeline::is_lasting(&event) {
                    self.report.apply(&event);
                }
            }
            None => self.report.apply(&event),
        }
        if event.is_stored() {
            self.log.push(event);
        }
    }
}

fn fold(log: &[Event]) -> (Report, Option<Report>) {
    let timeline = Timeline::of(log);
    let mut report = Report::default();
    timeline.standing().for_each(|event| report.apply(event));
    (report.undoable, report.redoable) = (timeline.done.len(), timeline.undone.len());
    report.setback = timeline.setback;
    let attempted = timeline.attempt.map(|(correction, events)| {
        let mut attempted = report.clone();
        events.into_iter().for_each(|event| attempted.apply(event));
        (report.status, report.stage) = (Status::Running, attempted.stage);
        report.attempt = Some(correction.clone());
        attempted
    });
    (report, attempted)
}
