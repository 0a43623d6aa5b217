//! What a seat's pieces are worth for the future: their income, and the sites within reach.

use super::appraiser::Appraiser;
use crate::games::Seat;
use crate::games::catan::game::building::{CITY_COST, DEVELOPMENT_CARD_COST, ROAD_COST, SETTLEMENT_COST};
use crate::games::catan::island::{IntersectionSet, Island, MAX_ROADS, MAX_SETTLEMENTS};
use crate::games::catan::{Cards, Intersection};

/// This many pips of a resource are its first ones.
const FIRST_PIPS: f32 = 4.0;

pub(super) struct Estate {
    pub(super) worth: f32,
    /// By resource, in pips.
    income: [f32; 5],
    trade_rates: Cards,
    /// With the roads that lead to the nearest site.
    settlement_cost: Option<Cards>,
    has_city_site: bool,
}

impl Appraiser<'_> {
    pub(super) fn estate(&self, island: &Island, seat: Seat) -> Estate {
        let (pieces, weights) = (island.pieces(seat), self.weights);
        let mut estate = Estate {
            worth: 0.0,
            income: self.survey.income(pieces).map(f32::from),
            trade_rates: pieces.trade_rates,
            settlement_cost: None,
            has_city_site: !island.city_sites(seat).is_empty(),
        };
        let robbed = weights.robbed_pip * self.survey.income_from(island, island.robber, seat);
        let built = weights.settlement * pieces.buildings().count() as f32;
        let (sites, settlement_cost) = self.sites_in_reach(island, seat, &estate);
        estate.worth = self.future * (self.income_worth(&estate) + built + sites - robbed);
        estate.settlement_cost = settlement_cost;
        estate
    }

    pub(super) fn hand_worth(&self, estate: &Estate, hand: Cards) -> f32 {
        let weights = self.weights;
        let saved = |cost: Cards| {
            (1.0 - f32::from(shortfall(hand, cost, estate.trade_rates)) / f32::from(cost.total())).powi(2)
        };
        let savings = estate.settlement_cost.map_or(0.0, |cost| weights.savings_for_settlement * saved(cost))
            + if estate.has_city_site { weights.savings_for_city * saved(CITY_COST) } else { 0.0 }
            + weights.savings_for_card * saved(DEVELOPMENT_CARD_COST);
        let scarce =
            hand.0.iter().zip(estate.income).map(|(&held, pips)| f32::from(held.min(2)) / (1.0 + pips / 2.0));
        let each = weights.card - if hand.total() > self.safe_hand { weights.exposed_card } else { 0.0 };
        savings + weights.scarce_card * scarce.sum::<f32>() + each * f32::from(hand.total())
    }

    fn income_worth(&self, estate: &Estate) -> f32 {
        let (weights, [brick, lumber, _, grain, ore]) = (self.weights, estate.income);
        let single = estate.income.iter().enumerate().map(|(kind, &pips)| {
            pips * (weights.pip[kind] + self.harbour_bonus(estate.trade_rates.0[kind]))
                + weights.first_pip[kind] * pips.min(FIRST_PIPS)
        });
        single.sum::<f32>() + weights.road_pip * brick.min(lumber) + weights.city_pip * ore.min(1.5 * grain)
    }

    fn harbour_bonus(&self, trade_rate: u8) -> f32 {
        match trade_rate {
            2 => self.weights.special_harbour_pip,
            3 => self.weights.harbour_pip,
            _ => 0.0,
        }
    }

    /// The worth of the two best sites, and the cost of settling on the nearest one.
    fn sites_in_reach(&self, island: &Island, seat: Seat, estate: &Estate) -> (f32, Option<Cards>) {
        let pieces = island.pieces(seat);
        let roads_left = MAX_ROADS.saturating_sub(pieces.roads.count());
        let (mut best, mut second, mut nearest) = (0.0_f32, 0.0_f32, None);
        let (mut frontier, mut reached, mut cost) =
            (island.road_starts(seat), IntersectionSet::EMPTY, SETTLEMENT_COST);
        for (roads, share) in self.weights.site_share.into_iter().enumerate().take(roads_left + 1) {
            if roads > 0 {
                frontier = one_road_on(island, frontier) - reached;
                cost += ROAD_COST;
            }
            reached |= frontier;
            for at in frontier - island.crowded {
                let worth = share * self.site_worth(estate, at);
                (best, second) = (best.max(worth), second.max(best.min(worth)));
                nearest = nearest.or(Some(cost));
            }
        }
        let has_piece = pieces.settlements.count() < MAX_SETTLEMENTS;
        let spare = self.weights.spare_site;
        if has_piece { (best + spare * second, nearest) } else { (spare * best, None) }
    }

    /// About what a settlement on `at` would add to the estate.
    fn site_worth(&self, estate: &Estate, at: Intersection) -> f32 {
        let (weights, site) = (self.weights, &self.survey.sites[at.index()]);
        let mut worth = weights.site;
        for (kind, pips) in site.pips.map(f32::from).into_iter().enumerate() {
            let income = estate.income[kind];
            worth +=
                weights.pip[kind] * pips + weights.first_pip[kind] * (FIRST_PIPS - income).clamp(0.0, pips);
            if site.special_harbours[kind] {
                worth += weights.special_harbour_pip * income;
            } else if site.generic_harbour && estate.trade_rates.0[kind] > 3 {
                worth += weights.harbour_pip * income;
            }
        }
        worth
    }
}

/// The empty intersections that one new road from `starts` can lead to.
fn one_road_on(island: &Island, starts: IntersectionSet) -> IntersectionSet {
    let topology = island.topology();
    let paths = topology.paths_touching(starts) - island.roads;
    paths.fold(IntersectionSet::EMPTY, |ends, path| ends | topology.end_set(path)) - island.buildings
}

/// How many cards of `cost` are missing from `hand`, after all the trades with the bank that help.
#[inline]
pub(super) fn shortfall(hand: Cards, cost: Cards, trade_rates: Cards) -> u16 {
    let (mut missing, mut bought) = (0_u16, 0);
    for ((held, wanted), rate) in hand.0.into_iter().zip(cost.0).zip(trade_rates.0) {
        missing += u16::from(wanted.saturating_sub(held));
        bought += u16::from(held.saturating_sub(wanted) / rate.max(1));
    }
    missing.saturating_sub(bought)
}
