//! Images that will bury their neighbours, because nothing says how large a cell is in them.

use std::collections::BTreeSet;

use crate::pack::assets::Images;
use crate::pack::looks::Look;
use crate::pack::ruleset::Rules;
use crate::source::Report;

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
