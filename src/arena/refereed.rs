//! One game on the private server, from starting its bots to judging their faults.

use std::error::Error;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::join_all;
use parking_lot::Mutex;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::child::Child;
use super::entrant::Player;
use super::faults::Faults;
use super::lineup::Lineup;
use super::private_server::PrivateServer;
use super::replay_folder::ReplayFolder;
use crate::formats::json;
use crate::games::{Forfeit, Kind, Playout, Seat, Seats};
use crate::referee::{Conditions, Created};
use crate::table::rights::Copy;
use crate::table::{
    Action, Code, Credential, Draft, Event, Game, Holder, Name, Occupant, Problem, Status, Visit,
};

/// How long a bot may take to start and connect. From then on, the protocol's timer times it.
const TIME_TO_CONNECT: Duration = Duration::from_secs(30);
const TIME_TO_EXIT: Duration = Duration::from_secs(1);

/// What all games of a run share.
pub(super) struct Series<'a> {
    pub(super) server: PrivateServer,
    pub(super) kind: &'a dyn Kind,
    /// Those of the rules, as an object.
    pub(super) options: &'a Value,
    pub(super) lineup: &'a Lineup,
    pub(super) seed: &'a str,
    pub(super) think_ms: u32,
    pub(super) replay_folder: Option<ReplayFolder>,
    /// In the order of the lineup.
    pub(super) faults: Mutex<Vec<Faults>>,
}

/// An `exec:` bot in one game.
struct Guest {
    seat: Seat,
    /// Why it is taken for absent, if it is.
    absence: Option<String>,
    child: Child,
}

impl Series<'_> {
    pub(super) fn play(&self, number: u32) -> Result<Playout, String> {
        let game = self.server.referee.stopping.run_until_cancelled(self.referee_game(number));
        self.server
            .runtime
            .block_on(game)
            .ok_or("interrupted")?
            .map_err(|error| format!("game {number}: {error}"))
    }

    async fn referee_game(&self, number: u32) -> Result<Playout, Box<dyn Error>> {
        let Created { game, tokens } = self.create(number).await?;
        let mut guests = Vec::new();
        for (holder, token) in tokens {
            if let Holder::Seat(seat) = holder
                && let Player::Program(command) = &self.lineup.entrant(number, seat).player
            {
                guests.push(Guest {
                    seat,
                    absence: None,
                    child: Child::start(command, self.server.address, &token.reveal())?,
                });
            }
        }
        let (game, moves) = self.await_end(game, &mut guests).await?;

        let forfeit = game.event().and_then(forfeit_in);
        let mut playout = game.play().playout(moves);
        for Guest { seat, absence, child } in guests {
            let last_words = child.end(TIME_TO_EXIT).await;
            let lost = forfeit.filter(|&(loser, ..)| loser == seat).map(|(_, reason, cause)| (reason, cause));
            if let Some((reason, cause)) =
                lost.or(absence.as_deref().map(|cause| (Forfeit::Disconnected, cause)))
            {
                let explanation = format!("game {number}, turn {}: {cause}; {last_words}", playout.turns);
                self.faults.lock()[self.lineup.place(number, seat)]
                    .count(reason, explanation.trim_end_matches("; ").into());
            }
        }
        if let Some((loser, ..)) = forfeit {
            playout.forfeit(loser, self.lineup.seats());
        }
        let admin = self.admin(&game)?;
        if let Some(folder) = &self.replay_folder {
            folder.save(number, &self.server.referee.replay(&admin.clone().grant(Copy)?).await?)?;
        }
        self.server.referee.delete(&admin, None).await?;
        Ok(playout)
    }

    async fn create(&self, number: u32) -> Result<Created, Problem> {
        let occupant = |seat| {
            let entrant = self.lineup.entrant(number, seat);
            let name = Name::new(entrant.name.clone()).ok();
            Occupant { name, bot: entrant.bot(), reserved: entrant.bot().is_none(), ..Occupant::default() }
        };
        let (kind, seed) =
            (self.kind.about().kind, hex::encode(Sha256::digest(format!("{number} of {}", self.seed))));
        let mut options = self.options.clone();
        options["think_ms"] = self.think_ms.into();
        let request = json::read(&json!({"kind": kind, "seed": seed, "options": options}))?;
        let draft = Draft::of(request, Some(self.lineup.seats().map(occupant).collect()))?;
        self.server.referee.create(&self.server.referee.policy.admit(Credential::Admin)?, draft, None).await
    }

    fn admin(&self, game: &Arc<Game>) -> Result<Visit, Problem> {
        Visit::new(game.clone(), Credential::Admin, self.server.referee.policy)
    }

    /// Returns the finished game and its number of moves. Once it runs, the TCP door deals with absent bots.
    async fn await_end(
        &self,
        mut game: Arc<Game>,
        guests: &mut [Guest],
    ) -> Result<(Arc<Game>, u32), Problem> {
        let admin = self.admin(&game)?;
        let (mut follower, mut moves) = (self.server.referee.follow(admin.clone(), game.version()), 0);
        while !game.is_finished() {
            let is_waiting = game.status() == Status::Waiting;
            let reserved: Seats =
                game.seats().filter(|(_, occupant)| occupant.reserved).map(|(seat, _)| seat).collect();
            let awaited = if is_waiting { reserved } else { game.to_move() };
            let mut absent: Vec<_> = guests.iter_mut().filter(|guest| awaited.contains(guest.seat)).collect();
            // Only when all that are awaited have failed, since a bot that never came must not win.
            let exits = join_all(absent.iter_mut().map(|guest| guest.child.exit()));
            let cause = tokio::select! {
                biased;
                news = follower.next() => {
                    game = news?.0;
                    moves += u32::from(game.event().and_then(Event::played).is_some());
                    continue;
                }
                _ = exits, if is_waiting => "it exited before the game began".into(),
                () = tokio::time::sleep(TIME_TO_CONNECT) => {
                    format!("it was not connected for {} seconds", TIME_TO_CONNECT.as_secs())
                }
            };
            let ending = match absent.len() {
                0 => continue,
                1 => Action::Forfeit {
                    seat: awaited.first(),
                    reason: Forfeit::Disconnected,
                    cause: Some(cause.clone()),
                },
                _ => Action::Cancel,
            };
            let unchanged =
                Conditions { versions: Some(vec![(game.version(), None)]), ..Conditions::default() };
            match self.server.referee.act(&admin, &ending, &unchanged).await {
                Ok(ended) => {
                    absent.into_iter().for_each(|guest| guest.absence = Some(cause.clone()));
                    game = ended.game().clone();
                }
                Err(overtaken) if matches!(overtaken.code, Code::GameOver | Code::VersionMismatch) => {}
                Err(problem) => return Err(problem),
            }
        }
        Ok((game, moves))
    }
}

fn forfeit_in(event: &Event) -> Option<(Seat, Forfeit, &str)> {
    match event {
        Event::Timeout { seat, .. } => {
            Some((*seat, Forfeit::Timeout, "it took more than 2 seconds for a move, or sent none"))
        }
        Event::Forfeit { seat, reason, cause } => {
            Some((*seat, *reason, cause.as_deref().unwrap_or("it closed its connection")))
        }
        _ => None,
    }
}
