//! A request and an answer for each route of clubs, and their error codes.

use serde_json::json;

use super::Examples;
use crate::support::{Club, Database, Service};

const ADMIN_KEY: &str = "the admin key";

pub fn record(examples: &mut Examples) {
    let database = Database::sqlite();
    // No event follows the webhook's creation, so its host is never called.
    let flags = ["--admin-key", ADMIN_KEY, "--max-clubs", "2", "--webhook-allow", "club.example"];
    let service = Service::start(&database, &flags);
    let founding = examples.request("create_club.request.json", json!({"name": "Friday Club"}));
    let found = || service.call("POST", "/v1/clubs").body(founding.clone());
    examples.answer("create_club", found().send());
    examples.answer("list_clubs", service.call("GET", "/v1/clubs").token(ADMIN_KEY).send());
    let club = Club::founded_by(&service, found(), &["ben"]);
    examples.problem("limit_reached", found().send());
    let call = |method, path| club.call_as("owner", method, path);

    let player = examples.request("put_player.request.json", json!({"name": "Anna"}));
    examples.answer("put_player", call("PUT", "/players/anna").body(player).send());
    examples.problem("id_taken", club.put("anna", json!({"bot": "strong"})));
    let race = club.create(json!({"kind": "hase-und-igel", "seed": 7}), &["anna", "ben"]);
    race.call_as("ben", "POST", "/resign").send().ok();
    examples.answer("get_club", club.call_as("ben", "GET", "").send());
    for (operation, method, path) in [
        ("list_players", "GET", "/players"),
        ("list_events", "GET", "/events"),
        ("get_standings", "GET", "/standings"),
        ("reissue_player_token", "POST", "/players/anna/token"),
        ("reissue_reservation", "POST", "/players/anna/reservation"),
        ("reissue_club_token", "POST", "/tokens/spectator"),
    ] {
        examples.answer(operation, call(method, path).send());
    }
    examples.problem("cursor_expired", call("GET", "/events?after=ffffffffffffffffffffffff").send());

    let webhook = json!({"url": "https://club.example/hook", "types": ["turn", "game.finished"]});
    let webhook = examples.request("create_webhook.request.json", webhook);
    let mut created = call("POST", "/webhooks").body(webhook).send().with_status(201);
    created["secret"] = format!("whsec_{}=", "A".repeat(43)).into();
    examples.add("create_webhook.response.json", &created);
    examples.answer("list_webhooks", call("GET", "/webhooks").send());
    examples.problem("webhook_not_allowed", club.hook("https://other.example/hook"));
}
