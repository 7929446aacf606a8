//! The editor's tools. With keys or the mouse alike, a tool is used by beginning a gesture, moving, and finishing it.

use super::grid::{CharGrid, rect_between};
use super::palette::{Ink, Palette};
use super::shapes::{Mirror, filled_rectangle, flood_region, line, outline};
use crate::pack::Rules;
use crate::view::Rect;
use crate::world::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Paint,
    Erase,
    Pick,
    Line,
    Rectangle,
    /// A filled rectangle.
    Block,
    Fill,
    Select,
}

/// A use of a tool that has begun and is not yet finished.
enum Gesture {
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

/// The chosen tool and ink, the cursor, the selection, the clipboard and the gesture in progress.
pub struct ToolState {
    tool: Tool,
    ink: Ink,
    mirror: Mirror,
    cursor: Cell,
    selection: Option<Rect>,
    clipboard: Option<CharGrid>,
    gesture: Option<Gesture>,
}

impl ToolState {
    pub fn new(ink: Ink, cursor: Cell) -> ToolState {
        ToolState {
            tool: Tool::Paint,
            ink,
            mirror: Mirror::default(),
            cursor,
            selection: None,
            clipboard: None,
            gesture: None,
        }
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
        matches!(self.gesture, Some(Gesture::Shape { .. } | Gesture::Select { .. } | Gesture::Place(_)))
    }

    pub fn choose_tool(&mut self, tool: Tool) {
        self.tool = tool;
        if tool != Tool::Select {
            self.selection = None;
        }
    }

