//! Seconds by stage, summed over a run.

use std::collections::BTreeMap;

use sourcebound_report::{Report, Stage};

#[derive(Default)]
pub struct Timings {
    millis: BTreeMap<Stage, u64>,
    reports: u32,
}

impl Timings {
    pub fn add(&mut self, report: &Report) {
        self.reports += 1;
        for (stage, millis) in &report.stage_millis {
            *self.millis.entry(*stage).or_default() += millis;
        }
    }

    pub fn print(&self, failed: usize) {
        let each = |millis: u64| millis as f64 / 1000.0 / f64::from(self.reports);
        let stages: Vec<String> = self
            .millis
            .iter()
            .map(|(stage, millis)| format!("{stage:?} {:.2}", each(*millis)).to_lowercase())
            .collect();
        eprintln!("{} answered in this run, {failed} failed.", self.reports);
        if !stages.is_empty() {
            eprintln!("Seconds per claim: {:.2} ({}).", each(self.millis.values().sum()), stages.join(", "));
        }
    }
}
