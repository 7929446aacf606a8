//! A ruleset, with all its layers merged and all its names resolved.

use std::ops::RangeInclusive;
use std::sync::Arc;

use xxhash_rust::xxh3::Xxh3;

use super::hud::Vocabulary;
use super::looks::{Media, resource};
use super::map::MapFormat;
use super::{
    Command, Data, Fields, Files, Key, Kinds, Layer, ModStamp, Named, Node, Presentation, Read, Report, Reported,
    Setting, SettingType, Source, Span, identifier, place_among, stack, unknown,
};
use crate::limits;
use crate::world::{Button, State, Value, Way};

#[derive(Debug)]
pub struct Rules {
    pub name: String,
    pub title: String,
    pub description: String,
    pub help: Vec<String>,
    pub clock: Clock,
    pub resolve: Resolve,
    pub players: usize,
    pub board: Board,
    pub map: MapFormat,
    pub kinds: Kinds,
    pub variables: Vec<Variable>,
    pub settings: Vec<Setting>,
    pub presets: Vec<Preset>,
    /// Bundled maps by name.
    pub maps: Vec<(String, Named)>,
    pub actions: Vec<Action>,
    pub command_keys: Vec<(Command, Vec<Key>)>,
    pub best: Option<Best>,
    pub presentation: Presentation,
    /// Lowest first.
    pub layers: Vec<Layer>,
    /// As they were when the rules were loaded, whatever has become of their folders since.
    pub mods: Vec<ModStamp>,
    /// Doubts from merging the layers, which only `check` passes on.
    pub merge_advice: Report,
    /// Of all the RON and Rhai text.
    pub hash: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Clock {
    RealTime,
    #[default]
    Turns,
}

/// When `on_enter` and `on_contact` run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Resolve {
    #[default]
    AfterEachMove,
    AfterAllMoves,
}

#[derive(Debug)]
pub struct Board {
    /// For games without a map.
    pub size: Option<(Number, Number)>,
    pub wraps: (bool, bool),
}

/// A number in a ruleset, which may be left to a setting.
#[derive(Clone, Copy, Debug)]
pub enum Number {
    Fixed(f64),
    Setting(usize),
}

impl Default for Number {
    fn default() -> Number {
        Number::Fixed(0.0)
    }
}

impl Number {
    pub(super) fn read(node: &Node, settings: &[Setting], range: RangeInclusive<f64>) -> Read<Number> {
        let Data::Text(name) = &node.data else { return node.decimal(range).map(Number::Fixed) };
        let is_number = |setting: &Setting| matches!(setting.allowed, SettingType::Number(_));
        let found = settings.iter().position(|setting| setting.name == *name && is_number(setting));
        let known = settings.iter().filter(|setting| is_number(setting)).map(|setting| setting.name.as_str());
        found.map(Number::Setting).ok_or_else(|| node.span.error(unknown("number setting", name, known)))
    }
}

#[derive(Debug)]
pub struct Variable {
    pub name: Named,
    pub first: Value,
}

pub(super) fn read_variable(_: &Fields, name: &str, node: &Node) -> Read<Variable> {
    let first = match &node.data {
        Data::Table(entries) if entries.is_empty() => Value::Nothing,
        Data::Bool(value) => Value::Bool(*value),
        Data::Text(text) if text.len() <= limits::TEXT_VALUE_BYTES => Value::Text(text.into()),
        Data::Int(number) => Value::Int(*number),
        Data::Float(_) => Value::Int(node.whole(i64::MIN..=i64::MAX)?),
        _ => return Err(node.expected("a whole number, true, false, short text or ()")),
    };
    Ok(Variable { name: Named { name: identifier(name, node)?, span: node.key_span(name) }, first })
}

#[derive(Debug)]
pub struct Preset {
    pub name: String,
    pub about: String,
    pub settings: Vec<(String, Node)>,
}

#[derive(Debug)]
pub struct Action {
    pub name: String,
    /// Set when it is named after a direction.
    pub way: Option<Way>,
    /// For each player.
    pub keys: Vec<Vec<Key>>,
    pub span: Span,
}

impl Action {
    fn read(fields: &Fields, name: &str, node: &Node, players: usize) -> Read<Action> {
        let keys = fields.nested(node, |fields| {
            let names = ["keys", "keys_2", "keys_3", "keys_4"];
            names[..players].iter().map(|key| fields.or_default(key, Key::read_list)).collect()
        });
        Ok(Action { name: identifier(name, node)?, way: Way::named(name), keys, span: node.key_span(name) })
    }
}

