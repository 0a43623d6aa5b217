//! How a game's bots choose.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Budget;
use crate::games::{Chance, Rules, Seat};

/// A computer player.
#[derive(
    Debug, Clone, Copy, PartialEq, Serialize, Deserialize, ToSchema, strum::Display, strum::VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Bot {
    /// Picks evenly among the legal moves.
    Random,
    /// Searches for as long as it may think.
    Strong,
}

pub(crate) trait Strategy: Rules {
    /// The strong bot's choice. It must depend only on what `seat` may see.
    fn think(&self, seat: Seat, _budget: &dyn Budget, chance: &mut Chance) -> Option<Self::Move> {
        self.pick_at_random(seat, chance, &mut Vec::new())
    }

    /// The random bot's choice. `scratch` saves an allocation for each move.
    #[inline]
    fn pick_at_random(
        &self,
        seat: Seat,
        chance: &mut Chance,
        scratch: &mut Vec<Self::Move>,
    ) -> Option<Self::Move> {
        scratch.clear();
        self.legal_moves(seat, scratch);
        chance.pick(scratch).copied()
    }
}
