//! The rules of the games, without I/O.
//!
//! ```
//! use spielleiter::games::hase_und_igel::HaseUndIgel;
//! use spielleiter::games::{Chance, Rules};
//!
//! let mut chance = Chance::new("any seed", 0);
//! let mut game = HaseUndIgel::new(2, &Default::default(), &mut chance)?;
//! let mut moves = Vec::new();
//! while let Some(seat) = game.to_move().first() {
//!     moves.clear();
//!     game.legal_moves(seat, &mut moves);
//!     let chosen = *chance.pick(&moves).ok_or("a seat to move has a move")?;
//!     game.apply(seat, chosen, &mut chance)?;
//! }
//! assert!(game.winner().is_some());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod blokus;
mod bots;
pub mod catan;
mod chance;
mod drawing;
pub mod hase_und_igel;
mod host;
mod kinds;
mod piranhas;
mod rules;
mod seat;
mod teams;

pub(crate) use bots::{
    Bot, Budget, Coach, Finish, MOST_TURNS, Offers, Playout, Reason, Review, Slips, Step, Strategy,
    WinChances,
};
pub(crate) use catan::Statistics;
pub use chance::Chance;
pub(crate) use host::{
    About, Absence, AnyMove, AnyNotation, Closing, Draw, Ending, Explained, Forfeit, Hosted, Kind, Memento,
    Narrate, Notation, Play, Played, Ranking, Rejection, Report, ReportForm, Scene, Schemas, Store, Verdict,
    WrittenMove, of_kind, placeholders,
};
pub(crate) use kinds::{
    KINDS, contest_kind, contest_kinds, game_type_of, in_any_notation, kind_called, kind_of_move,
    kind_of_result, kind_of_state,
};
pub use rules::{InvalidSetup, Rules};
pub(crate) use seat::BySeat;
pub use seat::{Seat, Seats, Viewer};

#[cfg(test)]
mod tests;
