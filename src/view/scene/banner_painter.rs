//! Banners and the end screen, which keep clear of every mover and of the place where a game was decided.

use super::effects::Effects;
use super::scene::Scene;
use crate::pack::{Align, Colour, EventId, GLYPH_HEIGHT, GLYPH_WIDTH, LINE_HEIGHT};
use crate::view::board::{Knowledge, between_strips, corner_of};
use crate::view::draw::{DrawList, Rect, fitted, text_width, wrap};
use crate::view::text::{MARGIN, OccupancyGrid, PADDING, Panel, PanelLine};
use crate::world::KindSet;

const BANNER_SIZE: i32 = 2;
const FOOTER_HEIGHT: i32 = LINE_HEIGHT + GLYPH_HEIGHT / 2;
/// The rows of pixels at the bottom of every window that are kept for key hints.
const HINTS_HEIGHT: i32 = GLYPH_HEIGHT + 2;

impl Scene<'_> {
    pub fn draw_banner(&self, list: &mut DrawList, text: &str) {
        let window = &self.game.rules().presentation.window;
        let lines = wrap(text, list.width - 8, BANNER_SIZE);
        let width = lines.iter().map(|line| text_width(line, BANNER_SIZE)).max().unwrap_or(0);
        let height = ((lines.len() as i32 - 1) * LINE_HEIGHT + GLYPH_HEIGHT) * BANNER_SIZE;
        let wish = Rect::around((list.width / 2, window.banner_y), width + 8, height);
        let Some(backing) = self.crowding(list, self.movers()).clear_place(wish, above_hints(list)) else {
            return self.draw_in_place_of_hints(list, text);
        };
        list.fill(backing, Colour::BLACK.faded(0.85));
        for (row, line) in (0..).zip(&lines) {
            let top = backing.y + 1 + row * LINE_HEIGHT * BANNER_SIZE;
            list.text((backing.centre().0 + 1, top), Align::Centre, BANNER_SIZE, window.accent, line);
        }
    }

    /// The end screen, with these remarks under the reason, as large as there is room for.
    /// If it has space for a footer of that width, this gives the middle of the footer's top.
    pub fn draw_ending(&self, list: &mut DrawList, remarks: &[PanelLine], footer_width: i32) -> Option<(i32, i32)> {
        let ending = self.present.state().ending.as_ref()?;
        let presentation = &self.game.rules().presentation;
        let window = &presentation.window;
        let heading = &presentation.events[EventId::of_ending(ending.outcome)].banner;
        let reason = PanelLine::centred(&ending.reason, window.text);

        let mut panel = Panel::new(window.accent);
        panel.lines.extend([PanelLine::heading(heading, window.accent), reason.clone()]);
        panel.lines.extend_from_slice(remarks);
        let (width, height) = panel.size(list);
        let footer_height = if footer_width > 0 { FOOTER_HEIGHT } else { 0 };
        let wish = Rect::around(list.bounds().centre(), width.max(footer_width + 2 * PADDING), height + footer_height);
        let room = between_strips(window).grown(-MARGIN);
        let movers = self.crowding(list, self.movers());
        if let Some(place) = movers.clear_place(wish, room) {
            // Where there is room, what lies still is left in view too.
            let all_kinds = self.game.rules().kinds.iter().map(|(id, _)| id).collect();
            let place = self.crowding(list, all_kinds).clear_place(wish, room).unwrap_or(place);
            panel.draw_in(list, place);
            return Some((place.centre().0, place.y + place.height - PADDING - GLYPH_HEIGHT));
        }

        let mut lines = vec![PanelLine { size: 2, ..PanelLine::centred(heading, window.accent) }, reason];
        let remarks: Vec<&str> = remarks.iter().map(|remark| remark.text.as_str()).collect();
        lines.extend(remarks.first().map(|_| PanelLine::centred(&remarks.join("  "), window.accent)));
        if !self.draw_plaque(list, &lines, &movers) {
            self.draw_in_place_of_hints(list, &format!("{heading}  {}", ending.reason));
        }
        None
    }

    /// A box with no padding to spare, which fits over most HUDs. Says whether there was room for it.
    fn draw_plaque(&self, list: &mut DrawList, lines: &[PanelLine], movers: &OccupancyGrid) -> bool {
        let width = lines.iter().map(|line| text_width(&line.text, line.size)).max().unwrap_or(0) + 4 * MARGIN;
        let height = lines.iter().map(|line| LINE_HEIGHT * line.size).sum();
        let window = &self.game.rules().presentation.window;
        let wish = Rect::new((list.width - width) / 2, 0, width, window.top.max(height));
        let Some(place) = movers.clear_place(wish, above_hints(list)) else { return false };
        let is_over_hud = place.y + place.height <= window.top;
        list.fill(if is_over_hud { Rect::new(0, 0, list.width, window.top) } else { place }, window.background);
        PanelLine::draw_in(lines, list, Rect::around(place.centre(), width, height));
        true
    }

    fn draw_in_place_of_hints(&self, list: &mut DrawList, text: &str) {
        let line = Rect::new(0, list.height - HINTS_HEIGHT, list.width, HINTS_HEIGHT);
        let text = fitted(text, list.width / GLYPH_WIDTH);
        list.fill(line, Colour::BLACK);
        list.text((list.width / 2, line.y + 1), Align::Centre, 1, self.game.rules().presentation.window.accent, &text);
    }

    fn movers(&self) -> KindSet {
        let kinds = self.game.rules().kinds.iter();
        kinds.filter(|(_, kind)| kind.decide.is_some() || kind.player.is_some()).map(|(id, _)| id).collect()
    }

    /// What must stay in view: the entities of these kinds, the effects, and where the game ended.
    fn crowding(&self, list: &DrawList, kinds: KindSet) -> OccupancyGrid {
        let layout = self.layout;
        let knowledge = Knowledge::of(self.game, self.debug.is_some());
        // Figures are often drawn half as large again as their cells.
        let overhang = layout.cell as i32 / 4;
        let mut taken = Vec::new();
        for entity in self.entities_in_view(kinds, &knowledge) {
            // Both ends of a glide, so that the box keeps still meanwhile.
            let ends = [0.0, 1.0].into_iter().filter(|&end| end >= self.glide.floor());
            let centres = ends.flat_map(|end| layout.centres(corner_of(entity, self.game, end)));
            taken.extend(centres.map(|centre| layout.rect_around(centre).grown(overhang).overlap(layout.board)));
        }
        if self.present.is_over() {
            let spots = self.present.last_events().iter().filter_map(|emitted_event| Some(emitted_event.spot?.cell));
            let figures = self.effects.into_iter().flat_map(Effects::figures);
            let cells = spots.chain(figures).chain(self.present.pointed_cell());
            taken.extend(cells.map(|cell| layout.rect(cell).grown(layout.cell as i32).overlap(layout.board)));
        }
        let effects = self.placed_effects(&knowledge);
        taken.extend(effects.iter().flat_map(|placed| self.areas_of(placed)).map(|area| area.overlap(layout.board)));
        OccupancyGrid::new(list.bounds(), taken)
    }
}

fn above_hints(list: &DrawList) -> Rect {
    Rect { height: list.height - HINTS_HEIGHT, ..list.bounds() }
}
