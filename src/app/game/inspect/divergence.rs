//! Shows the first tick at which the games under the old and the new rules differ.

use crate::app::game::draw::Overlay;
use crate::game::{Difference, Game};
use crate::pack::{Colour, Command};
use crate::source::Report;
use crate::view::{DrawList, Panel, PanelLine, PlacedBoard, Rect, RenderAssets, Scene, TextStyle};
use crate::world::{Entity, Way};

const MAX_DIFFERENCES: usize = 14;
/// How far the boxes around a difference reach out of its cell.
const MARK_REACH: i32 = 9;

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

    pub fn draw(&self, overlay: &mut Overlay) {
        let (scene, list) = (overlay.scene, &mut *overlay.list);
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
        let advice = match [Command::Forward, Command::Pause].map(|command| overlay.keys.first_of_command(command)) {
            [Some(forward), Some(pause)] => {
                format!("Press {forward} to follow the recorded moves, or {pause} to play on from here.")
            }
            _ => "Step ahead to follow the recorded moves, or resume to play on from here.".to_owned(),
        };
        let heading = format!("The new rules first differ at tick {}.", state.tick);
        let legend = "Thin boxes and lines are the old game, and thick ones the new.";
        let panel_with = |count: usize| {
            let mut panel = Panel::new(Colour::GOOD);
            panel.lines.push(PanelLine::new(&heading, TextStyle::BODY.bold().coloured(Colour::GOOD)));
            panel.lines.extend(PanelLine::listed(self.differences.iter().map(ToString::to_string), count));
            panel.lines.extend([PanelLine::gap(), PanelLine::left(&format!("{legend} {advice}"), Colour::MUTED)]);
            panel
        };
        let panel = overlay.fit_details(MAX_DIFFERENCES, panel_with);
        let first = self.differences.iter().find(|found| found.cells.iter().any(Option::is_some));
        let cells = first.into_iter().flat_map(|found| found.cells.into_iter().rev().flatten());
        let subjects: Vec<Rect> = cells.map(|cell| scene.board.rect(cell).grown(MARK_REACH)).collect();
        overlay.draw_details(&panel, &subjects);
    }
}

/// Outlines a difference in both games. In real time the two may be only pixels apart, so a line shows each heading.
fn outline(difference: &Difference, layout: PlacedBoard, list: &mut DrawList) {
    for (side, colour, margin, thickness) in [(0, Colour::WHITE, MARK_REACH, 1), (1, Colour::GOOD, 4, 3)] {
        let Some(rect) = difference.cells[side].map(|cell| layout.rect(cell)) else { continue };
        list.outline_rounded(rect.grown(margin + thickness - 1), 0, thickness, colour);
        if let Some((dx, dy)) = difference.headings[side].map(Way::delta) {
            let reach = rect.width / 2 + margin + 12;
            let (x, y) = rect.centre();
            let (width, height) = (thickness.max(24 * dx.abs()), thickness.max(24 * dy.abs()));
            list.fill(Rect::around((x + dx * reach, y + dy * reach), width, height), colour);
        }
    }
}
