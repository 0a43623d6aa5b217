//! The result of a run, as a table and as JSON.

use std::fmt;
use std::time::Duration;

use serde::Serialize;

use super::faults::Faults;
use super::lineup::Lineup;
use super::tally::Tally;
use crate::formats::text::quote;
use crate::games::Bot;

#[derive(Debug, Serialize)]
pub(crate) struct Report {
    kind: &'static str,
    seed: String,
    threads: u32,
    games: u64,
    moves: u64,
    seconds: f64,
    unfinished: u64,
    ties: u64,
    wins: Vec<u64>,
    mean_turns: f64,
    games_per_second: f64,
    moves_per_second: f64,
    bots: Vec<Standing>,
}

/// One bot's line.
#[derive(Debug, Serialize)]
struct Standing {
    name: String,
    /// `None` for a bot that does not think.
    think_ms: Option<u32>,
    wins: u64,
    win_rate: f64,
    interval: [f64; 2],
    mean_score: f64,
    #[serde(flatten)]
    faults: Faults,
}

impl Report {
    pub(super) fn new(
        kind: &'static str,
        seed: String,
        threads: u32,
        lineup: &Lineup,
        tally: &Tally,
        faults: &[Faults],
        took: Duration,
    ) -> Self {
        let seconds = took.max(Duration::from_nanos(1)).as_secs_f64();
        let per_game = |sum: u64| sum as f64 / tally.games as f64;
        let standings = lineup.entrants().iter().enumerate().map(|(place, entrant)| Standing {
            name: entrant.name.clone(),
            think_ms: (entrant.bot() == Some(Bot::Strong)).then_some(entrant.think_ms),
            wins: tally.wins[place],
            win_rate: per_game(tally.wins[place]),
            interval: wilson_interval(tally.wins[place], tally.games),
            mean_score: per_game(tally.scores[place]),
            faults: faults.get(place).cloned().unwrap_or_default(),
        });
        let bots: Vec<_> = standings.collect();
        Self {
            kind,
            seed,
            threads,
            games: tally.games,
            moves: tally.moves,
            seconds,
            unfinished: tally.unfinished,
            ties: tally.ties,
            wins: bots.iter().map(|bot| bot.wins).collect(),
            mean_turns: per_game(tally.turns),
            games_per_second: tally.games as f64 / seconds,
            moves_per_second: tally.moves as f64 / seconds,
            bots,
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let width = self.bots.iter().map(|bot| bot.name.chars().count()).max().unwrap_or_default();
        writeln!(out, "{:width$}  {:>9}  {:>6}  {:>16}  mean score", "bot", "wins", "share", "95% interval")?;
        for Standing { name, wins, win_rate, interval: [low, high], mean_score, .. } in &self.bots {
            let (share, interval) = (percent(*win_rate), format!("{} to {}", percent(*low), percent(*high)));
            writeln!(out, "{name:width$}  {wins:>9}  {share:>6}  {interval:>16}  {mean_score:>10.1}")?;
        }
        for paragraph in self.bots.iter().filter_map(|bot| bot.faults.describe(&bot.name)) {
            writeln!(out, "\n{paragraph}")?;
        }
        let Self { kind, games, ties, unfinished, mean_turns, seconds, threads, .. } = self;
        let mean_moves = self.moves as f64 / *games as f64;
        writeln!(out, "\ngames   {games} of {kind}, {ties} tied, {unfinished} unfinished")?;
        writeln!(out, "length  {mean_turns:.1} turns and {mean_moves:.1} moves on average")?;
        writeln!(
            out,
            "speed   {:.1} games and {:.0} moves a second",
            self.games_per_second, self.moves_per_second
        )?;
        writeln!(out, "time    {seconds:.2} s on {threads} thread{}", if *threads == 1 { "" } else { "s" })?;
        write!(out, "seed    {}", quote(&self.seed))
    }
}

fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

/// The 95% interval for a win rate. Unlike the normal approximation, Wilson's holds near 0 and 1.
pub(super) fn wilson_interval(wins: u64, games: u64) -> [f64; 2] {
    const Z: f64 = 1.959_964;
    let (wins, games) = (wins as f64, games as f64);
    let centre = wins + Z * Z / 2.0;
    let spread = Z * (wins * (games - wins) / games + Z * Z / 4.0).sqrt();
    [centre - spread, centre + spread].map(|bound| (bound / (games + Z * Z)).clamp(0.0, 1.0))
}
