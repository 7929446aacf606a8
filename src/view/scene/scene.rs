//! Turns one moment of a game into a draw list, by calling each painter in order.

use super::banner_painter::BannerPainter;
use super::effect_painter::EffectPainter;
use super::effects::Effects;
use super::hud_painter::HudPainter;
use super::rich_text::{HudRecords, RichTextPainter};
use crate::game::{Game, Output, ReadOnlyScripts};
use crate::script::DebugMark;
use crate::source::Diagnostic;
use crate::view::board::{
    BoardLayout, BoardPainter, BoardView, Camera, Distortion, DrawingScripts, FogOfWar, LookPainter, RenderAssets,
    followed_entity,
};
use crate::view::raster::DrawList;
use crate::view::text::{OfferPanel, PanelLine};
use crate::world::Entity;

/// All the inputs of one frame. Start from `new` or `still`, and override fields with struct update syntax.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    /// The moment that the board shows.
    pub game: &'a Game,
    /// The moment whose HUD and end screen are shown. It is later than `game` while the board is frozen.
    pub present: &'a Game,
    pub assets: &'a RenderAssets,
    pub layout: BoardLayout,
    /// The time that drives the animations, in sixtieths of a second.
    pub clock: u64,
    /// How far the latest turn's moves have got, from 0 to 1.
    pub glide: f64,
    /// How many lines the player has scrolled the logs back.
    pub log_scroll: usize,
    pub effects: Option<&'a Effects>,
    /// Whether flashes and shakes are switched off.
    pub reduce_motion: bool,
    pub records: HudRecords<'a>,
    /// `Some` switches the debug overlay on, and adds these marks to it.
    pub debug: Option<&'a [DebugMark]>,
    /// An error from drawing an earlier frame. While it is set, drawing runs no scripts.
    pub earlier_error: Option<&'a Diagnostic>,
}

impl<'a> Scene<'a> {
    pub fn new(game: &'a Game, assets: &'a RenderAssets, camera: &Camera, glide: f64) -> Scene<'a> {
        Scene {
            game,
            present: game,
            assets,
            layout: camera.layout(game, assets, glide),
            clock: game.state().tick,
            glide,
            log_scroll: 0,
            effects: None,
            reduce_motion: false,
            records: HudRecords::default(),
            debug: None,
            earlier_error: None,
        }
    }

    /// A scene with the default camera, in which every move has finished.
    pub fn still(game: &'a Game, assets: &'a RenderAssets) -> Scene<'a> {
        Scene::new(game, assets, &Camera::default(), 1.0)
    }

    /// Draws the board, HUD, effects and debug overlay. What fails is left out, and the output has the first error.
    pub fn draw(&self) -> (DrawList, Output<()>) {
        let (window, images) = (&self.game.rules().presentation.window, &self.assets.images);
        let mut list = DrawList::new(window.width, window.height, window.background, &images.font);
        list.density = self.assets.density;
        let effects = self.effect_painter();
        let board = Scene { layout: self.layout.shifted(effects.shake_offset()), ..*self }.draw_board(&mut list);
        let hud = DrawingScripts::lend(self.present, board.result.as_ref().err(), |scripts| {
            let text = self.text_painter(self.present);
            HudPainter::new(self.present, images, text, self.log_scroll).draw(&mut list, scripts);
        });
        effects.draw_floating_texts(&mut list);
        let mut output = Output { printed: [board.printed, hud.printed].concat(), ..Output::silent(hud.result) };
        if let Some(marks) = self.debug {
            let overlay = DrawingScripts::lend(self.game, output.result.as_ref().err(), |scripts| {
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
        self.draw_end_screen(&mut list, &[], 0);
        if let Some(panel) = self.offer_panel(0) {
            panel.draw(&mut list);
        }
        output.map(|()| list)
    }

    pub(super) fn draw_board(&self, list: &mut DrawList) -> Output<()> {
        DrawingScripts::lend(self.game, self.earlier_error, |scripts| {
            let effects = self.effect_painter();
            self.board_painter().draw(list, &effects.board_effects(), scripts);
            effects.draw_over_board(list, scripts);
            list.clip_to(list.bounds());
        })
    }

    pub fn draw_banner(&self, list: &mut DrawList, text: &str) {
        BannerPainter::new(self.board_view(), self.effect_painter(), self.present).draw_banner(list, text);
    }

    /// Draws the end screen, if the game is over. See `BannerPainter::draw_end_screen`.
    pub fn draw_end_screen(&self, list: &mut DrawList, remarks: &[PanelLine], footer_width: i32) -> Option<(i32, i32)> {
        let banners = BannerPainter::new(self.board_view(), self.effect_painter(), self.present);
        banners.draw_end_screen(list, remarks, footer_width)
    }

    pub fn draw_marks<'m>(&self, list: &mut DrawList, marks: impl Iterator<Item = &'m DebugMark>) {
        self.board_painter().draw_marks(list, marks);
    }

    /// Draws the entities that `wanted` picks, half transparent and in their usual looks.
    pub fn draw_faint_entities(&self, list: &mut DrawList, wanted: impl Fn(&Entity) -> bool) {
        let board = self.board_painter();
        for entity in self.game.state().entities.iter().filter(|entity| entity.is_on_board() && wanted(entity)) {
            if let Some(look) = &self.game.rules().kinds[entity.key.kind].look {
                // A look that fails is reported when its own game is drawn.
                _ = board.draw_entity(list, entity, look, Distortion { opacity: 0.5, ..Distortion::NONE });
            }
        }
    }

    /// The panel for the offer that the game is waiting on, placed away from the entity that the camera follows.
    pub fn offer_panel(&self, selected: usize) -> Option<OfferPanel> {
        let window = &self.game.rules().presentation.window;
        let subject = followed_entity(self.game).map(|entity| self.layout.rect(entity.cell));
        Some(OfferPanel::new(self.game.offer()?, selected, window, subject))
    }

    fn board_view(&self) -> BoardView<'_> {
        let fog = FogOfWar::of(self.game, self.debug.is_some());
        let overhang = self.assets.overhang;
        BoardView { game: self.game, layout: &self.layout, fog, glide: self.glide, overhang }
    }

    pub(super) fn board_painter(&self) -> BoardPainter<'_> {
        BoardPainter::new(self.board_view(), self.look_painter(self.game))
    }

    fn effect_painter(&self) -> EffectPainter<'_> {
        let (looks, text) = (self.look_painter(self.game), self.text_painter(self.game));
        EffectPainter::new(self.effects, self.reduce_motion, self.board_view(), looks, text)
    }

    fn look_painter(&self, game: &'a Game) -> LookPainter<'a> {
        LookPainter::new(game, &self.assets.images, self.clock)
    }

    fn text_painter(&self, game: &'a Game) -> RichTextPainter<'a> {
        RichTextPainter::new(game, self.look_painter(game), self.records, self.present)
    }
}
