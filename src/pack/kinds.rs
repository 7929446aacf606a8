//! The `layers` and `kinds` of a ruleset.

use std::collections::BTreeMap;
use std::ops::Index;

use rustc_hash::FxHashMap;

use super::looks::{Look, Media};
use super::rules::{Variable, read_variable};
use super::{Data, Fields, Named, Node, Number, Read, Setting, identifier, place_among, stack, suggestion, unknown};
use crate::limits;
use crate::world::{Cell, EntityKey, KindId, KindSet, PIXELS_PER_CELL, Player, Value, Way, World};

/// A named slice of the board. Higher ones are drawn on top.
#[derive(Debug)]
pub struct BoardLayer {
    pub name: String,
    pub kinds: KindSet,
    /// Where its tiles are stored, if any kind on it is a tile.
    pub plane: Option<usize>,
}

/// A hook that runs on meeting certain kinds.
#[derive(Debug)]
pub struct Reaction {
    /// `None` for anything, an empty cell included.
    pub with: Option<KindSet>,
    pub hook: Named,
}

#[derive(Debug, Default)]
pub struct Kind {
    pub name: String,
    pub layer: usize,
    /// Set for tiles, and `None` for entities.
    pub plane: Option<usize>,
    pub player: Option<Player>,
    pub heading: Option<Way>,
    pub speed: Number,
    pub blocked_by: KindSet,
    pub decide: Option<Named>,
    pub on_press: Option<Named>,
    pub on_enter: Vec<Reaction>,
    pub on_contact: Vec<Reaction>,
    pub look: Option<Look>,
    pub looks: Vec<(String, Look)>,
    pub pick_look: Option<Named>,
    /// The first value of every entity variable, and which of them this kind declares.
    pub values: Vec<Value>,
    declared: u64,
    pub data: BTreeMap<String, Node>,
}

impl Kind {
    pub fn is_tile(&self) -> bool {
        self.plane.is_some()
    }

    pub fn declares(&self, variable: usize) -> bool {
        self.declared >> variable & 1 == 1
    }
}

/// All kinds in acting order, after `nothing`.
#[derive(Debug, Default)]
pub struct Kinds {
    all: Vec<Kind>,
    /// By kind or tag name: the kinds that answer to it.
    groups: FxHashMap<String, KindSet>,
    pub layers: Vec<BoardLayer>,
    /// Entity variables share one numbering across kinds.
    pub variables: Vec<String>,
}

impl Index<KindId> for Kinds {
    type Output = Kind;

    fn index(&self, id: KindId) -> &Kind {
        &self.all[id.index()]
    }
}

const ANY: &str = "any";
const NOTHING: &str = "nothing";

impl Kinds {
    pub fn iter(&self) -> impl Iterator<Item = (KindId, &Kind)> {
        self.all.iter().enumerate().skip(1).map(|(at, kind)| (KindId(at as u8), kind))
    }

    pub fn planes(&self) -> usize {
        self.layers.iter().filter(|layer| layer.plane.is_some()).count()
    }

    /// Exactly one kind.
    pub fn named(&self, name: &str) -> Result<KindId, String> {
        let found = self.all.iter().position(|kind| kind.name == name).map(|at| KindId(at as u8));
        found.ok_or_else(|| unknown("kind", name, self.iter().map(|(_, kind)| kind.name.as_str())))
    }

    /// A kind with those that are like it, or all kinds with a tag.
    pub fn group(&self, name: &str) -> Result<KindSet, String> {
        self.groups
            .get(name)
            .copied()
            .ok_or_else(|| unknown("kind or tag", name, self.groups.keys().map(String::as_str)))
    }

    pub fn layer(&self, name: &str) -> Result<usize, String> {
        place_among("layer", name, self.layers.iter().map(|layer| layer.name.as_str()))
    }

    /// Lays a tile or creates an entity as its kind describes it, on a cell of the board.
    pub fn add_to(&self, world: &mut World, id: KindId, cell: Cell) -> Result<Option<EntityKey>, String> {
        let kind = &self[id];
        let Some(plane) = kind.plane else { return world.create(id, cell, kind.heading, &kind.values).map(Some) };
        world.set_tile(plane, cell, id);
        Ok(None)
    }

    /// A set as a person would name it.
    pub fn describe(&self, kinds: KindSet) -> String {
        let group = self.groups.iter().filter(|(_, group)| **group == kinds).map(|(name, _)| name).min();
        let names: Vec<&str> = kinds.iter().map(|kind| self[kind].name.as_str()).collect();
        match names.len() {
            0 => NOTHING.to_owned(),
            1 => names.concat(),
            _ => group.cloned().unwrap_or_else(|| names.join(" or ")),
        }
    }

