//! The tool in hand, the cursor and the selection. Keys and the mouse both begin a gesture, move, and finish it.

use super::grid::{Grid, rect_between};
use super::palette::{Ink, Palette};
use super::shapes::{Mirror, block, line, outline, region};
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
    Block,
    Fill,
    Select,
}

enum Gesture {
    Stroke {
        ink: Ink,
        cells: Vec<Cell>,
    },
    Shape {
        tool: Tool,
        from: Cell,
    },
    Filling {
        from: Cell,
    },
    Selecting {
        from: Cell,
    },
    /// `grip` is the cell of the clip that stays under the cursor.
    Carrying {
        clip: Grid,
        grip: Cell,
        lifted: Option<Rect>,
    },
}

pub struct ToolState {
    pub tool: Tool,
    pub ink: Ink,
    pub mirror: Mirror,
    cursor: Cell,
    selection: Option<Rect>,
    clipboard: Option<Grid>,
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

    pub fn cursor(&self) -> Cell {
        self.cursor
    }

    pub fn is_busy(&self) -> bool {
        self.gesture.is_some()
    }

    /// Whether its gesture has two ends, each of which takes a press of a key.
    pub fn waits_for_second_end(&self) -> bool {
        matches!(self.gesture, Some(Gesture::Shape { .. } | Gesture::Selecting { .. } | Gesture::Carrying { .. }))
    }

    pub fn choose_tool(&mut self, tool: Tool) {
        self.tool = tool;
        self.selection = self.selection.filter(|_| tool == Tool::Select);
    }

    pub fn choose_ink(&mut self, ink: Ink) {
        self.ink = ink;
        if matches!(self.tool, Tool::Erase | Tool::Pick | Tool::Select) {
            self.choose_tool(Tool::Paint);
        }
    }

    /// Takes up what is under the cursor.
    pub fn pick(&mut self, grid: &Grid, rules: &Rules) {
        let palette = Palette::new(rules);
        if let Some(character) = grid.get(self.cursor).filter(|&character| palette.knows(character)) {
            let swatches = palette.swatches();
            let alike = swatches.iter().find(|it| it.characters.iter().any(|&own| palette.are_alike(own, character)));
            self.choose_ink(alike.map_or(self.ink, |swatch| swatch.ink));
        }
    }

    pub fn move_to(&mut self, cell: Cell, grid: &Grid) {
        let cell = grid.clamp(cell);
        if let Some(Gesture::Stroke { ink, cells }) = &mut self.gesture {
            cells.extend(line(self.cursor, cell, matches!(ink, Ink::Brush(_))).into_iter().skip(1));
        }
        self.cursor = cell;
    }

    /// With the tool in hand.
    pub fn begin(&mut self, grid: &Grid, rules: &Rules) {
        let from = self.cursor;
        self.gesture = match self.tool {
            Tool::Paint => Some(Gesture::Stroke { ink: self.ink, cells: vec![from] }),
            Tool::Erase => return self.begin_erasing(),
            Tool::Pick => return self.pick(grid, rules),
            Tool::Line | Tool::Rectangle | Tool::Block => Some(Gesture::Shape { tool: self.tool, from }),
            Tool::Fill => Some(Gesture::Filling { from }),
            Tool::Select => self.lift(grid).or(Some(Gesture::Selecting { from })),
        };
    }

    pub fn begin_erasing(&mut self) {
        self.gesture = Some(Gesture::Stroke { ink: Ink::Eraser, cells: vec![self.cursor] });
    }

    /// `None` unless the cursor is in the selection.
    fn lift(&self, grid: &Grid) -> Option<Gesture> {
        let area = self.selection.filter(|area| area.contains((self.cursor.x, self.cursor.y)))?;
        let grip = self.cursor.offset((-area.x, -area.y));
        Some(Gesture::Carrying { clip: self.selected_part(grid)?, grip, lifted: Some(area) })
    }

