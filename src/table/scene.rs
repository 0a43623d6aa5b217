//! A game's drawings, with what the rules do not know: names, pauses and the clock.

use super::{Ability, Entry, Game, Holder, Sight, Status};
use crate::games::Scene;

const COLUMNS: usize = 80;

impl Game {
    /// `news` are the entries since the viewer's last move.
    pub(crate) fn ascii(&self, sight: Sight, news: &[Entry], colour: bool) -> String {
        let clock = self.deadline().map(|deadline| format!("Time runs out at {deadline}.\n"));
        let notes = [clock, self.told(news, sight), self.example(sight)];
        self.play().ascii(&self.scene(sight), colour) + &notes.into_iter().flatten().collect::<String>()
    }

    pub(crate) fn svg(&self, sight: Sight) -> String {
        self.play().svg(&self.scene(sight))
    }

    fn told(&self, news: &[Entry], sight: Sight) -> Option<String> {
        let heading = if news.first()?.version == 1 { "So far" } else { "Since your last move" };
        let layout = textwrap::Options::new(COLUMNS).initial_indent("  ").subsequent_indent("      ");
        let line =
            |entry: &Entry| textwrap::fill(&entry.narrated(self.about(), sight.viewer(self)), &layout) + "\n";
        Some(format!("{heading}:\n{}", news.iter().map(line).collect::<String>()))
    }

    /// The move has a line of its own, however long, so that it can be copied.
    fn example(&self, sight: Sight) -> Option<String> {
        sight.abilities().find(|ability| matches!(ability, Ability::Move))?;
        let seat =
            if let Some(Holder::Seat(own)) = sight.role { own } else { self.play().awaited().first()? };
        let chosen = serde_json::Value::from(self.with_seat(seat, self.play().example_move(seat)?));
        Some(format!("One move that you can post:\n{chosen}\n"))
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