/// The variable by which results are ranked.
#[derive(Clone, Copy, Debug)]
pub struct Best {
    pub variable: usize,
    pub highest: bool,
}

impl Rules {
    /// `file` stands in for `rulesets/NAME.ron` when it is given.
    pub fn load(files: &Files, name: &str, file: Option<&Arc<Source>>, report: &mut Report) -> Result<Rules, Reported> {
        let rules = Rules::load_despite_faults(files, name, file, report)?;
        report.check().map(|()| rules)
    }

    /// Leaves out what is faulty, so that `check` can go on to the scripts and images. Not fit to play.
    pub fn load_despite_faults(
        files: &Files,
        name: &str,
        file: Option<&Arc<Source>>,
        report: &mut Report,
    ) -> Result<Rules, Reported> {
        let layers = stack::collect(files, name, file, report)?;
        let (merged, advice) = stack::merge_layers(&layers).ok_or(Reported)?;
        Ok(report.read(&merged, |fields| Rules::read(fields, name, files, layers, advice)))
    }

    fn read(fields: &mut Fields, name: &str, files: &Files, layers: Vec<Layer>, merge_advice: Report) -> Rules {
        fields.get("format", super::format_number);
        fields.get("extends", Node::text);
        let players = fields.get("players", |node| node.whole(1..=limits::PLAYERS as i64)).unwrap_or(1) as usize;
        let mut settings = fields.table("settings", limits::ENTRIES, Setting::read);
        let media = Media::default();
        let kinds = Kinds::read(fields, &settings, players, &media);
        let map = fields.section("map", |fields| MapFormat::read(fields, &kinds));
        if map.levels.is_some() && !settings.iter().any(|setting| setting.name == Setting::LEVEL) {
            settings.push(Setting::level(fields.node));
        }
        let variables = fields.table("variables", limits::GAME_VARIABLES, read_variable);
        let clocks = [("real_time", Clock::RealTime), ("turns", Clock::Turns)];
        let timings = [("after_each_move", Resolve::AfterEachMove), ("after_all_moves", Resolve::AfterAllMoves)];
        // A title that is only inherited would put two games of one name in the menu.
        let own_title = |node: &Node| Ok(node.string().map(Some)?.filter(|_| layers[node.layer].ruleset == name));
        Rules {
            name: name.to_owned(),
            title: fields.get("title", own_title).flatten().unwrap_or_else(|| name.to_owned()),
            description: fields.or_default("description", Node::string),
            help: fields.or_default("help", |node| node.list(Node::string)),
            clock: fields.required("clock", |node| node.choice("clock", &clocks)).unwrap_or_default(),
            resolve: fields.or_default("resolve", |node| node.choice("timing", &timings)),
            board: fields.section("board", |fields| read_board(fields, &settings)),
            presets: fields
                .table("presets", limits::ENTRIES, |fields, name, node| read_preset(fields, name, node, &settings)),
            maps: fields
                .table("maps", limits::ENTRIES, |_, name, node| Ok((name.to_owned(), resource(node.text()?, node)?))),
            actions: fields
                .table("actions", limits::ACTIONS, |fields, name, node| Action::read(fields, name, node, players)),
            command_keys: fields.table("keys", limits::ENTRIES, Command::read_binding),
            best: fields.section_if("best", |fields| read_best(fields, &variables)).flatten(),
            presentation: Presentation::read(
                fields,
                Vocabulary { kinds: &kinds, variables: &variables, settings: &settings },
                media,
            ),
            mods: ModStamp::all(files, &Vec::from_iter(lineage(&layers))),
            hash: hash_layers(layers.iter()),
            players,
            map,
            kinds,
            variables,
            settings,
            layers,
            merge_advice,
        }
    }

