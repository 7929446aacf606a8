//! Reads a ruleset's `kinds` of tile and entity, and the board's `layers` that they are on.

use std::collections::BTreeMap;
use std::ops::Index;

use index_vec::IndexVec;
use rustc_hash::FxHashMap;

use super::settings::{NumberOrSetting, Settings};
use super::variables::{VariableDeclaration, read_variable};
use crate::limits;
use crate::pack::load::merge_nodes;
use crate::pack::looks::{ImageTable, Look, read_way};
use crate::source::{
    Diagnostic, Fields, Named, Node, NodeData, Span, did_you_mean, identifier, index_of_name, unknown_name,
};
use crate::world::{
    Cell, EntityKey, EntityVariableId, KindId, KindSet, PIXELS_PER_CELL, PlaneId, Player, Value, Way, World,
};

index_vec::define_index_type! {
    /// An index into `Kinds::layers`.
    #[derive(Default)]
    pub struct BoardLayerId = u32;
}

/// One layer of the board, such as floor or actors. Higher layers are drawn on top.
#[derive(Debug)]
pub struct BoardLayer {
    pub name: String,
    pub kinds: KindSet,
    /// Where the layer's tiles are stored, or `None` if it has only entities.
    pub plane: Option<PlaneId>,
}

/// One entry of `on_enter`, `on_contact` or `on_blocked`: a hook that runs when an entity meets certain kinds.
#[derive(Debug)]
pub struct Reaction {
    /// The kinds that trigger the hook. `None` stands for `"any"`, which includes an empty cell.
    pub with: Option<KindSet>,
    pub hook: Named,
}

/// The definition of one type of tile or entity. docs/reference/rulesets.md describes its fields.
#[derive(Debug, Default)]
pub struct Kind {
    pub name: String,
    pub layer: BoardLayerId,
    /// Where a tile of this kind is stored, or `None` for a kind of entity.
    pub plane: Option<PlaneId>,
    pub player: Option<Player>,
    pub heading: Option<Way>,
    pub speed: NumberOrSetting,
    pub blocked_by: KindSet,
    pub decide: Option<Named>,
    pub on_press: Option<Named>,
    pub on_enter: Vec<Reaction>,
    pub on_contact: Vec<Reaction>,
    /// The kinds whose contact with this kind runs an `on_contact` hook on either side.
    pub contact_kinds: KindSet,
    pub on_blocked: Vec<Reaction>,
    pub look: Option<Look>,
    pub looks: Vec<(String, Look)>,
    pub pick_look: Option<Named>,
    /// The initial value of every entity variable. Those that this kind does not declare hold nothing.
    pub initial_values: IndexVec<EntityVariableId, Value>,
    /// A bit for each entity variable that this kind declares.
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

    /// Where a value of `data` is written. `path` has dots between names and list indices, as in `prices.0`. If only
    /// its beginning exists, this is the span of that.
    pub fn span_of_data(&self, path: &str) -> Option<&Span> {
        let mut steps = path.split('.');
        let mut node = self.data.get(steps.next()?)?;
        for step in steps {
            let item = || node.items().get(step.parse::<usize>().ok()?);
            let Some(inner) = node.get(step).or_else(item) else { break };
            node = inner;
        }
        Some(&node.span)
    }

    pub fn declares(&self, variable: EntityVariableId) -> bool {
        self.declared >> variable.raw() & 1 == 1
    }
}

/// All of a ruleset's kinds, in the order in which they act. Kind 0 is `nothing`.
#[derive(Debug, Default)]
pub struct Kinds {
    all: Vec<Kind>,
    /// The kinds that each kind name or tag stands for.
    groups: FxHashMap<String, KindSet>,
    pub layers: IndexVec<BoardLayerId, BoardLayer>,
    /// The names of the entity variables. All kinds share one numbering.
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
    /// Every kind except `nothing`.
    pub fn iter(&self) -> impl Iterator<Item = (KindId, &Kind)> {
        self.all.iter().enumerate().skip(1).map(|(index, kind)| (KindId(index as u8), kind))
    }

