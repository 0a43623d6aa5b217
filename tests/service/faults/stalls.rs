//! Postgres is there, but gives no answer.

use std::time::{Duration, Instant};

use sqlx::PgConnection;

use crate::support::*;

#[test]
#[ignore = "needs Postgres: run scripts/test-all.sh"]
fn locked_tables_cost_no_more_than_ten_connections() {
    let database = Database::postgres();
    let service = Service::start(&database, &[]);
    let game = service.create(race());
    let connections = |condition: &str| -> u32 {
        let ours = "datname = current_database() AND application_name = 'spielleiter'";
        let sql = format!("SELECT count(*) FROM pg_stat_activity WHERE {ours} AND {condition}");
        database.ask_postgres(&sql).parse().unwrap()
    };
    let blocker = database.begin::<PgConnection>("BEGIN; LOCK TABLE games");

    // Long enough for every query to be given up twice.
    let end = Instant::now() + Duration::from_secs(13);
    at_once(16, |number| {
        while Instant::now() < end {
            let reply = match number {
                0 => {
                    // One that is just closing would count too, but it does not wait.
                    let waiting = connections("wait_event_type = 'Lock'");
                    assert!(waiting <= 10, "{waiting} connections wait");
                    std::thread::sleep(Duration::from_millis(300));
                    continue;
                }
                1 => game.play(advance(1)),
                2 => service.call("POST", "/v1/games").json(race()).send(),
                3 => game.get(""),
                _ => service.call("GET", "/v1/games").send(),
            };
            reply.refused(503, "unavailable");
        }
    });
    eventually("it has ten connections at most", || (connections("true") <= 10).then_some(()));
    let said = failure(program(database.folder.path()).args([
        "--listen",
        "127.0.0.1:0",
        "--database",
        &database.url,
    ]));
    assert_mentions(&said, "locked");

    blocker.end();
    eventually("it is ready", || (service.call("GET", "/readyz").send().status == 200).then_some(()));
    game.play_first_legal_move();
}

#[test]
#[ignore = "needs Postgres: run scripts/test-all.sh"]
fn while_postgres_is_silent_no_request_queues_and_afterwards_all_is_well() {
    let database = Database::postgres();
    let proxy = Proxy::before(&database, Duration::ZERO);
    let database = Database { url: proxy.url.clone(), ..database };
    let service = Service::start(&database, &[]);
    let game = service.create(island());
    game.play(robber_move(0)).ok();

    proxy.go_silent();
    let waits = at_once(11, |number| {
        let start = Instant::now();
        let reply = match number {
            0 => game.get(""),
            1 => service.call("GET", "/readyz").send(),
            2 => service.call("POST", "/v1/games").json(race()).send(),
            _ => game.play(robber_move(1)),
        };
        reply.refused(503, "unavailable");
        start.elapsed()
    });
    assert_eq!(service.call("GET", "/healthz").send().status, 200);

    proxy.recover();
    patiently(|| game.get("")).ok();
    patiently(|| service.call("POST", "/v1/games").json(race()).send()).with_status(201);
    eventually("the game goes on", || {
        let version = Some(game.get("")).filter(|reply| reply.status != 503)?.ok()["version"].as_u64()?;
        (game.play(robber_move(version)).status == 200).then_some(())
    });
    let longest = waits.into_iter().max().unwrap();
    assert!(longest < Duration::from_secs(15), "a request waited {longest:?}");
}
