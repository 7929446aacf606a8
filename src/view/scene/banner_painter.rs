//! Draws banners and the end screen where they cover no moving entity, and not the cell where the game was decided.

use super::effect_painter::EffectPainter;
use super::end_screen::{EndScreen, EndScreenExtras, EndScreenForm};
use super::frame_layout::FrameLayout;
use crate::game::Game;
use crate::pack::{Colour, WindowStyle};
use crate::view::board::{BoardView, PlacedBoard, gliding_position};
use crate::view::hud::TextSizes;
use crate::view::panels::{MARGIN, OccupancyGrid, PanelPlacer};
use crate::view::raster::{DrawList, Rect};
use crate::view::text::{Face, TextShaper, TextStyle};
use crate::world::KindSet;

/// The `size` of a banner's text, as a HUD item would give it.
const BANNER_TEXT_SIZE: i32 = 2;
const BANNER_FILL: Colour = Colour([0, 0, 0, 216]);
/// The space beside a banner's text, and above and below it, unless it is on a canvas.
const BANNER_PADDING: (i32, i32) = (16, 6);
const BANNER_CORNER_RADIUS: i32 = 8;
/// The space beside a banner's text on a canvas.
const CANVAS_PADDING: i32 = 4;
/// The neighbours of a cell where the game ended stay in view too, but no more than this many pixels of them.
const MAX_ENDING_MARGIN: i32 = 16;
/// A kind with no more tiles on the board than this is probably a goal, such as an apple or an exit, and not scenery.
const MAX_RARE_TILES: usize = 8;

/// The areas that a banner or the end screen leaves for the caller to fill.
pub struct RemainingAreas {
    /// The end screen's whole panel, if it has one.
    pub panel: Option<Rect>,
    /// Where the end screen's buttons go, if it has room for them.
    pub buttons: Option<Rect>,
    /// The part of the footer that is still free for key hints.
    pub footer: Rect,
}