    /// The kinds that are controlled by a player for whom `is_wanted` is true.
    pub fn steered_by(&self, is_wanted: impl Fn(Player) -> bool) -> KindSet {
        self.iter().filter(|(_, kind)| kind.player.is_some_and(&is_wanted)).map(|(id, _)| id).collect()
    }

    pub fn plane_count(&self) -> usize {
        self.layers.iter().filter(|layer| layer.plane.is_some()).count()
    }

    /// The kind with exactly this name. Unlike `group`, this ignores `like` and tags.
    pub fn named(&self, name: &str) -> Result<KindId, String> {
        let found = self.all.iter().position(|kind| kind.name == name).map(|index| KindId(index as u8));
        found.ok_or_else(|| unknown_name("kind", name, self.iter().map(|(_, kind)| kind.name.as_str())))
    }

    /// The kinds that a name stands for: a kind and all that are `like` it, or all kinds with a tag.
    pub fn group(&self, name: &str) -> Result<KindSet, String> {
        let found = self.groups.get(name).copied();
        found.ok_or_else(|| unknown_name("kind or tag", name, self.groups.keys().map(String::as_str)))
    }

    pub fn layer(&self, name: &str) -> Result<BoardLayerId, String> {
        index_of_name("layer", name, self.layers.iter().map(|layer| layer.name.as_str())).map(BoardLayerId::new)
    }

    /// Puts a tile or a new entity of kind `id` on `cell`. Returns the entity, or `None` for a tile.
    pub fn spawn(&self, world: &mut World, id: KindId, cell: Cell) -> Result<Option<EntityKey>, String> {
        let kind = &self[id];
        let Some(plane) = kind.plane else {
            return world.create(id, cell, kind.heading, &kind.initial_values.raw).map(Some);
        };
        world.set_tile(plane, cell, id);
        Ok(None)
    }

    /// Names a set of kinds for a message: by a kind or tag that stands for exactly that set, or else as "a or b".
    pub fn describe(&self, kinds: KindSet) -> String {
        let group = self.groups.iter().filter(|(_, group)| **group == kinds).map(|(name, _)| name).min();
        let names: Vec<&str> = kinds.iter().map(|kind| self[kind].name.as_str()).collect();
        match names.len() {
            0 => NOTHING.to_owned(),
            1 => names.concat(),
            _ => group.cloned().unwrap_or_else(|| names.join(" or ")),
        }
    }

    pub fn read(ruleset: &mut Fields, settings: &Settings, players: usize, images: &ImageTable) -> Kinds {
        let mut heights =
            ruleset.table("layers", limits::MAX_LAYERS, |_, name, node| Ok((node.integer(-1000..=1000)?, name)));
        heights.sort_by_key(|&(height, _)| height);
        let layer = |(_, name): (i64, &str)| BoardLayer { name: name.to_owned(), kinds: KindSet::EMPTY, plane: None };
        let mut kinds = Kinds { layers: heights.into_iter().map(layer).collect(), ..Kinds::default() };
        kinds.all.push(Kind { name: NOTHING.to_owned(), ..Kind::default() });

        let tables = ruleset.table("kinds", limits::MAX_KINDS, |_, name, node| match name {
            ANY | NOTHING => Err(node.key_span(name).error(format!("`{name}` is reserved and cannot name a kind"))),
            _ => node.entries().map(|_| (name, node)),
        });
        let inherited = tables.iter().filter_map(|&(name, node)| ruleset.report_if_err(inherit(name, node, &tables)));
        let ordered = sort_by_acting_order(inherited.collect(), ruleset);
        for (resolved, id) in ordered.iter().zip((1..).map(KindId)) {
            let tags = resolved.node.get("tags").into_iter().flat_map(Node::items).filter_map(|tag| tag.text().ok());
            for name in resolved.lineage.iter().copied().chain(tags).chain([ANY]) {
                kinds.groups.entry(name.to_owned()).or_default().insert(id);
            }
        }
        for ResolvedKind { lineage, node, .. } in &ordered {
            let name = lineage[0];
            let others = tables.iter().map(|&(name, _)| name);
            if node.get_present("layer").is_none() {
                // In a patch or a child ruleset, the name may be a typo for a kind from a lower layer.
                let hint = did_you_mean(name, others.filter(|other| node.layer > 0 && *other != name));
                let message = format!("the kind `{name}` needs a `layer`, or a kind that it is `like`{hint}");
                ruleset.report(node.key_span(name).error(message));
            }
            let kind = ruleset.nested(node, |fields| kinds.read_kind(name, fields, settings, players, images));
            kinds.all.push(kind);
        }
        for kind in &mut kinds.all {
            kind.initial_values.resize(kinds.variables.len(), Value::Nothing);
        }
        kinds.find_contact_kinds();
        for kind in &kinds.all {
            kinds.check_references(kind, ruleset);
        }
        kinds
    }

