//! What stands between the levels of a file whose levels are added, moved or deleted.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::level::{Level, part_of};
use super::notation::Notation;
use crate::source::TextPart;

/// Levels are named by their place in the old file. A new one has none.
pub struct Gaps<'a> {
    text: &'a str,
    levels: &'a [Level<'a>],
    usual: String,
    /// Text between levels, such as a comment, by the next level that remains. Each is written once.
    remarks: BTreeMap<Option<usize>, Vec<Range<usize>>>,
}

impl<'a> Gaps<'a> {
    pub fn new(
        text: &'a str,
        levels: &'a [Level<'a>],
        remaining: impl Iterator<Item = usize>,
        notation: &dyn Notation,
    ) -> Gaps<'a> {
        let remaining: BTreeSet<usize> = remaining.collect();
        let mut gaps = Gaps { text, levels, usual: notation.between_levels(), remarks: BTreeMap::new() };
        for level in 1..levels.len() {
            let remark = text[gaps.above(level)].trim();
            if !remark.is_empty() {
                let next = remaining.range(level..).next().copied();
                gaps.remarks.entry(next).or_default().push(part_of(text, remark));
            }
        }
        gaps
    }

    pub fn take_remarks_above(&mut self, level: Option<usize>) -> Vec<TextPart> {
        let remarks = level.and_then(|level| self.remarks.remove(&Some(level))).unwrap_or_default();
        remarks.into_iter().flat_map(|remark| [TextPart::Kept(remark), self.usual()]).collect()
    }

    /// The gap that the lower level had above it, unless that is too little to part it from a new neighbour.
    pub fn between(&mut self, upper: Option<usize>, lower: Option<usize>) -> Vec<TextPart> {
        let Some(level) = lower.filter(|&level| level > 0) else { return vec![self.usual()] };
        let gap = self.above(level);
        let is_blank = self.text[gap.clone()].trim().is_empty();
        let has_empty_line = self.text[gap.clone()].matches('\n').count() >= 2;
        let remarks = self.take_remarks_above(lower);
        let can_stay = if upper == Some(level - 1) {
            is_blank || !remarks.is_empty()
        } else {
            is_blank && has_empty_line && remarks.is_empty()
        };
        if can_stay { vec![TextPart::Kept(gap)] } else { [vec![self.usual()], remarks].concat() }
    }

    pub fn after_last(mut self) -> Vec<TextPart> {
        let remarks = self.remarks.remove(&None).unwrap_or_default();
        remarks.into_iter().flat_map(|remark| [self.usual(), TextPart::Kept(remark)]).collect()
    }

    fn above(&self, level: usize) -> Range<usize> {
        self.levels[level - 1].whole.end..self.levels[level].whole.start
    }

    fn usual(&self) -> TextPart {
        TextPart::New(self.usual.clone())
    }
}
