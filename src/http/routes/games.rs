//! Creating and deleting games.

use actix_web::HttpResponse;
use actix_web::http::Method;
use actix_web::web::Data;

use crate::contest::protocol::Message;
use crate::formats::document::Document;
use crate::formats::json;
use crate::formats::text::Malformed;
use crate::games::in_any_notation;
use crate::http::door::Door;
use crate::http::extract::{Applicant, Body, ForChange, IfMatch};
use crate::http::openapi::named;
use crate::http::reply::{self, Reply};
use crate::http::router::Route;
use crate::referee::RequestKey;
use crate::table::rights::Manage;
use crate::table::{Code, Draft, NewGame, Visit};

pub(super) fn routes() -> Vec<Route> {
    vec![
        Route::post("/v1/games", create_game).described(
            "Create a game.\n\n\
             The body is JSON, or a memento in XML to start from its position. The tokens are shown only in this answer.",
            |route| route.answers_with_tokens::<named::CreatedGame>(201, "The game as its owner sees it, or the player who has opened it, with its tokens.").refuses(&[Code::InvalidPosition]).with_examples_by_kind("request"),
        ),
        Route::new(Method::DELETE, "/v1/games/{id}", delete_game).described(
            "Delete a game.\n\n\
             For the owner. The history goes with it, and its streams end.",
            |route| route.answers_empty("It is deleted."),
        ),
    ]
}

async fn create_game(
    door: Data<Door>,
    caller: Applicant,
    body: Body<NewGame>,
    key: Option<RequestKey>,
) -> Reply {
    let new_game: NewGame = match body.0 {
        Document::Json(export) if export.get("history").is_some() => {
            return Err(Malformed("this is an export; send it to /v1/games/import".into()).into());
        }
        Document::Json(new_game) if new_game["message"] != "memento" => json::read(&new_game)?,
        Document::Json(translated) => at_memento(json::read(&translated)?)?,
        Document::Xml(element) => at_memento(Message::from_xml(&element)?)?,
    };
    let (referee, key) = (&door.referee, key.as_ref());
    let Some(club) = new_game.club else {
        let admission = referee.policy.admit(caller.0)?;
        return reply::created(
            referee.policy,
            referee.create(&admission, Draft::of(new_game, None)?, key).await?,
        );
    };
    let created = door.clubs.create_game(&caller.in_club(&door, club).await?, new_game, key).await?;
    reply::created_by(&Visit::new(created.game, caller.0, referee.policy)?, created.tokens)
}

fn at_memento(message: Message) -> Result<NewGame, Malformed> {
    let Message::Memento { state, .. } = message else {
        return Err(Malformed("in XML, a game is created from a memento".into()));
    };
    let kind = in_any_notation(|(kind, notation)| notation.translate_state(&state).map(|_| kind))?;
    Ok(NewGame { kind: kind.about().kind.into(), position: Some(state), ..NewGame::default() })
}

async fn delete_game(door: Data<Door>, caller: ForChange<Manage>, IfMatch(versions): IfMatch) -> Reply {
    door.referee.delete(&caller.0, versions.as_deref()).await?;
    Ok(HttpResponse::NoContent().finish())
}
