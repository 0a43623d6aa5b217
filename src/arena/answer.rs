//! The line with which a `pipe:` bot answers a turn.

use std::sync::Arc;

use serde_json::Value;

use crate::formats::json;
use crate::formats::text::{decode, quote};
use crate::games::{AnyMove, Kind};

pub(super) const DEBUGGING_ADVICE: &str =
    "standard output is only for one answer to each turn, so print debugging text to standard error";

#[derive(Debug, PartialEq)]
pub(crate) enum Answer {
    /// Into the turn's `legal_moves`.
    Index(usize),
    Move(Value),
}

impl Answer {
    /// An error tells the bot's author what is wrong.
    pub(crate) fn read(line: &[u8]) -> Result<Self, String> {
        let text = decode(line).map_err(|cause| format!("its answer cannot be read: {cause}"))?;
        let text = text.trim();
        let answer = match json::parse(text) {
            Ok(chosen @ Value::Object(_)) => Some(Self::Move(chosen)),
            Ok(other) => json::whole_number(&other).and_then(|index| index.try_into().ok()).map(Self::Index),
            Err(cause) if text.starts_with('{') => {
                return Err(format!("it printed {}: {cause}; {DEBUGGING_ADVICE}", quote(text)));
            }
            Err(_) => None,
        };
        answer.ok_or_else(|| {
            format!("it printed {}, which is neither a move nor an index; {DEBUGGING_ADVICE}", quote(text))
        })
    }

    /// The move that is meant. One that is written out may still be illegal.
    pub(crate) fn into_move(
        self,
        kind: &dyn Kind,
        legal_moves: &[Value],
    ) -> Result<Arc<dyn AnyMove>, String> {
        let chosen = match &self {
            Self::Index(index) => legal_moves.get(*index).ok_or_else(|| {
                let last = legal_moves.len().saturating_sub(1);
                format!("it answered {index}, but the indexes of legal_moves went from 0 to {last}")
            })?,
            Self::Move(chosen) => chosen,
        };
        kind.read_move(chosen)
            .map_err(|cause| format!("it answered {}, which is no move: {cause}", quote(&chosen.to_string())))
    }
}