    /// The level as it would be if the gesture ended here.
    pub fn preview(&self, grid: &Grid, rules: &Rules) -> Grid {
        let Some(gesture) = &self.gesture else { return grid.clone() };
        let palette = Palette::for_level(rules, grid);
        let to = self.cursor;
        match *gesture {
            Gesture::Stroke { ink, ref cells } => palette.painted(grid, cells, to, ink, self.mirror),
            Gesture::Shape { tool, from } => {
                let cells = match tool {
                    Tool::Rectangle => outline(from, to),
                    Tool::Block => block(from, to),
                    _ => line(from, to, matches!(self.ink, Ink::Brush(_))),
                };
                palette.painted(grid, &cells, to, self.ink, self.mirror)
            }
            Gesture::Filling { from } => {
                palette.painted(grid, &region(grid, from, &palette), from, self.ink, self.mirror)
            }
            Gesture::Selecting { .. } => grid.clone(),
            Gesture::Carrying { ref clip, grip, lifted } => {
                let area = self.area_of(clip, grip, grid);
                palette.pasted(grid, clip, Cell::new(area.x, area.y), lifted)
            }
        }
    }

    /// Gives the level that results.
    pub fn finish(&mut self, grid: &Grid, rules: &Rules) -> Grid {
        let result = self.preview(grid, rules);
        self.selection = self.marked_area(grid);
        self.gesture = None;
        result
    }

    /// Drops the gesture, or else the selection. Says whether there was either.
    pub fn cancel(&mut self) -> bool {
        self.gesture.take().is_some() || self.selection.take().is_some()
    }

    /// For when the level has changed under it.
    pub fn fit_to(&mut self, grid: &Grid) {
        self.gesture = None;
        self.cursor = grid.clamp(self.cursor);
        self.selection = self.selection.filter(|&area| area.overlap(grid.bounds()) == area);
    }

    /// The selection, as the gesture has it so far.
    pub fn marked_area(&self, grid: &Grid) -> Option<Rect> {
        match &self.gesture {
            Some(Gesture::Selecting { from }) => Some(rect_between(*from, self.cursor)),
            Some(Gesture::Carrying { clip, grip, .. }) => Some(self.area_of(clip, *grip, grid).overlap(grid.bounds())),
            _ => self.selection,
        }
    }

    /// It stays on the board as far as it fits.
    fn area_of(&self, clip: &Grid, grip: Cell, grid: &Grid) -> Rect {
        let x = (self.cursor.x - grip.x).min(grid.width() - clip.width()).max(0);
        let y = (self.cursor.y - grip.y).min(grid.height() - clip.height()).max(0);
        Rect { x, y, ..clip.bounds() }
    }

    pub fn select_all(&mut self, grid: &Grid) {
        self.tool = Tool::Select;
        self.selection = Some(grid.bounds());
    }

    fn selected_part(&self, grid: &Grid) -> Option<Grid> {
        grid.part(self.selection?, ' ').ok()
    }

    /// Says whether anything was selected.
    pub fn copy(&mut self, grid: &Grid) -> bool {
        self.clipboard = self.selected_part(grid).or(self.clipboard.take());
        self.selection.is_some()
    }

    /// The level with the selection blank. `None` without one.
    pub fn with_selection_cleared(&self, grid: &Grid, rules: &Rules) -> Option<Grid> {
        Some(Palette::for_level(rules, grid).cleared(grid, self.selection?))
    }

    /// The copy follows the cursor until the gesture is finished. Fails if there is none that fits.
    pub fn begin_pasting(&mut self, grid: &Grid) -> Result<(), String> {
        let clip = self.clipboard.clone().ok_or("Nothing has been copied yet.")?;
        if clip.width() > grid.width() || clip.height() > grid.height() {
            return Err(format!("The copy is {} x {}, so make this level larger first.", clip.width(), clip.height()));
        }
        self.tool = Tool::Select;
        self.gesture = Some(Gesture::Carrying { clip, grip: Cell::default(), lifted: None });
        Ok(())
    }
}
