//! The state of a person's keys and mouse in a game.

use super::cursor::Cursor;
use super::gesture::ActiveGesture;
use super::queue::{ButtonPress, InputQueue};
use super::walk::{AutoWalk, can_walk_to, walks_on_click};
use crate::app::game::draw::GameViewport;
use crate::app::game::state::{GameChange, Pause, Status};
use crate::app::input::{DeviceKey, KeyBindings};
use crate::app::screen::AppContext;
use crate::game::Game;
use crate::pack::{Command, Gesture};
use crate::view::{DrawList, HudPointer, PlacedBoard};
use crate::world::{Button, Cell, GridSize, Input, Way};

/// What `PlayerInput` may see and do while it handles a key or the mouse.
pub struct InputContext<'a> {
    pub game: &'a Game,
    /// The moment of the game that is on screen.
    pub shown: &'a Game,
    pub status: Status,
    pub viewport: &'a mut GameViewport,
    /// Set when a press is queued in a turn-based game. The session then ends any pause.
    pub has_queued_turn: bool,
}

impl InputContext<'_> {
    pub fn layout(&self) -> PlacedBoard {
        self.viewport.layout(self.shown, self.status.glide)
    }

    fn grid_size(&self) -> GridSize {
        self.game.state().grid_size
    }

    fn is_running(&self) -> bool {
        !self.status.is_stopped && !self.status.is_holding
    }

    fn takes_strokes(&self) -> bool {
        self.status.takes_actions() && self.status.pause != Pause::Requested
    }
}

#[derive(Default)]
pub struct PlayerInput {
    bindings: KeyBindings,
    queue: InputQueue,
    cursor: Cursor,
    /// Where the cursor was one frame ago.
    previous_cursor: Option<Cell>,
    gesture: ActiveGesture,
    walk: AutoWalk,
    /// Where the mouse is. `None` once it has left the window, or keys have moved the cursor.
    mouse: Option<(i32, i32)>,
    /// The mouse button that is dragging the board.
    panning_button: Option<DeviceKey>,
    /// The index of the marked option, while the game waits for the answer to an offer.
    selected_option: usize,
}

impl PlayerInput {
    pub fn new(game: &Game, context: &AppContext) -> PlayerInput {
        PlayerInput { bindings: KeyBindings::new(Some(game.rules()), &context.preferences), ..PlayerInput::default() }
    }

    pub fn on_change(&mut self, change: GameChange, game: &Game, context: &AppContext) {
        match change {
            GameChange::Ticked => self.selected_option = 0,
            GameChange::Jumped { .. } => {
                self.selected_option = 0;
                self.walk.stop();
            }
            GameChange::Replaced => {
                self.selected_option = 0;
                self.gesture = ActiveGesture::None;
                self.drop_waiting();
            }
            GameChange::Reloaded { plays_the_same, has_same_buttons } => {
                self.bindings = KeyBindings::new(Some(game.rules()), &context.preferences);
                if !plays_the_same && !has_same_buttons {
                    self.release_all();
                }
            }
            GameChange::BoardResized => {
                self.gesture = ActiveGesture::None;
                self.queue.drop_cells();
                self.walk.stop();
            }
        }
    }

    pub fn bindings(&self) -> &KeyBindings {
        &self.bindings
    }

    pub fn learn_keyboard_layout(&mut self, key: &DeviceKey) {
        self.bindings.learn_layout(key);
    }

    /// The presses that wait for their ticks.
    pub fn queue(&self) -> &InputQueue {
        &self.queue
    }

    pub fn cursor_cell(&self, game: &Game) -> Option<Cell> {
        self.cursor.shown_cell(game.state().grid_size)
    }

    pub fn hud_pointer(&self, viewport: &GameViewport) -> HudPointer {
        HudPointer { position: self.mouse, log_scroll: viewport.log_scroll(), ..HudPointer::default() }
    }

