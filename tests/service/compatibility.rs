//! What the first release stored opens in this one. Answers may have gained fields since, but none may differ.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::{Value, json};

use crate::support::*;

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/format-1").join(name)
}

fn records(name: &str) -> Vec<Value> {
    let text = fs::read_to_string(fixture(name)).unwrap();
    assert!(!text.is_empty());
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn text<'a>(record: &'a Value, field: &str) -> &'a str {
    record[field].as_str().unwrap()
}

fn restore(database: &Database) {
    if let Some(file) = database.url.strip_prefix("sqlite:") {
        return fs::write(file, fs::read(fixture("games.db")).unwrap()).unwrap();
    }
    let mut psql = Command::new("psql");
    let output = psql
        .args([&database.url, "-Xq", "-v", "ON_ERROR_STOP=1", "-f"])
        .arg(fixture("postgres.sql"))
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

fn stored_games(service: &Service) -> HashMap<String, Game> {
    let game =
        |created: Value| (text(&created, "game").into(), Game { client: Client::clone(service), created });
    records("games.jsonl").into_iter().map(game).collect()
}

on_both_databases! {
    fn a_database_of_format_1_answers_as_it_did(database: Database) {
        restore(&database);
        let service = Service::start(&database, &[]);
        let games = stored_games(&service);

        for read in records("reads.jsonl") {
            let call = games[text(&read, "game")].call_as(text(&read, "holder"), "GET", text(&read, "path"));
            assert_has(&call.send().ok(), read["answer"].clone());
        }
        games["catan-fair"].call("GET", "").send().refused(404, "not_found");
        assert_eq!(
            service.call("GET", "/v1/games").send().ok()["games"].as_array().unwrap().len(),
            games.len() - 1
        );
    }

    fn a_database_of_format_1_plays_on_with_the_same_keys_and_chance(database: Database) {
        restore(&database);
        let service = Service::start(&database, &[]);
        let games = stored_games(&service);

        for change in records("changes.jsonl") {
            let call =
                games[text(&change, "game")].call_as(text(&change, "holder"), "POST", text(&change, "path"));
            let answer =
                call.header("Idempotency-Key", text(&change, "key")).json(change["body"].clone()).send().ok();
            assert_has(&answer, change["answer"].clone());
        }
        let joined = service.call("POST", "/v1/join").json(json!({"kind": "hase-und-igel"})).send().ok();
        assert_has(&joined, json!({"id": games["race-in-lobby"].id(), "status": "running"}));
        assert!(games["race-paused"].view()["deadline"].is_string());
    }

    fn a_database_of_format_1_takes_clubs_and_knows_how_old_its_games_are(database: Database) {
        restore(&database);
        let run = |arguments: &[&str]| {
            let mut command = program(database.folder.path());
            command.args(arguments).args(["--database", &database.url]);
            success(command)
        };
        let count = records("games.jsonl").len();
        assert_mentions(&run(&["stats", "--json"]), &format!(r#"{{"games":{count},"#));
        assert_mentions(&run(&["prune", "--dry-run", "--keep-finished", "30y", "--keep-idle", "30y"]), "Would delete 0 games");

        let service = Service::start(&database, &[]);
        let club = Club::found(&service, &["anna", "ben"]);
        let game = club.decide("anna", "ben");
        assert_eq!(club.find("anna", ""), [game.id()]);
        let old = service.call("GET", &format!("/v1/games?updated_before={}", text(&game.created, "created_at"))).send().ok();
        assert_eq!(old["games"].as_array().unwrap().len(), count - 1);
    }

    fn a_seat_that_resigned_in_format_1_is_known_to_have(database: Database) {
        restore(&database);
        let service = Service::start(&database, &[]);
        let game = &stored_games(&service)["catan-manual"];

        game.post("/resume").ok();

        let sql = r#"SELECT count(*) FROM games WHERE state LIKE '%"bot":"strong","resigned":true%'"#;
        assert_eq!(database.number(sql), 1);
    }

    fn the_exports_of_format_1_are_imported_and_play_on(database: Database) {
        let service = Service::start(&database, &[]);
        let files: Vec<_> = fixture("exports").read_dir().unwrap().collect();
        assert_eq!(files.len(), records("games.jsonl").len() - 1, "all but the fair game");

        for file in files {
            let bytes = fs::read(file.unwrap().path()).unwrap();
            let game = service.import(bytes.clone());
            let mut file: Value = serde_json::from_slice(&bytes).unwrap();
            for field in ["kind", "name", "options", "state", "result"] {
                assert_has(&game.created[field], file[field].take());
            }
            assert_has(&game.history(), file["history"].take());
            match text(&game.created, "status") {
                "running" => drop(game.play_first_legal_move()),
                "paused" => drop(game.post("/resume").ok()),
                "waiting" => drop(game.call("POST", "/join").send().ok()),
                _ => drop(game.get("/result").ok()),
            }
        }
    }
}
