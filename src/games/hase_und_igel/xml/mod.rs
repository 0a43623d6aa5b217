//! Hase und Igel in the XML of the Software-Challenge.

mod moves;
mod result;
mod state;
mod words;

use strum::VariantArray;

use super::position::Position;
use super::result::Score;
use super::{HaseUndIgel, Move};
use crate::formats::text::Malformed;
use crate::formats::xml::Element;
use crate::games::{Closing, Forfeit, Notation, Verdict};

impl Notation for HaseUndIgel {
    const GAME_TYPE: &str = "swc_2025_hase_und_igel";

    fn read_state(element: &Element) -> Result<Position, Malformed> {
        state::read(element)
    }

    fn write_state(position: &Position) -> Element {
        state::write(position)
    }

    fn last_move(position: &Position) -> Option<Move> {
        position.last_move
    }

    fn read_move(data: &Element) -> Result<Move, Malformed> {
        moves::read_move(data)
    }

    fn write_move(chosen: Move) -> Element {
        moves::write("data", chosen.into())
    }

    fn tidy_move(data: &mut Element) {
        moves::tidy(data);
    }

    fn read_result(data: &Element) -> Result<Verdict<Score>, Malformed> {
        result::read(data)
    }

    fn write_result(verdict: &Verdict<Score>) -> Result<Element, Malformed> {
        result::write(verdict)
    }

    fn closing(verdict: &Verdict<Score>) -> Result<Closing, Malformed> {
        let named = verdict.scores.iter().filter_map(|score| {
            Some((score.seat.seat(), score.name.clone().filter(|name| name != score.seat.capitals())?))
        });
        let known = super::result::recognise(&verdict.detail).and_then(|(reason, cause)| {
            Some((*Forfeit::VARIANTS.iter().find(|&known| <&str>::from(known) == reason)?, cause))
        });
        let (forfeit, cause) = known.unwrap_or((guess_forfeit(&verdict.detail), Some(&verdict.detail)));
        Ok(Closing {
            names: named.collect(),
            winner: result::winner(verdict)?.map(super::state::Team::seat),
            forfeit: (!verdict.regular).then_some(forfeit),
            cause: cause.filter(|cause| !cause.is_empty()).map(Into::into),
        })
    }
}

/// Other servers word their forfeits differently.
fn guess_forfeit(text: &str) -> Forfeit {
    let text = text.to_lowercase();
    let mentions = |words: &[&str]| words.iter().any(|word| text.contains(word));
    if mentions(&["zeit", "sekunden", "timeout"]) {
        Forfeit::Timeout
    } else if mentions(&["verlassen", "verbindung"]) {
        Forfeit::Disconnected
    } else {
        Forfeit::RuleViolation
    }
}
