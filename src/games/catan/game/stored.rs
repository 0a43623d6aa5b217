//! The state in databases and exports, format 1.

use serde::{Deserialize, Serialize};

use super::development::FREE_ROADS;
use super::dice::{SAFE_HAND, are_dice};
use super::luck::Luck;
use super::options::Options;
use super::state::{Phase, Player, ThisTurn};
use super::view::{AnswerName, OfferView};
use super::{Catan, Move};
use crate::games::catan::island::graph::GRAPH;
use crate::games::catan::island::{Island, Reach, StoredIsland};
use crate::games::catan::{Cards, Colour, DevelopmentCard, Intersection};
use crate::games::rules::require;
use crate::games::{Chance, Hosted, InvalidSetup, Seat, Seats};

/// Sets of cards are five counts: brick, lumber, wool, grain and ore; or knight, road building, year of
/// plenty, monopoly and victory point.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Stored {
    options: Options,
    island: StoredIsland,
    phase: StoredPhase,
    turn: u32,
    current: Colour,
    rolled: bool,
    dice: Option<[u8; 2]>,
    bought: [u8; 5],
    card_played: bool,
    offers: u8,
    /// For each seat: its resources, development cards and played knights.
    players: Vec<([u8; 5], [u8; 5], u8)>,
    deck: [u8; 5],
    /// Who holds Longest Road, and who Largest Army.
    awards: [Option<Colour>; 2],
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum StoredPhase {
    Opening(Option<Intersection>),
    Roll,
    Discard(Vec<Colour>),
    Robber,
    FreeRoads(u8),
    Main,
    Trade(OfferView),
    Over,
}

impl From<&Catan> for Stored {
    fn from(game: &Catan) -> Self {
        let ThisTurn { rolled, dice, bought, card_played, offers } = game.this_turn;
        let players = game.island.seats().map(|seat| game.player(seat));
        Self {
            options: game.options,
            island: (&game.island).into(),
            phase: match &game.phase {
                Phase::Opening { settlement } => StoredPhase::Opening(*settlement),
                Phase::Roll => StoredPhase::Roll,
                Phase::Discard { owing } => StoredPhase::Discard(owing.map(Into::into).collect()),
                Phase::Robber => StoredPhase::Robber,
                Phase::FreeRoads { left } => StoredPhase::FreeRoads(*left),
                Phase::Main => StoredPhase::Main,
                Phase::Trade(offer) => StoredPhase::Trade(offer.into()),
                Phase::Over => StoredPhase::Over,
            },
            turn: game.turn,
            current: game.current.into(),
            rolled,
            dice,
            bought: bought.0,
            card_played,
            offers,
            players: players
                .map(|player| (player.resources.0, player.development_cards.0, player.knights))
                .collect(),
            deck: game.deck.0,
            awards: [game.longest_road_holder, game.largest_army_holder].map(|holder| holder.map(Into::into)),
        }
    }
}

impl TryFrom<Stored> for Catan {
    type Error = InvalidSetup;

    fn try_from(stored: Stored) -> Result<Self, InvalidSetup> {
        let Stored { rolled, dice, card_played, offers, awards, .. } = stored;
        let mut game = Self::at_start(stored.options, Island::try_from(stored.island)?);
        Self::ABOUT.check_seats(game.island.seat_count.into())?;
        game.options.check()?;
        (game.turn, game.current) = (stored.turn, game.island.seat_of(stored.current)?);
        game.this_turn = ThisTurn { rolled, dice, bought: Cards::of(stored.bought), card_played, offers };
        for (seat, &(resources, cards, knights)) in game.island.seats().zip(&stored.players) {
            game.players[seat.index()] =
                Player { resources: Cards::of(resources), development_cards: Cards::of(cards), knights };
        }
        game.take_holdings_from_supply()?;
        let (unheld, deck) = (game.deck, Cards::<DevelopmentCard>::of(stored.deck));
        game.deck = deck;
        game.hand_out_awards(awards)?;
        let consistent = stored.players.len() == usize::from(game.island.seat_count)
            && unheld.covers(deck)
            && game.player(game.current).development_cards.covers(game.this_turn.bought)
            && dice.is_none_or(are_dice)
            && game.enter(stored.phase).is_some()
            && game.phase_is_possible();
        require(consistent, || "the stored state contradicts itself".into()).map(|()| game)
    }
}

