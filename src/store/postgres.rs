//! Connections to Postgres.

use std::time::Duration;

use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use sqlx::{ConnectOptions, Connection, PgConnection, PgPool};
use tokio::time::timeout;

use super::error::Cause;
use super::{StoreError, migrations};

const READERS: u32 = 8;
/// The pool keeps trying to connect until this has passed, so it is how long a request waits in an outage.
const ACQUIRE_TIMEOUT: Duration = Duration::from_secs(1);
/// A database that has gone silent closes no connection, so each query has a time limit.
pub(super) const PATIENCE: Duration = Duration::from_secs(5);

/// A confirmed move must be on disk, whatever the database's default is; stricter settings stay. And a plan
/// that is made once, while the table is small, must still use the index when it is large.
const WRITER_SETTINGS: &str = "
    SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off';
    SET plan_cache_mode = force_generic_plan; SET enable_seqscan = off; SET enable_mergejoin = off; SET enable_hashjoin = off";

/// A row that somebody else has locked must not hold up the other games, and Postgres must give a write up
/// before we do, or it could still commit long after its 503.
pub(super) const TIME_LIMITS: &str = "SET lock_timeout = '500ms'; SET statement_timeout = '4s'; SET idle_in_transaction_session_timeout = '5s'";

pub(super) async fn in_time<T>(work: impl Future<Output = sqlx::Result<T>>) -> Result<T, StoreError> {
    let silence = |_| StoreError::Unavailable("the database does not answer".into());
    Ok(timeout(PATIENCE, work).await.map_err(silence)??)
}

fn quiet(options: &PgConnectOptions) -> PgConnectOptions {
    let name = options.get_application_name().unwrap_or("spielleiter");
    options.clone().application_name(name).disable_statement_logging()
}

pub(super) async fn open(options: &PgConnectOptions) -> Result<PgPool, Cause> {
    // The pool would hide why a connection fails behind its own timeout.
    let mut first = timeout(PATIENCE, quiet(options).connect())
        .await
        .map_err(|_| Cause("it does not answer".into()))??;
    // This takes an advisory lock, so instances that start together migrate once.
    migrations::migrator(migrations::POSTGRES).run_direct(None, &mut first, false).await?;
    timeout(PATIENCE, sqlx::query(migrations::PROVE_WRITABLE).execute(&mut first))
        .await
        .map_err(|_| Cause("its tables are locked, or it does not answer".into()))??;
    first.close().await?;
    Ok(pool(options, READERS))
}

pub(super) fn pool(options: &PgConnectOptions, connections: u32) -> PgPool {
    PgPoolOptions::new()
        .max_connections(connections)
        .acquire_timeout(ACQUIRE_TIMEOUT)
        // The pool's own check of a returned connection has no time limit, so a silent one would keep its place.
        .after_release(|connection, _| {
            Box::pin(async move {
                timeout(ACQUIRE_TIMEOUT, connection.ping())
                    .await
                    .map_err(|_| sqlx::Error::PoolTimedOut)??;
                Ok(true)
            })
        })
        .connect_lazy_with(quiet(options))
}

pub(super) async fn connect_writer(options: &PgConnectOptions) -> sqlx::Result<PgConnection> {
    let mut connection = quiet(options).connect().await?;
    sqlx::raw_sql(WRITER_SETTINGS).execute(&mut connection).await?;
    Ok(connection)
}
