//! The panel that shows one entity's variables, and why it last moved as it did.

use std::time::Duration;

use crate::app::game::draw::Overlay;
use crate::game::{DecisionTrace, Game};
use crate::pack::Colour;
use crate::play::Play;
use crate::script::{Deadline, DebugMark, TraceStep};
use crate::source::{Diagnostic, printable};
use crate::view::{Panel, PanelLine, PlacedBoard, Rect, TextStyle};
use crate::world::{Cell, Entity, EntityKey, KindSet, Presence, UNITS_PER_CELL, Value};

/// How long the window may stall while it searches the history for an entity's latest decision.
const MAX_SEARCH_TIME: Duration = Duration::from_millis(300);
const MAX_STEPS: usize = 17;
const MAX_TARGETS: usize = 3;
/// The most characters of a variable's value or of a step that are shown.
const MAX_VALUE_CHARACTERS: usize = 120;
pub const INSPECTOR_COLOUR: Colour = Colour::hex(0x5ad1ff);
const TARGET_COLOUR: Colour = Colour::hex(0xff7ad9);

pub struct EntityPanel {
    entity: EntityKey,
    decision: Result<Option<ExplainedDecision>, Diagnostic>,
}

struct ExplainedDecision {
    trace: DecisionTrace,
    steps: Vec<TraceStep>,
}

impl EntityPanel {
    /// Inspects the entity nearest to `point`. Further clicks cycle through those near it, starting after `open`'s.
    pub fn at(
        point: (i32, i32),
        open: Option<&EntityPanel>,
        play: &Play,
        shown: &Game,
        layout: PlacedBoard,
        is_seen: impl Fn(Cell) -> bool,
    ) -> Option<EntityPanel> {
        let (point, layout) = (layout.to_board(point), layout.layout);
        if layout.scrolls() && !layout.board.contains(point) {
            return None;
        }
        let in_cells = |units: i32| f64::from(units) / f64::from(UNITS_PER_CELL);
        let distance = |entity: &Entity| {
            let (x, y) = layout.centre((in_cells(entity.position.x), in_cells(entity.position.y)));
            (x - point.0).abs().max((y - point.1).abs())
        };
        let entities = shown.world().entities_of(KindSet::ALL, Presence::OnBoard).filter(|entity| is_seen(entity.cell));
        let mut near: Vec<_> = entities.map(|entity| (distance(entity), entity.key)).collect();
        near.retain(|&(distance, _)| f64::from(distance) <= (0.7 * layout.cell_size).max(2.0));
        near.sort_unstable();
        let current = near.iter().position(|(_, key)| open.is_some_and(|open| open.entity == *key));
        let &(_, entity) = near.get(current.map_or(0, |index| (index + 1) % near.len()))?;
        Some(EntityPanel { entity, decision: latest_decision(entity, play) })
    }

    /// Inspects the entity that comes `by` places after `open`'s, or the first one if no panel is open.
    pub fn adjacent(
        by: isize,
        open: Option<&EntityPanel>,
        play: &Play,
        is_seen: impl Fn(Cell) -> bool,
    ) -> Option<EntityPanel> {
        let entities = play.game().world().entities_of(KindSet::ALL, Presence::OnBoard);
        let keys: Vec<_> = entities.filter(|entity| is_seen(entity.cell)).map(|entity| entity.key).collect();
        let current = keys.iter().position(|key| open.is_some_and(|open| open.entity == *key));
        let &entity =
            keys.get(current.map_or(0, |index| (index + keys.len()).saturating_add_signed(by) % keys.len()))?;
        Some(EntityPanel { entity, decision: latest_decision(entity, play) })
    }

    pub fn refresh(&mut self, play: &Play) {
        self.decision = latest_decision(self.entity, play);
    }

    /// Draws the panel. On a small screen it has fewer steps and variables, but always the choice and its location.
    pub fn draw(&self, overlay: &mut Overlay) {
        let (scene, game) = (overlay.scene, overlay.scene.game);
        let rules = game.rules();
        let slot = game.world().slot_of(self.entity);
        let cell =
            slot.map(|slot| game.world().entity(slot)).filter(|entity| entity.is_on_board()).map(|entity| entity.cell);
        let mut subjects: Vec<Rect> = cell.iter().map(|&cell| scene.board.rect(cell)).collect();
        if let Some(rect) = subjects.first() {
            overlay.list.outline_rounded(rect.grown(4), 4, 2, Colour::WHITE);
        }
        if let Ok(Some(decision)) = &self.decision {
            subjects.extend(decision.mark(overlay));
        }

        let location = cell.map_or("is not on the board".to_owned(), |cell| format!("at {cell}"));
        let heading = format!("{} {location}", rules.format_value(&Value::Entity(self.entity)));
        let variables = slot.into_iter().flat_map(|slot| rules.entity_variables(game.state(), slot));
        let variables: Vec<String> =
            variables.map(|(name, value)| assignment(name, &rules.format_value(value))).collect();
        let cell_variables = cell.and_then(|cell| cell_variables(cell, game));
        let panel = overlay.fit_details(MAX_STEPS, |steps| {
            let shorten = |text: &str| printable(text, steps * MAX_VALUE_CHARACTERS);
            let mut panel = Panel::new(INSPECTOR_COLOUR);
            panel.lines.push(PanelLine::new(&heading, TextStyle::BODY.bold().coloured(overlay.accent())));
            if !variables.is_empty() {
                panel.lines.push(PanelLine::left(&shorten(&variables.join(", ")), Colour::WHITE));
            }
            if let Some(variables) = &cell_variables {
                panel.lines.push(PanelLine::left(&format!("its cell: {}", shorten(variables)), Colour::WHITE));
            }
            panel.lines.push(PanelLine::gap());
            match &self.decision {
                Ok(Some(decision)) => panel.lines.extend(decision.describe(steps)),
                Ok(None) => panel.lines.push(PanelLine::left("It has made no recent decision.", Colour::MUTED)),
                Err(error) if steps == 1 => panel.lines.extend(PanelLine::of_error_in_brief(error)),
                Err(error) => panel.lines.extend(PanelLine::of_error(error, overlay.details_text_width())),
            }
            panel
        });
        overlay.draw_details(&panel, &subjects);
    }
}

