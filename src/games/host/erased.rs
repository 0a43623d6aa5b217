//! Games of any kind. The rest of the server sees only these traits, whose methods are those of the typed ones.

use std::any::Any;
use std::sync::Arc;

use serde_json::Value;

use super::{About, Ending, Forfeit, Rejection, ReportForm, Scene, Schemas, Verdict};
use crate::formats::json::{Raw, Source, Written};
use crate::formats::text::Malformed;
use crate::formats::xml::Element;
use crate::games::bots::playout::Clocks;
use crate::games::{Bot, Budget, Chance, Offers, Playout, Reason, Review, Seat, Seats, Viewer};

pub(crate) trait Kind: Sync {
    fn about(&self) -> &'static About;

    /// Its XML, if the Software-Challenge plays it.
    fn notation(&self) -> Option<&'static dyn AnyNotation>;

    fn reports(&self) -> Vec<&'static ReportForm>;

    fn schemas(&self) -> Schemas;

    fn default_options(&self) -> Value;

    /// Sets a game up at `position`, or else by `chance`.
    fn set_up(
        &self,
        seats: usize,
        options: &Value,
        position: Option<&Value>,
        chance: &mut Chance,
    ) -> Result<Arc<dyn Play>, Rejection>;

    fn restore(&self, stored: Source) -> Result<Arc<dyn Play>, Rejection>;

    fn read_move(&self, chosen: &Value) -> Result<Arc<dyn AnyMove>, Malformed>;

    fn read_played(&self, chosen: Source, outcome: Option<Source>) -> Result<Arc<dyn Played>, Malformed>;

    /// Plays game `number` of `seed` in memory, with one of `bots` in each seat.
    fn play_out(
        &self,
        options: &Value,
        bots: &[Bot],
        clocks: &Clocks,
        seed: &str,
        number: u32,
    ) -> Result<Playout, Rejection>;
}

/// One state of a game. A move makes a new one.
pub(crate) trait Play: Any + Send + Sync {
    fn seat_count(&self) -> usize;

    fn options(&self) -> Value;

    fn has_manual_chance(&self) -> bool;

    fn to_move(&self) -> Seats;

    fn awaited(&self) -> Seats;

    fn turn(&self) -> u32;

    fn starts_turn(&self) -> bool;

    fn occasion(&self, chosen: &dyn AnyMove) -> u64;

    fn equals(&self, other: &dyn Play) -> bool;

    fn legal_moves(&self, seat: Seat) -> Vec<Value>;

    /// A legal example of each type of move that the list leaves out.
    fn unlisted_moves(&self, seat: Seat) -> Vec<Value>;

    fn example_move(&self, seat: Seat) -> Option<Value>;

    fn apply(&self, seat: Seat, chosen: &dyn AnyMove, chance: &mut Chance) -> Moved;

    /// Fails unless the move, with its recorded chance, has exactly its recorded outcome.
    fn replay(&self, seat: Seat, played: &dyn Played) -> Result<Arc<dyn Play>, Rejection>;

    fn choose(
        &self,
        bot: Bot,
        seat: Seat,
        offers: Offers,
        budget: &dyn Budget,
        chance: &mut Chance,
    ) -> Option<Arc<dyn AnyMove>>;

    /// Why the strong bot has chosen this move.
    fn reason(&self, seat: Seat, chosen: &dyn AnyMove) -> Reason;

    /// Of the move that has led to this state, with the best move in JSON.
    fn review(&self, before: &dyn Play, seat: Seat, played: &dyn Played) -> Option<Review<Value>>;

    /// Of the steps that have led to this state. `None` if the kind has none.
    fn statistics(&self, steps: &[AnyStep]) -> Option<Value>;

    /// As [`apply`](Self::apply), but draws the chance that a caller would have to state.
    fn apply_for_bot(&self, seat: Seat, chosen: &dyn AnyMove, chance: &mut Chance) -> Moved;

    fn stored(&self) -> Written<Raw>;

    fn view(&self, viewer: Viewer) -> Written<Raw>;

    /// The same without making a [`Raw`], which parses its text again.
    fn write_view(&self, viewer: Viewer, out: &mut Vec<u8>) -> Written<()>;

    fn board(&self) -> Written<Raw>;

    fn ascii(&self, scene: &Scene, colour: bool) -> String;

    fn svg(&self, scene: &Scene) -> String;

    /// `None` if the kind has no report of that name.
    fn report(&self, name: &str, query: &Value) -> Option<Result<Value, Malformed>>;

    fn verdict(&self, ending: &Ending, names: &[Option<&str>]) -> Option<Verdict<Value>>;

    /// What has come of the game after `moves` moves.
    fn playout(&self, moves: u32) -> Playout;
}

/// A state, a seat's move in it, and the state after that.
pub(crate) type AnyStep<'a> = (&'a dyn Play, Seat, &'a dyn Played, &'a dyn Play);

/// The state after a move, and the move as it was made.
pub(crate) type Moved = Result<(Arc<dyn Play>, Arc<dyn Played>), Rejection>;

/// A move whose form is right.
pub(crate) trait AnyMove: Any + Send + Sync {
    fn needs_seat(&self) -> bool;

    /// In its one canonical spelling.
    fn written(&self) -> Written<Raw>;
}

/// A move with all of its outcome.
pub(crate) trait Played: Any + Send + Sync {
    fn needs_seat(&self) -> bool;

    fn stored(&self) -> Written<WrittenMove>;

    fn shown(&self, mover: Seat, viewer: Viewer) -> Written<WrittenMove>;

    fn narrated(&self, mover: Seat, viewer: Viewer) -> String;
}

pub(crate) struct WrittenMove {
    pub(crate) chosen: Raw,
    pub(crate) outcome: Option<Raw>,
}

/// A kind's XML. What takes or gives JSON is for translating, where there is no game.
pub(crate) trait AnyNotation: Sync {
    fn game_type(&self) -> &'static str;

    fn move_classes(&self) -> &'static [&'static str];

    fn fits_one_read(&self) -> bool;

    fn is_its_state(&self, state: &Element) -> bool;

    fn is_its_result(&self, data: &Element) -> bool;

    fn read_state(&self, state: &Element) -> Result<Memento, Malformed>;

    fn write_state(&self, play: &dyn Play) -> Result<Element, Malformed>;

    fn translate_state(&self, state: &Value) -> Result<Element, Malformed>;

    fn read_move(&self, data: &Element) -> Result<Arc<dyn AnyMove>, Malformed>;

    fn write_move(&self, chosen: &dyn AnyMove) -> Result<Element, Malformed>;

    fn tidy_move(&self, data: &mut Element);

    fn read_result(&self, data: &Element) -> Result<(Value, Closing), Malformed>;

    fn write_result(&self, result: &Value) -> Result<Element, Malformed>;
}

pub(crate) struct Memento {
    pub(crate) state: Value,
    pub(crate) last_move: Option<Arc<dyn AnyMove>>,
}

/// What a replay's result says about its game.
#[derive(Debug, Default)]
pub(crate) struct Closing {
    pub(crate) names: Vec<(Seat, String)>,
    pub(crate) winner: Option<Seat>,
    /// Set unless the game ended regularly.
    pub(crate) forfeit: Option<Forfeit>,
    /// What the loser did, if the result says.
    pub(crate) cause: Option<String>,
}
