//! A game's description of itself.

use crate::games::{InvalidSetup, Seat};

#[derive(Debug)]
pub(crate) struct About {
    /// Its name in the API.
    pub(crate) kind: &'static str,
    pub(crate) title: &'static str,
    /// The names of its seats, in the order of play.
    pub(crate) seats: &'static [&'static str],
    pub(crate) min_seats: usize,
    /// For a game whose creator lists no seats.
    pub(crate) default_seats: usize,
    pub(crate) hidden_cards: bool,
    pub(crate) absence: Absence,
}

/// What happens when a seat resigns or runs out of time.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Absence {
    Loses,
    BotStandsIn,
    /// The game has no turns and no end, so no bots, clocks or resignations either.
    Irrelevant,
}

impl About {
    pub(crate) fn seat_name(&self, seat: Seat) -> &'static str {
        self.seats.get(seat.index()).copied().unwrap_or_default()
    }

    pub(crate) fn seat_called(&self, name: &str) -> Option<Seat> {
        self.seats.iter().position(|known| known.eq_ignore_ascii_case(name.trim())).and_then(Seat::at)
    }

    pub(crate) fn has_turns(&self) -> bool {
        self.absence != Absence::Irrelevant
    }

    pub(crate) fn check_seats(&self, count: usize) -> Result<(), InvalidSetup> {
        if (self.min_seats..=self.seats.len()).contains(&count) {
            return Ok(());
        }
        Err(InvalidSetup::Options(format!(
            "seats: {} takes {} seats, not {count}",
            self.kind,
            self.seat_range()
        )))
    }

    /// "2", or "3 to 4".
    pub(crate) fn seat_range(&self) -> String {
        let (fewest, most) = (self.min_seats, self.seats.len());
        if fewest == most { most.to_string() } else { format!("{fewest} to {most}") }
    }
}
