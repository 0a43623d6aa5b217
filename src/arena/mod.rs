//! Many games between bots: starting outside bots, statistics and reports.

mod answer;
mod briefing;
mod child;
mod entrant;
mod faults;
mod lineup;
mod options;
mod pipe;
mod private_server;
mod refereed;
mod replay_folder;
mod report;
mod runner;
mod simulation;
mod tally;
#[cfg(test)]
mod tests;
mod watchdog;

pub(crate) use simulation::{Arguments, simulate};
