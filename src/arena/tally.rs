//! Adding games up.

use super::lineup::Lineup;
use crate::games::{Finish, Playout, Seat};

/// Sums over games. The arrays are in the order of the lineup.
#[derive(Debug, Default)]
pub(super) struct Tally {
    pub(super) games: u64,
    pub(super) moves: u64,
    pub(super) turns: u64,
    pub(super) ties: u64,
    pub(super) unfinished: u64,
    pub(super) wins: [u64; Seat::MAX],
    pub(super) scores: [u64; Seat::MAX],
}

impl Tally {
    pub(super) fn count(&mut self, lineup: &Lineup, number: u32, game: &Playout) {
        self.games += 1;
        self.moves += u64::from(game.moves);
        self.turns += u64::from(game.turns);
        match game.finish {
            Finish::Won(seat) => self.wins[lineup.place(number, seat)] += 1,
            Finish::Tied => self.ties += 1,
            Finish::Unfinished => self.unfinished += 1,
        }
        for seat in lineup.seats() {
            self.scores[lineup.place(number, seat)] += u64::from(game.scores[seat.index()]);
        }
    }

    pub(super) fn plus(self, other: &Self) -> Self {
        Self {
            games: self.games + other.games,
            moves: self.moves + other.moves,
            turns: self.turns + other.turns,
            ties: self.ties + other.ties,
            unfinished: self.unfinished + other.unfinished,
            wins: std::array::from_fn(|place| self.wins[place] + other.wins[place]),
            scores: std::array::from_fn(|place| self.scores[place] + other.scores[place]),
        }
    }
}
