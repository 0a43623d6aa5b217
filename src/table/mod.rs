//! One hosted game as a pure value: seats, events, preconditions, rights, tokens and options.
//!
//! It knows nothing of locks, SQL, HTTP or TCP, and is told the time.

mod abilities;
mod action;
mod choices;
mod club;
mod draft;
mod due;
mod entry;
mod game;
mod member;
mod metadata;
mod name;
mod narration;
mod notice;
mod occupant;
mod options;
mod preconditions;
mod problem;
mod rating;
mod result;
mod retention;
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
pub(crate) use draft::{Draft, NewGame, Seed, WrittenSeed};
pub(crate) use entry::{Entry, Event, MAX_HISTORY};
pub(crate) use game::{Access, Game, Version};
pub(crate) use member::{Channel, ClubToken, Member, PlayerId, TokenRole};
pub(crate) use metadata::Metadata;
pub(crate) use name::{MAX_NAME_CHARS, Name};
pub(crate) use notice::{ClubEventType, Notice};
pub(crate) use occupant::{NewSeat, Occupant};
pub(crate) use options::{MOVE_TIME_MS, THINK_MS, Timing, default_options};
pub(crate) use preconditions::Expected;
pub(crate) use problem::{Advice, Code, Problem};
pub(crate) use rating::rate;
pub(crate) use result::{Outcome, Score};
pub(crate) use retention::Retention;
pub(crate) use rights::{Administration, Admission, Grant, Management, Membership, Right};
pub(crate) use setup::{ClubTie, Setup};
pub(crate) use time::Moment;
pub(crate) use token::{Holder, Keys, Mint, Token, TokenHash, random_bytes};
pub(crate) use transitions::{Clock, Status, Table};
pub(crate) use visit::{Credential, Policy, Visit};
