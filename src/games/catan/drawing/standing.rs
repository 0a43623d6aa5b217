//! What a drawing says beside the island.

use crate::games::catan::{Cards, Colour};

/// The options of a game that its players must bear in mind.
#[derive(Clone, Copy)]
pub(crate) struct Settings {
    pub(crate) points_to_win: u8,
    pub(crate) manual_chance: bool,
}

/// One seat's part of the scoreboard.
pub(super) struct Standing {
    pub(super) seat: Colour,
    /// Empty if it has none.
    pub(super) name: String,
    pub(super) has_turn: bool,
    pub(super) points: u8,
    /// Each with its heading. All seats have the same headings.
    pub(super) figures: Vec<(&'static str, u16)>,
    pub(super) awards: Vec<&'static str>,
    /// Its resources, if the viewer may see them.
    pub(super) hand: Option<Cards>,
}
