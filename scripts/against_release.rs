//! One strong bot at a table of old ones. `against-release.sh` makes this the old bot's only test.

use std::time::Duration;

use crate::games::catan::{Catan, Move};
use crate::games::{Bot, Chance, Hosted, Offers, Rules, Seat, Strategy};
use crate::referee::Stopwatch;

#[test]
fn each_board_is_played_from_every_seat() {
    let terms = std::env::var("MATCH").unwrap();
    let words: Vec<_> = terms.split(' ').collect();
    let [games, seats, milliseconds] = [0, 1, 2].map(|word| words[word].parse::<u64>().unwrap());
    let offers = if words[3] == "with-offers" { Offers::Freely } else { Offers::Never };
    let (mut wins, mut counts) = (0, [0; 4]);
    for number in 0..games {
        let mut dice = Chance::new("against", number / seats);
        let (mut whim, mut draws, new) = (dice.fork(), dice.fork(), Seat::at((number % seats) as usize));
        let mut game = Catan::new(seats as usize, &Default::default(), &mut dice).unwrap();
        while let Some(seat) = game.awaited().first() {
            let budget = Stopwatch::start(Duration::from_millis(milliseconds));
            let chosen = if Some(seat) == new {
                game.choose(Bot::Strong, seat, offers, &budget, &mut whim)
            } else {
                super::choose(&game, seat, &budget, &mut whim)
            };
            let chosen = chosen.unwrap();
            let counted = match chosen {
                Move::OfferTrade { .. } => Some(0),
                Move::ConfirmTrade { .. } => Some(1),
                Move::TradeWithBank { give, .. } if game.island.pieces(seat).trade_rates[give] == 4 => {
                    Some(2)
                }
                Move::TradeWithBank { .. } => Some(3),
                _ => None,
            };
            counted.filter(|_| Some(seat) == new).inspect(|&kind| counts[kind] += 1);
            let chance = if matches!(chosen, Move::Roll { .. }) { &mut dice } else { &mut draws };
            game.apply(seat, chosen, chance).unwrap();
        }
        wins += u64::from(game.winner() == new);
    }
    let [offered, traded, dear, cheap] = counts.map(|count| f64::from(count) / games as f64);
    println!("{terms}: {wins} wins");
    println!(
        "a game: {offered:.1} offers, {traded:.1} trades with seats, {dear:.1} at 4:1, {cheap:.1} at harbours"
    );
    assert!(wins * seats > games, "it is no better than the old bot");
}
