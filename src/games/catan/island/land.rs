//! What never changes in a game: terrains, numbers and harbours.

use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};
use utoipa::ToSchema;

use super::Path;
use super::graph::{CENTRE, COAST_PATHS, GRAPH, HEXES, members};
use crate::games::Chance;
use crate::games::catan::{Cards, Resource};

/// The kind of a hex.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema, Display, VariantArray)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Terrain {
    Hills,
    Forest,
    Pasture,
    Fields,
    Mountains,
    Desert,
}

impl Terrain {
    pub(crate) fn resource(self) -> Option<Resource> {
        // Both are declared in the same order, and the desert comes last.
        Resource::VARIANTS.get(self as usize).copied()
    }

    pub(crate) fn producing(resource: Resource) -> Self {
        Self::VARIANTS[resource as usize]
    }
}

/// A hex's terrain and number token.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, ToSchema)]
pub(crate) struct Tile {
    pub(crate) terrain: Terrain,
    #[schema(required = true)]
    pub(crate) number: Option<u8>,
}

/// A harbour on a path of the coast. It trades its resource 2:1, or with none, any 3:1.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, ToSchema)]
pub(crate) struct Harbour {
    pub(crate) path: Path,
    #[schema(required = true)]
    pub(crate) resource: Option<Resource>,
}

/// How the number tokens are laid.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Layout {
    /// In the order of their letters, inwards from a corner.
    #[default]
    Spiral,
    /// Shuffled, with no 6 or 8 next to another.
    Random,
}

const TERRAIN_COUNTS: [usize; 6] = [3, 4, 4, 4, 3, 1];
/// The tokens A to R.
const TOKENS: [u8; 18] = [5, 2, 6, 3, 8, 10, 9, 12, 11, 4, 8, 10, 9, 4, 5, 6, 3, 11];
/// Both rings run counter-clockwise from the top left.
const OUTER_RING: [usize; 12] = [0, 3, 7, 12, 16, 17, 18, 15, 11, 6, 2, 1];
const INNER_RING: [usize; 6] = [4, 8, 13, 14, 10, 5];
const HARBOUR_PLACES: [usize; 9] = [0, 3, 7, 10, 13, 17, 20, 23, 27];

/// For each path of the coast, its harbour's resource if it has a harbour.
pub(super) type Coast = [Option<Option<Resource>>; COAST_PATHS];

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Land {
    pub(crate) tiles: [Tile; HEXES],
    pub(super) coast: Coast,
    /// For each roll, the hexes that produce.
    producing: [u32; 13],
    /// For each resource, the intersections that trade it 2:1.
    pub(crate) special_harbours: [u64; 5],
    pub(crate) generic_harbours: u64,
}

impl Land {
    pub(super) fn new(tiles: [Tile; HEXES], coast: Coast) -> Self {
        let mut land =
            Self { tiles, coast, producing: [0; 13], special_harbours: [0; 5], generic_harbours: 0 };
        for (hex, tile) in tiles.iter().enumerate() {
            if let Some(number @ (2..=6 | 8..=12)) = tile.number {
                land.producing[usize::from(number)] |= 1 << hex;
            }
        }
        for Harbour { path, resource } in land.harbours() {
            let served = path.ends().iter().fold(0, |set, end| set | 1 << end.0);
            match resource {
                Some(resource) => land.special_harbours[resource as usize] |= served,
                None => land.generic_harbours |= served,
            }
        }
        land
    }

    pub(super) fn shuffled(layout: Layout, chance: &mut Chance) -> Self {
        let mut supply = Terrain::VARIANTS
            .iter()
            .zip(TERRAIN_COUNTS)
            .flat_map(|(&terrain, count)| std::iter::repeat_n(terrain, count));
        let mut tiles =
            std::array::from_fn(|_| Tile { terrain: supply.next().unwrap_or(Terrain::Desert), number: None });
        chance.shuffle(&mut tiles);
        match layout {
            Layout::Spiral => lay_tokens(&mut tiles, spiral(chance.below(6) as usize), TOKENS),
            Layout::Random => lay_tokens_at_random(&mut tiles, chance),
        }

        let mut kinds: [_; HARBOUR_PLACES.len()] =
            std::array::from_fn(|index| Resource::VARIANTS.get(index).copied());
        chance.shuffle(&mut kinds);
        let mut coast = [None; COAST_PATHS];
        for (place, kind) in HARBOUR_PLACES.into_iter().zip(kinds) {
            coast[place] = Some(kind);
        }
        Self::new(tiles, coast)
    }

    pub(crate) fn harbours(&self) -> impl Iterator<Item = Harbour> + use<> {
        let places = self.coast.into_iter().enumerate();
        places.filter_map(|(place, kind)| Some(Harbour { resource: kind?, path: Path::on_coast(place) }))
    }

    pub(crate) fn producing(&self, roll: u8) -> u32 {
        self.producing.get(usize::from(roll)).copied().unwrap_or(0)
    }

    pub(super) fn desert(&self) -> Option<u8> {
        self.tiles.iter().position(|tile| tile.terrain == Terrain::Desert).map(|hex| hex as u8)
    }

    /// One card for each hex at `intersection`.
    pub(crate) fn around(&self, intersection: usize) -> Cards {
        let mut cards = Cards::NONE;
        let tiles = members(GRAPH.hexes_at[intersection]).map(|hex| self.tiles[hex]);
        tiles.filter_map(|tile| tile.terrain.resource()).for_each(|resource| cards[resource] += 1);
        cards
    }
}

fn spiral(corner: usize) -> impl Iterator<Item = usize> {
    let outer = OUTER_RING.into_iter().cycle().skip(2 * corner).take(OUTER_RING.len());
    let inner = INNER_RING.into_iter().cycle().skip(corner).take(INNER_RING.len());
    outer.chain(inner).chain([CENTRE.into()])
}

fn lay_tokens(tiles: &mut [Tile; HEXES], order: impl Iterator<Item = usize>, tokens: [u8; 18]) {
    let mut tokens = tokens.into_iter();
    for hex in order {
        if tiles[hex].terrain != Terrain::Desert {
            tiles[hex].number = tokens.next();
        }
    }
}

fn lay_tokens_at_random(tiles: &mut [Tile; HEXES], chance: &mut Chance) {
    let mut tokens = TOKENS;
    loop {
        chance.shuffle(&mut tokens);
        lay_tokens(tiles, 0..HEXES, tokens);
        let red = (0..HEXES).filter(|&hex| matches!(tiles[hex].number, Some(6 | 8)));
        // Four hexes that do not touch have six corners each to themselves.
        if red.fold(0, |corners, hex| corners | GRAPH.corner_set[hex]).count_ones() == 4 * 6 {
            return;
        }
    }
}
