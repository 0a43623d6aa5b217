//! A game's boards.

use serde::Serialize;
use utoipa::ToSchema;

use crate::games::Viewer;

/// What a drawing shows beside the state.
pub(crate) struct Scene<'a> {
    pub(crate) viewer: Viewer,
    /// One for each seat. They are users' text, without control characters.
    pub(crate) names: Vec<Option<&'a str>>,
    /// Says why nobody may move: the game is waiting, paused or over. It may hold users' text.
    pub(crate) halted: Option<String>,
}

pub(crate) trait Draw {
    /// The board as JSON, with the geometry that a front end needs.
    type Board: Serialize + ToSchema;

    fn board(&self) -> Self::Board;

    /// With `colour`, the drawing has ANSI colour codes.
    fn ascii(&self, scene: &Scene, colour: bool) -> String;

    fn svg(&self, scene: &Scene) -> String;
}
