//! What the games' bots share.

pub(super) mod alpha_beta;
pub(super) mod budget;
pub(super) mod playout;
mod strategy;
mod transpositions;

pub(crate) use budget::Budget;
pub(crate) use playout::{Finish, MOST_TURNS, Playout};
pub(crate) use strategy::{Bot, Strategy};
pub(super) use transpositions::mix;