impl RemainingAreas {
    fn in_footer(footer: Rect) -> RemainingAreas {
        RemainingAreas { panel: None, buttons: None, footer }
    }
}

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

    /// Draws a banner at the ruleset's `banner_y`, or as near to it as there is room, or else in the footer.
    pub fn draw_banner(&self, list: &mut DrawList, text: &str, placer: &mut PanelPlacer) -> RemainingAreas {
        let style = self.frame.text_sizes.style(BANNER_TEXT_SIZE).coloured(self.window.accent).centred();
        let subjects = self.occupied_areas(self.moving_kinds(), &list.shaper);
        let drawn = if matches!(self.frame.text_sizes, TextSizes::Canvas) {
            self.draw_on_canvas(list, text, style, &subjects, placer.bounds())
        } else {
            self.draw_on_screen(list, text, style, &subjects, placer)
        };
        let Some(area) = drawn else { return self.draw_in_footer(list, text) };
        placer.reserve(area);
        RemainingAreas::in_footer(self.frame.footer)
    }

    /// Draws a banner in the pixels of the canvas, and returns its area on the screen. `None` if it needs the footer.
    fn draw_on_canvas(
        &self,
        list: &mut DrawList,
        text: &str,
        style: TextStyle,
        subjects: &[Rect],
        above_footer: Rect,
    ) -> Option<Rect> {
        let (canvas, projection, interface) = (self.frame.room.clip, self.frame.text_projection(), list.projection());
        let to_canvas = |area: Rect| projection.unproject(interface.apply(area));
        let block = list.shaper.wrap(text, style, Some(canvas.width - 2 * CANVAS_PADDING));
        // The pixel font has the gap between its lines below the letters, and the last line needs none.
        let height = block.height - (style.line_height() - style.size);
        let preferred =
            Rect::around((canvas.width / 2, self.window.banner_y), block.width + 2 * CANVAS_PADDING, height);
        let grid = OccupancyGrid::new(canvas, subjects.iter().map(|&area| to_canvas(area)));
        let bounds = to_canvas(above_footer);
        let area = match grid.find_free(preferred, bounds) {
            Some(area) => area,
            None if self.has_footer() => return None,
            None => grid.find_least_occupied(preferred, bounds).unwrap_or(preferred.kept_within(canvas)),
        };
        list.projected(projection, |list| {
            list.fill(area, BANNER_FILL);
            for (row, line) in (0..).zip(&block.lines) {
                list.shaped_line((area.centre().0 + 1, area.y + 1 + row * style.line_height()), style, line);
            }
        });
        Some(interface.unproject(projection.apply(area)))
    }

    /// Draws a banner in interface pixels, and returns its area. `None` if it needs the footer.
    fn draw_on_screen(
        &self,
        list: &mut DrawList,
        text: &str,
        style: TextStyle,
        subjects: &[Rect],
        placer: &PanelPlacer,
    ) -> Option<Rect> {
        let ((across, down), stage) = (BANNER_PADDING, self.frame.stage);
        let room = placer.bounds().inset(MARGIN + across, MARGIN + down);
        let block = list.shaper.wrap(text, style, Some(room.width));
        let centre = (stage.centre().0, stage.y + stage.height * self.window.banner_y / self.window.height);
        let preferred = Rect::around(centre, block.width + 2 * across, block.height.min(room.height) + 2 * down);
        let free = placer.find_free(preferred, &[subjects, placer.hud()]);
        let area = match free.or_else(|| placer.find_free(preferred, &[subjects])) {
            Some(area) => area,
            None if self.has_footer() => return None,
            None => placer.find_least_occupied(preferred, subjects),
        };
        list.fill_rounded(area, BANNER_CORNER_RADIUS, BANNER_FILL);
        let colour = style.colour.readable_on(BANNER_FILL.over(Colour::WHITE));
        list.paragraph(area.inset(across, down), style.coloured(colour), text);
        Some(area)
    }

    /// Draws the end screen in the largest form that hides nothing important, or else as a line in the footer.
    pub fn draw_end_screen(
        &self,
        list: &mut DrawList,
        extras: EndScreenExtras,
        placer: &PanelPlacer,
    ) -> RemainingAreas {
        let footer = self.frame.footer;
        let Some(screen) = EndScreen::of(self.present, extras) else { return RemainingAreas::in_footer(footer) };
        let [large, small, bar] = [EndScreenForm::Large, EndScreenForm::Small, EndScreenForm::Bar]
            .map(|form| screen.layout(form, &list.shaper, placer.bounds()));
        let centred = |(width, height): (i32, i32)| Rect::around(self.frame.stage.centre(), width, height);
        let all_kinds = self.view.game.rules().kinds.iter().map(|(id, _)| id).collect();
        let [all, movers] = [all_kinds, self.moving_kinds()].map(|kinds| self.occupied_areas(kinds, &list.shaper));
        // If there is room, the HUD and the entities that do not move are left in view too.
        let attempts = [
            (&large, &all, placer.hud()),
            (&large, &movers, placer.hud()),
            (&small, &movers, placer.hud()),
            (&bar, &movers, placer.hud()),
            (&small, &movers, &[]),
            (&bar, &movers, &[]),
        ];
        let free = attempts.into_iter().find_map(|(layout, subjects, hud)| {
            Some((layout, placer.find_free(centred(layout.size), &[subjects, hud])?))
        });
        let (layout, area) = match free {
            Some(found) => found,
            None if self.has_footer() => return self.draw_in_footer(list, &screen.summary()),
            None => (&bar, placer.find_least_occupied(centred(bar.size), &movers)),
        };
        RemainingAreas { panel: Some(area), buttons: Some(layout.draw(list, area)), footer }
    }

    fn has_footer(&self) -> bool {
        !self.frame.footer.is_empty()
    }

    /// Draws one line in the footer. It shares a wide footer with the key hints, and replaces them in a narrow one.
    fn draw_in_footer(&self, list: &mut DrawList, text: &str) -> RemainingAreas {
        let colour = self.window.accent.readable_on(self.window.background);
        let style = TextStyle::SMALL.in_face(Face::Game).bold().coloured(colour).centred();
        let mut footer = self.frame.footer;
        let has_room_for_both = list.shaper.width(text, style) + 2 * MARGIN <= footer.width / 2;
        let area = footer.cut_left(if has_room_for_both { footer.width / 2 } else { footer.width });
        list.fill(area, self.window.background);
        list.label(area.inset(MARGIN, 0), style, text);
        RemainingAreas::in_footer(footer)
    }

    /// The kinds that a script or a player moves.
    pub fn moving_kinds(&self) -> KindSet {
        let kinds = self.view.game.rules().kinds.iter();
        kinds.filter(|(_, kind)| kind.decide.is_some() || kind.player.is_some()).map(|(id, _)| id).collect()
    }

    /// What must stay in view: the entities of `kinds`, the effects, and the cells where the game ended.
    fn occupied_areas(&self, kinds: KindSet, shaper: &TextShaper) -> Vec<Rect> {
        let mut occupied = self.entity_areas(kinds);
        if self.present.is_over() {
            let layout = self.view.layout;
            let event_cells = self.present.ending_events().iter().filter_map(|event| Some(event.location?.cell));
            let cells = event_cells.chain(self.effects.last_player_cells()).chain(self.present.pointed_cell());
            let margin = (layout.cell_size as i32).min(MAX_ENDING_MARGIN * layout.line_width);
            occupied.extend(cells.map(|cell| self.on_screen(layout.rect(cell).grown(margin))));
        }
        occupied.extend(self.effects.occupied_areas(shaper));
        occupied
    }

    /// The parts of the screen that the entities of `kinds` take up.
    pub fn entity_areas(&self, kinds: KindSet) -> Vec<Rect> {
        let BoardView { game, layout, glide, .. } = self.view;
        // Entities are often drawn at one and a half times the size of their cells.
        let overhang = layout.cell_size as i32 / 4;
        let mut areas = Vec::new();
        for entity in self.view.entities(kinds) {
            // Both ends of a glide are marked, so that a panel keeps still meanwhile.
            let ends = [0.0, 1.0].into_iter().filter(|&end| end >= glide.floor());
            let centres = ends.flat_map(|end| layout.centres(gliding_position(entity, game, end)));
            areas.extend(centres.map(|centre| self.on_screen(layout.rect_around(centre).grown(overhang))));
        }
        areas
    }

    /// The parts of the screen that show a tile of a kind that has only a few.
    pub fn rare_tile_areas(&self) -> Vec<Rect> {
        let (world, kinds) = (self.view.game.world(), self.view.game.rules().kinds.iter());
        let shown_tiles = kinds.filter(|(_, kind)| kind.is_tile() && kind.look.is_some()).map(|(id, _)| id);
        let rare: KindSet = shown_tiles.filter(|&id| world.count(id.into()) <= MAX_RARE_TILES).collect();
        let cells = self.view.cells().filter(|&(_, cell)| world.kinds_at(cell).intersects(rare));
        cells.map(|(_, cell)| self.on_screen(self.view.layout.rect(cell))).collect()
    }

    /// The visible part of a rectangle in board pixels, converted to interface pixels.
    fn on_screen(&self, area: Rect) -> Rect {
        let board = PlacedBoard { layout: *self.view.layout, room: *self.view.room };
        board.to_interface(area.overlap(board.layout.board).overlap(board.room.clip))
    }
}
