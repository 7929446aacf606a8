//! Converts the page's input events to the app's, and tells which device the player has used last.

use super::events::PageEvent;
use super::gamepads::Gamepads;
use super::keyboard::{WebKeyboard, events_for_answer};
use super::touch::{GestureRecogniser, PageButtons, TouchContext};
use crate::app::{App, InputDevice, InputEvent, MouseButtons, TouchControls, Wheel};
use crate::view::Rect;

/// The names of the mouse buttons, indexed by the browser's `MouseEvent.button`.
const MOUSE_BUTTONS: [&str; 3] = ["MouseLeft", "MouseMiddle", "MouseRight"];
/// How far a finger must move before its touch is no longer a tap, in CSS pixels.
const TAP_RADIUS: f64 = 16.0;

pub struct PageInput {
    keyboard: WebKeyboard,
    mouse_buttons: MouseButtons,
    wheel: Wheel,
    gamepads: Gamepads,
    gestures: GestureRecogniser,
    pub buttons: PageButtons,
    controls: TouchControls,
    /// The clickable areas of the latest frame.
    targets: Vec<Rect>,
}

impl Default for PageInput {
    fn default() -> PageInput {
        PageInput {
            keyboard: WebKeyboard::default(),
            mouse_buttons: MouseButtons::default(),
            wheel: Wheel::default(),
            gamepads: Gamepads::default(),
            gestures: GestureRecogniser::default(),
            buttons: PageButtons::default(),
            controls: TouchControls::for_menu(),
            targets: Vec::new(),
        }
    }
}

impl PageInput {
    /// Takes the touch controls of the screen that is shown, and returns whether the page's buttons have changed.
    pub fn set_controls(&mut self, controls: TouchControls) -> bool {
        self.controls = controls;
        self.buttons.update(&self.controls)
    }

    /// Takes the clickable areas of a frame that has been drawn. If it looks like the last one, no menu is moving.
    pub fn note_frame(&mut self, targets: Vec<Rect>, has_changed: bool) {
        self.targets = targets;
        if !has_changed {
            self.gestures.stop_coasting();
        }
    }

    /// Gives the app what `event` means to it. A `Frame` event stands for one step.
    pub fn deliver(&mut self, event: PageEvent, app: &mut App) {
        let device = device_of(&event);
        let is_key = matches!(event, PageEvent::Key(_) | PageEvent::Pads { .. });
        let events = self.translate(event, app);
        let device = device.filter(|&device| device == InputDevice::Touch || !events.is_empty());
        // A real key changes the device at once, or it would be taken for the touch button that stands for it.
        if let Some(device) = device.filter(|_| is_key) {
            app.context.device = device;
        }
        for event in &events {
            app.handle(event);
        }
        // A tap or a click changes the device last, because it is meant for the layout that was shown.
        if let Some(device) = device {
            app.context.device = device;
        }
    }

    fn translate(&mut self, event: PageEvent, app: &App) -> Vec<InputEvent> {
        let surface = app.context.surface();
        let point = |x: f32, y: f32| surface.point_at(x.into(), y.into());
        let context = &TouchContext {
            controls: &self.controls,
            tool: self.buttons.tool,
            targets: &self.targets,
            tap_radius: TAP_RADIUS * surface.density / surface.scale(),
        };
        match event {
            PageEvent::Frame { .. } => self.gestures.count_frame(context),
            PageEvent::Focus { has_focus } => {
                if !has_focus {
                    self.keyboard.lose_focus();
                }
                vec![InputEvent::Focus(has_focus)]
            }
            PageEvent::Key(key_event) => self.keyboard.translate(&key_event),
            PageEvent::MouseMove { x, y } => vec![InputEvent::MouseMove(Some(point(x, y)))],
            PageEvent::MouseLeave => vec![InputEvent::MouseMove(None)],
            PageEvent::MouseButton { button, is_down, has_mac_control, x, y } => {
                let Some(name) = MOUSE_BUTTONS.get(button) else { return Vec::new() };
                if !is_down {
                    return Vec::from_iter(self.mouse_buttons.key(name).map(InputEvent::Release));
                }
                let key = self.mouse_buttons.press(name, has_mac_control && !app.binds_control_key());
                Vec::from_iter(key.map(|key| InputEvent::MouseDown(key, point(x, y))))
            }
            PageEvent::Wheel { notches } => Vec::from_iter(self.wheel.turn(notches)),
            PageEvent::FingerDown { finger, x, y } => self.gestures.touch_down(finger, point(x, y), context),
            PageEvent::FingerMove { finger, x, y } => self.gestures.move_to(finger, point(x, y), context),
            PageEvent::FingerOnButton { finger, index } => self.buttons.press(finger, index),
            PageEvent::FingerUp { finger, is_cancelled } => {
                let mut events = self.gestures.lift(finger, is_cancelled, context);
                events.extend(self.buttons.release(finger));
                events
            }
            PageEvent::Answer { text } => events_for_answer(text),
            PageEvent::Pads { pads } => self.gamepads.translate(&pads),
            _ => Vec::new(),
        }
    }
}

