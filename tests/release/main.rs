//! Holds this build against what each release offered. Anything may be added, and nothing lost or narrowed.
#![cfg(test)]

mod flags;
mod openapi;
#[path = "../fixtures/release-1.0.0/public_items.rs"]
mod public_items_1_0_0;
#[path = "../fixtures/release-1.1.0/public_items.rs"]
mod public_items_1_1_0;

use std::path::{Path, PathBuf};
use std::process::Command;

/// Each has a folder in `tests/fixtures`.
const RELEASES: &[&str] = &["1.0.0", "1.1.0"];

fn pinned(release: &str, file: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/fixtures/release-{release}/{file}"))
}

/// The program, untouched by the settings of whoever runs the tests.
fn program(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_spielleiter"));
    for (name, _) in std::env::vars().filter(|(name, _)| name.starts_with("SPIELLEITER_")) {
        command.env_remove(name);
    }
    command.env_remove("DATABASE_URL").env("NO_COLOR", "1").current_dir(folder);
    command
}
