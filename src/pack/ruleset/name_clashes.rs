//! Rejects a new variable, setting, sprite or tune that two unrelated layers both declare, since they would share it by
//! accident. The layers are either two mods, or a patch of a game and another game that extends that game.

use std::collections::BTreeMap;

use crate::limits;
use crate::pack::gameplay::Setting;
use crate::pack::load::{Layer, Layers};
use crate::source::{Diagnostic, Node, Report};

/// One layer's entry for a variable, setting, sprite or tune.
struct Declaration<'a> {
    node: &'a Node,
    /// For an entity variable, the kind that declares it, followed by that kind's ancestors through `like`.
    kinds: Vec<&'a str>,
}

impl Declaration<'_> {
    /// Whether everything that has the variable `other` also has this variable.
    fn covers(&self, other: &Declaration) -> bool {
        self.kinds.first().is_none_or(|kind| other.kinds.contains(kind))
    }
}

/// Reports each name that two unrelated layers both introduce. `merged` is the merged RON of all layers.
pub fn check_name_clashes(layers: &Layers, merged: &Node, report: &mut Report) {
    if layers.iter().all(|layer| !layer.is_patch) {
        return;
    }
    let layer_of = |declaration: &Declaration| &layers[declaration.node.layer];
    for ((what, name), declarations) in group_by_name(layers, merged) {
        let is_new = |this: &&Declaration| {
            let mut below = declarations.iter().take_while(|other| other.node.layer < this.node.layer);
            !below.any(|other| other.covers(this) && layer_of(this).builds_on(layer_of(other)))
        };
        let new: Vec<&Declaration> = declarations.iter().filter(is_new).collect();
        for (index, upper) in new.iter().enumerate() {
            let clashes = |lower: &&&Declaration| {
                // A mod that declares the name again in its patch of the extending game shares it on purpose.
                let redeclares = |later: &Declaration| {
                    later.node.layer > upper.node.layer && layer_of(later).origin == layer_of(lower).origin
                };
                are_unrelated(layer_of(lower), layer_of(upper))
                    && (lower.covers(upper) || upper.covers(lower))
                    && (layer_of(upper).is_patch || !declarations.iter().any(redeclares))
            };
            if let Some(lower) = new[..index].iter().find(clashes) {
                report.add(clash_error(what, name, lower.node, upper.node, layers));
            }
        }
    }
}

/// Whether neither layer knows about the other. `needs` counts in both directions, because a mod's patch of a parent is
/// below the game of a mod that it needs.
fn are_unrelated(lower: &Layer, upper: &Layer) -> bool {
    !upper.builds_on(lower) && lower.is_unaware_of(&upper.origin)
}

/// All declarations, in layer order, by their noun for messages (such as "cell variable") and their name.
fn group_by_name<'a>(layers: &'a Layers, merged: &'a Node) -> BTreeMap<(&'a str, &'a str), Vec<Declaration<'a>>> {
    let has_levels = merged.get("map").and_then(|map| map.get_present("levels")).is_some();
    let mut found: BTreeMap<_, Vec<Declaration>> = BTreeMap::new();
    let mut add = |what, (name, node): &'a (String, Node), kinds: &[&'a str]| {
        if !node.is_none() {
            found.entry((what, name.as_str())).or_default().push(Declaration { node, kinds: kinds.to_vec() });
        }
    };
    for ron in layers.iter().filter_map(|layer| layer.ron.as_ref()) {
        for entry in ron.entries_in("variables").iter().take(limits::MAX_GAME_VARIABLES) {
            add("variable", entry, &[]);
        }
        for entry in ron.entries_in("cell_variables").iter().take(limits::MAX_CELL_VARIABLES) {
            add("cell variable", entry, &[]);
        }
        for entry @ (name, setting) in ron.entries_in("settings").iter().take(limits::MAX_TABLE_ENTRIES) {
            let is_built_in = has_levels && name == Setting::LEVEL;
            // An entry without a default only changes a setting from below.
            if setting.get("default").is_some() && !is_built_in {
                add("setting", entry, &[]);
            }
        }
        for entry @ (_, sprite) in ron.entries_in("sprites").iter().take(limits::MAX_SPRITES) {
            // An entry without these fields only recolours a sprite from below.
            if sprite.get("rows").or(sprite.get("like")).is_some() {
                add("sprite", entry, &[]);
            }
        }
        for entry @ (_, tune) in ron.entries_in("tunes").iter().take(limits::MAX_TUNES) {
            if tune.entries_in("voices").iter().any(|(_, voice)| voice.get("notes").is_some()) {
                add("tune", entry, &[]);
            }
        }
        for (name, kind) in ron.entries_in("kinds").iter().take(limits::MAX_KINDS) {
            let kinds = kind_with_ancestors(name, merged);
            for entry in kind.entries_in("variables").iter().take(limits::MAX_ENTITY_VARIABLES) {
                add("entity variable", entry, &kinds);
            }
        }
    }
    found
}

fn kind_with_ancestors<'a>(name: &'a str, merged: &'a Node) -> Vec<&'a str> {
    let parent = |name: &&'a str| merged.get("kinds")?.get(name)?.get("like")?.text().ok();
    std::iter::successors(Some(name), parent).take(limits::MAX_EXTENDS_DEPTH + 1).collect()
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
    let message = format!("the mods `{first}` and `{second}` both declare the {what} `{name}`, and would share it");
    let fix =
        format!("rename it in one of them; or, to share it, put `needs: [{first:?}]` in the mod.ron of `{second}`");
    upper.key_span(name).error(message).note(format!("`{first}` declares it at {}", lower.key_span(name))).note(fix)
}
