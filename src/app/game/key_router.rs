//! Gives each key to the first that can use it: one of the pack's screens, the pause menu, an offer, the HUD's focus,
//! an action, or a command.

use std::cell::RefCell;
use std::rc::Rc;

use super::commands::run_command;
use super::draw::pause_commands;
use super::input::{DeferredPresses, KeyPress, ListKey, PauseKey, change_view};
use super::inspect::InspectTarget;
use super::screens::ScreenKey;
use super::session::Session;
use super::state::Pause;
use crate::app::input::{DeviceKey, InputDevice};
use crate::app::screen::{AppContext, Response};
use crate::pack::{Command, ScreenTrigger};
use crate::world::Player;

/// For this many frames after a duel is paused, its menu ignores the players' keys, which one of them is still using.
const DUEL_GRACE_FRAMES: u64 = 30;

pub struct KeyRouter {
    session: Rc<RefCell<Session>>,
    deferred: DeferredPresses,
}

impl KeyRouter {
    pub fn new(session: Rc<RefCell<Session>>) -> KeyRouter {
        KeyRouter { session, deferred: DeferredPresses::default() }
    }

    pub fn key_down(&mut self, key: &DeviceKey, with_control: bool, context: &mut AppContext) -> Response {
        let mut session = self.session.borrow_mut();
        session.with_input(|input, _| input.learn_keyboard_layout(key));
        let view = session.view();
        let press = KeyPress { key: key.clone(), with_control, cell: view.input.cursor_cell(session.game()) };
        if self.deferred.must_wait(&press, view.input.bindings(), &view.status()) {
            self.deferred.push(press);
            return Response::Stay;
        }
        drop(session);
        self.route(&press, context)
    }

    fn route(&mut self, press: &KeyPress, context: &mut AppContext) -> Response {
        if self.session.borrow().view().awaits_initials() {
            return self.use_before_initials(press, context);
        }
        if let Some(response) = self.use_on_screen(press, context).or_else(|| self.use_in_pause(press, context)) {
            return response;
        }
        let mut session = self.session.borrow_mut();
        let view = session.view();
        let button = if view.status().takes_actions() { press.button(view.input.bindings()) } else { None };
        let command = press.command(view.input.bindings());
        if button.is_none() && !matches!(command, Some(Command::Cursor(_))) {
            // The key may be the answer to an offer that a queued turn is about to make.
            session.play_waiting_turns(context);
        }
        if session.view().awaits_initials() {
            drop(session);
            return self.use_before_initials(press, context);
        }
        if use_in_offer(press, &mut session, context) || use_on_focused_button(press, &mut session) {
            return Response::Stay;
        }
        if let Some(button) = button {
            session.with_input(|input, context| input.press(press.key.clone(), button, press.cell, context));
            return Response::Stay;
        }
        drop(session);
        command.map_or(Response::Stay, |command| self.run_command(command, &press.key, context))
    }

    /// Handles a press between the end of a game and the prompt for initials. It can pass a message, or work the sound
    /// and the window, but cannot restart or leave the game.
    fn use_before_initials(&mut self, press: &KeyPress, context: &mut AppContext) -> Response {
        let key = ScreenKey::of(press, self.session.borrow().view().input.bindings(), context.device);
        match key {
            ScreenKey::Command(Command::Quit) | ScreenKey::Ignore => {}
            ScreenKey::Command(command) => return self.run_command(command, &press.key, context),
            ScreenKey::Menu | ScreenKey::Pass => self.session.borrow_mut().pass_screen(context),
        }
        Response::Stay
    }

    /// Gives a press to the pack's screen that is showing. Returns `None` if there is none.
    fn use_on_screen(&mut self, press: &KeyPress, context: &mut AppContext) -> Option<Response> {
        let mut session = self.session.borrow_mut();
        let view = session.view();
        let is_title = view.pack_screen()?.0.trigger == Some(ScreenTrigger::Title);
        match ScreenKey::of(press, view.input.bindings(), context.device) {
            ScreenKey::Menu if is_title => return Some(Response::Close),
            ScreenKey::Menu if !session.game().is_over() => session.pace_mut().set_pause(Pause::Requested),
            ScreenKey::Menu => session.pass_screen_to_end_screen(context),
            ScreenKey::Pass => session.pass_screen(context),
            ScreenKey::Command(command) => {
                drop(session);
                return Some(self.run_command(command, &press.key, context));
            }
            ScreenKey::Ignore => {}
        }
        Some(Response::Stay)
    }

