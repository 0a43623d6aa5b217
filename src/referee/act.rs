//! What callers do to a game that exists: move, pause, undo, resign, reissue, delete.

use std::sync::Arc;

use sha2::{Digest, Sha256};

use super::Referee;
use super::change::Decision;
use crate::store::RequestMark;
use crate::table::rights::{Manage, Reissue};
use crate::table::{
    Action, Advice, Code, Credential, Expected, Game, Holder, Mint, Moment, Problem, Token, Visit,
};

#[derive(Default)]
pub(crate) struct Conditions {
    /// Act only at one of these versions.
    pub(crate) versions: Option<Vec<Expected>>,
    /// A request that comes again with this key gets its first answer, and does nothing.
    pub(crate) idempotency_key: Option<Vec<u8>>,
    /// Only check.
    pub(crate) dry_run: bool,
}

impl Referee {
    /// Returns the version that the action made, once that is on disk.
    pub(crate) async fn act(
        self: &Arc<Self>,
        visit: &Visit,
        action: &Action,
        conditions: &Conditions,
    ) -> Result<Visit, Problem> {
        let decide = |game: Arc<Game>| async move {
            let grant = visit.at(game.clone())?.grant(action)?;
            let mark = match &conditions.idempotency_key {
                Some(key) => Some(mark(visit.credential(), key, &grant.spelling()?)),
                None => None,
            };
            if let Some(mark) = mark
                && let Some(first_answer) = Box::pin(self.first_answer(&game, mark)).await?
            {
                return Ok(Decision::Answer(first_answer));
            }
            game.check_version(conditions.versions.as_deref())?;
            let earlier = self.version(&game, grant.looks_back_to()?.map(Into::into)).await?;
            let next = grant.perform(&earlier, Moment::now())?;
            Ok(match conditions.dry_run {
                true => Decision::Answer(game),
                false if next.is_abandoned() => Decision::Delete(next.into()),
                false => Decision::Store(next, mark, None),
            })
        };
        Ok(visit.after_own_change(self.change(visit.game().id(), decide).await?))
    }

    /// Replaces a token. Streams and connections that used the old one end.
    pub(crate) async fn reissue(self: &Arc<Self>, visit: &Visit, holder: Holder) -> Result<Token, Problem> {
        let token = Mint::random()?.token(visit.game().id(), Some(holder));
        let replace =
            |game| async { Ok(visit.at(game)?.grant(Reissue(holder))?.replace_with(&token)?.into()) };
        self.change(visit.game().id(), replace).await?;
        Ok(token)
    }

    /// With `versions`, only a game that is at one of them.
    pub(crate) async fn delete(
        self: &Arc<Self>,
        visit: &Visit,
        versions: Option<&[Expected]>,
    ) -> Result<(), Problem> {
        let decide = |game: Arc<Game>| async {
            visit.at(game.clone())?.grant(Manage)?;
            game.check_version(versions).map(|()| Decision::Delete(game))
        };
        self.change(visit.game().id(), decide).await.map(drop)
    }

    async fn first_answer(&self, game: &Arc<Game>, mark: RequestMark) -> Result<Option<Arc<Game>>, Problem> {
        match self.store.answered(game.id(), &mark.key).await? {
            // Another instance is ahead of `game`. Going on loses the race, and the next attempt comes here again.
            Some((version, _)) if version > game.version().into() => Ok(None),
            Some((version, print)) if print == mark.print => {
                self.version(game, Some(version.unsigned_abs())).await.map(Some)
            }
            Some(_) => Err(Code::IdempotencyKeyReused
                .because("that key was used for another request")
                .with_advice(Advice::TakeNewKey)),
            None => Ok(None),
        }
    }
}

/// A key belongs to one token, so nobody can fetch another's answer with it.
fn mark(credential: Credential, key: &[u8], request: &str) -> RequestMark {
    let token = credential.hash().map_or([0; 32], |hash| hash.0);
    let hash = |part: &[u8]| {
        let digest = Sha256::new().chain_update(token).chain_update(part).finalize();
        std::array::from_fn(|index| digest[index])
    };
    RequestMark { key: hash(key), print: hash(request.as_bytes()) }
}
