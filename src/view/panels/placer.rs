//! Shares the screen out among the panels of one frame.

use super::occupancy::OccupancyGrid;
use super::panel::MARGIN;
use crate::view::raster::Rect;

/// Finds room for panels over a game, so that they hide neither each other nor, if that can be helped, the HUD.
pub struct PanelPlacer {
    /// The part of the screen that panels may cover.
    bounds: Rect,
    hud: Vec<Rect>,
    /// The panels that have been placed so far, each with a margin.
    placed: Vec<Rect>,
}

impl PanelPlacer {
    pub fn new(bounds: Rect, hud: Vec<Rect>) -> PanelPlacer {
        PanelPlacer { bounds, hud, placed: Vec::new() }
    }

    /// The part of the screen that panels may cover. `Panel::size` and the like leave a margin within it.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// The areas that the HUD's items take up.
    pub fn hud(&self) -> &[Rect] {
        &self.hud
    }

    /// The middle part of `strip` that is free of the HUD, or the whole strip if less than half of it is. The HUD of a
    /// canvas can reach into the footer.
    pub fn beside_hud(&self, strip: Rect) -> Rect {
        let mut free = strip;
        for item in self.hud.iter().filter(|item| !item.overlap(strip).is_empty()) {
            if item.centre().0 < strip.centre().0 {
                free.cut_left(item.right() - free.x);
            } else {
                free.cut_right(free.right() - item.x);
            }
        }
        if 2 * free.width >= strip.width { free } else { strip }
    }

    /// Places a panel as near to `preferred` as it can. If there is not room to leave everything in view, the panel
    /// first covers `extras`, then the HUD, and last `subjects`.
    pub fn place(&mut self, preferred: Rect, subjects: &[Rect], extras: &[Rect]) -> Rect {
        let area = self
            .find_free(preferred, &[subjects, &self.hud, extras])
            .or_else(|| self.find_free(preferred, &[subjects, &self.hud]))
            .unwrap_or_else(|| self.find_least_occupied(preferred, subjects));
        self.reserve(area);
        area
    }

    /// Keeps later panels away from `area`.
    pub fn reserve(&mut self, area: Rect) {
        self.placed.push(area.grown(MARGIN / 2));
    }

    /// The nearest area to `preferred` that covers no other panel, and nothing in any of the `avoided` lists. It is
    /// straight above or below `preferred` if there is room there.
    pub fn find_free(&self, preferred: Rect, avoided: &[&[Rect]]) -> Option<Rect> {
        let (grid, preferred) =
            (self.occupancy(avoided.iter().copied().flatten()), preferred.kept_within(self.inside()));
        grid.find_free(preferred, self.column_of(preferred))
            .or_else(|| grid.find_free(preferred, self.range_of(preferred)))
    }

    /// The area that covers least of `subjects`. It covers another panel only if there is no room beside it.
    pub fn find_least_occupied(&self, preferred: Rect, subjects: &[Rect]) -> Rect {
        let preferred = preferred.kept_within(self.inside());
        let found = self.occupancy(subjects.iter()).find_least_occupied(preferred, self.range_of(preferred));
        let found = found.unwrap_or(preferred);
        self.find_free(found, &[]).unwrap_or(found)
    }

    /// Where a panel may move to. A wide one does not move sideways, since it would only look badly centred.
    fn range_of(&self, panel: Rect) -> Rect {
        if 2 * panel.width > self.inside().width { self.column_of(panel) } else { self.inside() }
    }

    fn column_of(&self, panel: Rect) -> Rect {
        Rect { x: panel.x, width: panel.width, ..self.inside() }
    }

    fn inside(&self) -> Rect {
        self.bounds.inset(MARGIN, MARGIN)
    }

    fn occupancy<'a>(&'a self, avoided: impl Iterator<Item = &'a Rect>) -> OccupancyGrid {
        OccupancyGrid::new(self.bounds, avoided.chain(&self.placed).copied())
    }
}
