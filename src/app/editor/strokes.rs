//! What the cursor, the tools and the clipboard do to the level.

use super::editor::Editor;
use super::layout::BOARD;
use crate::app::input::DeviceKey;
use crate::app::screen::AppContext;
use crate::edit::Palette;
use crate::view::Rect;
use crate::world::Cell;

const NO_SELECTION: &str = "Select something first: press S, and drag.";

impl Editor {
    pub fn move_cursor(&mut self, cell: Cell) {
        let before = self.easel.cursor();
        self.easel.move_to(cell, &self.grid);
        if self.easel.cursor() != before && self.easel.is_busy() {
            self.follow_gesture();
        }
    }

    /// The view follows.
    pub fn send_cursor_to(&mut self, cell: Cell) {
        self.move_cursor(cell);
        self.viewport.bring_into_view(self.easel.cursor(), &self.grid);
    }

    pub fn cell_under(&self, point: (i32, i32)) -> Option<Cell> {
        let cell = self.viewport.framing(&self.grid).cell_at(point);
        if BOARD.contains(point) && self.grid.get(cell).is_some() { Some(cell) } else { None }
    }

    /// A drag that leaves the view goes along its edge.
    pub fn point_at(&mut self, (x, y): (i32, i32)) {
        let inside = (x.clamp(BOARD.x, BOARD.x + BOARD.width - 1), y.clamp(BOARD.y, BOARD.y + BOARD.height - 1));
        if self.cell_under((x, y)).is_some() || self.held_key.as_ref().is_some_and(|(key, _)| key.key.is_mouse()) {
            self.move_cursor(self.viewport.framing(&self.grid).cell_at(inside));
        }
    }

    /// Begins a gesture with the tool in hand, or ends one that waits for its second end.
    pub fn press(&mut self, key: &DeviceKey) {
        if self.easel.is_busy() {
            return self.finish_gesture();
        }
        self.easel.begin(&self.grid, self.kit.rules());
        self.hold(key);
    }

    /// Over a selection, a key clears all of it.
    pub fn press_to_erase(&mut self, key: &DeviceKey) {
        match self.easel.with_selection_cleared(&self.grid, self.kit.rules()).filter(|_| !key.key.is_mouse()) {
            Some(cleared) => self.change_grid(cleared),
            None => {
                self.easel.begin_erasing();
                self.hold(key);
            }
        }
    }

    fn hold(&mut self, key: &DeviceKey) {
        self.held_key = if self.easel.is_busy() { Some((key.clone(), self.easel.cursor())) } else { None };
        self.show_ink();
        self.follow_gesture();
    }

    pub fn release(&mut self, released: &DeviceKey) {
        let Some((key, start)) = self.held_key.take_if(|(key, _)| key == released) else { return };
        let was_a_tap = !key.key.is_mouse() && start == self.easel.cursor();
        if !(was_a_tap && self.easel.waits_for_second_end()) {
            self.finish_gesture();
        }
    }

    fn finish_gesture(&mut self) {
        let grid = self.easel.finish(&self.grid, self.kit.rules());
        self.change_grid(grid);
    }

    /// Keeps what is being drawn, and drops what only waits to be placed.
    pub fn end_gesture(&mut self) {
        if self.held_key.is_some() {
            self.finish_gesture();
        } else if self.easel.is_busy() {
            self.cancel();
        }
    }

    /// Says whether there was a gesture or a selection to drop.
    pub fn cancel(&mut self) -> bool {
        let has_dropped = self.easel.cancel();
        self.held_key = None;
        self.follow_gesture();
        has_dropped
    }

    pub fn next_mirror(&mut self) {
        self.easel.mirror = self.easel.mirror.next();
        self.follow_gesture();
    }

    pub fn choose_swatch(&mut self, at: usize) {
        if let Some(swatch) = self.palette.swatches.get(at) {
            self.easel.choose_ink(swatch.ink);
            self.show_ink();
        }
    }

    /// Goes round at the ends.
    pub fn step_swatch(&mut self, by: isize) {
        let at = self.palette.place_of(self.easel.ink).unwrap_or(0) as isize + by;
        self.choose_swatch(at.rem_euclid(self.palette.swatches.len() as isize) as usize);
    }

    fn show_ink(&mut self) {
        if let Some(at) = self.palette.place_of(self.easel.ink) {
            self.palette.scroll.bring_into_view(at);
        }
    }

    pub fn copy(&mut self, context: &mut AppContext) {
        context.notice.show(if self.easel.copy(&self.grid) { "Copied." } else { NO_SELECTION });
    }

    pub fn cut(&mut self, context: &mut AppContext) {
        self.easel.copy(&self.grid);
        match self.easel.with_selection_cleared(&self.grid, self.kit.rules()) {
            Some(cleared) => self.change_grid(cleared),
            None => context.notice.show(NO_SELECTION),
        }
    }

    pub fn paste(&mut self, context: &mut AppContext) {
        self.easel.begin_pasting(&self.grid).unwrap_or_else(|refusal| context.notice.show(&refusal));
        self.follow_gesture();
    }

    /// To a rectangle of cells, which may reach beyond the level.
    pub fn resize(&mut self, area: Rect) -> Result<(), String> {
        let resized = self.grid.part(area, Palette::for_level(self.kit.rules(), &self.grid).blank())?;
        let cursor = self.easel.cursor().offset((-area.x, -area.y));
        // A selection would come to lie on other cells.
        self.easel.cancel();
        self.change_grid(resized);
        self.move_cursor(cursor);
        Ok(())
    }

    /// Such as "20 x 15".
    pub fn resize_as_typed(&mut self, typed: &str) -> Result<(), String> {
        let numbers = typed.split([' ', ',', 'x', 'X', '×', '*']).filter(|number| !number.is_empty());
        match numbers.map(str::parse).collect::<Vec<_>>()[..] {
            [Ok(width), Ok(height)] => self.resize(Rect::new(0, 0, width, height)),
            _ => Err("type a width and a height, such as 20 x 15".to_owned()),
        }
    }

    pub fn go_to_next_mark(&mut self, context: &mut AppContext) {
        let marks: Vec<Cell> = self.review.findings().iter().filter_map(|finding| finding.cell).collect();
        let after = marks.iter().rposition(|&cell| cell == self.easel.cursor()).map_or(0, |at| at + 1);
        match marks.get(after).or(marks.first()) {
            Some(&cell) => self.send_cursor_to(cell),
            None => context.notice.show("No cell is marked."),
        }
    }
}
