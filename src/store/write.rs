//! The statements that change games.

use sqlx::{Connection as _, PgConnection, SqliteConnection};
use uuid::Uuid;

use super::rows::{Append, ROWS_AT_ONCE};
use super::{
    Change, GameRow, Head, HistoryRow, Location, Receipt, Standing, on_either, postgres, postgres_writes,
    sqlite,
};

pub(super) enum Connection {
    Sqlite(SqliteConnection),
    Postgres(PgConnection),
}

impl Connection {
    pub(super) async fn open(location: &Location) -> sqlx::Result<Self> {
        Ok(match location {
            Location::Sqlite(path) => Self::Sqlite(sqlite::connect_writer(path).await?),
            Location::Postgres(options) => Self::Postgres(postgres::connect_writer(options).await?),
        })
    }

    /// For the server's writer, which all games wait for.
    pub(super) async fn open_impatient(location: &Location) -> sqlx::Result<Self> {
        let mut opened = Self::open(location).await?;
        if let Self::Postgres(connection) = &mut opened {
            sqlx::raw_sql(postgres::TIME_LIMITS).execute(connection).await?;
        }
        Ok(opened)
    }

    pub(super) async fn ping(&mut self) -> sqlx::Result<()> {
        on_either!(Self, self, connection => connection.ping().await)
    }

    pub(super) async fn close(self) -> sqlx::Result<()> {
        on_either!(Self, self, connection => connection.close().await)
    }

    /// Stores changes to different games with one commit, and returns the games that met no conflict.
    /// After an error the connection may be inside a transaction, and must be dropped.
    pub(super) async fn write(&mut self, changes: &[&Change]) -> sqlx::Result<Vec<Uuid>> {
        let appends: Vec<Append> = changes
            .iter()
            .filter_map(|change| {
                if let Change::Append { id, head, entry } = change { Some((*id, head, entry)) } else { None }
            })
            .collect();
        if appends.len() == changes.len() {
            return self.append(&appends).await;
        }
        self.begin().await?;
        let mut stored = self.append(&appends).await?;
        for change in changes {
            let done = match change {
                Change::Append { .. } => false,
                Change::Create { game, history, .. } => self.create(game, history).await?,
                Change::Update { id, head, standing, entry, .. } => {
                    self.update(*id, head, standing, entry.as_slice()).await?
                }
                Change::Delete { id, revision, version } => self.delete(*id, *revision, *version).await?,
                Change::Extend { id, entries } => {
                    self.set_loose(*id, true).await?;
                    self.extend_history_if(true, *id, entries).await?
                }
                Change::Purge { id, from } => self.purge(*id, *from).await.map(|()| true)?,
                Change::Expire => self.expire().await.map(|()| true)?,
            };
            if let Some(receipt) = change.receipt().filter(|_| done) {
                self.keep(receipt).await?;
            }
            stored.extend(done.then(|| change.id()));
        }
        self.run("COMMIT").await.map(|()| stored)
    }

    pub(super) async fn begin(&mut self) -> sqlx::Result<()> {
        // A deferred transaction could fail at once when it starts to write, despite the busy timeout.
        self.run(if matches!(self, Self::Sqlite(_)) { "BEGIN IMMEDIATE" } else { "BEGIN" }).await
    }

    pub(super) async fn run(&mut self, sql: &'static str) -> sqlx::Result<()> {
        on_either!(Self, self, connection => sqlx::query(sql).execute(connection).await.map(drop))
    }

    async fn append(&mut self, appends: &[Append<'_>]) -> sqlx::Result<Vec<Uuid>> {
        match self {
            _ if appends.is_empty() => Ok(Vec::new()),
            Self::Sqlite(connection) => sqlite::append(connection, appends).await,
            Self::Postgres(connection) => postgres_writes::append(connection, appends).await,
        }
    }

    pub(super) async fn create(&mut self, game: &GameRow, history: &[HistoryRow]) -> sqlx::Result<bool> {
        let sql = "INSERT INTO games (id, format, kind, name, listed, setup, access, status, in_lobby, revision, version, due_at, state)
                   VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13) ON CONFLICT DO NOTHING";
        let GameRow { id, format, kind, name, listed, setup, standing, head } = game;
        let rows = on_either!(Self, self, connection => {
            let query = sqlx::query(sql).bind(id).bind(format).bind(kind).bind(name).bind(listed).bind(setup);
            let query = query.bind(&standing.access).bind(&standing.status).bind(standing.in_lobby);
            let query = query.bind(head.revision).bind(head.version).bind(head.due_at).bind(&head.state);
            query.execute(connection).await?.rows_affected()
        });
        if history.first().is_some_and(|first| first.version > 0) {
            self.set_loose(*id, false).await?;
        }
        self.extend_history_if(rows == 1, *id, history).await
    }

