//! The habit after the roll: do whatever adds the most worth, until nothing does.

use super::appraiser::Appraiser;
use super::estate::{Estate, shortfall};
use super::habit::{after, best};
use crate::games::catan::game::building::{CITY_COST, DEVELOPMENT_CARD_COST, ROAD_COST, SETTLEMENT_COST};
use crate::games::catan::game::{Catan, Move};
use crate::games::catan::island::Reach;
use crate::games::catan::{Cards, Resource};

/// The best plan so far.
struct Plan {
    first_move: Move,
    /// Once it is carried out.
    worth: f32,
}

impl Plan {
    fn consider(&mut self, first_move: Move, worth: f32) {
        if worth > self.worth {
            *self = Self { first_move, worth };
        }
    }
}

impl Appraiser<'_> {
    /// The current seat's next move. `scratch` is empty, and saves an allocation.
    pub(super) fn spend(&self, game: &Catan, scratch: &mut Vec<Move>) -> Move {
        let (seat, hand) = (game.current, game.hand(game.current));
        game.list_card_plays(scratch);
        if game.exceeds_limit(hand) {
            game.list_bank_trades(scratch);
        }
        let rates = game.island.pieces(seat).trade_rates;
        let costs = [CITY_COST, SETTLEMENT_COST, DEVELOPMENT_CARD_COST, ROAD_COST];
        let affordable = costs.map(|cost| shortfall(hand, cost, rates) == 0);
        if scratch.is_empty() && affordable == [false; 4] {
            return Move::EndTurn;
        }

        let estate = self.estate(&game.island, seat);
        let now = self.worth_with(&estate, game, seat);
        let mut plan = Plan { first_move: Move::EndTurn, worth: now };
        for chosen in scratch.drain(..) {
            let worth = match chosen {
                // Both cards show their worth only in the moves that they lead to.
                Move::PlayRoadBuilding => return chosen,
                Move::PlayKnight => self.worth_on(&estate, game, chosen) + self.weights.robbery,
                _ => self.worth_on(&estate, game, chosen),
            };
            plan.consider(chosen, worth);
        }
        for (cost, _) in costs.into_iter().zip(affordable).filter(|&(_, affordable)| affordable) {
            self.consider_buying(game, &estate, cost, &mut plan);
        }
        plan.first_move
    }

    /// The worth after a move that leaves the estate as it is.
    fn worth_on(&self, estate: &Estate, game: &Catan, chosen: Move) -> f32 {
        after(game, game.current, chosen)
            .map_or(f32::MIN, |next| self.worth_with(estate, &next, game.current))
    }

    /// Tries all that can be bought for `cost`, after the trades with the bank that it takes.
    fn consider_buying(&self, game: &Catan, estate: &Estate, cost: Cards, plan: &mut Plan) {
        let (seat, island) = (game.current, &game.island);
        let Some((funded, first_trade)) = raise(game, cost) else { return };
        if cost == DEVELOPMENT_CARD_COST {
            let purchase = Move::BuyDevelopmentCard { card: None };
            return plan.consider(first_trade.unwrap_or(purchase), self.worth_on(estate, &funded, purchase));
        }
        let mut build =
            |piece| plan.consider(first_trade.unwrap_or(piece), self.worth_after(&funded, seat, piece));
        match cost {
            CITY_COST => island.city_sites(seat).for_each(|at| build(Move::BuildCity { intersection: at })),
            SETTLEMENT_COST => island
                .settlement_sites(seat, Reach::Connected)
                .for_each(|at| build(Move::BuildSettlement { intersection: at })),
            _ => island
                .road_sites(seat, Reach::Connected)
                .for_each(|path| build(Move::BuildRoad { path: island.topology().path(path) })),
        }
    }
}

/// The game after the current seat has traded with the bank until it holds `cost`, and the first trade.
fn raise(game: &Catan, cost: Cards) -> Option<(Catan, Option<Move>)> {
    let (mut game, mut first_trade) = (*game, None);
    let rates = game.island.pieces(game.current).trade_rates;
    loop {
        let hand = game.hand(game.current);
        let Some((get, _)) = hand.lacking(cost).iter().next() else { return Some((game, first_trade)) };
        let lots = |(give, spare): (Resource, u8)| (give, f32::from(spare) / f32::from(rates[give]));
        let give = best(cost.lacking(hand).iter().map(lots).filter(|&(_, lots)| lots >= 1.0))?;
        game.trade_with_bank(give, get).ok()?;
        first_trade = first_trade.or(Some(Move::TradeWithBank { give, get }));
    }
}
