//! One moment of a game as a draw list.

use super::effects::Effects;
use crate::game::{Game, Output, ReadOnlyScripts};
use crate::script::DebugMark;
use crate::source::Diagnostic;
use crate::view::board::{BoardLayout, Camera, RenderAssets, followed};
use crate::view::draw::DrawList;
use crate::view::hud::HudRecords;
use crate::view::text::OfferPanel;

#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub game: &'a Game,
    /// The game whose HUD and ending are shown, while `game` is the moment before that ending.
    pub present: &'a Game,
    pub render_assets: &'a RenderAssets,
    pub layout: BoardLayout,
    /// Drives the animations, in sixtieths of a second.
    pub clock: u64,
    /// How far the latest turn's moves have got, from 0 to 1.
    pub glide: f64,
    /// How many lines back from their ends the logs are.
    pub log_scroll: usize,
    pub effects: Option<&'a Effects>,
    /// Nothing flashes or shakes.
    pub is_calm: bool,
    pub records: HudRecords<'a>,
    /// Switches the debug overlay on, and adds these marks to it.
    pub debug: Option<&'a [DebugMark]>,
    /// A fault from drawing an earlier frame, which keeps the scripts from being asked again.
    pub known_fault: Option<&'a Diagnostic>,
}

impl<'a> Scene<'a> {
    pub fn new(game: &'a Game, render_assets: &'a RenderAssets, camera: &Camera, glide: f64) -> Scene<'a> {
        let layout = camera.layout(game, render_assets, glide);
        Scene {
            game,
            present: game,
            render_assets,
            layout,
            clock: game.state().tick,
            glide,
            log_scroll: 0,
            effects: None,
            is_calm: false,
            records: HudRecords::default(),
            debug: None,
            known_fault: None,
        }
    }

    pub fn still(game: &'a Game, render_assets: &'a RenderAssets) -> Scene<'a> {
        Scene::new(game, render_assets, &Camera::default(), 1.0)
    }

    /// Draws all that it can. The output has the first fault of a script that picks a look, a HUD text or marks.
    pub fn draw(&self) -> (DrawList, Output<()>) {
        let window = &self.game.rules().presentation.window;
        let mut list = DrawList::new(window.width, window.height, window.background, &self.render_assets.images.font);
        list.density = self.render_assets.density;
        let shaken = Scene { layout: self.layout.shifted(self.shake()), ..*self };
        let board = self.with_scripts(self.known_fault, |scripts| shaken.draw_board(&mut list, scripts));
        let present = Scene { game: self.present, ..*self };
        let hud = present.with_scripts(board.result.as_ref().err(), |scripts| present.draw_hud(&mut list, scripts));
        self.draw_floating_texts(&mut list);
        let mut output = Output { printed: [board.printed, hud.printed].concat(), ..Output::silent(hud.result) };
        if let Some(marks) = self.debug {
            let overlay = self.with_scripts(output.result.as_ref().err(), |scripts| {
                self.draw_marks(&mut list, scripts.run(ReadOnlyScripts::marks).iter().chain(marks));
            });
            output.printed.extend(overlay.printed);
            output.result = overlay.result;
        }
        (list, output)
    }

    pub fn with_scripts(&self, fault: Option<&Diagnostic>, draw: impl FnOnce(&mut DrawingScripts)) -> Output<()> {
        self.game.with_read_only_scripts(|read_only_scripts| {
            let mut scripts = DrawingScripts { read_only_scripts, fault: fault.cloned() };
            draw(&mut scripts);
            scripts.fault.map_or(Ok(()), Err)
        })
    }

    /// The list that the game waits at, away from what the view follows.
    pub fn offer_panel(&self, selected: usize) -> Option<OfferPanel> {
        let window = &self.game.rules().presentation.window;
        let subject = followed(self.game).map(|entity| self.layout.rect(entity.cell));
        Some(OfferPanel::new(self.game.offer()?, selected, window, subject))
    }

    /// The scene with its ending or its offer, as `run` and `replay` picture it.
    pub fn picture(&self) -> Output<DrawList> {
        let (mut list, output) = self.draw();
        self.draw_ending(&mut list, &[], 0);
        if let Some(panel) = self.offer_panel(0) {
            panel.draw(&mut list);
        }
        output.map(|()| list)
    }
}

/// After one fault no more scripts run for the picture, since each could take its full time to fail.
pub struct DrawingScripts<'a> {
    read_only_scripts: ReadOnlyScripts<'a>,
    fault: Option<Diagnostic>,
}

impl<'a> DrawingScripts<'a> {
    pub fn keep_fault(&mut self, drawn: Result<(), Diagnostic>) {
        if let Err(fault) = drawn {
            self.fault.get_or_insert(fault);
        }
    }

    /// Gives the default in place of a fault.
    pub fn run<T: Default>(&mut self, ask: impl FnOnce(ReadOnlyScripts<'a>) -> Result<T, Diagnostic>) -> T {
        if self.fault.is_some() {
            return T::default();
        }
        ask(self.read_only_scripts).unwrap_or_else(|fault| {
            self.fault = Some(fault);
            T::default()
        })
    }
}
