//! Converts a variable's value to and from JSON, with kinds by name.

use std::collections::BTreeMap;

use serde_json::{Map, Value as Json, json};

use crate::limits;
use crate::pack::Rules;
use crate::world::{Area, Cell, EntityKey, GridSize, KindId, Value, ValueBudget, Way, runs_of};

const DAMAGED: &str = "a variable is damaged";

/// The JSON for a command's output, in which a table is a plain object.
pub fn value_to_json(value: &Value, rules: &Rules) -> Json {
    write(value, rules, Json::Object)
}

/// The JSON for saves and hashes. A table is wrapped, so that it cannot be mistaken for a cell or an entity.
pub fn value_to_stored_json(value: &Value, rules: &Rules) -> Json {
    write(value, rules, |entries| json!({ "table": entries }))
}

fn write(value: &Value, rules: &Rules, table_of: fn(Map<String, Json>) -> Json) -> Json {
    match value {
        Value::Nothing => Json::Null,
        Value::Bool(value) => json!(value),
        Value::Int(number) => json!(number),
        Value::Text(text) => json!(text),
        Value::Way(way) => json!({ "way": way }),
        Value::Cell(cell) => json!({ "x": cell.x, "y": cell.y }),
        Value::Kind(kind) => json!({ "kind": rules.kinds[*kind].name }),
        Value::Entity(key) => json!({ "id": key.id, "kind": rules.kinds[key.kind].name }),
        Value::List(list) => list.items.iter().map(|item| write(item, rules, table_of)).collect(),
        Value::Table(table) => {
            table_of(table.items.iter().map(|(key, item)| (key.to_string(), write(item, rules, table_of))).collect())
        }
        Value::Area(area) => json!({ "area": format_runs(area) }),
    }
}

/// Formats an area like "3+2 9+1": each run's first cell and length. As JSON arrays, it would take far more memory.
fn format_runs(area: &Area) -> String {
    Vec::from_iter(runs_of(area).into_iter().map(|(first, length)| format!("{first}+{length}"))).join(" ")
}

fn parse_runs(text: &str, grid_size: GridSize) -> Option<Area> {
    let mut area = Area::with_capacity(grid_size.cell_count());
    let mut end = 0;
    for run in text.split_whitespace() {
        let (first, length) = run.split_once('+')?;
        let first: usize = first.parse().ok().filter(|&first| first >= end)?;
        end = first.checked_add(length.parse().ok()?).filter(|&end| end <= grid_size.cell_count())?;
        area.insert_range(first..end);
    }
    Some(area)
}

/// Reads the variables of one stored state.
pub struct ValueReader<'a> {
    rules: &'a Rules,
    grid_size: GridSize,
    /// A few bytes can describe a huge area, so the limit on all variables is enforced while they are read.
    weight_left: usize,
}

impl ValueReader<'_> {
    pub fn new(rules: &Rules, grid_size: GridSize) -> ValueReader<'_> {
        ValueReader { rules, grid_size, weight_left: limits::MAX_STATE_ITEMS }
    }

    /// Reads one value. A kind that the rules no longer have becomes `Value::Nothing`.
    pub fn read(&mut self, json: &Json) -> Result<Value, String> {
        self.read_within(json, &mut ValueBudget::default())
    }

    fn read_within(&mut self, json: &Json, budget: &mut ValueBudget) -> Result<Value, String> {
        if let Json::Array(items) = json {
            budget.enter(items.len())?;
            let values = items.iter().map(|item| self.read_within(item, budget)).collect::<Result<_, _>>()?;
            budget.leave();
            return Ok(Value::list(values));
        }
        if let Some(Json::Object(entries)) = json.get("table") {
            budget.enter(entries.len())?;
            let mut values = BTreeMap::new();
            for (key, item) in entries {
                values.insert(ValueBudget::check_text(key)?, self.read_within(item, budget)?);
            }
            budget.leave();
            return Ok(Value::table(values));
        }
        let value = self.read_scalar(json).ok_or(DAMAGED)?;
        self.weight_left = self.weight_left.checked_sub(value.weight()).ok_or(DAMAGED)?;
        Ok(value)
    }

    fn read_scalar(&self, json: &Json) -> Option<Value> {
        let number = |key: &str| json.get(key).and_then(Json::as_i64);
        let text = |key: &str| json.get(key).and_then(Json::as_str);
        match (json, text("kind").map(|name| self.rules.kinds.named(name))) {
            (Json::Null, _) | (_, Some(Err(_))) => Some(Value::Nothing),
            (Json::Bool(value), _) => Some(Value::Bool(*value)),
            (Json::Number(number), _) => number.as_i64().map(Value::Int),
            (Json::String(text), _) => ValueBudget::check_text(text).ok().map(Value::Text),
            (_, Some(Ok(kind))) => match number("id") {
                Some(_) if kind == KindId::NOTHING => None,
                Some(id) => u32::try_from(id).ok().map(|id| Value::Entity(EntityKey { kind, id })),
                None => Some(Value::Kind(kind)),
            },
            _ => match (number("x").zip(number("y")), text("area")) {
                (Some((x, y)), _) => Cell::checked(x, y).map(|cell| Value::Cell(self.grid_size.wrap(cell))),
                (None, Some(runs)) => parse_runs(runs, self.grid_size).map(|area| Value::Area(area.into())),
                (None, None) => text("way").and_then(Way::named).map(Value::Way),
            },
        }
    }
}
