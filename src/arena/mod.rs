//! Many games between bots: starting outside bots, statistics and reports.

mod child;
mod faults;
mod lineup;
mod options;
mod private_server;
mod refereed;
mod replay_folder;
mod report;
mod runner;
mod simulation;
mod tally;
#[cfg(test)]
mod tests;

pub(crate) use simulation::{Arguments, simulate};
