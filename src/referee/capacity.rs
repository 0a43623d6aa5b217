//! How much bots and clocks may take of memory and of the database, however many games are due.

use std::sync::Arc;

use tokio::sync::Semaphore;

/// Games that have a task. One that finds no permit is left to a later sweep.
const MOST_TASKS: usize = 4096;
/// Beyond this many tasks, the games that nobody waits for take turns.
const CROWD: usize = 1024;
/// How far beyond that a sweep fills up, which is how many games change places each second at most.
const TURNOVER: usize = 256;

pub(super) struct Capacity {
    pub(super) tasks: Arc<Semaphore>,
    /// For changes that somebody may be waiting for.
    pub(super) urgent: Semaphore,
    /// For all other changes, and for loading what a sweep has found.
    pub(super) leisurely: Semaphore,
}

impl Capacity {
    pub(super) fn new() -> Self {
        Self {
            tasks: Semaphore::new(MOST_TASKS).into(),
            urgent: Semaphore::new(64),
            leisurely: Semaphore::new(2),
        }
    }

    fn busy(&self) -> usize {
        MOST_TASKS - self.tasks.available_permits()
    }

    pub(super) fn is_crowded(&self) -> bool {
        self.busy() > CROWD
    }

    pub(super) fn is_nearly_full(&self) -> bool {
        self.tasks.available_permits() < CROWD
    }

    /// Leaves room for the backlog, and for games that a request finds due.
    pub(super) fn room_for_fresh(&self) -> usize {
        self.tasks.available_permits().saturating_sub(2 * TURNOVER)
    }

    /// Some even in a crowd, whose games are due again as soon as they have made way.
    pub(super) fn room_for_backlog(&self) -> usize {
        let spare = self.tasks.available_permits().saturating_sub(TURNOVER);
        (CROWD + TURNOVER).saturating_sub(self.busy()).max(TURNOVER / 2).min(spare)
    }
}
