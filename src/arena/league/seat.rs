//! Playing one outside bot's seat in stored games.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::runtime::Handle;
use uuid::Uuid;

use super::enrolment::Guest;
use crate::arena::briefing;
use crate::arena::child::{Child, TIME_TO_EXIT, failure_to_connect};
use crate::arena::entrant::Player;
use crate::arena::faults::{Fault, Faults, forfeit_in};
use crate::arena::pipe::PipeBot;
use crate::games::{Absence, Forfeit, Seat};
use crate::referee::{Conditions, Referee};
use crate::table::{Action, Channel, Code, Credential, MAX_HISTORY, Moment, Name, Problem, Visit};

/// It blocks, so each has a thread of its own.
pub(super) struct Minder<'a> {
    pub(super) referee: &'a Arc<Referee>,
    pub(super) runtime: &'a Handle,
    pub(super) contest_address: SocketAddr,
    pub(super) guest: &'a Guest,
    pub(super) faults: &'a Mutex<Faults>,
    pub(super) move_time: Duration,
}

impl Minder<'_> {
    /// One game after the other. Once the referee stops, nothing counts as the bot's fault.
    pub(super) fn attend(&self, games: impl Iterator<Item = Uuid>) -> Result<(), Problem> {
        let stopping = &self.referee.stopping;
        let mut pipe = match &self.guest.entrant.player {
            Player::Pipe(command) => {
                Some(PipeBot::new(command, stopping.clone()).map_err(Problem::internal)?)
            }
            _ => None,
        };
        for game in games.take_while(|_| !stopping.is_cancelled()) {
            let visit = self
                .runtime
                .block_on(self.referee.open(game, Credential::of(&self.guest.token, Channel::Header)))?;
            // It may have resigned in an earlier run.
            let Some(seat) = visit.seats().first() else { continue };
            let outcome = match (&mut pipe, &self.guest.entrant.player) {
                (Some(bot), _) => self.play_by_pipe(bot, visit, seat),
                (None, Player::Program(command)) => self.wait(self.play_by_tcp(command, visit, seat)),
                _ => Ok(()),
            };
            outcome.or_else(|problem| if stopping.is_cancelled() { Ok(()) } else { Err(problem) })?;
        }
        Ok(())
    }

    fn play_by_pipe(&self, bot: &mut PipeBot, mut visit: Visit, seat: Seat) -> Result<(), Problem> {
        briefing::start(bot, visit.game(), seat, self.move_time).map_err(Problem::internal)?;
        let mut told = 0;
        loop {
            visit = self.wait(self.until(&visit, |visit| visit.is_awaited(Moment::now())))?;
            let game = visit.game();
            if game.is_finished() {
                return bot.end(&game.result()).map_err(Problem::internal);
            }
            let news = self.wait(self.referee.entries(game, told, MAX_HISTORY))?;
            told = game.version();
            let fault = match briefing::ask(bot, game, seat, &news, self.move_time)? {
                Err(fault) => fault,
                Ok(chosen) => match self.wait(self.act(&visit, Action::Move { seat: None, chosen })) {
                    // A built-in bot has withdrawn its offer meanwhile.
                    Err(Problem { code: Code::NotYourTurn, .. }) => continue,
                    Err(Problem { code: Code::Rule(_) | Code::MalformedRequest, detail, .. }) => {
                        bot.refuse(&format!("its move was refused: {detail}"))
                    }
                    Err(problem) => return Err(problem),
                    Ok(after) => {
                        visit = after;
                        continue;
                    }
                },
            };
            self.wait(self.give_up(&visit, &fault))?;
            self.count(&visit, fault);
            return Ok(());
        }
    }

    /// Once the bot is connected, the TCP door times and judges it.
    async fn play_by_tcp(&self, command: &str, mut visit: Visit, seat: Seat) -> Result<(), Problem> {
        let code = format!("{}@{}", self.guest.reservation, visit.game().id());
        let mut child = Child::start(command, self.contest_address, &code).map_err(Problem::internal)?;
        while !visit.game().is_finished() {
            let (version, is_awaited) = (visit.game().version(), visit.is_awaited(Moment::now()));
            let cause = tokio::select! {
                biased;
                news = self.until(&visit, |visit| visit.game().version() > version) => {
                    visit = news?;
                    continue;
                }
                _ = child.exit(), if is_awaited => "it exited before its turn".into(),
                cause = failure_to_connect(), if is_awaited => cause,
            };
            visit = self.give_up(&visit, &Fault::new(Forfeit::Disconnected, &cause)).await?;
        }
        let last_words = child.end(TIME_TO_EXIT).await;
        if let Some((_, reason, cause)) =
            visit.game().event().and_then(forfeit_in).filter(|&(loser, ..)| loser == seat)
        {
            self.count(&visit, Fault::new(reason, cause).and(&last_words));
        }
        Ok(())
    }

    /// The game once it meets `condition`, or has ended.
    async fn until(&self, visit: &Visit, condition: impl Fn(&Visit) -> bool) -> Result<Visit, Problem> {
        let mut follower = self.referee.follow(visit.clone(), visit.game().version());
        follower.until(|visit| visit.game().is_finished() || condition(visit)).await?;
        self.referee.reopen(visit).await
    }

    /// Where the others can play on, the strong bot takes the seat over.
    async fn give_up(&self, visit: &Visit, Fault { reason, cause }: &Fault) -> Result<Visit, Problem> {
        let action = match visit.game().about().absence {
            Absence::Loses => Action::Forfeit { seat: None, reason: *reason, cause: Some(cause.clone()) },
            _ => Action::Resign { seat: None },
        };
        self.act(visit, action).await
    }

    /// The game may have ended meanwhile.
    async fn act(&self, visit: &Visit, action: Action) -> Result<Visit, Problem> {
        match self.referee.act(visit, &action, &Conditions::default()).await {
            Err(late) if late.code == Code::GameOver => self.referee.reopen(visit).await,
            outcome => outcome,
        }
    }

    fn count(&self, visit: &Visit, Fault { reason, cause }: Fault) {
        let game = visit.game();
        let others = game.seats().filter(|&(seat, _)| Some(seat) != visit.own_seat());
        let others: Vec<_> =
            others.filter_map(|(_, occupant)| occupant.name.as_ref().map(Name::as_str)).collect();
        self.faults
            .lock()
            .count(reason, format!("against {}, turn {}: {cause}", others.join(" and "), game.play().turn()));
    }

    /// Does not begin `work` once the referee has stopped.
    fn wait<T>(&self, work: impl Future<Output = Result<T, Problem>>) -> Result<T, Problem> {
        self.runtime
            .block_on(self.referee.stopping.run_until_cancelled(work))
            .unwrap_or_else(|| Err(Problem::busy()))
    }
}
