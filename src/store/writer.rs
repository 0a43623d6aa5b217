//! Group commit: whatever has queued up during one commit goes into the next. A lone change waits for nothing.

use std::iter::from_fn;
use std::sync::Arc;
use std::time::{Duration, Instant};

use prometheus_client::metrics::histogram::Histogram;
use tokio::sync::{Mutex, mpsc, oneshot};
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;
use uuid::Uuid;

use super::reserve::{self, Reserve};
use super::write::Connection;
use super::{Change, Location, StoreError, postgres};

/// Each size is a prepared statement in SQLite, and they all fit into its cache.
const LARGEST_BATCH: usize = 64;
/// If more of one batch are locked, it is most likely the whole table, and each would wait for it in turn.
const MOST_LOCKED_GAMES: usize = 3;
/// A connection that has rested this long may have died unnoticed, so it is tried before a move depends on it.
const TRUSTED_REST: Duration = Duration::from_millis(250);

pub(super) struct Job {
    pub(super) change: Change,
    pub(super) reply: oneshot::Sender<Result<(), StoreError>>,
}

pub(super) struct Writer {
    location: Location,
    /// With the time of its last use.
    connection: Option<(Connection, Instant)>,
    reserve: Option<Reserve>,
    announcements: Option<mpsc::Sender<Uuid>>,
    batch_sizes: Histogram,
}

/// Stores what is queued, until the store closes.
pub(super) async fn run(
    writer: Arc<Mutex<Writer>>,
    mut queue: mpsc::Receiver<Job>,
    closing: CancellationToken,
) {
    let mut batch = Vec::with_capacity(LARGEST_BATCH);
    loop {
        let first = tokio::select! {
            biased;
            Some(job) = queue.recv() => job,
            () = closing.cancelled() => break,
        };
        let mut writer = writer.lock().await;
        batch.push(first);
        loop {
            let room = LARGEST_BATCH - batch.len();
            batch.extend(from_fn(|| queue.try_recv().ok()).take(room));
            if batch.is_empty() {
                break;
            }
            if let Err(outage) = writer.store(&mut batch).await {
                // Those that queued up meanwhile would only wait to hear the same.
                from_fn(|| queue.try_recv().ok()).for_each(|job| writer.answer(job, Err(outage.clone())));
            }
        }
    }
    let mut writer = writer.lock().await;
    writer.announcements = None;
    if let Some((connection, _)) = writer.connection.take() {
        // Closing folds SQLite's log into the database file. If that fails, the next start does it.
        let _ = timeout(postgres::PATIENCE, connection.close()).await;
    }
}

impl Writer {
    pub(super) fn new(
        location: Location,
        announcements: Option<mpsc::Sender<Uuid>>,
        batch_sizes: Histogram,
    ) -> Self {
        let reserve = if let Location::Sqlite(path) = &location { Some(Reserve::beside(path)) } else { None };
        Self { location, reserve, connection: None, announcements, batch_sizes }
    }

    /// Answers every job. The error says that the database is out of order.
    pub(super) async fn store(&mut self, batch: &mut Vec<Job>) -> Result<(), StoreError> {
        // Instances that lock rows in the same order seldom deadlock.
        batch.sort_unstable_by_key(|job| job.change.id());
        let together = self.write(batch).await;
        // These errors prove that nothing was written, so each change may try alone and fail no neighbour.
        // After any other, trying again could apply a move twice.
        let try_alone = match together {
            Err(StoreError::Conflict | StoreError::Busy | StoreError::Refused(_)) => batch.len() > 1,
            Err(StoreError::Full) => self.reserve.as_mut().map(Reserve::spend).is_some(),
            _ => false,
        };
        let mut locked = 0;
        for job in batch.drain(..) {
            let outcome = |stored: &Result<Vec<Uuid>, StoreError>| match stored {
                Ok(stored) if stored.contains(&job.change.id()) => Ok(()),
                Ok(_) => Err(StoreError::Conflict),
                Err(error) => Err(error.clone()),
            };
            let outcome = if try_alone && locked < MOST_LOCKED_GAMES {
                outcome(&self.write(std::slice::from_ref(&job)).await)
            } else {
                outcome(&together)
            };
            locked += usize::from(outcome == Err(StoreError::Busy));
            self.answer(job, outcome);
        }
        match together {
            Err(outage @ StoreError::Unavailable(_)) => Err(outage),
            _ => Ok(()),
        }
    }

    async fn write(&mut self, jobs: &[Job]) -> Result<Vec<Uuid>, StoreError> {
        if matches!(self.location, Location::Sqlite(_)) {
            return Ok(self.write_without_limit(jobs).await?);
        }
        postgres::in_time(self.write_without_limit(jobs)).await
    }

    /// Keeps the connection only after a success. Giving it up rolls back what was begun.
    async fn write_without_limit(&mut self, jobs: &[Job]) -> sqlx::Result<Vec<Uuid>> {
        let mut connection = self.live_connection().await?;
        let stored = connection.write(&jobs.iter().map(|job| &job.change).collect::<Vec<_>>()).await;
        if stored.is_ok() {
            self.connection = Some((connection, Instant::now()));
            self.batch_sizes.observe(jobs.len() as f64);
        } else {
            let _ = connection.close().await;
        }
        stored
    }

    async fn live_connection(&mut self) -> sqlx::Result<Connection> {
        if self.reserve.as_mut().is_some_and(Reserve::renew) {
            self.connection = None;
        }
        if let Some((mut connection, used)) = self.connection.take()
            && (used.elapsed() < TRUSTED_REST || connection.ping().await.is_ok())
        {
            return Ok(connection);
        }
        let mut connection = Connection::open_impatient(&self.location).await?;
        if self.reserve.as_ref().is_some_and(Reserve::is_spent) {
            connection.run(reserve::WHILE_SPENT).await?;
        }
        Ok(connection)
    }

    fn answer(&self, job: Job, outcome: Result<(), StoreError>) {
        if let (Ok(()), Some(announcements)) = (&outcome, &self.announcements) {
            // A hint that finds no room is made up for by the other instances' polling.
            let _ = announcements.try_send(job.change.id());
        }
        // The caller is gone only if the server is stopping.
        let _ = job.reply.send(outcome);
    }
}