fn latest_decision(entity: EntityKey, play: &Play) -> Result<Option<ExplainedDecision>, Diagnostic> {
    let compiled = play.game().compiled();
    let trace = play.explain(entity, &Deadline::after(MAX_SEARCH_TIME, &*compiled.options().metrics))?;
    Ok(trace.map(|trace| ExplainedDecision { steps: compiled.trace_steps(&trace), trace }))
}

impl ExplainedDecision {
    /// Marks the cells that the decision read, chose and aimed for. Returns the areas that the panel should not cover.
    fn mark(&self, overlay: &mut Overlay) -> Vec<Rect> {
        let DecisionTrace { from, observations, marks, towards, .. } = &self.trace;
        let (scene, layout) = (overlay.scene, overlay.scene.board);
        overlay.list.clipped(layout.area(), |list| {
            for cell in observations.iter().filter_map(|seen| seen.cell) {
                list.outline(layout.rect(cell), INSPECTOR_COLOUR);
            }
        });
        let chosen = towards.map(|cell| DebugMark::Cell(cell, Colour::GOOD));
        scene.draw_marks(overlay.list, marks.iter().chain(&chosen));
        let mut areas = vec![layout.rect(*from).grown(layout.cell_size() as i32)];
        for (name, cell) in TraceStep::targets(&self.steps).into_iter().take(MAX_TARGETS) {
            let pointer = [DebugMark::Line(*from, cell, TARGET_COLOUR), DebugMark::Cell(cell, TARGET_COLOUR)];
            scene.draw_marks(overlay.list, pointer.iter());
            areas.extend([layout.rect(cell), overlay.draw_tag(name, TARGET_COLOUR, layout.rect(cell))]);
        }
        areas
    }

    fn describe(&self, max_steps: usize) -> Vec<PanelLine> {
        let DecisionTrace { tick, from, choice, function, location, is_forced, observations, .. } = &self.trace;
        let kind_of_step = if *is_forced { "Its only way on" } else { "Its latest real choice" };
        let mut lines = vec![
            PanelLine::left(&format!("{kind_of_step}, in tick {tick} at {from}: {choice}"), Colour::GOOD),
            PanelLine::left(&format!("{function} at {location}"), Colour::MUTED),
        ];
        if self.steps.is_empty() {
            let reads = observations.iter().map(|seen| format!("{}: {}", seen.question, seen.answer));
            lines.extend(PanelLine::listed(reads, max_steps));
        }
        let omitted = TraceStep::omitted_count(&self.steps, max_steps);
        if omitted > 0 {
            lines.push(PanelLine::left(&format!("after {omitted} earlier steps"), Colour::MUTED));
        }
        for (depth, step) in TraceStep::outline(&self.steps, max_steps) {
            let colour = match step {
                TraceStep { cell: Some(_), .. } => TARGET_COLOUR,
                TraceStep { function: Some(_), .. } => Colour::WHITE,
                TraceStep { function: None, .. } => INSPECTOR_COLOUR,
            };
            let line = printable(&step.line(depth), MAX_VALUE_CHARACTERS);
            lines.push(PanelLine::new(&line, TextStyle::CODE.coloured(colour)));
        }
        lines
    }
}

fn assignment(name: &str, value: &str) -> String {
    format!("{name} = {}", printable(value, MAX_VALUE_CHARACTERS))
}

/// A cell's variables as one line. `None` if the game has no cell variables.
pub fn cell_variables(cell: Cell, game: &Game) -> Option<String> {
    let rules = game.rules();
    if rules.cell_variables.is_empty() || !game.state().grid_size.contains(cell) {
        return None;
    }
    let variables = rules.variables_of_cell(game.state(), game.world().cell_index(cell));
    let texts: Vec<_> = variables.map(|(name, value)| assignment(name, &rules.format_value(&value))).collect();
    Some(texts.join(", "))
}
