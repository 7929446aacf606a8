//! The rows and columns of a series, which is a table of a game's numbers after each tick.

use serde_json::{Value as Json, json};

use crate::game::{Game, placeholder_value, plotted_number};
use crate::pack::{Rules, TextPiece};
use crate::world::{KindId, Value};

/// One row of a series: the tick, and then a value for each column.
pub type SeriesRow = Vec<Json>;

/// The columns of a series. They are named like the HUD's placeholders, as in `score` or `count:KIND`.
#[derive(Clone)]
pub struct SeriesColumns(Vec<(String, TextPiece)>);

impl SeriesColumns {
    /// Looks up `names`. The default is every game variable, the count of each kind and the sum of each cell variable.
    pub fn new(names: &[String], rules: &Rules) -> Result<SeriesColumns, String> {
        let default = if names.is_empty() { default_columns(rules) } else { Vec::new() };
        let chosen = names.iter().map(|name| name.trim()).filter(|&name| name != "tick");
        let chosen = chosen.map(|name| Ok((name.to_owned(), rules.placeholders().quantity(name)?)));
        default.into_iter().map(Ok).chain(chosen).collect::<Result<_, _>>().map(SeriesColumns)
    }

    /// The names of the columns, not including `tick`.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(name, _)| name.as_str())
    }

    pub fn row(&self, game: &Game) -> SeriesRow {
        let entries = self.0.iter().map(|(_, piece)| column_value(piece, game));
        std::iter::once(json!(game.state().tick)).chain(entries).collect()
    }
}

fn default_columns(rules: &Rules) -> Vec<(String, TextPiece)> {
    let variables = rules.variables.iter_enumerated().map(|(id, var)| (var.name.name.clone(), TextPiece::Variable(id)));
    let kinds = rules.kinds.iter().filter(|&(id, _)| id != KindId::NOTHING);
    let counts = kinds.map(|(id, kind)| (format!("count:{}", kind.name), TextPiece::Count(id.into())));
    let sums =
        rules.cell_variables.iter_enumerated().map(|(id, var)| (format!("sum:{}", var.name.name), TextPiece::Sum(id)));
    variables.chain(counts).chain(sums).collect()
}

/// Reads one column's value. For a list, table or area, that is its size.
fn column_value(piece: &TextPiece, game: &Game) -> Json {
    if let TextPiece::Setting(setting) = *piece {
        return json!(game.setup().settings[setting].value);
    }
    match placeholder_value(piece, game.setup(), game.world()) {
        None | Some(Value::Nothing) => Json::Null,
        Some(Value::Bool(value)) => json!(value),
        Some(value) => plotted_number(&value).map_or_else(|| json!(game.rules().format_value(&value)), Json::from),
    }
}
