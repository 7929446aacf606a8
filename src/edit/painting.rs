//! What painting, clearing and pasting do to a level.

use rustc_hash::FxHashMap;

use super::grid::{Grid, cells_of};
use super::joining::rejoin;
use super::palette::{Ink, Palette};
use super::shapes::Mirror;
use crate::pack::Autotile;
use crate::view::Rect;
use crate::world::{Cell, KindSet, Way};

impl Palette<'_> {
    /// What there is only one of goes to `tip` alone, and leaves the place where it was.
    pub fn painted(&self, before: &Grid, cells: &[Cell], tip: Cell, ink: Ink, mirror: Mirror) -> Grid {
        let mut grid = before.clone();
        if let Ink::Glyph(character) = ink
            && self.singles_among(self.set_of(character)) != KindSet::EMPTY
        {
            self.remove_everywhere(&mut grid, self.singles_among(self.set_of(character)));
            grid.set(tip, self.combined(grid.get(tip).unwrap_or(character), character));
            rejoin(&mut grid, before, &[], |_| false, self);
            return grid;
        }
        let mut covered = Vec::new();
        for reflection in mirror.reflections() {
            let ink = self.reflected(ink, reflection);
            let mut results: FxHashMap<char, char> = FxHashMap::default();
            for cell in cells.iter().map(|&cell| reflection.image_of(cell, before)) {
                let Some(old) = before.get(cell) else { continue };
                grid.set(cell, *results.entry(old).or_insert_with(|| self.inked(old, ink)));
                covered.push(cell);
            }
        }
        match ink {
            Ink::Brush(_) => rejoin(&mut grid, before, &covered, |_| false, self),
            // A piece that is picked by itself is meant exactly.
            Ink::Glyph(character) if self.brush_with(character).is_some() => {}
            Ink::Glyph(_) | Ink::Eraser => rejoin(&mut grid, before, &[], |_| false, self),
        }
        grid
    }

    pub fn cleared(&self, before: &Grid, area: Rect) -> Grid {
        let mut grid = before.clone();
        self.blank_out(&mut grid, area);
        rejoin(&mut grid, before, &[], |_| false, self);
        grid
    }

    /// With the clip's top left at `corner`. One that is being moved leaves the area that it was `lifted` from blank.
    pub fn pasted(&self, before: &Grid, clip: &Grid, corner: Cell, lifted: Option<Rect>) -> Grid {
        let mut grid = before.clone();
        let area = Rect { x: corner.x, y: corner.y, ..clip.bounds() };
        if let Some(lifted) = lifted {
            self.blank_out(&mut grid, lifted);
        } else {
            let kinds = clip.cells().fold(KindSet::EMPTY, |all, (_, character)| all | self.set_of(character));
            self.remove_everywhere(&mut grid, self.singles_among(kinds));
        }
        for (cell, character) in clip.cells() {
            grid.set(cell.offset((corner.x, corner.y)), character);
        }
        rejoin(&mut grid, before, &[], |cell| area.grown(-1).contains((cell.x, cell.y)), self);
        grid
    }

    fn inked(&self, old: char, ink: Ink) -> char {
        match ink {
            Ink::Eraser => self.erased(old),
            Ink::Glyph(character) => self.combined(old, character),
            Ink::Brush(at) => {
                let brush = &self.rules.editor.brushes[at];
                if self.sides_in(brush, old).is_some() { old } else { brush.pieces[0].0 }
            }
        }
    }

    /// A piece of a brush becomes the one that is its mirror image, if there is one.
    fn reflected(&self, ink: Ink, mirror: Mirror) -> Ink {
        let Ink::Glyph(character) = ink else { return ink };
        let Some(brush) = self.brush_with(character).map(|at| &self.rules.editor.brushes[at]) else { return ink };
        let sides = self.sides_in(brush, character).unwrap_or(0);
        let image_of = |side: Way| {
            let is_swapped =
                if matches!(side, Way::Left | Way::Right) { mirror.swaps_sides } else { mirror.is_upside_down };
            Autotile::bit_of(if is_swapped { side.turned(2) } else { side })
        };
        let image: usize =
            Way::STRAIGHT.into_iter().filter(|&side| sides & Autotile::bit_of(side) != 0).map(image_of).sum();
        let piece = brush.pieces.iter().find(|&&(_, other)| other == image && image != sides);
        piece.map_or(ink, |&(piece, _)| Ink::Glyph(piece))
    }

    /// With the kinds that count as the same one.
    fn singles_among(&self, kinds: KindSet) -> KindSet {
        let singles = self.rules.editor.singles.iter().filter(|single| single.meets(kinds));
        singles.fold(KindSet::EMPTY, |all, &single| all | single)
    }

    fn remove_everywhere(&self, grid: &mut Grid, kinds: KindSet) {
        let found: Vec<(Cell, char)> = grid.cells().filter(|&(_, old)| self.set_of(old).meets(kinds)).collect();
        for (cell, old) in found {
            grid.set(cell, self.without(old, kinds));
        }
    }

    fn blank_out(&self, grid: &mut Grid, area: Rect) {
        let blank = self.blank();
        for cell in cells_of(area) {
            grid.set(cell, blank);
        }
    }
}
