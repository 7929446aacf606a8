//! The placeholders of HUD text, which also name what plots and series follow.

use crate::pack::gameplay::{CellVariables, Kinds, SettingId, Settings, Variables, cell_variable_among};
use crate::pack::load::{Layer, Layers};
use crate::pack::looks::{HOW_TO_SHOW_A_BRACE, Part, split_placeholders};
use crate::source::{LayerId, place_among, unknown};
use crate::world::{CellVariableId, EntityVariableId, KindId, KindSet, Outcome, VariableId};

const MAX_PIECES: usize = 256;
const MAX_TEXT_BYTES: usize = 1024;
const BUILT_IN: [&str; 8] =
    ["tick", "level", "levels", "level_title", "best", "rounds:won", "rounds:lost", "rounds:drawn"];

/// One part of a line of HUD text.
#[derive(Clone, Debug)]
pub enum TextPiece {
    Text(String),
    Variable(VariableId),
    /// Of the first entity of those kinds.
    EntityVariable(KindSet, EntityVariableId),
    Setting(SettingId),
    Count(KindSet),
    /// Over the whole board.
    Sum(CellVariableId),
    Icon(KindId),
    Tick,
    Level,
    Levels,
    LevelTitle,
    /// The player's best result. Like `Rounds`, it is known to the window and not to the game.
    Best,
    /// How many games have ended so since this one was opened.
    Rounds(Outcome),
}

/// The names that HUD text can use.
#[derive(Clone, Copy)]
pub struct Placeholders<'a> {
    pub kinds: &'a Kinds,
    pub variables: &'a Variables,
    pub cell_variables: &'a CellVariables,
    pub settings: &'a Settings,
    /// The setting `level` then says only where the game began.
    pub joins_collection: bool,
    pub layers: &'a Layers,
    /// The layer that wrote the text. With `None`, the names of all layers count.
    pub author: Option<LayerId>,
}

impl<'a> Placeholders<'a> {
    pub fn for_layer(self, layer: LayerId) -> Placeholders<'a> {
        Placeholders { author: Some(layer), ..self }
    }

    /// Whether a variable or setting gives way to a built-in placeholder, because the author did not know of it.
    fn gives_way(self, table: &str, name: &str) -> bool {
        let Some(author) = self.author.filter(|&author| author < self.layers.len()) else { return false };
        let mut declaring = self.layers.iter_enumerated().filter(|(_, layer)| layer.has_entry(table, name)).peekable();
        let is_known = |(id, layer): (LayerId, &Layer)| id <= author && self.layers[author].builds_on(layer);
        BUILT_IN.contains(&name) && declaring.peek().is_some() && !declaring.any(is_known)
    }

    pub fn parse(self, text: &str) -> Result<Vec<TextPiece>, String> {
        let piece = |part| match part {
            Part::Text(text) => Ok(TextPiece::Text(text)),
            Part::Placeholder(name) => self.piece(&name).map_err(|cause| with_advice_on_braces(cause, &name)),
        };
        let pieces: Vec<TextPiece> = split_placeholders(text)?.into_iter().map(piece).collect::<Result<_, _>>()?;
        if pieces.len() > MAX_PIECES || text.len() > MAX_TEXT_BYTES {
            return Err("this text is past the length limit for a line of the HUD".to_owned());
        }
        Ok(pieces)
    }

    /// A placeholder that has a value, without its braces.
    pub fn quantity(self, name: &str) -> Result<TextPiece, String> {
        match self.piece(name) {
            Ok(TextPiece::Icon(_)) => Err(format!("`{name}` is a picture, and has no value")),
            Ok(TextPiece::Best | TextPiece::Rounds(_)) => {
                Err(format!("`{name}` is no part of a game, and only text can show it"))
            }
            Err(cause) if self.kinds.group(name).is_ok() => {
                Err(format!("{cause}; to count a kind, write `count:{name}`"))
            }
            piece => piece,
        }
    }

    pub fn piece(self, name: &str) -> Result<TextPiece, String> {
        let variables = self.variables.iter().map(|variable| variable.name.name.as_str());
        let settings = self.settings.iter().map(|setting| setting.name.as_str());
        if let Some(kinds) = name.strip_prefix("count:") {
            return self.kinds.group(kinds).map(TextPiece::Count);
        }
        if let Some(variable) = name.strip_prefix("sum:") {
            return cell_variable_among(variable, self.cell_variables).map(TextPiece::Sum);
        }
        if let Some(kind) = name.strip_prefix("icon:") {
            return self.kinds.named(kind).map(TextPiece::Icon);
        }
        if let Some((kinds, variable)) = name.split_once('.') {
            if self.kinds.group(kinds).is_err() && variables.clone().any(|known| known == kinds) {
                return Err(format!("`{name}` is a part of a variable, which only a script can read"));
            }
            let variable = place_among("entity variable", variable, self.kinds.variables.iter().map(String::as_str))?;
            return Ok(TextPiece::EntityVariable(self.kinds.group(kinds)?, EntityVariableId::new(variable)));
        }
        let variable = self.variables.position(|variable| variable.name.name == name).map(TextPiece::Variable);
        let setting = self.settings.position(|setting| setting.name == name).map(TextPiece::Setting);
        let variable = variable.filter(|_| !self.gives_way("variables", name));
        match (variable.or(setting.filter(|_| !self.gives_way("settings", name))), name) {
            (Some(TextPiece::Setting(_)), "level") if self.joins_collection => Ok(TextPiece::Level),
            (Some(piece), _) => Ok(piece),
            (None, "tick") => Ok(TextPiece::Tick),
            (None, "level") => Ok(TextPiece::Level),
            (None, "levels") => Ok(TextPiece::Levels),
            (None, "level_title") => Ok(TextPiece::LevelTitle),
            (None, "best") => Ok(TextPiece::Best),
            (None, "rounds:won") => Ok(TextPiece::Rounds(Outcome::Won)),
            (None, "rounds:lost") => Ok(TextPiece::Rounds(Outcome::Lost)),
            (None, "rounds:drawn") => Ok(TextPiece::Rounds(Outcome::Drawn)),
            _ if cell_variable_among(name, self.cell_variables).is_ok() => {
                Err(format!("`{name}` has a value in each cell; for their total, write `sum:{name}`"))
            }
            _ => Err(unknown("variable", name, variables.chain(settings).chain(BUILT_IN))),
        }
    }
}

/// Unless the name is a slip of the finger, the braces may have been meant as text.
fn with_advice_on_braces(cause: String, name: &str) -> String {
    if cause.ends_with('?') {
        return cause;
    }
    format!("`{{{name}}}` is read as a placeholder ({HOW_TO_SHOW_A_BRACE}, or use `escape_braces`): {cause}")
}
