//! When a game needs a bot or its clock.

use std::time::Duration;

use super::{Event, Game, Moment, Problem};
use crate::games::{Absence, AnyMove, Bot, Seat};

/// When a bot's move is due if nobody waits for it: whenever there is time.
const AT_LEISURE: Moment = Moment(0);

impl Game {
    pub(crate) fn due_at(&self, now: Moment) -> Option<Moment> {
        if self.to_move().is_empty() {
            return None;
        }
        match self.awaited_bot() {
            _ if self.deserter().is_some() => Some(self.updated_at().min(now)),
            Some(_) if self.is_unattended() => Some(AT_LEISURE),
            Some(_) => Some(self.updated_at().min(now).max(Moment(1))),
            None => self.deadline(),
        }
    }

    /// Each seat is a bot's or has let the clock make its last move, so most likely nobody waits for the next.
    pub(crate) fn is_unattended(&self) -> bool {
        self.seats().all(|(_, occupant)| occupant.bot.is_some() || occupant.timeouts_in_a_row > 0)
    }

    /// The next version, if a seat has lost by running out of time.
    pub(crate) fn lost_on_time(&self, now: Moment) -> Option<Self> {
        let is_late =
            self.about().absence == Absence::Loses && self.deadline()? <= now && self.awaited_bot().is_none();
        let seat = self.play().awaited().first().filter(|_| is_late)?;
        Some(self.after(Event::Timeout { seat, played: None }, now))
    }

    pub(crate) fn think_time(&self, seat: Seat) -> Duration {
        let own = self.occupant(seat).and_then(|occupant| occupant.think_ms);
        own.map_or(self.setup.timing.think_time(), |milliseconds| Duration::from_millis(milliseconds.into()))
    }

    pub(crate) fn awaited_bot(&self) -> Option<(Seat, Bot)> {
        self.play().awaited().find_map(|seat| Some((seat, self.table.bot(seat)?)))
    }

    /// The next version, after a bot's move for its own seat or for a late one.
    pub(crate) fn after_bot(&self, seat: Seat, chosen: &dyn AnyMove, now: Moment) -> Result<Self, Problem> {
        let (play, played) =
            self.play().apply_for_bot(seat, chosen, &mut self.next_chance()).map_err(Problem::internal)?;
        let event = match self.table.bot(seat) {
            Some(_) => Event::Move { seat: Some(seat), played },
            None => Event::Timeout { seat, played: Some(played) },
        };
        Ok(self.after_move(event, play, now))
    }
}
