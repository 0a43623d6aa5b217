//! The board as JSON, ASCII and SVG.

mod ascii;
mod board;
mod caption;
mod svg;

use super::state::Piranhas;
use crate::games::{Draw, Scene};

impl Draw for Piranhas {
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
