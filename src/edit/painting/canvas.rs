//! The level being painted, and the tools. With keys or the mouse alike, a tool is used by beginning a gesture, moving
//! the cursor, and finishing the gesture.

use super::grid::{CharGrid, cells_of, rect_between};
use super::new_level::{cleared_level, resized_level};
use super::palette::{Ink, Palette};
use super::shapes::{Mirror, flood_region, line, outline};
use super::swatches::list_swatches;
use crate::pack::Rules;
use crate::view::Rect;
use crate::world::{Cell, Way};

const NO_SELECTION: &str = "Select something first: choose the Select tool, and drag.";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Paint,
    Erase,
    Pick,
    Line,
    Rectangle,
    FilledRectangle,
    Fill,
    Select,
}

/// What the user has pressed to use a tool. A gamepad's button counts as a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PressedBy {
    Key,
    Mouse,
}

/// A command for the tools, which may change the cells of the current level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CanvasCommand {
    UseTool(PressedBy),
    Erase(PressedBy),
    ChooseTool(Tool),
    NextMirror,
    SelectAll,
    Copy,
    Cut,
    Paste,
    /// Empties the level, but for what a new one starts with.
    Clear,
    /// Moves the level's right or bottom edge.
    MoveFarEdge(Way),
    /// Moves the level's left or top edge.
    MoveNearEdge(Way),
}

/// A use of a tool that has begun and is not yet finished.
enum ToolGesture {
    Stroke { ink: Ink, cells: Vec<Cell> },
    Shape { tool: Tool, from: Cell },
    Fill { from: Cell },
    Select { from: Cell },
    Place(FloatingClip),
}

/// Cells that follow the cursor, because they are being moved or pasted.
struct FloatingClip {
    cells: CharGrid,
    /// The cell of the clip that stays under the cursor.
    grip: Cell,
    /// The area that the cells came from, if they are being moved.
    lifted: Option<Rect>,
}

/// Applies the tools to one level. The canvas never changes the document: a method that completes an edit returns the
/// new cells, and its caller stores them and calls `set_level`.
pub struct LevelCanvas {
    grid: CharGrid,
    preview: CharGrid,
    tool: Tool,
    ink: Ink,
    mirror: Mirror,
    cursor: Cell,
    selection: Option<Rect>,
    clipboard: Option<CharGrid>,
    gesture: Option<ToolGesture>,
    /// The press that began the gesture, and the cell where it did, for as long as that key or button is held.
    held: Option<(PressedBy, Cell)>,
}

impl LevelCanvas {
    pub fn new(grid: CharGrid, ink: Ink) -> LevelCanvas {
        LevelCanvas {
            cursor: Cell::new(grid.width() / 2, grid.height() / 2),
            preview: grid.clone(),
            grid,
            tool: Tool::Paint,
            ink,
            mirror: Mirror::default(),
            selection: None,
            clipboard: None,
            gesture: None,
            held: None,
        }
    }

    /// The level as the document has it.
    pub fn grid(&self) -> &CharGrid {
        &self.grid
    }

    /// The level with the gesture in progress applied to it, as of the last `update_preview`.
    pub fn preview(&self) -> &CharGrid {
        &self.preview
    }

    pub fn tool(&self) -> Tool {
        self.tool
    }

    pub fn ink(&self) -> Ink {
        self.ink
    }

    pub fn mirror(&self) -> Mirror {
        self.mirror
    }

    pub fn cursor(&self) -> Cell {
        self.cursor
    }

    pub fn has_gesture(&self) -> bool {
        self.gesture.is_some()
    }

    /// Whether the gesture has two ends, so that a tap of a key begins it and another tap finishes it.
    pub fn needs_second_press(&self) -> bool {
        matches!(self.gesture, Some(ToolGesture::Shape { .. } | ToolGesture::Select { .. } | ToolGesture::Place(_)))
    }

    /// What the user is holding down to continue the gesture, if anything.
    pub fn held_by(&self) -> Option<PressedBy> {
        self.held.map(|(by, _)| by)
    }

    /// The selection as it would be if the gesture ended here.
    pub fn selection(&self) -> Option<Rect> {
        match &self.gesture {
            Some(ToolGesture::Select { from }) => Some(rect_between(*from, self.cursor)),
            Some(ToolGesture::Place(clip)) => Some(self.clip_area(clip).overlap(self.grid.bounds())),
            _ => self.selection,
        }
    }

