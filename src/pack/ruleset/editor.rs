//! Reads a ruleset's `editor`: what the level editor cannot work out from the map's legend.

use crate::limits;
use crate::pack::gameplay::Kinds;
use crate::pack::load::{Layer, Layers};
use crate::pack::looks::Autotile;
use crate::pack::maps::{MapRules, parse_character};
use crate::source::{Diagnostic, Fields, Node, Span};
use crate::world::{GridSize, KindId, KindSet};

/// The width and height of a new map, unless the ruleset gives them.
const DEFAULT_SIZE: (i32, i32) = (11, 11);

#[derive(Debug)]
pub struct EditorRules {
    pub brushes: Vec<Brush>,
    /// Groups of kinds of which a map has only one, such as the player.
    pub singles: Vec<KindSet>,
    /// The character that a new map has all round its edge.
    pub border: Option<char>,
    /// The width and height of a new map, in cells.
    pub size: (i32, i32),
    /// What the palette says about each kind.
    pub about: Vec<(KindId, String)>,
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
        let border = fields
            .get("border", |node| skip_if_outdated(legend_character(node.text()?, &node.span, map), node, layers));
        let about = fields.table("about", limits::MAX_KINDS, |_, name, node| {
            let kind = kinds.named(name).map_err(|cause| node.key_span(name).error(cause));
            Ok(skip_if_outdated(kind, node, layers)?.zip(Some(node.string()?)))
        });
        EditorRules {
            brushes,
            singles,
            border: border.flatten(),
            size: fields.get("size", read_size).unwrap_or(DEFAULT_SIZE),
            about: about.into_iter().flatten().collect(),
        }
    }
}

fn read_size(node: &Node) -> Result<(i32, i32), Diagnostic> {
    let [width, height] = node.list(|side| side.integer(3..=i32::MAX.into()))?[..] else {
        return Err(node.expected("a width and a height in cells, such as (19, 15)"));
    };
    let size = GridSize::new(width, height, (false, false)).map_err(|cause| node.span.error(cause))?;
    Ok((size.width, size.height))
}

fn read_piece(glyph: &str, sides: &Node, map: &MapRules) -> Result<(char, usize), Diagnostic> {
    Ok((legend_character(glyph, &sides.key_span(glyph), map)?, sides.parse_text(Autotile::parse_sides)?))
}

fn legend_character(glyph: &str, span: &Span, map: &MapRules) -> Result<char, Diagnostic> {
    let character = parse_character(glyph, span)?;
    if map.legend.iter().all(|&(known, _)| known != character) {
        return Err(span.error(format!("`{glyph}` is not in `map.legend`")));
    }
    Ok(character)
}

/// Turns an error into `None` if a layer above `node` changes `map` or `kinds`, and so may have removed what it names.
fn skip_if_outdated<T>(result: Result<T, Diagnostic>, node: &Node, layers: &Layers) -> Result<Option<T>, Diagnostic> {
    let changes_names =
        |layer: &Layer| layer.ron.as_ref().is_some_and(|ron| ron.get("map").or(ron.get("kinds")).is_some());
    let is_outdated = layers[node.layer + 1..].iter().any(changes_names);
    if is_outdated { Ok(result.ok()) } else { result.map(Some) }
}
