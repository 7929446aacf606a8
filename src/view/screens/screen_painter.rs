//! Draws a screen: its background, scenery, backdrop, items, prompt and effect.

use super::screen_layout::{ScreenLayout, ScreenRequest};
use crate::pack::{Colour, Effect, Look};
use crate::view::board::{LookPainter, Pose};
use crate::view::hud::{HudPainter, HudPointer, RichTextPainter};
use crate::view::raster::{DrawItem, DrawList, Projection, Rect};
use crate::view::scene::{draw_scenery, flash_opacity, shake_at};
use crate::world::{GridSize, PIXELS_PER_CELL};

const FADE_IN_FRAMES: u32 = 12;
/// The side of one tile of a backdrop, in interface pixels at a zoom of 100%.
const TILE_SIDE: i32 = 64;
/// The side of the cell in which an effect's look is played, in interface pixels at a zoom of 100%.
const EFFECT_SIDE: i32 = 192;
/// How many interface pixels a screen shakes by for each pixel of an effect's `shake`.
const SHAKE_SCALE: i32 = 2;

pub struct ScreenPainter<'a> {
    pub request: ScreenRequest<'a>,
    pub layout: ScreenLayout,
    /// Whether flashes and shakes are switched off.
    pub reduce_motion: bool,
    /// Whether a press would pass the screen now. Until then it has no prompt.
    pub can_be_passed: bool,
}

impl ScreenPainter<'_> {
    /// Draws the screen. If the board shows through it, `draw_board` is called first.
    pub fn draw(mut self, draw_board: impl FnOnce(&mut DrawList)) -> DrawList {
        let ScreenRequest { screen, assets, surface, age, .. } = self.request;
        let (background, behind_board) =
            (self.request.background(), self.request.game.rules().presentation.window.background);
        let is_opaque = background.0[3] == u8::MAX;
        let mut list = DrawList::new(surface, if is_opaque { background } else { behind_board }, &assets.shaper);
        if !is_opaque {
            draw_board(&mut list);
            fill_surface(&mut list, background);
        }
        if let Some(image) = screen.scenery {
            draw_scenery(&mut list, &assets.images.get(image).image, surface.device_bounds(), Rect::default());
        }
        if let Some(look) = &screen.backdrop {
            self.draw_backdrop(&mut list, look);
        }
        self.shake();
        let first_item = list.items.len();
        let text = RichTextPainter { rules: self.request.game.rules(), looks: self.looks(age.unwrap_or(0)) };
        HudPainter { layout: &self.layout.items, text, pointer: HudPointer::default() }.draw(&mut list);
        if let Some(prompt) = self.layout.prompt.as_ref().filter(|_| self.can_be_passed) {
            text.paragraph(&mut list, prompt.area, prompt.style, &prompt.text);
        }
        if let Some(age) = age.filter(|&age| age < FADE_IN_FRAMES) {
            fade(&mut list.items[first_item..], f64::from(age + 1) / f64::from(FADE_IN_FRAMES + 1));
        }
        self.draw_effect(&mut list);
        list
    }

    fn looks(&self, clock: u32) -> LookPainter<'_> {
        LookPainter::new(self.request.game, &self.request.assets.images, clock.into())
    }

    /// A length at the layout's zoom, as a whole multiple of a cell's art in device pixels.
    fn cell_size(&self, side: i32) -> i32 {
        let pixels = self.request.surface.interface().thickness(side * self.layout.zoom.max(50) / 100);
        ((pixels + PIXELS_PER_CELL / 2) / PIXELS_PER_CELL).max(1) * PIXELS_PER_CELL
    }

    fn draw_backdrop(&self, list: &mut DrawList, look: &Look) {
        let (side, screen, first) = (self.cell_size(TILE_SIDE), list.surface.device_bounds(), list.items.len());
        let grid = GridSize { width: screen.width / side + 1, height: screen.height / side + 1, ..GridSize::default() };
        list.projected(Projection::DEVICE, |list| {
            // A look that belongs to nobody reads no variables, and so cannot fail.
            _ = self.looks(self.request.age.unwrap_or(0)).draw(list, look, playing_at((side / 2, side / 2), side));
            list.repeat_items(first, grid, side.into());
        });
    }

    /// The screen's effect and its age, while it runs.
    fn running_effect(&self) -> Option<(&Effect, u32)> {
        let effect = self.request.game.rules().presentation.events[self.request.screen.event].effect.as_ref()?;
        Some((effect, self.request.age.filter(|&age| age < effect.lasts)?))
    }

    fn shake(&mut self) {
        let Some((effect, age)) = self.running_effect().filter(|_| !self.reduce_motion) else { return };
        let (dx, dy) = shake_at(effect, age);
        for placed in &mut self.layout.items.placed {
            placed.area = placed.area.moved((dx * SHAKE_SCALE, dy * SHAKE_SCALE));
        }
    }

    fn draw_effect(&self, list: &mut DrawList) {
        let Some((effect, age)) = self.running_effect() else { return };
        if let Some(look) = &effect.look {
            let last_frame = look.frames.len().saturating_sub(1) as u64 * look.ticks_per_frame;
            let looks = self.looks(0).with_clock(u64::from(age).min(last_frame));
            let pose = playing_at(list.surface.device_bounds().centre(), self.cell_size(EFFECT_SIDE));
            _ = list.projected(Projection::DEVICE, |list| looks.draw(list, look, pose));
        }
        if let Some(colour) = effect.flash.filter(|_| !self.reduce_motion) {
            fill_surface(list, colour.faded(flash_opacity(f64::from(age) / f64::from(effect.lasts))));
        }
    }
}

fn playing_at(centre: (i32, i32), cell_size: i32) -> Pose {
    Pose { is_moving: true, ..Pose::at(centre, cell_size.into()) }
}

fn fill_surface(list: &mut DrawList, colour: Colour) {
    list.projected(Projection::DEVICE, |list| list.fill(list.bounds(), colour));
}

fn fade(items: &mut [DrawItem], opacity: f64) {
    for item in items {
        let colour = match item {
            DrawItem::Sprite(_, _, colour) | DrawItem::Fill(_, colour) | DrawItem::RoundedBox { colour, .. } => colour,
            DrawItem::Text(text) => &mut text.style.colour,
            _ => continue,
        };
        *colour = colour.faded(opacity);
    }
}
