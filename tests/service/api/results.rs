//! Ranks, resignations and timeouts in a result, and the end of a game whose history is full.

use serde_json::{Value, json};

use crate::support::*;

/// Red has three points of the four that win, and the cards for a city.
fn red_is_about_to_win() -> Value {
    let red = json!({"resources": {"grain": 2, "ore": 3}, "development_cards": {"victory_point": 2}});
    with(catan(json!([red, {}, {}])), json!({"options": {"points_to_win": 4, "think_ms": 20}}))
}

fn lines(result: &Value) -> [Value; 3] {
    ["rank", "resigned", "timeouts"].map(|field| column(&result["scores"], field))
}

on_both_databases! {
    fn a_seat_that_has_resigned_ranks_last_whatever_its_stand_in_achieves(database: Database) {
        let service = Service::start(&database, &[]);
        let game = service.create(red_is_about_to_win());

        game.call_as("red", "POST", "/resign").send().ok();

        let result = game.await_view("status", json!("finished"))["result"].take();
        assert_eq!(result["winner"], "red");
        assert_eq!(lines(&result), [json!([3, 1, 1]), json!([true, false, false]), json!([0, 0, 0])]);
        assert_eq!(service.import(game.get("/export").body).created["result"], result);
    }

    fn the_moves_that_the_clock_has_made_are_counted(database: Database) {
        let service = Service::start(&database, &[]);
        let mut request = red_is_about_to_win();
        request["options"]["move_time_ms"] = 1.into();
        let game = service.create(request);

        let result = game.await_view("status", json!("finished"))["result"].take();

        let entries = game.history().as_array().unwrap().len();
        assert_eq!(lines(&result), [json!([1, 2, 2]), json!([false, false, false]), json!([entries, 0, 0])]);
    }

    fn a_race_is_ranked_too_and_its_result_still_translates(database: Database) {
        let service = Service::start(&database, &[]);
        let game = service.create(race());
        game.play(advance(5)).ok();

        let result = game.call_as("one", "POST", "/resign").send().ok()["result"].take();

        assert_eq!(lines(&result), [json!([2, 1]), json!([true, false]), json!([0, 0])]);
        let message = json!({"message": "result", "room_id": game.id(), "result": result});
        assert_eq!(service.call("POST", "/v1/translate").json(message).send().text(), game.get("/result?format=xml").text());
    }

    fn a_game_whose_history_is_full_ends_as_it_stands_and_lists_no_moves(database: Database) {
        let service = Service::start(&database, &[]);
        let mut file = service.create(red_is_about_to_win()).get("/export").ok();
        let entry = |place: usize| json!({"version": place + 1, "at": "2026-01-01T00:00:00Z", "event": (["pause", "resume"][place % 2])});
        file["history"] = (0..20_000).map(entry).collect();

        let game = service.import(file.to_string());

        assert_has(&game.view(), json!({"status": "finished", "to_move": [], "result": {"winner": "red", "reason": "history_full"}}));
        game.play(json!({"type": "end_turn"})).refused(409, "history_full");
        assert_eq!(service.call("GET", "/v1/games?status=finished").send().ok()["games"][0]["id"], game.id());
        assert_eq!(service.created_by(game.call("POST", "/forks")).created["status"], "running");
        for full in [game, long_game(&service, 20_000)] {
            assert!(full.legal_moves().is_empty());
        }
    }
}
