//! Fresh databases.

use std::fs::File;
use std::io;
use std::path::PathBuf;

use sqlx::{Connection, PgConnection};
use tempfile::TempDir;

use crate::Result;

/// The place for a SQLite database, which is deleted when this is dropped.
pub struct Sqlite(TempDir);

impl Sqlite {
    pub fn new() -> Result<Self> {
        Ok(Self(TempDir::new()?))
    }

    pub fn path(&self) -> PathBuf {
        self.0.path().join("games.db")
    }

    /// Some systems soon drop what is not read from their cache, and the disk's speed is not the question.
    pub fn warm(&self) -> Result {
        io::copy(&mut File::open(self.path())?, &mut io::sink())?;
        Ok(())
    }

    pub fn url(&self) -> String {
        format!("sqlite:{}", self.path().display())
    }
}

/// Makes an empty database in the cluster of `scripts/with-postgres.sh`, in place of the last one, and
/// returns its URL.
pub async fn postgres() -> Result<String> {
    let cluster = std::env::var("TEST_POSTGRES").map_err(|_| "run this under scripts/with-postgres.sh")?;
    let url = |name| format!("{cluster}/{name}?sslmode=disable");
    let mut connection = PgConnection::connect(&url("postgres")).await?;
    // The checkpoint keeps one contender from paying for the other's writes.
    for statement in ["DROP DATABASE IF EXISTS games WITH (FORCE)", "CREATE DATABASE games", "CHECKPOINT"] {
        sqlx::raw_sql(statement).execute(&mut connection).await?;
    }
    Ok(url("games"))
}
