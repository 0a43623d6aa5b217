//! Changes a copy of a released document, to show that the check notices each loss and allows each addition.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use serde_json::{Value, json};

use super::{operations, released};

const MOVES: &str = "/paths/~1v1~1games~1{id}~1moves";
const MOVE: &str = "/paths/~1v1~1games~1{id}~1moves/post";
const SCHEMAS: &str = "/components/schemas";
/// In place of a value, this removes what is there.
const REMOVED: Value = Value::Null;

static ORIGINAL: LazyLock<Value> = LazyLock::new(|| released("1.0.0"));

/// Puts `value` at a JSON pointer, in which `-` is the end of a list.
fn breaks_after(pointer: &str, value: Value) -> BTreeSet<String> {
    let mut changed = ORIGINAL.clone();
    let (parent, key) = pointer.rsplit_once('/').unwrap();
    let key = key.replace("~1", "/");
    match (changed.pointer_mut(parent).expect(pointer), value) {
        (Value::Array(list), Value::Null) => drop(list.remove(key.parse().unwrap())),
        (Value::Array(list), value) if key == "-" => list.push(value),
        (Value::Object(fields), Value::Null) => drop(fields.remove(&key).expect(pointer)),
        (parent, value) => parent[key] = value,
    }
    assert!(changed != *ORIGINAL, "{pointer} is as it was");
    operations::breaks(&ORIGINAL, &changed)
}

#[track_caller]
fn assert_noticed(base: &str, changes: &[(&str, Value, &str)]) {
    for (pointer, value, complaint) in changes {
        let found = breaks_after(&format!("{base}{pointer}"), value.clone());
        assert!(found.iter().any(|it| it.ends_with(complaint)), "expected {complaint:?} among {found:#?}");
    }
}

#[test]
fn a_lost_route_is_noticed() {
    assert_noticed(MOVES, &[("", REMOVED, "POST /v1/games/{id}/moves: is lost")]);
    assert_noticed(MOVE, &[("", REMOVED, "POST /v1/games/{id}/moves: is lost")]);
}

