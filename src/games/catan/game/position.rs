//! Starting a game from a given position.

use serde::Deserialize;
use serde_json::Value;
use utoipa::ToSchema;

use super::Catan;
use super::dice::are_dice;
use super::options::Options;
use super::state::{Phase, Player};
use super::view::PhaseName;
use crate::games::catan::cards::{DevelopmentCards, FULL_BANK, FULL_DECK};
use crate::games::catan::island::GivenIsland;
use crate::games::catan::{Cards, Colour, DevelopmentCard};
use crate::games::rules::require;
use crate::games::{InvalidSetup, Seat, Seats};

/// An island with nothing built, which starts the opening, or a state in the phase `roll` or `main`.
/// The fields without a type are ignored, since they follow from the others.
#[derive(Debug, Deserialize, ToSchema)]
#[expect(dead_code, reason = "a state must be accepted as it is written, with the fields that are ignored")]
pub struct Position {
    island: GivenIsland,
    phase: Option<PhaseName>,
    turn: Option<u32>,
    current: Option<Colour>,
    #[schema(value_type = Option<Vec<i32>>)]
    dice: Option<[u8; 2]>,
    #[serde(default)]
    players: Vec<GivenPlayer>,
    /// If left out, the sole leader who qualifies.
    longest_road_holder: Option<Colour>,
    /// If left out, the sole leader who qualifies.
    largest_army_holder: Option<Colour>,
    bank: Option<Value>,
    development_cards_left: Option<Value>,
    card_played: Option<Value>,
    free_roads: Option<Value>,
    offer: Option<Value>,
}

/// What one seat has at the start. The bank and the deck hold the rest.
#[derive(Debug, Deserialize, ToSchema)]
#[expect(dead_code, reason = "as for the position")]
struct GivenPlayer {
    /// If left out, the seat at this place in the list.
    seat: Option<Colour>,
    resources: Option<Cards>,
    /// All of them may be played at once.
    development_cards: Option<DevelopmentCards>,
    #[serde(default)]
    knights: u8,
    points: Option<Value>,
    longest_road: Option<Value>,
    resource_count: Option<Value>,
    development_card_count: Option<Value>,
    new_development_cards: Option<Value>,
    must_discard: Option<Value>,
    trade_rates: Option<Value>,
}

fn invalid(cause: &str) -> InvalidSetup {
    InvalidSetup::Position(cause.into())
}

impl Position {
    pub(super) fn into_game(self, seats: usize, options: Options) -> Result<Catan, InvalidSetup> {
        let mut game = Catan::at_start(options, self.island.into_island(seats)?);
        seat_players(&mut game, &self.players)?;
        game.phase = match self.phase {
            Some(PhaseName::Roll) => Phase::Roll,
            Some(PhaseName::Main) => Phase::Main,
            None | Some(PhaseName::Opening) => {
                let untouched = game.island.buildings == 0
                    && game.island.roads == 0
                    && game.players == [Player::default(); Seat::MAX];
                let cause = "the opening starts with red, nothing built and no cards; else set `phase` to `roll` or `main`";
                let red_begins = self.current.is_none_or(|first| first == Colour::Red);
                return if untouched && red_begins { Ok(game) } else { Err(invalid(cause)) };
            }
            Some(_) => {
                let cause = "a position's `phase` is `roll` or `main`; fork a game to go on from another";
                return Err(invalid(cause));
            }
        };
        let current = self.current.ok_or_else(|| invalid("`current` must say whose turn it is"))?;
        game.current = game.island.seat_of(current)?;
        game.turn = self.turn.unwrap_or(1).max(1);
        game.this_turn.rolled = game.phase == Phase::Main;
        game.this_turn.dice = self.dice.filter(|_| game.this_turn.rolled);
        require(self.dice.is_none_or(are_dice), || "each die shows 1 to 6".into())?;
        game.take_holdings_from_supply()?;
        game.hand_out_awards([self.longest_road_holder, self.largest_army_holder])?;
        game.end_if_won();
        Ok(game)
    }
}

fn seat_players(game: &mut Catan, players: &[GivenPlayer]) -> Result<(), InvalidSetup> {
    let mut listed = Seats::NONE;
    for (place, given) in players.iter().enumerate() {
        let colour = given.seat.or(Seat::at(place).map(Into::into));
        let colour = colour.ok_or_else(|| invalid("there are too many players"))?;
        let seat = game.island.seat_of(colour)?;
        require(!listed.contains(seat), || format!("{colour} is listed twice among the players"))?;
        listed = listed.with(seat);
        game.players[seat.index()] = Player {
            resources: given.resources.unwrap_or_default(),
            development_cards: given.development_cards.unwrap_or_default(),
            knights: given.knights,
        };
    }
    Ok(())
}

impl Catan {
    /// Leaves in the bank and the deck what no player has.
    pub(super) fn take_holdings_from_supply(&mut self) -> Result<(), InvalidSetup> {
        let (mut resources, mut cards) = (Cards::NONE, Cards::NONE);
        for player in self.players {
            resources += player.resources;
            cards += player.development_cards;
            cards += Cards::only(DevelopmentCard::Knight, player.knights);
        }
        require(FULL_BANK.covers(resources), || {
            format!("the players hold {resources}, but there are only 19 of each")
        })?;
        require(FULL_DECK.covers(cards), || {
            format!("the players hold or have played {cards}, but the deck is only {FULL_DECK}")
        })?;
        (self.bank, self.deck) = (resources.lacking(FULL_BANK), cards.lacking(FULL_DECK));
        Ok(())
    }

    /// `named` are the seats that are said to hold Longest Road and Largest Army.
    pub(super) fn hand_out_awards(&mut self, named: [Option<Colour>; 2]) -> Result<(), InvalidSetup> {
        [self.longest_road_holder, self.largest_army_holder] = named.map(|holder| holder.map(Into::into));
        self.award_longest_road();
        self.award_largest_army();
        let awards = [(self.longest_road_holder, "Longest Road"), (self.largest_army_holder, "Largest Army")];
        for (named, (holder, award)) in named.into_iter().zip(awards) {
            if let Some(named) = named {
                require(holder == Some(named.into()), || format!("{named} does not qualify for {award}"))?;
            }
        }
        Ok(())
    }
}
