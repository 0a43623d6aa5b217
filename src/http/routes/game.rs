//! Reading one game, and waiting for it.

use actix_web::web::Data;

use crate::http::door::Door;
use crate::http::extract::{Meter, Reading, Revalidation};
use crate::http::reply::{self, Reply};
use crate::http::router::Route;
use crate::http::turn;
use crate::table::Visit;

pub(super) fn routes() -> Vec<Route> {
    vec![
        Route::get("/v1/games/{id}", get_game).described(
            "Get a game.\n\n\
             By default as it is. With `version`, as it was. With `after`, once it has changed, and with `until=turn`, \
             once play waits for the caller; or else as it is when `wait` has run out.",
            |route| route.answers_game("The game, as the caller may see it.").with_examples_by_kind("response"),
        ),
    ]
}

async fn get_game(door: Data<Door>, visit: Visit, query: Reading, request: Revalidation) -> Reply {
    let Reading(version, wishes) = query;
    let Some(wishes) = wishes else {
        let shown = door.referee.version(visit.game(), version).await?;
        return reply::game(&request, &shown, visit.sight_of(&shown));
    };
    turn::check_wishes(&visit, &wishes)?;
    let (visit, included) =
        Box::pin(turn::read(&door, visit, &wishes, &Meter::of(&door, &request.0))).await?;
    reply::game_with(&request, &visit, &included)
}
