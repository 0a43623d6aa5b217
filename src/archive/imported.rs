//! A game that has been read from a file, and is not stored yet.

use crate::store::HistoryRow;
use crate::table::{Code, Game, Problem};

pub(crate) struct Imported {
    pub(crate) newest: Game,
    /// The history before that version.
    pub(crate) earlier: Vec<HistoryRow>,
}

impl Imported {
    pub(super) fn starting(game: Game) -> Self {
        Self { newest: game, earlier: Vec::new() }
    }

    pub(super) fn push(&mut self, next: Game) -> Result<(), Problem> {
        self.earlier.push(std::mem::replace(&mut self.newest, next).history_row(None)?);
        Ok(())
    }
}

pub(super) fn invalid(detail: String) -> Problem {
    Code::InvalidReplay.because(detail)
}
