//! When a game needs a bot or its clock.

use super::{Event, Game, MAX_HISTORY, Moment, Problem, Status};
use crate::games::{AnyMove, Bot, Seat};

/// When a game among bots is due: whenever there is time. Sweeps ask for these apart from the urgent ones.
pub(crate) const AT_LEISURE: Moment = Moment(0);

impl Game {
    pub(crate) fn due_at(&self, now: Moment) -> Option<Moment> {
        if self.status() != Status::Running || self.version() >= MAX_HISTORY {
            return None;
        }
        match self.awaited_bot() {
            Some(_) if self.seats().all(|(_, occupant)| occupant.bot.is_some()) => Some(AT_LEISURE),
            Some(_) => Some(self.updated_at().min(now).max(Moment(1))),
            None => self.deadline(),
        }
    }

    /// Time runs out for the second time in a row, so most likely nobody waits for the bot that stands in.
    pub(crate) fn seems_abandoned(&self) -> bool {
        self.awaited_bot().is_none() && matches!(self.event(), Some(Event::Timeout { .. }))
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
