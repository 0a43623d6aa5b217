//! Crashing the cluster that all tests share.

use std::process::Command;

/// Postgres after a crash. It starts again when this is dropped, so a failing test leaves it to the next.
pub struct Crashed;

impl Crashed {
    pub fn now() -> Self {
        assert!(control(&["stop", "-m", "immediate"]));
        Self
    }
}

impl Drop for Crashed {
    fn drop(&mut self) {
        assert!(control(&["start"]) || std::thread::panicking());
    }
}

fn control(arguments: &[&str]) -> bool {
    let script = std::env::var("TEST_POSTGRES_CTL").expect("scripts/with-postgres.sh sets TEST_POSTGRES_CTL");
    Command::new(script).args(arguments).status().unwrap().success()
}
