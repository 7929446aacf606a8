//! Writes what stands around the levels of a file: its header, its footer, and the free-standing text between them.

use std::ops::Range;

use super::level::Level;
use super::notation::Notation;
use super::placing::place_texts;
use crate::source::TextPart;

/// A stretch of the new file that has white space, or nothing, on each side.
#[derive(Clone)]
enum Block {
    Header(Range<usize>),
    Text(Range<usize>),
    Footer(Range<usize>),
    /// A level, with its index in the new file and its text in the old one. An added level has no old text.
    Level(usize, Option<Range<usize>>),
}

impl Block {
    fn old_range(&self) -> Option<&Range<usize>> {
        match self {
            Block::Header(range) | Block::Text(range) | Block::Footer(range) => Some(range),
            Block::Level(_, range) => range.as_ref(),
        }
    }
}

/// The old file, seen as levels with gaps between them.
pub struct Gaps<'a> {
    text: &'a str,
    levels: &'a [Level<'a>],
    notation: &'a dyn Notation,
    /// The header, each level, each text between levels and the footer, in the old file's order.
    old_blocks: Vec<Range<usize>>,
    /// Each text between levels, with the index of the level below it.
    texts: Vec<(usize, Range<usize>)>,
}

impl<'a> Gaps<'a> {
    /// `levels` must not be empty.
    pub fn new(text: &'a str, levels: &'a [Level<'a>], notation: &'a dyn Notation) -> Gaps<'a> {
        let header = notation.text_in(0..levels[0].whole.start);
        let mut old_blocks = vec![0..header.map_or(0, |header| header.end), levels[0].whole.clone()];
        let mut texts = Vec::new();
        for (above, pair) in levels.windows(2).enumerate() {
            if let Some(range) = notation.text_in(pair[0].whole.end..pair[1].whole.start) {
                texts.push((above + 1, range.clone()));
                old_blocks.push(range);
            }
            old_blocks.push(pair[1].whole.clone());
        }
        let footer = notation.text_in(levels[levels.len() - 1].whole.end..text.len());
        old_blocks.push(footer.map_or(text.len(), |footer| footer.start)..text.len());
        Gaps { text, levels, notation, old_blocks, texts }
    }

    /// The parts of the whole new file. `origins` has the old index of each of its levels, which `parts_of_level` writes.
    pub fn around(&self, origins: &[Option<usize>], parts_of_level: impl Fn(usize) -> Vec<TextPart>) -> Vec<TextPart> {
        let blocks = self.new_blocks(origins);
        let mut parts = Vec::new();
        for (index, block) in blocks.iter().enumerate() {
            if index > 0 {
                parts.push(self.space_between(&blocks[index - 1], block));
            }
            match block {
                Block::Level(level, _) => parts.extend(parts_of_level(*level)),
                _ => parts.extend(block.old_range().cloned().map(TextPart::Kept)),
            }
        }
        parts
    }

    fn new_blocks(&self, origins: &[Option<usize>]) -> Vec<Block> {
        let positions = place_texts(origins, &Vec::from_iter(self.texts.iter().map(|&(below, _)| below)));
        let mut texts = positions.into_iter().zip(&self.texts).peekable();
        let mut blocks = vec![Block::Header(self.old_blocks[0].clone())];
        for index in 0..=origins.len() {
            while let Some((_, (_, range))) = texts.next_if(|&(position, _)| position == index) {
                blocks.push(Block::Text(range.clone()));
            }
            if let Some(origin) = origins.get(index) {
                blocks.push(Block::Level(index, origin.map(|origin| self.levels[origin].whole.clone())));
            }
        }
        blocks.push(Block::Footer(self.old_blocks[self.old_blocks.len() - 1].clone()));
        blocks
    }

    /// Keeps the old white space, unless that is too little to part two blocks that were not neighbours.
    fn space_between(&self, upper: &Block, lower: &Block) -> TextPart {
        let below_upper = upper.old_range().and_then(|range| self.old_space_below(range));
        let above_lower = lower.old_range().and_then(|range| self.old_space_above(range));
        let were_neighbours = below_upper == above_lower;
        let (space, is_at_an_end) = match (upper, lower) {
            (Block::Header(header), _) => (below_upper, header.is_empty()),
            (_, Block::Footer(footer)) => (above_lower, footer.is_empty()),
            (Block::Text(_), Block::Level(..)) => (below_upper, false),
            // The space below the header stays there when the first level moves.
            _ if lower.old_range() == Some(&self.levels[0].whole) => (None, false),
            _ => (above_lower, false),
        };
        match space {
            Some(space) if were_neighbours || is_at_an_end || self.notation.parts_levels(&self.text[space.clone()]) => {
                TextPart::Kept(space)
            }
            _ => TextPart::New(self.notation.between_levels()),
        }
    }

    fn old_space_above(&self, block: &Range<usize>) -> Option<Range<usize>> {
        let above = self.old_blocks.get(self.old_index(block).checked_sub(1)?)?;
        Some(above.end..block.start)
    }

    fn old_space_below(&self, block: &Range<usize>) -> Option<Range<usize>> {
        Some(block.end..self.old_blocks.get(self.old_index(block) + 1)?.start)
    }

    fn old_index(&self, block: &Range<usize>) -> usize {
        self.old_blocks.partition_point(|other| (other.start, other.end) < (block.start, block.end))
    }
}
