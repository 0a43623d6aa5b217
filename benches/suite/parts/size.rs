//! What a move takes on disk.

use futures_util::future::try_join_all;

use crate::Result;
use crate::bench::Bench;
use crate::database::Sqlite;
use crate::figure::Figure::Bytes;
use crate::game::Game;
use crate::script::{self, CATAN, HASE_UND_IGEL};
use crate::table::{Row, Table, Target};

pub async fn measure(bench: &Bench) -> Result<Table> {
    Ok(Table {
        title: "Size on disk",
        columns: ["SQLite".into(), String::new()],
        rows: vec![
            Row::new("a Catan move", Bytes(bytes_of_a_move(bench, CATAN).await?))
                .target(Target::Below(Bytes(300.0))),
            Row::new("a Hase und Igel move", Bytes(bytes_of_a_move(bench, HASE_UND_IGEL).await?)),
        ],
    })
}

/// How the file grows when games are played side by side, with their rows, snapshots and indexes.
async fn bytes_of_a_move(bench: &Bench, kind: &str) -> Result<f64> {
    let database = Sqlite::new()?;
    bench.server_on(&database)?.stop()?;
    let empty = database.path().metadata()?.len();
    let server = bench.server_on(&database)?;
    let games = script::of_kind(bench.scripts().await?, kind)
        .map(async |script| Game::replayed(&mut server.client().await?, script, usize::MAX).await);
    let moves: usize = try_join_all(games).await?.iter().map(|game| game.version).sum();
    server.stop()?;
    Ok((database.path().metadata()?.len() - empty) as f64 / moves as f64)
}
