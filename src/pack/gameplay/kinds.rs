//! The `layers` and `kinds` of a ruleset.

use std::collections::BTreeMap;
use std::ops::Index;

use index_vec::IndexVec;
use rustc_hash::FxHashMap;

use super::inheritance::{in_acting_order, inherit};
use super::settings::{Number, Settings};
use super::variables::{Variable, read_variable};
use crate::limits;
use crate::pack::looks::{Look, Media, read_way};
use crate::source::{Data, Fields, Named, Node, identifier, place_among, suggestion, unknown};
use crate::world::{
    Cell, EntityKey, EntityVariableId, KindId, KindSet, PIXELS_PER_CELL, PlaneId, Player, Value, Way, World,
};

index_vec::define_index_type! {
    /// A place in `Kinds::layers`.
    #[derive(Default)]
    pub struct BoardLayerId = u32;
}

/// A named slice of the board. Higher ones are drawn on top.
#[derive(Debug)]
pub struct BoardLayer {
    pub name: String,
    pub kinds: KindSet,
    /// Where its tiles are stored, if any kind on it is a tile.
    pub plane: Option<PlaneId>,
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
    pub layer: BoardLayerId,
    /// Set for tiles, and `None` for entities.
    pub plane: Option<PlaneId>,
    pub player: Option<Player>,
    pub heading: Option<Way>,
    pub speed: Number,
    pub blocked_by: KindSet,
    pub decide: Option<Named>,
    pub on_press: Option<Named>,
    pub on_enter: Vec<Reaction>,
    pub on_contact: Vec<Reaction>,
    /// The kinds whose contact with this one runs a hook of either.
    pub partners: KindSet,
    pub on_blocked: Vec<Reaction>,
    pub look: Option<Look>,
    pub looks: Vec<(String, Look)>,
    pub pick_look: Option<Named>,
    /// The first value of every entity variable, and which of them this kind declares.
    pub values: IndexVec<EntityVariableId, Value>,
    declared: u64,
    pub data: BTreeMap<String, Node>,
}

impl Kind {
    pub fn is_tile(&self) -> bool {
        self.plane.is_some()
    }

    pub fn all_looks(&self) -> impl Iterator<Item = &Look> {
        self.look.iter().chain(self.looks.iter().map(|(_, look)| look))
    }

    pub fn declares(&self, variable: EntityVariableId) -> bool {
        self.declared >> variable.raw() & 1 == 1
    }
}

/// All kinds in acting order, after `nothing`.
#[derive(Debug, Default)]
pub struct Kinds {
    all: Vec<Kind>,
    /// By kind or tag name: the kinds that answer to it.
    groups: FxHashMap<String, KindSet>,
    pub layers: IndexVec<BoardLayerId, BoardLayer>,
    /// Entity variables share one numbering across kinds.
    pub variables: IndexVec<EntityVariableId, String>,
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