    pub(super) fn read(ruleset: &mut Fields, settings: &[Setting], players: usize, media: &Media) -> Kinds {
        let mut heights =
            ruleset.table("layers", limits::LAYERS, |_, name, node| Ok((node.whole(-1000..=1000)?, name)));
        heights.sort_by_key(|&(height, _)| height);
        let layer = |(_, name): (i64, &str)| BoardLayer { name: name.to_owned(), kinds: KindSet::EMPTY, plane: None };
        let mut kinds = Kinds { layers: heights.into_iter().map(layer).collect(), ..Kinds::default() };
        kinds.all.push(Kind { name: NOTHING.to_owned(), ..Kind::default() });

        let written = ruleset.table("kinds", limits::KINDS, |_, name, node| match name {
            ANY | NOTHING => Err(node.key_span(name).error(format!("`{name}` is reserved and cannot name a kind"))),
            _ => node.entries().map(|_| (name, node)),
        });
        let resolved = written.iter().filter_map(|&(name, node)| ruleset.take(inherit(name, node, &written)));
        let drafts = in_acting_order(resolved.collect(), ruleset);
        for (draft, id) in drafts.iter().zip((1..).map(KindId)) {
            let tags = draft.node.get("tags").into_iter().flat_map(Node::items).filter_map(|tag| tag.text().ok());
            for name in draft.lineage.iter().copied().chain(tags).chain([ANY]) {
                kinds.groups.entry(name.to_owned()).or_default().insert(id);
            }
        }
        for draft in &drafts {
            let (name, others) = (draft.lineage[0], written.iter().map(|&(name, _)| name));
            if draft.node.get("layer").is_none_or(|layer| matches!(layer.data, Data::None)) {
                // In a higher layer it may be a slip for a kind from below.
                let hint = suggestion(name, others.filter(|other| draft.node.layer > 0 && *other != name));
                ruleset.report(
                    draft
                        .node
                        .key_span(name)
                        .error(format!("the kind `{name}` needs a `layer`, or a kind that it is `like`{hint}")),
                );
            }
            let kind = ruleset.nested(&draft.node, |fields| kinds.read_kind(name, fields, settings, players, media));
            kinds.all.push(kind);
        }
        for kind in &mut kinds.all {
            kind.values.resize(kinds.variables.len(), Value::Nothing);
        }
        kinds.all.iter().for_each(|kind| kinds.check_references(kind, ruleset));
        kinds
    }

    /// Finds the faults that show only once every kind is known.
    fn check_references(&self, kind: &Kind, ruleset: &Fields) {
        for Reaction { with, hook } in &kind.on_contact {
            if let Some(tiles) = with.filter(|kinds| kinds.iter().all(|other| self[other].is_tile())) {
                let message = format!("`{}` is a tile, and only entities touch; use `on_enter`", self.describe(tiles));
                ruleset.report(hook.span.error(message));
            }
        }
        let declared =
            self.variables.iter().enumerate().filter(|&(at, _)| kind.declares(at)).map(|(_, name)| name.as_str());
        let looks = kind.look.iter().chain(kind.looks.iter().map(|(_, look)| look));
        for label in looks.filter_map(|look| look.label.as_ref()) {
            let known =
                label.variables().try_for_each(|name| place_among("entity variable", name, declared.clone()).map(drop));
            ruleset.take(known.map_err(|cause| label.span.error(cause)));
        }
    }

