//! Opens and closes the panel that inspects an entity or a cell, and keeps the debug overlay's log.

use std::collections::VecDeque;

use super::divergence::Divergence;
use super::entity_panel::{EntityPanel, INSPECTOR_COLOUR, cell_variables};
use crate::app::game::draw::Overlay;
use crate::app::game::state::GameChange;
use crate::app::screen::AppContext;
use crate::game::Game;
use crate::pack::{Colour, LastingVariable};
use crate::play::Play;
use crate::source::printable;
use crate::view::{FogOfWar, MARGIN, Panel, PanelLine, PlacedBoard, Rect, TextStyle};
use crate::world::Cell;

const MAX_LOG_LINES: usize = 8;
const MAX_LOG_CHARACTERS: usize = 200;

#[derive(Default)]
pub struct Inspector {
    shows_debug: bool,
    panel: Option<OpenPanel>,
    /// The latest lines that scripts have printed, oldest first.
    log: VecDeque<String>,
}

/// What the player asks to inspect.
#[derive(Clone, Copy)]
pub enum InspectTarget {
    /// The entity or cell at a point of the screen.
    Point((i32, i32)),
    /// The entity after (1) or before (-1) the one that is being inspected.
    AdjacentEntity(isize),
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

    /// Inspects `target`, and returns true if it is in view. Otherwise it ends the inspection.
    pub fn inspect(&mut self, target: InspectTarget, play: &Play, shown: &Game, layout: PlacedBoard) -> bool {
        let game = play.game();
        let fog = FogOfWar::of(game, self.shows_debug);
        let is_seen = |cell| game.state().grid_size.index_of(cell).is_some_and(|index| fog.shows_entities_at(index));
        let open = if let Some(OpenPanel::Entity(panel)) = &self.panel { Some(&**panel) } else { None };
        let (panel, cell) = match target {
            InspectTarget::Point(point) => {
                (EntityPanel::at(point, open, play, shown, layout, is_seen), layout.cell_at(point))
            }
            InspectTarget::AdjacentEntity(by) => (EntityPanel::adjacent(by, open, play, is_seen), None),
        };
        if let Some(panel) = panel {
            self.panel = Some(OpenPanel::Entity(Box::new(panel)));
        } else if let Some(cell) = cell
            && is_seen(cell)
            && !game.rules().cell_variables.is_empty()
            && !matches!(self.panel, Some(OpenPanel::Cell(open)) if open == cell)
        {
            self.panel = Some(OpenPanel::Cell(cell));
        } else {
            self.end_inspection();
            return false;
        }
        true
    }

    /// Closes the panel of an entity or a cell. A divergence stays, since a click could not bring it back.
    pub fn end_inspection(&mut self) {
        self.panel.take_if(|panel| !matches!(panel, OpenPanel::Divergence(_)));
    }

    pub fn draw_panel(&self, overlay: &mut Overlay, game: &Game) {
        match &self.panel {
            Some(OpenPanel::Entity(panel)) => panel.draw(overlay),
            Some(OpenPanel::Cell(cell)) => draw_cell_panel(*cell, game, overlay),
            Some(OpenPanel::Divergence(divergence)) => divergence.draw(overlay),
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

    /// Draws the latest prints and the lasting variables in the bottom left corner, if the debug overlay is on. They
    /// take at most a third of the screen's height.
    pub fn draw_log(&self, overlay: &mut Overlay) {
        let game = overlay.scene.present;
        if !self.shows_debug || self.log.is_empty() && game.rules().lasting.is_empty() {
            return;
        }
        let (style, bounds) = (TextStyle::CODE.coloured(Colour::GOOD), overlay.placer.bounds());
        let max_width = Panel::text_width(bounds);
        let wrap =
            |line: &String| overlay.list.shaper.wrap(&printable(line, MAX_LOG_CHARACTERS), style, Some(max_width));
        let mut lines: Vec<_> =
            self.log.iter().chain(&lasting_lines(game)).flat_map(|line| wrap(line).lines.clone()).collect();
        lines.drain(..lines.len().saturating_sub((bounds.height / 3 / style.line_height()) as usize));
        let width = lines.iter().map(|line| line.width).max().unwrap_or(0);
        let preferred = Rect::new(bounds.x, bounds.bottom(), width, lines.len() as i32 * style.line_height());
        let area = overlay.placer.place(preferred.grown(MARGIN), &[], &[]);
        overlay.list.fill_rounded(area, MARGIN, Panel::BACKGROUND.faded(0.9));
        for (row, line) in (0..).zip(&lines) {
            overlay.list.shaped_line((area.x + MARGIN, area.y + MARGIN + row * style.line_height()), style, line);
        }
    }
}

/// A line for each lasting variable, such as "lasting total: coins = 12 (started at 9)".
fn lasting_lines(game: &Game) -> Vec<String> {
    let (rules, start) = (game.rules(), game.compiled().lasting_start());
    let line = |variable: &LastingVariable| {
        let (name, now, start) = (&variable.name, &game.state().values[variable.id], &start[&variable.name].0);
        let change = if now == start { String::new() } else { format!(" (started at {})", rules.format_value(start)) };
        format!("lasting {}: {name} = {}{change}", variable.rule.name(), rules.format_value(now))
    };
    rules.lasting.variables.iter().map(line).collect()
}

fn draw_cell_panel(cell: Cell, game: &Game, overlay: &mut Overlay) {
    let rules = game.rules();
    let kinds: Vec<&str> = game.world().kinds_at(cell).iter().map(|kind| rules.kinds[kind].name.as_str()).collect();
    let contents = if kinds.is_empty() { "empty".to_owned() } else { kinds.join(", ") };
    let mut panel = Panel::new(INSPECTOR_COLOUR);
    panel
        .lines
        .push(PanelLine::new(&format!("cell {cell}: {contents}"), TextStyle::BODY.bold().coloured(overlay.accent())));
    panel.lines.extend(cell_variables(cell, game).map(|variables| PanelLine::left(&variables, Colour::WHITE)));
    let area = overlay.scene.board.rect(cell);
    overlay.list.outline_rounded(area.grown(2), 2, 2, Colour::WHITE);
    overlay.draw_details(&panel, &[area]);
}
