//! A bot's thinking time, by the wall clock.

use std::time::{Duration, Instant};

use crate::games::Budget;

pub(crate) struct Stopwatch {
    started: Instant,
    allowed: Duration,
}

impl Stopwatch {
    pub(crate) fn start(allowed: Duration) -> Self {
        Self { started: Instant::now(), allowed: allowed.max(Duration::from_micros(1)) }
    }
}

impl Budget for Stopwatch {
    fn spent(&self) -> f32 {
        self.started.elapsed().div_duration_f32(self.allowed)
    }
}
