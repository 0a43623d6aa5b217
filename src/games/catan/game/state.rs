//! The state of a game.

use super::offer::Offer;
use super::options::Options;
use crate::games::catan::cards::{DevelopmentCards, FULL_BANK, FULL_DECK};
use crate::games::catan::island::Island;
use crate::games::catan::refusal::Refusal;
use crate::games::catan::{Cards, DevelopmentCard, Intersection};
use crate::games::{Seat, Seats};

pub(super) const AWARD_POINTS: u8 = 2;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Phase {
    /// `settlement` is the one that still waits for its road.
    Opening {
        settlement: Option<Intersection>,
    },
    Roll,
    Discard {
        owing: Seats,
    },
    Robber,
    FreeRoads {
        left: u8,
    },
    Main,
    Trade(Offer),
    Over,
}

/// What one seat has, off the board.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) struct Player {
    pub(super) resources: Cards,
    /// Unplayed, the new ones included.
    pub(super) development_cards: DevelopmentCards,
    pub(super) knights: u8,
}

/// What is forgotten when the turn ends.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) struct ThisTurn {
    /// A position in the main phase has rolled, but need not say what.
    pub(super) rolled: bool,
    pub(super) dice: Option<[u8; 2]>,
    pub(super) bought: DevelopmentCards,
    pub(super) card_played: bool,
    pub(super) offers: u8,
}

/// A game of Catan for three or four seats.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Catan {
    pub(super) options: Options,
    pub(super) island: Island,
    pub(super) phase: Phase,
    pub(super) turn: u32,
    pub(super) current: Seat,
    pub(super) this_turn: ThisTurn,
    pub(super) players: [Player; Seat::MAX],
    pub(super) bank: Cards,
    pub(super) deck: DevelopmentCards,
    pub(super) longest_road_holder: Option<Seat>,
    pub(super) largest_army_holder: Option<Seat>,
}

impl Catan {
    pub(super) fn at_start(options: Options, island: Island) -> Self {
        Self {
            options,
            island,
            phase: Phase::Opening { settlement: None },
            turn: 0,
            current: Seat::First,
            this_turn: ThisTurn::default(),
            players: Default::default(),
            bank: FULL_BANK,
            deck: FULL_DECK,
            longest_road_holder: None,
            largest_army_holder: None,
        }
    }

    pub(super) fn player(&self, seat: Seat) -> &Player {
        &self.players[seat.index()]
    }

    pub(super) fn hand(&self, seat: Seat) -> Cards {
        self.player(seat).resources
    }

    /// All seats but the current one.
    pub(super) fn opponents(&self) -> Seats {
        self.island.seats().without(self.current)
    }

    pub(super) fn seats_to_move(&self) -> Seats {
        match &self.phase {
            Phase::Over => Seats::NONE,
            Phase::Discard { owing } => *owing,
            Phase::Trade(offer) => self.yet_to_answer(offer).with(self.current),
            _ => self.current.into(),
        }
    }

    pub(super) fn public_points(&self, seat: Seat) -> u8 {
        let awards = u8::from(self.longest_road_holder == Some(seat))
            + u8::from(self.largest_army_holder == Some(seat));
        self.island.pieces(seat).points + AWARD_POINTS * awards
    }

    pub(super) fn points(&self, seat: Seat) -> u8 {
        self.public_points(seat) + self.player(seat).development_cards[DevelopmentCard::VictoryPoint]
    }

    /// Only the seat whose turn it is can win.
    pub(super) fn end_if_won(&mut self) {
        if self.points(self.current) >= self.options.points_to_win {
            self.phase = Phase::Over;
        }
    }

    /// The phase that a robber or free roads have interrupted.
    pub(super) fn resume_turn(&mut self) {
        self.phase = if self.this_turn.rolled { Phase::Main } else { Phase::Roll };
    }

    pub(super) fn check_holds(&self, seat: Seat, cost: Cards) -> Result<(), Refusal> {
        let hand = self.hand(seat);
        if hand.covers(cost) {
            Ok(())
        } else {
            Err(Refusal::MissingResources { cost, lacking: hand.lacking(cost) })
        }
    }

    pub(super) fn check_bank_holds(&self, wanted: Cards) -> Result<(), Refusal> {
        if self.bank.covers(wanted) { Ok(()) } else { Err(Refusal::BankEmpty(self.bank.lacking(wanted))) }
    }

    pub(super) fn pay_bank(&mut self, seat: Seat, cards: Cards) {
        self.players[seat.index()].resources -= cards;
        self.bank += cards;
    }

    pub(super) fn take_from_bank(&mut self, seat: Seat, cards: Cards) {
        self.bank -= cards;
        self.players[seat.index()].resources += cards;
    }

    pub(super) fn hand_over(&mut self, from: Seat, to: Seat, cards: Cards) {
        self.players[from.index()].resources -= cards;
        self.players[to.index()].resources += cards;
    }
}
