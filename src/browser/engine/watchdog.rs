//! Notices an engine worker that has gone silent. A browser need not say that a worker hung or never began.

use std::{cell::Cell, time::Duration};

use leptos::prelude::{IntervalHandle, set_interval_with_handle};

/// Silence is counted in ticks and not read from a clock, so a device that slept does not find it long.
const TICK_SECONDS: u64 = 5;

pub struct Watchdog {
    silent_ticks: Cell<u64>,
    timer: Option<IntervalHandle>,
}

impl Watchdog {
    pub fn new(on_tick: fn()) -> Self {
        let timer = set_interval_with_handle(on_tick, Duration::from_secs(TICK_SECONDS)).ok();
        Self { silent_ticks: Cell::new(0), timer }
    }

    pub fn reset(&self) {
        self.silent_ticks.set(0);
    }

    /// Counts one more tick, and gives the silence so far.
    pub fn tick(&self) -> Duration {
        self.silent_ticks.update(|ticks| ticks + 1);
        Duration::from_secs(self.silent_ticks.get() * TICK_SECONDS)
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        if let Some(timer) = self.timer {
            timer.clear();
        }
    }
}
