//! The kind `catan-island`: the island alone, with no turns, hands or costs.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use super::island::graph::{HEXES, members};
use super::island::{Description, GivenIsland, Island, Layout, Reach, StoredIsland};
use super::refusal::Refusal;
use super::{Colour, Hex, Intersection, Path, drawing, yields};
use crate::formats::json::tagged_enum;
use crate::games::rules::Sealed;
use crate::games::{
    About, Absence, Chance, Draw, Hosted, InvalidSetup, Report, Rules, Scene, Seat, Seats, Store, Strategy,
    Viewer,
};

/// An island on which any colour builds at any time, for free. It never ends.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct CatanIsland {
    pub(super) island: Island,
    pub(super) opening: bool,
    layout: Layout,
}

tagged_enum! {
    /// A move on the island alone.
    #[derive(Debug, Clone, Copy, PartialEq, Eq)]
    #[non_exhaustive]
    pub enum IslandMove by "type" {
        /// Needs a road of one's own there, except in the opening.
        BuildSettlement {
            /// Where.
            intersection: Intersection,
        },
        /// Needs a connection, except in the opening.
        BuildRoad {
            /// Where.
            path: Path,
        },
        /// Replaces a settlement of one's own.
        BuildCity {
            /// Where.
            intersection: Intersection,
        },
        /// Puts the robber on another hex.
        MoveRobber {
            /// Where.
            hex: Hex,
        },
        /// From now on, pieces need a connection.
        EndOpening,
    }
}

#[derive(Debug, Default, Serialize, Deserialize, ToSchema)]
pub struct Options {
    #[serde(default)]
    layout: Layout,
}

/// An island to start from.
#[derive(Debug, Deserialize, ToSchema)]
pub struct Position {
    island: GivenIsland,
    /// True if left out.
    opening: Option<bool>,
    /// Ignored, since it follows from the island.
    #[serde(rename = "players")]
    _players: Option<Value>,
}

/// The island, and what each colour has on it.
#[derive(Debug, Serialize, ToSchema)]
pub struct View {
    /// Whether pieces may be built without a connection.
    opening: bool,
    island: Description,
    players: Vec<Builder>,
}

/// What one colour has on the island.
#[derive(Debug, Serialize, ToSchema)]
struct Builder {
    seat: Colour,
    /// For settlements and cities only.
    points: u8,
    longest_road: u8,
}

/// Format 1.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Stored {
    island: StoredIsland,
    opening: bool,
    layout: Layout,
}

impl CatanIsland {
    fn reach(&self) -> Reach {
        if self.opening { Reach::Anywhere } else { Reach::Connected }
    }
}

impl Sealed for CatanIsland {}

impl Rules for CatanIsland {
    type Options = Options;
    type Position = Position;
    type Move = IslandMove;
    type Outcome = ();
    type Refusal = Refusal;
    type View = View;

    fn new(seats: usize, &Options { layout }: &Options, chance: &mut Chance) -> Result<Self, InvalidSetup> {
        Self::ABOUT.check_seats(seats)?;
        Ok(Self { island: Island::shuffled(seats, layout, chance), opening: true, layout })
    }

    fn at(seats: usize, &Options { layout }: &Options, position: Position) -> Result<Self, InvalidSetup> {
        Self::ABOUT.check_seats(seats)?;
        Ok(Self {
            island: position.island.into_island(seats)?,
            opening: position.opening.unwrap_or(true),
            layout,
        })
    }

    fn to_move(&self) -> Seats {
        self.island.seats()
    }