    /// Gives a press to the pause menu or the timeline. Returns `None` if the key keeps its usual meaning.
    fn use_in_pause(&mut self, press: &KeyPress, context: &mut AppContext) -> Option<Response> {
        let mut session = self.session.borrow_mut();
        let (view, rules) = (session.view(), session.game().rules());
        let (status, bindings) = (view.status(), view.input.bindings());
        let is_action = press.button(bindings).is_some();
        // A touch screen's buttons send the keys of actions, and a finger uses the menu directly.
        if press.with_control || status.is_covered || context.device == InputDevice::Touch && is_action {
            return None;
        }
        let key = match status.pause {
            Pause::Requested if view.shows_pause_menu() => press.in_pause_menu(rules, bindings)?,
            Pause::Quiet if !status.can_answer_offer() => press.at_timeline(bindings)?,
            _ => return None,
        };
        if status.is_duel && is_action && view.shows_pause_menu() && view.pace.frames_paused() < DUEL_GRACE_FRAMES {
            return Some(Response::Stay);
        }
        let commands = pause_commands(&status);
        let focused = view.pace.focused_button().min(commands.len() - 1);
        let command = match key {
            PauseKey::Move(by) => {
                session.pace_mut().focus_button((focused + commands.len()).saturating_add_signed(by) % commands.len());
                return Some(Response::Stay);
            }
            PauseKey::Inspect(by) => {
                session.inspect(InspectTarget::AdjacentEntity(by));
                return Some(Response::Stay);
            }
            PauseKey::Select => commands[focused].0,
            PauseKey::Command(command) => command,
        };
        drop(session);
        Some(self.run_command(command, &press.key, context))
    }

    /// Carries out a command that `key` has given.
    pub fn run_command(&mut self, command: Command, key: &DeviceKey, context: &mut AppContext) -> Response {
        if command == Command::Confirm && self.session.borrow_mut().hurry_screen() {
            return Response::Stay;
        }
        run_command(&self.session, command, key, &mut self.deferred, context)
    }

    /// Handles the system's repeat of a held key. Only the keys that pan the board act again.
    pub fn key_repeat(&self, key: &DeviceKey) {
        self.session.borrow_mut().with_input(|input, context| {
            if let (Some(pan @ Command::Pan(_)), None) = (input.bindings().command(key), input.bindings().button(key)) {
                change_view(pan, input, context);
            }
        });
    }

    /// Routes the presses that have waited for a jump through the history, if it has arrived.
    pub fn route_deferred(&mut self, context: &mut AppContext) {
        loop {
            let Some(press) = self.deferred.pop_due(&self.session.borrow().status()) else { return };
            // A deferred press counts as a tap, since its key may have come up in the meantime.
            self.route(&press, context);
            self.session.borrow_mut().release_key(&press.key);
        }
    }

    pub fn drop_deferred(&mut self) {
        self.deferred.clear();
    }
}

/// Gives a press to the open offer. Returns false if there is none, or if the key keeps its usual meaning.
fn use_in_offer(press: &KeyPress, session: &mut Session, context: &mut AppContext) -> bool {
    let (view, game) = (session.view(), session.game());
    if press.with_control || !view.status().can_answer_offer() {
        return false;
    }
    // The panel is laid out for the present moment, because keys may answer before the screen has reached it.
    let panel = view.viewport.scene(game, 1.0).offer_panel(view.input.selected_option());
    let (Some(offer), Some(panel)) = (game.offer(), panel) else { return false };
    let number = press.digit().filter(|number| (1..=offer.options.len()).contains(number));
    match (press.in_list(game.rules(), view.input.bindings()), offer.way_out, number) {
        (Some(ListKey::Move(way)), ..) => session.with_input(|input, _| input.select_option(panel.option_towards(way))),
        (Some(ListKey::Confirm), ..) => session.answer_offer(panel.selected(), context),
        (Some(ListKey::Back), Some(way_out), _) => session.answer_offer(way_out, context),
        (.., Some(number)) => session.answer_offer(number - 1, context),
        // The game's actions do nothing during an offer.
        _ => return press.button(view.input.bindings()).is_some(),
    }
    true
}

/// Gives a press to the HUD's focused button. Returns false if there is none, or if the key keeps its usual meaning.
fn use_on_focused_button(press: &KeyPress, session: &mut Session) -> bool {
    session.with_input(|input, context| {
        let Some(index) = input.hud_buttons().focused(&context.status) else { return false };
        if press.with_control || press.button(input.bindings()).is_some_and(|button| button.player != Player(0)) {
            return false;
        }
        match press.in_list(context.game.rules(), input.bindings()) {
            Some(ListKey::Move(way)) => input.hud_buttons_mut().move_focus(way),
            Some(ListKey::Confirm) => input.press_hud_button(press.key.clone(), index, context),
            Some(ListKey::Back) => input.hud_buttons_mut().drop_focus(),
            None => return false,
        }
        true
    })
}
