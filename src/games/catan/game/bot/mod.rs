//! The strong bot. It deals the cards that it cannot see at random, many times over, and plays each
//! promising move a few rounds on, with every seat following a quick habit.

mod appraisal;
mod appraiser;
mod estate;
mod habit;
mod knowledge;
mod search;
mod spending;
mod survey;
#[cfg(test)]
mod tests;
mod weights;
mod world;

use super::{Catan, Move};
use crate::games::{Budget, Chance, Seat};
use knowledge::Knowledge;

/// The move for a seat that is to move. It makes no offers, so each move brings the end of the turn nearer.
pub(super) fn choose(game: &Catan, seat: Seat, budget: &dyn Budget, chance: &mut Chance) -> Option<Move> {
    search::best_move(&Knowledge::of(game, seat), budget, chance)
}