    /// The kinds that a player steers.
    pub fn steered_by(&self, is_wanted: impl Fn(Player) -> bool) -> KindSet {
        self.iter().filter(|(_, kind)| kind.player.is_some_and(&is_wanted)).map(|(id, _)| id).collect()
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

    pub fn layer(&self, name: &str) -> Result<BoardLayerId, String> {
        place_among("layer", name, self.layers.iter().map(|layer| layer.name.as_str())).map(BoardLayerId::new)
    }

    /// Lays a tile or creates an entity as its kind describes it, on a cell of the board.
    pub fn add_to(&self, world: &mut World, id: KindId, cell: Cell) -> Result<Option<EntityKey>, String> {
        let kind = &self[id];
        let Some(plane) = kind.plane else { return world.create(id, cell, kind.heading, &kind.values.raw).map(Some) };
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

    pub fn read(ruleset: &mut Fields, settings: &Settings, players: usize, media: &Media) -> Kinds {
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
        let resolved = written.iter().filter_map(|&(name, node)| ruleset.report_if_err(inherit(name, node, &written)));
        let drafts = in_acting_order(resolved.collect(), ruleset);
        for (draft, id) in drafts.iter().zip((1..).map(KindId)) {
            let tags = draft.node.get("tags").into_iter().flat_map(Node::items).filter_map(|tag| tag.text().ok());
            for name in draft.lineage.iter().copied().chain(tags).chain([ANY]) {
                kinds.groups.entry(name.to_owned()).or_default().insert(id);
            }
        }
        for draft in &drafts {
            let name = draft.lineage[0];
            let others = written.iter().map(|&(name, _)| name);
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
        kinds.find_partners();
        for kind in &kinds.all {
            kinds.check_references(kind, ruleset);
        }
        kinds
    }

    fn find_partners(&mut self) {
        let entities: KindSet = self.iter().filter(|(_, kind)| !kind.is_tile()).map(|(id, _)| id).collect();
        for id in entities.iter() {
            let reactions = self[id].on_contact.iter().map(|reaction| reaction.with.unwrap_or(KindSet::ALL));
            for other in (reactions.fold(KindSet::EMPTY, |all, kinds| all | kinds) & entities).iter() {
                self.all[id.index()].partners.insert(other);
                self.all[other.index()].partners.insert(id);
            }
        }
    }

    /// Finds the faults that show only once every kind is known.
    fn check_references(&self, kind: &Kind, ruleset: &Fields) {
        for Reaction { with, hook } in &kind.on_contact {
            if let Some(tiles) = with.filter(|kinds| kinds.iter().all(|other| self[other].is_tile())) {
                let message = format!("`{}` is a tile, and only entities touch; use `on_enter`", self.describe(tiles));
                ruleset.report(hook.span.error(message));
            }
        }
        for Reaction { with, hook } in &kind.on_blocked {
            if let Some(kinds) = with.filter(|kinds| !kinds.meets(kind.blocked_by)) {
                let message =
                    format!("`{}` is not in `blocked_by`, so this hook would never run", self.describe(kinds));
                ruleset.report(hook.span.warning(message));
            }
        }
    }

    fn read_kind(
        &mut self,
        name: &str,
        fields: &mut Fields,
        settings: &Settings,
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
            if is_tile {
                kind.plane = Some(*self.layers[layer].plane.get_or_insert(PlaneId::new(planes)));
            }
        }
        kind.look = fields.section_if("look", |look| Look::read(look, media, &|name| self.group(name)));
        let data =
            fields.table("data", limits::TABLE_ENTRIES, |_, key, node| Ok((identifier(key, node)?, node.clone())));
        kind.data = data.into_iter().collect();
        if is_tile {
            return kind;
        }

        let group = |name: &str, node: &Node| self.group(name).map_err(|cause| node.key_span(name).error(cause));
        let reaction = |_: &Fields, with: &str, node: &Node| {
            let with = if with == ANY { None } else { Some(group(with, node)?) };
            Ok(Reaction { with, hook: node.named()? })
        };
        let blockers = fields.or_default("blocked_by", |node| node.list(|node| group(node.text()?, node)));
        kind.blocked_by = blockers.into_iter().fold(KindSet::EMPTY, |all, kinds| all | kinds);
        kind.on_enter = fields.table("on_enter", limits::TABLE_ENTRIES, reaction);
        kind.on_contact = fields.table("on_contact", limits::TABLE_ENTRIES, reaction);
        kind.on_blocked = fields.table("on_blocked", limits::TABLE_ENTRIES, reaction);
        kind.player = fields.get("player", |node| Ok(Player(node.whole(1..=players as i64)? as u8 - 1)));
        kind.heading = fields.get("heading", read_way);
        let speed = |node| Number::read(node, settings, 0.0..=PIXELS_PER_CELL.into());
        kind.speed = fields.get("speed", speed).unwrap_or(Number::Fixed(2.0));
        kind.decide = fields.get("decide", Node::named);
        kind.on_press = fields.get("on_press", Node::named);
        if let (Some(hook), None) = (&kind.on_press, kind.player) {
            fields.report(
                hook.span.error("`on_press` needs a kind with a `player`, or else belongs at the top of the ruleset"),
            );
        }
        kind.pick_look = fields.get("pick_look", Node::named);
        kind.looks = fields.table("looks", limits::TABLE_ENTRIES, |fields, name, node| {
            Ok((name.to_owned(), fields.nested(node, |look| Look::read(look, media, &|name| self.group(name)))))
        });
        for Variable { name, first } in fields.table("variables", limits::ENTITY_VARIABLES, read_variable) {
            let known = self.variables.position(|known| *known == name.name);
            if known.is_none() && self.variables.len() == limits::ENTITY_VARIABLES {
                fields.report(
                    name.span
                        .error(format!("past the limit of {} names of entity variables", limits::ENTITY_VARIABLES)),
                );
                break;
            }
            let variable = known.unwrap_or_else(|| self.variables.push(name.name));
            kind.values.resize(self.variables.len(), Value::Nothing);
            kind.values[variable] = first;
            kind.declared |= 1 << variable.raw();
        }
        kind
    }
}
