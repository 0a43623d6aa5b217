//! The strong bot's advice.

use std::sync::Arc;

use super::Referee;
use super::thinkers::Urgency;
use crate::games::{AnyMove, Bot, Chance, Seat};
use crate::table::rights::Play;
use crate::table::{Grant, Problem};

impl Referee {
    /// Its choice for the caller's seat, from what that seat can see.
    pub(crate) async fn hint(&self, grant: &Grant<Play>) -> Result<(Seat, Arc<dyn AnyMove>), Problem> {
        grant.forbid_aids()?;
        let (game, seat) = (grant.game(), grant.seat_to_advise()?);
        let cached = self.games.get(game.id());
        let _permits = cached
            .hints
            .try_acquire()
            .and_then(|own| Ok((own, self.hints.try_acquire()?)))
            .map_err(|_| Problem::busy())?;
        // Not the game's own chance, so that a hint can betray nothing of it.
        let chance = Chance::new("hint", game.version().into());
        Ok((
            seat,
            self.thinkers.choose((game, &cached.account, Urgency::Person), Bot::Strong, seat, chance).await?,
        ))
    }
}
