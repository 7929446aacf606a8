//! Draws moments of `check`'s trial runs, to find the errors of drawing functions and the HUD items that do not fit.

use crate::game::Game;
use crate::pack::{HudPlace, has_bundled_text};
use crate::source::{Diagnostic, Report, Span};
use crate::view::{FrameLayout, FrameRequest, HudOverflow, RenderAssets, Scene, Surface, draw_still, hud_overflows};
use crate::world::{Cell, KindSet};

/// The width and height of the part of a phone's screen that a browser leaves for a page.
const PHONE_SIZE: (i32, i32) = (390, 664);

pub struct TrialDrawing<'a> {
    assets: &'a RenderAssets,
    /// The first overflow of each item.
    overflows: Vec<HudOverflow>,
}

impl<'a> TrialDrawing<'a> {
    pub fn new(assets: &'a RenderAssets) -> TrialDrawing<'a> {
        TrialDrawing { assets, overflows: Vec::new() }
    }

    /// Draws one moment in the ruleset's window, and lays it out for a phone, both with and without a hovered cell.
    pub fn draw(&mut self, game: &Game) -> Result<(), Diagnostic> {
        let window = self.assets.picture_surface(&game.rules().presentation.window);
        draw_still(game, self.assets, window, |scene| Scene { debug: Some(&[]), ..scene }.picture()).result?;
        self.lay_out(game, window, None)?;
        for cell in cells_to_hover(game) {
            let laid_out = self.lay_out(game, window, Some(cell));
            laid_out.map_err(|error| error.note(format!("`game.hovered` was {cell}")))?;
        }
        Ok(())
    }

    /// Calls the functions of the cues and the HUD. A game may have one HUD for its `window` and another for a phone.
    fn lay_out(&mut self, game: &Game, window: Surface, hovered: Option<Cell>) -> Result<(), Diagnostic> {
        game.with_hovered_cell(hovered, |scripts| scripts.cues().map(drop)).result?;
        // The author of a mod cannot mend an item in a bundled file.
        let has_mods = game.setup().files.mods().next().is_some();
        let can_be_changed = |item: &Span| !has_mods || !has_bundled_text(&item.file);
        for (surface, is_phone) in [(window, false), (Surface::new(PHONE_SIZE.0, PHONE_SIZE.1, 1.0), true)] {
            let (frame, output) =
                FrameLayout::new(game, self.assets, &FrameRequest { hovered, ..FrameRequest::new(surface) });
            output.result?;
            for overflow in hud_overflows(&frame.hud, &self.assets.shaper, can_be_changed) {
                let is_new = self.overflows.iter().all(|known| known.span != overflow.span);
                if is_new && (is_phone || !overflow.depends_on_screen()) {
                    self.overflows.push(overflow);
                }
            }
        }
        Ok(())
    }

    /// Warns of each item that did not fit, unless `report` already says something about that item.
    pub fn report_overflows(self, report: &mut Report) {
        let phone = format!("a phone of {} by {}", PHONE_SIZE.0, PHONE_SIZE.1);
        for overflow in self.overflows {
            if report.diagnostics.iter().all(|known| known.span.as_ref() != Some(&overflow.span)) {
                report.add(overflow.warning(&phone));
            }
        }
    }
}

/// A sample of cells: two corners, one that changes from tick to tick, and one with each kind that is on the board. It
/// is empty if nothing that has been drawn depends on the hovered cell.
fn cells_to_hover(game: &Game) -> Vec<Cell> {
    let (rules, grid_size) = (game.rules(), game.state().grid_size);
    let follows_pointer = rules.presentation.hud.items().any(|item| matches!(item.place, HudPlace::Pointer));
    if !follows_pointer && !game.compiled().has_read_hovered() {
        return Vec::new();
    }
    let count = grid_size.cell_count();
    let mut indices = vec![0, count - 1, (count / 2 + game.state().tick as usize) % count];
    indices.extend(rules.kinds.iter().filter_map(|(kind, _)| game.world().area_of(KindSet::from(kind)).minimum()));
    indices.sort_unstable();
    indices.dedup();
    indices.into_iter().map(|index| grid_size.cell_at(index)).collect()
}
