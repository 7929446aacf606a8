//! Draws the timeline, the inspector, and the tick at which two games part.

use super::Session;
use super::time_travel::{Divergence, Inspection};
use crate::game::Difference;
use crate::pack::{Colour, Command};
use crate::script::Mark;
use crate::view::{DrawList, Layout, Line, Panel, Rect, Scene};
use crate::world::{Cell, Value, Way};

const READ: Colour = Colour::hex(0x5ad1ff);
const CHOSEN: Colour = Colour::hex(0x7dff8a);
const MOST_LISTED: usize = 14;

impl Session {
    pub(super) fn draw_timeline(&self, list: &mut DrawList) {
        let (Some(bar), (first, last)) = (self.timeline(), self.play.range().into_inner()) else { return };
        let done = ((self.play.tick() - first) as f64 / (last - first) as f64 * f64::from(bar.width - 3)) as i32;
        list.fill(bar, Colour::MUTED.faded(0.4));
        list.fill(Rect { width: done, ..bar }, self.play.game().rules().presentation.window.accent);
        list.fill(Rect::new(done, bar.y - 3, 3, bar.height + 4), Colour::WHITE);
    }

    pub(super) fn draw_inspection(&self, inspection: &Inspection, scene: &Scene, list: &mut DrawList) {
        let (game, layout) = (self.play.game(), Layout::of(self.play.game().setup()));
        let (rules, slot) = (game.rules(), game.world().slot_of(inspection.entity));
        let cell =
            slot.map(|slot| game.world().entity(slot)).filter(|entity| entity.is_on_board()).map(|entity| entity.cell);
        let mut panel = Panel::new(READ);
        let place = cell.map_or("is not on the board".to_owned(), |cell| format!("at {cell}"));
        panel.lines.push(Line::left(
            &format!("{} {place}", rules.show(&Value::Entity(inspection.entity))),
            rules.presentation.window.accent,
        ));
        let variables = slot.into_iter().flat_map(|slot| rules.entity_variables(game.state(), slot));
        let variables: Vec<String> = variables.map(|(name, value)| format!("{name} = {}", rules.show(value))).collect();
        panel.lines.extend((!variables.is_empty()).then(|| Line::left(&variables.join(", "), Colour::WHITE)));
        match &inspection.decision {
            Ok(Some(decision)) => {
                let read = decision.observations.iter().filter_map(|seen| seen.cell);
                read.for_each(|cell| list.outline(layout.rect(cell), READ));
                let chosen = decision.towards.map(|cell| Mark::Cell(cell, CHOSEN));
                scene.draw_marks(list, decision.marks.iter().chain(&chosen));
                panel.lines.push(Line::left(&format!("{} at {}", decision.function, decision.place), Colour::MUTED));
                panel.lines.push(Line::left(
                    &format!("chose in tick {} (filled cell): {}", decision.tick, decision.choice),
                    CHOSEN,
                ));
                panel.lines.push(Line::left("after reading (outlined cells):", READ));
                panel.lines.extend(listed(
                    decision.observations.iter().map(|seen| format!("{}: {}", seen.question, seen.answer)),
                ));
            }
            Ok(None) => panel.lines.push(Line::left("It has made no recent decision.", Colour::MUTED)),
            Err(fault) => panel.lines.extend(Line::of_fault(fault, list.width)),
        }
        cell.into_iter().for_each(|cell| list.outline(layout.rect(cell).grown(4), Colour::WHITE));
        panel.draw(list, away_from(cell, &layout, list));
    }

    pub(super) fn draw_divergence(&self, Divergence { old, images, differences }: &Divergence, list: &mut DrawList) {
        let layout = Layout::of(self.play.game().setup());
        if let Some(images) = images.as_ref().filter(|_| old.state().shape == self.play.game().state().shape) {
            let was_here = |cell: Cell| differences.iter().any(|difference| difference.cells[0] == Some(cell));
            Scene::still(old.runtime(), old.world(), images)
                .draw_shadows(list, &layout, |entity| was_here(entity.cell));
        }
        // In real time the two are only pixels apart, so a line shows where each is headed.
        for Difference { cells, headings, .. } in differences {
            for (side, colour, margin, thickness) in [(0, Colour::WHITE, 9, 1), (1, CHOSEN, 4, 3)] {
                let Some(rect) = cells[side].map(|cell| layout.rect(cell)) else { continue };
                (0..thickness).for_each(|by| list.outline(rect.grown(margin + by), colour));
                if let Some((dx, dy)) = headings[side].map(Way::delta) {
                    let (reach, (x, y)) = (rect.width / 2 + margin + 12, rect.centre());
                    let line = Rect::around(
                        (x + dx * reach, y + dy * reach),
                        thickness.max(24 * dx.abs()),
                        thickness.max(24 * dy.abs()),
                    );
                    list.fill(line, colour);
                }
            }
        }
        let mut panel = Panel::new(CHOSEN);
        panel.lines.push(Line::left(&format!("The new rules first differ at tick {}.", self.play.tick()), CHOSEN));
        panel.lines.push(Line::left("Thin boxes and lines are the old game, and thick ones the new.", Colour::MUTED));
        panel.lines.extend(listed(differences.iter().map(ToString::to_string)));
        let hints = [(Command::Forward, "follow the recorded keys"), (Command::Pause, "play on from here")];
        panel.lines.push(Line::left(&self.bindings.hints(&hints), Colour::MUTED));
        let first = differences.iter().find_map(|difference| difference.cells[1].or(difference.cells[0]));
        panel.draw(list, away_from(first, &layout, list));
    }
}

/// The end of the window where a panel does not cover the cell.
fn away_from(cell: Option<Cell>, layout: &Layout, list: &DrawList) -> f64 {
    if cell.is_some_and(|cell| layout.rect(cell).y > list.height / 2) { 0.0 } else { 0.96 }
}

fn listed(items: impl ExactSizeIterator<Item = String>) -> Vec<Line> {
    let more = (items.len() > MOST_LISTED).then(|| format!("and {} more", items.len() - MOST_LISTED));
    items.take(MOST_LISTED).chain(more).map(|item| Line::left(&format!(" {item}"), Colour::WHITE)).collect()
}