    /// Replaces the level. This cancels the gesture, and clears a selection that no longer fits.
    pub fn set_level(&mut self, grid: CharGrid) {
        self.gesture = None;
        self.held = None;
        self.cursor = grid.clamp(self.cursor);
        self.selection = self.selection.filter(|&area| area.overlap(grid.bounds()) == area);
        self.grid = grid;
    }

    pub fn update_preview(&mut self, rules: &Rules) {
        self.preview = self.with_gesture_applied(rules);
    }

    /// Changes the ink and keeps the tool.
    pub fn set_ink(&mut self, ink: Ink) {
        self.ink = ink;
    }

    /// Changes the ink, and switches to painting if the tool does not use an ink.
    pub fn choose_ink(&mut self, ink: Ink) {
        self.ink = ink;
        if matches!(self.tool, Tool::Erase | Tool::Pick | Tool::Select) {
            self.choose_tool(Tool::Paint);
        }
    }

    fn choose_tool(&mut self, tool: Tool) {
        self.tool = tool;
        if tool != Tool::Select {
            self.selection = None;
        }
    }

    pub fn move_cursor(&mut self, cell: Cell) {
        let cell = self.grid.clamp(cell);
        if let Some(ToolGesture::Stroke { ink, cells }) = &mut self.gesture {
            cells.extend(line(self.cursor, cell, matches!(ink, Ink::Brush(_))).into_iter().skip(1));
        }
        self.cursor = cell;
    }

    /// Carries out a command, and returns the new cells if that completes an edit. Fails with a message for the user.
    pub fn execute(&mut self, command: CanvasCommand, rules: &Rules) -> Result<Option<CharGrid>, String> {
        match command {
            CanvasCommand::UseTool(_) if self.has_gesture() => return Ok(Some(self.finish_gesture(rules))),
            CanvasCommand::UseTool(by) => self.begin_gesture(self.tool, by, rules),
            CanvasCommand::Erase(PressedBy::Key) if self.selection.is_some() => return Ok(self.cleared(rules)),
            CanvasCommand::Erase(by) => self.begin_gesture(Tool::Erase, by, rules),
            CanvasCommand::ChooseTool(tool) => self.choose_tool(tool),
            CanvasCommand::NextMirror => self.mirror = self.mirror.next(),
            CanvasCommand::SelectAll => {
                self.tool = Tool::Select;
                self.selection = Some(self.grid.bounds());
            }
            CanvasCommand::Copy => self.copy()?,
            CanvasCommand::Cut => return self.copy().map(|()| self.cleared(rules)),
            CanvasCommand::Paste => self.begin_pasting()?,
            CanvasCommand::Clear => return Ok(Some(cleared_level(&self.grid, rules))),
            CanvasCommand::MoveFarEdge(way) | CanvasCommand::MoveNearEdge(way) => {
                let area = self.grid.bounds_with_edge_moved(command == CanvasCommand::MoveFarEdge(way), way);
                return self.resize(area, rules).map(Some);
            }
        }
        Ok(None)
    }

    fn begin_gesture(&mut self, tool: Tool, by: PressedBy, rules: &Rules) {
        let from = self.cursor;
        self.gesture = Some(match tool {
            Tool::Paint => ToolGesture::Stroke { ink: self.ink, cells: vec![from] },
            Tool::Erase => ToolGesture::Stroke { ink: Ink::Eraser, cells: vec![from] },
            Tool::Line | Tool::Rectangle | Tool::FilledRectangle => ToolGesture::Shape { tool, from },
            Tool::Fill => ToolGesture::Fill { from },
            Tool::Select => self.lift().map_or(ToolGesture::Select { from }, ToolGesture::Place),
            Tool::Pick => {
                self.pick(rules);
                return;
            }
        });
        self.held = Some((by, from));
    }

    /// Chooses the ink of the cell under the cursor.
    fn pick(&mut self, rules: &Rules) {
        let palette = Palette::new(rules);
        if let Some(character) = self.grid.get(self.cursor).filter(|&character| rules.map.knows(character)) {
            let is_synonym = |&other: &char| palette.are_synonyms(other, character);
            let picked = list_swatches(rules).into_iter().find(|swatch| swatch.characters.iter().any(is_synonym));
            self.choose_ink(picked.map_or(self.ink, |swatch| swatch.ink));
        }
    }

    /// The selection as a clip to move, or `None` if the cursor is outside the selection.
    fn lift(&self) -> Option<FloatingClip> {
        let area = self.selection.filter(|area| area.contains((self.cursor.x, self.cursor.y)))?;
        let grip = self.cursor.offset((-area.x, -area.y));
        Some(FloatingClip { cells: self.grid.crop(area, ' ').ok()?, grip, lifted: Some(area) })
    }

