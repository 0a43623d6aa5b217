//! Many games between bots: starting outside bots, statistics and reports.

mod answer;
mod briefing;
mod child;
mod comparison;
mod entrant;
mod faults;
mod league;
mod lineup;
mod luck;
mod options;
mod pipe;
mod piped_seats;
mod private_server;
mod recorded;
mod refereed;
mod replay_folder;
mod report;
mod runner;
mod sample;
mod simulation;
mod sprt;
#[cfg(test)]
mod statistics_tests;
mod stop;
mod tally;
mod terms;
#[cfg(test)]
mod tests;
mod times;
mod watchdog;

#[cfg(fuzzing)]
pub(crate) use answer::Answer;
pub(crate) use league::{League, Request, TournamentArguments, Venue, table};
pub(crate) use simulation::{Arguments, simulate};
