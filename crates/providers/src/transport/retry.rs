use std::time::Duration;

use backon::{BackoffBuilder, ExponentialBackoff, ExponentialBuilder};
use sourcebound_ports::{Clock, Failure};

use super::{Again, Fault};

/// A service that asks for a longer wait is reported instead, so that a check never looks stuck.
const LONGEST_WAIT: Duration = Duration::from_secs(60);

/// The retries left to one request.
pub struct Backoff {
    delays: ExponentialBackoff,
    has_lost_a_connection: bool,
}

impl Backoff {
    pub fn new(retries: usize, clock: &dyn Clock) -> Self {
        let seed = clock.now().subsec_nanosecond().unsigned_abs().into();
        let delays = ExponentialBuilder::new().with_max_times(retries).with_jitter().with_jitter_seed(seed);
        Self { delays: delays.build(), has_lost_a_connection: false }
    }

    /// How long to wait before the next attempt, or the failure to end with.
    pub fn after(&mut self, fault: &Fault) -> Result<Duration, Failure> {
        let wait = match fault.again {
            Again::Never => None,
            Again::Once if std::mem::replace(&mut self.has_lost_a_connection, true) => None,
            Again::Once | Again::Soon => self.delays.next(),
            Again::After(asked) if asked <= LONGEST_WAIT => self.delays.next().map(|_| asked),
            Again::After(asked) => {
                let minutes = asked.as_secs().div_ceil(60);
                let next_step = format!("It asks for a wait of {minutes} minutes. Try again after that.");
                return Err(Failure { next_step, ..fault.failure.clone() });
            }
        };
        wait.ok_or_else(|| fault.failure.clone())
    }
}
