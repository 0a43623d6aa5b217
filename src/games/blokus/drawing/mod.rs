//! The board as JSON, ASCII and SVG.

mod ascii;
mod caption;
mod choices;
mod geometry;
mod svg;

use super::Blokus;
use crate::games::{Draw, Scene};

impl Draw for Blokus {
    type Board = geometry::Geometry;

    fn board(&self) -> geometry::Geometry {
        geometry::of(self)
    }

    fn ascii(&self, scene: &Scene, colour: bool) -> String {
        ascii::ascii(self, scene, colour)
    }

    fn svg(&self, scene: &Scene) -> String {
        svg::svg(self, scene)
    }
}

#[cfg(test)]
mod tests;
