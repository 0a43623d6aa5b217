//! What the games' drawings share: text for terminals, and SVG.

mod canvas;
mod line;
mod note;
pub(super) mod svg;
#[cfg(test)]
pub(super) mod testing;
mod width;

pub(super) use canvas::Canvas;
pub(super) use line::{Ink, Line, print};
pub(super) use note::Note;
pub(super) use width::{columns, pad, shorten, wrap};

use super::{Scene, Seat};

impl Scene<'_> {
    /// The name of the player on `seat` in at most `columns`. It is empty if there is none.
    pub(super) fn short_name(&self, seat: Seat, columns: usize) -> String {
        shorten(self.names.get(seat.index()).copied().flatten().unwrap_or_default(), columns)
    }
}
