//! A game's numbers tick by tick, as the rows of a table.

use serde_json::{Value as Json, json};

use crate::game::{Game, size_of_value, value_of};
use crate::pack::{Rules, TextPiece};
use crate::world::{KindId, Value};

/// The tick, and then an entry for each column.
pub type Row = Vec<Json>;

/// What a series follows, by the names that the HUD has for it.
#[derive(Clone)]
pub struct Columns(Vec<(String, TextPiece)>);

impl Columns {
    /// With no names, they are the game's variables, the count of each kind and the sum of each cell variable.
    pub fn new(names: &[String], rules: &Rules) -> Result<Columns, String> {
        let usual = if names.is_empty() { usual_columns(rules) } else { Vec::new() };
        let chosen = names.iter().map(|name| name.trim()).filter(|&name| name != "tick");
        let chosen = chosen.map(|name| Ok((name.to_owned(), rules.vocabulary().quantity(name)?)));
        usual.into_iter().map(Ok).chain(chosen).collect::<Result<_, _>>().map(Columns)
    }

    /// Without the tick.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(name, _)| name.as_str())
    }

    pub fn row(&self, game: &Game) -> Row {
        let entries = self.0.iter().map(|(_, piece)| entry(piece, game));
        std::iter::once(json!(game.state().tick)).chain(entries).collect()
    }
}

fn usual_columns(rules: &Rules) -> Vec<(String, TextPiece)> {
    let variables = rules.variables.iter_enumerated().map(|(id, it)| (it.name.name.clone(), TextPiece::Variable(id)));
    let kinds = rules.kinds.iter().filter(|&(id, _)| id != KindId::NOTHING);
    let counts = kinds.map(|(id, kind)| (format!("count:{}", kind.name), TextPiece::Count(id.into())));
    let sums =
        rules.cell_variables.iter_enumerated().map(|(id, it)| (format!("sum:{}", it.name.name), TextPiece::Sum(id)));
    variables.chain(counts).chain(sums).collect()
}

/// A list, table or area stands as its size.
fn entry(piece: &TextPiece, game: &Game) -> Json {
    if let TextPiece::Setting(setting) = *piece {
        return json!(game.setup().settings[setting].value);
    }
    match value_of(piece, game.setup(), game.world()) {
        None | Some(Value::Nothing) => Json::Null,
        Some(Value::Bool(switch)) => json!(switch),
        Some(value) => size_of_value(&value).map_or_else(|| json!(game.rules().show(&value)), Json::from),
    }
}
