//! Gives each click, tap and turn of the wheel to the topmost thing under the mouse.

use std::cell::RefCell;

use super::commands::jump_to;
use super::draw::pause_commands;
use super::input::{Dragged, can_walk_to, turn_wheel, walks_on_click};
use super::inspect::InspectTarget;
use super::key_router::KeyRouter;
use super::session::Session;
use super::session_view::SessionView;
use super::state::Pause;
use crate::app::input::DeviceKey;
use crate::app::screen::{AppContext, Response};
use crate::pack::Command;
use crate::view::OfferPart;

/// What can lie under the mouse, topmost first.
enum MouseTarget {
    Offer(OfferPart),
    /// A key hint, or a button of the engine's own interface.
    Hotspot(Command),
    /// The timeline, at this tick.
    Timeline(u64),
    /// The HUD's button with this index.
    HudButton(usize),
    Log,
    /// Something that hides the board, and does nothing.
    Inert,
    /// The board, or the background around it.
    Board,
}

impl MouseTarget {
    fn at(point: (i32, i32), view: &SessionView) -> MouseTarget {
        if let Some(part) = view.answerable_offer().and_then(|panel| panel.part_at(point)) {
            MouseTarget::Offer(part)
        } else if let Some(command) = view.viewport.hit_areas.hotspots.command_at(point) {
            if view.viewport.hit_areas.are_current(&view.status()) {
                MouseTarget::Hotspot(command)
            } else {
                MouseTarget::Inert
            }
        } else if let Some(tick) = view.timeline().and_then(|timeline| timeline.tick_at(point)) {
            MouseTarget::Timeline(tick)
        } else if view.viewport.hit_areas.has_panel_at(point) {
            // A panel of the engine's hides any HUD button under it, so a click on it is handled as one on the board.
            MouseTarget::Board
        } else if let Some(index) = view.input.hud_buttons().index_at(point) {
            MouseTarget::HudButton(index)
        } else if view.viewport.has_log_at(point, view.play.game()) {
            MouseTarget::Log
        } else if view.viewport.frame().hud.hides_board_at(point) {
            MouseTarget::Inert
        } else {
            MouseTarget::Board
        }
    }
}

/// The index of the pause menu's button at `point`.
fn pause_button_at(point: (i32, i32), view: &SessionView) -> Option<usize> {
    let hit_areas = &view.viewport.hit_areas;
    if !hit_areas.has_panel_at(point) || !view.shows_pause_menu() {
        return None;
    }
    let command = hit_areas.hotspots.command_at(point)?;
    pause_commands(&view.status()).iter().position(|&(other, _)| other == command)
}

pub struct MouseRouter<'a> {
    pub session: &'a RefCell<Session>,
    /// Takes the mouse buttons that are bound as keys are.
    pub keys: &'a mut KeyRouter,
}

impl MouseRouter<'_> {
    /// Moves the cursor to the mouse, and selects the offer's option or the pause menu's button that is there.
    pub fn mouse_move(&self, point: Option<(i32, i32)>) {
        let mut session = self.session.borrow_mut();
        session.with_input(|input, context| input.move_mouse(point, context));
        let part = point.and_then(|point| session.view().answerable_offer()?.part_at(point));
        if let Some(OfferPart::Option(index)) = part {
            session.with_input(|input, _| input.select_option(index));
        }
        if let Some(index) = point.and_then(|point| pause_button_at(point, &session.view())) {
            session.pace_mut().focus_button(index);
        }
    }

    /// Turns the pages of the offer under the mouse, or else scrolls the log or zooms.
    pub fn turn_wheel(&self, notches: i32) {
        let mut session = self.session.borrow_mut();
        let view = session.view();
        match (view.answerable_offer(), view.input.mouse().position()) {
            _ if view.pack_screen().is_some() => {}
            (Some(panel), Some(point)) if panel.part_at(point).is_some() => {
                session.with_input(|input, _| input.select_option(panel.option_pages_away(-notches.signum())));
            }
            _ => session.with_input(|input, context| turn_wheel(notches, input, context)),
        }
    }

    pub fn mouse_down(&mut self, key: &DeviceKey, point: (i32, i32), context: &mut AppContext) -> Response {
        self.mouse_move(Some(point));
        if self.session.borrow().status().shows_pack_screen || self.session.borrow().view().awaits_initials() {
            return self.keys.key_down(key, false, context);
        }
        let is_click = key.is_left_button();
        let mut session = self.session.borrow_mut();
        session.with_input(|input, _| input.hud_buttons_mut().drop_focus());
        let view = session.view();
        let bindings = view.input.bindings();
        let own_command = bindings.command(key).filter(|_| !is_click && bindings.button(key).is_none());
        match (MouseTarget::at(point, &view), own_command) {
            (MouseTarget::Board, _) => {
                drop(session);
                return self.press_on_board(key, point, context);
            }
            (_, Some(_)) => {
                drop(session);
                return self.keys.key_down(key, false, context);
            }
            (MouseTarget::Log, _) => session.with_input(|input, _| input.start_drag(key.clone(), Dragged::Log)),
            _ if !is_click => {}
            (MouseTarget::Offer(OfferPart::Option(index) | OfferPart::Close(index)), _) => {
                session.answer_offer(index, context);
            }
            (MouseTarget::Offer(OfferPart::Page(index)), _) => {
                session.with_input(|input, _| input.select_option(index));
            }
            (MouseTarget::Hotspot(command), _) => {
                session.play_waiting_turns(context);
                drop(session);
                return self.keys.run_command(command, key, context);
            }
            (MouseTarget::Timeline(tick), _) => {
                session.play_waiting_turns(context);
                self.keys.drop_deferred();
                jump_to(&mut session, tick, context);
            }
            (MouseTarget::HudButton(index), _) => {
                session.with_input(|input, context| input.press_hud_button(key.clone(), index, context));
            }
            (MouseTarget::Offer(OfferPart::Background) | MouseTarget::Inert, _) => {}
        }
        Response::Stay
    }

    /// Handles a mouse button over the board. The left one starts a game that waits, and then goes to the first of
    /// these that applies: a walk, the game's action unless it is paused, the inspector. A button without a use drags
    /// the board.
    fn press_on_board(&mut self, key: &DeviceKey, point: (i32, i32), context: &mut AppContext) -> Response {
        let mut session = self.session.borrow_mut();
        let is_left = key.is_left_button();
        if is_left && session.status().awaits_first_input {
            session.unpause();
        }
        let (view, game) = (session.view(), session.game());
        let (status, bindings) = (view.status(), view.input.bindings());
        let is_bound = bindings.command(key).is_some() || bindings.button(key).is_some() && status.is_played_by_person;
        let goal =
            if is_left && !is_bound && walks_on_click(game, &status) { view.layout().cell_at(point) } else { None };
        if let Some(goal) = goal
            && can_walk_to(goal, game)
        {
            session.play_waiting_turns(context);
            session.with_input(|input, context| input.walk_to(goal, context));
            return Response::Stay;
        }
        if !is_bound {
            session.with_input(|input, _| input.start_drag(key.clone(), Dragged::Board));
        }
        if !is_left || is_bound && !matches!(status.pause, Pause::Requested | Pause::Quiet) {
            drop(session);
            return self.keys.key_down(key, false, context);
        }
        if goal.is_none() {
            session.play_waiting_turns(context);
            if session.status().is_still() {
                session.inspect(InspectTarget::Point(point));
            }
        }
        Response::Stay
    }
}
