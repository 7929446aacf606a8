//! Warns about characters that no font has, and about images that will be drawn too large.

use std::collections::BTreeSet;

use unicode_normalization::UnicodeNormalization;

use crate::pack::assets::{Font, Images};
use crate::pack::looks::Look;
use crate::pack::ruleset::Rules;
use crate::pack::setup::Setup;
use crate::source::{Named, NodeData, Report};

const MAX_WARNINGS: usize = 8;
const MAX_LISTED: usize = 12;
/// The ruleset fields whose texts are never drawn, such as the names of files and keys.
const UNDRAWN_FIELDS: [&str; 10] =
    ["id", "map", "maps", "sheets", "palette", "sprites", "tunes", "actions", "keys", "extends"];

/// Warns about characters in the ruleset, the map's title or `in_scripts` that would be drawn as boxes.
pub fn lint_characters(setup: &Setup, font: &Font, in_scripts: Vec<Named>, report: &mut Report) {
    let mut texts = Vec::new();
    for ruleset in setup.rules.layers.iter().filter_map(|layer| layer.ron.as_ref()) {
        let fields = ruleset.entries().unwrap_or_default().iter();
        for (_, node) in fields.filter(|(name, _)| !UNDRAWN_FIELDS.contains(&name.as_str())) {
            texts.extend(node.descendants().into_iter().filter_map(|node| match &node.data {
                NodeData::Text(text) if !text.is_ascii() => Some(Named { name: text.clone(), span: node.span.clone() }),
                _ => None,
            }));
        }
    }
    let paths: BTreeSet<&str> = setup.rules.resources().map(|path| path.span.text()).collect();
    texts.retain(|text| !paths.contains(text.span.text()));
    texts.extend(in_scripts);
    texts.extend(setup.map.iter().map(|map| Named { name: map.title.clone(), span: map.file.span_at(1, 1) }));

    let mut reported = BTreeSet::new();
    let warning = |text: Named| {
        let lacking: Vec<char> = text.name.nfc().filter(|&c| font.lacks(c) && reported.insert(c)).collect();
        if lacking.is_empty() {
            return None;
        }
        let listed: Vec<String> =
            lacking.iter().take(MAX_LISTED).map(|&c| format!("{c} (U+{:04X})", u32::from(c))).collect();
        let more = if lacking.len() > MAX_LISTED { " and more" } else { "" };
        let message = format!("the font lacks {}{more}; a box is drawn for each", listed.join(", "));
        Some(text.span.warning(message).note("name a TTF or OTF file that has them in `window: (font: ..)`"))
    };
    for warning in texts.into_iter().filter_map(warning).take(MAX_WARNINGS) {
        report.add(warning);
    }
}

/// The widest that an image may be drawn without a warning. An entity often overhangs its cell, but a tile seldom does.
const MAX_TILE_CELLS: f64 = 1.5;
const MAX_ENTITY_CELLS: f64 = 2.5;

/// Warns about images that will cover their neighbours, because no `tile_size` says how large a cell is in them.
pub fn lint_image_sizes(rules: &Rules, images: &Images, report: &mut Report) {
    let mut looks: Vec<(&Look, &str, f64)> = Vec::new();
    for (_, kind) in rules.kinds.iter() {
        let max_cells = if kind.is_tile() { MAX_TILE_CELLS } else { MAX_ENTITY_CELLS };
        looks.extend(kind.all_looks().flat_map(Look::with_parts).map(|look| (look, kind.name.as_str(), max_cells)));
    }
    looks.extend(rules.presentation.window.backdrop.iter().map(|look| (look, "backdrop", MAX_TILE_CELLS)));
    let mut reported = BTreeSet::new();
    for (look, name, max_cells) in looks.into_iter().filter(|(look, ..)| !look.has_tile_size) {
        for &id in look.all_frames().flatten() {
            let source = &rules.presentation.images[id];
            let sprite = images.get(id);
            let width = sprite.image.width;
            let cells = f64::from(width) * look.scale.min(1.0) / f64::from(sprite.tile_size);
            let file = &source.origin.name().name;
            if cells > max_cells && source.cut.tile_size.is_none() && reported.insert(file) {
                let message =
                    format!("{file} is {width} pixels wide, so `{name}` is drawn {} cells wide", cells.round());
                let fix = format!(
                    "to fit it to one cell, give its look `tile_size: {width}`, or the `window` if all images have that size; \
                    to keep it large, give the look `tile_size: {}`",
                    sprite.tile_size
                );
                report.add(source.span.warning(message).note(fix));
            }
        }
    }
}