    fn read_kind(
        &mut self,
        name: &str,
        fields: &mut Fields,
        settings: &[Setting],
        players: usize,
        media: &Media,
    ) -> Kind {
        let mut kind = Kind { name: name.to_owned(), ..Kind::default() };
        fields.get("like", Node::text);
        fields.get("before", Node::text);
        fields.get("tags", |node| node.list(Node::text));
        let layer = fields.get("layer", |node| self.layer(node.text()?).map_err(|cause| node.span.error(cause)));
        let is_tile = fields.or_default("tile", Node::switch);
        if let Some(layer) = layer {
            let planes = self.planes();
            self.layers[layer].kinds.insert(KindId(self.all.len() as u8));
            kind.layer = layer;
            kind.plane = is_tile.then(|| *self.layers[layer].plane.get_or_insert(planes));
        }
        kind.look = fields.section_if("look", |look| Look::read(look, media));
        let data = fields.table("data", limits::ENTRIES, |_, key, node| Ok((identifier(key, node)?, node.clone())));
        kind.data = data.into_iter().collect();
        if is_tile {
            return kind;
        }

        let group = |name: &str, node: &Node| self.group(name).map_err(|cause| node.key_span(name).error(cause));
        let reaction = |_: &Fields, with: &str, node: &Node| {
            Ok(Reaction { with: (with != ANY).then(|| group(with, node)).transpose()?, hook: node.named()? })
        };
        let blockers = fields.or_default("blocked_by", |node| node.list(|node| group(node.text()?, node)));
        kind.blocked_by = blockers.into_iter().fold(KindSet::EMPTY, |all, kinds| all | kinds);
        kind.on_enter = fields.table("on_enter", limits::ENTRIES, reaction);
        kind.on_contact = fields.table("on_contact", limits::ENTRIES, reaction);
        kind.player = fields.get("player", |node| Ok(Player(node.whole(1..=players as i64)? as u8 - 1)));
        kind.heading = fields.get("heading", read_way);
        let speed = |node| Number::read(node, settings, 0.0..=PIXELS_PER_CELL.into());
        kind.speed = fields.get("speed", speed).unwrap_or(Number::Fixed(2.0));
        kind.decide = fields.get("decide", Node::named);
        kind.on_press = fields.get("on_press", Node::named);
        if let (Some(hook), None) = (&kind.on_press, kind.player) {
            fields.report(hook.span.error("`on_press` needs a kind with a `player`"));
        }
        kind.pick_look = fields.get("pick_look", Node::named);
        kind.looks = fields.table("looks", limits::ENTRIES, |fields, name, node| {
            Ok((name.to_owned(), fields.nested(node, |look| Look::read(look, media))))
        });
        for Variable { name, first } in fields.table("variables", limits::ENTITY_VARIABLES, read_variable) {
            let variable = self.variables.iter().position(|known| *known == name.name).unwrap_or(self.variables.len());
            if variable == limits::ENTITY_VARIABLES {
                fields.report(name.span.error(format!("past the limit of {variable} names of entity variables")));
                break;
            }
            self.variables.extend((variable == self.variables.len()).then_some(name.name));
            kind.values.resize(self.variables.len(), Value::Nothing);
            kind.values[variable] = first;
            kind.declared |= 1 << variable;
        }
        kind
    }
}

pub(super) fn read_way(node: &Node) -> Read<Way> {
    node.choice("direction", &Way::ALL.map(|way| (way.name(), way)))
}

/// A kind's table with all that it takes from the kinds that it is like.
struct Draft<'a> {
    /// Its own name, then its ancestors'.
    lineage: Vec<&'a str>,
    node: Node,
    before: Option<&'a Node>,
}

fn inherit<'a>(name: &'a str, own: &'a Node, written: &[(&'a str, &'a Node)]) -> Read<Draft<'a>> {
    let present = |node: &'a Node, key| node.get(key).filter(|value| !matches!(value.data, Data::None));
    let mut line = vec![(name, own)];
    while let Some(like) = present(line[line.len() - 1].1, "like") {
        let parent = like.text()?;
        if line.iter().any(|&(name, _)| name == parent) || line.len() > limits::EXTENDS_DEPTH {
            return Err(like.span.error(format!("`like` leads in a cycle, or past {} kinds", limits::EXTENDS_DEPTH)));
        }
        let found = written.iter().find(|&&(name, _)| name == parent);
        line.push(*found.ok_or_else(|| like.span.error(unknown("kind", parent, written.iter().map(|kind| kind.0))))?);
    }
    let mut node = Node { data: Data::Table(Vec::new()), span: own.span.clone(), layer: own.layer };
    for (_, ancestor) in line.iter().rev() {
        stack::merge(&mut node, ancestor, "", &mut |_, _, _| {});
    }
    Ok(Draft { lineage: line.iter().map(|&(name, _)| name).collect(), node, before: present(own, "before") })
}

/// Kinds act in the order written, except that `before` moves one ahead of another.
fn in_acting_order<'a>(mut drafts: Vec<Draft<'a>>, ruleset: &Fields) -> Vec<Draft<'a>> {
    let names: Vec<&str> = drafts.iter().map(|draft| draft.lineage[0]).collect();
    let place = |drafts: &[Draft], name: &str| drafts.iter().position(|draft| draft.lineage[0] == name);
    for name in &names {
        let Some(from) = place(&drafts, name) else { continue };
        let Some((node, other)) = drafts[from].before.and_then(|node| Some((node, node.text().ok()?))) else {
            continue;
        };
        match place(&drafts, other) {
            Some(to) if to < from => drafts[to..=from].rotate_right(1),
            Some(_) => {}
            None => ruleset.report(node.span.error(unknown("kind", other, names.iter().copied()))),
        }
    }
    drafts
}
