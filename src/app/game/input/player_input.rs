//! The state of a person's keys and mouse in a game.

use super::context::InputContext;
use super::cursor::Cursor;
use super::gesture::ActiveGesture;
use super::hud_buttons::HudButtons;
use super::mouse::{Dragged, Mouse};
use super::queue::{ButtonPress, InputQueue};
use super::walk::{AutoWalk, can_walk_to, walks_on_click};
use crate::app::game::draw::GameViewport;
use crate::app::game::state::{GameChange, Status};
use crate::app::input::{DeviceKey, KeyBindings};
use crate::app::screen::AppContext;
use crate::game::Game;
use crate::pack::Gesture;
use crate::source::Diagnostic;
use crate::view::{DrawList, HudPointer, PlacedBoard};
use crate::world::{Button, Cell, Input, Player, Pointer, Way};

#[derive(Default)]
pub struct PlayerInput {
    bindings: KeyBindings,
    queue: InputQueue,
    cursor: Cursor,
    /// Where the cursor was one frame ago.
    previous_cursor: Option<Cell>,
    gesture: ActiveGesture,
    walk: AutoWalk,
    mouse: Mouse,
    hud_buttons: HudButtons,
    /// The index of the marked option, while the game waits for the answer to an offer.
    selected_option: usize,
}

