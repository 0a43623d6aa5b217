//! A new, empty database for one test.

use std::process::Command;

use sqlx::{AssertSqlSafe, Connection, Executor, SqliteConnection};
use tempfile::TempDir;
use tokio::runtime::{Builder, Runtime};

pub struct Database {
    pub url: String,
    /// The working folder of the servers that use it.
    pub folder: TempDir,
}

pub struct Session<C> {
    connection: C,
    runtime: Runtime,
}

impl<C: Connection> Session<C> {
    #[track_caller]
    pub fn end(self) {
        self.runtime.block_on(self.connection.close()).unwrap();
    }
}

impl Database {
    pub fn sqlite() -> Self {
        let folder = TempDir::new().unwrap();
        Self { url: format!("sqlite:{}", folder.path().join("games.db").display()), folder }
    }

    /// In the cluster that `scripts/with-postgres.sh` has started.
    pub fn postgres() -> Self {
        let cluster = std::env::var("TEST_POSTGRES").expect("scripts/with-postgres.sh sets TEST_POSTGRES");
        let name = format!("test_{}", uuid::Uuid::now_v7().simple());
        psql(&format!("{cluster}/postgres"), &format!("CREATE DATABASE {name}"));
        Self { url: format!("{cluster}/{name}"), folder: TempDir::new().unwrap() }
    }

    /// Changes the database behind the server's back.
    #[track_caller]
    pub fn execute(&self, sql: &str) {
        if !self.url.starts_with("sqlite:") {
            return drop(self.ask_postgres(sql));
        }
        self.begin::<SqliteConnection>(sql).end();
    }

    /// Runs `sql` on a connection that stays open, so a transaction in it keeps its locks.
    #[track_caller]
    pub fn begin<C: Connection>(&self, sql: &str) -> Session<C>
    where
        for<'c> &'c mut C: Executor<'c>,
    {
        let runtime = Builder::new_current_thread().enable_all().build().unwrap();
        let mut connection = runtime.block_on(C::connect(&self.url)).unwrap();
        runtime.block_on(sqlx::raw_sql(AssertSqlSafe(sql)).execute(&mut connection)).unwrap();
        Session { connection, runtime }
    }

    /// The one number that `sql` gives.
    #[track_caller]
    pub fn number(&self, sql: &'static str) -> i64 {
        if !self.url.starts_with("sqlite:") {
            return self.ask_postgres(sql).parse().unwrap();
        }
        let mut session = self.begin::<SqliteConnection>("");
        let number =
            session.runtime.block_on(sqlx::query_scalar(sql).fetch_one(&mut session.connection)).unwrap();
        session.end();
        number
    }

    #[track_caller]
    pub fn ask_postgres(&self, sql: &str) -> String {
        psql(&self.url, sql)
    }
}

#[track_caller]
fn psql(url: &str, sql: &str) -> String {
    let output = Command::new("psql").args([url, "-XqAtc", sql]).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap().trim().into()
}
