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
        let winner = result::winner(verdict)?;
        let loser = verdict.scores.iter().find(|score| Some(score.seat) != winner);
        let loser = loser.map_or("", |score| score.name.as_deref().unwrap_or(score.seat.capitals()));
        let (forfeit, cause) = known.unwrap_or_else(|| guess_forfeit(&verdict.detail, loser));
        Ok(Closing {
            names: named.collect(),
            winner: winner.map(super::state::Team::seat),
            forfeit: (!verdict.regular).then_some(forfeit),
            cause: cause.filter(|cause| !cause.is_empty()).map(Into::into),
        })
    }
}

/// Other servers word their forfeits differently. The cause is only what our own sentence will not say.
fn guess_forfeit<'a>(text: &'a str, loser: &str) -> (Forfeit, Option<&'a str>) {
    // A name may hold a colon, or one of the words.
    let is_whole_word = |(before, after): &(&str, &str)| {
        !before.ends_with(char::is_alphanumeric) && !after.starts_with(char::is_alphanumeric)
    };
    let mut around = text.match_indices(loser).map(|(at, name)| (&text[..at], &text[at + name.len()..]));
    let (before, after) = around.find(is_whole_word).unwrap_or(("", text));
    let (rest, cause) = after.split_once(": ").map_or((after, None), |(rest, cause)| (rest, Some(cause)));
    let sentence = format!("{before} {rest}").to_lowercase();
    let mentions = |words: &[&str]| words.iter().any(|word| sentence.contains(word));
    if mentions(&["zeit", "sekunden", "timeout"]) {
        (Forfeit::Timeout, cause)
    } else if mentions(&["verlassen", "verbindung"]) {
        (Forfeit::Disconnected, cause)
    } else {
        (Forfeit::RuleViolation, cause.or((after == text).then_some(text)))
    }
}
