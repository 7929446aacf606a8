//! Opens and closes the panel that inspects an entity or a cell, and keeps the debug overlay's log.

use std::collections::VecDeque;

use super::divergence::Divergence;
use super::entity_panel::{EntityPanel, INSPECTOR_COLOUR, cell_variables};
use crate::app::game::state::GameChange;
use crate::app::input::KeyBindings;
use crate::app::screen::AppContext;
use crate::game::Game;
use crate::pack::{Align, Colour, GLYPH_HEIGHT, GLYPH_WIDTH, WindowStyle};
use crate::play::Play;
use crate::source::printable;
use crate::view::{DrawList, FogOfWar, OldText, Panel, PanelLine, PlacedBoard, Rect, Scene, text_width};
use crate::world::Cell;

const MAX_LOG_LINES: usize = 8;

#[derive(Default)]
pub struct Inspector {
    shows_debug: bool,
    panel: Option<OpenPanel>,
    /// The latest lines that scripts have printed, oldest first.
    log: VecDeque<String>,
}

enum OpenPanel {
    Entity(Box<EntityPanel>),
    Cell(Cell),
    Divergence(Box<Divergence>),
}

impl Inspector {
    /// Refreshes or closes the panel. An entity's or a cell's lasts through other ticks, but a divergence does not.
    pub fn on_change(&mut self, change: GameChange, play: &Play) {
        match (change, &mut self.panel) {
            (GameChange::Ticked | GameChange::Jumped { .. }, Some(OpenPanel::Entity(panel))) => panel.refresh(play),
            (GameChange::Ticked | GameChange::Jumped { .. }, Some(OpenPanel::Cell(_)))
            | (GameChange::BoardResized, Some(OpenPanel::Entity(_)))
            | (GameChange::Reloaded { plays_the_same: true, .. }, _) => {}
            _ => self.close_panel(),
        }
    }

    pub fn shows_debug(&self) -> bool {
        self.shows_debug
    }

    pub fn toggle_debug(&mut self) {
        self.shows_debug = !self.shows_debug;
    }

    pub fn has_panel(&self) -> bool {
        self.panel.is_some()
    }

    pub fn close_panel(&mut self) {
        self.panel = None;
    }

    pub fn show_divergence(&mut self, divergence: Divergence) {
        self.panel = Some(OpenPanel::Divergence(Box::new(divergence)));
    }

    /// Inspects the entity or cell at `point`, and returns true if there is one. Otherwise it ends the inspection.
    pub fn click(&mut self, point: (i32, i32), play: &Play, shown: &Game, layout: PlacedBoard) -> bool {
        let game = play.game();
        let fog = FogOfWar::of(game, self.shows_debug);
        let is_seen = |cell| game.state().grid_size.index_of(cell).is_some_and(|index| fog.shows_entities_at(index));
        let open = if let Some(OpenPanel::Entity(panel)) = &self.panel { Some(&**panel) } else { None };
        if let Some(panel) = EntityPanel::at(point, open, play, shown, layout, is_seen) {
            self.panel = Some(OpenPanel::Entity(Box::new(panel)));
        } else if let Some(cell) = layout.cell_at(point)
            && is_seen(cell)
            && !game.rules().cell_variables.is_empty()
            && !matches!(self.panel, Some(OpenPanel::Cell(open)) if open == cell)
        {
            self.panel = Some(OpenPanel::Cell(cell));
        } else {
            self.panel.take_if(|panel| !matches!(panel, OpenPanel::Divergence(_)));
            return false;
        }
        true
    }

    pub fn draw_panel(&self, list: &mut DrawList, scene: &Scene, game: &Game, bindings: &KeyBindings) {
        match &self.panel {
            Some(OpenPanel::Entity(panel)) => panel.draw(scene, list),
            Some(OpenPanel::Cell(cell)) => draw_cell_panel(*cell, game, scene.board, list),
            Some(OpenPanel::Divergence(divergence)) => divergence.draw(scene, bindings, list),
            None => {}
        }
    }

    /// Sends the lines that scripts have printed to the host's log and to the debug overlay.
    pub fn print(&mut self, lines: Vec<String>, context: &AppContext) {
        for line in &lines {
            context.log_line(line);
        }
        self.log.extend(lines);
        self.log.drain(..self.log.len().saturating_sub(MAX_LOG_LINES));
    }

    pub fn draw_log(&self, list: &mut DrawList, window: &WindowStyle) {
        if !self.shows_debug {
            return;
        }
        let bottom = list.bounds().height - window.bottom.max(GLYPH_HEIGHT + 2);
        for (row, line) in (1..).zip(self.log.iter().rev()) {
            let y = bottom - row * GLYPH_HEIGHT;
            let line = printable(line, (list.bounds().width / GLYPH_WIDTH) as usize);
            list.fill(Rect::new(0, y, text_width(&line, 1) + 4, GLYPH_HEIGHT), Colour::BLACK.faded(0.8));
            list.old_text((2, y), Align::Left, 1, Colour::GOOD, &line);
        }
    }
}

fn draw_cell_panel(cell: Cell, game: &Game, layout: PlacedBoard, list: &mut DrawList) {
    let rules = game.rules();
    let kinds: Vec<&str> = game.world().kinds_at(cell).iter().map(|kind| rules.kinds[kind].name.as_str()).collect();
    let contents = if kinds.is_empty() { "empty".to_owned() } else { kinds.join(", ") };
    let mut panel = Panel::new(INSPECTOR_COLOUR);
    panel.lines.push(PanelLine::left(&format!("cell {cell}: {contents}"), rules.presentation.window.accent));
    panel.lines.extend(cell_variables(cell, game).map(|variables| PanelLine::left(&variables, Colour::WHITE)));
    list.outline(layout.rect(cell).grown(2), Colour::WHITE);
    panel.draw_away_from(Some(layout.rect(cell)), list);
}