    pub fn next_mirror(&mut self) {
        self.mirror = self.mirror.next();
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

    /// Chooses the ink of the cell under the cursor.
    fn pick(&mut self, grid: &CharGrid, rules: &Rules) {
        let palette = Palette::new(rules);
        if let Some(character) = grid.get(self.cursor).filter(|&character| palette.knows(character)) {
            let is_synonym = |&other: &char| palette.are_synonyms(other, character);
            let picked = palette.swatches().into_iter().find(|swatch| swatch.characters.iter().any(is_synonym));
            self.choose_ink(picked.map_or(self.ink, |swatch| swatch.ink));
        }
    }

    pub fn move_to(&mut self, cell: Cell, grid: &CharGrid) {
        let cell = grid.clamp(cell);
        if let Some(Gesture::Stroke { ink, cells }) = &mut self.gesture {
            cells.extend(line(self.cursor, cell, matches!(ink, Ink::Brush(_))).into_iter().skip(1));
        }
        self.cursor = cell;
    }

    /// Begins a gesture with the chosen tool, at the cursor.
    pub fn begin(&mut self, grid: &CharGrid, rules: &Rules) {
        let from = self.cursor;
        match self.tool {
            Tool::Paint => self.gesture = Some(Gesture::Stroke { ink: self.ink, cells: vec![from] }),
            Tool::Erase => self.begin_erasing(),
            Tool::Pick => self.pick(grid, rules),
            Tool::Line | Tool::Rectangle | Tool::Block => self.gesture = Some(Gesture::Shape { tool: self.tool, from }),
            Tool::Fill => self.gesture = Some(Gesture::Fill { from }),
            Tool::Select => self.gesture = self.lift(grid).or(Some(Gesture::Select { from })),
        }
    }

    pub fn begin_erasing(&mut self) {
        self.gesture = Some(Gesture::Stroke { ink: Ink::Eraser, cells: vec![self.cursor] });
    }

    /// The gesture that moves the selection, or `None` if the cursor is outside the selection.
    fn lift(&self, grid: &CharGrid) -> Option<Gesture> {
        let area = self.selection.filter(|area| area.contains((self.cursor.x, self.cursor.y)))?;
        let grip = self.cursor.offset((-area.x, -area.y));
        Some(Gesture::Place(FloatingClip { cells: self.selected_part(grid)?, grip, lifted: Some(area) }))
    }

    /// The level as it would be if the gesture ended here.
    pub fn preview(&self, grid: &CharGrid, rules: &Rules) -> CharGrid {
        let Some(gesture) = &self.gesture else { return grid.clone() };
        let palette = Palette::for_level(rules, grid);
        let to = self.cursor;
        match *gesture {
            Gesture::Stroke { ink, ref cells } => palette.painted(grid, cells, to, ink, self.mirror),
            Gesture::Shape { tool, from } => {
                let cells = match tool {
                    Tool::Rectangle => outline(from, to),
                    Tool::Block => filled_rectangle(from, to),
                    _ => line(from, to, matches!(self.ink, Ink::Brush(_))),
                };
                palette.painted(grid, &cells, to, self.ink, self.mirror)
            }
            Gesture::Fill { from } => {
                palette.painted(grid, &flood_region(grid, from, &palette), from, self.ink, self.mirror)
            }
            Gesture::Select { .. } => grid.clone(),
            Gesture::Place(ref clip) => {
                let area = self.clip_area(clip, grid);
                palette.pasted(grid, &clip.cells, Cell::new(area.x, area.y), clip.lifted)
            }
        }
    }

    /// Finishes the gesture, and returns the level that results.
    pub fn finish(&mut self, grid: &CharGrid, rules: &Rules) -> CharGrid {
        let result = self.preview(grid, rules);
        self.selection = self.visible_selection(grid);
        self.gesture = None;
        result
    }

    /// Cancels the gesture, or else clears the selection. Returns whether there was either.
    pub fn cancel(&mut self) -> bool {
        self.gesture.take().is_some() || self.selection.take().is_some()
    }

    /// Adapts to a changed level: cancels the gesture, keeps the cursor inside, and clears a selection that is not.
    pub fn fit_to(&mut self, grid: &CharGrid) {
        self.gesture = None;
        self.cursor = grid.clamp(self.cursor);
        self.selection = self.selection.filter(|&area| area.overlap(grid.bounds()) == area);
    }

    /// The selection as it would be if the gesture ended here.
    pub fn visible_selection(&self, grid: &CharGrid) -> Option<Rect> {
        match &self.gesture {
            Some(Gesture::Select { from }) => Some(rect_between(*from, self.cursor)),
            Some(Gesture::Place(clip)) => Some(self.clip_area(clip, grid).overlap(grid.bounds())),
            _ => self.selection,
        }
    }

    /// Where a floating clip lies. It is kept inside the level as far as it fits.
    fn clip_area(&self, clip: &FloatingClip, grid: &CharGrid) -> Rect {
        let x = (self.cursor.x - clip.grip.x).min(grid.width() - clip.cells.width()).max(0);
        let y = (self.cursor.y - clip.grip.y).min(grid.height() - clip.cells.height()).max(0);
        Rect { x, y, ..clip.cells.bounds() }
    }

    pub fn select_all(&mut self, grid: &CharGrid) {
        self.tool = Tool::Select;
        self.selection = Some(grid.bounds());
    }

    fn selected_part(&self, grid: &CharGrid) -> Option<CharGrid> {
        grid.crop(self.selection?, ' ').ok()
    }

    /// Copies the selection to the clipboard. Returns whether anything was selected.
    pub fn copy(&mut self, grid: &CharGrid) -> bool {
        self.clipboard = self.selected_part(grid).or(self.clipboard.take());
        self.selection.is_some()
    }

    /// The level with the selection made blank, or `None` if nothing is selected.
    pub fn with_selection_cleared(&self, grid: &CharGrid, rules: &Rules) -> Option<CharGrid> {
        Some(Palette::for_level(rules, grid).cleared(grid, self.selection?))
    }

    /// Lets the clipboard follow the cursor until the gesture is finished. Fails if it is empty or too large.
    pub fn begin_pasting(&mut self, grid: &CharGrid) -> Result<(), String> {
        let clip = self.clipboard.clone().ok_or("Nothing has been copied yet.")?;
        if clip.width() > grid.width() || clip.height() > grid.height() {
            return Err(format!("The copy is {} x {}, so make this level larger first.", clip.width(), clip.height()));
        }
        self.tool = Tool::Select;
        self.gesture = Some(Gesture::Place(FloatingClip { cells: clip, grip: Cell::default(), lifted: None }));
        Ok(())
    }
}
