//! What can be painted, and what painting, erasing and pasting do to a level. All of it follows from the legend.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::brush_fitting::{BrushCells, ways_in};
use super::grid::{CharGrid, MISSING_CELL, cells_of};
use super::shapes::Mirror;
use crate::pack::{Autotile, Brush, Rules};
use crate::source::name_as_words;
use crate::view::Rect;
use crate::world::{AROUND, Cell, KindId, KindSet, Way};

/// What a tool paints with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    Glyph(char),
    /// One of the ruleset's brushes, by index. It chooses each cell's piece to fit the neighbours.
    Brush(usize),
    Eraser,
}

/// Answers what a legend's characters mean, and paints with them. The legend must not be empty.
pub struct Palette<'a> {
    pub rules: &'a Rules,
    /// How often the level uses each character. Of characters that mean the same, the most used is preferred.
    use_counts: FxHashMap<char, usize>,
}

impl<'a> Palette<'a> {
    pub fn new(rules: &'a Rules) -> Palette<'a> {
        Palette { rules, use_counts: FxHashMap::default() }
    }

    /// Makes a palette that prefers the synonyms which `grid` uses, such as `-` or a space for a floor.
    pub fn for_level(rules: &'a Rules, grid: &CharGrid) -> Palette<'a> {
        let mut palette = Palette::new(rules);
        for (_, character) in grid.cells() {
            *palette.use_counts.entry(character).or_default() += 1;
        }
        palette
    }

    /// Describes a character, as in "Crate on plate".
    pub fn name_of(&self, character: char) -> String {
        let Some(kinds) = self.rules.map.kinds_of(character) else { return "Unknown".to_owned() };
        let mut kinds: Vec<_> = kinds.iter().map(|&kind| &self.rules.kinds[kind]).collect();
        kinds.sort_by_key(|kind| Reverse(kind.layer));
        let names: Vec<&str> = kinds.iter().map(|kind| kind.name.as_str()).collect();
        if names.is_empty() { "Empty".to_owned() } else { name_as_words(&names.join(" on ")) }
    }

    /// The kinds that a character puts in its cell. The list is empty if the legend lacks the character.
    pub fn kinds_of(&self, character: char) -> &'a [KindId] {
        self.rules.map.kinds_of(character).unwrap_or_default()
    }

    /// The kind on the highest layer among those that a character stands for.
    pub fn top_kind_of(&self, character: char) -> Option<KindId> {
        self.kinds_of(character).iter().copied().max_by_key(|&kind| self.rules.kinds[kind].layer)
    }

    pub fn kind_set_of(&self, character: char) -> KindSet {
        self.kinds_of(character).iter().copied().collect()
    }

    /// Whether two characters are equal or stand for the same kinds.
    pub fn are_synonyms(&self, one: char, other: char) -> bool {
        one == other || self.rules.map.kinds_of(one).is_some_and(|kinds| self.rules.map.kinds_of(other) == Some(kinds))
    }

    /// The index of the first brush that has this character as a piece.
    pub fn brush_of(&self, character: char) -> Option<usize> {
        self.rules.editor.brushes.iter().position(|brush| self.sides_in(brush, character).is_some())
    }

    /// The sides that a piece of `brush` joins, as `Autotile` bits. `None` if the character is not one of its pieces.
    fn sides_in(&self, brush: &Brush, character: char) -> Option<usize> {
        let (in_legend, _) = self.rules.map.legend[usize::from(self.rules.map.legend_index(character)?)];
        brush.pieces.iter().find(|&&(piece, _)| piece == in_legend).map(|&(_, sides)| sides)
    }

    /// The character of an empty cell. If the legend has none, this is the entry that most others include.
    pub fn blank(&self) -> char {
        let legend = || self.rules.map.characters();
        let supersets = |character: char| legend().filter(|&other| self.is_part_of(character, other)).count();
        let most_built_on = legend().min_by_key(|&character| Reverse(supersets(character))).unwrap_or(MISSING_CELL);
        self.preferred_synonym(most_built_on)
    }

    /// Paints `painted` over `old`, and keeps as many of the old kinds as the legend has a character for.
    fn combined(&self, old: char, painted: char) -> char {
        let wanted = self.kind_set_of(painted);
        if self.are_synonyms(old, painted) {
            return old;
        }
        if wanted == KindSet::EMPTY {
            return self.preferred_synonym(painted);
        }
        let allowed = wanted | self.kind_set_of(old);
        let keeps_more = |&other: &char| {
            let kinds = self.kind_set_of(other);
            kinds != wanted && self.is_part_of(painted, other) && kinds | allowed == allowed
        };
        let best = self.with_most_kinds(keeps_more).unwrap_or(painted);
        if self.are_synonyms(old, best) { old } else { self.preferred_synonym(best) }
    }

    /// Erases the top layer of `old`.
    fn erased(&self, old: char) -> char {
        match self.top_kind_of(old) {
            Some(top) => self.without(old, KindSet::from(top)),
            None if self.rules.map.knows(old) => old,
            None => self.blank(),
        }
    }

    /// Removes `kinds` from `old`, and keeps as many of the other kinds as the legend has a character for.
    fn without(&self, old: char, kinds: KindSet) -> char {
        let is_remainder = |&other: &char| self.is_part_of(other, old) && !self.kind_set_of(other).intersects(kinds);
        self.with_most_kinds(is_remainder).map_or_else(|| self.blank(), |rest| self.preferred_synonym(rest))
    }

    fn is_part_of(&self, part: char, whole: char) -> bool {
        self.kind_set_of(part) | self.kind_set_of(whole) == self.kind_set_of(whole)
    }

    /// The allowed character of the legend that has the most kinds. The first wins a tie.
    fn with_most_kinds(&self, is_allowed: impl Fn(&char) -> bool) -> Option<char> {
        let allowed = self.rules.map.characters().filter(is_allowed);
        allowed.min_by_key(|&character| Reverse(self.kind_set_of(character).iter().count()))
    }

    /// The synonym of `character` that the level uses most.
    fn preferred_synonym(&self, character: char) -> char {
        let synonyms = self.rules.map.characters().filter(|&other| self.are_synonyms(character, other));
        synonyms.min_by_key(|other| Reverse(self.use_counts.get(other))).unwrap_or(character)
    }

    /// Returns `before` with `cells` painted. A kind that a map has only one of is moved to the cell `tip` instead.
    pub fn painted(&self, before: &CharGrid, cells: &[Cell], tip: Cell, ink: Ink, mirror: Mirror) -> CharGrid {
        let mut grid = before.clone();
        if let Ink::Glyph(character) = ink
            && self.singles_among(self.kind_set_of(character)) != KindSet::EMPTY
        {
            self.remove_everywhere(&mut grid, self.singles_among(self.kind_set_of(character)));
            grid.set(tip, self.combined(grid.get(tip).unwrap_or(character), character));
            return self.refit_pieces(grid, before, &[], None);
        }
        let mut covered = Vec::new();
        for reflection in mirror.reflections() {
            let ink = self.reflected(ink, reflection);
            let mut results: FxHashMap<char, char> = FxHashMap::default();
            for cell in cells.iter().map(|&cell| reflection.reflect(cell, before)) {
                let Some(old) = before.get(cell) else { continue };
                grid.set(cell, *results.entry(old).or_insert_with(|| self.apply_ink(old, ink)));
                covered.push(cell);
            }
        }
        match ink {
            Ink::Brush(_) => self.refit_pieces(grid, before, &covered, None),
            // A piece of a brush that was chosen by itself is placed exactly as it is.
            Ink::Glyph(character) if self.brush_of(character).is_some() => grid,
            Ink::Glyph(_) | Ink::Eraser => self.refit_pieces(grid, before, &[], None),
        }
    }

    pub fn cleared(&self, before: &CharGrid, area: Rect) -> CharGrid {
        let mut grid = before.clone();
        self.blank_out(&mut grid, area);
        self.refit_pieces(grid, before, &[], None)
    }

    /// Returns `before` with `clip` pasted into `area`. A clip that is being moved leaves its `lifted` area blank.
    pub fn pasted(&self, before: &CharGrid, clip: &CharGrid, area: Rect, lifted: Option<Rect>) -> CharGrid {
        let mut grid = before.clone();
        if let Some(lifted) = lifted {
            self.blank_out(&mut grid, lifted);
        } else {
            let kinds = clip.cells().fold(KindSet::EMPTY, |all, (_, character)| all | self.kind_set_of(character));
            self.remove_everywhere(&mut grid, self.singles_among(kinds));
        }
        for (cell, character) in clip.cells() {
            grid.set(cell.offset((area.x, area.y)), character);
        }
        self.refit_pieces(grid, before, &[], Some(area.grown(-1)))
    }

    /// Chooses the brush pieces again in the `brushed` cells, and around any piece added or removed since `before`.
    /// A piece is replaced only by a better one, so that the map's own choices stay, and never within `fixed`.
    fn refit_pieces(&self, mut grid: CharGrid, before: &CharGrid, brushed: &[Cell], fixed: Option<Rect>) -> CharGrid {
        let is_fixed = |cell: Cell| fixed.is_some_and(|area| area.contains((cell.x, cell.y)));
        for brush in &self.rules.editor.brushes {
            let wraps = self.rules.board.wraps;
            let is_piece = |character| self.sides_in(brush, character).is_some();
            let (size, pieces) = (grid.size(wraps), BrushCells::new(&grid, wraps, is_piece));
            let changed = pieces.difference(&BrushCells::new(before, wraps, is_piece));
            let mut candidates = changed.clone();
            candidates.extend(changed.ones().flat_map(|index| size.indices_near(size.cell_at(index), AROUND)));
            candidates.extend(brushed.iter().filter_map(|&cell| size.index_of(cell)));
            for cell in candidates.ones().map(|index| size.cell_at(index)).filter(|&cell| !is_fixed(cell)) {
                let Some(sides) = grid.get(cell).and_then(|piece| self.sides_in(brush, piece)) else {
                    continue;
                };
                let best = brush.pieces.iter().min_by_key(|&&(_, sides)| Reverse(pieces.score(cell, sides)));
                if let Some(&(piece, best_sides)) = best
                    && pieces.score(cell, best_sides) > pieces.score(cell, sides)
                {
                    grid.set(cell, piece);
                }
            }
        }
        grid
    }

    fn apply_ink(&self, old: char, ink: Ink) -> char {
        match ink {
            Ink::Eraser => self.erased(old),
            Ink::Glyph(character) => self.combined(old, character),
            Ink::Brush(index) => {
                let brush = &self.rules.editor.brushes[index];
                if self.sides_in(brush, old).is_some() { old } else { brush.pieces[0].0 }
            }
        }
    }

    /// Mirrors an ink: a piece of a brush becomes the piece that is its mirror image, if there is one.
    fn reflected(&self, ink: Ink, mirror: Mirror) -> Ink {
        let Ink::Glyph(character) = ink else { return ink };
        let Some(brush) = self.brush_of(character).map(|index| &self.rules.editor.brushes[index]) else { return ink };
        let sides = self.sides_in(brush, character).unwrap_or(0);
        let reflect = |side: Way| {
            let is_swapped = if matches!(side, Way::Left | Way::Right) { mirror.flips_x } else { mirror.flips_y };
            Autotile::side_bit(if is_swapped { side.turned(2) } else { side })
        };
        let image: usize = ways_in(sides).map(reflect).sum();
        let piece = brush.pieces.iter().find(|&&(_, other)| other == image && image != sides);
        piece.map_or(ink, |&(piece, _)| Ink::Glyph(piece))
    }

    /// The union of the ruleset's `editor.single` entries that have one of `kinds`. A map has only one of each entry.
    fn singles_among(&self, kinds: KindSet) -> KindSet {
        let singles = self.rules.editor.singles.iter().filter(|single| single.intersects(kinds));
        singles.fold(KindSet::EMPTY, |all, &single| all | single)
    }

    fn remove_everywhere(&self, grid: &mut CharGrid, kinds: KindSet) {
        let found: Vec<(Cell, char)> =
            grid.cells().filter(|&(_, old)| self.kind_set_of(old).intersects(kinds)).collect();
        for (cell, old) in found {
            grid.set(cell, self.without(old, kinds));
        }
    }

    fn blank_out(&self, grid: &mut CharGrid, area: Rect) {
        let blank = self.blank();
        for cell in cells_of(area) {
            grid.set(cell, blank);
        }
    }
}
