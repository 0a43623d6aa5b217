//! How well a seat stands.

use super::appraiser::Appraiser;
use super::estate::Estate;
use crate::games::Seat;
use crate::games::catan::DevelopmentCard::{Knight, Monopoly, RoadBuilding, VictoryPoint, YearOfPlenty};
use crate::games::catan::game::Catan;
use crate::games::catan::game::awards::{SHORTEST_LONGEST_ROAD, SMALLEST_LARGEST_ARMY};
use crate::games::catan::game::state::{AWARD_POINTS, Phase};

/// More than any seat that has not won is worth.
const WON: f32 = 1000.0;
/// The share of knights in the deck, which is about the same in the larger one.
const KNIGHT_ODDS: f32 = 14.0 / 25.0;
/// A longer lead makes an award no safer.
const SAFE_LEAD: f32 = 2.0;

impl Appraiser<'_> {
    /// An estimate from 0 to 1.
    pub(super) fn winning_chance(&self, game: &Catan, seat: Seat) -> f32 {
        if game.phase == Phase::Over {
            return f32::from(game.current == seat);
        }
        let own = self.worth(game, seat);
        let rivals = game.island.seats().without(seat);
        1.0 / (1.0 + rivals.map(|rival| ((self.worth(game, rival) - own) / self.doubt).exp()).sum::<f32>())
    }

    /// All that `seat` has, in victory points.
    pub(super) fn worth(&self, game: &Catan, seat: Seat) -> f32 {
        self.worth_with(&self.estate(&game.island, seat), game, seat)
    }

    /// The same, for a seat whose estate is known.
    pub(super) fn worth_with(&self, estate: &Estate, game: &Catan, seat: Seat) -> f32 {
        if game.phase == Phase::Over && game.current == seat {
            return WON;
        }
        f32::from(game.public_points(seat))
            + estate.worth
            + self.hand_worth(estate, game.hand(seat))
            + self.development_worth(game, seat)
            + self.road_worth(game, seat)
    }

    /// A card that was just bought counts as an average one, so that a lucky draw does not speak for buying.
    fn development_worth(&self, game: &Catan, seat: Seat) -> f32 {
        let (weights, player) = (self.weights, game.player(seat));
        let mut held = player.development_cards;
        if seat == game.current {
            held -= game.this_turn.bought;
        }
        let new = f32::from(player.development_cards.total() - held.total());
        let cards = (weights.new_card + weights.early_card * self.future) * new
            + f32::from(held[VictoryPoint])
            + weights.knight_in_hand * f32::from(held[Knight])
            + weights.progress_in_hand * f32::from(held[RoadBuilding] + held[YearOfPlenty] + held[Monopoly]);

        let army = f32::from(player.knights + held[Knight]) + KNIGHT_ODDS * new;
        let to_beat = to_beat(game, seat, SMALLEST_LARGEST_ARMY, |rival| game.player(rival).knights);
        cards
            + if game.largest_army_holder == Some(seat) {
                weights.army_lead * (army - to_beat).min(SAFE_LEAD)
            } else {
                weights.near_army * nearness(to_beat + 1.0 - army)
            }
    }

    fn road_worth(&self, game: &Catan, seat: Seat) -> f32 {
        let (weights, length) = (self.weights, f32::from(game.island.pieces(seat).longest_road));
        let to_beat =
            to_beat(game, seat, SHORTEST_LONGEST_ROAD, |rival| game.island.pieces(rival).longest_road);
        let (award, prospects) = if game.longest_road_holder == Some(seat) {
            (f32::from(AWARD_POINTS), weights.road_lead * (length - to_beat).min(SAFE_LEAD))
        } else {
            (0.0, weights.near_road * nearness(to_beat + 1.0 - length))
        };
        // The award itself is among the seat's points already.
        (award + prospects + weights.road_length * length) * (1.0 - weights.early_road * self.future) - award
    }
}

/// The score that `seat` must exceed for an award.
fn to_beat(game: &Catan, seat: Seat, minimum: u8, score: impl Fn(Seat) -> u8) -> f32 {
    game.island.seats().without(seat).map(score).fold(minimum - 1, u8::max).into()
}

/// 1 when one step is missing, and less with each further one.
fn nearness(missing: f32) -> f32 {
    2.0 / (1.0 + missing.max(0.0))
}
