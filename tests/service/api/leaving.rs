//! Leaving a game that has not begun.

use serde_json::{Value, json};

use crate::support::*;

fn join_lobby(service: &Service, kind: &str) -> Game {
    let created = service.call("POST", "/v1/join").json(json!({"kind": kind})).send().ok();
    Game { client: Client::clone(service), created }
}

/// Makes all who wait in the lobby seem last heard from in 2001.
fn silence(database: &Database, service: &mut Service) {
    service.kill();
    database.execute(r#"UPDATE games SET access = replace(access, '"heard_at":[', '"heard_at":[1000000000000,1000000000000],"was":[')"#);
    service.restart();
}

on_both_databases! {
    fn leaving_opens_the_seat_and_ends_its_token(database: Database) {
        let service = Service::start(&database, &[]);
        let game = service.create(with(race(), json!({"private": true, "seats": [{"name": "Hase"}, {"open": true}]})));

        let left = game.call_as("one", "POST", "/resign").send().ok();

        assert_has(&left, json!({"status": "waiting", "last": {"event": "leave", "seat": "one"}, "you": {"seat": null}}));
        assert_has(&left["seats"][0], json!({"open": true, "name": null}));
        game.call_as("one", "GET", "").send().refused(404, "not_found");
        assert_eq!(game.call_as("invite", "POST", "/join").send().ok()["seat"], "one");
        assert_eq!(service.import(game.get("/export").body).history(), game.history());
    }

    fn the_owner_frees_any_seat_of_a_waiting_game_even_if_it_is_fair(database: Database) {
        let service = Service::start(&database, &[]);
        let game = service.create(json!({"kind": "catan", "fair": true, "seats": [{}, {"bot": "random"}, {"open": true}]}));
        let free = |holder, seat| game.call_as(holder, "POST", "/resign").json(json!({"seat": seat})).send();

        free("red", "blue").refused(403, "forbidden");
        free("owner", "white").refused(409, "cannot_resign");
        assert_has(&free("owner", "blue").ok()["seats"][1], json!({"open": true, "bot": null}));
        (0..2).for_each(|_| drop(game.call("POST", "/join").send().ok()));
        free("owner", "red").refused(403, "forbidden");
    }

    fn a_game_from_the_lobby_goes_with_its_last_player(database: Database) {
        let service = Service::start(&database, &[]);
        let [first, second] = [(); 2].map(|()| join_lobby(&service, "catan"));

        first.call_as("red", "POST", "/resign").send().ok();
        second.call("GET", "").send().ok();
        assert_eq!(second.call_as("blue", "POST", "/resign").send().ok()["last"]["event"], "leave");

        second.call("GET", "").send().refused(404, "not_found");
        assert_ne!(join_lobby(&service, "catan").id(), first.id());
    }

    fn joining_and_leaving_in_a_loop_cannot_use_up_the_history(database: Database) {
        let service = Service::start(&database, &[]);
        let game = service.create(json!({"kind": "catan", "seats": [{}, {"open": true}, {"open": true}]}));
        let come_and_go = || {
            let joined = game.call("POST", "/join").send().ok();
            game.call("POST", "/resign").token(joined["tokens"]["seats"]["blue"].as_str().unwrap()).send()
        };

        (0..100).for_each(|_| drop(come_and_go().ok()));

        assert_mentions(&come_and_go().refused(409, "cannot_resign"), "owner");
        assert_eq!(game.call_as("owner", "POST", "/resign").json(json!({"seat": "blue"})).send().ok()["version"], 202);
    }

    fn nobody_is_matched_with_a_player_who_has_long_been_silent(database: Database) {
        let mut service = Service::start(&database, &[]);
        let [silent, heard] = [(); 2].map(|()| join_lobby(&service, "catan"));
        let alone = join_lobby(&service, "hase-und-igel");
        silence(&database, &mut service);

        heard.call_as("blue", "GET", "").send().ok();
        let newcomer = join_lobby(&service, "catan").created;

        assert_has(&newcomer, json!({"id": heard.id(), "seat": "red"}));
        assert_eq!(column(&newcomer["seats"], "open"), Value::from([false, false, true, true]));
        silent.call_as("red", "GET", "").send().refused(401, "unauthorized");
        alone.call("POST", "/join").send().refused(409, "no_open_seat");
        assert_eq!(join_lobby(&service, "hase-und-igel").created["status"], "waiting");
        alone.call("GET", "").send().refused(404, "not_found");
    }
}
