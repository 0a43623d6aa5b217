//! Fields of the board, and sets of them as bit boards.

use std::fmt;
use std::ops::{BitAnd, BitOr, Not};

use serde::{Deserialize, Serialize};
use strum::VariantArray;
use utoipa::ToSchema;

use super::direction::Direction;

pub(super) const SIDE: usize = 10;
/// Each row ends with a bit that is no field, so that a shift never wraps from one row into the next.
const STRIDE: usize = SIDE + 1;
pub(super) const BITS: usize = 128;
/// Columns, rising diagonals, rows and falling diagonals each get room for this many.
const LINES_OF_AN_AXIS: usize = 2 * SIDE;
pub(super) const LINES: usize = 4 * LINES_OF_AN_AXIS;

/// A place, with (0, 0) at the bottom left and (9, 9) at the top right.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[schema(as = PiranhasPlace)]
pub(crate) struct Place {
    pub(super) x: i32,
    pub(super) y: i32,
}

impl fmt::Display for Place {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "({}, {})", self.x, self.y)
    }
}

/// A place on the board, as the number of its bit.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Field(u8);

impl Field {
    /// Stands for every place beyond the rim. No set of fish has it, and neither has [`Fields::ALL`].
    const OUTSIDE: Self = Self(SIDE as u8);

    pub(super) const fn at(Place { x, y }: Place) -> Option<Self> {
        let is_on_board = x >= 0 && x < SIDE as i32 && y >= 0 && y < SIDE as i32;
        if is_on_board { Some(Self((y * STRIDE as i32 + x) as u8)) } else { None }
    }

    pub(super) const fn place(self) -> Place {
        Place { x: (self.0 % STRIDE as u8) as i32, y: (self.0 / STRIDE as u8) as i32 }
    }

    /// Below [`BITS`].
    pub(super) const fn index(self) -> usize {
        self.0 as usize % BITS
    }

    /// The line through it on each [axis](Direction::axis), as a number below [`LINES`].
    pub(super) fn lines(self) -> [usize; 4] {
        GEOMETRY[self.index()].lines.map(usize::from)
    }

    /// The field `distance` steps away, which is not in [`Fields::ALL`] if that is beyond the rim.
    pub(super) fn towards(self, direction: Direction, distance: u8) -> Self {
        GEOMETRY[self.index()].targets[direction as usize][usize::from(distance)]
    }

    /// The fields after this one and before `end`, which lies in `direction`.
    pub(super) fn up_to(self, end: Self, direction: Direction) -> Fields {
        let ray = |field: Self| GEOMETRY[field.index()].rays[direction as usize];
        ray(self) & !(ray(end) | end.alone())
    }

    pub(super) fn alone(self) -> Fields {
        GEOMETRY[self.index()].alone
    }
}

/// What is worked out in advance about a field.
#[derive(Clone, Copy)]
struct Geometry {
    alone: Fields,
    /// By direction, all fields up to the rim.
    rays: [Fields; 8],
    /// By direction and distance.
    targets: [[Field; SIDE + 1]; 8],
    lines: [u8; 4],
}

static GEOMETRY: [Geometry; BITS] = {
    let mut all = [Geometry::OUTSIDE; BITS];
    let mut index = 0;
    while index < BITS {
        let place = Field(index as u8).place();
        if Field::at(place).is_some() {
            all[index] = Geometry::of(place);
            all[index].alone = Fields(1 << index);
        }
        index += 1;
    }
    all
};

impl Geometry {
    const OUTSIDE: Self = Self {
        alone: Fields::NONE,
        rays: [Fields::NONE; 8],
        targets: [[Field::OUTSIDE; SIDE + 1]; 8],
        lines: [0; 4],
    };

    const fn of(Place { x, y }: Place) -> Self {
        let mut geometry = Self::OUTSIDE;
        let mut direction = 0;
        while direction < Direction::VARIANTS.len() {
            let ((right, up), mut distance) = (Direction::VARIANTS[direction].step(), 1);
            while let Some(target) = Field::at(Place { x: x + right * distance, y: y + up * distance }) {
                geometry.rays[direction].0 |= 1 << target.0;
                geometry.targets[direction][distance as usize] = target;
                distance += 1;
            }
            direction += 1;
        }
        let (x, y, each) = (x as u8, y as u8, LINES_OF_AN_AXIS as u8);
        geometry.lines = [x, each + SIDE as u8 + x - y, 2 * each + y, 3 * each + x + y];
        geometry
    }
}

/// A set of fields, which yields them by y and then by x.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Fields(u128);

impl Fields {
    pub(super) const NONE: Self = Self(0);
    pub(super) const ALL: Self = {
        // The first factor is one row, and the second has the lowest bit of each row.
        Self(((1 << SIDE) - 1) * (((1 << (STRIDE * SIDE)) - 1) / ((1 << STRIDE) - 1)))
    };

    pub(super) fn bits(self) -> u128 {
        self.0
    }

    pub(super) fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(super) fn len(self) -> u32 {
        self.0.count_ones()
    }

    pub(super) fn contains(self, field: Field) -> bool {
        !(self & field.alone()).is_empty()
    }

    /// These fields and their eight neighbours.
    pub(super) fn widened(self) -> Self {
        let row = self.0 | self.0 << 1 | self.0 >> 1;
        Self(row | row << STRIDE | row >> STRIDE) & Self::ALL
    }

    /// Its parts that are joined through the eight neighbours.
    pub(super) fn groups(mut self) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let mut group = Self(self.0 & self.0.wrapping_neg());
            loop {
                let grown = group.widened() & self;
                if grown == group {
                    self = self & !group;
                    return (!group.is_empty()).then_some(group);
                }
                group = grown;
            }
        })
    }

    /// False for the empty set.
    pub(super) fn is_one_group(self) -> bool {
        self.groups().next() == Some(self)
    }
}

impl Iterator for Fields {
    type Item = Field;

    fn next(&mut self) -> Option<Field> {
        let field = (self.0 != 0).then(|| Field(self.0.trailing_zeros() as u8))?;
        self.0 &= self.0 - 1;
        Some(field)
    }
}

impl BitAnd for Fields {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Fields {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Not for Fields {
    type Output = Self;

    fn not(self) -> Self {
        Self(!self.0 & Self::ALL.0)
    }
}
