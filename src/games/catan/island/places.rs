//! Places as moves name them. A name may stand for no place: the rules say so, not the parser.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize};
use utoipa::ToSchema;

use super::graph::{COAST, COAST_PATHS, GRAPH, HEXES, INTERSECTIONS};

/// A hex: 0 to 18, as one reads.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[schema(as = HexId)]
pub struct Hex(#[serde(deserialize_with = "any_whole_number")] pub u8);

/// An intersection: 0 to 53, along six zigzag rows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[schema(as = IntersectionId)]
pub struct Intersection(#[serde(deserialize_with = "any_whole_number")] pub u8);

/// A path, named by its two intersections. They are read in any order, and written with the lower first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, ToSchema)]
pub struct Path([Intersection; 2]);

#[derive(Debug)]
pub(crate) enum NoSuchPlace {
    Hex,
    Intersection,
    Path,
}

/// Numbers that do not fit become 255, which is no place either.
fn any_whole_number<'de, D: Deserializer<'de>>(input: D) -> Result<u8, D::Error> {
    Ok(i64::deserialize(input)?.try_into().unwrap_or(u8::MAX))
}

impl Hex {
    pub(crate) fn index(self) -> Result<usize, NoSuchPlace> {
        Some(usize::from(self.0)).filter(|&index| index < HEXES).ok_or(NoSuchPlace::Hex)
    }
}

impl Intersection {
    pub(crate) fn numbered(index: usize) -> Self {
        Self(index as u8)
    }

    pub(crate) fn index(self) -> Result<usize, NoSuchPlace> {
        Some(usize::from(self.0)).filter(|&index| index < INTERSECTIONS).ok_or(NoSuchPlace::Intersection)
    }
}

impl Path {
    /// The path between two intersections.
    pub fn between(one: Intersection, other: Intersection) -> Self {
        Self(if one.0 <= other.0 { [one, other] } else { [other, one] })
    }

    /// Its two intersections, the lower first.
    pub fn ends(self) -> [Intersection; 2] {
        self.0
    }

    pub(crate) fn numbered(index: usize) -> Self {
        Self(GRAPH.ends[index].map(Intersection))
    }

    pub(crate) fn on_coast(place: usize) -> Self {
        Self::between(Intersection(COAST[place]), Intersection(COAST[(place + 1) % COAST_PATHS]))
    }

    pub(crate) fn index(self) -> Result<usize, NoSuchPlace> {
        let paths_at = |end: Intersection| GRAPH.paths_at.get(usize::from(end.0)).copied().unwrap_or(0);
        let shared = paths_at(self.0[0]) & paths_at(self.0[1]);
        if shared.is_power_of_two() { Ok(shared.trailing_zeros() as usize) } else { Err(NoSuchPlace::Path) }
    }
}

impl<'de> Deserialize<'de> for Path {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        <[Intersection; 2]>::deserialize(input).map(|[one, other]| Self::between(one, other))
    }
}

impl fmt::Display for Hex {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(out)
    }
}

impl fmt::Display for Intersection {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(out)
    }
}

impl fmt::Display for Path {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "[{}, {}]", self.0[0], self.0[1])
    }
}
