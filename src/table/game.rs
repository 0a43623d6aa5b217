//! One version of a game. It never changes: each entry makes the next.

use std::sync::Arc;

use uuid::Uuid;

use super::{
    Clock, Code, Entry, Event, Keys, MAX_HISTORY, Moment, Name, Occupant, PlayerId, Problem, Setup, Status,
    Table,
};
use crate::formats::text::{Malformed, one_of, quote};
use crate::games::{About, AnyNotation, Chance, Ending, Play, Seat, Seats};

/// Who may enter. It can change without a history entry.
#[derive(Clone, Default)]
pub(crate) struct Access {
    pub(crate) keys: Keys,
    /// When the connection that waits in this game's lobby last showed that it is there.
    pub(crate) held_at: Option<Moment>,
    /// By seat: when a player who waits in the lobby with a token was last heard from.
    pub(crate) heard_at: Vec<Option<Moment>>,
    /// By seat: the club's player, whose token counts in place of the seat's own.
    pub(crate) players: Vec<Option<PlayerId>>,
}

/// A version's number and time. A database that was put back can repeat the number, but not both.
pub(crate) type Version = (u32, Moment);

#[derive(Clone)]
pub(crate) struct Game {
    pub(crate) setup: Arc<Setup>,
    pub(crate) access: Arc<Access>,
    /// Grows with each stored change, also one that makes no new version.
    pub(crate) revision: i64,
    pub(crate) table: Table,
    pub(crate) last: Option<Entry>,
}

impl Game {
    pub(crate) fn id(&self) -> Uuid {
        self.setup.id
    }

