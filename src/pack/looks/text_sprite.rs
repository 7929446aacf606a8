//! Reads a ruleset's `sprites`: images that are written as rows of characters.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::colour::Colour;
use super::palette::{Palette, TRANSPARENT, read_character};
use super::sheets::{Region, SheetFrame, parse_run, read_pixel_size};
use super::sprite_rows::{SpriteRows, frames};
use crate::limits;
use crate::pack::load::Layers;
use crate::source::{Diagnostic, Fields, LayerId, Named, Node, plain_name, printable, unknown_name};

/// A sprite with its colours filled in. It is used like a sheet that has one column of frames.
#[derive(Debug)]
pub struct TextSprite {
    pub name: Named,
    /// The size of one frame, in pixels.
    pub width: i32,
    pub height: i32,
    /// The pixels of all the frames, in reading order.
    pub pixels: Vec<[u8; 4]>,
    pub tile_size: i32,
    /// The layer that wrote the rows.
    pub layer: LayerId,
    frame_names: Vec<String>,
}

/// Each sprite by its name. A broken one keeps its error, so that the looks that use it report nothing more.
pub type TextSprites = BTreeMap<String, Result<Arc<TextSprite>, Diagnostic>>;

pub fn read_sprites(ruleset: &mut Fields, layers: &Layers) -> TextSprites {
    let palette = Palette::read(ruleset, layers);
    let all = ruleset.node.get("sprites");
    let mut pixels_left = limits::MAX_SPRITE_PIXELS_TOTAL;
    let sprites = ruleset.table("sprites", limits::MAX_SPRITES, |ruleset, name, node| {
        ruleset.nested(node, |fields| {
            for key in ["like", "rows", "palette", "names", "tile_size"] {
                fields.get(key, Ok);
            }
        });
        let sprite = plain_name("sprite", name, node).and_then(|name| {
            let definition = Definition::of(node, all.unwrap_or(node))?;
            TextSprite::read(name, &definition, &palette, &mut pixels_left)
        });
        ruleset.report_if_err(sprite.as_ref().map_err(Diagnostic::clone));
        Ok((name.to_owned(), sprite.map(Arc::new)))
    });
    sprites.into_iter().collect()
}

impl TextSprite {
    fn read(
        name: Named,
        definition: &Definition,
        palette: &Palette,
        pixels_left: &mut usize,
    ) -> Result<TextSprite, Diagnostic> {
        let missing = || name.span.error("a sprite needs `rows`, or `like` with the name of another sprite");
        let node = definition.field("rows").ok_or_else(missing)?;
        let too_many = format!("the sprites are past the limit of {} pixels in all", limits::MAX_SPRITE_PIXELS_TOTAL);
        // The characters are counted before they are read, so that many copies of a large broken sprite take no time.
        let drawn = node.items().iter().filter_map(|row| row.text().ok()).flat_map(str::chars);
        let count = drawn.filter(|character| !character.is_whitespace()).take(*pixels_left + 1).count();
        // Each copy reads the palettes of its originals again, so their colours count too.
        let colours: usize = definition.values("palette").map(|node| node.entries().map_or(0, <[_]>::len)).sum();
        let left = pixels_left.checked_sub(count.max(colours));
        *pixels_left = left.unwrap_or(0);
        left.ok_or_else(|| name.span.error(too_many))?;

        let rows = SpriteRows::read(node)?;
        let pixels = paint(&rows, definition.own_colours(palette)?, palette)?;
        let (width, height) = (rows.width as i32, rows.height as i32);
        let tile_size = definition.field("tile_size").map(read_pixel_size).transpose()?.unwrap_or(width.max(height));
        let frame_names = definition.field("names").map(|names| read_frame_names(names, rows.frames.len()));
        let frame_names = frame_names.transpose()?.unwrap_or_default();
        Ok(TextSprite { name, width, height, pixels, tile_size, layer: node.layer, frame_names })
    }

    pub fn frame_count(&self) -> i32 {
        self.pixels.len() as i32 / (self.width * self.height)
    }

    /// Parses what follows the colon in `SPRITE:FRAME`: a name, `5`, or a run such as `4-7`. `None` means all frames.
    pub fn parse_frames(&self, written: Option<&str>) -> Result<Vec<SheetFrame>, String> {
        let count = self.frame_count();
        let numbers = written.map_or(Ok(0..=count - 1), |written| self.parse_numbers(written))?;
        if *numbers.end() >= count {
            return Err(format!("the sprite `{}` has {}, counted from 0", self.name.name, frames(count as usize)));
        }
        let region = |number| Region { x: 0, y: number * self.height, width: self.width, height: self.height };
        Ok(numbers.map(region).map(SheetFrame::Region).collect())
    }

