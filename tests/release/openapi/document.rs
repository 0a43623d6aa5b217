//! Reading an OpenAPI document, whichever of several equal ways it is written in.

use serde_json::{Value, json};

/// The fields of an object. What is absent has none.
pub fn entries(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten()
}

/// The items of a list. What is absent has none.
pub fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

/// What `value` refers to, or else itself.
pub fn resolve<'a>(document: &'a Value, value: &'a Value) -> &'a Value {
    match value["$ref"].as_str() {
        Some(target) => resolve(document, document.pointer(&target[1..]).unwrap_or(&Value::Null)),
        None => value,
    }
}

/// One member of a union: a schema with at most one type and one `const`, and no `$ref` or `…Of` at its top.
pub struct Variant {
    /// The name of the nearest named schema that it comes from.
    pub name: Option<String>,
    pub schema: Value,
}

/// Takes a schema apart, so that a reference, a list of types, an enum and a union can be compared.
pub fn variants(document: &Value, schema: &Value) -> Vec<Variant> {
    let Value::Object(mut rest) = schema.clone() else {
        // An absent schema allows everything, as `true` does.
        return if schema == false { vec![] } else { vec![Variant { name: None, schema: json!({}) }] };
    };
    let apart = |schema: &Value| variants(document, schema);
    let each = |keyword: &str, values: &Value| -> Vec<_> {
        items(values).iter().map(|value| Variant { name: None, schema: json!({keyword: value}) }).collect()
    };
    let choices = if let Some(Value::String(target)) = rest.remove("$ref") {
        let name = target.rsplit('/').next().map(String::from);
        let found = document.pointer(&target[1..]).map(apart).unwrap_or_default();
        found.into_iter().map(|variant| Variant { name: variant.name.or(name.clone()), ..variant }).collect()
    } else if let Some(members) = rest.remove("anyOf").or_else(|| rest.remove("oneOf")) {
        items(&members).iter().flat_map(apart).collect()
    } else if let Some(parts) = rest.remove("allOf") {
        items(&parts).iter().fold(apart(&json!({})), |all, part| product(&all, &apart(part)))
    } else if let Some(values) = rest.remove("enum") {
        each("const", &values)
    } else if schema["type"].is_array() {
        each("type", &rest.remove("type").unwrap())
    } else {
        return vec![Variant { name: None, schema: rest.into() }];
    };
    product(&choices, &apart(&rest.into()))
}

/// The variants of a value that must fit one of `left` and one of `right`.
fn product(left: &[Variant], right: &[Variant]) -> Vec<Variant> {
    let both = |one: &Variant, other: &Variant| {
        let mut schema = one.schema.clone();
        for (keyword, value) in entries(&other.schema) {
            match (&mut schema[keyword], value.clone()) {
                (Value::Array(list), Value::Array(more)) => list.extend(more),
                (Value::Object(fields), Value::Object(more)) => fields.extend(more),
                (place, value) => *place = value,
            }
        }
        Variant { name: one.name.clone().or(other.name.clone()), schema }
    };
    left.iter().flat_map(|one| right.iter().map(move |other| both(one, other))).collect()
}
