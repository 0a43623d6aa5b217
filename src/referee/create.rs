//! Storing new games.

use std::sync::Arc;

use super::Referee;
use crate::store::HistoryRow;
use crate::table::rights::Copy;
use crate::table::{Access, Admission, Draft, Game, Grant, Holder, Moment, NewSeat, Problem, Token};

/// A game that has just been stored, with the tokens that are shown this once.
pub(crate) struct Created {
    pub(crate) game: Arc<Game>,
    pub(crate) tokens: Vec<(Holder, Token)>,
}

impl Referee {
    pub(crate) async fn create(
        self: &Arc<Self>,
        admission: &Admission,
        draft: Draft,
    ) -> Result<Created, Problem> {
        self.launch(admission, draft.into_game(Moment::now())?, Vec::new()).await
    }

    /// A new game from a version of another, by default the newest, with fresh chance.
    pub(crate) async fn fork(
        self: &Arc<Self>,
        admission: &Admission,
        grant: &Grant<Copy>,
        version: Option<u64>,
        seats: Option<Vec<NewSeat>>,
    ) -> Result<Created, Problem> {
        let source = self.version(grant.game(), version).await?;
        self.create(admission, Draft::fork(grant.game(), &source, seats)?).await
    }

    /// Issues the tokens and stores the game, after the `earlier` rows of its history.
    pub(super) async fn launch(
        self: &Arc<Self>,
        _: &Admission,
        game: Game,
        earlier: Vec<HistoryRow>,
    ) -> Result<Created, Problem> {
        let players = game.seats().filter(|(_, occupant)| !occupant.open && occupant.bot.is_none());
        let holders = [Holder::Owner, Holder::Invited, Holder::Spectator];
        let (mut access, mut tokens) = (Access::default(), Vec::new());
        for holder in holders.into_iter().chain(players.map(|(seat, _)| Holder::Seat(seat))) {
            let token = Token::issue(game.id())?;
            access.keys.set(holder, &token);
            tokens.push((holder, token));
        }
        let game = self.insert(game.with_access(access), earlier).await?.ok_or_else(Problem::busy)?;
        Ok(Created { game, tokens })
    }
}