    pub fn selected_option(&self) -> usize {
        self.selected_option
    }

    pub fn select_option(&mut self, index: usize) {
        self.selected_option = index;
    }

    /// The input for the next tick of a real-time game.
    pub fn next_tick(&mut self, game: &Game) -> Input {
        self.queue.next_tick(self.cursor.cell(game.state().grid_size))
    }

    /// The input for the next turn, if a key or a walk supplies one. Presses made before an offer do not answer it.
    pub fn next_turn(&mut self, game: &Game) -> Option<Input> {
        if game.offer().is_some() {
            self.drop_waiting();
            return None;
        }
        self.queue.next_turn().or_else(|| self.walk.next_step(game).map(Input::pressing))
    }

    pub fn has_turn_waiting(&self) -> bool {
        self.queue.is_waiting() || self.walk.is_walking()
    }

    /// Drops the presses that wait for their ticks, and ends a walk.
    pub fn drop_waiting(&mut self) {
        self.queue.drop_waiting();
        self.walk.stop();
    }

    pub fn stop_walking(&mut self) {
        self.walk.stop();
    }

    /// Forgets every key that is down and every press that waits.
    pub fn release_all(&mut self) {
        self.queue = InputQueue::default();
        self.gesture = ActiveGesture::None;
        self.cursor.release_all();
        self.walk.stop();
        self.panning_button = None;
    }

    /// Handles a key that is bound to one of the game's actions. `cell` is where the cursor was when it went down.
    pub fn press(&mut self, key: DeviceKey, button: Button, cell: Option<Cell>, context: &mut InputContext) {
        if !context.status.is_real_time && context.status.pause == Pause::Requested {
            return;
        }
        context.viewport.scroll_log_to_end();
        self.walk.stop();
        match (context.game.rules().actions[button.action].gesture, cell) {
            (None, _) => {
                context.viewport.end_pan(context.game);
                self.queue.hold(key, button, false);
                self.enqueue(ButtonPress { button, pointer: None }, context);
            }
            (Some(_), None) if key.key.is_mouse() => {}
            (Some(_), None) => self.cursor.show(),
            (Some(gesture), Some(cell)) => {
                if gesture != Gesture::Drag {
                    self.queue.hold(key.clone(), button, true);
                }
                if let Some(press) = self.gesture.press(key, button, gesture, cell) {
                    self.enqueue(press, context);
                }
            }
        }
    }

    pub fn release(&mut self, key: &DeviceKey, context: &mut InputContext) {
        self.queue.release(key);
        self.cursor.release(key);
        self.panning_button.take_if(|button| button == key);
        if let Some(press) = self.gesture.release(key, self.cursor.cell(context.grid_size()))
            && context.takes_strokes()
        {
            self.enqueue(press, context);
        }
    }

    fn enqueue(&mut self, press: ButtonPress, context: &mut InputContext) {
        if context.status.is_real_time {
            self.queue.press_for_tick(press, context.is_running());
        } else {
            self.queue.press_for_turn(press);
            context.has_queued_turn = true;
        }
    }

    /// Starts to walk the player's entity to a cell that was clicked.
    pub fn walk_to(&mut self, goal: Cell, context: &mut InputContext) {
        context.viewport.end_pan(context.game);
        // The first step is queued as a press, so that a second click cannot cancel it.
        if let Some(button) = self.walk.start(goal, context.game) {
            self.queue.press_for_turn(ButtonPress { button, pointer: None });
        }
    }

    pub fn move_cursor(&mut self, key: DeviceKey, way: Way, context: &InputContext) {
        self.mouse = None;
        self.cursor.press(key, way, context.grid_size());
    }

    /// Makes the mouse drag the board until `button` is released.
    pub fn start_panning(&mut self, button: DeviceKey) {
        self.panning_button = Some(button);
    }

