//! Many moves at once, against boardgame.io.

use crate::Result;
use crate::bench::{Bench, Contest};
use crate::figure::Figure::{self, Bytes, PerSecond, Seconds};
use crate::load::Outcome;
use crate::table::{Row, Table, Target};

pub async fn on_sqlite(bench: &Bench, run: usize) -> Result<Table> {
    Ok(Table {
        title: "Moves on SQLite",
        columns: ["Spielleiter".into(), "boardgame.io in memory".into()],
        rows: rates(&bench.on_sqlite(run).await?, Target::RatioAtLeast(5.0), Target::OneIn(4)),
    })
}

pub async fn on_postgres(bench: &Bench) -> Result<Table> {
    Ok(Table {
        title: "Moves on Postgres",
        columns: ["Spielleiter".into(), "boardgame.io with bgio-postgres".into()],
        rows: rates(&bench.on_postgres().await?, Target::RatioAtLeast(20.0), Target::None),
    })
}

pub async fn memory(bench: &Bench, run: usize) -> Result<Table> {
    let contest = bench.on_sqlite(run).await?;
    Ok(Table {
        title: "Resident memory",
        columns: ["Spielleiter on SQLite".into(), "boardgame.io in memory".into()],
        rows: vec![
            compare(&contest, "idle", |run| Bytes(run.idle_bytes)).target(Target::OneIn(3)),
            compare(&contest, "peak under load", |run| Bytes(run.peak_bytes)).target(Target::OneIn(3)),
        ],
    })
}

fn rates(contest: &Contest, rate: Target, cpu: Target) -> Vec<Row> {
    vec![
        compare(contest, "moves a second", |run| PerSecond(run.moves.per_second)).target(rate),
        compare(contest, "a move, p50", |run| Seconds(run.moves.p50)),
        compare(contest, "a move, p99", |run| Seconds(run.moves.p99)),
        compare(contest, "the server's CPU time for a move", |run| Seconds(run.moves.cpu_each)).target(cpu),
        compare(contest, "the load generator's CPU time for a move", |run| {
            Seconds(run.moves.generator_cpu_each)
        }),
    ]
}

fn compare((ours, theirs): &Contest, what: &str, figure: fn(&Outcome) -> Figure) -> Row {
    Row::new(what, figure(ours)).against(theirs.as_ref().map(figure))
}