    fn parse_numbers(&self, written: &str) -> Result<RangeInclusive<i32>, String> {
        let named = self.frame_names.iter().position(|name| name == written).map(|index| index as i32);
        match named.or_else(|| written.trim().parse().ok().filter(|&number| number >= 0)) {
            Some(number) => Ok(number..=number),
            None => parse_run(written)
                .unwrap_or_else(|| Err(unknown_name("frame", written, self.frame_names.iter().map(String::as_str)))),
        }
    }
}

/// A sprite's entry in `sprites`, followed by the entries that it copies through `like`.
struct Definition<'a>(Vec<&'a Node>);

impl<'a> Definition<'a> {
    fn of(entry: &'a Node, sprites: &'a Node) -> Result<Definition<'a>, Diagnostic> {
        let mut chain = vec![entry];
        while let Some(like) = chain[chain.len() - 1].get_present("like") {
            let name = like.text()?;
            let known = sprites.entries()?.iter().filter(|(_, node)| !node.is_none()).map(|(name, _)| name.as_str());
            let next = sprites.get_present(name).ok_or_else(|| like.span.error(unknown_name("sprite", name, known)))?;
            if chain.iter().any(|&earlier| std::ptr::eq(earlier, next)) {
                return Err(like.span.error(format!("`like` leads in a circle, back to the sprite `{name}`")));
            }
            if chain.len() > limits::MAX_EXTENDS_DEPTH {
                return Err(like
                    .span
                    .error(format!("past the limit of {} steps of `like`", limits::MAX_EXTENDS_DEPTH)));
            }
            chain.push(next);
        }
        Ok(Definition(chain))
    }

    /// The values of a field, nearest first. A layer that adds `like` to a sprite discards what lower layers wrote.
    fn values(&self, key: &str) -> impl Iterator<Item = &'a Node> {
        self.0.iter().filter_map(move |entry| entry.get_present(key).filter(|value| Definition::counts(entry, value)))
    }

    /// Whether a field of `entry` still applies. It does not if it is older than a `like` that replaced the rows.
    fn counts(entry: &Node, value: &Node) -> bool {
        let is_newer = |like: &Node| value.descendants().iter().any(|node| node.layer >= like.layer);
        let drew_rows_below = |like: &&Node| entry.get_present("rows").is_some_and(|rows| rows.layer < like.layer);
        entry.get_present("like").filter(drew_rows_below).is_none_or(is_newer)
    }

    fn field(&self, key: &str) -> Option<&'a Node> {
        self.values(key).next()
    }

    /// The colours in the sprite's own `palette`, and in those of the sprites that it copies.
    fn own_colours(&self, shared: &Palette) -> Result<BTreeMap<char, Colour>, Diagnostic> {
        let mut colours = BTreeMap::new();
        for palette in self.values("palette") {
            if let Some((_, node)) = palette.entries()?.get(limits::MAX_PALETTE_COLOURS) {
                return Err(node.span.error(format!("past the limit of {} colours", limits::MAX_PALETTE_COLOURS)));
            }
            for (key, node) in palette.entries()?.iter().filter(|(_, node)| !node.is_none()) {
                colours.entry(read_character(key, node)?).or_insert(shared.read_entry(node)?);
            }
        }
        Ok(colours)
    }
}

fn paint(rows: &SpriteRows, mut colours: BTreeMap<char, Colour>, shared: &Palette) -> Result<Vec<[u8; 4]>, Diagnostic> {
    colours.insert(TRANSPARENT, Colour([0; 4]));
    let mut pixels = Vec::new();
    for &(row, text) in rows.frames.iter().flatten() {
        for (offset, character) in text.char_indices() {
            if let Some(colour) = colours.get(&character) {
                pixels.push(colour.0);
                continue;
            }
            let written = &text[offset..offset + character.len_utf8()];
            let unknown = || {
                let fix = format!("add it to the `palette` of the sprite or the ruleset, as in `{written:?}: \"red\"`");
                row.span_of_part(written).error(format!("no palette has a colour for `{written}`")).note(fix)
            };
            let colour = shared.colour(character, row.layer)?.ok_or_else(unknown)?;
            colours.insert(character, colour);
            pixels.push(colour.0);
        }
    }
    Ok(pixels)
}

fn read_frame_names(node: &Node, frame_count: usize) -> Result<Vec<String>, Diagnostic> {
    let names = node.list(Node::string)?;
    if let Some(index) = (0..names.len()).find(|&index| names[..index].contains(&names[index])) {
        return Err(node.items()[index].span.error(format!("two frames are named `{}`", printable(&names[index], 60))));
    }
    if names.len() != frame_count {
        let span = node.items().get(frame_count).map_or(&node.span, |extra| &extra.span);
        return Err(span.error(format!("the sprite has {}, but `names` has {}", frames(frame_count), names.len())));
    }
    Ok(names)
}
