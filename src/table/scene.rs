//! A game's drawings, with what the rules do not know: names, pauses and the clock.

use super::{Game, Sight, Status};
use crate::games::Scene;

impl Game {
    pub(crate) fn ascii(&self, sight: Sight, colour: bool) -> String {
        let clock = self.deadline().map(|deadline| format!("Time runs out at {deadline}.\n"));
        self.play().ascii(&self.scene(sight), colour) + &clock.unwrap_or_default()
    }

    pub(crate) fn svg(&self, sight: Sight) -> String {
        self.play().svg(&self.scene(sight))
    }

    fn scene(&self, sight: Sight) -> Scene<'_> {
        let halted = match self.status() {
            Status::Running => {
                self.has_run_full().then(|| "The history is full; fork the game to play on.".into())
            }
            Status::Waiting => Some("Waiting for players to join.".into()),
            Status::Paused => Some("The game is paused.".into()),
            Status::Finished => {
                Some(format!("Game over. {}", self.verdict().map(|result| result.detail).unwrap_or_default()))
            }
        };
        let names = self.seats().map(|(_, occupant)| occupant.label()).collect();
        Scene { viewer: sight.viewer(self), names, halted }
    }
}
