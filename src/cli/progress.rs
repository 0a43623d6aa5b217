//! The progress bar of the commands that work through many games.

use indicatif::{ProgressBar, ProgressStyle};

/// It draws on standard error, and only if that is a terminal.
pub(crate) fn bar(games: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} games, {eta} left");
    let bar = ProgressBar::new(games).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    bar.tick();
    bar
}
