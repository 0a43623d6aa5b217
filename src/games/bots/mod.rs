//! What the games' bots share.

pub(super) mod alpha_beta;
pub(super) mod budget;
mod chances;
pub(super) mod coach;
pub(super) mod forecast;
pub(super) mod playout;
mod strategy;
mod transpositions;
#[cfg(test)]
pub(super) mod trials;

pub(crate) use budget::Budget;
pub(crate) use chances::WinChances;
pub(crate) use coach::{Coach, Reason, Review, Step};
pub(crate) use playout::{Finish, MOST_TURNS, Playout};
pub(crate) use strategy::{Bot, Offers, Slips, Strategy};
pub(super) use transpositions::mix;
