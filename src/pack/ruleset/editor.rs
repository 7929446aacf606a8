//! A ruleset's `editor`: what the level editor cannot tell from the legend.

use crate::limits;
use crate::pack::gameplay::Kinds;
use crate::pack::load::{Layer, Layers};
use crate::pack::looks::Autotile;
use crate::pack::maps::{MapRules, one_character};
use crate::source::{Data, Diagnostic, Fields, Node};
use crate::world::KindSet;

#[derive(Debug)]
pub struct EditorRules {
    pub brushes: Vec<Brush>,
    /// Of each, a map has only one.
    pub singles: Vec<KindSet>,
}

/// Several characters that are painted as one, and chosen by their neighbours.
#[derive(Debug)]
pub struct Brush {
    pub name: String,
    /// Each with the sides that it joins, as the bits of `Pieces`. There is at least one.
    pub pieces: Vec<(char, usize)>,
}

impl EditorRules {
    pub fn read(fields: &mut Fields, kinds: &Kinds, map: &MapRules, layers: &Layers) -> EditorRules {
        let mut brushes = fields.table("brushes", limits::TABLE_ENTRIES, |_, name, node| {
            let mut pieces = Vec::new();
            for (glyph, sides) in node.entries()?.iter().filter(|(_, sides)| !matches!(sides.data, Data::None)) {
                pieces.extend(unless_outdated(read_piece(glyph, sides, map), sides, layers)?);
            }
            Ok(Brush { name: name.to_owned(), pieces })
        });
        brushes.retain(|brush| !brush.pieces.is_empty());
        let group = |name: &Node| {
            unless_outdated(kinds.group(name.text()?).map_err(|cause| name.span.error(cause)), name, layers)
        };
        let singles = match fields.get("single", |node| node.list(group)) {
            Some(groups) => groups.into_iter().flatten().collect(),
            None => kinds.steered_by(|_| true).iter().map(KindSet::from).collect(),
        };
        EditorRules { brushes, singles }
    }
}

fn read_piece(glyph: &str, sides: &Node, map: &MapRules) -> Result<(char, usize), Diagnostic> {
    let place = sides.key_span(glyph);
    let character = one_character(glyph, &place)?;
    if map.legend.iter().all(|&(known, _)| known != character) {
        return Err(place.error(format!("`{glyph}` is not in `map.legend`")));
    }
    Ok((character, Autotile::bits_of(sides.text()?).map_err(|cause| sides.span.error(cause))?))
}

/// A higher layer may have removed what it names, which then drops out.
fn unless_outdated<T>(read: Result<T, Diagnostic>, node: &Node, layers: &Layers) -> Result<Option<T>, Diagnostic> {
    let changes_names =
        |layer: &Layer| layer.ron.as_ref().is_some_and(|ron| ron.get("map").or(ron.get("kinds")).is_some());
    let is_outdated = layers[node.layer + 1..].iter().any(changes_names);
    if is_outdated { Ok(read.ok()) } else { read.map(Some) }
}
