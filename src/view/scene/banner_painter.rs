//! Draws banners and the end screen where they cover no moving entity, and not the cell where the game was decided.

use super::effect_painter::EffectPainter;
use super::frame_layout::FrameLayout;
use crate::game::Game;
use crate::pack::{Colour, EventId, WindowStyle};
use crate::view::board::{BoardView, PlacedBoard, gliding_position};
use crate::view::panels::{MARGIN, OccupancyGrid, PADDING, Panel, PanelLine};
use crate::view::raster::{DrawList, Rect};
use crate::view::text::TextStyle;
use crate::world::KindSet;

pub struct BannerPainter<'a> {
    view: BoardView<'a>,
    effects: EffectPainter<'a>,
    /// The game whose ending is shown. The board in `view` may be frozen at an earlier moment.
    present: &'a Game,
    frame: &'a FrameLayout,
    window: &'a WindowStyle,
}

impl<'a> BannerPainter<'a> {
    pub fn new(view: BoardView<'a>, effects: EffectPainter<'a>, present: &'a Game, frame: &'a FrameLayout) -> Self {
        BannerPainter { view, effects, present, frame, window: &view.game.rules().presentation.window }
    }

    pub fn draw_banner(&self, list: &mut DrawList, text: &str) {
        let panel = Panel {
            border: Colour::BLACK,
            lines: vec![PanelLine::new(text, TextStyle::HEADING.coloured(self.window.accent).centred())],
        };
        let (width, height) = panel.size(&list.shaper, self.frame.stage);
        let preferred = Rect::around(self.frame.stage.centre(), width, height);
        let area = self.occupancy(list, self.moving_kinds()).find_least_occupied(preferred, self.frame.stage);
        panel.draw_in(list, area.unwrap_or(preferred));
    }

    /// Draws the end screen, with `remarks` under the reason. Returns the room that it has left for a footer of
    /// `footer_size`, if it has.
    pub fn draw_end_screen(&self, list: &mut DrawList, remarks: &[PanelLine], footer_size: (i32, i32)) -> Option<Rect> {
        let ending = self.present.state().ending.as_ref()?;
        let (rules, accent) = (self.view.game.rules(), self.window.accent);
        let heading = &rules.presentation.events[EventId::of_ending(ending.outcome)].banner;
        let reason = PanelLine::centred(&ending.reason, self.window.text);
        let mut panel = Panel { border: accent, lines: vec![PanelLine::heading(heading, accent), reason] };
        panel.lines.extend_from_slice(remarks);
        let (width, height) = panel.size(&list.shaper, self.frame.stage);
        let preferred =
            Rect::around(self.frame.stage.centre(), width.max(footer_size.0 + 2 * PADDING), height + footer_size.1);
        let bounds = self.frame.stage.grown(-MARGIN);
        let area =
            self.occupancy(list, self.moving_kinds()).find_least_occupied(preferred, bounds).unwrap_or(preferred);
        panel.draw_in(list, area);
        Some(area.grown(-PADDING).cut_bottom(footer_size.1))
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
        let board = PlacedBoard { layout: *layout, room: *self.view.room };
        let on_screen = occupied.into_iter().map(|area| board.to_interface(area.overlap(layout.board)));
        OccupancyGrid::new(list.bounds(), on_screen.chain(self.effects.occupied_areas(&list.shaper)))
    }
}
