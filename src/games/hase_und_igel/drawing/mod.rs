//! The board as JSON, ASCII and SVG.

mod artwork;
mod ascii;
mod board;
mod caption;
mod choices;
mod spiral;
mod svg;

use super::HaseUndIgel;
use crate::games::{Draw, Scene};

impl Draw for HaseUndIgel {
    type Board = board::Board;

    fn board(&self) -> board::Board {
        board::board(self)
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
