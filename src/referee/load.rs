//! Finding games as they are now.

use std::sync::Arc;

use uuid::Uuid;

use super::Referee;
use super::cache::{Cached, RECENT_VERSIONS};
use crate::games::Kind;
use crate::store::{Filter, Lookup};
use crate::table::{Admission, Credential, Game, Moment, Name, Problem, Status, Visit};

/// Which public games to list, newest first.
pub(crate) struct Search {
    pub(crate) kind: Option<&'static dyn Kind>,
    pub(crate) status: Option<Status>,
    pub(crate) name: Option<Name>,
    pub(crate) older_than: Option<Uuid>,
    pub(crate) limit: u32,
}

impl Referee {
    /// The game, at least as new as any version that any instance has confirmed.
    pub(crate) async fn open(self: &Arc<Self>, id: Uuid, credential: Credential) -> Result<Visit, Problem> {
        let cached = self.games.get(id);
        let visit =
            Visit::new(self.settle(&cached, self.current(&cached).await?).await, credential, self.policy)?;
        if visit.game().in_lobby() {
            Box::pin(self.hear(&visit)).await;
        }
        Ok(visit)
    }

    /// Checks a caller before its request is read. The game may be outdated if `check` passes, so this is
    /// only for a change, which checks again.
    pub(crate) async fn open_for_change(
        self: &Arc<Self>,
        id: Uuid,
        credential: Credential,
        check: impl Fn(&Visit) -> Result<(), Problem>,
    ) -> Result<Visit, Problem> {
        let cached =
            self.games.get(id).newest().and_then(|game| Visit::new(game, credential, self.policy).ok());
        if let Some(visit) =
            cached.filter(|visit| check(visit).is_ok() && visit.game().lost_on_time(Moment::now()).is_none())
        {
            return Ok(visit);
        }
        let visit = Box::pin(self.open(id, credential)).await?;
        check(&visit).map(|()| visit)
    }

    /// A page of games, and where the next one starts.
    pub(crate) async fn list(
        &self,
        admission: &Admission,
        search: &Search,
    ) -> Result<(Vec<Visit>, Option<Uuid>), Problem> {
        let filter = Filter {
            kind: search.kind.map(|kind| kind.about().kind),
            status: search.status.map(Into::into),
            name: search.name.as_ref().map(Name::as_str),
            older_than: search.older_than,
            limit: i64::from(search.limit) + 1,
        };
        let mut rows = self.store.list(&filter).await?;
        let more = rows.len() > search.limit as usize;
        rows.truncate(search.limit as usize);
        let next = rows.last().filter(|_| more).map(|row| row.game.id);
        let mut games = Vec::with_capacity(rows.len());
        for row in rows {
            let id = row.game.id;
            let visit = |game: Arc<Game>| {
                let as_anybody = |_| Visit::new(game.clone(), Credential::None, self.policy);
                Visit::new(game.clone(), admission.credential(), self.policy).or_else(as_anybody)
            };
            match Game::from_row(&row).map(Arc::new).and_then(visit) {
                Ok(visit) => {
                    self.await_cache(id, visit.game().version()).await;
                    games.push(visit);
                }
                // One damaged game must not hide all others.
                Err(problem) => tracing::error!(game = %id, cause = problem.cause, "a game is not listed"),
            }
        }
        Ok((games, next))
    }

    /// The database has a change a moment before the cache does. Whoever has seen it in a list must not
    /// get an older version afterwards.
    async fn await_cache(&self, id: Uuid, version: u32) {
        if !self.store.is_shared()
            && let Some(cached) = self.games.peek(id)
            && cached.newest().is_some_and(|game| game.version() < version)
        {
            drop(cached.gate.lock().await);
        }
    }

    pub(super) async fn current(&self, cached: &Cached) -> Result<Arc<Game>, Problem> {
        if self.store.is_shared() {
            return self.reload(cached).await;
        }
        if let Some(game) = cached.newest() {
            return Ok(game);
        }
        // A load must not overlap a write, or it could put back what that write replaces.
        let _gate = cached.gate.lock().await;
        match cached.newest() {
            Some(game) => Ok(game),
            None => self.reload(cached).await,
        }
    }

    /// Asks the database.
    pub(super) async fn reload(&self, cached: &Cached) -> Result<Arc<Game>, Problem> {
        let known = cached.newest();
        match (self.store.look_up(cached.id, known.as_ref().map(|game| game.revision)).await?, known) {
            (Lookup::Unchanged, Some(known)) => Ok(known),
            (Lookup::Found(row), known) => {
                let game = Arc::new(Game::from_row(&row)?);
                if known.as_ref().is_some_and(|known| game.revision < known.revision) {
                    // The database was put back, as by a restore or a failover, and it is the truth.
                    cached.forget();
                }
                let skipped = known
                    .filter(|_| cached.is_followed())
                    .map_or(0..0, |known| known.version() + 1..game.version());
                // Rebuilt once here, these versions need not be rebuilt by each follower.
                let skipped = if (1..=RECENT_VERSIONS).contains(&skipped.len()) {
                    self.versions(&game, skipped.start..=skipped.end - 1).await?
                } else {
                    Vec::new()
                };
                cached.publish(&game, skipped);
                Ok(game)
            }
            _ => {
                cached.forget();
                Err(Problem::no_such_game())
            }
        }
    }
}