    fn copy(&mut self) -> Result<(), String> {
        self.clipboard = Some(self.grid.crop(self.selection.ok_or(NO_SELECTION)?, ' ')?);
        Ok(())
    }

    /// The level with the selection made blank, or `None` if nothing is selected.
    fn cleared(&self, rules: &Rules) -> Option<CharGrid> {
        Some(Palette::for_level(rules, &self.grid).cleared(&self.grid, self.selection?))
    }

    /// Lets the clipboard follow the cursor until the gesture is finished. Fails if it is empty or too large.
    fn begin_pasting(&mut self) -> Result<(), String> {
        let clip = self.clipboard.clone().ok_or("Nothing has been copied yet.")?;
        if clip.width() > self.grid.width() || clip.height() > self.grid.height() {
            return Err(format!("The copy is {} x {}, so make this level larger first.", clip.width(), clip.height()));
        }
        self.tool = Tool::Select;
        self.gesture = Some(ToolGesture::Place(FloatingClip { cells: clip, grip: Cell::default(), lifted: None }));
        Ok(())
    }

    fn with_gesture_applied(&self, rules: &Rules) -> CharGrid {
        let (grid, to) = (&self.grid, self.cursor);
        let Some(gesture) = &self.gesture else { return grid.clone() };
        let palette = Palette::for_level(rules, grid);
        let paint = |cells: &[Cell], tip: Cell| palette.painted(grid, cells, tip, self.ink, self.mirror);
        match *gesture {
            ToolGesture::Stroke { ink, ref cells } => palette.painted(grid, cells, to, ink, self.mirror),
            ToolGesture::Shape { tool: Tool::Rectangle, from } => paint(&outline(from, to), to),
            ToolGesture::Shape { tool: Tool::FilledRectangle, from } => {
                paint(&Vec::from_iter(cells_of(rect_between(from, to))), to)
            }
            ToolGesture::Shape { from, .. } => paint(&line(from, to, matches!(self.ink, Ink::Brush(_))), to),
            ToolGesture::Fill { from } => paint(&flood_region(grid, from, &palette), from),
            ToolGesture::Select { .. } => grid.clone(),
            ToolGesture::Place(ref clip) => palette.pasted(grid, &clip.cells, self.clip_area(clip), clip.lifted),
        }
    }

    /// Where a floating clip lies. It is kept inside the level as far as it fits.
    fn clip_area(&self, clip: &FloatingClip) -> Rect {
        let x = (self.cursor.x - clip.grip.x).min(self.grid.width() - clip.cells.width()).max(0);
        let y = (self.cursor.y - clip.grip.y).min(self.grid.height() - clip.cells.height()).max(0);
        Rect { x, y, ..clip.cells.bounds() }
    }

    fn finish_gesture(&mut self, rules: &Rules) -> CharGrid {
        let result = self.with_gesture_applied(rules);
        self.selection = self.selection();
        self.gesture = None;
        result
    }

    /// Handles the release of the press that began the gesture. Returns the new cells if that finishes the gesture.
    pub fn release(&mut self, rules: &Rules) -> Option<CharGrid> {
        let was_a_tap = self.held.take()? == (PressedBy::Key, self.cursor);
        if was_a_tap && self.needs_second_press() { None } else { Some(self.finish_gesture(rules)) }
    }

    /// Finishes a gesture whose key is held, and returns the new cells. One that waits for a second press is cancelled.
    pub fn end_gesture(&mut self, rules: &Rules) -> Option<CharGrid> {
        let edited = if self.held.take().is_some() { Some(self.finish_gesture(rules)) } else { None };
        self.gesture = None;
        edited
    }

    /// Cancels the gesture, or else clears the selection. Returns whether there was either.
    pub fn cancel(&mut self) -> bool {
        self.held = None;
        self.gesture.take().is_some() || self.selection.take().is_some()
    }

    /// Returns the level cropped or extended to `area`, and keeps the cursor on the same cell.
    pub fn resize(&mut self, area: Rect, rules: &Rules) -> Result<CharGrid, String> {
        let resized = resized_level(&self.grid, area, rules)?;
        // A selection would come to lie on other cells.
        self.cancel();
        self.cursor = resized.clamp(self.cursor.offset((-area.x, -area.y)));
        Ok(resized)
    }
}
