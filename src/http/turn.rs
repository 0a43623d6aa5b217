//! A turn in one request: the wait for it, and what `include` adds to the game.

use tokio::time::{Instant, timeout_at};

use super::door::Door;
use super::extract::{Meter, Wishes};
use super::view::Included;
use crate::archive::EntryView;
use crate::table::rights::Lack;
use crate::table::{Entry, Moment, Problem, Visit};

pub(super) const MAX_ENTRIES_PER_PAGE: u32 = 1000;

/// Refuses `until=turn` to a caller who has no turn of its own.
pub(super) fn check_wishes(visit: &Visit, wishes: &Wishes) -> Result<(), Lack> {
    const NEEDED: &str = "the token of one seat, since until=turn waits for that seat";
    match visit.role() {
        _ if !wishes.until_turn || visit.own_seat().is_some() => Ok(()),
        None => Err(Lack::Token(NEEDED)),
        Some(_) => Err(Lack::OtherToken(NEEDED)),
    }
}

/// The game once the wait that the caller asks for is over, with what it asks to have included.
pub(super) async fn read(
    door: &Door,
    visit: Visit,
    wishes: &Wishes,
    meter: &Meter,
) -> Result<(Visit, Included), Problem> {
    let seen = wishes.after.unwrap_or(visit.game().version());
    let visit = match wishes.until_turn {
        true => wait(door, visit, wishes, is_turn_or_end).await?,
        false => wait(door, visit, wishes, |visit| visit.game().version() > seen).await?,
    };
    with_included(door, visit, wishes, wishes.after.unwrap_or(0), meter).await
}

/// The same after a move. That is stored, so if anything fails now, the answer is the version that it has made.
pub(super) async fn after_move(
    door: &Door,
    (moved, may_be_repeat): (Visit, bool),
    wishes: &Wishes,
    meter: &Meter,
) -> Result<(Visit, Included), Problem> {
    let after = wishes.after.unwrap_or(moved.game().version().saturating_sub(1));
    let later = async {
        let mut visit = moved.clone();
        if wishes.until_turn && may_be_repeat {
            // A repeat gets the version of its first answer, and the game may have gone on since.
            visit = door.referee.reopen(&visit).await?;
        }
        let visit = wait(door, visit.clone(), wishes, is_turn_or_end).await.unwrap_or(visit);
        with_included(door, visit, wishes, after, meter).await
    };
    if let Ok(Ok(answer)) = timeout_at(wishes.end_of_reading(), later).await {
        return Ok(answer);
    }
    // Entries must follow on `after` without a gap, and only the move's own is at hand.
    let own = moved.game().last.as_slice();
    let own = if after.checked_add(1) == Some(moved.game().version()) { own } else { &[] };
    included(&moved, wishes, own).map(|included| (moved.clone(), included))
}

fn is_turn_or_end(visit: &Visit) -> bool {
    visit.game().is_finished() || visit.game().has_run_full() || visit.is_awaited(Moment::now())
}

async fn wait(
    door: &Door,
    visit: Visit,
    wishes: &Wishes,
    is_over: impl Fn(&Visit) -> bool,
) -> Result<Visit, Problem> {
    if wishes.wait.is_zero() || is_over(&visit) || wishes.end_of_wait() <= Instant::now() {
        return Ok(visit);
    }
    let _permit = door.stream_permit()?;
    let mut follower = door.referee.follow(visit.clone(), visit.game().version());
    let news = door.referee.stopping.run_until_cancelled(follower.until(is_over));
    // Whatever ends the wait, the game as it is then gives the answer.
    let _ = timeout_at(wishes.end_of_wait(), news).await;
    door.referee.reopen(&visit).await
}

async fn with_included(
    door: &Door,
    visit: Visit,
    wishes: &Wishes,
    after: u32,
    meter: &Meter,
) -> Result<(Visit, Included), Problem> {
    let mut entries = Vec::new();
    if wishes.entries {
        entries = door.referee.entries(visit.game(), after, MAX_ENTRIES_PER_PAGE).await?;
        meter.charge_entries(entries.len());
    }
    included(&visit, wishes, &entries).map(|included| (visit, included))
}

fn included(visit: &Visit, wishes: &Wishes, entries: &[Entry]) -> Result<Included, Problem> {
    let (game, now) = (visit.game(), Moment::now());
    let viewer = visit.sight().viewer(game);
    let views = entries.iter().map(|entry| EntryView::of(entry, game.about(), viewer));
    Ok(Included {
        legal_moves: wishes.legal_moves.then(|| visit.legal_moves(now)),
        unlisted: wishes.legal_moves.then(|| visit.unlisted_moves(now)),
        entries: wishes.entries.then(|| views.collect()).transpose()?,
    })
}
