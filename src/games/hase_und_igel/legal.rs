//! Listing the legal moves.

use strum::VariantArray;

use super::advance::{Advance, CARD_PRICE, Duty, MOST_CARROTS_IN_GOAL, advance_cost};
use super::track::{Field, GOAL, up_to};
use super::{Card, Cards, HaseUndIgel, Move};

/// The longest distance that each stock of carrots pays for. The last one pays for the whole track.
const REACH: [u8; 2081] = {
    let mut reach = [0; 2081];
    let (mut carrots, mut distance) = (0, 0);
    while carrots < reach.len() {
        if (distance + 1) * (distance + 2) / 2 <= carrots {
            distance += 1;
        }
        reach[carrots] = distance as u8;
        carrots += 1;
    }
    reach
};

pub(super) fn reach(carrots: u16) -> u8 {
    REACH[usize::from(carrots).min(REACH.len() - 1)]
}

/// The fields that the hare to move can pay for and enter, by what they ask of it. Bit 0 is distance 1.
struct Targets {
    plain: u64,
    markets: u64,
    /// One of these is a move only if a card can be played there.
    hare_fields: u64,
}

impl HaseUndIgel {
    /// Appends the moves of the hare whose turn it is, in a game that is not over.
    pub(super) fn list_moves(&self, moves: &mut Vec<Move>) {
        let team = self.mover();
        if self.must_eat(team) {
            return moves.push(Move::EatSalad);
        }
        let targets = self.targets();
        moves.extend(distances(targets.plain).map(|distance| Move::Advance { distance, cards: Cards::NONE }));
        for distance in distances(targets.markets) {
            moves.extend(
                Card::VARIANTS.iter().map(|&card| Move::Advance { distance, cards: Cards::single(card) }),
            );
        }
        for distance in distances(targets.hare_fields) {
            self.visit_card_plays(distance, &mut |cards| moves.push(Move::Advance { distance, cards }));
        }
        if self.fall_back_target().is_ok() {
            moves.push(Move::FallBack);
        }
        let hare = self.hare(team);
        if self.track.at(hare.position) == Field::Carrots {
            moves.push(Move::ExchangeCarrots { amount: 10 });
            moves.extend((hare.carrots >= 10).then_some(Move::ExchangeCarrots { amount: -10 }));
        }
    }

    pub(super) fn can_move(&self) -> bool {
        let team = self.mover();
        if self.fall_back_target().is_ok() {
            return true;
        }
        let targets = self.targets();
        if targets.plain | targets.markets != 0
            || self.must_eat(team)
            || self.track.at(self.hare(team).position) == Field::Carrots
        {
            return true;
        }
        let mut found = false;
        distances(targets.hare_fields)
            .for_each(|distance| self.visit_card_plays(distance, &mut |_| found = true));
        found
    }

    fn targets(&self) -> Targets {
        let (hare, rival) = (self.hare(self.mover()), self.hare(self.mover().other()));
        let all = |kind| self.track.all(kind);
        let occupied = up_to(rival.position) & !up_to(rival.position.saturating_sub(1)) & !all(Field::Goal);
        let within = |fields: u64, carrots| {
            (fields & !occupied).unbounded_shr(hare.position.into()) & up_to(reach(carrots))
        };

        let mut plain = all(Field::Carrots) | all(Field::Position1) | all(Field::Position2);
        if hare.salads > 0 {
            plain |= all(Field::Salad);
        } else if i64::from(hare.carrots) - advance_cost((GOAL - hare.position).into())
            <= MOST_CARROTS_IN_GOAL.into()
        {
            plain |= all(Field::Goal);
        }
        Targets {
            plain: within(plain, hare.carrots),
            markets: within(all(Field::Market), hare.carrots.saturating_sub(CARD_PRICE)),
            hare_fields: if hare.cards.is_empty() { 0 } else { within(all(Field::Hare), hare.carrots) },
        }
    }

    fn visit_card_plays(&self, distance: i32, visit: &mut impl FnMut(Cards)) {
        if let Ok(advance) = Advance::begin(self, distance) {
            visit_endings(&advance, Cards::NONE, visit);
        }
    }
}

/// Visits each way to finish `advance`, which has taken `taken` and still has a duty.
fn visit_endings(advance: &Advance, taken: Cards, visit: &mut impl FnMut(Cards)) {
    for &card in Card::VARIANTS {
        let mut advance = *advance;
        match advance.take(card).map(|()| advance.duty) {
            Ok(Duty::Nothing | Duty::Bought) => visit(taken.and(card)),
            Ok(Duty::Buy | Duty::Play) => visit_endings(&advance, taken.and(card), visit),
            Err(_) => {}
        }
    }
}

fn distances(mut mask: u64) -> impl Iterator<Item = i32> {
    (0..mask.count_ones()).map(move |_| {
        let distance = mask.trailing_zeros() as i32 + 1;
        mask &= mask - 1;
        distance
    })
}
