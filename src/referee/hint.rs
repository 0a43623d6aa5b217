//! The strong bot's advice.

use std::sync::Arc;

use super::Referee;
use crate::games::{AnyMove, Bot, Chance, Seat};
use crate::table::rights::Play;
use crate::table::{Grant, Problem};

impl Referee {
    /// Its choice for the caller's seat, from what that seat can see.
    pub(crate) async fn hint(&self, grant: &Grant<Play>) -> Result<(Seat, Arc<dyn AnyMove>), Problem> {
        let (game, seat) = (grant.game(), grant.seat_to_advise()?);
        let _permit = self.hints.try_acquire().map_err(|_| Problem::busy())?;
        let thread = self.hint_threads.clone().acquire_owned().await.ok();
        // Not the game's own chance, so that a hint can betray nothing of it.
        let chance = Chance::new("hint", game.version().into());
        Ok((seat, self.thinkers.choose(game, Bot::Strong, seat, chance, thread).await?))
    }
}
