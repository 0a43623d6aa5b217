//! The command `simulate`.

use std::io::{self, Write};

use super::{progress, shutdown};
use crate::arena::{self, Arguments};

/// Plays the games and prints the result. An error is one line for the user.
pub(super) fn run(arguments: Arguments) -> Result<(), String> {
    let bar = progress::bar(arguments.most_games().into());
    let report = arena::simulate(&arguments, &|done| bar.inc(done), || Ok(Box::pin(shutdown::signal()?)));
    bar.finish_and_clear();
    let report = report?;
    let text = if arguments.json { serde_json::json!(report).to_string() } else { report.to_string() };
    match writeln!(io::stdout(), "{text}") {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(format!("cannot print the result: {error}"))
        }
        _ if report.interrupted => Err("interrupted".into()),
        _ => Ok(()),
    }
}
