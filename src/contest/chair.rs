//! A seat's hold on this instance.

use std::sync::Arc;

use uuid::Uuid;

use super::Door;
use crate::games::Seat;
use crate::table::{Code, Problem};

/// Marks a seat as connected for as long as it lives.
pub(super) struct Chair {
    pub(super) door: Arc<Door>,
    game: Uuid,
    pub(super) seat: Seat,
    /// Whether the client knows a code with which it could come back.
    pub(super) has_code: bool,
}

impl Chair {
    pub(super) fn take(door: &Arc<Door>, game: Uuid, seat: Seat, has_code: bool) -> Result<Self, Problem> {
        if !door.connected.send_if_modified(|seats| seats.insert((game, seat))) {
            return Err(Code::Forbidden.because("that seat is connected already"));
        }
        door.absences.lock().remove(&(game, seat));
        Ok(Self { door: door.clone(), game, seat, has_code })
    }
}

impl Drop for Chair {
    fn drop(&mut self) {
        self.door.connected.send_if_modified(|seats| seats.remove(&(self.game, self.seat)));
    }
}

pub(super) fn room(room_id: &str) -> Result<Uuid, Problem> {
    room_id.trim().parse().map_err(|_| Problem::no_such_game())
}
