//! A connection in a seat.

mod cues;
mod moves;

pub(super) use cues::Player;
