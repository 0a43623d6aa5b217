//! The analyses that are under way, and their bounds.

use std::collections::HashSet;

use parking_lot::Mutex;
use quick_cache::sync::Cache;
use tokio::sync::Semaphore;
use uuid::Uuid;

use crate::table::Problem;

/// Beyond this many games, callers are turned away.
pub(super) const GAMES_AT_ONCE: usize = 32;

pub(super) struct Analysts {
    pub(super) under_way: Mutex<HashSet<Uuid>>,
    /// Each is told to the next caller, and after that the work may begin anew.
    pub(super) failures: Cache<Uuid, Problem>,
    /// One piece at a time, so all of them together take one core at most.
    pub(super) turn: Semaphore,
}

impl Default for Analysts {
    fn default() -> Self {
        Self { under_way: Mutex::default(), failures: Cache::new(GAMES_AT_ONCE), turn: Semaphore::new(1) }
    }
}
