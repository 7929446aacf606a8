//! Carries out the commands that pan, zoom or reset the view, or scroll the log.

use super::context::InputContext;
use super::player_input::PlayerInput;
use crate::pack::Command;

/// Runs a command for which `Command::is_for_view` holds. A game with a pointer zooms towards its cursor.
pub fn change_view(command: Command, input: &PlayerInput, context: &mut InputContext) {
    let layout = context.layout();
    match command {
        Command::Pan(way) => context.viewport.pan_by_key(way, &layout),
        Command::ZoomIn | Command::ZoomOut => {
            let pivot = match input.cursor_cell(context.game).map(|cell| layout.rect(cell).centre()) {
                Some(point) if context.game.rules().has_pointer() && layout.area().contains(point) => point,
                _ => layout.area().centre(),
            };
            context.viewport.zoom(command == Command::ZoomIn, pivot, context.shown);
        }
        Command::ScrollLog => context.viewport.page_log(context.shown),
        _ => context.viewport.reset_camera(),
    }
}

/// Scrolls the log under the mouse, or zooms towards the mouse.
pub fn turn_wheel(notches: i32, input: &PlayerInput, context: &mut InputContext) {
    let point = input.mouse().position().unwrap_or_else(|| context.layout().area().centre());
    context.viewport.turn_wheel(notches, point, context.shown);
}
