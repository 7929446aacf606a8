//! Resolves the `{placeholders}` of HUD text. The same names say what a plot or a simulation's series measures.

use crate::pack::gameplay::{CellVariables, Kinds, SettingId, Settings, Variables, find_cell_variable, read_value};
use crate::pack::load::{Layer, Layers};
use crate::pack::looks::{HOW_TO_SHOW_A_BRACE, TemplatePart, split_placeholders};
use crate::pack::maps::DataFields;
use crate::source::{LayerId, Node, index_of_name, unknown_name};
use crate::world::{CellVariableId, EntityVariableId, KindId, KindSet, Outcome, Value, VariableId};

const MAX_PIECES: usize = 256;
const MAX_TEXT_BYTES: usize = 1024;
const BUILT_IN: [&str; 9] =
    ["tick", "level", "levels", "level_title", "best", "stars", "rounds:won", "rounds:lost", "rounds:drawn"];
const STARS_PIECES: [(&str, StarsPiece); 4] = [
    ("stars", StarsPiece::Won),
    ("stars:note", StarsPiece::Note),
    ("stars:total", StarsPiece::Total),
    ("stars:possible", StarsPiece::Possible),
];

/// One part of a line of HUD text: literal text, or a resolved placeholder.
#[derive(Clone, Debug)]
pub enum TextPiece {
    Text(String),
    Variable(VariableId),
    /// A variable of the first entity of these kinds, as in `{hero.health}`.
    EntityVariable(KindSet, EntityVariableId),
    /// An entry of a kind's `data`, as in `{archer.cost}`.
    KindData(Value),
    Setting(SettingId),
    Count(KindSet),
    /// The total of a cell variable over the whole board.
    Sum(CellVariableId),
    Icon(KindId),
    Tick,
    Level,
    Levels,
    LevelTitle,
    /// The field of `map.data` with this index, as in `{level:par}`.
    LevelData(usize),
    /// The player's best result. Like `Rounds`, it comes from the window, and is not in the game's state.
    Best,
    /// How many rounds have ended with this outcome since the game was opened.
    Rounds(Outcome),
    Stars(StarsPiece),
}

/// The placeholders about stars. Their values come from the window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StarsPiece {
    /// The stars of the level that has just been won, as in "★★☆".
    Won,
    /// Why that win has earned fewer stars than its result is worth, if it has.
    Note,
    /// How many stars the player has in all levels.
    Total,
    Possible,
}

/// The kinds, variables and settings that a ruleset declares, which HUD text and other fields can name.
#[derive(Clone, Copy)]
pub struct Placeholders<'a> {
    pub kinds: &'a Kinds,
    pub variables: &'a Variables,
    pub cell_variables: &'a CellVariables,
    pub settings: &'a Settings,
    pub level_data: &'a DataFields,
    /// Whether a file's levels are played as one game. `{level}` then shows the current level instead of the `level`
    /// setting, which is only the level that the game started at.
    pub joins_collection: bool,
    pub layers: &'a Layers,
    /// The layer that wrote the text. With `None`, the names of all layers count.
    pub author: Option<LayerId>,
}

