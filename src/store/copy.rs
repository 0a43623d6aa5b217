//! Copies of a whole database.

use std::path::Path;

use sqlx::{AssertSqlSafe, ConnectOptions, Connection as _};
use uuid::Uuid;

use super::error::Cause;
use super::read::GAMES_WITH_TAIL;
use super::write::Connection;
use super::{Database, Loaded, Location, OpenError, Pool, Receipt, on_either, sqlite};

const GAMES_AT_ONCE: i64 = 200;

/// Writes a consistent copy of a SQLite database, which a server may be using, to a new file.
pub(crate) async fn backup(location: &Location, file: &Path) -> Result<(), OpenError> {
    let Location::Sqlite(source) = location else {
        return Err(OpenError(
            "backup is for SQLite; for Postgres use pg_dump, or `spielleiter copy`".into(),
        ));
    };
    require_existing(location)?;
    let failed =
        |Cause(cause)| OpenError(format!("cannot back {location} up to {}: {cause}", file.display()));
    if file.exists() {
        return Err(failed(Cause("that file exists already".into())));
    }
    // Only a complete backup gets the name that was asked for.
    let partial = file.with_added_extension(format!("{}.partial", std::process::id()));
    let written = write_backup(source, &partial).await.and_then(|()| Ok(std::fs::rename(&partial, file)?));
    written.map_err(|cause| {
        let _ = std::fs::remove_file(&partial);
        failed(cause)
    })
}

async fn write_backup(source: &Path, target: &Path) -> Result<(), Cause> {
    let name = target.to_str().ok_or(Cause("its name is not valid Unicode".into()))?;
    let mut connection = sqlite::options(source).connect().await?;
    sqlx::query("VACUUM INTO $1").bind(name).execute(&mut connection).await?;
    connection.close().await?;
    // SQLite does not sync the output of VACUUM INTO in all versions.
    Ok(std::fs::File::options().write(true).open(target)?.sync_all()?)
}

fn require_existing(location: &Location) -> Result<(), OpenError> {
    match location {
        Location::Sqlite(path) if !path.exists() => {
            Err(OpenError::new(location, Cause("there is no such file".into())))
        }
        _ => Ok(()),
    }
}

/// Copies all games with their tokens into a database that has none: all of them, or on an error none.
/// `progress` gets the games done and their total. Returns how many there were.
pub(crate) async fn copy(
    from: &Location,
    to: &Location,
    progress: impl Fn(u64, u64),
) -> Result<u64, OpenError> {
    require_existing(from)?;
    let (source, target) = (Database::open_patient(from).await?, Database::open(to).await?);
    let copied = copy_games(&source, &target, to, progress).await;
    source.close().await;
    target.close().await;
    copied.map_err(|Cause(cause)| OpenError(format!("nothing was copied from {from} to {to}: {cause}")))
}

async fn copy_games(
    source: &Database,
    target: &Database,
    to: &Location,
    progress: impl Fn(u64, u64),
) -> Result<u64, Cause> {
    if target.count_games().await? > 0 {
        return Err(Cause("the target has games already".into()));
    }
    let (total, mut done, mut last) = (source.count_games().await?, 0, Uuid::nil());
    let mut writer = Connection::open(to).await?;
    writer.begin().await?;
    loop {
        let sql = || AssertSqlSafe(format!("{GAMES_WITH_TAIL} WHERE id > $1 ORDER BY id LIMIT $2"));
        let games: Vec<Loaded> = on_either!(Pool, &source.pool, pool => sqlx::query_as(sql()).bind(last).bind(GAMES_AT_ONCE).fetch_all(pool).await?);
        let Some(newest) = games.last() else { break };
        last = newest.game.id;
        for loaded @ Loaded { game, .. } in &games {
            // Up to the version that was read with the row, so the two agree even if a server moves on meanwhile.
            let version = loaded.tail().last().map_or(game.head.version, |(version, ..)| version);
            let history = source.history(game.id, 0..=version).await?;
            if history.len() as i64 != version + 1 || !writer.create(game, &history).await? {
                return Err(Cause(format!("game {} changed meanwhile; stop the servers first", game.id)));
            }
            done += 1;
            progress(done, total);
        }
    }
    let mut last = Vec::new();
    loop {
        let sql = "SELECT * FROM receipts WHERE request > $1 ORDER BY request LIMIT $2";
        let receipts: Vec<Receipt> = on_either!(Pool, &source.pool, pool => sqlx::query_as(sql).bind(&last).bind(GAMES_AT_ONCE).fetch_all(pool).await?);
        let Some(newest) = receipts.last() else { break };
        last = newest.request.clone();
        for receipt in &receipts {
            writer.keep(receipt).await?;
        }
    }
    writer.run("COMMIT").await?;
    writer.close().await?;
    Ok(done)
}

impl Database {
    async fn count_games(&self) -> sqlx::Result<u64> {
        let count = on_either!(Pool, &self.pool, pool => sqlx::query_scalar("SELECT count(*) FROM games").fetch_one(pool).await);
        count.map(i64::unsigned_abs)
    }
}
