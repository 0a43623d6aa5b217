//! Whole games as files.

use std::sync::Arc;

use super::{Created, Referee};
use crate::archive::{self, Imported};
use crate::table::rights::Copy;
use crate::table::{Admission, Clock, Grant, MAX_HISTORY, Moment, Problem};

impl Referee {
    pub(crate) async fn export(&self, grant: &Grant<Copy>) -> Result<String, Problem> {
        let game = grant.game().clone();
        let (first, entries) =
            (self.version(&game, Some(0)).await?, self.entries(&game, 0, MAX_HISTORY).await?);
        in_background(move || archive::write_export(&game, &first, &entries)).await
    }

    pub(crate) async fn replay(&self, grant: &Grant<Copy>) -> Result<String, Problem> {
        let game = grant.game();
        game.notation()?;
        archive::write_replay(game, &self.versions(game, 0..=game.version()).await?)
    }

    /// Takes an export or a contest replay.
    pub(crate) async fn import(
        self: &Arc<Self>,
        admission: &Admission,
        file: Vec<u8>,
    ) -> Result<Created, Problem> {
        let Imported { mut newest, earlier } =
            in_background(move || archive::read_import(&file, Moment::now())).await?;
        // The time that the file lay about is nobody's fault.
        newest.table.clock = Clock::Off;
        newest.table.wind_clock(&newest.setup, Moment::now());
        self.launch(admission, newest, earlier).await
    }
}

/// For work that would hold up the other requests of a worker.
async fn in_background<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Problem> + Send + 'static,
) -> Result<T, Problem> {
    tokio::task::spawn_blocking(work).await.map_err(Problem::internal)?
}
