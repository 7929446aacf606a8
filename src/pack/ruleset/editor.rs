//! Reads a ruleset's `editor`: what the level editor cannot work out from the map's legend.

use crate::limits;
use crate::pack::gameplay::Kinds;
use crate::pack::load::{Layer, Layers};
use crate::pack::looks::Autotile;
use crate::pack::maps::{MapRules, parse_character};
use crate::source::{Diagnostic, Fields, Node};
use crate::world::KindSet;

#[derive(Debug)]
pub struct EditorRules {
    pub brushes: Vec<Brush>,
    /// Groups of kinds of which a map has only one, such as the player.
    pub singles: Vec<KindSet>,
}

/// A set of map characters that is painted as one tool, such as wall pieces. The neighbours decide which is used.
#[derive(Debug)]
pub struct Brush {
    pub name: String,
    /// Each character, with the sides that it joins as `Autotile::side_bit`s. There is at least one.
    pub pieces: Vec<(char, usize)>,
}

impl EditorRules {
    pub fn read(fields: &mut Fields, kinds: &Kinds, map: &MapRules, layers: &Layers) -> EditorRules {
        let mut brushes = fields.table("brushes", limits::MAX_TABLE_ENTRIES, |_, name, node| {
            let mut pieces = Vec::new();
            for (glyph, sides) in node.entries()?.iter().filter(|(_, sides)| !sides.is_none()) {
                pieces.extend(skip_if_outdated(read_piece(glyph, sides, map), sides, layers)?);
            }
            Ok(Brush { name: name.to_owned(), pieces })
        });
        brushes.retain(|brush| !brush.pieces.is_empty());
        let group = |name: &Node| {
            skip_if_outdated(kinds.group(name.text()?).map_err(|cause| name.span.error(cause)), name, layers)
        };
        let singles = match fields.get("single", |node| node.list(group)) {
            Some(groups) => groups.into_iter().flatten().collect(),
            None => kinds.steered_by(|_| true).iter().map(KindSet::from).collect(),
        };
        EditorRules { brushes, singles }
    }
}

fn read_piece(glyph: &str, sides: &Node, map: &MapRules) -> Result<(char, usize), Diagnostic> {
    let span = sides.key_span(glyph);
    let character = parse_character(glyph, &span)?;
    if map.legend.iter().all(|&(known, _)| known != character) {
        return Err(span.error(format!("`{glyph}` is not in `map.legend`")));
    }
    Ok((character, sides.parse_text(Autotile::parse_sides)?))
}

/// Turns an error into `None` if a layer above `node` changes `map` or `kinds`, and so may have removed what it names.
fn skip_if_outdated<T>(result: Result<T, Diagnostic>, node: &Node, layers: &Layers) -> Result<Option<T>, Diagnostic> {
    let changes_names =
        |layer: &Layer| layer.ron.as_ref().is_some_and(|ron| ron.get("map").or(ron.get("kinds")).is_some());
    let is_outdated = layers[node.layer + 1..].iter().any(changes_names);
    if is_outdated { Ok(result.ok()) } else { result.map(Some) }
}
