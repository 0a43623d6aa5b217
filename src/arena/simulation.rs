//! One run of `spielleiter simulate`.

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use clap::value_parser;
use serde_json::Value;

use super::entrant::Entrant;
use super::lineup::Lineup;
use super::private_server::{Interruption, PrivateServer};
use super::refereed::Series;
use super::replay_folder::ReplayFolder;
use super::report::Report;
use super::{options, runner};
use crate::games::{Bot, Budget, Kind, Playout, Seat, kind_called};
use crate::referee::Stopwatch;
use crate::table::THINK_MS;

#[derive(Debug, clap::Args)]
pub(crate) struct Arguments {
    /// The game, such as blokus, piranhas, hase-und-igel or catan
    #[arg(long)]
    kind: String,
    /// One bot for each seat: random, strong, strong:MS with a thinking time of its own, or exec:COMMAND for a contest bot
    #[arg(long, required = true, value_delimiter = ',', value_name = "A,B,...")]
    bots: Vec<String>,
    /// How many games to play; the bots move on by one seat after each
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub(crate) games: u32,
    /// The options of the game's rules, as NAME=VALUE,NAME=VALUE or as a JSON object
    #[arg(long)]
    options: Option<String>,
    /// How many games to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=1024))]
    threads: Option<u32>,
    /// How many milliseconds a strong bot may think about a move
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u32).range(i64::from(*THINK_MS.start())..=i64::from(*THINK_MS.end())))]
    think_ms: u32,
    /// Any text; it fixes the boards, the dice and the random bots' moves [default: drawn, and reported]
    #[arg(long, allow_hyphen_values = true)]
    seed: Option<String>,
    /// Print the result as JSON
    #[arg(long)]
    pub(crate) json: bool,
    /// Save each game as a Software-Challenge replay in this folder. A seed then gives other games
    #[arg(long, value_name = "DIR")]
    replays: Option<PathBuf>,
    /// The pause between two messages to an exec: bot; 0 is fastest, if the bot can take it
    #[arg(long, value_name = "MS", default_value_t = crate::contest::DEFAULT_GAP_MS, value_parser = value_parser!(u16).range(..=1000))]
    contest_gap_ms: u16,
}

/// `progress` is told of games that are done. `interruption` is asked for only if bots have to be ended.
pub(crate) fn simulate(
    arguments: &Arguments,
    progress: &(dyn Fn(u64) + Sync),
    interruption: Interruption,
) -> Result<Report, String> {
    let kind = kind_called(&arguments.kind).map_err(|unknown| format!("--kind: {unknown}"))?;
    let lineup = Lineup::read(kind.about(), &arguments.bots, arguments.think_ms)?;
    let options = options::read(kind, lineup.entrants().len(), arguments.options.as_deref())?.into();
    let seed = arguments.seed.clone().map_or_else(draw_seed, Ok)?;
    let threads = arguments.threads.unwrap_or_else(cores).min(arguments.games);

    let started = Instant::now();
    let all_built_in = lineup.entrants().iter().map(Entrant::bot).collect::<Option<Vec<_>>>();
    let (tally, faults) = match all_built_in.filter(|_| arguments.replays.is_none()) {
        Some(bots) => {
            let play = |number| play_in_memory(kind, &options, &lineup, &bots, &seed, number);
            (runner::play_all(arguments.games, threads, &lineup, progress, play)?, Vec::new())
        }
        None => {
            let series = refereed_series(arguments, kind, &options, &lineup, &seed, interruption)?;
            (
                runner::play_all(arguments.games, threads, &lineup, progress, |number| series.play(number))?,
                series.faults.into_inner(),
            )
        }
    };
    Ok(Report::new(kind.about().kind, seed, threads, &lineup, &tally, &faults, started.elapsed()))
}

fn refereed_series<'a>(
    arguments: &'a Arguments,
    kind: &'a dyn Kind,
    options: &'a Value,
    lineup: &'a Lineup,
    seed: &'a str,
    interruption: Interruption,
) -> Result<Series<'a>, String> {
    if kind.notation().is_none() {
        return Err(format!(
            "{} has no XML protocol, so neither exec: bots nor --replays",
            kind.about().kind
        ));
    }
    let think_ms = lineup.common_think_ms()?.unwrap_or(1);
    let open = |folder: &Path| {
        ReplayFolder::open(folder)
            .map_err(|error| format!("--replays: cannot create {}: {error}", folder.display()))
    };
    let replay_folder = arguments.replays.as_deref().map(open).transpose()?;
    let server = PrivateServer::open(Duration::from_millis(arguments.contest_gap_ms.into()), interruption)
        .map_err(|error| format!("cannot start the referee: {error}"))?;
    let faults = vec![Default::default(); lineup.entrants().len()].into();
    Ok(Series { server, kind, options, lineup, seed, think_ms, replay_folder, faults })
}

/// `bots` are in the order of the lineup.
fn play_in_memory(
    kind: &dyn Kind,
    options: &Value,
    lineup: &Lineup,
    bots: &[Bot],
    seed: &str,
    number: u32,
) -> Result<Playout, String> {
    let bots: Vec<_> = lineup.seats().map(|seat| bots[lineup.place(number, seat)]).collect();
    let clocks = |seat: Seat| -> Box<dyn Budget> {
        Box::new(Stopwatch::start(Duration::from_millis(lineup.entrant(number, seat).think_ms.into())))
    };
    kind.play_out(options, &bots, &clocks, seed, number)
        .map_err(|rejection| format!("game {number}: {rejection}"))
}

fn draw_seed() -> Result<String, String> {
    getrandom::u32().map(|seed| seed.to_string()).map_err(|error| format!("cannot draw a seed: {error}"))
}

fn cores() -> u32 {
    std::thread::available_parallelism().map_or(1, NonZero::get) as u32
}
