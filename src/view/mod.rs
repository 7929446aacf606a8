//! A game becomes a list of things to draw, which can also be rasterised to an image. Drawing changes nothing.

mod board;
mod hud;
mod layout;
mod list;
mod panel;
mod pictures;
mod raster;
mod text;

use std::rc::Rc;

pub use layout::{Layout, Letterbox};
pub use list::{DrawList, GLYPH_HEIGHT, GLYPH_WIDTH, Rect};
pub use panel::{Line, Panel};
pub use pictures::{Animation, encode_png};
pub use raster::Rasteriser;
pub use text::board_text;

use crate::pack::{Diagnostic, EventId, Images};
use crate::script::{GameHook, Mark, Runtime};
use crate::world::{Presence, World};

/// One moment of a game, to be drawn.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub runtime: &'a Runtime,
    pub world: &'a Rc<World>,
    pub images: &'a Images,
    /// Drives the animations, in sixtieths of a second.
    pub clock: u64,
    /// How far the latest turn's moves have got, from 0 to 1.
    pub glide: f64,
    /// Switches the debug overlay on, and adds these marks to it.
    pub debug: Option<&'a [Mark]>,
    /// A fault from drawing an earlier frame, which keeps the scripts from being asked again.
    pub known_fault: Option<&'a Diagnostic>,
}

impl<'a> Scene<'a> {
    pub fn still(runtime: &'a Runtime, world: &'a Rc<World>, images: &'a Images) -> Scene<'a> {
        Scene { runtime, world, images, clock: world.state().tick, glide: 1.0, debug: None, known_fault: None }
    }

    /// Draws all that it can, and gives the first fault of a script that picks a look, a HUD text or marks.
    pub fn draw(&self) -> (DrawList, Option<Diagnostic>) {
        let window = &self.runtime.setup.rules.presentation.window;
        let mut list = DrawList::new(window.width, window.height, window.background, &self.images.font);
        let mut fault = self.known_fault.cloned();
        self.runtime.begin_watching();
        self.draw_board(&mut list, &mut fault);
        self.draw_hud(&mut list, &mut fault);
        if let Some(marks) = self.debug {
            let hook = self.runtime.game_hook(GameHook::Overlay);
            let overlay = hook.and_then(|hook| note_fault(&mut fault, || self.runtime.marks(self.world, hook)));
            self.draw_marks(&mut list, overlay.iter().flatten().chain(marks));
        }
        (list, fault)
    }

    /// The heading and reason of a game that has ended.
    pub fn ending_panel(&self) -> Option<Panel> {
        let (ending, presentation) = (self.world.state().ending.as_ref()?, &self.runtime.setup.rules.presentation);
        let heading = &presentation.events[EventId::of_ending(ending.outcome).0].banner;
        let mut panel = Panel::new(presentation.window.accent);
        panel.lines.push(Line::heading(heading, presentation.window.accent));
        panel.lines.push(Line::centred(&ending.reason, presentation.window.text));
        Some(panel)
    }

    /// The middle of the window, unless that would hide how a player's game ended.
    pub fn place_for_ending(&self) -> f64 {
        let (rules, layout) = (&self.runtime.setup.rules, Layout::of(&self.runtime.setup));
        let players = rules.kinds.iter().filter(|(_, kind)| kind.player.is_some()).map(|(id, _)| id).collect();
        let is_in_middle = |y: i32| (y - rules.presentation.window.height / 2).abs() < 72;
        let is_hidden = self
            .world
            .entities_of(players, Presence::OnBoard)
            .any(|player| is_in_middle(layout.rect(player.cell).centre().1));
        if is_hidden { 0.15 } else { 0.5 }
    }

    /// The scene with its ending, as `run` and `replay` picture it.
    pub fn picture(&self) -> Result<DrawList, Diagnostic> {
        let (mut list, fault) = self.draw();
        self.ending_panel().inspect(|panel| panel.draw(&mut list, self.place_for_ending()));
        fault.map_or(Ok(list), Err)
    }
}

/// After one fault no more scripts run for the picture, since each could take its full time to fail.
fn note_fault<T>(fault: &mut Option<Diagnostic>, run: impl FnOnce() -> Result<T, Diagnostic>) -> Option<T> {
    if fault.is_some() {
        return None;
    }
    run().map_err(|error| *fault = Some(error)).ok()
}

#[cfg(test)]
mod tests;
