//! A game's share of the Software-Challenge protocol.

use serde::de::DeserializeOwned;

use super::{Closing, Hosted, Verdict};
use crate::formats::text::Malformed;
use crate::formats::xml::Element;

/// A game's XML. It checks form, not rules, and refuses the XML of every other game.
pub(crate) trait Notation: Hosted<View: DeserializeOwned, Score: DeserializeOwned> {
    /// The `gameType` of `<join>` and `<prepare>`.
    const GAME_TYPE: &'static str;

    fn read_state(state: &Element) -> Result<Self::View, Malformed>;

    fn write_state(state: &Self::View) -> Element;

    /// The move that led to a state, if the state names one.
    fn last_move(state: &Self::View) -> Option<Self::Move>;

    /// Reads `<data>`, or another element with a move's class and content.
    fn read_move(data: &Element) -> Result<Self::Move, Malformed>;

    fn write_move(chosen: Self::Move) -> Element;

    /// Drops what the contest's server passes over in a bot's move.
    fn tidy_move(data: &mut Element);

    fn read_result(data: &Element) -> Result<Verdict<Self::Score>, Malformed>;

    fn write_result(result: &Verdict<Self::Score>) -> Result<Element, Malformed>;

    fn closing(result: &Verdict<Self::Score>) -> Result<Closing, Malformed>;
}
