//! One hosted game as a pure value: seats, events, preconditions, rights, tokens and options.
//!
//! It knows nothing of locks, SQL, HTTP or TCP, and is told the time.

mod abilities;
mod action;
mod choices;
mod draft;
mod due;
mod entry;
mod game;
mod name;
mod narration;
mod occupant;
mod options;
mod preconditions;
mod problem;
mod result;
pub(crate) mod rights;
mod scene;
mod seating;
mod setup;
mod time;
mod token;
mod transitions;
mod visit;

pub(crate) use abilities::{Ability, Sight};
pub(crate) use action::Action;
pub(crate) use choices::SeatedMove;
pub(crate) use draft::{Draft, NewGame};
pub(crate) use entry::{Entry, Event, MAX_HISTORY};
pub(crate) use game::{Access, Game, Version};
pub(crate) use name::{MAX_NAME_CHARS, Name};
pub(crate) use occupant::{NewSeat, Occupant};
pub(crate) use options::{THINK_MS, Timing, default_options};
pub(crate) use preconditions::Expected;
pub(crate) use problem::{Advice, Code, Problem};
pub(crate) use result::Score;
pub(crate) use rights::{Admission, Grant, Right};
pub(crate) use setup::Setup;
pub(crate) use time::Moment;
pub(crate) use token::{Holder, Keys, Mint, Token, TokenHash, random_bytes};
pub(crate) use transitions::{Clock, Status, Table};
pub(crate) use visit::{Credential, Policy, Visit};
