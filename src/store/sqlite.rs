//! What is particular to SQLite.

use std::fs::{File, TryLockError};
use std::path::Path;
use std::time::Duration;

use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous};
use sqlx::{AssertSqlSafe, ConnectOptions, Connection, SqliteConnection, SqlitePool};
use uuid::Uuid;

use super::error::Cause;
use super::rows::Append;
use super::{HistoryRow, migrations};

const READERS: u32 = 3;
/// Each size is a prepared statement, and they all fit into the cache.
const HISTORY_ROWS_AT_ONCE: usize = 32;

/// Lets one statement store the moves of many games. Each statement is a round trip to the connection's
/// thread, and a single one needs no BEGIN and COMMIT around it.
const APPENDS_VIEW: &str = "
    CREATE TEMP VIEW appends (id, revision, version, due_at, state, at, entry, snapshot, request_key, request_print)
        AS SELECT 0, 0, 0, 0, 0, 0, 0, 0, 0, 0;
    CREATE TEMP TRIGGER append INSTEAD OF INSERT ON appends BEGIN
        INSERT INTO history (game_id, version, at, entry, snapshot, request_key, request_print)
            VALUES (NEW.id, NEW.version, NEW.at, NEW.entry, NEW.snapshot, NEW.request_key, NEW.request_print);
        UPDATE games SET revision = NEW.revision, version = NEW.version, due_at = NEW.due_at, state = NEW.state
            WHERE id = NEW.id;
    END";

pub(super) fn options(path: &Path) -> SqliteConnectOptions {
    SqliteConnectOptions::new()
        .filename(path)
        // With NORMAL, a power cut could take back moves that were confirmed.
        .synchronous(SqliteSynchronous::Full)
        // On macOS a plain sync stops at the drive's cache.
        .pragma("fullfsync", "ON")
        .pragma("temp_store", "MEMORY")
        // In pages, so 16 MB. Each checkpoint holds up all moves for two more syncs.
        .pragma("wal_autocheckpoint", "4000")
        .row_buffer_size(256)
        .disable_statement_logging()
}

pub(super) async fn open(path: &Path) -> Result<(SqlitePool, File), Cause> {
    let lock = lock(path)?;
    let mut first =
        options(path).create_if_missing(true).journal_mode(SqliteJournalMode::Wal).connect().await?;
    migrations::migrator(migrations::SQLITE).run_direct(None, &mut first, false).await?;
    sqlx::query(migrations::PROVE_WRITABLE).execute(&mut first).await?;
    first.close().await?;
    let pool = SqlitePoolOptions::new()
        .max_connections(READERS)
        .acquire_timeout(Duration::from_secs(5))
        .test_before_acquire(false)
        .connect_lazy_with(options(path));
    Ok((pool, lock))
}

/// The server trusts its cache, which is sound only while nobody else writes. The lock is on a file of
/// its own, since closing a second handle to the database would drop SQLite's locks.
fn lock(path: &Path) -> Result<File, Cause> {
    if path.is_dir() {
        return Err(Cause("it is a folder".into()));
    }
    if path.parent().is_some_and(|folder| folder != "" && !folder.exists()) {
        return Err(Cause("its folder does not exist".into()));
    }
    let mut name = path.canonicalize().unwrap_or_else(|_| path.into()).into_os_string();
    name.push(".lock");
    let file = File::options().create(true).truncate(false).write(true).open(name)?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => {
            Err(Cause("another Spielleiter is using it; several can share only a Postgres database".into()))
        }
        Err(TryLockError::Error(error)) => Err(error.into()),
    }
}

pub(super) async fn connect_writer(path: &Path) -> sqlx::Result<SqliteConnection> {
    let mut connection = options(path).connect().await?;
    sqlx::raw_sql(APPENDS_VIEW).execute(&mut connection).await?;
    Ok(connection)
}

/// Returns the games whose change was stored. That is all or none, since this server is the only writer.
pub(super) async fn append(
    connection: &mut SqliteConnection,
    appends: &[Append<'_>],
) -> sqlx::Result<Vec<Uuid>> {
    let rows = vec!["(?,?,?,?,?,?,?,?,?,?)"; appends.len()].join(",");
    let mut query = sqlx::query(AssertSqlSafe(format!("INSERT INTO appends VALUES {rows}")));
    for (id, head, entry) in appends {
        query = query.bind(id).bind(head.revision).bind(head.version).bind(head.due_at).bind(&head.state);
        query = query
            .bind(entry.at)
            .bind(&entry.entry)
            .bind(&entry.snapshot)
            .bind(&entry.request_key)
            .bind(&entry.request_print);
    }
    query.execute(connection).await?;
    Ok(appends.iter().map(|&(id, ..)| id).collect())
}

pub(super) async fn extend_history(
    connection: &mut SqliteConnection,
    id: Uuid,
    entries: &[HistoryRow],
) -> sqlx::Result<()> {
    for chunk in entries.chunks(HISTORY_ROWS_AT_ONCE) {
        let rows = vec!["(?,?,?,?,?,?,?,?)"; chunk.len()].join(",");
        let mut query = sqlx::query(AssertSqlSafe(format!(
            "INSERT INTO history (game_id, version, at, entry, snapshot, request_key, request_print, delta) VALUES {rows}"
        )));
        for entry in chunk {
            query =
                query.bind(id).bind(entry.version).bind(entry.at).bind(&entry.entry).bind(&entry.snapshot);
            query = query.bind(&entry.request_key).bind(&entry.request_print).bind(&entry.delta);
        }
        query.execute(&mut *connection).await?;
    }
    Ok(())
}
