//! Round robins among a club's players.

mod csv;
mod director;
mod manage;
mod plan;
mod report;
mod schedule;
mod tables;

pub(super) use director::direct_for_ever;
pub(crate) use plan::NewTournament;
pub(crate) use report::{Tournament, TournamentSummary};
