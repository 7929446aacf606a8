//! Warns about text sprites that nothing shows, and about colours that a sprite's rows do not use.

use rustc_hash::FxHashSet;

use crate::limits;
use crate::pack::looks::ImageOrigin;
use crate::pack::ruleset::Rules;
use crate::source::{Node, NodeData, Report, did_you_mean};
use crate::world::Way;

/// The fields whose texts name images.
const IMAGE_FIELDS: [&str; 7] = ["frames", "top", "pieces", "junctions", "image", "icons", "icon"];

pub fn lint_unused_sprites(rules: &Rules, report: &mut Report) {
    let rons = || rules.layers.iter().filter_map(|layer| layer.ron.as_ref());
    let sprites: Vec<&(String, Node)> =
        rons().flat_map(|ron| ron.entries_in("sprites").iter().take(limits::MAX_SPRITES)).collect();
    if sprites.is_empty() {
        return;
    }
    // A use in any layer counts, so that a mod which changes a look does not make the game's own sprite unused.
    let mut used = FxHashSet::default();
    rons().for_each(|ron| gather_sprite_names(ron, false, &mut used));
    used.extend(sprites.iter().filter_map(|(_, sprite)| sprite.get("like")?.string().ok()));
    used.extend(rules.presentation.images.iter().filter_map(|image| match &image.origin {
        ImageOrigin::Sprite(sprite) => Some(sprite.name.name.clone()),
        ImageOrigin::File(_) => None,
    }));
    for (name, node) in sprites.iter().copied().filter(|(_, node)| !node.is_none()) {
        if report.diagnostics.len() >= Report::MAX_PER_LEVEL {
            return;
        }
        let below = sprites.iter().filter(|(_, other)| other.layer < node.layer).map(|(name, _)| name.as_str());
        // A parent may have sprites that only its other children use.
        let is_own = rules.layers[node.layer].ruleset == rules.name || rules.layers[node.layer].is_patch;
        if is_own && !used.contains(name) && below.clone().all(|known| known != name) {
            let message = format!("nothing uses the sprite `{name}`{}", did_you_mean(name, below));
            report.add(node.key_span(name).warning(message));
        }
        lint_unused_colours(name, node, &sprites, report);
    }
}

/// Warns if a recolouring names a character that is not in the sprite, because it then changes nothing.
fn lint_unused_colours(name: &str, entry: &Node, sprites: &[&(String, Node)], report: &mut Report) {
    if entry.get("rows").is_some() || entry.get("palette").is_none() {
        return;
    }
    let latest = |name: &str, key: &str| {
        let entries = sprites.iter().rev().filter(|(other, node)| other == name && node.layer <= entry.layer);
        entries.filter_map(|(_, node)| node.get_present(key)).next()
    };
    let chain = std::iter::successors(Some(name), |name| latest(name, "like")?.text().ok());
    let rows: Vec<&Node> = chain.take(limits::MAX_EXTENDS_DEPTH + 1).filter_map(|name| latest(name, "rows")).collect();
    let texts = rows.iter().flat_map(|rows| rows.items()).filter_map(|row| row.text().ok());
    let drawn: FxHashSet<char> = texts.flat_map(str::chars).collect();
    for (key, colour) in entry.entries_in("palette").iter().take(limits::MAX_PALETTE_COLOURS) {
        if !drawn.is_empty() && key.parse().is_ok_and(|character| !drawn.contains(&character)) {
            report.add(colour.key_span(key).warning(format!("the sprite `{name}` has no pixel `{key}` to recolour")));
        }
    }
}

fn gather_sprite_names(node: &Node, is_image: bool, found: &mut FxHashSet<String>) {
    match &node.data {
        NodeData::Text(text) if is_image => {
            let name = text.split(':').next().unwrap_or_default();
            found.extend(Way::STRAIGHT.map(|way| name.replace("{way}", way.name())));
        }
        NodeData::List(items) => items.iter().for_each(|item| gather_sprite_names(item, is_image, found)),
        NodeData::Table(entries) => {
            for (key, entry) in entries {
                gather_sprite_names(entry, is_image || IMAGE_FIELDS.contains(&key.as_str()), found);
            }
        }
        _ => {}
    }
}
