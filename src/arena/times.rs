//! The flags for the time that bots have.

use std::time::Duration;

use clap::value_parser;

use crate::table::THINK_MS;

#[derive(Debug, clap::Args)]
pub(super) struct Times {
    /// How many milliseconds a built-in bot may think about a move
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u32).range(i64::from(*THINK_MS.start())..=i64::from(*THINK_MS.end())))]
    pub(super) think_ms: u32,
    /// How many milliseconds a pipe: bot may take for a move
    #[arg(long, value_name = "N", default_value_t = 2000, value_parser = value_parser!(u32).range(1..))]
    move_time_ms: u32,
}

impl Times {
    pub(super) fn move_time(&self) -> Duration {
        Duration::from_millis(self.move_time_ms.into())
    }
}
