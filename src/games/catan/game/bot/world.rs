//! One imagined game, in which a move is tried.

use super::appraiser::Appraiser;
use super::habit::Habit;
use super::weights::FORECAST;
use crate::games::catan::game::luck::Luck;
use crate::games::catan::game::{Catan, Move};
use crate::games::{Chance, Hosted, Seat};

/// What a win loses for each turn that it takes, so that the bot does not dawdle when it is sure.
const HASTE: f32 = 0.002;

/// One guess at all that is hidden or yet to be drawn.
#[derive(Clone)]
pub(super) struct World {
    game: Catan,
    /// The dice are apart from the other draws, so that they fall alike whichever move is tried.
    dice: Chance,
    draws: Chance,
}

impl World {
    pub(super) fn new(game: Catan, chance: &mut Chance) -> Self {
        Self { game, dice: chance.fork(), draws: chance.fork() }
    }

    /// The winning chance of `seat` as the turn ends, and its mean over the next `rounds`.
    pub(super) fn trial(mut self, habit: &mut Habit, seat: Seat, chosen: Move, rounds: u32) -> [f32; 2] {
        let (first_turn, mover) = (self.game.turn, self.game.current);
        let appraiser = habit.appraiser(&self.game);
        // The turn is judged before it is ended, while a card that was just bought is still any card.
        if chosen != Move::EndTurn {
            self.play(seat, chosen);
            self.play_until(habit, |game, next| {
                next == Move::EndTurn || (game.current, game.turn) != (mover, first_turn)
            });
        }
        let soon = appraiser.winning_chance(&self.game, seat);
        if chosen == Move::EndTurn {
            self.play(seat, chosen);
        }
        let mut later = 0.0;
        for round in 1..=rounds {
            let end = first_turn.saturating_add(1 + round * u32::from(self.game.island.seat_count));
            self.play_until(habit, |game, _| game.turn >= end);
            let chance =
                Appraiser::new(appraiser.survey, &FORECAST, &self.game).winning_chance(&self.game, seat);
            later += chance * (1.0 - HASTE * (self.game.turn - first_turn) as f32) / rounds as f32;
        }
        [soon, later]
    }

    /// Follows the habit until the game is over, or `stops` at a game and the move that is due in it.
    fn play_until(&mut self, habit: &mut Habit, stops: impl Fn(&Catan, Move) -> bool) {
        while let Some(seat) = self.game.awaited().first() {
            let next = habit.choose(&self.game, seat).filter(|&next| !stops(&self.game, next));
            if !next.is_some_and(|next| self.play(seat, next)) {
                break;
            }
        }
    }

    /// Whether the move was legal.
    fn play(&mut self, seat: Seat, chosen: Move) -> bool {
        let chance = if matches!(chosen, Move::Roll { .. }) { &mut self.dice } else { &mut self.draws };
        self.game.play(seat, chosen, Luck::Fresh(chance)).is_ok()
    }
}
