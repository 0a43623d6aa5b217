//! What the Software-Challenge's games share in every season: two teams, and the form of a result.

pub(super) mod closing;
mod score;
mod team;
mod verdict;
pub(super) mod words;
pub(super) mod xml;

pub(super) use score::{Entry, TeamScore};
pub(super) use team::Team;
pub(super) use verdict::judge;
