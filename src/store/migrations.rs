//! The files of `migrations/`. sqlx's own macro for them would compile both drivers a second time.

use sqlx::SqlSafeStr;
use sqlx::migrate::{Migration, MigrationType, Migrator};

pub(super) const SQLITE: &[&str] = &[include_str!("../../migrations/sqlite/0001_games.sql")];
pub(super) const POSTGRES: &[&str] = &[include_str!("../../migrations/postgres/0001_games.sql")];
const NAMES: &[&str] = &["games"];

/// Fails on a database that is read-only, and changes nothing on any other.
pub(super) const PROVE_WRITABLE: &str = "DELETE FROM games WHERE id IS NULL";

pub(super) fn migrator(scripts: &[&'static str]) -> Migrator {
    let migration = |(version, (&name, &script)): (_, (&&'static str, &&'static str))| {
        Migration::new(version, name.into(), MigrationType::Simple, script.into_sql_str(), false)
    };
    Migrator::with_migrations((1..).zip(NAMES.iter().zip(scripts)).map(migration).collect())
}
