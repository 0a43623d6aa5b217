//! The threads on which bots think, away from those that answer requests.

use std::num::NonZero;
use std::sync::Arc;

use tokio::runtime::{Builder, Handle, Runtime};
use tokio::sync::OwnedSemaphorePermit;

use super::Stopwatch;
use crate::games::{AnyMove, Bot, Chance, Seat};
use crate::table::{Game, Problem};

pub(super) struct Thinkers {
    /// Used only for its pool of blocking threads.
    runtime: Option<Runtime>,
    handle: Handle,
    pub(super) threads: usize,
}

impl Thinkers {
    pub(super) fn start() -> std::io::Result<Self> {
        let threads = std::thread::available_parallelism().map_or(1, NonZero::get);
        let runtime = Builder::new_current_thread()
            .max_blocking_threads(threads)
            .thread_name("bot")
            .on_thread_start(give_way)
            .build()?;
        Ok(Self { handle: runtime.handle().clone(), runtime: Some(runtime), threads })
    }

    /// The move of `bot`, without the fields that manual chance asks for. `permit` is kept until the thinking
    /// has ended, even if the caller has given up by then.
    pub(super) async fn choose(
        &self,
        game: &Game,
        bot: Bot,
        seat: Seat,
        mut chance: Chance,
        permit: Option<OwnedSemaphorePermit>,
    ) -> Result<Arc<dyn AnyMove>, Problem> {
        let (play, time) = (game.table.play.clone(), game.setup.timing.think_time());
        let choose = move || {
            let _permit = permit;
            play.choose(bot, seat, &Stopwatch::start(time), &mut chance)
        };
        let chosen = match bot {
            Bot::Random => choose(),
            Bot::Strong => self.handle.spawn_blocking(choose).await.map_err(Problem::internal)?,
        };
        chosen.ok_or_else(|| Problem::internal("a bot found no move"))
    }
}

impl Drop for Thinkers {
    fn drop(&mut self) {
        // A plain drop would wait for the threads, which is not allowed in async code.
        if let Some(runtime) = self.runtime.take() {
            runtime.shutdown_background();
        }
    }
}

/// Lets every other thread go first. Only Linux keeps a priority for each thread.
fn give_way() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(10);
}