    pub(crate) fn about(&self) -> &'static About {
        self.setup.kind.about()
    }

    pub(crate) fn notation(&self) -> Result<&'static dyn AnyNotation, Problem> {
        let none = || format!("{} has no XML form; use JSON", self.about().kind);
        self.setup.kind.notation().ok_or_else(|| Code::FormatNotAvailable.because(none()))
    }

    pub(crate) fn version(&self) -> u32 {
        self.last.as_ref().map_or(0, |entry| entry.version)
    }

    pub(crate) fn dated_version(&self) -> Version {
        (self.version(), self.updated_at())
    }

    /// False if the database has been put back since `earlier`, as by a restore or a failover.
    pub(crate) fn follows_on(&self, earlier: &Self) -> bool {
        self.version() > earlier.version() || self.dated_version() == earlier.dated_version()
    }

    /// Whether the history's limit has ended the game, or stopped one that has no end.
    pub(crate) fn has_run_full(&self) -> bool {
        let has_ended_otherwise = || {
            self.play().to_move().is_empty()
                || matches!(self.table.cut_short, Some(Ending::Forfeit { .. }))
                || matches!(self.event(), Some(Event::Cancel))
        };
        self.version() >= MAX_HISTORY && !has_ended_otherwise()
    }

    /// What made this version.
    pub(crate) fn event(&self) -> Option<&Event> {
        self.last.as_ref().map(|entry| &entry.event)
    }

    pub(crate) fn updated_at(&self) -> Moment {
        self.last.as_ref().map_or(self.setup.created_at, |entry| entry.at)
    }

    /// An import is newer than its entries.
    pub(crate) fn active_at(&self) -> Moment {
        self.updated_at().max(self.setup.created_at)
    }

    pub(crate) fn play(&self) -> &dyn Play {
        self.table.play.as_ref()
    }

    pub(crate) fn status(&self) -> Status {
        self.table.status()
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.status() == Status::Finished
    }

    pub(crate) fn seats(&self) -> impl Iterator<Item = (Seat, &Occupant)> {
        Seats::table(Seat::MAX).zip(self.table.occupants.iter())
    }

    pub(crate) fn occupant(&self, seat: Seat) -> Option<&Occupant> {
        self.table.occupants.get(seat.index())
    }

    pub(crate) fn seat_called(&self, name: &str) -> Result<Seat, Malformed> {
        let seated = &self.about().seats[..self.table.occupants.len()];
        let seat = self.about().seat_called(name).filter(|seat| seat.index() < seated.len());
        seat.ok_or_else(|| {
            Malformed(format!("unknown seat {}; this game has {}", quote(name), one_of(seated)))
        })
    }

    pub(crate) fn names(&self) -> Vec<Option<&str>> {
        self.table.occupants.iter().map(|occupant| occupant.name.as_ref().map(Name::as_str)).collect()
    }

    /// None unless the game is running, and takes entries.
    pub(crate) fn to_move(&self) -> Seats {
        if self.status() == Status::Running && self.version() < MAX_HISTORY {
            self.play().to_move()
        } else {
            Seats::NONE
        }
    }

    /// The seats that play waits for: those to move, except one whose offer has not had all its answers.
    pub(crate) fn awaited(&self) -> Seats {
        if self.status() == Status::Running && self.version() < MAX_HISTORY {
            self.play().awaited()
        } else {
            Seats::NONE
        }
    }

    /// The seats that play has come to wait for since the version `before`, also for a second turn in a row.
    pub(super) fn newly_awaited(&self, before: &Self) -> Seats {
        let has_moved = !Arc::ptr_eq(&self.table.play, &before.table.play);
        if has_moved && (self.play().turn() != before.play().turn() || self.play().starts_turn()) {
            return self.awaited();
        }
        let earlier = before.awaited();
        self.awaited().filter(|&seat| !earlier.contains(seat)).collect()
    }

    pub(crate) fn waiting_since(&self) -> Option<Moment> {
        (!self.awaited().is_empty()).then(|| self.table.waiting_since.unwrap_or(self.updated_at()))
    }

    pub(crate) fn deadline(&self) -> Option<Moment> {
        if let Clock::RunsUntil(deadline) = self.table.clock { Some(deadline) } else { None }
    }

    /// A join opened it, and it waits for more.
    pub(crate) fn in_lobby(&self) -> bool {
        !self.access.keys.has_owner() && self.setup.club.is_none() && self.status() == Status::Waiting
    }

    /// The chance for the next entry. An undone roll tells nobody the next, since the version has moved on.
    pub(crate) fn next_chance(&self) -> Chance {
        Chance::new(&self.setup.seed, u64::from(self.version()) + 1)
    }

    /// The next version, after an event that makes no move.
    pub(crate) fn after(&self, event: Event, at: Moment) -> Self {
        self.with_table(self.table.clone(), event, at)
    }

    /// The next version, after an event whose move led to `play`.
    pub(crate) fn after_move(&self, event: Event, play: Arc<dyn Play>, at: Moment) -> Self {
        self.with_table(Table { play, ..self.table.clone() }, event, at)
    }

    /// The next version, with the moves since `to_version` taken back. Seats and pauses stay.
    pub(crate) fn after_undo(&self, to_version: u32, earlier: &Table, at: Moment) -> Self {
        let table = Table { play: earlier.play.clone(), undo_to: earlier.undo_to, ..self.table.clone() };
        self.with_table(table, Event::Undo { to_version }, at)
    }

    /// The next version, after a recorded entry other than an undo. Its move is checked again.
    pub(crate) fn replayed(&self, entry: Entry) -> Result<Self, Problem> {
        if entry.version != self.version() + 1 {
            return Err(Code::InvalidReplay.because(format!(
                "version {} follows version {}",
                entry.version,
                self.version()
            )));
        }
        let Some((mover, played)) = entry.event.played() else {
            return Ok(self.after(entry.event, entry.at));
        };
        let play = self.play().replay(mover, played)?;
        Ok(self.after_move(entry.event, play, entry.at))
    }

    pub(crate) fn with_access(&self, access: Access) -> Self {
        Self { access: access.into(), ..self.clone() }
    }

    fn with_table(&self, mut table: Table, event: Event, at: Moment) -> Self {
        let entry = Entry { version: self.version() + 1, at, event };
        table.record(&entry, &self.setup, self.play().awaited());
        let mut next = Self {
            setup: self.setup.clone(),
            access: self.access.clone(),
            revision: self.revision,
            table,
            last: Some(entry),
        };
        let is_new_wait = !next.newly_awaited(self).is_empty();
        next.table.waiting_since =
            Some(if is_new_wait { at } else { self.table.waiting_since.unwrap_or(self.updated_at()) });
        next
    }
}
