//! The strong bot: alpha-beta search, which judges a position by how many moves each hare still needs.

mod duel;
mod evaluation;
mod race;
#[cfg(test)]
mod tests;

use super::{HaseUndIgel, Move};
use crate::games::Budget;
use crate::games::bots::alpha_beta;

/// The move for the hare whose turn it is, in a game that is not over.
pub(super) fn choose(game: &HaseUndIgel, budget: &dyn Budget) -> Option<Move> {
    alpha_beta::best_move(game, evaluation::Evaluation::new, budget)
}