impl PlayerInput {
    pub fn new(game: &Game, context: &AppContext) -> PlayerInput {
        PlayerInput {
            bindings: KeyBindings::new(Some(game.rules()), &context.preferences.keys),
            ..PlayerInput::default()
        }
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
                self.mouse.forget_cell();
                self.drop_waiting();
            }
            GameChange::Reloaded { plays_the_same, has_same_buttons } => {
                self.rebind(game, context);
                if !plays_the_same && !has_same_buttons {
                    self.release_all();
                }
            }
            GameChange::BoardResized => {
                self.gesture = ActiveGesture::None;
                self.mouse.forget_cell();
                self.queue.drop_cells();
                self.walk.stop();
            }
        }
    }

    /// Takes up the present keys of the game and the player.
    pub fn rebind(&mut self, game: &Game, context: &AppContext) {
        self.bindings.rebind(Some(game.rules()), &context.preferences.keys);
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

    pub fn mouse(&self) -> &Mouse {
        &self.mouse
    }

    pub fn hud_buttons(&self) -> &HudButtons {
        &self.hud_buttons
    }

    pub fn hud_buttons_mut(&mut self) -> &mut HudButtons {
        &mut self.hud_buttons
    }

    pub fn hud_pointer(&self, viewport: &GameViewport) -> HudPointer {
        let position = self.mouse.position_in_game();
        HudPointer { position, log_scroll: viewport.log_scroll(), ..self.hud_buttons.pointer() }
    }

    /// Finds the focused button, and what the mouse is over, in a frame that has just been laid out.
    pub fn follow_layout(&mut self, context: &mut InputContext) {
        self.mouse.follow_layout(context.viewport, context.status.has_offer);
        self.hud_buttons.follow_layout(context.viewport.frame().hud.buttons(), context.game.rules(), &context.status);
    }

    pub fn selected_option(&self) -> usize {
        self.selected_option
    }

    pub fn select_option(&mut self, index: usize) {
        self.selected_option = index;
    }

    /// The input for the next tick of a real-time game.
    pub fn next_tick(&mut self, game: &Game, viewport: &GameViewport, drawing_error: Option<&Diagnostic>) -> Input {
        self.queue.next_tick(self.cursor.cell(game.state().grid_size), || viewport.enabled_actions(game, drawing_error))
    }

    /// The input for the next turn, if a key or a walk supplies one. Presses made before an offer do not answer it.
    pub fn next_turn(
        &mut self,
        game: &Game,
        viewport: &GameViewport,
        drawing_error: Option<&Diagnostic>,
    ) -> Option<Input> {
        if game.offer().is_some() {
            self.drop_waiting();
            return None;
        }
        let queued = self.queue.next_turn(|| viewport.enabled_actions(game, drawing_error));
        queued.or_else(|| self.walk.next_step(game).map(Input::pressing))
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
        self.mouse.release_all();
        self.hud_buttons.release_all();
    }

    /// Handles a key that is bound to one of the game's actions. `cell` is where the cursor was when it went down.
    pub fn press(&mut self, key: DeviceKey, button: Button, cell: Option<Cell>, context: &mut InputContext) {
        if !self.begin_press(button, context) {
            return;
        }
        if button.player == Player(0) {
            self.hud_buttons.drop_focus();
        }
        match (context.game.rules().actions[button.action].gesture, cell) {
            (None, _) => {
                self.mouse.forget_cell();
                self.queue.hold(key, ButtonPress::of(button));
                self.enqueue(ButtonPress::of(button), context);
            }
            (Some(_), None) if key.key.is_mouse() => {}
            (Some(_), None) => self.cursor.show(),
            (Some(gesture), Some(cell)) => {
                if gesture != Gesture::Drag {
                    self.queue.hold(key.clone(), ButtonPress::at(button, Pointer::at(cell)));
                }
                if let Some(press) = self.gesture.press(key, button, gesture, cell) {
                    self.enqueue(press, context);
                }
            }
        }
    }

    /// Presses the HUD's button with this index for the first player. In real time it is held until `key` is released.
    /// In turns it does not repeat, so that a slow click is still one turn.
    pub fn press_hud_button(&mut self, key: DeviceKey, index: usize, context: &mut InputContext) {
        let Some(action) = self.hud_buttons.press(key.clone(), index, &context.status) else { return };
        let press = ButtonPress::from_hud(Button { player: Player(0), action });
        if self.begin_press(press.button, context) {
            if context.status.is_real_time {
                self.queue.hold(key, press);
            }
            self.enqueue(press, context);
        }
    }

    /// Does what the press of any action does to the screen. Returns false if the press is not a move.
    fn begin_press(&mut self, button: Button, context: &mut InputContext) -> bool {
        if !context.admit_press(button) {
            return false;
        }
        context.viewport.scroll_log_to_end();
        self.walk.stop();
        if context.game.rules().actions[button.action].gesture.is_none() {
            context.viewport.end_pan(context.game);
        }
        true
    }

    pub fn release(&mut self, key: &DeviceKey, context: &mut InputContext) {
        self.queue.release(key);
        self.cursor.release(key);
        self.mouse.release(key);
        self.hud_buttons.release(key);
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
            context.resumes_play = true;
        }
    }

    /// Starts to walk the player's entity to a cell that was clicked.
    pub fn walk_to(&mut self, goal: Cell, context: &mut InputContext) {
        context.viewport.end_pan(context.game);
        // The first step is queued as a press, so that a second click cannot cancel it.
        if let Some(button) = self.walk.start(goal, context.game) {
            self.queue.press_for_turn(ButtonPress::of(button));
        }
    }

    pub fn move_cursor(&mut self, key: DeviceKey, way: Way, context: &InputContext) {
        self.mouse.leave();
        self.cursor.press(key, way, context.grid_size());
    }

    /// Makes the mouse drag something until `button` is released.
    pub fn start_drag(&mut self, button: DeviceKey, dragged: Dragged) {
        self.mouse.start_drag(button, dragged);
    }

    /// Moves the mouse, and the cursor with it. `None` is outside the window.
    pub fn move_mouse(&mut self, point: Option<(i32, i32)>, context: &mut InputContext) {
        self.mouse.move_to(point, context);
        self.put_cursor_under_mouse(&context.layout());
    }

    fn put_cursor_under_mouse(&mut self, layout: &PlacedBoard) {
        let is_down = self.queue.holds_pointer() || self.gesture.is_dragging();
        let is_on_board = self.mouse.position_on_board().is_some_and(|point| layout.area().contains(point));
        self.cursor.follow_mouse(self.mouse.position().map(|point| layout.cell_nearest(point)), is_on_board, is_down);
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
        if self.mouse.position().is_some() {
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
            // On a touch screen, the cursor shows only under a finger.
            let cursor = self.cursor_cell(game).filter(|_| !status.is_touch || self.mouse.position().is_some());
            for (cell, colour) in [(cursor, window.highlight), (self.gesture.start(), window.accent)] {
                if let Some(cell) = cell {
                    layout.highlight(list, cell, colour);
                }
            }
        } else if walks_on_click(game, status)
            && self.mouse.position_on_board().is_some()
            && let Some(cell) = mouse.and_then(|point| layout.cell_at(point))
            && can_walk_to(cell, game)
        {
            layout.highlight(list, cell, window.highlight);
        }
    }
}
