//! Tables in motion: changing, caching, creating, joining and following games, and running their bots and clocks.
//!
//! HTTP and TCP are two doors to it.

mod act;
mod cache;
mod change;
mod create;
mod files;
mod follow;
mod hint;
mod history;
mod join;
mod load;
mod metrics;
mod scheduler;
mod stopwatch;
mod thinkers;

use std::sync::Arc;

use tokio::runtime::Handle;
use tokio::sync::{Mutex, Semaphore};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use crate::store::Store;
use crate::table::{Moment, Policy, Problem};
pub(crate) use act::Conditions;
pub(crate) use create::Created;
pub(crate) use follow::Follower;
pub(crate) use join::{LOBBY_HEARTBEAT, Presence, Seated};
pub(crate) use load::Search;
pub(crate) use metrics::{Counted, Metrics, RequestLabels};
pub(crate) use stopwatch::Stopwatch;

/// Changes that may be under way. Beyond that, callers are turned away instead of queueing.
const CHANGES_AT_ONCE: usize = 2048;
const HINTS_PER_THREAD: usize = 8;
/// Further games among bots wait until one of these ends.
const BOT_GAMES_AT_ONCE: usize = 256;

pub(crate) struct Referee {
    store: Store,
    pub(crate) policy: Policy,
    games: cache::Cache,
    changes: Semaphore,
    lobby: Mutex<()>,
    thinkers: thinkers::Thinkers,
    hints: Semaphore,
    /// Hints get only half of the threads, so that they cannot keep the bots from moving.
    hint_threads: Arc<Semaphore>,
    bot_games: Semaphore,
    leisurely_turns: Semaphore,
    started_at: Moment,
    /// Background work runs here, since an HTTP worker's runtime ends with the worker.
    runtime: Handle,
    tasks: TaskTracker,
    pub(crate) metrics: Arc<Metrics>,
    /// Cancelled when the server begins to shut down.
    pub(crate) stopping: CancellationToken,
}

impl Referee {
    pub(crate) fn start(store: Store, policy: Policy, metrics: Arc<Metrics>) -> std::io::Result<Arc<Self>> {
        let thinkers = thinkers::Thinkers::start()?;
        let referee = Arc::new(Self {
            store,
            policy,
            games: cache::Cache::new(),
            changes: Semaphore::new(CHANGES_AT_ONCE),
            lobby: Mutex::default(),
            hints: Semaphore::new(HINTS_PER_THREAD * thinkers.threads),
            hint_threads: Semaphore::new(thinkers.threads.div_ceil(2)).into(),
            bot_games: Semaphore::new(BOT_GAMES_AT_ONCE),
            leisurely_turns: Semaphore::new(thinkers.threads),
            thinkers,
            started_at: Moment::now(),
            runtime: Handle::current(),
            tasks: TaskTracker::new(),
            metrics,
            stopping: CancellationToken::new(),
        });
        referee.spawn(referee.clone().sweep());
        if let Some((hints, polls)) = referee.store.news().zip(referee.store.news()) {
            referee.spawn(referee.clone().heed_hints(hints));
            referee.spawn(referee.clone().poll_followed(polls));
        }
        Ok(referee)
    }

    pub(crate) async fn check_ready(&self) -> Result<(), Problem> {
        Ok(self.store.ping().await?)
    }

    /// Ends the background work, stores what is queued, and disconnects.
    pub(crate) async fn close(&self) {
        self.stopping.cancel();
        self.tasks.close();
        self.tasks.wait().await;
        self.store.close().await;
    }

    /// Runs `work` until it is done or the server stops.
    fn spawn(&self, work: impl Future<Output = ()> + Send + 'static) {
        self.tasks.spawn_on(self.stopping.clone().run_until_cancelled_owned(work), &self.runtime);
    }
}
