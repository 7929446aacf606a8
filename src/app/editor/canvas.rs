//! The level on screen, and the strokes that keys and mouse buttons make on it.

use super::command::CanvasCommand;
use crate::app::input::DeviceKey;
use crate::app::widgets::Notice;
use crate::edit::{CharGrid, Ink, Palette, ToolState};
use crate::pack::Rules;
use crate::view::Rect;
use crate::world::Cell;

const NO_SELECTION: &str = "Select something first: press S, and drag.";

/// Applies the tools to the current level. The canvas never changes the document: a method that completes an edit
/// returns the new cells, and the `Editor` stores them and calls `set_level`.
pub struct Canvas {
    tools: ToolState,
    grid: CharGrid,
    preview: CharGrid,
    /// The key or button whose release finishes the gesture, and the cell where it went down.
    held_key: Option<(DeviceKey, Cell)>,
}

impl Canvas {
    pub fn new(grid: CharGrid, ink: Ink) -> Canvas {
        let tools = ToolState::new(ink, Cell::new(grid.width() / 2, grid.height() / 2));
        Canvas { tools, preview: grid.clone(), grid, held_key: None }
    }

    pub fn tools(&self) -> &ToolState {
        &self.tools
    }

    /// The level as the document has it.
    pub fn grid(&self) -> &CharGrid {
        &self.grid
    }

    /// The level with the gesture in progress applied to it.
    pub fn preview(&self) -> &CharGrid {
        &self.preview
    }

    /// The key or button whose release will finish the gesture.
    pub fn held_key(&self) -> Option<&DeviceKey> {
        self.held_key.as_ref().map(|(key, _)| key)
    }

    /// Replaces the level, which cancels any gesture.
    pub fn set_level(&mut self, grid: CharGrid) {
        self.tools.fit_to(&grid);
        self.grid = grid;
        self.held_key = None;
    }

    pub fn update_preview(&mut self, rules: &Rules) {
        self.preview = self.tools.preview(&self.grid, rules);
    }

    /// Changes the ink, and switches to painting if the tool does not use an ink.
    pub fn choose_ink(&mut self, ink: Ink) {
        self.tools.choose_ink(ink);
    }

    /// Changes the ink and keeps the tool.
    pub fn set_ink(&mut self, ink: Ink) {
        self.tools.set_ink(ink);
    }

    /// Moves the cursor, and returns whether that has extended a gesture.
    pub fn move_cursor(&mut self, cell: Cell) -> bool {
        let before = self.tools.cursor();
        self.tools.move_to(cell, &self.grid);
        self.tools.cursor() != before && self.tools.has_gesture()
    }

    /// Carries out a command that `key` has given. Returns the level's new cells if that completes an edit.
    pub fn execute(
        &mut self,
        command: CanvasCommand,
        key: &DeviceKey,
        rules: &Rules,
        notice: &mut Notice,
    ) -> Option<CharGrid> {
        let grid = &self.grid;
        match command {
            CanvasCommand::UseTool if self.tools.has_gesture() => return Some(self.tools.finish(grid, rules)),
            CanvasCommand::UseTool => {
                self.tools.begin(grid, rules);
                self.hold(key);
            }
            CanvasCommand::Erase => {
                // A key clears the whole selection, but the mouse always erases cell by cell.
                if !key.key.is_mouse()
                    && let Some(cleared) = self.tools.with_selection_cleared(grid, rules)
                {
                    return Some(cleared);
                }
                self.tools.begin_erasing();
                self.hold(key);
            }
            CanvasCommand::ChooseTool(tool) => self.tools.choose_tool(tool),
            CanvasCommand::NextMirror => self.tools.next_mirror(),
            CanvasCommand::SelectAll => self.tools.select_all(grid),
            CanvasCommand::Copy => notice.show(if self.tools.copy(grid) { "Copied." } else { NO_SELECTION }),
            CanvasCommand::Cut if self.tools.copy(grid) => return self.tools.with_selection_cleared(grid, rules),
            CanvasCommand::Cut => notice.show(NO_SELECTION),
            CanvasCommand::Paste => self.tools.begin_pasting(grid).unwrap_or_else(|error| notice.show(&error)),
            CanvasCommand::MoveFarEdge(way) | CanvasCommand::MoveNearEdge(way) => {
                let area = grid.bounds_with_edge_moved(command == CanvasCommand::MoveFarEdge(way), way);
                return self.resize(area, rules).inspect_err(|error| notice.show(error)).ok();
            }
        }
        None
    }

    fn hold(&mut self, key: &DeviceKey) {
        self.held_key = if self.tools.has_gesture() { Some((key.clone(), self.tools.cursor())) } else { None };
    }

    /// Handles the release of a key or button. Returns the level's new cells if that finishes the gesture.
    pub fn release(&mut self, released: &DeviceKey, rules: &Rules) -> Option<CharGrid> {
        let (key, start) = self.held_key.take_if(|(key, _)| key == released)?;
        let was_a_tap = !key.key.is_mouse() && start == self.tools.cursor();
        if was_a_tap && self.tools.needs_second_press() { None } else { Some(self.tools.finish(&self.grid, rules)) }
    }

    /// Finishes a gesture whose key is held, and returns the new cells. One that waits for a second press is cancelled.
    pub fn end_gesture(&mut self, rules: &Rules) -> Option<CharGrid> {
        if self.held_key.is_some() {
            return Some(self.tools.finish(&self.grid, rules));
        }
        if self.tools.has_gesture() {
            self.cancel();
        }
        None
    }

    /// Cancels the gesture, or else clears the selection. Returns whether there was either.
    pub fn cancel(&mut self) -> bool {
        self.held_key = None;
        self.tools.cancel()
    }

    /// Returns the level cropped or extended to `area`, and keeps the cursor on the same cell.
    pub fn resize(&mut self, area: Rect, rules: &Rules) -> Result<CharGrid, String> {
        let resized = self.grid.crop(area, Palette::for_level(rules, &self.grid).blank())?;
        // A selection would come to lie on other cells.
        self.tools.cancel();
        self.tools.move_to(self.tools.cursor().offset((-area.x, -area.y)), &resized);
        Ok(resized)
    }
}
