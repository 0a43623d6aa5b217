//! XML to JSON and back. No database is involved.

use serde_json::json;

use crate::support::*;

fn without_indentation(xml: &str) -> String {
    xml.lines().map(str::trim).collect()
}

#[test]
fn messages_translate_both_ways() {
    let database = Database::sqlite();
    let service = Service::start(&database, &[]);
    let room = |data| format!(r#"<room roomId="r">{data}</room>"#);
    for (xml, expected) in [
        (race_memento(), json!({"message": "memento", "room_id": "r", "state": race()["position"]})),
        (
            room(r#"<data class="advance" distance="99"><card>HURRY_AHEAD</card></data>"#),
            json!({"message": "move", "room_id": "r", "move": {"type": "advance", "distance": 99, "cards": ["hurry_ahead"]}}),
        ),
        (
            room(r#"<data class="eatsalad"/>"#),
            json!({"message": "move", "room_id": "r", "move": {"type": "eat_salad"}}),
        ),
        (room(r#"<data class="moveRequest"/>"#), json!({"message": "move_request", "room_id": "r"})),
        (
            r#"<join gameType="swc_2025_hase_und_igel"/>"#.into(),
            json!({"message": "join", "game_type": "swc_2025_hase_und_igel"}),
        ),
        (r#"<joined roomId="a&amp;b"/>"#.into(), json!({"message": "joined", "room_id": "a&b"})),
    ] {
        assert_eq!(service.call("POST", "/v1/translate").body(xml.clone()).send().ok(), expected);
        let back = service.call("POST", "/v1/translate").json(expected).send();
        assert!(back.header("content-type").unwrap().starts_with("application/xml"));
        assert_eq!(without_indentation(back.text()), xml);
    }
}

#[test]
fn a_result_keeps_its_text_and_has_a_reason_only_if_that_is_known() {
    let database = Database::sqlite();
    let service = Service::start(&database, &[]);
    let game = service.create(with(race(), json!({"seats": [{"name": "Hase"}, {"name": "Igel"}]})));
    let mut result = game.call_as("two", "POST", "/resign").send().ok()["result"].take();
    for line in result["scores"].as_array_mut().unwrap() {
        // XML has no place for what the referee adds.
        line.as_object_mut()
            .unwrap()
            .retain(|field, _| !["rank", "resigned", "timeouts"].contains(&field.as_str()));
    }
    let known = game.get("/result?format=xml").text().to_owned();
    let unknown = known.replace(result["detail"].as_str().unwrap(), "Es regnet.");

    for (xml, result) in
        [(known, result.clone()), (unknown, with(result, json!({"reason": null, "detail": "Es regnet."})))]
    {
        let message = service.call("POST", "/v1/translate").body(xml.clone()).send().ok();
        assert_eq!(message, json!({"message": "result", "room_id": game.id(), "result": result}));
        assert_eq!(service.call("POST", "/v1/translate").json(message).send().text(), xml);
    }
}

#[test]
fn translation_checks_form_and_not_rules() {
    let database = Database::sqlite();
    let service = Service::start(&database, &[]);
    let translate = |body: &str| service.call("POST", "/v1/translate").body(body).send();

    let abridged = race_memento().replace(&"<field>CARROTS</field>".repeat(63), " ... ");
    assert_eq!(translate(&abridged).ok()["state"]["board"], json!(["start", "goal"]));
    for (body, cause) in [
        (race_memento().replace("GOAL", "SWAMP").as_str(), "SWAMP"),
        ("<dance/>", "dance"),
        ("<room roomId='r'>\n<data class='fallback'></room>", "line 2"),
        (r#"<!DOCTYPE join [<!ENTITY a "b">]><join gameType="&a;"/>"#, "line 1"),
        (r#"{"message": "dance"}"#, "dance"),
        (r#"{"message": "move", "room_id": "r", "move": {"type": "roll"}}"#, "roll"),
    ] {
        assert_mentions(&translate(body).refused(400, "malformed_request"), cause);
    }
}
