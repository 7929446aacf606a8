//! Shows the first tick at which the games under the old and the new rules differ.

use crate::app::input::KeyBindings;
use crate::app::widgets::KeyHints;
use crate::game::{Difference, Game};
use crate::pack::{Colour, Command};
use crate::source::Report;
use crate::view::{DrawList, Panel, PanelLine, PlacedBoard, Rect, RenderAssets, Scene};
use crate::world::{Entity, Way};

/// The game under the old rules at the tick where it first differs from the one on screen, with the differences.
pub struct Divergence {
    old: Game,
    /// `None` when the old rules' images are no longer all there.
    old_assets: Option<RenderAssets>,
    differences: Vec<Difference>,
}

impl Divergence {
    pub fn new(old: Game, differences: Vec<Difference>) -> Divergence {
        Divergence { old_assets: RenderAssets::load(old.setup(), &mut Report::default()).ok(), old, differences }
    }

    pub fn draw(&self, scene: &Scene, bindings: &KeyBindings, list: &mut DrawList) {
        let state = scene.game.state();
        if let Some(assets) = &self.old_assets
            && self.old.state().grid_size == state.grid_size
        {
            let was_here = |entity: &Entity| self.differences.iter().any(|found| found.cells[0] == Some(entity.cell));
            Scene { game: &self.old, assets, glide: 1.0, debug: None, ..*scene }.draw_faint_entities(list, was_here);
        }
        for difference in &self.differences {
            outline(difference, scene.board, list);
        }
        let hints = KeyHints::default().command(bindings, Command::Forward, "follow the recorded keys");
        let hints = hints.command(bindings, Command::Pause, "play on from here");
        let legend = "Thin boxes and lines are the old game, and thick ones the new.";
        let mut panel = Panel::new(Colour::GOOD);
        panel.lines.push(PanelLine::left(&format!("The new rules first differ at tick {}.", state.tick), Colour::GOOD));
        panel.lines.push(PanelLine::left(legend, Colour::MUTED));
        panel.lines.extend(PanelLine::listed(self.differences.iter().map(ToString::to_string)));
        panel.lines.push(PanelLine::left(&hints.line(), Colour::MUTED));
        let first = self.differences.iter().find_map(|found| found.cells[1].or(found.cells[0]));
        panel.draw_away_from(first.map(|cell| scene.board.rect(cell)), list);
    }
}

/// Outlines a difference in both games. In real time the two may be only pixels apart, so a line shows each heading.
fn outline(difference: &Difference, layout: PlacedBoard, list: &mut DrawList) {
    for (side, colour, margin, thickness) in [(0, Colour::WHITE, 9, 1), (1, Colour::GOOD, 4, 3)] {
        let Some(rect) = difference.cells[side].map(|cell| layout.rect(cell)) else { continue };
        for by in 0..thickness {
            list.outline(rect.grown(margin + by), colour);
        }
        if let Some((dx, dy)) = difference.headings[side].map(Way::delta) {
            let reach = rect.width / 2 + margin + 12;
            let (x, y) = rect.centre();
            let (width, height) = (thickness.max(24 * dx.abs()), thickness.max(24 * dy.abs()));
            list.fill(Rect::around((x + dx * reach, y + dy * reach), width, height), colour);
        }
    }
}
