//! The limits of 2 s and 10 s. A test waits far past a limit, since a busy server counts less than has passed.

use std::thread::sleep;
use std::time::{Duration, Instant};

use serde_json::json;

use super::hall::{ADMIN_KEY, Hall, SLOT, begin, command, prepare};
use crate::support::{Database, advance, race};

const PAST_THE_SOFT_LIMIT: Duration = Duration::from_secs(7);
const PAST_THE_HARD_LIMIT: Duration = Duration::from_secs(12);

fn timed_hall() -> Hall {
    Hall::with(Database::sqlite(), &["--admin-key", ADMIN_KEY])
}

#[test]
fn a_late_move_forfeits_and_is_not_made() {
    let hall = timed_hall();
    let [mut one, mut two] = hall.pair();
    sleep(PAST_THE_SOFT_LIMIT);
    one.make_move();
    hall.expect_forfeit(&mut one, "ONE", "timeout");
    hall.expect_forfeit(&mut two, "ONE", "timeout");
    assert_eq!(hall.view(&one.room)["state"]["turn"], 0);
}

#[test]
fn silence_forfeits_after_ten_seconds() {
    let (hall, before) = (timed_hall(), Instant::now());
    let [mut one, mut two] = hall.pair();
    hall.expect_forfeit(&mut two, "ONE", "timeout");
    assert!(before.elapsed() >= Duration::from_secs(10));
    hall.expect_forfeit(&mut one, "ONE", "timeout");
}

#[cfg(unix)]
#[test]
fn a_stall_of_the_server_costs_a_bot_nothing() {
    use rustix::process::{Pid, Signal, kill_process};

    let hall = timed_hall();
    // Both are stored before the first clock runs.
    let games = [(); 2].map(|()| hall.service.create(race()));
    let [[mut at_once, _two], [mut afterwards, _other_two]] =
        games.map(|game| begin(["one", "two"].map(|seat| hall.seat_with(game.token(seat)))));
    let signal = |signal| kill_process(Pid::from_child(&hall.service.process), signal).unwrap();
    signal(Signal::STOP);
    at_once.make_move();
    sleep(PAST_THE_HARD_LIMIT);
    signal(Signal::CONT);
    afterwards.make_move().expect(&["memento"]);
    at_once.expect(&["memento"]);
}

#[test]
fn the_gaps_before_a_request_cost_a_bot_nothing() {
    let hall = Hall::with(Database::sqlite(), &["--contest-gap-ms", "1000"]);
    let game = hall.service.create(json!({"kind": "hase-und-igel"}));
    let mut one = hall.seat_with(game.token("one"));
    one.expect(&["welcomeMessage", "memento", "moveRequest"]);
    one.make_move().expect(&["memento"]);
}

#[test]
fn no_clock_runs_for_an_untimed_slot_in_a_pause_in_the_lobby_or_with_no_timeout() {
    let (hall, untimed_hall) = (timed_hall(), Hall::open());
    let mut admin = hall.admin();
    let codes = prepare(&mut admin, false, ["<slot canTimeout='false'/>", SLOT]);
    let [mut untimed, _two] = begin([hall.seat_with(&codes[0]), hall.seat_with(&codes[1])]);
    let codes = prepare(&mut admin, true, [SLOT, SLOT]);
    let paused = [hall.seat_with(&codes[0]), hall.seat_with(&codes[1])];
    let waiting = hall.seat("<join/>");
    let [mut flagged, _other_two] = untimed_hall.pair();

    sleep(PAST_THE_HARD_LIMIT);

    untimed.make_move().expect(&["memento"]);
    flagged.make_move().expect(&["memento"]);
    command(&mut admin, "pause pause='false'");
    begin(paused)[0].make_move().expect(&["memento"]);
    begin([waiting, hall.seat("<join/>")]);
}

#[test]
fn after_an_undo_the_clock_starts_when_the_old_request_is_answered() {
    let hall = timed_hall();
    let [mut prompt, mut silent] = [(); 2].map(|()| {
        let game = hall.service.create(race());
        game.play(advance(1)).ok();
        let mut two = hall.seat_with(game.token("two"));
        two.expect(&["welcomeMessage", "memento", "moveRequest"]);
        game.post("/undo").ok();
        game.play(advance(2)).ok();
        two.expect(&["memento", "memento", "moveRequest"]);
        two
    });
    silent.make_move();

    sleep(Duration::from_secs(4));

    prompt.make_move().make_move().expect(&["memento"]);
    assert_eq!(prompt.turn(), 2);
    hall.expect_forfeit(&mut silent, "TWO", "timeout");
}
