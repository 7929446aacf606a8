//! Refuses two layers that know nothing of each other and declare the same new variable or setting, since they would
//! share it by accident. They are two mods, or else a patch of a game and another game that extends that one.

use std::collections::BTreeMap;

use crate::limits;
use crate::pack::gameplay::Setting;
use crate::pack::load::{Layer, Layers};
use crate::source::{Data, Diagnostic, Node, Report};

/// One layer's entry for a variable or setting.
struct Declaration<'a> {
    node: &'a Node,
    /// For an entity variable: the kind that declares it, and then the kinds that that one is like.
    kinds: Vec<&'a str>,
}

impl Declaration<'_> {
    /// Whether everything that has `other`'s variable also has this one.
    fn covers(&self, other: &Declaration) -> bool {
        self.kinds.first().is_none_or(|kind| other.kinds.contains(kind))
    }
}

/// `merged` is the RON of all the layers as one table.
pub fn check_name_clashes(layers: &Layers, merged: &Node, report: &mut Report) {
    if layers.iter().all(|layer| !layer.is_patch) {
        return;
    }
    let layer_of = |declaration: &Declaration| &layers[declaration.node.layer];
    for ((what, name), declarations) in declarations_by_name(layers, merged) {
        let is_new = |own: &&Declaration| {
            let mut below = declarations.iter().take_while(|other| other.node.layer < own.node.layer);
            !below.any(|other| other.covers(own) && layer_of(own).builds_on(layer_of(other)))
        };
        let new: Vec<&Declaration> = declarations.iter().filter(is_new).collect();
        for (index, upper) in new.iter().enumerate() {
            let clashes = |lower: &&&Declaration| {
                // A mod that declares it again in its patch of the extending game knows of that game's declaration.
                let repeats_it = |later: &Declaration| {
                    later.node.layer > upper.node.layer && layer_of(later).origin == layer_of(lower).origin
                };
                are_strangers(layer_of(lower), layer_of(upper))
                    && (lower.covers(upper) || upper.covers(lower))
                    && (layer_of(upper).is_patch || !declarations.iter().any(repeats_it))
            };
            if let Some(lower) = new[..index].iter().find(clashes) {
                report.add(clash_error(what, name, lower.node, upper.node, layers));
            }
        }
    }
}

/// A mod's patch of a parent lies below the game of a mod that it needs, so `needs` counts in both directions.
fn are_strangers(lower: &Layer, upper: &Layer) -> bool {
    !upper.builds_on(lower) && lower.is_stranger_to(&upper.origin)
}

/// The key is what messages call the declared thing, and its name. Each list is in the order of the layers.
fn declarations_by_name<'a>(
    layers: &'a Layers,
    merged: &'a Node,
) -> BTreeMap<(&'static str, &'a str), Vec<Declaration<'a>>> {
    let has_levels = merged.get("map").and_then(|map| map.get("levels")).is_some_and(is_present);
    let mut found: BTreeMap<_, Vec<Declaration>> = BTreeMap::new();
    let mut add = |what, (name, node): &'a (String, Node), kinds: &[&'a str]| {
        if is_present(node) {
            found.entry((what, name.as_str())).or_default().push(Declaration { node, kinds: kinds.to_vec() });
        }
    };
    for ron in layers.iter().filter_map(|layer| layer.ron.as_ref()) {
        for entry in ron.entries_in("variables").iter().take(limits::GAME_VARIABLES) {
            add("variable", entry, &[]);
        }
        for entry in ron.entries_in("cell_variables").iter().take(limits::CELL_VARIABLES) {
            add("cell variable", entry, &[]);
        }
        for entry @ (name, setting) in ron.entries_in("settings").iter().take(limits::TABLE_ENTRIES) {
            let is_built_in = has_levels && name == Setting::LEVEL;
            // An entry without a default only changes a setting from below.
            if setting.get("default").is_some() && !is_built_in {
                add("setting", entry, &[]);
            }
        }
        for (name, kind) in ron.entries_in("kinds").iter().take(limits::KINDS) {
            let kinds = kind_with_ancestors(name, merged);
            for entry in kind.entries_in("variables").iter().take(limits::ENTITY_VARIABLES) {
                add("entity variable", entry, &kinds);
            }
        }
    }
    found
}

fn is_present(node: &Node) -> bool {
    !matches!(node.data, Data::None)
}

fn kind_with_ancestors<'a>(name: &'a str, merged: &'a Node) -> Vec<&'a str> {
    let parent = |name: &&'a str| merged.get("kinds")?.get(name)?.get("like")?.text().ok();
    std::iter::successors(Some(name), parent).take(limits::EXTENDS_DEPTH + 1).collect()
}

fn clash_error(what: &str, name: &str, lower: &Node, upper: &Node, layers: &Layers) -> Diagnostic {
    let [Some(first), Some(second)] = [lower, upper].map(|node| layers[node.layer].mod_name.as_deref()) else {
        let (origin, game) = (&layers[lower.layer].origin, &layers[upper.layer].ruleset);
        return lower
            .key_span(name)
            .error(format!("{origin} and the game `{game}` both declare the {what} `{name}`, and would share it"))
            .note(format!("`{game}` declares it at {}", upper.key_span(name)))
            .note(format!("rename it here; or, to share it, also declare it in rulesets/{game}.patch.ron"));
    };
    upper
        .key_span(name)
        .error(format!("the mods `{first}` and `{second}` both declare the {what} `{name}`, and would share it"))
        .note(format!("`{first}` declares it at {}", lower.key_span(name)))
        .note(format!(
            "rename it in one of them; or, to share it, put `needs: [{first:?}]` in the mod.ron of `{second}`"
        ))
}