    /// Moves the cursor to the mouse, and drags the board if it is being panned. `None` is outside the window.
    pub fn move_mouse(&mut self, point: Option<(i32, i32)>, context: &mut InputContext) {
        let previous = std::mem::replace(&mut self.mouse, point);
        if let (Some(_), Some((x, y)), Some((new_x, new_y))) = (&self.panning_button, previous, point) {
            context.viewport.pan((x - new_x, y - new_y), &context.layout());
        }
        self.put_cursor_under_mouse(&context.layout());
    }

    fn put_cursor_under_mouse(&mut self, layout: &PlacedBoard) {
        let is_down = self.queue.holds_pointer() || self.gesture.is_dragging();
        let is_on_board = self.mouse.is_some_and(|point| layout.area().contains(point));
        self.cursor.follow_mouse(self.mouse.map(|point| layout.cell_nearest(point)), is_on_board, is_down);
    }

    pub fn turn_wheel(&self, notches: i32, context: &mut InputContext) {
        let point = self.mouse.unwrap_or_else(|| context.layout().area().centre());
        context.viewport.turn_wheel(notches, point, context.shown);
    }

    /// Carries out a command that pans, zooms or resets the view, or scrolls the log.
    pub fn change_view(&self, command: Command, context: &mut InputContext) {
        let layout = context.layout();
        match command {
            Command::Pan(way) => context.viewport.pan_by_key(way, &layout),
            Command::ZoomIn | Command::ZoomOut => {
                let cursor = self.cursor_cell(context.game).map(|cell| layout.rect(cell).centre());
                let pivot = match cursor {
                    Some(point) if context.game.rules().has_pointer() && layout.area().contains(point) => point,
                    _ => layout.area().centre(),
                };
                context.viewport.zoom(command == Command::ZoomIn, pivot, context.shown);
            }
            Command::ScrollLog => context.viewport.page_log(context.shown),
            _ => context.viewport.reset_camera(),
        }
    }

    /// Repeats held keys, and adds the cursor's cell to a paint stroke. Call it once a frame.
    pub fn advance_frame(&mut self, context: &mut InputContext) {
        let grid_size = context.grid_size();
        self.queue.count_frame();
        if context.game.rules().has_pointer() {
            self.keep_cursor_in_view(context);
        }
        self.cursor.count_frame(grid_size);
        if let Some(press) = self.gesture.extend_stroke(self.cursor.cell(grid_size))
            && context.takes_strokes()
        {
            if context.status.is_real_time {
                self.queue.paint_for_tick(press, context.is_running());
            } else {
                self.enqueue(press, context);
            }
        }
    }

    /// Keeps the cursor under the mouse when the board scrolls, or scrolls to a cursor that keys have moved.
    fn keep_cursor_in_view(&mut self, context: &mut InputContext) {
        let layout = context.layout();
        let cell = self.cursor.cell(context.grid_size());
        if self.mouse.is_some() {
            self.put_cursor_under_mouse(&layout);
        } else if self.previous_cursor.is_some_and(|previous| previous != cell) {
            context.viewport.bring_into_view(cell, &layout);
        }
        self.previous_cursor = Some(self.cursor.cell(context.grid_size()));
    }

    /// Highlights the cursor and the start of a drag, or else the cell under `mouse` if a click would walk there.
    pub fn draw(
        &self,
        list: &mut DrawList,
        game: &Game,
        status: &Status,
        layout: PlacedBoard,
        mouse: Option<(i32, i32)>,
    ) {
        let window = &game.rules().presentation.window;
        if game.rules().has_pointer() && status.takes_actions() {
            for (cell, colour) in [(self.cursor_cell(game), window.highlight), (self.gesture.start(), window.accent)] {
                if let Some(cell) = cell {
                    layout.highlight(list, cell, colour);
                }
            }
        } else if walks_on_click(game, status)
            && let Some(cell) = mouse.and_then(|point| layout.cell_at(point))
            && can_walk_to(cell, game)
        {
            layout.highlight(list, cell, window.highlight);
        }
    }
}
