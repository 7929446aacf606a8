//! The inspector: one entity's variables, and why it last moved as it did.

use std::time::Duration;

use super::cell_inspection::{INSPECTOR, cell_variables};
use crate::game::{Explanation, Game};
use crate::pack::Colour;
use crate::play::Play;
use crate::script::{Deadline, Mark};
use crate::source::Diagnostic;
use crate::view::{DrawList, Layout, Line, Panel, Scene};
use crate::world::{Cell, Entity, EntityKey, KindSet, Presence, UNITS_PER_CELL, Value};

/// The window stands still while it looks for a decision.
const LONGEST_SEARCH: Duration = Duration::from_millis(300);

pub struct Inspection {
    entity: EntityKey,
    decision: Result<Option<Explanation>, Diagnostic>,
}

impl Inspection {
    /// Of the entity nearest to a point. With `shown` among those near it, it is the next one's turn.
    pub fn at(
        point: (i32, i32),
        shown: Option<&Inspection>,
        play: &Play,
        layout: Layout,
        is_seen: impl Fn(Cell) -> bool,
    ) -> Option<Inspection> {
        if layout.scrolls() && !layout.board.contains(point) {
            return None;
        }
        let in_cells = |units: i32| f64::from(units) / f64::from(UNITS_PER_CELL);
        let distance = |entity: &Entity| {
            let (x, y) = layout.centre((in_cells(entity.position.x), in_cells(entity.position.y)));
            (x - point.0).abs().max((y - point.1).abs())
        };
        let entities =
            play.game().world().entities_of(KindSet::ALL, Presence::OnBoard).filter(|entity| is_seen(entity.cell));
        let mut near: Vec<_> = entities.map(|entity| (distance(entity), entity.key)).collect();
        near.retain(|&(distance, _)| f64::from(distance) <= (0.7 * layout.cell).max(2.0));
        near.sort_unstable();
        let shown = near.iter().position(|(_, key)| shown.is_some_and(|shown| shown.entity == *key));
        let &(_, entity) = near.get(shown.map_or(0, |at| (at + 1) % near.len()))?;
        Some(Inspection { entity, decision: latest_decision(entity, play) })
    }

    pub fn refresh(&mut self, play: &Play) {
        self.decision = latest_decision(self.entity, play);
    }

    /// `game` is the present one, even while `scene` shows a frozen moment.
    pub fn draw(&self, game: &Game, scene: &Scene, list: &mut DrawList) {
        let rules = game.rules();
        let slot = game.world().slot_of(self.entity);
        let cell =
            slot.map(|slot| game.world().entity(slot)).filter(|entity| entity.is_on_board()).map(|entity| entity.cell);
        let mut panel = Panel::new(INSPECTOR);
        let place = cell.map_or("is not on the board".to_owned(), |cell| format!("at {cell}"));
        let heading = format!("{} {place}", rules.show(&Value::Entity(self.entity)));
        panel.lines.push(Line::left(&heading, rules.presentation.window.accent));
        let variables = slot.into_iter().flat_map(|slot| rules.entity_variables(game.state(), slot));
        let variables: Vec<String> = variables.map(|(name, value)| format!("{name} = {}", rules.show(value))).collect();
        if !variables.is_empty() {
            panel.lines.push(Line::left(&variables.join(", "), Colour::WHITE));
        }
        if let Some(variables) = cell.and_then(|cell| cell_variables(cell, game)) {
            panel.lines.push(Line::left(&format!("its cell: {variables}"), Colour::WHITE));
        }
        match &self.decision {
            Ok(Some(decision)) => {
                mark_decision(decision, scene, list);
                panel.lines.extend(describe(decision));
            }
            Ok(None) => panel.lines.push(Line::left("It has made no recent decision.", Colour::MUTED)),
            Err(fault) => panel.lines.extend(Line::of_fault(fault, list.width)),
        }
        let rect = cell.map(|cell| scene.layout.rect(cell));
        if let Some(rect) = rect {
            list.outline(rect.grown(4), Colour::WHITE);
        }
        panel.draw_away_from(rect, list);
    }
}

fn latest_decision(entity: EntityKey, play: &Play) -> Result<Option<Explanation>, Diagnostic> {
    play.explain(entity, &Deadline::after(LONGEST_SEARCH, &*play.game().compiled().options().gauges))
}

fn mark_decision(decision: &Explanation, scene: &Scene, list: &mut DrawList) {
    for cell in decision.observations.iter().filter_map(|seen| seen.cell) {
        list.outline(scene.layout.rect(cell), INSPECTOR);
    }
    let chosen = decision.towards.map(|cell| Mark::Cell(cell, Colour::GOOD));
    scene.draw_marks(list, decision.marks.iter().chain(&chosen));
}

fn describe(decision: &Explanation) -> Vec<Line> {
    let mut lines = vec![
        Line::left(&format!("{} at {}", decision.function, decision.place), Colour::MUTED),
        Line::left(&format!("chose in tick {} (filled cell): {}", decision.tick, decision.choice), Colour::GOOD),
        Line::left("after reading (outlined cells):", INSPECTOR),
    ];
    lines.extend(Line::listed(decision.observations.iter().map(|seen| format!("{}: {}", seen.question, seen.answer))));
    lines
}
