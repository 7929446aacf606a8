//! The inspector's view of a cell: what is there, and its variables.

use crate::game::Game;
use crate::pack::Colour;
use crate::view::{BoardLayout, DrawList, Panel, PanelLine};
use crate::world::Cell;

pub const INSPECTOR: Colour = Colour::hex(0x5ad1ff);

pub fn draw_cell_inspection(cell: Cell, game: &Game, layout: BoardLayout, list: &mut DrawList) {
    let rules = game.rules();
    let kinds: Vec<&str> = game.world().kinds_at(cell).iter().map(|kind| rules.kinds[kind].name.as_str()).collect();
    let contents = if kinds.is_empty() { "empty".to_owned() } else { kinds.join(", ") };
    let mut panel = Panel::new(INSPECTOR);
    panel.lines.push(PanelLine::left(&format!("cell {cell}: {contents}"), rules.presentation.window.accent));
    panel.lines.extend(cell_variables(cell, game).map(|variables| PanelLine::left(&variables, Colour::WHITE)));
    list.outline(layout.rect(cell).grown(2), Colour::WHITE);
    panel.draw_away_from(Some(layout.rect(cell)), list);
}

/// As one line, if there are any.
pub fn cell_variables(cell: Cell, game: &Game) -> Option<String> {
    let rules = game.rules();
    if rules.cell_variables.is_empty() || !game.state().grid_size.contains(cell) {
        return None;
    }
    let variables = rules.variables_of_cell(game.state(), game.world().number_of(cell));
    Some(variables.map(|(name, value)| format!("{name} = {}", rules.show(&value))).collect::<Vec<_>>().join(", "))
}