#[test]
fn an_operation_that_takes_less_is_noticed() {
    let required = json!({"name": "why", "in": "query", "required": true});
    assert_noticed(
        MOVE,
        &[
            ("/operationId", json!("play"), "has another operationId"),
            ("/parameters/3", REMOVED, "query dry_run: is lost"),
            ("/parameters/3/in", json!("header"), "query dry_run: is lost"),
            ("/parameters/3/required", json!(true), "query dry_run: is now required"),
            ("/parameters/-", required, "query why: is now required"),
            ("/parameters/2/schema/maxLength", json!(254), "Idempotency-Key: maxLength is now 254"),
            ("/requestBody", REMOVED, "body application/json: is lost"),
            ("/requestBody/content/application~1xml", REMOVED, "body application/xml: is lost"),
            ("/security/0", REMOVED, r#"the security {"token":[]} is lost"#),
        ],
    );
    assert_noticed(
        "/paths/~1healthz/get",
        &[
            ("/security", json!([{"token": []}]), "the security {} is lost"),
            ("/requestBody", json!({"required": true}), "body: is now required"),
        ],
    );
}

#[test]
fn an_operation_that_gives_less_is_noticed() {
    assert_noticed(
        &format!("{MOVE}/responses"),
        &[
            ("/204", REMOVED, "204: is lost"),
            ("/200/content/application~1json", REMOVED, "200 application/json: is lost"),
            ("/200/content/application~1json/schema", REMOVED, "Game: may now be anything"),
            ("/200/headers/ETag", REMOVED, "200 ETag: is lost"),
            (
                "/409/content/application~1problem+json/examples/game_over",
                REMOVED,
                "the code game_over is lost",
            ),
        ],
    );
}

#[test]
fn a_changed_component_is_noticed() {
    assert_noticed(
        "/components",
        &[
            ("/headers/ETag/required", json!(false), "ETag: is now optional"),
            ("/headers/Retry-After/schema/type", json!("string"), "Retry-After: integer is lost"),
            ("/securitySchemes/token/scheme", json!("basic"), "the security scheme token: has changed"),
            ("/schemas/Hint", REMOVED, "the schema Hint: is lost"),
            ("/schemas/Game/discriminator/mapping/catan", REMOVED, "Game: has another discriminator"),
        ],
    );
}

#[test]
fn a_narrower_request_is_noticed() {
    assert_noticed(
        SCHEMAS,
        &[
            ("/LobbyJoining/required/-", json!("name"), "LobbyJoining: the field name is now required"),
            ("/LobbyJoining/properties/name", REMOVED, "LobbyJoining: the field name is lost"),
            ("/LobbyJoining/properties/name/anyOf/1", REMOVED, "LobbyJoining.name: null is lost"),
            ("/LobbyJoining/additionalProperties", json!(false), "additionalProperties: anything is lost"),
            ("/CatanPosition/properties/turn/type", json!("integer"), "CatanPosition.turn: null is lost"),
            ("/CatanPosition/properties/bank/type", json!("object"), "CatanPosition.bank: anything is lost"),
            ("/CatanPosition/properties/dice/items/maximum", json!(6), "dice.items: maximum is now 6"),
            ("/CatanPosition/properties/players/minItems", json!(3), "players: minItems is now 3"),
            ("/CatanBuildRoad/required/-", json!("seat"), "CatanBuildRoad: the field seat is now required"),
            ("/GivenPlayer/properties/knights/minimum", json!(1), "knights: minimum is now 1"),
            ("/Seed/oneOf/0/pattern", json!("^a"), r#"Seed: pattern is now "^a""#),
            ("/Seed/oneOf/0/enum", json!(["7"]), "seed: string is lost"),
            ("/Seed/oneOf/1/format", json!("int32"), r#"Seed: format is now "int32""#),
            ("/Seed/oneOf/1", REMOVED, "seed: integer is lost"),
            ("/ChanceSource/enum/1", REMOVED, r#""manual" is lost"#),
            ("/NewGame/oneOf/1", REMOVED, r#"NewGame: "catan" is lost"#),
        ],
    );
}

#[test]
fn a_weaker_response_is_noticed() {
    assert_noticed(
        SCHEMAS,
        &[
            ("/Problem/properties/title", REMOVED, "Problem: the field title is lost"),
            ("/Problem/required/2", REMOVED, "Problem: the field title is now optional"),
            ("/Problem/properties/title/type", json!(["string", "null"]), "Problem.title: may now be null"),
            ("/Problem/properties/status/type", json!("string"), "Problem.status: may now be string"),
            ("/Problem/properties/status/type", json!("number"), "Problem.status: may now be number"),
            ("/Problem/properties/status/format", json!("int64"), r#"status: format is now "int64""#),
            ("/ProblemCode/enum/0", REMOVED, r#"" is lost"#),
            ("/Game/oneOf/1", REMOVED, r#"Game: "catan" is lost"#),
            ("/LegalMove/allOf/1/required", REMOVED, "the field seat is now optional"),
            ("/Yields/properties/yields/additionalProperties", REMOVED, "may now be anything"),
            ("/Events/anyOf/1/properties/data/contentSchema", REMOVED, "Game: may now be anything"),
        ],
    );
}

#[test]
fn additions_and_other_spellings_are_allowed() {
    let kind = json!({"type": "object", "required": ["kind"], "properties": {"kind": {"enum": ["go"]}}});
    let nullable = json!({"anyOf": [{"type": "null"}, {"type": "string"}]});
    let inlined = ORIGINAL["components"]["schemas"]["ProblemCode"].clone();
    for (base, pointer, value) in [
        ("/paths", "/~1v1~1clubs", json!({"get": {}})),
        (MOVE, "/summary", json!("Other words")),
        (MOVE, "/parameters/-", json!({"name": "why", "in": "query"})),
        (MOVE, "/parameters/2/schema/maxLength", json!(256)),
        (MOVE, "/requestBody/required", json!(false)),
        (MOVE, "/responses/418", json!({})),
        (MOVE, "/security/-", json!({"club_key": []})),
        (SCHEMAS, "/Club", json!({})),
        (SCHEMAS, "/ProblemCode/enum/-", json!("club_full")),
        (SCHEMAS, "/Colour/enum/-", json!("green")),
        (SCHEMAS, "/Game/oneOf/-", kind.clone()),
        (SCHEMAS, "/NewGame/oneOf/-", kind),
        (SCHEMAS, "/LobbyJoining/properties/club", json!({"type": "string"})),
        (SCHEMAS, "/LobbyJoining/required", REMOVED),
        (SCHEMAS, "/Problem/required/-", json!("instance")),
        (SCHEMAS, "/Problem/properties/code", inlined),
        (SCHEMAS, "/CatanGame/properties/seed", nullable),
        (SCHEMAS, "/CatanGame/properties/seed/type", json!("string")),
        (SCHEMAS, "/CatanExport/properties/format/maximum", json!(2)),
    ] {
        assert_eq!(breaks_after(&format!("{base}{pointer}"), value), BTreeSet::new(), "{pointer}");
    }
}
