//! The island, and what the tests of both kinds share.

mod land;
mod longest_road;
pub(super) mod moves;
mod sandbox;
pub(super) mod setup;
pub(super) mod trails;