impl Catan {
    fn enter(&mut self, phase: StoredPhase) -> Option<()> {
        self.phase = match phase {
            StoredPhase::Opening(settlement) => Phase::Opening { settlement },
            StoredPhase::Roll => Phase::Roll,
            StoredPhase::Discard(owing) => {
                Phase::Discard { owing: owing.into_iter().map(Seat::from).collect() }
            }
            StoredPhase::Robber => Phase::Robber,
            StoredPhase::FreeRoads(left) => Phase::FreeRoads { left },
            StoredPhase::Main => Phase::Main,
            StoredPhase::Trade(offer) => return self.reopen(offer),
            StoredPhase::Over => Phase::Over,
        };
        Some(())
    }

    /// Plays the offer and its answers again, so that the rules check them.
    fn reopen(&mut self, offer: OfferView) -> Option<()> {
        self.this_turn.offers = self.this_turn.offers.checked_sub(1)?;
        self.offer_trade(offer.give, offer.get).ok()?;
        for given in offer.answers {
            let answer = match given.answer {
                AnswerName::Accepted => Move::AcceptTrade,
                AnswerName::Declined => Move::DeclineTrade,
                AnswerName::Countered => Move::CounterTrade { give: given.give?, get: given.get? },
            };
            self.play(given.seat.into(), answer, Luck::Fresh(&mut Chance::unused())).ok()?;
        }
        Some(())
    }

    fn phase_is_possible(&self) -> bool {
        let won = self.points(self.current) >= self.options.points_to_win;
        let possible = match self.phase {
            Phase::Opening { settlement } => self.opening_is_possible(settlement),
            Phase::Roll => !self.this_turn.rolled,
            Phase::Discard { mut owing } => {
                self.this_turn.rolled
                    && !owing.is_empty()
                    && owing.all(|seat| self.hand(seat).total() > SAFE_HAND)
            }
            Phase::FreeRoads { left } => {
                (1..=FREE_ROADS).contains(&left)
                    && self.island.road_sites(self.current, Reach::Connected) != 0
            }
            Phase::Main | Phase::Trade(_) => self.this_turn.rolled,
            Phase::Robber | Phase::Over => true,
        };
        possible && won == (self.phase == Phase::Over)
    }

    /// Each seat has placed what the order of the opening says, each road at a settlement of its own.
    fn opening_is_possible(&self, waiting: Option<Intersection>) -> bool {
        let (placed, seats) = (self.island.roads.count_ones() as usize, usize::from(self.island.seat_count));
        let has_its_share = |seat: Seat| {
            let pieces = self.island.pieces(seat);
            let roads = u32::from(seat.index() < placed) + u32::from(2 * seats - 1 - seat.index() < placed);
            let settlements = roads + u32::from(seat == self.current && waiting.is_some());
            (pieces.roads.count_ones(), pieces.settlements.count_ones(), pieces.cities)
                == (roads, settlements, 0)
                && pieces.roads & !GRAPH.paths_touching(pieces.settlements) == 0
        };
        let own = self.island.pieces(self.current);
        let waits_for_its_road =
            |at: Intersection| at.index().is_ok_and(|at| (own.settlements & !own.road_ends) >> at & 1 == 1);
        self.next_to_place() == Some(self.current)
            && Seats::table(seats).all(has_its_share)
            && waiting.is_none_or(waits_for_its_road)
            && self.deck.total() == 25
            && self.this_turn == ThisTurn::default()
    }
}
