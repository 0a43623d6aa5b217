//! Creating, finding, reading and deleting games.

use actix_web::HttpResponse;
use actix_web::http::Method;
use actix_web::web::Data;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use uuid::Uuid;

use crate::contest::protocol::Message;
use crate::formats::document::Document;
use crate::formats::json;
use crate::formats::text::Malformed;
use crate::games::{in_any_notation, kind_called, of_kind};
use crate::http::door::Door;
use crate::http::extract::{Body, ForChange, IfMatch, Meter, Query, page_size};
use crate::http::openapi::named;
use crate::http::reply::{self, Reply};
use crate::http::router::Route;
use crate::http::view::GameView;
use crate::referee::{RequestKey, Search};
use crate::table::rights::Manage;
use crate::table::{Admission, Code, Draft, Name, NewGame, Status};

const MAX_GAMES_PER_PAGE: u32 = 100;
/// Listing a game is about as much work as listing so many entries.
const ENTRIES_FOR_A_GAME: usize = 5;

pub(super) fn routes() -> Vec<Route> {
    vec![
        Route::post("/v1/games", create_game).described(
            "Create a game.\n\n\
             The body is JSON, or a memento in XML to start from its position. The tokens are shown only in this answer.",
            |route| route.answers_with_tokens::<named::CreatedGame>(201, "The game as its owner sees it, with its tokens.").refuses(&[Code::InvalidPosition]).with_examples_by_kind("request"),
        ),
        Route::get("/v1/games", list_games).described(
            "List the public games.\n\n\
             They come newest first, and without their `state`.",
            |route| route.answers::<GamePage>("One page."),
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
    admission: Admission,
    body: Body<NewGame>,
    key: Option<RequestKey>,
) -> Reply {
    let new_game = match body.0 {
        Document::Json(export) if export.get("history").is_some() => {
            return Err(Malformed("this is an export; send it to /v1/games/import".into()).into());
        }
        Document::Json(new_game) if new_game["message"] != "memento" => json::read(&new_game)?,
        Document::Json(translated) => at_memento(json::read(&translated)?)?,
        Document::Xml(element) => at_memento(Message::from_xml(&element)?)?,
    };
    reply::created(
        door.referee.policy,
        door.referee.create(&admission, Draft::of(new_game, None)?, key.as_ref()).await?,
    )
}

fn at_memento(message: Message) -> Result<NewGame, Malformed> {
    let Message::Memento { state, .. } = message else {
        return Err(Malformed("in XML, a game is created from a memento".into()));
    };
    let kind = in_any_notation(|(kind, notation)| notation.translate_state(&state).map(|_| kind))?;
    Ok(NewGame { kind: kind.about().kind.into(), position: Some(state), ..NewGame::default() })
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct ListQuery {
    /// Only games of this kind.
    #[param(value_type = Option<of_kind::Kind>)]
    kind: Option<String>,
    /// Only games with this status.
    status: Option<Status>,
    /// The game's exact name.
    name: Option<Name>,
    /// From 1 to 100; 100 if left out.
    #[param(minimum = 1, maximum = 100)]
    limit: Option<u32>,
    /// The `next` of the page before.
    cursor: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct GamePage<'a> {
    #[schema(value_type = Vec<named::GameSummary>)]
    games: Vec<GameView<'a>>,
    /// The `cursor` of the next page, if there is one.
    #[schema(required = true)]
    next: Option<String>,
}

async fn list_games(
    door: Data<Door>,
    admission: Admission,
    Query(query): Query<ListQuery>,
    meter: Meter,
) -> Reply {
    let ListQuery { kind, status, name, limit, cursor } = query;
    let bad_cursor = |_| Malformed("query: cursor must be the `next` of an earlier page".into());
    let search = Search {
        kind: kind.as_deref().map(kind_called).transpose()?,
        status,
        name,
        older_than: cursor.as_deref().map(Uuid::try_parse).transpose().map_err(bad_cursor)?,
        limit: page_size(limit, MAX_GAMES_PER_PAGE)?,
    };
    let (games, next) = door.referee.list(&admission, &search).await?;
    meter.charge_entries(ENTRIES_FOR_A_GAME * games.len());
    let summaries = games.iter().map(|visit| GameView::summary(visit.game(), visit.sight()));
    let next = next.map(|id| id.simple().to_string());
    reply::json(&GamePage { games: summaries.collect::<Result<_, _>>()?, next })
}

async fn delete_game(door: Data<Door>, caller: ForChange<Manage>, IfMatch(versions): IfMatch) -> Reply {
    door.referee.delete(&caller.0, versions.as_deref()).await?;
    Ok(HttpResponse::NoContent().finish())
}