impl<'a> Placeholders<'a> {
    pub fn for_layer(self, layer: LayerId) -> Placeholders<'a> {
        Placeholders { author: Some(layer), ..self }
    }

    /// Whether a built-in placeholder such as `{level}` wins over a variable or setting of the same name in `table`.
    fn is_shadowed_by_built_in(self, table: &str, name: &str) -> bool {
        BUILT_IN.contains(&name) && self.is_only_in_unknown_layers(&[table], name)
    }

    /// Whether the text's author meant a script function by `name`, which is also a variable or setting of a layer
    /// that the author did not know about.
    pub fn means_function(self, name: &str) -> bool {
        let Some(author) = self.author else { return false };
        self.is_only_in_unknown_layers(&["variables", "settings"], name)
            && self.layers.iter().take(author.index() + 1).any(|layer| layer.defines_function(name))
    }

    fn is_only_in_unknown_layers(self, tables: &[&str], name: &str) -> bool {
        let Some(author) = self.author.filter(|&author| author < self.layers.len()) else { return false };
        let declares = |layer: &Layer| tables.iter().any(|table| layer.has_entry(table, name));
        let mut declaring = self.layers.iter_enumerated().filter(|(_, layer)| declares(layer)).peekable();
        let is_known = |(id, layer): (LayerId, &Layer)| id <= author && self.layers[author].builds_on(layer);
        declaring.peek().is_some() && !declaring.any(is_known)
    }

    /// The names of the game's variables, its settings and the built-in placeholders.
    pub fn plain_names(self) -> impl Iterator<Item = &'a str> {
        let variables = self.variables.iter().map(|variable| variable.name.name.as_str());
        variables.chain(self.settings.iter().map(|setting| setting.name.as_str())).chain(BUILT_IN)
    }

    pub fn parse(self, text: &str) -> Result<Vec<TextPiece>, String> {
        let piece = |part| match part {
            TemplatePart::Text(text) => Ok(TextPiece::Text(text)),
            TemplatePart::Placeholder(name) => self.resolve(&name).map_err(|cause| with_brace_hint(cause, &name)),
        };
        let pieces: Vec<TextPiece> = split_placeholders(text)?.into_iter().map(piece).collect::<Result<_, _>>()?;
        if pieces.len() > MAX_PIECES || text.len() > MAX_TEXT_BYTES {
            return Err("this text is past the length limit for a line of the HUD".to_owned());
        }
        Ok(pieces)
    }

    /// Like `resolve`, but accepts only a placeholder whose value is in the game's state, as a plot needs.
    pub fn quantity(self, name: &str) -> Result<TextPiece, String> {
        match self.resolve(name) {
            Ok(TextPiece::Icon(_)) => Err(format!("`{name}` is a picture, and has no value")),
            Ok(TextPiece::Best | TextPiece::Rounds(_) | TextPiece::Stars(_)) => {
                Err(format!("`{name}` is not part of a game's state, so only text can show it"))
            }
            Err(cause) if self.kinds.group(name).is_ok() => {
                Err(format!("{cause}; to count a kind, write `count:{name}`"))
            }
            piece => piece,
        }
    }

    /// The entry `name` in the `data` of `kind`, unless that kind or one that is like it has a variable of this name.
    fn kind_data(self, kind: &str, name: &str) -> Option<&'a Node> {
        let variable = self.kinds.variables.position(|variable| variable == name);
        let declares = |kind: KindId| variable.is_some_and(|variable| self.kinds[kind].declares(variable));
        if self.kinds.group(kind).ok()?.iter().any(declares) {
            return None;
        }
        self.kinds[self.kinds.named(kind).ok()?].data.get(name)
    }

    /// Resolves one placeholder, given without its braces.
    pub fn resolve(self, name: &str) -> Result<TextPiece, String> {
        if let Some(kinds) = name.strip_prefix("count:") {
            return self.kinds.group(kinds).map(TextPiece::Count);
        }
        if let Some(variable) = name.strip_prefix("sum:") {
            return find_cell_variable(variable, self.cell_variables).map(TextPiece::Sum);
        }
        if let Some(field) = name.strip_prefix("level:") {
            return self.level_data.index_of(field).map(TextPiece::LevelData);
        }
        if let Some(kind) = name.strip_prefix("icon:") {
            let hint = |cause: String| {
                let advice = "`icon:` shows the look of a kind, and an item's `image` or `icons` shows a sprite";
                if cause.ends_with('?') { cause } else { format!("{cause}; {advice}") }
            };
            return self.kinds.named(kind).map(TextPiece::Icon).map_err(hint);
        }
        if let Some((kinds, variable)) = name.split_once('.') {
            if self.kinds.group(kinds).is_err() && self.variables.iter().any(|known| known.name.name == kinds) {
                return Err(format!("`{name}` is a part of a variable, which only a script can read"));
            }
            if let Some(data) = self.kind_data(kinds, variable) {
                return read_value(data).map(TextPiece::KindData).map_err(|error| error.message);
            }
            let variable = index_of_name("entity variable", variable, self.kinds.variables.iter().map(String::as_str))?;
            return Ok(TextPiece::EntityVariable(self.kinds.group(kinds)?, EntityVariableId::new(variable)));
        }
        let declared = match self.variables.position(|variable| variable.name.name == name) {
            Some(id) if !self.is_shadowed_by_built_in("variables", name) => Some(TextPiece::Variable(id)),
            _ => match self.settings.position(|setting| setting.name == name) {
                Some(id) if !self.is_shadowed_by_built_in("settings", name) => Some(TextPiece::Setting(id)),
                _ => None,
            },
        };
        match (declared, name) {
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
            _ if find_cell_variable(name, self.cell_variables).is_ok() => {
                Err(format!("`{name}` has a value in each cell; for their total, write `sum:{name}`"))
            }
            _ if name == "stars" || name.starts_with("stars:") => self.resolve_stars(name),
            _ if self.level_data.index_of(name).is_ok() => Err(format!("`{name}` is level data; write `level:{name}`")),
            _ => Err(unknown_name("variable", name, self.plain_names())),
        }
    }

    /// A par in any layer is enough, so that a mod which takes the par away does not break the texts below it.
    fn resolve_stars(self, name: &str) -> Result<TextPiece, String> {
        let index = index_of_name("placeholder", name, STARS_PIECES.iter().map(|&(known, _)| known))?;
        if !self.layers.iter().any(|layer| layer.has_entry("best", "par")) {
            return Err(format!("`{name}` needs a par; name its level data, as in `best: (par: \"par\")`"));
        }
        Ok(TextPiece::Stars(STARS_PIECES[index].1))
    }
}

/// Adds a hint that the braces may have been meant as text, unless the cause or the name shows that they were not.
fn with_brace_hint(cause: String, name: &str) -> String {
    if cause.ends_with('?') || name.starts_with("icon:") {
        return cause;
    }
    format!("`{{{name}}}` is read as a placeholder ({HOW_TO_SHOW_A_BRACE}, or use `escape_braces`): {cause}")
}