    async fn update(
        &mut self,
        id: Uuid,
        head: &Head,
        standing: &Standing,
        entries: &[HistoryRow],
    ) -> sqlx::Result<bool> {
        let sql = "UPDATE games SET access = $2, status = $3, in_lobby = $4, revision = $5, version = $6, due_at = $7, state = $8
                   WHERE id = $1 AND revision = $9";
        let rows = on_either!(Self, self, connection => {
            let query = sqlx::query(sql).bind(id).bind(&standing.access).bind(&standing.status).bind(standing.in_lobby);
            let query = query.bind(head.revision).bind(head.version).bind(head.due_at).bind(&head.state);
            query.bind(head.replaces).execute(connection).await?.rows_affected()
        });
        self.extend_history_if(rows == 1, id, entries).await
    }

    async fn delete(&mut self, id: Uuid, revision: i64, version: i64) -> sqlx::Result<bool> {
        let sql = "DELETE FROM games WHERE id = $1 AND revision = $2";
        let rows = on_either!(Self, self, connection => sqlx::query(sql).bind(id).bind(revision).execute(connection).await?.rows_affected());
        match rows {
            0 => {}
            _ if version < ROWS_AT_ONCE as i64 => self.purge(id, 0).await?,
            _ => self.set_loose(id, true).await?,
        }
        Ok(rows == 1)
    }

    async fn purge(&mut self, id: Uuid, from: i64) -> sqlx::Result<()> {
        // After a failure that left the outcome open, the game may be there after all.
        let sql = "DELETE FROM history WHERE game_id = $1 AND version >= $2 AND NOT EXISTS (SELECT 1 FROM games WHERE id = $1)";
        on_either!(Self, self, connection => sqlx::query(sql).bind(id).bind(from).execute(connection).await.map(drop))?;
        if from == 0 { self.set_loose(id, false).await } else { Ok(()) }
    }

    /// It is a conflict if the same request has a receipt already.
    pub(super) async fn keep(
        &mut self,
        Receipt { request, salt, game_id, version, at }: &Receipt,
    ) -> sqlx::Result<()> {
        on_either!(Self, self, connection => {
            let expired = sqlx::query("DELETE FROM receipts WHERE request = $1 AND at < $2");
            expired.bind(request).bind(Receipt::oldest_valid()).execute(&mut *connection).await?;
            let insert = sqlx::query("INSERT INTO receipts (request, salt, game_id, version, at) VALUES ($1, $2, $3, $4, $5)");
            insert.bind(request).bind(salt).bind(game_id).bind(version).bind(at).execute(connection).await.map(drop)
        })
    }

    async fn expire(&mut self) -> sqlx::Result<()> {
        let sql =
            "DELETE FROM receipts WHERE request IN (SELECT request FROM receipts WHERE at < $1 LIMIT 256)";
        on_either!(Self, self, connection => sqlx::query(sql).bind(Receipt::oldest_valid()).execute(connection).await.map(drop))
    }

    async fn set_loose(&mut self, id: Uuid, is_loose: bool) -> sqlx::Result<()> {
        let now = jiff::Timestamp::now().as_millisecond();
        on_either!(Self, self, connection => {
            let query = match is_loose {
                true => sqlx::query("INSERT INTO loose_histories VALUES ($1, $2) ON CONFLICT DO NOTHING").bind(id).bind(now),
                false => sqlx::query("DELETE FROM loose_histories WHERE game_id = $1").bind(id),
            };
            query.execute(connection).await.map(drop)
        })
    }

    /// Returns `game_was_written`.
    async fn extend_history_if(
        &mut self,
        game_was_written: bool,
        id: Uuid,
        entries: &[HistoryRow],
    ) -> sqlx::Result<bool> {
        match self {
            _ if !game_was_written => {}
            Self::Sqlite(connection) => sqlite::extend_history(connection, id, entries).await?,
            Self::Postgres(connection) => postgres_writes::extend_history(connection, id, entries).await?,
        }
        Ok(game_was_written)
    }
}
