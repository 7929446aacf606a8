//! Draws banners and the end screen where they cover no moving entity, and not the cell where the game was decided.

use super::effect_painter::EffectPainter;
use crate::game::Game;
use crate::pack::{Align, Colour, EventId, GLYPH_HEIGHT, GLYPH_WIDTH, LINE_HEIGHT, WindowStyle};
use crate::view::board::{BoardView, between_hud_strips, gliding_position};
use crate::view::raster::{DrawList, Rect, ellipsise, text_width, wrap};
use crate::view::text::{MARGIN, OccupancyGrid, PADDING, Panel, PanelLine};
use crate::world::KindSet;

const BANNER_TEXT_SIZE: i32 = 2;
const FOOTER_HEIGHT: i32 = LINE_HEIGHT + GLYPH_HEIGHT / 2;
/// The rows of pixels at the bottom of every window that are kept for key hints.
const HINTS_HEIGHT: i32 = GLYPH_HEIGHT + 2;

pub struct BannerPainter<'a> {
    view: BoardView<'a>,
    effects: EffectPainter<'a>,
    /// The game whose ending is shown. The board in `view` may be frozen at an earlier moment.
    present: &'a Game,
    window: &'a WindowStyle,
}

impl<'a> BannerPainter<'a> {
    pub fn new(view: BoardView<'a>, effects: EffectPainter<'a>, present: &'a Game) -> BannerPainter<'a> {
        BannerPainter { view, effects, present, window: &view.game.rules().presentation.window }
    }

    pub fn draw_banner(&self, list: &mut DrawList, text: &str) {
        let lines = wrap(text, list.width - 8, BANNER_TEXT_SIZE);
        let width = lines.iter().map(|line| text_width(line, BANNER_TEXT_SIZE)).max().unwrap_or(0);
        let height = ((lines.len() as i32 - 1) * LINE_HEIGHT + GLYPH_HEIGHT) * BANNER_TEXT_SIZE;
        let preferred = Rect::around((list.width / 2, self.window.banner_y), width + 8, height);
        let Some(area) = self.occupancy(list, self.moving_kinds()).find_free(preferred, above_hints(list)) else {
            self.draw_over_hints(list, text);
            return;
        };
        list.fill(area, Colour::BLACK.faded(0.85));
        for (row, line) in (0..).zip(&lines) {
            let top = area.y + 1 + row * LINE_HEIGHT * BANNER_TEXT_SIZE;
            list.text((area.centre().0 + 1, top), Align::Centre, BANNER_TEXT_SIZE, self.window.accent, line);
        }
    }

    /// Draws the end screen, with `remarks` under the reason, in the largest form that fits: a panel, a compact box or
    /// one line. Only the panel has room for a footer of `footer_width`. Returns the top centre of that room.
    pub fn draw_end_screen(&self, list: &mut DrawList, remarks: &[PanelLine], footer_width: i32) -> Option<(i32, i32)> {
        let ending = self.present.state().ending.as_ref()?;
        let (rules, accent) = (self.view.game.rules(), self.window.accent);
        let heading = &rules.presentation.events[EventId::of_ending(ending.outcome)].banner;
        let reason = PanelLine::centred(&ending.reason, self.window.text);

        let mut panel = Panel { border: accent, lines: vec![PanelLine::heading(heading, accent), reason.clone()] };
        panel.lines.extend_from_slice(remarks);
        let (width, height) = panel.size(list);
        let height = if footer_width > 0 { height + FOOTER_HEIGHT } else { height };
        let preferred = Rect::around(list.bounds().centre(), width.max(footer_width + 2 * PADDING), height);
        let bounds = between_hud_strips(self.window).grown(-MARGIN);
        let occupancy = self.occupancy(list, self.moving_kinds());
        if let Some(area) = occupancy.find_free(preferred, bounds) {
            // If there is room, the entities that do not move are left in view too.
            let all_kinds = rules.kinds.iter().map(|(id, _)| id).collect();
            let area = self.occupancy(list, all_kinds).find_free(preferred, bounds).unwrap_or(area);
            panel.draw_in(list, area);
            return Some((area.centre().0, area.y + area.height - PADDING - GLYPH_HEIGHT));
        }

        let mut lines = vec![PanelLine { size: 2, ..PanelLine::centred(heading, accent) }, reason];
        if !remarks.is_empty() {
            let texts: Vec<&str> = remarks.iter().map(|remark| remark.text.as_str()).collect();
            lines.push(PanelLine::centred(&texts.join("  "), accent));
        }
        if !self.draw_compact_box(list, &lines, &occupancy) {
            self.draw_over_hints(list, &format!("{heading}  {}", ending.reason));
        }
        None
    }

    /// Draws lines in a box with little padding, which fits over most HUDs. Returns whether there was room for it.
    fn draw_compact_box(&self, list: &mut DrawList, lines: &[PanelLine], occupancy: &OccupancyGrid) -> bool {
        let width = lines.iter().map(|line| text_width(&line.text, line.size)).max().unwrap_or(0) + 4 * MARGIN;
        let height = lines.iter().map(|line| LINE_HEIGHT * line.size).sum();
        let preferred = Rect::new((list.width - width) / 2, 0, width, self.window.top.max(height));
        let Some(area) = occupancy.find_free(preferred, above_hints(list)) else { return false };
        let is_over_hud = area.y + area.height <= self.window.top;
        let background = if is_over_hud { Rect::new(0, 0, list.width, self.window.top) } else { area };
        list.fill(background, self.window.background);
        PanelLine::draw_in(lines, list, Rect::around(area.centre(), width, height));
        true
    }

    fn draw_over_hints(&self, list: &mut DrawList, text: &str) {
        let line = Rect::new(0, list.height - HINTS_HEIGHT, list.width, HINTS_HEIGHT);
        let text = ellipsise(text, list.width / GLYPH_WIDTH);
        list.fill(line, Colour::BLACK);
        list.text((list.width / 2, line.y + 1), Align::Centre, 1, self.window.accent, &text);
    }

    fn moving_kinds(&self) -> KindSet {
        let kinds = self.view.game.rules().kinds.iter();
        kinds.filter(|(_, kind)| kind.decide.is_some() || kind.player.is_some()).map(|(id, _)| id).collect()
    }

    /// Marks what must stay in view: the entities of `kinds`, the effects, and the cells where the game ended.
    fn occupancy(&self, list: &DrawList, kinds: KindSet) -> OccupancyGrid {
        let BoardView { game, layout, glide, .. } = self.view;
        // Entities are often drawn at one and a half times the size of their cells.
        let overhang = layout.cell_size as i32 / 4;
        let mut occupied = Vec::new();
        for entity in self.view.entities(kinds) {
            // Both ends of a glide are marked, so that the banner keeps still meanwhile.
            let ends = [0.0, 1.0].into_iter().filter(|&end| end >= glide.floor());
            let centres = ends.flat_map(|end| layout.centres(gliding_position(entity, game, end)));
            occupied.extend(centres.map(|centre| layout.rect_around(centre).grown(overhang)));
        }
        if self.present.is_over() {
            let event_cells = self.present.ending_events().iter().filter_map(|event| Some(event.location?.cell));
            let cells = event_cells.chain(self.effects.last_player_cells()).chain(self.present.pointed_cell());
            occupied.extend(cells.map(|cell| layout.rect(cell).grown(layout.cell_size as i32)));
        }
        occupied.extend(self.effects.occupied_areas());
        OccupancyGrid::new(list.bounds(), occupied.into_iter().map(|area| area.overlap(layout.board)))
    }
}

fn above_hints(list: &DrawList) -> Rect {
    Rect { height: list.height - HINTS_HEIGHT, ..list.bounds() }
}
