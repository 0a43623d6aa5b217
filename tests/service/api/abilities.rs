//! `you.may` says exactly what the server then allows.

use serde_json::{Value, json};

use crate::support::*;

/// What `holder` turns out to be allowed, of all that can be tried without changing the game.
fn tried(game: &Game, holder: &str) -> Vec<&'static str> {
    let works =
        |method, path: &str, body: Value| game.call_as(holder, method, path).json(body).send().status < 300;
    let reads = |path| game.call_as(holder, "GET", path).send();
    let view = reads("").ok();
    let seats = column(&view["seats"], "seat");
    let resigns = seats
        .as_array()
        .unwrap()
        .iter()
        .any(|seat| works("POST", "/resign?dry_run=true", json!({"seat": seat})));
    let outcomes = [
        (
            "move",
            reads("/legal-moves").ok()["moves"]
                .get(0)
                .is_some_and(|it| works("POST", "/moves?dry_run=true", it.clone())),
        ),
        ("hint", reads("/hint").status == 200),
        (if view["status"] == "waiting" { "leave" } else { "resign" }, resigns),
        ("pause", works("POST", "/pause?dry_run=true", json!({}))),
        ("resume", works("POST", "/resume?dry_run=true", json!({}))),
        ("undo", works("POST", "/undo?dry_run=true", json!({}))),
        ("fork", works("POST", "/forks", json!({}))),
        ("export", reads("/export").status == 200),
        ("reissue_tokens", game.call_as(holder, "POST", "/seats/nowhere/token").send().status == 404),
        ("delete", game.call_as(holder, "DELETE", "").header("If-Match", "\"999\"").send().status == 412),
    ];
    outcomes.into_iter().filter_map(|(ability, works)| works.then_some(ability)).collect()
}

fn may(game: &Game, holder: &str) -> Vec<String> {
    serde_json::from_value(game.call_as(holder, "GET", "").send().ok()["you"]["may"].take()).unwrap()
}

#[track_caller]
fn assert_true_for_all(game: &Game, seats: [&str; 2]) {
    for holder in ["nobody", "spectator", "invite", "owner"].into_iter().chain(seats) {
        let mut listed = may(game, holder);
        listed.retain(|ability| ability != "join");
        assert_eq!(listed, tried(game, holder), "{holder} in {}", game.view());
    }
}

#[test]
fn each_holder_may_what_it_is_told_at_each_stage_of_each_kind() {
    let database = Database::sqlite();
    let service = Service::start(&database, &["--closed", "--admin-key", "sesame"]);
    let catan = |fair| json!({"kind": "catan", "fair": fair, "seats": [{}, {}, {"open": true}], "options": {"think_ms": 1}});
    let race = with(race(), json!({"options": {"think_ms": 1}}));
    for (request, seats) in [
        (catan(false), ["red", "blue"]),
        (catan(true), ["red", "blue"]),
        (race, ["one", "two"]),
        (island(), ["red", "blue"]),
    ] {
        let game = service.created_by(service.call("POST", "/v1/games").token("sesame").json(request));
        assert_eq!(game.created["you"], game.view()["you"]);
        assert_true_for_all(&game, seats);
        game.call_as("invite", "POST", "/join").send();
        assert_true_for_all(&game, seats);
        game.play_as(seats[0], game.call_as(seats[0], "GET", "/legal-moves").send().ok()["moves"][0].take())
            .ok();
        assert_true_for_all(&game, seats);
        game.post("/pause").ok();
        assert_true_for_all(&game, seats);
        game.call_as(seats[1], "POST", "/resign").send();
        assert_true_for_all(&game, seats);
    }
}

#[test]
fn only_those_are_told_to_join_who_can() {
    let database = Database::sqlite();
    for (flags, joiners) in [(&[][..], &["nobody", "invite", "owner"][..]), (&["--closed"], &["invite"])] {
        let service = Service::start(&database, &[flags, &["--admin-key", "sesame"]].concat());
        for holder in ["nobody", "spectator", "invite", "owner", "one"] {
            let request = with(race(), json!({"seats": [{}, {"open": true}]}));
            let game = service.created_by(service.call("POST", "/v1/games").token("sesame").json(request));
            let is_told = may(&game, holder).contains(&"join".into());

            let has_joined = game.call_as(holder, "POST", "/join").send().status == 200;

            assert_eq!([is_told, has_joined], [joiners.contains(&holder); 2], "{holder}");
            assert_eq!(may(&game, "invite").contains(&"join".into()), !has_joined);
        }
    }
}
