//! The island as the API writes and reads it.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::graph::{COAST_PATHS, HEXES, members};
use super::land::Coast;
use super::{Harbour, Hex, Intersection, Island, Land, MAX_CITIES, MAX_SETTLEMENTS, Path, Reach, Tile};
use crate::games::catan::Colour;
use crate::games::catan::refusal::Refusal;
use crate::games::rules::require;
use crate::games::{InvalidSetup, Seat};

/// A settlement or a city.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, ToSchema)]
pub(crate) struct Building {
    pub(crate) intersection: Intersection,
    pub(crate) seat: Colour,
    #[serde(default)]
    #[schema(required = true)]
    pub(crate) city: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, ToSchema)]
pub(crate) struct Road {
    pub(crate) path: Path,
    pub(crate) seat: Colour,
}

/// The island and all that stands on it.
#[derive(Debug, Serialize, ToSchema)]
#[schema(as = Island)]
pub struct Description {
    pub(crate) hexes: [Tile; HEXES],
    pub(crate) harbours: Vec<Harbour>,
    pub(crate) robber: Hex,
    pub(crate) buildings: Vec<Building>,
    pub(crate) roads: Vec<Road>,
}

/// An island to start from. `hexes` alone is enough: no harbours, the robber on the desert, nothing built.
#[derive(Debug, Deserialize, ToSchema)]
pub(crate) struct GivenIsland {
    pub(super) hexes: Vec<Tile>,
    #[serde(default)]
    pub(super) harbours: Vec<Harbour>,
    pub(super) robber: Option<Hex>,
    #[serde(default)]
    pub(super) buildings: Vec<Building>,
    #[serde(default)]
    pub(super) roads: Vec<Road>,
}

impl From<&Island> for Description {
    fn from(island: &Island) -> Self {
        let building = |at| {
            island.building_on(at).map(|(seat, city)| Building {
                intersection: Intersection::numbered(at),
                seat,
                city,
            })
        };
        let road = |path| island.road_on(path).map(|seat| Road { path: Path::numbered(path), seat });
        Self {
            hexes: island.land.tiles,
            harbours: island.land.harbours().collect(),
            robber: island.robber,
            buildings: members(island.buildings).filter_map(building).collect(),
            roads: members(island.roads).filter_map(road).collect(),
        }
    }
}

impl GivenIsland {
    pub(crate) fn into_island(self, seat_count: usize) -> Result<Island, InvalidSetup> {
        let land = Land::new(self.tiles()?, self.coast()?);
        let robber = self.robber.or(land.desert().map(Hex));
        let robber = robber
            .ok_or_else(|| InvalidSetup::Position("an island without a desert needs a `robber`".into()))?;
        robber.index().map_err(Refusal::from).map_err(misplaced("the robber"))?;

        let mut island = Island::empty(seat_count, land, robber);
        for Building { intersection, seat, city } in self.buildings {
            let (owner, at) =
                (island.seat_of(seat)?, island.check_room(intersection).map_err(misplaced("a building"))?);
            island.put_settlement(owner, at);
            if city {
                island.put_city(owner, at);
            }
            let pieces = island.pieces(owner);
            require(
                pieces.settlements.count_ones() <= MAX_SETTLEMENTS
                    && pieces.cities.count_ones() <= MAX_CITIES,
                || format!("{seat} has more than {MAX_SETTLEMENTS} settlements or {MAX_CITIES} cities"),
            )?;
        }
        for Road { path, seat } in self.roads {
            let owner = island.seat_of(seat)?;
            let path = island
                .check_road(owner, path, Reach::Anywhere)
                .map_err(misplaced(&format!("{seat}'s road")))?;
            island.put_road(owner, path);
        }
        Ok(island)
    }

    fn tiles(&self) -> Result<[Tile; HEXES], InvalidSetup> {
        let mut numbers = self.hexes.iter().filter_map(|tile| tile.number);
        require(numbers.all(|number| (2..=12).contains(&number)), || {
            "a hex's number is 2 to 12, or null".into()
        })?;
        let wrong_size =
            |_| InvalidSetup::Position(format!("the island has {} hexes, not {HEXES}", self.hexes.len()));
        self.hexes.as_slice().try_into().map_err(wrong_size)
    }

    fn coast(&self) -> Result<Coast, InvalidSetup> {
        let mut coast = [None; COAST_PATHS];
        for &Harbour { path, resource } in &self.harbours {
            let place = (0..COAST_PATHS).find(|&place| Path::on_coast(place) == path);
            let place = place.ok_or_else(|| {
                InvalidSetup::Position(format!("the harbour on {path} is not on a path of the coast"))
            })?;
            require(coast[place].replace(resource).is_none(), || {
                format!("there are two harbours on {path}")
            })?;
        }
        Ok(coast)
    }
}

impl Island {
    /// Refuses a position that names a colour which is not at the table.
    pub(crate) fn seat_of(&self, colour: Colour) -> Result<Seat, InvalidSetup> {
        let seated = self.seats().contains(colour.into());
        require(seated, || format!("{colour} is not among the game's {} seats", self.seat_count))
            .map(|()| colour.into())
    }
}

fn misplaced(what: &str) -> impl FnOnce(Refusal) -> InvalidSetup {
    move |refusal| InvalidSetup::Position(format!("{what} cannot be placed: {refusal}"))
}
