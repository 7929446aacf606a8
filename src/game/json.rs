//! A variable's value as JSON, with kinds by name.

use serde_json::{Value as Json, json};

use crate::limits;
use crate::pack::Rules;
use crate::world::{Cell, EntityKey, KindId, Shape, Value, Way};

pub fn value_to_json(value: &Value, rules: &Rules) -> Json {
    match value {
        Value::Nothing => Json::Null,
        Value::Bool(value) => json!(value),
        Value::Int(number) => json!(number),
        Value::Text(text) => json!(text),
        Value::Way(way) => json!({ "way": way }),
        Value::Cell(cell) => json!({ "x": cell.x, "y": cell.y }),
        Value::Kind(kind) => json!({ "kind": rules.kinds[*kind].name }),
        Value::Entity(key) => json!({ "id": key.id, "kind": rules.kinds[key.kind].name }),
    }
}

/// A kind that the rules no longer have becomes nothing.
pub(super) fn value_from_json(json: &Json, rules: &Rules, shape: Shape) -> Result<Value, String> {
    let number = |key: &str| json.get(key).and_then(Json::as_i64);
    let kind = json.get("kind").and_then(Json::as_str).map(|name| rules.kinds.named(name));
    let value = match (json, kind) {
        (Json::Null, _) | (_, Some(Err(_))) => Some(Value::Nothing),
        (Json::Bool(value), _) => Some(Value::Bool(*value)),
        (Json::Number(number), _) => number.as_i64().map(Value::Int),
        (Json::String(text), _) if text.len() > limits::TEXT_VALUE_BYTES => None,
        (Json::String(text), _) => Some(Value::Text(text.into())),
        (_, Some(Ok(kind))) => match number("id") {
            Some(_) if kind == KindId::NOTHING => None,
            Some(id) => u32::try_from(id).ok().map(|id| Value::Entity(EntityKey { kind, id })),
            None => Some(Value::Kind(kind)),
        },
        _ => match number("x").zip(number("y")) {
            Some((x, y)) => Cell::checked(x, y).map(|cell| Value::Cell(shape.wrap(cell))),
            None => json.get("way").and_then(Json::as_str).and_then(Way::named).map(Value::Way),
        },
    };
    value.ok_or_else(|| "a variable is damaged".to_owned())
}
