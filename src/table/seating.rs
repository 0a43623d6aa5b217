//! Taking a seat.

use std::sync::Arc;

use super::{Code, Event, Game, Holder, Moment, Name, Problem, Token};
use crate::games::Seat;

impl Game {
    pub(crate) fn open_seat(&self, wanted: Option<Seat>) -> Result<Seat, Problem> {
        let found = self
            .seats()
            .find(|&(seat, occupant)| occupant.open && wanted.is_none_or(|wanted| wanted == seat));
        let detail = if wanted.is_some() { "that seat is not open" } else { "no seat of this game is open" };
        found.map(|(seat, _)| seat).ok_or_else(|| Code::NoOpenSeat.because(detail))
    }

    pub(crate) fn joined(
        &self,
        seat: Seat,
        name: &Option<Name>,
        token: Option<&Token>,
        now: Moment,
    ) -> Result<Self, Problem> {
        let event = Event::Join { seat, name: name.clone() };
        self.check_event(&event)?;
        let mut next = self.after(event, now);
        if let Some(token) = token {
            Arc::make_mut(&mut next.access).keys.set(Holder::Seat(seat), token);
        }
        Ok(next)
    }
}
