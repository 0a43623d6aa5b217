//! Going through the games of a club or a player, a page at a time.

use futures_util::{Stream, StreamExt, TryStreamExt, stream};
use uuid::Uuid;

use crate::referee::Referee;
use crate::store::StoreError;
use crate::table::Status;

/// In this order, a game that begins or goes on meanwhile is still to come.
pub(crate) const UNFINISHED: [Status; 3] = [Status::Waiting, Status::Paused, Status::Running];

/// Each with its kind, and oldest first within each status. An empty `player` stands for the whole club.
pub(crate) fn unfinished_games<'a>(
    referee: &'a Referee,
    of: (Uuid, &'a str),
) -> impl Stream<Item = Result<(Uuid, String), StoreError>> + Send + 'a {
    stream::iter(UNFINISHED).flat_map(move |status| games_with(referee, of, status))
}

pub(crate) fn games_with<'a>(
    referee: &'a Referee,
    of: (Uuid, &'a str),
    status: Status,
) -> impl Stream<Item = Result<(Uuid, String), StoreError>> + Send + 'a {
    let pages = stream::try_unfold(Uuid::nil(), move |after| async move {
        let page = referee.store.games_of(of, status.into(), after).await?;
        Ok::<_, StoreError>(
            page.last().map(|&(last, _)| last).map(|last| (stream::iter(page.into_iter().map(Ok)), last)),
        )
    });
    pages.try_flatten()
}
