//! Turns one moment of a game into a draw list, by calling each painter in order.

use super::banner_painter::{BannerPainter, RemainingAreas};
use super::effect_painter::EffectPainter;
use super::effects::Effects;
use super::end_screen::EndScreenExtras;
use super::frame_layout::{FrameLayout, FrameRequest};
use super::scenery::draw_scenery;
use crate::game::{Game, Output, ReadOnlyScripts};
use crate::script::DebugMark;
use crate::source::Diagnostic;
use crate::view::board::{
    BoardPainter, BoardView, Camera, Distortion, DrawingScripts, FogOfWar, LookPainter, PlacedBoard, RenderAssets,
    followed_entity,
};
use crate::view::hud::{HudPainter, HudPointer, HudRecords, RichTextPainter, TextExpander};
use crate::view::panels::{OfferPanel, OfferRoom, PanelPlacer};
use crate::view::raster::{DrawList, Rect, Surface};
use crate::world::Entity;

/// How far the plain background reaches beyond a HUD item that would otherwise lie on the scenery, in interface pixels.
const BACKING_MARGIN: i32 = 4;

/// All the inputs of one frame. Start from `new`, and override fields with struct update syntax.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    /// The moment that the board shows.
    pub game: &'a Game,
    /// The moment whose HUD and end screen are shown. It is later than `game` while the board is frozen.
    pub present: &'a Game,
    pub assets: &'a RenderAssets,
    pub frame: &'a FrameLayout,
    pub board: PlacedBoard,
    /// The time that drives the animations, in sixtieths of a second.
    pub clock: u64,
    /// How far the latest turn's moves have got, from 0 to 1.
    pub glide: f64,
    pub hud_pointer: HudPointer,
    pub effects: Option<&'a Effects>,
    /// Whether flashes and shakes are switched off.
    pub reduce_motion: bool,
    pub records: HudRecords<'a>,
    /// `Some` switches the debug overlay on, and adds these marks to it.
    pub debug: Option<&'a [DebugMark]>,
    /// An error from drawing an earlier frame. While it is set, drawing runs no scripts.
    pub earlier_error: Option<&'a Diagnostic>,
}

/// Lays a game out for `surface`, and has `draw` turn the scene into a picture. Every move in it has finished.
pub fn draw_still(
    game: &Game,
    assets: &RenderAssets,
    surface: Surface,
    draw: impl FnOnce(Scene) -> Output<DrawList>,
) -> Output<DrawList> {
    let (frame, output) = FrameLayout::new(game, assets, &FrameRequest::new(surface));
    output.and_then(|()| draw(Scene::new(game, assets, &frame, &Camera::default(), 1.0)))
}

impl<'a> Scene<'a> {
    pub fn new(game: &'a Game, assets: &'a RenderAssets, frame: &'a FrameLayout, camera: &Camera, glide: f64) -> Self {
        Scene {
            game,
            present: game,
            assets,
            frame,
            board: camera.place(game, assets, &frame.room, glide),
            clock: game.state().tick,
            glide,
            hud_pointer: HudPointer::default(),
            effects: None,
            reduce_motion: false,
            records: HudRecords::default(),
            debug: None,
            earlier_error: None,
        }
    }

    /// Draws the board, HUD, effects and debug overlay. What fails is left out, and the output has the first error.
    pub fn draw(&self) -> (DrawList, Output<()>) {
        let background = self.game.rules().presentation.window.background;
        let mut list = DrawList::new(self.frame.surface(), background, &self.assets.shaper);
        let effects = self.effect_painter();
        let shaken = PlacedBoard { layout: self.board.layout.shifted(effects.shake_offset()), ..self.board };
        self.draw_scenery_around(&mut list, shaken);
        let mut output = Scene { board: shaken, ..*self }.draw_board(&mut list);
        self.hud_painter().draw(&mut list);
        effects.draw_floating_texts(&mut list);
        if let Some(marks) = self.debug {
            let overlay =
                DrawingScripts::lend(self.game, self.frame.hovered, output.result.as_ref().err(), |scripts| {
                    self.draw_marks(&mut list, scripts.run(ReadOnlyScripts::marks).iter().chain(marks));
                });
            output.printed.extend(overlay.printed);
            output.result = overlay.result;
        }
        (list, output)
    }

    /// Draws the scene with its end screen or its offer on top, as `run --png` shows it.
    pub fn picture(&self) -> Output<DrawList> {
        let (mut list, output) = self.draw();
        self.draw_ending_or_offer(&mut list);
        output.map(|()| list)
    }

    /// Draws the end screen without buttons, or the offer. Returns the part of the footer that is still free.
    pub fn draw_ending_or_offer(&self, list: &mut DrawList) -> Rect {
        if let Some(panel) = self.offer_panel(0) {
            panel.draw(list);
        }
        self.draw_end_screen(list, EndScreenExtras::NONE, &self.panel_placer()).footer
    }

    /// Draws the board with its effects, and nothing else.
    pub fn draw_board(&self, list: &mut DrawList) -> Output<()> {
        DrawingScripts::lend(self.game, self.frame.hovered, self.earlier_error, |scripts| {
            let effects = self.effect_painter();
            self.board.draw_on(list, |list| {
                self.board_painter().draw(list, &effects.board_effects(), scripts);
                effects.draw_over_board(list, scripts);
            });
        })
    }

    /// Draws the tooltip of the HUD item that the player points at. Call it last, so that no panel covers the tooltip.
    pub fn draw_tooltip(&self, list: &mut DrawList) {
        self.hud_painter().draw_tooltip(list);
    }

