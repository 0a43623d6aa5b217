//! Earlier versions and entries, from the history.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::Referee;
use crate::archive::SNAPSHOT_INTERVAL;
use crate::store::HistoryRow;
use crate::table::{Code, Entry, Game, Problem};

impl Referee {
    /// `game` as it was at `version`, or without one, as it is.
    pub(crate) async fn version(&self, game: &Arc<Game>, version: Option<u64>) -> Result<Arc<Game>, Problem> {
        let version = version.unwrap_or(game.version().into());
        let unknown = || {
            Code::NotFound.because(format!("there is no version {version}; the newest is {}", game.version()))
        };
        let version =
            u32::try_from(version).ok().filter(|&version| version <= game.version()).ok_or_else(unknown)?;
        if version == game.version() {
            return Ok(game.clone());
        }
        Box::pin(self.versions(game, version..=version)).await?.pop().ok_or_else(Problem::no_such_game)
    }

    /// Rebuilds versions that `game` has reached, from the last snapshot before them.
    pub(super) async fn versions(
        &self,
        game: &Game,
        wanted: RangeInclusive<u32>,
    ) -> Result<Vec<Arc<Game>>, Problem> {
        let rows =
            self.rows(game, wanted.start() / SNAPSHOT_INTERVAL * SNAPSHOT_INTERVAL..=*wanted.end()).await?;
        game.rebuild(&rows, *wanted.start())
    }

    /// Up to `limit` entries after the version `after`, oldest first.
    pub(crate) async fn entries(&self, game: &Game, after: u32, limit: u32) -> Result<Vec<Entry>, Problem> {
        if after >= game.version() {
            return Ok(Vec::new());
        }
        let rows = self.rows(game, after + 1..=after.saturating_add(limit).min(game.version())).await?;
        rows.iter().filter_map(|row| game.entry_in(row).transpose()).collect()
    }

    pub(super) async fn rows(
        &self,
        game: &Game,
        versions: RangeInclusive<u32>,
    ) -> Result<Vec<HistoryRow>, Problem> {
        let rows = self.store.history(game.id(), versions.clone()).await?;
        // Rows go only with their whole game.
        if rows.len() == versions.count() { Ok(rows) } else { Err(Problem::no_such_game()) }
    }
}
