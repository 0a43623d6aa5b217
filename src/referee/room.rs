//! The operator's cap on what is stored, and tidying the store.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use super::Referee;
use crate::table::{Code, Problem};

const MEASURE_INTERVAL: Duration = Duration::from_secs(1);
const TIDY_INTERVAL: Duration = Duration::from_secs(60);

/// In percent of the cap. The games that exist get some more, so that they can end.
#[derive(Clone, Copy)]
pub(super) enum Room {
    ForGames = 100,
    ForMoves = 110,
}

impl Referee {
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

    pub(super) async fn tidy_store(self: Arc<Self>) {
        loop {
            let _ = self.store.tidy().await;
            tokio::time::sleep(TIDY_INTERVAL).await;
        }
    }
}
