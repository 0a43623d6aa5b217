//! The operator's cap on what is stored, and tidying the store.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use super::Referee;
use crate::table::{Code, Problem};

const MEASURE_INTERVAL: Duration = Duration::from_secs(1);
const TIDY_INTERVAL: Duration = Duration::from_secs(60);

const TIME_TO_COUNT: Duration = Duration::from_secs(1);

/// In percent of the cap. The games that exist get some more, so that they can end.
#[derive(Clone, Copy)]
pub(super) enum Room {
    ForGames = 100,
    ForMoves = 110,
}

impl Referee {
    pub(crate) fn check_room_for_more(&self) -> Result<(), Problem> {
        self.check_room(Room::ForGames)
    }

    pub(super) fn check_room(&self, room: Room) -> Result<(), Problem> {
        match self.policy.max_stored {
            Some(cap)
                if self.stored_bytes.load(Ordering::Relaxed) >= (cap / 100).saturating_mul(room as u64) =>
            {
                Err(Code::StorageFull
                    .because("the server stores as much as its operator allows; deleting games makes room"))
            }
            _ => Ok(()),
        }
    }

    /// Requests and `/readyz` report an outage, and the next round tries again.
    pub(super) async fn measure_store(self: Arc<Self>) {
        loop {
            if let Ok(bytes) = self.store.size().await {
                let had_room = self.check_room(Room::ForGames).is_ok();
                self.stored_bytes.store(bytes.unsigned_abs(), Ordering::Relaxed);
                if had_room && self.check_room(Room::ForGames).is_err() {
                    tracing::warn!(bytes, "the database has reached --max-stored, and takes no new games");
                }
            }
            tokio::time::sleep(MEASURE_INTERVAL).await;
        }
    }

    /// Brings the metrics of what is stored up to date. Counting takes longer the more there is, so it may
    /// take a hundredth of the time. In an outage the old figures stay.
    pub(crate) async fn count_stored(&self) {
        let (Ok(mut next), started) = (self.next_count.try_lock(), Instant::now()) else { return };
        if started < *next {
            return;
        }
        *next = started + 100 * TIME_TO_COUNT;
        let count = async { tokio::try_join!(self.store.count_games(), self.store.size()) };
        if let Ok(Ok((games, bytes))) = tokio::time::timeout(TIME_TO_COUNT, count).await {
            self.metrics.stored_games.set(games);
            self.metrics.stored_bytes.set(bytes);
            *next = started + 100 * started.elapsed();
        }
    }

    pub(super) async fn tidy_store(self: Arc<Self>) {
        loop {
            let _ = self.store.tidy().await;
            tokio::time::sleep(TIDY_INTERVAL).await;
        }
    }
}
