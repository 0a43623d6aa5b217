//! Joins the parts into the kind `hase-und-igel`.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::moves::Refusal;
use super::position::{Limits, Position};
use super::result::Score;
use super::state::{Hare, Team};
use super::stored::Stored;
use super::track::Track;
use super::{HaseUndIgel, Move, bot, drawing};
use crate::games::rules::Sealed;
use crate::games::{
    About, Absence, Budget, Chance, Draw, Ending, Hosted, InvalidSetup, Rules, Scene, Seat, Seats, Store,
    Strategy, Verdict, Viewer,
};

/// Hase und Igel has no options of its own.
#[derive(Debug, Default, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct Options {}

impl Sealed for HaseUndIgel {}

impl Rules for HaseUndIgel {
    type Options = Options;
    type Position = Position;
    type Move = Move;
    type Outcome = ();
    type Refusal = Refusal;
    type View = Position;

    fn new(seats: usize, _: &Options, chance: &mut Chance) -> Result<Self, InvalidSetup> {
        Self::ABOUT.check_seats(seats)?;
        Ok(Self {
            track: Track::shuffled(chance),
            hares: [Hare::AT_START; 2],
            turn: 0,
            start_team: Team::One,
            last_move: None,
        })
    }

    fn at(seats: usize, _: &Options, position: Position) -> Result<Self, InvalidSetup> {
        Self::ABOUT.check_seats(seats)?;
        position.into_game(&Limits::OF_A_POSITION)
    }

    fn to_move(&self) -> Seats {
        if self.is_over() { Seats::NONE } else { self.mover().seat().into() }
    }

    fn legal_moves(&self, seat: Seat, moves: &mut Vec<Move>) {
        if self.to_move().contains(seat) {
            self.list_moves(moves);
        }
    }

    #[inline]
    fn apply(&mut self, seat: Seat, chosen: Move, _: &mut Chance) -> Result<(), Refusal> {
        if self.to_move().contains(seat) { self.play(chosen) } else { Err(Refusal::NotYourTurn) }
    }

    fn view(&self, _: Viewer) -> Position {
        self.into()
    }

    fn winner(&self) -> Option<Seat> {
        self.leader().filter(|_| self.is_over()).map(Team::seat)
    }
}

impl Hosted for HaseUndIgel {
    const ABOUT: &'static About = &About {
        kind: "hase-und-igel",
        title: "Hase und Igel",
        seats: &["one", "two"],
        min_seats: 2,
        default_seats: 2,
        hidden_cards: false,
        absence: Absence::Loses,
    };

    type ShownOutcome = ();
    type Score = Score;

    fn seat_count(&self) -> usize {
        self.hares.len()
    }

    fn options(&self) -> Options {
        Options {}
    }

    fn verdict(&self, ending: &Ending, names: &[Option<&str>]) -> Option<Verdict<Score>> {
        Some(self.judge(ending, names))
    }

    fn turn(&self) -> u32 {
        self.turn.into()
    }

    fn score(&self, seat: Seat) -> u8 {
        self.hares.get(seat.index()).map_or(0, |hare| hare.position)
    }
}

impl Store for HaseUndIgel {
    type Stored = Stored;

    fn store(&self) -> Stored {
        self.into()
    }

    fn restore(stored: Stored) -> Result<Self, InvalidSetup> {
        stored.try_into()
    }
}

impl Draw for HaseUndIgel {
    type Board = drawing::Board;

    fn board(&self) -> drawing::Board {
        drawing::board(self)
    }

    fn ascii(&self, scene: &Scene, colour: bool) -> String {
        drawing::ascii(self, scene, colour)
    }

    fn svg(&self, scene: &Scene) -> String {
        drawing::svg(self, scene)
    }
}

impl Strategy for HaseUndIgel {
    fn think(&self, seat: Seat, budget: &dyn Budget, _: &mut Chance) -> Option<Move> {
        self.to_move().contains(seat).then(|| bot::choose(self, budget)).flatten()
    }
}
