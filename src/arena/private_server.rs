//! A private server for games with `exec:` bots, so that they meet the very referee that `serve` has.

use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use tempfile::TempDir;
use tokio::runtime::{Builder, Runtime};

use crate::contest;
use crate::referee::{Metrics, Referee};
use crate::store::{Location, Store};
use crate::table::Policy;

/// Starts to listen for Ctrl-C. The future completes when it comes.
pub(crate) type Interruption = fn() -> std::io::Result<futures_util::future::BoxFuture<'static, ()>>;

pub(super) struct PrivateServer {
    pub(super) referee: Arc<Referee>,
    pub(super) address: SocketAddr,
    pub(super) runtime: Runtime,
    _database_folder: TempDir,
}

impl PrivateServer {
    /// Its referee stops at the `interruption`.
    pub(super) fn open(
        gap: Duration,
        interruption: Interruption,
    ) -> Result<Self, Box<dyn std::error::Error>> {
        let (runtime, folder) =
            (Builder::new_multi_thread().worker_threads(1).enable_all().build()?, TempDir::new()?);
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        listener.set_nonblocking(true)?;
        let (address, metrics) = (listener.local_addr()?, Arc::new(Metrics::new()));
        let store = runtime.block_on(Store::open(
            &Location::Sqlite(folder.path().join("games.db")),
            metrics.commit_sizes.clone(),
        ))?;

        let context = runtime.enter();
        // Closed, so that only a reservation code gets a seat.
        let referee = Referee::start(store, Policy { closed: true, ..Policy::default() }, metrics)?;
        let settings = contest::Settings {
            gap,
            max_connections: u16::MAX.into(),
            timed: true,
            password: None,
            replay_folder: None,
        };
        runtime.spawn(contest::serve(listener, referee.clone(), settings)?);
        let (signal, stopping) = (interruption()?, referee.stopping.clone());
        runtime.spawn(async move {
            signal.await;
            stopping.cancel();
        });
        drop(context);
        Ok(Self { referee, address, runtime, _database_folder: folder })
    }
}

impl Drop for PrivateServer {
    fn drop(&mut self) {
        self.runtime.block_on(self.referee.close());
    }
}
