//! What happens without a request: bots move, and time runs out.
//!
//! When a game is due is a column, so it survives a restart and any instance may see to it. Of several
//! that do, one wins the version.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use tokio::time::{sleep, timeout};

use super::cache::Cached;
use super::change::Decision;
use super::{BOT_GAMES_AT_ONCE, Referee};
use crate::games::{Absence, Bot, Chance};
use crate::table::{AT_LEISURE, Code, Event, Game, Moment, Problem};

const SWEEP_INTERVAL: Duration = Duration::from_secs(1);
/// A game that is due within this gets a task that waits for the exact moment. A later sweep finds the others.
const HORIZON: Duration = Duration::from_secs(2);
const SWEPT_AT_ONCE: i64 = 1000;
/// Sets the bots' streams of chance apart from those of the versions.
const BOT_STREAMS: u64 = 1 << 63;

fn due_soon(game: &Game) -> Option<Moment> {
    game.due_at(Moment::now()).filter(|&due| due <= Moment::now() + HORIZON)
}

impl Referee {
    /// Finds the games that are due, whoever made them so.
    pub(super) async fn sweep(self: Arc<Self>) {
        loop {
            let urgent = self.store.due(1..=(Moment::now() + HORIZON).0, SWEPT_AT_ONCE).await;
            let leisurely = self.store.due(AT_LEISURE.0..=AT_LEISURE.0, BOT_GAMES_AT_ONCE as i64).await;
            // Requests and /readyz report an outage, and the next sweep tries again.
            for id in urgent.into_iter().chain(leisurely).flatten() {
                self.attend(self.games.get(id));
            }
            sleep(SWEEP_INTERVAL).await;
        }
    }

    pub(super) fn attend_if_due(self: &Arc<Self>, cached: &Arc<Cached>, game: &Game) {
        if due_soon(game).is_some() {
            self.attend(cached.clone());
        }
    }

    fn attend(self: &Arc<Self>, cached: Arc<Cached>) {
        if cached.attended.swap(true, Ordering::AcqRel) {
            return;
        }
        let referee = self.clone();
        self.spawn(async move {
            let outcome = referee.serve_while_due(&cached).await;
            cached.attended.store(false, Ordering::Release);
            match (outcome, cached.newest()) {
                // A move that came just now found the game still attended.
                (Ok(Some(seen)), Some(newest)) if newest.revision > seen => {
                    referee.attend_if_due(&cached, &newest)
                }
                (Err(problem), _) if problem.code == Code::Internal => {
                    tracing::error!(game = %cached.id, cause = problem.cause, "a bot or a clock cannot go on");
                }
                _ => {}
            }
        });
    }

    /// Returns the last revision that it has dealt with, or `None` to leave the game to a later sweep.
    async fn serve_while_due(self: &Arc<Self>, cached: &Cached) -> Result<Option<i64>, Problem> {
        let mut game = self.current(cached).await?;
        let mut permit = None;
        while let Some(due) = due_soon(&game) {
            if due == AT_LEISURE {
                let Some(held) = permit.take().or_else(|| self.bot_games.try_acquire().ok()) else {
                    return Ok(None);
                };
                permit = Some(held);
            }
            let wait = Moment::now().until(due);
            if !wait.is_zero() {
                let mut changes = cached.known.subscribe();
                let changed = changes.wait_for(|known| {
                    known.newest.as_ref().is_none_or(|newest| newest.revision > game.revision)
                });
                let _ = timeout(wait, changed).await;
                game = self.current(cached).await?;
                continue;
            }
            // So a person's opponent never queues behind more than one such turn for each thread.
            let can_wait = due == AT_LEISURE || game.seems_abandoned();
            let thread = if can_wait { self.leisurely_turns.acquire().await.ok() } else { None };
            let (next, ours) = self.take_turn(&game).await?;
            drop(thread);
            if !ours && due == AT_LEISURE {
                // Another instance is playing this game, and thinking along with it would be wasted.
                return Ok(None);
            }
            game = next;
        }
        Ok(Some(game.revision))
    }

    /// Makes the entry that is due. Returns the game after it, and false if another entry came first.
    async fn take_turn(self: &Arc<Self>, game: &Game) -> Result<(Arc<Game>, bool), Problem> {
        let late = || game.play().awaited().first().map(|seat| (seat, Bot::Strong));
        let (seat, bot) =
            game.awaited_bot().or_else(late).ok_or_else(|| Problem::internal("a game is due for nobody"))?;
        let chosen = if game.table.bot(seat).is_none() && game.about().absence == Absence::Loses {
            None
        } else {
            let chance = Chance::new(&game.setup.seed, BOT_STREAMS | u64::from(game.version()));
            Some(self.thinkers.choose(game, bot, seat, chance, None).await?)
        };
        let overtaken = std::sync::atomic::AtomicBool::new(false);
        let decide = |newest: Arc<Game>| {
            overtaken.store(newest.version() != game.version(), Ordering::Relaxed);
            let decision = match &chosen {
                _ if newest.version() != game.version() => Ok(Decision::Answer(newest)),
                Some(chosen) => newest.after_bot(seat, chosen.as_ref(), Moment::now()).map(Decision::from),
                None => Ok(newest.after(Event::Timeout { seat, played: None }, Moment::now()).into()),
            };
            async { decision }
        };
        let next = self.change(game.id(), decide).await?;
        Ok((next, !overtaken.into_inner()))
    }
}
