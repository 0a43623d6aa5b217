//! What all estimates of one decision share.

use super::survey::Survey;
use super::weights::Weights;
use crate::games::catan::game::Catan;

/// Weighs the positions that can follow soon from one game.
#[derive(Clone, Copy)]
pub(super) struct Appraiser<'a> {
    pub(super) survey: &'a Survey,
    pub(super) weights: &'a Weights,
    /// How much income and sites still count: 1 at first, and less as the end comes near.
    pub(super) future: f32,
    /// The lead that makes a seat e times as likely to win as another.
    pub(super) doubt: f32,
    /// The most cards that a 7 leaves alone.
    pub(super) safe_hand: u16,
}

impl<'a> Appraiser<'a> {
    pub(super) fn new(survey: &'a Survey, weights: &'a Weights, game: &Catan) -> Self {
        let leader = game.island.seats().map(|seat| game.public_points(seat)).max().unwrap_or_default();
        // Eight points are missing after the opening of an ordinary game.
        let left = (f32::from(game.rules.points_to_win.saturating_sub(leader)) / 8.0).min(1.0);
        Self {
            survey,
            weights,
            future: (1.0 - weights.fading * (1.0 - left)).max(0.0),
            doubt: weights.early_doubt * left + weights.late_doubt * (1.0 - left),
            safe_hand: game.rules.discard_limit.into(),
        }
    }
}
