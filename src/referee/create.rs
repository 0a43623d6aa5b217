//! Storing new games.

use std::sync::Arc;

use super::receipts::Occasion;
use super::{Referee, RequestKey};
use crate::store::HistoryRow;
use crate::table::rights::Copy;
use crate::table::{Access, Admission, Draft, Game, Grant, Holder, Mint, Moment, NewSeat, Problem, Token};

/// A game that has just been stored, with the tokens that are shown this once.
pub(crate) struct Created {
    pub(crate) game: Arc<Game>,
    pub(crate) tokens: Vec<(Holder, Token)>,
}

impl Created {
    /// `game` is its first version with tokens.
    pub(super) fn of((game, mint): (Arc<Game>, Mint)) -> Self {
        Self { tokens: tokens(&game, &mint), game }
    }
}

impl Referee {
    pub(crate) async fn create(
        self: &Arc<Self>,
        admission: &Admission,
        draft: Draft,
        key: Option<&RequestKey>,
    ) -> Result<Created, Problem> {
        let launch = |occasion| async move {
            self.launch(admission, draft.into_game(Moment::now())?, Vec::new(), occasion).await
        };
        self.once(key, launch).await.map(Created::of)
    }

    /// A new game from a version of another, by default the newest, with fresh chance.
    pub(crate) async fn fork(
        self: &Arc<Self>,
        grant: &Grant<Copy>,
        (version, seats): (Option<u64>, Option<Vec<NewSeat>>),
        key: Option<&RequestKey>,
    ) -> Result<Created, Problem> {
        let (admission, source) = (grant.admission()?, self.version(grant.game(), version).await?);
        self.create(&admission, Draft::fork(grant.game(), &source, seats)?, key).await
    }

    /// Gives the game its tokens and stores it, after the `earlier` rows of its history.
    pub(super) async fn launch(
        self: &Arc<Self>,
        _: &Admission,
        game: Game,
        earlier: Vec<HistoryRow>,
        occasion: Occasion,
    ) -> Result<Arc<Game>, Problem> {
        let mut access = Access::clone(&game.access);
        for (holder, token) in tokens(&game, &occasion.mint) {
            access.keys.set(holder, &token);
        }
        self.insert(game.with_access(access), earlier, occasion.receipt(&game))
            .await?
            .ok_or_else(Problem::busy)
    }
}

fn tokens(game: &Game, mint: &Mint) -> Vec<(Holder, Token)> {
    let players = game
        .seats()
        .filter(|&(seat, occupant)| !occupant.open && occupant.bot.is_none() && game.player(seat).is_none());
    // Such tokens would outlast the player's own.
    let is_a_players = game.setup.club.is_some_and(|club| club.opened_by_player);
    let holders = [Holder::Owner, Holder::Invited, Holder::Spectator]
        .into_iter()
        .filter(|_| !is_a_players)
        .chain(players.map(|(seat, _)| Holder::Seat(seat)));
    holders.map(|holder| (holder, mint.token(game.id(), Some(holder)))).collect()
}
