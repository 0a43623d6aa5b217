//! The command line.

mod command;
mod database;
mod files;
mod flags;
mod logging;
mod output;
mod progress;
mod properties;
mod serve;
mod server;
mod shutdown;
mod simulate;
mod upkeep;

pub use command::run;
pub use server::{Server, StartError};