    pub fn vocabulary(&self) -> Vocabulary<'_> {
        Vocabulary { kinds: &self.kinds, variables: &self.variables, settings: &self.settings }
    }

    pub fn action(&self, name: &str) -> Result<usize, String> {
        place_among("action", name, self.actions.iter().map(|action| action.name.as_str()))
    }

    /// As input files spell it: `left`, or `2:left` for the second player.
    pub fn button_name(&self, button: Button) -> String {
        match (button.player.0, &self.actions[button.action].name) {
            (0, action) => action.clone(),
            (player, action) => format!("{}:{action}", player + 1),
        }
    }

    pub fn variable(&self, name: &str) -> Result<usize, String> {
        variable_among(name, &self.variables)
    }

    pub fn setting(&self, name: &str) -> Result<usize, String> {
        place_among("setting", name, self.settings.iter().map(|setting| setting.name.as_str()))
    }

    /// Its parents' names and its own, oldest first.
    pub fn lineage(&self) -> impl DoubleEndedIterator<Item = &str> {
        lineage(&self.layers)
    }

    pub fn game_variables<'a>(&'a self, state: &'a State) -> impl Iterator<Item = (&'a str, &'a Value)> {
        self.variables.iter().map(|variable| variable.name.name.as_str()).zip(&state.values)
    }

    /// The variables that the entity's kind declares.
    pub fn entity_variables<'a>(&'a self, state: &'a State, slot: usize) -> impl Iterator<Item = (&'a str, &'a Value)> {
        let kind = &self.kinds[state.entities[slot].key.kind];
        let all = self.kinds.variables.iter().map(String::as_str).zip(state.values_of(slot)).enumerate();
        all.filter(|&(variable, _)| kind.declares(variable)).map(|(_, named)| named)
    }

    /// A value as messages and the HUD show it.
    pub fn show(&self, value: &Value) -> String {
        match value {
            Value::Nothing => "nothing".to_owned(),
            Value::Bool(value) => value.to_string(),
            Value::Int(number) => number.to_string(),
            Value::Text(text) => text.to_string(),
            Value::Way(way) => way.name().to_owned(),
            Value::Cell(cell) => cell.to_string(),
            Value::Kind(kind) => self.kinds[*kind].name.clone(),
            Value::Entity(key) => format!("{} #{}", self.kinds[key.kind].name, key.id),
        }
    }
}

fn lineage(layers: &[Layer]) -> impl DoubleEndedIterator<Item = &str> {
    layers.iter().filter(|layer| !layer.is_patch).map(|layer| layer.ruleset.as_str())
}

fn variable_among(name: &str, variables: &[Variable]) -> Result<usize, String> {
    place_among("variable", name, variables.iter().map(|variable| variable.name.name.as_str()))
}

fn hash_layers<'a>(layers: impl Iterator<Item = &'a Layer>) -> u64 {
    let mut hasher = Xxh3::new();
    for source in layers.flat_map(|layer| layer.ron.iter().map(|node| &node.span.source).chain(&layer.scripts)) {
        hasher.update(source.text.as_bytes());
        hasher.update(&[0]);
    }
    hasher.digest()
}

fn read_board(fields: &mut Fields, settings: &[Setting]) -> Board {
    let side = |node: &Node| Number::read(node, settings, 1.0..=limits::BOARD_SIDE.into());
    Board {
        size: fields.get("width", side).zip(fields.get("height", side)),
        wraps: (fields.or_default("wrap_x", Node::switch), fields.or_default("wrap_y", Node::switch)),
    }
}

fn read_preset(ruleset: &Fields, name: &str, node: &Node, settings: &[Setting]) -> Read<Preset> {
    Ok(ruleset.nested(node, |fields| Preset {
        name: name.to_owned(),
        about: fields.or_default("about", Node::string),
        settings: fields.table("settings", limits::ENTRIES, |_, key, node| {
            match settings.iter().find(|setting| setting.name == key) {
                Some(setting) => _ = setting.value(node)?,
                None if key == Setting::MAP => _ = resource(node.text()?, node)?,
                None => {
                    let known = settings.iter().map(|setting| setting.name.as_str());
                    return Err(node.key_span(key).error(unknown("setting", key, known)));
                }
            }
            Ok((key.to_owned(), node.clone()))
        }),
    }))
}

fn read_best(fields: &mut Fields, variables: &[Variable]) -> Option<Best> {
    let mut by = |key, highest| {
        fields.get(key, |node| {
            let variable = variable_among(node.text()?, variables).map_err(|cause| node.span.error(cause))?;
            Ok(Best { variable, highest })
        })
    };
    let (highest, lowest) = (by("highest", true), by("lowest", false));
    highest.or(lowest)
}