    fn legal_moves(&self, seat: Seat, moves: &mut Vec<IslandMove>) {
        if !self.to_move().contains(seat) {
            return;
        }
        let (island, reach) = (&self.island, self.reach());
        let settlements = members(island.settlement_sites(seat, reach)).map(Intersection::numbered);
        let roads = members(island.road_sites(seat, reach)).map(Path::numbered);
        let cities = members(island.city_sites(seat)).map(Intersection::numbered);
        let hexes = (0..HEXES as u8).map(Hex).filter(|&hex| hex != island.robber);
        moves.extend(settlements.map(|intersection| IslandMove::BuildSettlement { intersection }));
        moves.extend(roads.map(|path| IslandMove::BuildRoad { path }));
        moves.extend(cities.map(|intersection| IslandMove::BuildCity { intersection }));
        moves.extend(hexes.map(|hex| IslandMove::MoveRobber { hex }));
        moves.extend(self.opening.then_some(IslandMove::EndOpening));
    }

    fn apply(&mut self, seat: Seat, chosen: IslandMove, _: &mut Chance) -> Result<(), Refusal> {
        if !self.to_move().contains(seat) {
            return Err(Refusal::NotYourTurn(seat.into()));
        }
        let (reach, island) = (self.reach(), &mut self.island);
        match chosen {
            IslandMove::BuildSettlement { intersection } => {
                island.put_settlement(seat, island.check_settlement(seat, intersection, reach)?)
            }
            IslandMove::BuildRoad { path } => island.put_road(seat, island.check_road(seat, path, reach)?),
            IslandMove::BuildCity { intersection } => {
                island.put_city(seat, island.check_city(seat, intersection)?)
            }
            IslandMove::MoveRobber { hex } => island.robber = island.check_robber(hex).map(|_| hex)?,
            IslandMove::EndOpening if self.opening => self.opening = false,
            IslandMove::EndOpening => return Err(Refusal::WrongPhase("the opening has ended already")),
        }
        Ok(())
    }

    fn view(&self, _: Viewer) -> View {
        let builder = |seat: Seat| {
            let pieces = self.island.pieces(seat);
            Builder { seat: seat.into(), points: pieces.points, longest_road: pieces.longest_road }
        };
        View {
            opening: self.opening,
            island: (&self.island).into(),
            players: self.island.seats().map(builder).collect(),
        }
    }

    fn winner(&self) -> Option<Seat> {
        None
    }
}

impl Hosted for CatanIsland {
    const ABOUT: &'static About = &About {
        kind: "catan-island",
        title: "Catan: the island alone",
        seats: Colour::NAMES,
        min_seats: 1,
        default_seats: 4,
        hidden_cards: false,
        absence: Absence::Irrelevant,
    };
    const REPORTS: &[Report<Self>] = &[(&yields::FORM, |game, query| yields::report(&game.island, query))];

    type ShownOutcome = ();
    type Score = ();

    fn seat_count(&self) -> usize {
        self.island.seat_count.into()
    }

    fn options(&self) -> Options {
        Options { layout: self.layout }
    }

    fn needs_seat(chosen: IslandMove) -> bool {
        !matches!(chosen, IslandMove::MoveRobber { .. } | IslandMove::EndOpening)
    }
}

impl Store for CatanIsland {
    type Stored = Stored;

    fn store(&self) -> Stored {
        Stored { island: (&self.island).into(), opening: self.opening, layout: self.layout }
    }

    fn restore(Stored { island, opening, layout }: Stored) -> Result<Self, InvalidSetup> {
        let island = Island::try_from(island)?;
        Self::ABOUT.check_seats(island.seat_count.into())?;
        Ok(Self { island, opening, layout })
    }
}

impl Draw for CatanIsland {
    type Board = drawing::Board;

    fn board(&self) -> drawing::Board {
        drawing::board(&self.island, self.opening)
    }

    fn ascii(&self, scene: &Scene, colour: bool) -> String {
        drawing::ascii(&drawing::Picture::of_island(&self.island, self.opening, scene), colour)
    }

    fn svg(&self, scene: &Scene) -> String {
        drawing::svg(&drawing::Picture::of_island(&self.island, self.opening, scene))
    }
}

impl Strategy for CatanIsland {}
