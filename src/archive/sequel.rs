//! What a change to a game does to its club's lists, feed and standings.

use crate::formats::json::Written;
use crate::store::{Placing, Sequel};
use crate::table::{EventType, Game, Moment, Status, rate};

/// From the version `before`, which a new game lacks, to the one `after`, which a deleted game lacks.
/// `None` outside a club, and for most moves within a turn.
pub(crate) fn sequel(before: Option<&Game>, after: Option<&Game>) -> Written<Option<Box<Sequel>>> {
    let Some((game, club)) = after.or(before).and_then(|game| Some((game, game.club()?))) else {
        return Ok(None);
    };
    let mut sequel = Sequel::in_club(club);
    let (was, is) = (before.map(listings).unwrap_or_default(), after.map(listings).unwrap_or_default());
    for &(player, status, awaited) in is.iter().filter(|listing| !was.contains(listing)) {
        sequel.list(player, (game.id(), game.about().kind), status.into(), awaited);
    }
    for (player, ..) in was.iter().filter(|(player, ..)| is.iter().all(|(other, ..)| other != player)) {
        sequel.unlist(player, game.id());
    }
    let deleted = || vec![game.notice(EventType::Deleted, Moment::now())];
    for notice in after.map_or_else(deleted, |after| after.notices_since(before)) {
        let readers = game.players().filter(|&(seat, player)| {
            let is_built_in =
                game.occupant(seat).is_some_and(|occupant| occupant.bot.is_some() && !occupant.resigned);
            notice.player.is_none_or(|awaited| awaited == *player) && !is_built_in
        });
        sequel.publish(
            notice.r#type.into(),
            &serde_json::to_string(&notice)?,
            readers.map(|(_, player)| player.as_str()),
        );
        if notice.r#type == EventType::Finished && game.is_rated() {
            sequel.count(game.about().kind, placings(game), rate);
        }
    }
    Ok((!sequel.is_empty()).then(|| sequel.into()))
}

/// For each player, and without one for the club: the game's status, and whether play waits for them.
fn listings(game: &Game) -> Vec<(&str, Status, bool)> {
    let (status, awaited) = (game.status(), game.awaited());
    let is_awaited = move |seat| awaited.contains(seat) && game.table.bot(seat).is_none();
    let players = game.players().map(|(seat, player)| (player.as_str(), status, is_awaited(seat)));
    let any_is_awaited = players.clone().any(|(.., awaited)| awaited);
    players.chain([("", status, any_is_awaited)]).collect()
}

fn placings(game: &Game) -> Vec<Placing> {
    let scores = game.result().map(|result| result.scores).unwrap_or_default();
    game.players()
        .zip(scores)
        .map(|((_, player), score)| Placing { player: player.as_str().into(), rank: score.rank })
        .collect()
}
