//! What everybody at the table could remember. No rule asks for it; the bots do.

use super::Catan;
use super::offer::Terms;
use crate::games::catan::Cards;
use crate::games::{BySeat, Seat, Seats};

/// A bot makes no more offers in a turn than are remembered, so that it repeats none.
pub(super) const REMEMBERED_OFFERS: usize = 3;

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Memory {
    /// The cards that each seat is sure to hold, by the public moves.
    pub(super) counted: BySeat<Cards>,
    /// The first offers of this turn. A bot makes another only while there is room.
    pub(super) offered: [Option<Terms>; REMEMBERED_OFFERS],
    /// The seats that have made a counter-offer in this turn.
    pub(super) countered: Seats,
}

/// It is no part of the position: a state that 1.0.0 stored has none, and equals the one that its moves give.
impl PartialEq for Memory {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Memory {
    pub(super) fn note_offer(&mut self, terms: Terms) {
        if let Some(free) = self.offered.iter_mut().find(|offered| offered.is_none()) {
            *free = Some(terms);
        }
    }

    pub(super) fn forget_turn(&mut self) {
        (self.offered, self.countered) = Default::default();
    }
}

impl Catan {
    /// Hands over a card that only the two seats see.
    pub(super) fn hand_over_unseen(&mut self, from: Seat, to: Seat, card: Cards) {
        self.count_by_the_bank();
        self.players[from].resources -= card;
        self.players[to].resources += card;
        self.memory.counted[from] -= Cards::of([1; 5]);
    }

    /// The bank tells which cards are in hands but not counted. A seat must have those for which the others'
    /// hands have no room.
    fn count_by_the_bank(&mut self) {
        let uncounted = |seat| self.memory.counted[seat].lacking(self.hand(seat));
        let (mut loose, mut room) = (Cards::NONE, BySeat::all(0));
        for seat in self.island.seats() {
            loose += uncounted(seat);
            room[seat] = uncounted(seat).total();
        }
        for seat in self.island.seats() {
            let elsewhere = u8::try_from(loose.total() - room[seat]).unwrap_or(u8::MAX);
            self.memory.counted[seat] += Cards::of([elsewhere; 5]).lacking(loose);
        }
    }
}
