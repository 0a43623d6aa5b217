//! Spreading games over threads.

use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;

use super::lineup::Lineup;
use super::tally::Tally;
use crate::games::Playout;

/// The games that no thread has taken yet.
struct Queue {
    next: AtomicU64,
    games: u32,
    /// How many a thread takes at once. A game can be so short that threads would contend for each one.
    batch: u32,
}

impl Queue {
    fn new(games: u32, threads: u32) -> Self {
        Self { next: AtomicU64::new(0), games, batch: (games / threads / 1000).clamp(1, 64) }
    }

    fn take(&self) -> Option<std::ops::Range<u32>> {
        let first = u32::try_from(self.next.fetch_add(self.batch.into(), Ordering::Relaxed)).ok()?;
        (first < self.games).then(|| first..first.saturating_add(self.batch).min(self.games))
    }

    fn close(&self) {
        self.next.store(self.games.into(), Ordering::Relaxed);
    }
}

/// Calls `play` with each number below `games`. The first error ends the run.
pub(super) fn play_all(
    games: u32,
    threads: u32,
    lineup: &Lineup,
    progress: &(dyn Fn(u64) + Sync),
    play: impl Fn(u32) -> Result<Playout, String> + Sync,
) -> Result<Tally, String> {
    let queue = Queue::new(games, threads);
    let work = || -> Result<Tally, String> {
        let mut tally = Tally::default();
        while let Some(numbers) = queue.take() {
            for number in numbers.clone() {
                tally.count(lineup, number, &play(number).inspect_err(|_| queue.close())?);
            }
            progress(numbers.len() as u64);
        }
        Ok(tally)
    };
    thread::scope(|scope| {
        let workers = (0..threads)
            .map(|_| thread::Builder::new().spawn_scoped(scope, work))
            .collect::<Result<Vec<_>, _>>()
            .inspect_err(|_| queue.close())
            .map_err(|error| format!("cannot start {threads} threads: {error}"))?;
        workers.into_iter().try_fold(Tally::default(), |total, worker| {
            Ok(total.plus(&worker.join().map_err(|_| "a game crashed")??))
        })
    })
}