    fn find_contact_kinds(&mut self) {
        let entities: KindSet = self.iter().filter(|(_, kind)| !kind.is_tile()).map(|(id, _)| id).collect();
        for id in entities.iter() {
            let reactions = self[id].on_contact.iter().map(|reaction| reaction.with.unwrap_or(KindSet::ALL));
            for other in (KindSet::from_iter(reactions) & entities).iter() {
                self.all[id.index()].contact_kinds.insert(other);
                self.all[other.index()].contact_kinds.insert(id);
            }
        }
    }

    /// Reports the errors in a kind that can be found only once all kinds are known.
    fn check_references(&self, kind: &Kind, ruleset: &Fields) {
        for Reaction { with, hook } in &kind.on_contact {
            if let Some(tiles) = with.filter(|kinds| kinds.iter().all(|other| self[other].is_tile())) {
                let message = format!(
                    "`{}` is a tile, and only entities can touch each other; use `on_enter`",
                    self.describe(tiles)
                );
                ruleset.report(hook.span.error(message));
            }
        }
        for Reaction { with, hook } in &kind.on_blocked {
            if let Some(kinds) = with.filter(|kinds| !kinds.intersects(kind.blocked_by)) {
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
        images: &ImageTable,
    ) -> Kind {
        let mut kind = Kind { name: name.to_owned(), ..Kind::default() };
        fields.get("like", Node::text);
        fields.get("before", Node::text);
        fields.get("tags", |node| node.list(Node::text));
        let layer = fields.get("layer", |node| node.parse_text(|name| self.layer(name)));
        let is_tile = fields.or_default("tile", Node::boolean);
        if let Some(layer) = layer {
            let planes = self.plane_count();
            self.layers[layer].kinds.insert(KindId(self.all.len() as u8));
            kind.layer = layer;
            if is_tile {
                kind.plane = Some(*self.layers[layer].plane.get_or_insert(PlaneId::new(planes)));
            }
        }
        kind.look = fields.optional_section("look", |look| Look::read(look, images, &|name| self.group(name)));
        let data = fields.table("data", limits::MAX_TABLE_ENTRIES, |_, key, node| Ok((identifier(key, node)?, node)));
        kind.data = data.into_iter().map(|(key, node)| (key, node.clone())).collect();
        if is_tile {
            return kind;
        }

        let group = |name: &str, node: &Node| self.group(name).map_err(|cause| node.key_span(name).error(cause));
        let reaction = |_: &Fields, with: &str, node: &Node| {
            let with = if with == ANY { None } else { Some(group(with, node)?) };
            Ok(Reaction { with, hook: node.named()? })
        };
        let blockers = fields.or_default("blocked_by", |node| node.list(|node| group(node.text()?, node)));
        kind.blocked_by = KindSet::from_iter(blockers);
        kind.on_enter = fields.table("on_enter", limits::MAX_TABLE_ENTRIES, reaction);
        kind.on_contact = fields.table("on_contact", limits::MAX_TABLE_ENTRIES, reaction);
        kind.on_blocked = fields.table("on_blocked", limits::MAX_TABLE_ENTRIES, reaction);
        kind.player = fields.get("player", |node| Ok(Player(node.integer(1..=players as i64)? as u8 - 1)));
        kind.heading = fields.get("heading", read_way);
        let speed = |node| NumberOrSetting::read(node, settings, 0.0..=PIXELS_PER_CELL.into());
        kind.speed = fields.get("speed", speed).unwrap_or(NumberOrSetting::Fixed(2.0));
        kind.decide = fields.get("decide", Node::named);
        kind.on_press = fields.get("on_press", Node::named);
        if let (Some(hook), None) = (&kind.on_press, kind.player) {
            let message = "`on_press` needs a kind with a `player`, or else belongs at the top of the ruleset";
            fields.report(hook.span.error(message));
        }
        kind.pick_look = fields.get("pick_look", Node::named);
        kind.looks = fields.table("looks", limits::MAX_TABLE_ENTRIES, |fields, name, node| {
            Ok((name.to_owned(), fields.nested(node, |look| Look::read(look, images, &|name| self.group(name)))))
        });
        let declarations = fields.table("variables", limits::MAX_ENTITY_VARIABLES, read_variable);
        for VariableDeclaration { name, initial } in declarations {
            let known = self.variables.position(|known| *known == name.name);
            if known.is_none() && self.variables.len() == limits::MAX_ENTITY_VARIABLES {
                let message = format!("past the limit of {} names of entity variables", limits::MAX_ENTITY_VARIABLES);
                fields.report(name.span.error(message));
                break;
            }
            let variable = known.unwrap_or_else(|| self.variables.push(name.name));
            kind.initial_values.resize(self.variables.len(), Value::Nothing);
            kind.initial_values[variable] = initial;
            kind.declared |= 1 << variable.raw();
        }
        kind
    }
}

/// A kind's table, merged with all that it inherits through `like`.
struct ResolvedKind<'a> {
    /// The kind's own name, followed by the names of its ancestors.
    lineage: Vec<&'a str>,
    node: Node,
    before: Option<&'a Node>,
}

fn inherit<'a>(name: &'a str, table: &'a Node, all: &[(&'a str, &'a Node)]) -> Result<ResolvedKind<'a>, Diagnostic> {
    let mut chain = vec![(name, table)];
    while let Some(like) = chain[chain.len() - 1].1.get_present("like") {
        let parent = like.text()?;
        if chain.iter().any(|&(name, _)| name == parent) || chain.len() > limits::MAX_EXTENDS_DEPTH {
            let message = format!("`like` forms a cycle, or a chain of more than {} kinds", limits::MAX_EXTENDS_DEPTH);
            return Err(like.span.error(message));
        }
        let index = like.parse_text(|parent| index_of_name("kind", parent, all.iter().map(|&(name, _)| name)))?;
        chain.push(all[index]);
    }
    let mut node = Node { data: NodeData::Table(Vec::new()), span: table.span.clone(), layer: table.layer };
    for (_, ancestor) in chain.iter().rev() {
        merge_nodes(&mut node, ancestor, "", &mut |_, _, _| {});
    }
    let lineage = chain.iter().map(|&(name, _)| name).collect();
    Ok(ResolvedKind { lineage, node, before: table.get_present("before") })
}

/// Kinds act in the order written, except that `before` moves one ahead of another.
fn sort_by_acting_order<'a>(mut kinds: Vec<ResolvedKind<'a>>, ruleset: &Fields) -> Vec<ResolvedKind<'a>> {
    let names: Vec<&str> = kinds.iter().map(|kind| kind.lineage[0]).collect();
    let index_of = |kinds: &[ResolvedKind], name: &str| kinds.iter().position(|kind| kind.lineage[0] == name);
    for name in &names {
        let Some(from) = index_of(&kinds, name) else { continue };
        let Some(node @ Node { data: NodeData::Text(other), .. }) = kinds[from].before else { continue };
        match index_of(&kinds, other) {
            Some(to) if to < from => kinds[to..=from].rotate_right(1),
            Some(_) => {}
            None => ruleset.report(node.span.error(unknown_name("kind", other, names.iter().copied()))),
        }
    }
    kinds
}
