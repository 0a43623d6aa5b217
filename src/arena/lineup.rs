//! Who plays, and in which seat.

use super::entrant::Entrant;
use crate::games::{About, Bot, Seat, Seats};

/// As many entrants as a table of the kind can seat, in the order given.
pub(super) struct Lineup(Vec<Entrant>);

impl Lineup {
    pub(super) fn read(about: &About, given: &[String], usual_ms: u32) -> Result<Self, String> {
        if !about.has_turns() {
            return Err(format!("--kind: {} has no turns and no winner, so bots cannot play it", about.kind));
        }
        let entrants = given.iter().map(|bot| Entrant::read(bot, usual_ms)).collect::<Result<Vec<_>, _>>();
        let entrants = entrants.map_err(|cause| format!("--bots: {cause}"))?;
        about.check_seats(entrants.len()).map_err(|_| {
            format!("--bots: {} takes {} bots, not {}", about.kind, about.seat_range(), entrants.len())
        })?;
        Ok(Self(entrants))
    }

    pub(super) fn entrants(&self) -> &[Entrant] {
        &self.0
    }

    /// The one thinking time of its strong bots. A refereed game has no other.
    pub(super) fn common_think_ms(&self) -> Result<Option<u32>, String> {
        let mut times = self
            .0
            .iter()
            .filter(|entrant| entrant.bot() == Some(Bot::Strong))
            .map(|entrant| entrant.think_ms);
        let first = times.next();
        if times.all(|time| Some(time) == first) {
            Ok(first)
        } else {
            Err("--replays needs one thinking time for all strong bots".into())
        }
    }

    pub(super) fn seats(&self) -> Seats {
        Seats::table(self.0.len())
    }

    /// The place in the lineup of whoever has `seat` in game `number`.
    pub(super) fn place(&self, number: u32, seat: Seat) -> usize {
        (number as usize % self.0.len() + seat.index()) % self.0.len()
    }

    pub(super) fn entrant(&self, number: u32, seat: Seat) -> &Entrant {
        &self.0[self.place(number, seat)]
    }
}
