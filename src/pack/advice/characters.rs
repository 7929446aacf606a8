//! Characters that would be drawn as boxes.

use std::collections::BTreeSet;

use unicode_normalization::UnicodeNormalization;

use crate::pack::assets::Font;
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
