//! Which events of a log stand, once undo, redo and failed attempts are taken into account.

use crate::{Correction, Event, Setback};

/// A correction and the events that followed from it.
type Run<'a> = Vec<&'a Event>;

#[derive(Default)]
pub struct Timeline<'a> {
    /// What cannot be undone: the first result, and all up to an import.
    settled: Vec<&'a Event>,
    pub done: Vec<Run<'a>>,
    pub undone: Vec<Run<'a>>,
    /// An attempt that has not ended.
    pub attempt: Option<(&'a Correction, Run<'a>)>,
    pub setback: Option<Setback>,
    /// Undo gives back no money, and takes back nothing that a service was told.
    lasting: Vec<&'a Event>,
}

impl<'a> Timeline<'a> {
    pub fn of(log: &'a [Event]) -> Self {
        let mut timeline = Self::default();
        log.iter().for_each(|event| timeline.add(event));
        timeline
    }

    pub fn standing(&self) -> impl Iterator<Item = &'a Event> {
        self.settled.iter().chain(self.done.iter().flatten()).chain(&self.lasting).copied()
    }

    /// Whether an event does more than add to what stands, or to the attempt under way.
    pub fn is_rearranged_by(event: &Event) -> bool {
        Self::is_a_persons(event) || event.ends_run()
    }

    pub fn is_lasting(event: &Event) -> bool {
        matches!(event, Event::Spent(_) | Event::Allowed(_))
    }

    fn is_a_persons(event: &Event) -> bool {
        use Event::{Attempted, Corrected, Dismissed, Imported, Redone, Undone};
        matches!(event, Corrected { .. } | Attempted { .. } | Dismissed | Undone | Redone | Imported { .. })
    }

    fn add(&mut self, event: &'a Event) {
        if Self::is_a_persons(event) {
            (self.attempt, self.setback) = (None, None);
        }
        match event {
            _ if Self::is_lasting(event) => self.lasting.push(event),
            Event::Corrected { .. } => self.commit(vec![event]),
            Event::Attempted { correction, .. } => self.attempt = Some((correction, vec![event])),
            Event::Dismissed => {}
            Event::Undone => self.undone.extend(self.done.pop()),
            Event::Redone => self.done.extend(self.undone.pop()),
            // Undoing past an import would bring back the file's own audit, and a file can allow nothing.
            Event::Imported { .. } => {
                self.settled.extend(self.done.drain(..).flatten().chain([event]));
                self.undone.clear();
                self.lasting.retain(|event| !matches!(event, Event::Allowed(_)));
            }
            _ => self.continue_with(event),
        }
    }

    fn continue_with(&mut self, event: &'a Event) {
        let Some((correction, mut run)) = self.attempt.take() else {
            // What was undone followed from a report that is now another.
            self.undone.clear();
            return self.done.last_mut().unwrap_or(&mut self.settled).push(event);
        };
        let setback = |failure| Some(Setback { correction: correction.clone(), failure });
        run.push(event);
        match event {
            Event::Finished => self.commit(run),
            Event::Failed(failure) => self.setback = setback(Some(failure.clone())),
            Event::Cancelled => self.setback = setback(None),
            _ => self.attempt = Some((correction, run)),
        }
    }

    fn commit(&mut self, run: Run<'a>) {
        self.done.push(run);
        self.undone.clear();
    }
}
