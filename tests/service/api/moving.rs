//! Making a move: its forms, its conditions, and the order of the checks.

use serde_json::{Value, json};

use crate::support::*;

on_both_databases! {
    fn a_move_answers_with_the_game_after_it(database: Database) {
        let service = Service::start(&database, &[]);
        let game = service.create(race());

        let after = game.play_as("one", advance(3)).ok();

        assert_has(
            &after,
            json!({
                "version": 1, "to_move": ["two"], "you": {"role": "seat", "seat": "one"},
                "state": {"turn": 1, "hares": [{"position": 3, "carrots": 62}, {"position": 0}]},
                "last": {"version": 1, "event": "move", "seat": "one", "outcome": null, "at": after["updated_at"],
                         "move": {"type": "advance", "distance": 3, "cards": []}},
            }),
        );
        assert_eq!(game.call_as("one", "GET", "").send().ok(), after);
    }

    fn a_refused_move_says_why_and_changes_nothing(database: Database) {
        let service = Service::start(&database, &[]);
        let game = service.create(race());
        let before = game.play(advance(3)).ok();
        for (holder, chosen, status, code, cause) in [
            ("one", advance(1), 409, "not_your_turn", "two"),
            ("owner", with(advance(1), json!({"seat": "one"})), 409, "not_your_turn", "two"),
            ("one", with(advance(1), json!({"seat": "two"})), 403, "forbidden", "seat"),
            ("owner", with(advance(1), json!({"seat": "red"})), 400, "malformed_request", "red"),
            ("two", advance(3), 422, "field_occupied", "3"),
            ("two", advance(12), 422, "missing_carrots", "78"),
            ("two", advance(0), 422, "invalid_distance", "1"),
            ("two", json!({"type": "eat_salad"}), 422, "cannot_eat_salad", "salad"),
            ("two", json!({"type": "teleport"}), 400, "malformed_request", "teleport"),
            ("two", json!({"type": "advance"}), 400, "malformed_request", "distance"),
            ("two", json!({"type": "advance", "distance": 1.5}), 400, "malformed_request", "distance"),
            ("two", with(advance(1), json!({"crads": []})), 400, "malformed_request", "crads"),
        ] {
            assert_mentions(&game.play_as(holder, chosen).refused(status, code), cause);
            assert_eq!(game.view(), before);
        }
    }

    fn the_checks_run_in_their_order(database: Database) {
        let service = Service::start(&database, &[]);
        let game = service.create(race());
        let send = |holder, chosen, key, version| {
            let call = game.call_as(holder, "POST", "/moves").json(chosen);
            call.header("Idempotency-Key", key).header("If-Match", version).send()
        };
        send("one", advance(1), "used", "\"0\"").ok();
        game.post("/pause").ok();

        // Each request mends the first fault of the one before it.
        send("nobody", json!({}), "used", "\"9\"").refused(401, "unauthorized");
        send("spectator", json!({}), "used", "\"9\"").refused(403, "forbidden");
        send("one", json!({}), "used", "\"9\"").refused(400, "malformed_request");
        send("one", advance(50), "used", "\"9\"").refused(422, "idempotency_key_reused");
        send("one", advance(50), "new", "\"9\"").refused(412, "version_mismatch");
        send("one", advance(50), "new", "\"2\"").refused(409, "game_not_running");
        game.post("/resume").ok();
        send("one", advance(50), "new", "\"3\"").refused(409, "not_your_turn");
        send("two", advance(50), "new", "\"3\"").refused(422, "missing_carrots");
        send("two", advance(2), "new", "\"3\"").ok();
    }

    fn an_owner_names_the_seat_when_several_may_move(database: Database) {
        let service = Service::start(&database, &[]);
        let game = service.create(island());
        let settle = json!({"type": "build_settlement", "intersection": 20});

        assert_mentions(&game.play(settle.clone()).refused(400, "malformed_request"), "seat");
        assert_eq!(game.play(with(settle, json!({"seat": "blue"}))).ok()["last"]["seat"], "blue");
        game.play(json!({"type": "end_opening"})).ok();
    }

    fn legal_moves_are_those_of_the_callers_seats_and_can_be_posted_as_they_are(database: Database) {
        let service = Service::start(&database, &[]);
        let game = service.create(race());
        let listed = |holder| game.call_as(holder, "GET", "/legal-moves").send().ok();

        for holder in ["nobody", "spectator", "invite", "two"] {
            assert_eq!(listed(holder), json!({"version": 0, "moves": [], "unlisted": []}));
        }
        assert_eq!(listed("one"), listed("owner"));
        // 11 fields cost 66 of the 68 carrots.
        assert_eq!(column(&listed("one")["moves"], "distance"), (1..=11).collect::<Value>());
        for chosen in game.legal_moves() {
            assert_eq!(chosen["seat"], "one");
            game.call_as("one", "POST", "/moves?dry_run=true").json(chosen).send().with_status(204);
        }
        game.post("/pause").ok();
        assert_eq!(listed("one"), json!({"version": 1, "moves": [], "unlisted": []}));
    }

    fn a_move_may_be_xml(database: Database) {
        let service = Service::start(&database, &[]);
        let game = service.create(race());
        let send = |game: &Game, xml: &str| game.call_as("owner", "POST", "/moves").body(xml).send();
        for (xml, chosen) in [
            (r#"<data class="advance" distance="3"/>"#, advance(3)),
            (
                &format!(r#"<room roomId="{}"><data class='advance' distance='1' /></room>"#, game.id()),
                advance(1),
            ),
            (
                r#"<?xml version="1.0"?><data class="exchangecarrots" amount="-10"/>"#,
                json!({"type": "exchange_carrots", "amount": -10}),
            ),
        ] {
            assert_has(&send(&game, xml).ok()["last"]["move"], chosen);
        }
        send(&game, r#"<data class="fallback"/>"#).refused(422, "cannot_fall_back");
        for xml in [r#"<data class="advance" distance="far"/>"#, r#"<data class="advance""#, "<join/>"] {
            send(&game, xml).refused(400, "malformed_request");
        }
        send(&service.create(island()), r#"<data class="fallback"/>"#).refused(406, "format_not_available");
    }

    fn if_match_moves_only_at_that_version(database: Database) {
        let service = Service::start(&database, &[]);
        let game = service.create(island());
        let forms: [fn(u64, &str) -> String; 5] = [
            |version, _| format!("\"{version}\""),
            |version, _| format!("W/\"{version}\""),
            |version, _| format!("\"99\", \"{version}\""),
            |_, tag| tag.into(),
            |_, tag| format!("W/{tag}"),
        ];
        for (version, form) in (0..).zip(forms) {
            let condition = form(version, game.get("/board").header("etag").unwrap());
            let send = |chosen| {
                game.call_as("owner", "POST", "/moves").header("If-Match", &condition).json(chosen).send()
            };
            send(robber_move(version)).ok();
            send(robber_move(version + 1)).refused(412, "version_mismatch");
        }
        for path in ["/pause", "/resume", "/undo", "/resign"] {
            for condition in ["\"4\"", "nonsense"] {
                game.call_as("owner", "POST", path)
                    .header("If-Match", condition)
                    .send()
                    .refused(412, "version_mismatch");
            }
        }
    }

    fn a_dry_run_only_checks(database: Database) {
        let service = Service::start(&database, &[]);
        let game = service.create(catan(json!([{}, {}, {}])));
        let before = game.play(json!({"type": "end_turn"})).ok();
        let send = |query: &str, kind| {
            let call = game.call_as("blue", "POST", &format!("/moves?{query}"));
            call.header("Idempotency-Key", "k").json(json!({"type": kind})).send()
        };

        assert_eq!(send("dry_run=true", "roll").with_status(204), Value::Null);
        send("dry_run=true", "end_turn").refused(422, "wrong_phase");
        for mistyped in ["dryrun=true", "dry_run=perhaps"] {
            send(mistyped, "roll").refused(400, "malformed_request");
        }
        assert_eq!(game.view(), before);
        assert_eq!(send("dry_run=false", "roll").ok()["version"], 2);
    }

    fn a_minimal_answer_lacks_only_the_state(database: Database) {
        let service = Service::start(&database, &[]);
        let game = service.create(race());

        let call = game.call_as("owner", "POST", "/moves").header("Prefer", "wait=5, return=minimal");
        let minimal = call.json(advance(1)).send().ok();

        let mut whole = game.view();
        whole.as_object_mut().unwrap().remove("state").unwrap();
        assert_eq!(minimal, whole);
    }
}