/// The device that `event` comes from, or `None` if the event should not change the device in use. An event is no proof
/// that the player uses its device, since a browser reports idle gamepads, and a phone's volume keys.
fn device_of(event: &PageEvent) -> Option<InputDevice> {
    match event {
        PageEvent::Key(key_event) if key_event.is_down => Some(InputDevice::Keyboard),
        PageEvent::MouseMove { .. } | PageEvent::MouseButton { .. } | PageEvent::Wheel { .. } => {
            Some(InputDevice::Keyboard)
        }
        PageEvent::Pads { .. } => Some(InputDevice::Pad),
        PageEvent::TouchScreen | PageEvent::FingerOnButton { .. } | PageEvent::FingerUp { .. } => {
            Some(InputDevice::Touch)
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::game_on;
    use crate::testing::Scratch;
    use crate::web::events::{BrowserKeyEvent, PadState};

    #[test]
    fn the_device_is_the_one_that_was_used_last() {
        let data = Scratch::with(&[]);
        let mut app = game_on(data.store(), data.load_options("sokoban"));
        let mut input = PageInput::default();
        input.set_controls(app.touch_controls());
        let key = |name: &str| {
            let (code, key) = (name.to_owned(), name.to_owned());
            PageEvent::Key(BrowserKeyEvent { code, key, is_down: true, ..BrowserKeyEvent::default() })
        };
        let pad =
            |pressed| PageEvent::Pads { pads: vec![PadState { index: 0, is_standard: true, pressed, axes: vec![] }] };
        for (step, (event, device)) in [
            (PageEvent::TouchScreen, InputDevice::Touch),
            (pad(vec![]), InputDevice::Touch),
            (key("AudioVolumeUp"), InputDevice::Touch),
            (PageEvent::Answer { text: Some(String::new()) }, InputDevice::Touch),
            (key("ArrowUp"), InputDevice::Keyboard),
            (PageEvent::FingerOnButton { finger: 1, index: 0 }, InputDevice::Touch),
            (pad(vec![12]), InputDevice::Pad),
            (PageEvent::MouseMove { x: 1.0, y: 1.0 }, InputDevice::Keyboard),
            (PageEvent::FingerUp { finger: 1, is_cancelled: false }, InputDevice::Touch),
        ]
        .into_iter()
        .enumerate()
        {
            input.deliver(event, &mut app);
            assert_eq!(app.context.device, device, "step {step}");
        }
    }

    #[test]
    fn an_arrow_key_after_a_touch_steers_the_pause_menu_and_makes_no_move() {
        let data = Scratch::with(&[]);
        let mut app = game_on(data.store(), data.load_options("sokoban"));
        let mut input = PageInput::default();
        input.deliver(PageEvent::TouchScreen, &mut app);
        app.press("P");
        app.draw();
        let (code, key) = ("ArrowRight".to_owned(), "ArrowRight".to_owned());
        input.deliver(
            PageEvent::Key(BrowserKeyEvent { code, key, is_down: true, ..BrowserKeyEvent::default() }),
            &mut app,
        );
        app.run(10);
        app.assert_shows("PAUSED");
        assert_eq!(app.tick(), 0);
    }
}
