use std::sync::atomic::{AtomicU32, Ordering};

use clap::Parser;
use serde_json::{Value, json};

use super::lineup::Lineup;
use super::report::{Report, wilson_interval};
use super::runner::play_all;
use super::tally::Tally;
use super::{Arguments, simulate};
use crate::formats::json;
use crate::games::{Finish, Playout, Seat, kind_called};

#[derive(Parser)]
struct Command {
    #[command(flatten)]
    arguments: Arguments,
}

fn run(line: &str) -> Result<Value, String> {
    let command = Command::try_parse_from(["simulate"].into_iter().chain(line.split(' '))).unwrap();
    simulate(&command.arguments, &|_| (), || Ok(Box::pin(std::future::pending())))
        .map(|report| json::tree(&report))
}

fn lineup(bots: &[&str]) -> Lineup {
    let bots: Vec<_> = bots.iter().map(|&bot| bot.to_owned()).collect();
    Lineup::read(kind_called("catan").unwrap().about(), &bots, 100).unwrap()
}

const FIRST_SEAT_WINS: Playout =
    Playout { finish: Finish::Won(Seat::First), turns: 80, moves: 250, scores: [10, 4, 7, 0, 0, 0] };

#[test]
fn a_seed_fixes_the_games_on_any_number_of_threads() {
    for table in ["--kind catan --bots random,random,random", "--kind hase-und-igel --bots random,random"] {
        let facts = |rest: &str| {
            let report = run(&format!("{table} --games 30 {rest}")).unwrap();
            ["games", "moves", "wins", "unfinished", "bots"].map(|field| report[field].clone())
        };
        assert_eq!(facts("--seed 7 --threads 1"), facts("--seed 7 --threads 3"));
        assert_ne!(facts("--seed 7"), facts("--seed 8"));
    }
}

#[test]
fn options_reach_the_games_as_pairs_or_as_json() {
    let moves = |options: &str| {
        let table = "--kind catan --bots random,random,random,random,random --games 5 --seed 7";
        run(&format!("{table} --options {options}")).unwrap()["moves"].as_u64().unwrap()
    };
    let harbours = "any,any,any,any,any,wool,wool,ore,grain,brick,lumber";
    let short = moves(&format!("points_to_win=4,harbours={harbours},trading=false"));
    assert_eq!(
        short,
        moves(&json!({"points_to_win": 4, "harbours": harbours, "trading": false}).to_string())
    );
    assert!(2 * short < moves("{}"));
}

#[test]
fn wins_are_listed_in_the_order_of_the_bots() {
    let report = run("--kind hase-und-igel --bots random,Strong:1 --games 2 --seed 1").unwrap();
    assert_eq!(report["wins"], json!([0, 2]));
    assert_eq!([&report["bots"][1]["name"], &report["bots"][1]["think_ms"]], [&json!("strong:1"), &json!(1)]);
}

#[test]
fn a_game_of_catan_is_given_up_after_1000_turns() {
    let (kind, bots) = (kind_called("catan").unwrap(), [crate::games::Bot::Random; 4]);
    let mut games =
        (0..5000).map(|number| kind.play_out(&json!({}), &bots, &|_| unreachable!(), "1", number).unwrap());
    let endless = games.find(|game| game.finish == Finish::Unfinished).unwrap();
    assert_eq!(endless.turns, 1000);
}

#[test]
fn each_bot_has_each_seat_equally_often() {
    let tally = play_all(9000, 2, &lineup(&["strong", "random", "random"]), &|_| (), |_| Ok(FIRST_SEAT_WINS))
        .unwrap();
    assert_eq!(
        (tally.games, tally.wins, tally.scores),
        (9000, [3000, 3000, 3000, 0, 0, 0], [63_000, 63_000, 63_000, 0, 0, 0])
    );
}

#[test]
fn an_error_ends_the_run() {
    let played = AtomicU32::new(0);
    let failure = play_all(1000, 1, &lineup(&["random"; 3]), &|_| (), |number| {
        played.fetch_add(1, Ordering::Relaxed);
        if number == 4 { Err("broken".into()) } else { Ok(FIRST_SEAT_WINS) }
    });
    assert_eq!((failure.unwrap_err().as_str(), played.into_inner()), ("broken", 5));
}

#[test]
fn wrong_arguments_are_explained() {
    for (arguments, message) in [
        ("--kind catan --bots random", "--bots: catan takes 2 to 6 bots, not 1"),
        (
            "--kind catan --bots random,random --options balanced",
            "--options: expected NAME=VALUE or a JSON object, found `balanced`",
        ),
        (
            "--kind catan --bots random,random --options discard_limit=0",
            "--options: discard_limit must be from 1 to 120",
        ),
        (
            "--kind catan --bots random,random --options chance=manual",
            "--options: chance cannot be manual, since no real table is there to roll",
        ),
        ("--kind hase-und-igel --bots random", "--bots: hase-und-igel takes 2 bots, not 1"),
        (
            "--kind catan --bots weak",
            "--bots: unknown bot `weak`; expected random, strong, strong:MS, pipe:COMMAND or exec:COMMAND",
        ),
        (
            "--kind catan --bots strong:0",
            "--bots: the time in `strong:0` must be from 1 to 5000 milliseconds",
        ),
        (
            "--kind catan-island --bots random",
            "--kind: catan-island has no turns and no winner, so bots cannot play it",
        ),
    ] {
        assert_eq!(run(&format!("{arguments} --games 1")), Err(message.into()));
    }
}

#[test]
fn intervals_are_wilsons() {
    let per_mille = |wins, games| wilson_interval(wins, games).map(|bound| (bound * 1000.0).round());
    assert_eq!(
        [per_mille(0, 10), per_mille(50, 100), per_mille(10, 10)],
        [[0.0, 278.0], [404.0, 596.0], [722.0, 1000.0]]
    );
}

#[test]
fn the_table_shows_each_bot_and_the_totals() {
    let (lineup, mut tally) = (lineup(&["strong:5", "random", "random"]), Tally::default());
    for (number, finish) in
        [(0, Finish::Won(Seat::First)), (1, Finish::Won(Seat::Third)), (2, Finish::Unfinished)]
    {
        tally.count(&lineup, number, &Playout { finish, ..FIRST_SEAT_WINS });
    }
    let report =
        Report::new("catan", "7".into(), 2, &lineup, &tally, &[], std::time::Duration::from_millis(1500));
    let expected = "\
bot            wins   share      95% interval  mean score
strong:5          2   66.7%    20.8% to 93.9%         7.0
random            0    0.0%     0.0% to 56.1%         7.0
random            0    0.0%     0.0% to 56.1%         7.0

games   3 of catan, 0 tied, 1 unfinished
length  80.0 turns and 250.0 moves on average
speed   2.0 games and 500 moves a second
time    1.50 s on 2 threads
seed    `7`";
    assert_eq!(report.to_string(), expected);
}
