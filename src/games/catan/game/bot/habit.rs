//! A quick way to play that looks one step ahead. Every seat follows it in the games that the bot imagines.

use super::appraiser::Appraiser;
use super::survey::Survey;
use super::weights::Weights;
use crate::games::Seat;
use crate::games::catan::game::luck::Luck;
use crate::games::catan::game::offer::Offer;
use crate::games::catan::game::outcome::Outcome;
use crate::games::catan::game::state::Phase;
use crate::games::catan::game::{Catan, Move};
use crate::games::catan::{Cards, DevelopmentCard};

/// Blocking a pip of one's own is as bad as this many of an average rival's are good.
const SELF_HARM: f32 = 3.0;
/// Stealing a card is as good as blocking this many pips.
const LOOT: f32 = 6.0;

pub(super) struct Habit<'a> {
    survey: &'a Survey,
    weights: &'a Weights,
    scratch: Vec<Move>,
}

impl<'a> Habit<'a> {
    pub(super) fn new(survey: &'a Survey, weights: &'a Weights) -> Self {
        Self { survey, weights, scratch: Vec::new() }
    }

    pub(super) fn appraiser(&self, game: &Catan) -> Appraiser<'a> {
        Appraiser::new(self.survey, self.weights, game)
    }

    /// The move of a seat that is to move.
    pub(super) fn choose(&mut self, game: &Catan, seat: Seat) -> Option<Move> {
        self.scratch.clear();
        match game.phase {
            Phase::Roll if self.should_drive_robber_off(game) => Some(Move::PlayKnight),
            Phase::Roll => Some(Move::Roll { dice: None }),
            Phase::Main => Some(self.appraiser(game).spend(game, &mut self.scratch)),
            Phase::Discard { .. } => Some(self.discard(game, seat)),
            Phase::Robber => self.rob(game),
            Phase::Trade(offer) if seat == game.current => Some(self.settle(game, &offer)),
            Phase::Trade(_) => Some(Move::DeclineTrade),
            Phase::Opening { .. } | Phase::FreeRoads { .. } | Phase::Over => {
                game.list_moves(seat, &mut self.scratch);
                let appraiser = self.appraiser(game);
                best(self.scratch.iter().map(|&chosen| (chosen, appraiser.worth_after(game, seat, chosen))))
            }
        }
    }

    fn should_drive_robber_off(&self, game: &Catan) -> bool {
        game.check_playable(DevelopmentCard::Knight).is_ok()
            && self.survey.income_from(&game.island, game.island.robber, game.current) > 0.0
    }

    /// Stands by the terms that it offered, and takes no others.
    fn settle(&self, game: &Catan, offer: &Offer) -> Move {
        let partner = game.opponents().find(|&partner| offer.agreed_with(partner) == Some(offer.terms));
        partner.map_or(Move::CancelTrade, |partner| Move::ConfirmTrade { partner: partner.into() })
    }

    /// Gives up the card that is missed least, one after the other.
    fn discard(&self, game: &Catan, seat: Seat) -> Move {
        let appraiser = self.appraiser(game);
        let (estate, mut kept) = (appraiser.estate(&game.island, seat), game.hand(seat));
        for _ in 0..game.discard_size(seat) {
            let smaller = kept.iter().map(|(resource, _)| Cards::only(resource, 1).lacking(kept));
            kept = best(smaller.map(|hand| (hand, appraiser.hand_worth(&estate, hand)))).unwrap_or(kept);
        }
        Move::Discard { cards: kept.lacking(game.hand(seat)) }
    }

    /// Blocks the most pips, and robs whoever has the most points.
    fn rob(&self, game: &Catan) -> Option<Move> {
        let threat = |rival| 0.25 * f32::from(game.public_points(rival).max(1));
        let harm = |seat| if seat == game.current { -SELF_HARM } else { threat(seat) };
        best(game.robber_sites().map(|hex| {
            let blocked = |seat| harm(seat) * self.survey.income_from(&game.island, hex, seat);
            let victims = game.possible_victims(hex).filter(|&victim| game.has_cards(victim));
            let victim = best(victims.map(|victim| (victim, threat(victim))));
            let gain = game.island.seats().map(blocked).sum::<f32>()
                + victim.map_or(0.0, |victim| LOOT + threat(victim));
            (Move::MoveRobber { hex, victim: victim.map(Into::into), stolen: None }, gain)
        }))
    }
}

impl Appraiser<'_> {
    pub(super) fn worth_after(&self, game: &Catan, seat: Seat, chosen: Move) -> f32 {
        after(game, seat, chosen).map_or(f32::MIN, |next| self.worth(&next, seat))
    }
}

/// The game after a move that needs no dice and steals nothing, if it is legal.
pub(super) fn after(game: &Catan, seat: Seat, chosen: Move) -> Option<Catan> {
    // Any card stands in for the one that would be drawn, since new cards all count the same.
    let outcome = Outcome { card: game.deck.iter().next().map(|(card, _)| card), ..Outcome::default() };
    let mut next = *game;
    next.play(seat, chosen, Luck::Recorded(&outcome)).is_ok().then_some(next)
}

/// The first of the items with the highest score.
pub(super) fn best<T>(scored: impl Iterator<Item = (T, f32)>) -> Option<T> {
    scored.reduce(|best, next| if next.1 > best.1 { next } else { best }).map(|(item, _)| item)
}
