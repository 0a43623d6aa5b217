//! The island with its pieces, and the rules for building on it. Both kinds use all of it.

mod building;
mod description;
pub(crate) mod graph;
mod land;
mod longest_road;
mod places;
mod stored;

pub(crate) use building::{MAX_CITIES, MAX_ROADS, MAX_SETTLEMENTS, Reach};
pub(crate) use description::{Building, Description, GivenIsland, Road};
use graph::{GRAPH, members};
pub(crate) use land::{Harbour, Land, Layout, Terrain, Tile};
pub(super) use places::NoSuchPlace;
pub use places::{Hex, Intersection, Path};
pub(crate) use stored::StoredIsland;

use strum::VariantArray;

use super::colour::CardsBySeat;
use super::refusal::Refusal;
use super::{Cards, Resource};
use crate::games::{Chance, Seat, Seats};

/// One colour's pieces on the board.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Pieces {
    pub(crate) roads: u128,
    pub(crate) settlements: u64,
    pub(crate) cities: u64,
    /// The intersections that its roads touch.
    pub(crate) road_ends: u64,
    pub(crate) longest_road: u8,
    /// For its settlements and cities.
    pub(crate) points: u8,
}

impl Pieces {
    pub(crate) fn buildings(&self) -> u64 {
        self.settlements | self.cities
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Island {
    pub(crate) land: Land,
    pub(crate) robber: Hex,
    pub(crate) seat_count: u8,
    pieces: [Pieces; Seat::MAX],
    /// Everybody's roads.
    pub(crate) roads: u128,
    /// Everybody's buildings.
    pub(crate) buildings: u64,
    /// The intersections with a building on them or next to them.
    pub(crate) crowded: u64,
}

impl Island {
    pub(crate) fn shuffled(seat_count: usize, layout: Layout, chance: &mut Chance) -> Self {
        let land = Land::shuffled(layout, chance);
        Self::empty(seat_count, land, Hex(land.desert().unwrap_or_default()))
    }

    fn empty(seat_count: usize, land: Land, robber: Hex) -> Self {
        Self {
            land,
            robber,
            seat_count: seat_count as u8,
            pieces: Default::default(),
            roads: 0,
            buildings: 0,
            crowded: 0,
        }
    }

    pub(crate) fn seats(&self) -> Seats {
        Seats::table(self.seat_count.into())
    }

    pub(crate) fn pieces(&self, seat: Seat) -> &Pieces {
        &self.pieces[seat.index()]
    }

    /// The seats with a building on `hex`.
    pub(crate) fn settlers_on(&self, hex: usize) -> Seats {
        self.seats().filter(|&seat| self.pieces(seat).buildings() & GRAPH.corner_set[hex] != 0).collect()
    }

    pub(crate) fn check_robber(&self, hex: Hex) -> Result<usize, Refusal> {
        if hex == self.robber { Err(Refusal::RobberMustMove(hex)) } else { Ok(hex.index()?) }
    }

    /// What `roll` produces, whatever the bank holds.
    pub(crate) fn yields(&self, roll: u8) -> CardsBySeat {
        let mut yields = CardsBySeat::nothing(self.seat_count);
        for hex in members(self.land.producing(roll) & !(1 << self.robber.0)) {
            let Some(resource) = self.land.tiles[hex].terrain.resource() else { continue };
            for corner in members(self.buildings & GRAPH.corner_set[hex]) {
                for (cards, pieces) in yields.cards.iter_mut().zip(&self.pieces) {
                    cards[resource] +=
                        ((pieces.settlements >> corner & 1) + 2 * (pieces.cities >> corner & 1)) as u8;
                }
            }
        }
        yields
    }

    pub(crate) fn trade_rates(&self, seat: Seat) -> Cards {
        Cards::of(std::array::from_fn(|kind| self.trade_rate(seat, Resource::VARIANTS[kind])))
    }

    /// How many cards of `resource` the bank asks of `seat` for one other.
    pub(crate) fn trade_rate(&self, seat: Seat, resource: Resource) -> u8 {
        let buildings = self.pieces(seat).buildings();
        if buildings & self.land.special_harbours[resource as usize] != 0 {
            2
        } else if buildings & self.land.generic_harbours != 0 {
            3
        } else {
            4
        }
    }
}