    /// A placer for the panels of this frame. They may cover anything but the footer.
    pub fn panel_placer(&self) -> PanelPlacer {
        let above_footer = Rect { height: self.frame.footer.y, ..self.frame.surface().bounds() };
        PanelPlacer::new(above_footer, self.frame.hud.fixed_areas().collect())
    }

    /// The parts of the screen that the players' entities take up.
    pub fn player_areas(&self) -> Vec<Rect> {
        self.banner_painter().entity_areas(self.game.rules().kinds.steered_by(|_| true))
    }

    /// The parts of the screen that all the entities take up.
    pub fn entity_areas(&self) -> Vec<Rect> {
        self.banner_painter().entity_areas(self.game.rules().kinds.iter().map(|(id, _)| id).collect())
    }

    /// The parts of the screen that the entities which can move take up.
    pub fn mover_areas(&self) -> Vec<Rect> {
        let painter = self.banner_painter();
        painter.entity_areas(painter.moving_kinds())
    }

    /// The parts of the screen that show a tile of a kind that has only a few, such as an apple or an exit.
    pub fn rare_tile_areas(&self) -> Vec<Rect> {
        self.banner_painter().rare_tile_areas()
    }

    pub fn draw_banner(&self, list: &mut DrawList, text: &str, placer: &mut PanelPlacer) -> RemainingAreas {
        self.banner_painter().draw_banner(list, text, placer)
    }

    /// Draws the end screen, if the game is over.
    pub fn draw_end_screen(
        &self,
        list: &mut DrawList,
        extras: EndScreenExtras,
        placer: &PanelPlacer,
    ) -> RemainingAreas {
        self.banner_painter().draw_end_screen(list, extras, placer)
    }

    pub fn draw_marks<'m>(&self, list: &mut DrawList, marks: impl Iterator<Item = &'m DebugMark>) {
        self.board.draw_on(list, |list| self.board_painter().draw_marks(list, marks));
    }

    /// Draws the entities that `wanted` picks, half transparent and in their usual looks.
    pub fn draw_faint_entities(&self, list: &mut DrawList, wanted: impl Fn(&Entity) -> bool) {
        let painter = self.board_painter();
        self.board.draw_on(list, |list| {
            for entity in self.game.state().entities.iter().filter(|entity| entity.is_on_board() && wanted(entity)) {
                if let Some(look) = &self.game.rules().kinds[entity.key.kind].look {
                    // A look that fails is reported when its own game is drawn.
                    _ = painter.draw_entity(list, entity, look, Distortion { opacity: 0.5, ..Distortion::NONE });
                }
            }
        });
    }

    /// The panel for the offer that the game is waiting on, placed away from the entity that the camera follows.
    pub fn offer_panel(&self, selected: usize) -> Option<OfferPanel> {
        let window = &self.game.rules().presentation.window;
        let subject = followed_entity(self.game).map(|entity| self.board.rect(entity.cell));
        let screen = self.frame.surface().bounds().cut_top(self.frame.footer.y);
        let board = self.board.area();
        let board_and_hud = self.frame.hud.fixed_areas().fold(board, Rect::union);
        let room = OfferRoom { board, board_and_hud, stage: self.frame.stage, screen, subject };
        Some(OfferPanel::new(self.game.offer()?, selected, window, &self.assets.shaper, room))
    }

    /// Draws the window's `scenery`. Texts keep the plain background behind them, so that they stay readable: the key
    /// hints, a canvas, and each item of the HUD that has no background of its own.
    fn draw_scenery_around(&self, list: &mut DrawList, shaken: PlacedBoard) {
        let window = &self.game.rules().presentation.window;
        let Some(image) = window.scenery else { return };
        let (surface, footer) = (self.frame.surface(), self.frame.footer);
        let mut area = surface.device_bounds();
        if !footer.is_empty() {
            area.height = surface.interface().apply(footer).y;
        }
        let PlacedBoard { layout, room } = self.board;
        let board = if room.is_on_canvas { room.clip } else { layout.board.overlap(room.clip) };
        // The hole in the scenery stays still while the board shakes, or all of the scenery would be painted again.
        draw_scenery(list, &self.assets.images.get(image).image, area, room.projection.apply(board));
        if shaken != self.board {
            shaken.draw_on(list, |list| list.fill(shaken.layout.board, window.background));
        }
        for item in self.frame.hud.areas_without_background() {
            list.fill_rounded(item.grown(BACKING_MARGIN), BACKING_MARGIN, window.background);
        }
    }

    fn board_view(&self) -> BoardView<'_> {
        let fog = FogOfWar::of(self.game, self.debug.is_some());
        let PlacedBoard { layout, room } = &self.board;
        BoardView { game: self.game, layout, room, fog, glide: self.glide, overhang: self.assets.overhang }
    }

    pub(super) fn board_painter(&self) -> BoardPainter<'_> {
        BoardPainter::new(self.board_view(), self.look_painter(self.game))
    }

    fn hud_painter(&self) -> HudPainter<'_> {
        let text = RichTextPainter { rules: self.present.rules(), looks: self.look_painter(self.present) };
        HudPainter { layout: &self.frame.hud, text, pointer: self.hud_pointer }
    }

    fn effect_painter(&self) -> EffectPainter<'_> {
        let text = TextExpander { game: self.game, records: self.records, present: self.present };
        let looks = self.look_painter(self.game);
        EffectPainter::new(self.effects, self.reduce_motion, self.board_view(), looks, text, self.frame)
    }

    fn banner_painter(&self) -> BannerPainter<'_> {
        BannerPainter::new(self.board_view(), self.effect_painter(), self.present, self.frame)
    }

    fn look_painter(&self, game: &'a Game) -> LookPainter<'a> {
        LookPainter::new(game, &self.assets.images, self.clock)
    }
}
