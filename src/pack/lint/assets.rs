//! Characters that would be drawn as boxes.

use std::collections::BTreeSet;

use unicode_normalization::UnicodeNormalization;

use crate::pack::assets::{Font, Images};
use crate::pack::looks::Look;
use crate::pack::ruleset::Rules;
use crate::pack::setup::Setup;
use crate::source::{Data, Named, Node, Report};

const MAX_WARNINGS: usize = 8;
const MAX_LISTED: usize = 12;
/// Their texts are names of files, keys and other things that are never drawn.
const UNSHOWN_FIELDS: [&str; 7] = ["id", "map", "maps", "sheets", "actions", "keys", "extends"];

pub fn review_characters(setup: &Setup, font: &Font, in_scripts: Vec<Named>, report: &mut Report) {
    let mut texts = Vec::new();
    for ruleset in setup.rules.layers.iter().filter_map(|layer| layer.ron.as_ref()) {
        let fields = ruleset.entries().unwrap_or_default().iter();
        for (_, node) in fields.filter(|(name, _)| !UNSHOWN_FIELDS.contains(&name.as_str())) {
            gather_texts(node, &mut texts);
        }
    }
    let paths: BTreeSet<&str> = setup.rules.resources().map(|path| path.span.text()).collect();
    texts.retain(|text| !paths.contains(text.span.text()));
    texts.extend(in_scripts);
    texts.extend(setup.map.iter().map(|map| Named { name: map.title.clone(), span: map.file.span_at(1, 1) }));

    let mut told = BTreeSet::new();
    let warning = |text: Named| {
        let lacking: Vec<char> = text.name.nfc().filter(|&it| font.lacks(it) && told.insert(it)).collect();
        if lacking.is_empty() {
            return None;
        }
        let listed: Vec<String> =
            lacking.iter().take(MAX_LISTED).map(|&it| format!("{it} (U+{:04X})", u32::from(it))).collect();
        let more = if lacking.len() > MAX_LISTED { " and more" } else { "" };
        let message = format!("the font lacks {}{more}; a box is drawn for each", listed.join(", "));
        Some(text.span.warning(message).note("name a TTF or OTF file that has them in `window: (font: ..)`"))
    };
    for warning in texts.into_iter().filter_map(warning).take(MAX_WARNINGS) {
        report.add(warning);
    }
}

fn gather_texts(node: &Node, found: &mut Vec<Named>) {
    match &node.data {
        Data::Text(text) if !text.is_ascii() => found.push(Named { name: text.clone(), span: node.span.clone() }),
        Data::List(items) => items.iter().for_each(|item| gather_texts(item, found)),
        Data::Table(entries) => entries.iter().for_each(|(_, entry)| gather_texts(entry, found)),
        _ => {}
    }
}

/// In cells. A figure often stands a little over its cell, and a tile seldom.
const WIDEST_TILE: f64 = 1.5;
const WIDEST_ENTITY: f64 = 2.5;

pub fn review_image_sizes(rules: &Rules, images: &Images, report: &mut Report) {
    let mut looks: Vec<(&Look, &str, f64)> = Vec::new();
    for (_, kind) in rules.kinds.iter() {
        let widest = if kind.is_tile() { WIDEST_TILE } else { WIDEST_ENTITY };
        looks.extend(kind.all_looks().map(|look| (look, kind.name.as_str(), widest)));
    }
    looks.extend(rules.presentation.window.backdrop.iter().map(|look| (look, "backdrop", WIDEST_TILE)));
    let mut told = BTreeSet::new();
    for (look, name, widest) in looks.into_iter().filter(|(look, ..)| !look.has_tile_size) {
        for &id in look.all_frames().flatten() {
            let source = &rules.presentation.images[id];
            let sprite = images.get(id);
            let width = sprite.image.width;
            let cells = f64::from(width) * look.scale.min(1.0) / f64::from(sprite.tile_size);
            if cells > widest && source.cut.tile_size.is_none() && told.insert(&source.file.name) {
                let file = &source.file.name;
                let message =
                    format!("{file} is {width} pixels wide, so `{name}` is drawn {} cells wide", cells.round());
                let cure = format!(
                    "to fit it to one cell, give its look `tile_size: {width}`, or the `window` if all images are so; \
                    to keep it large, give the look `tile_size: {}`",
                    sprite.tile_size
                );
                report.add(source.span.warning(message).note(cure));
            }
        }
    }
}
