//! `spielleiter tournament`: a club's tournament, whose bots this program starts and minds.

mod enrolment;
mod request;
mod run;
mod seat;
mod table;

pub(crate) use request::{Request, TournamentArguments};
pub(crate) use run::{League, Venue};
pub(crate) use table::table;
