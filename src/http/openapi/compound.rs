//! The schemas that no single Rust type has.

use serde_json::{Map, Value, json};

use super::schema::{self, described, object, reference};
use super::{Components, codes};
use crate::archive::Export;
use crate::games::{KINDS, Verdict};
use crate::http::problem::ProblemBody;
use crate::http::view::GameView;
use crate::table::Token;

pub(super) fn add(components: &mut Components) {
    let game = schema::properties(&components.gather::<GameView>());
    let seats = KINDS.iter().flat_map(|kind| kind.about().seats).copied();
    let schemas = [
        ("Problem", components.gather::<ProblemBody>()),
        ("ProblemCode", schema::one_of_texts(codes::all().iter().map(|meaning| meaning.code.name()))),
        ("Export", components.gather::<Export<(), ()>>()),
        ("GameResult", components.gather::<Verdict<()>>()),
        ("Token", components.gather::<Token>()),
        ("Holder", schema::one_of_texts(seats.chain(["owner", "invite", "spectator"]))),
        ("LegalMove", legal_move()),
        ("Events", events()),
    ];
    for (name, schema) in schemas.into_iter().chain(forms_of(&game)) {
        components.insert(name, schema);
    }
}

fn legal_move() -> Value {
    let seat = object(schema::fields(json!({"seat": reference("Seat")})));
    json!({"description": "A move with its seat.", "allOf": [reference("Move"), seat]})
}

/// OpenAPI 3.1 cannot describe the items of a stream, and tools take the schema for the whole or for each.
fn events() -> Value {
    let data =
        json!({"type": "string", "contentMediaType": "application/json", "contentSchema": reference("Game")});
    let event = json!({"event": schema::one_of_texts(["game"]), "id": {"type": "string"}, "data": data});
    let forms = [
        json!({"type": "string", "description": "The whole stream."}),
        described(object(schema::fields(event)), "One of its events. The `id` is the game's version."),
    ];
    json!({"anyOf": forms})
}

fn forms_of(game: &Map<String, Value>) -> [(&'static str, Value); 4] {
    let with = |more| object(game.clone().into_iter().chain(schema::fields(more)).collect());
    let summary = object(game.clone().into_iter().filter(|(name, _)| name != "state").collect());
    let (token, seats) = (schema::issued_token(), reference("SeatTokens"));
    let all_tokens = json!({"owner": token, "invite": token, "spectator": token, "seats": seats});
    let created = with(json!({"tokens": object(schema::fields(all_tokens))}));
    let joined =
        with(json!({"seat": reference("Seat"), "tokens": object(schema::fields(json!({"seats": seats})))}));
    [
        ("Game", described(object(game.clone()), "A game, as the caller may see it.")),
        ("GameSummary", described(summary, "A game without its state.")),
        ("CreatedGame", described(created, "A new game, with the tokens that are shown this once.")),
        ("JoinedGame", described(joined, "A game, with the seat that the caller has taken and its token.")),
    ]
}
