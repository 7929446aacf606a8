//! Runs the app in a web page: handles the page's events, and sends it each new picture.

use std::sync::Arc;
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};

use super::browser::{Browser, PageRequest};
use super::events::PageEvent;
use super::files;
use super::gamepads::Gamepads;
use super::gestures::{GestureRecogniser, TouchContext};
use super::host::PageHost;
use super::keyboard::{WebKeyboard, events_for_answer};
use super::store::BrowserStore;
use super::touch_buttons::PageButtons;
use crate::app::{App, AppContext, FramePacer, InputEvent, MouseButtons, TouchControls, Wheel};
use crate::pack::SAMPLE_RATE;
use crate::play::{Bundle, Playback, ProgressFile, migrate_former_export};
use crate::source::{Diagnostic, decode_text};
use crate::view::{DrawList, Rasteriser, Surface};

/// The names of the mouse buttons, indexed by the browser's `MouseEvent.button`.
const MOUSE_BUTTONS: [&str; 3] = ["MouseLeft", "MouseMiddle", "MouseRight"];
/// How far a finger must move before its touch is no longer a tap, in CSS pixels.
const TAP_RADIUS: f32 = 16.0;

pub struct WebPlayer {
    browser: Arc<dyn Browser>,
    app: App,
    bundle: Bundle,
    pacer: FramePacer,
    rasteriser: Rasteriser,
    /// The list that the picture on the page was painted from.
    shown: Option<DrawList>,
    description: String,
    is_fullscreen: bool,
    keyboard: WebKeyboard,
    mouse_buttons: MouseButtons,
    wheel: Wheel,
    gamepads: Gamepads,
    controls: TouchControls,
    gestures: GestureRecogniser,
    buttons: PageButtons,
    /// A second playback of the replay on screen, which runs ahead to check its hashes.
    replay_check: Option<Playback>,
}

impl WebPlayer {
    pub fn start(browser: Arc<dyn Browser>, bundle: Vec<u8>, is_in_menu: bool) -> Result<WebPlayer, Diagnostic> {
        let bundle = Bundle::open(bundle, Arc::new(PageHost(browser.clone())))?;
        let store = BrowserStore::for_game(&browser, &bundle.label.identity);
        let former_store = BrowserStore::for_game(&browser, &bundle.label.name_based_identity());
        migrate_former_export(&bundle, &former_store, &store);
        let context = AppContext::from_bundle(Box::new(PageHost(browser.clone())), bundle.clone(), store);
        let mut app = if is_in_menu { App::new(context, None) } else { App::for_exported_game(context) };
        // A browser allows full screen only in response to a key or a tap, so ignore the saved preference.
        app.fullscreen = false;
        Ok(WebPlayer {
            pacer: FramePacer::default(),
            rasteriser: Rasteriser::default(),
            shown: None,
            description: String::new(),
            is_fullscreen: false,
            keyboard: WebKeyboard::default(),
            mouse_buttons: MouseButtons::default(),
            wheel: Wheel::default(),
            gamepads: Gamepads::default(),
            controls: app.touch_controls(),
            gestures: GestureRecogniser::default(),
            buttons: PageButtons::default(),
            replay_check: None,
            browser,
            app,
            bundle,
        })
    }

    pub fn handle(&mut self, event: PageEvent) {
        match event {
            PageEvent::Frame { time } => self.run_frame(time),
            PageEvent::Resize { width, height, density } => {
                self.app.context.host_surface = Surface::new(width as i32, height as i32, density.into());
                self.draw();
            }
            PageEvent::Fullscreen { is_on } => {
                self.is_fullscreen = is_on;
                self.app.set_fullscreen(is_on);
            }
            PageEvent::Close => self.app.close(),
            PageEvent::SoundStarts => self.app.context.mixer.silence(),
            PageEvent::Sound { samples } => {
                let mut mixed = vec![0.0; samples.min(SAMPLE_RATE)];
                self.app.context.mixer.mix(&mut mixed);
                self.browser.play(&mixed);
            }
            PageEvent::SaveReplay => files::download_replay(&mut self.app),
            PageEvent::SaveProgress => files::download_progress(&mut self.app, &self.bundle, &*self.browser),
            PageEvent::OpenFile { name, base64 } => {
                if let Err(error) = self.open_file(&name, &base64) {
                    self.app.context.alert(&error.message);
                }
            }
            input => {
                let is_finger_up = matches!(input, PageEvent::FingerUp { .. });
                let events = self.translate(input);
                self.send_to_app(&events);
                // A user who taps may have no keyboard, so the page asks for the text.
                if is_finger_up && let Some(question) = self.app.text_prompt() {
                    self.browser.send(&PageRequest::Prompt { text: &question });
                }
            }
        }
    }

    fn translate(&mut self, event: PageEvent) -> Vec<InputEvent> {
        let surface = self.app.context.surface();
        let point = |x: f32, y: f32| surface.point_at(x.into(), y.into());
        let tap_radius = f64::from(TAP_RADIUS) * surface.density / surface.scale();
        let context = &TouchContext { controls: &self.controls, tool: self.buttons.tool, tap_radius };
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
                let key = self.mouse_buttons.press(name, has_mac_control && !self.app.binds_control_key());
                Vec::from_iter(key.map(|key| InputEvent::MouseDown(key, point(x, y))))
            }
            PageEvent::Wheel { notches } => Vec::from_iter(self.wheel.turn(notches)),
            PageEvent::FingerDown { finger, x, y } => self.gestures.touch_down(finger, point(x, y)),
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

    fn send_to_app(&mut self, events: &[InputEvent]) {
        for event in events {
            self.app.handle(event);
        }
        if self.app.fullscreen != self.is_fullscreen {
            self.is_fullscreen = self.app.fullscreen;
            self.browser.send(&PageRequest::Fullscreen { is_on: self.is_fullscreen });
        }
    }

    fn run_frame(&mut self, time: f64) {
        let steps = self.pacer.steps_due(Duration::try_from_secs_f64(time / 1000.0).unwrap_or_default());
        if steps == 0 {
            return;
        }
        for _ in 0..steps {
            let long_press = self.translate(PageEvent::Frame { time });
            self.send_to_app(&long_press);
            self.app.step();
        }
        if let Some(replay_check) = &mut self.replay_check
            && let Some(verdict) = files::check_replay(replay_check, &self.app.context)
        {
            self.replay_check = None;
            self.app.context.inform(&verdict);
        }
        self.draw();
    }

    fn open_file(&mut self, name: &str, base64: &str) -> Result<(), Diagnostic> {
        let bytes = BASE64_STANDARD.decode(base64).map_err(|_| Diagnostic::error(format!("cannot read {name}")))?;
        let file = decode_text(name, &bytes)
            .map_err(|_| Diagnostic::error(format!("{name} is not a replay or a progress file")))?;
        if ProgressFile::is_progress_file(&file) {
            return files::load_progress(&file, &mut self.app, &self.bundle);
        }
        let (screen, replay_check) = files::open_replay(&file, &self.bundle, &mut self.app.context)?;
        self.app.open_game(screen);
        self.replay_check = Some(replay_check);
        Ok(())
    }

    /// Draws a frame, and sends the page only what has changed.
    fn draw(&mut self) {
        let list = self.app.draw();
        if self.shown.as_ref().is_none_or(|shown| shown.surface != list.surface) {
            let (width, height) = (list.surface.width as f32, list.surface.height as f32);
            self.browser.send(&PageRequest::Place { x: 0.0, y: 0.0, width, height });
        }
        if self.shown.as_ref().is_none_or(|shown| !shown.looks_like(&list)) {
            self.browser.show(&self.rasteriser.paint(&list));
            self.shown = Some(list);
        }
        let description = self.app.title();
        if description != self.description {
            self.browser.send(&PageRequest::Describe { text: &description });
            self.description = description;
        }
        self.controls = self.app.touch_controls();
        if self.buttons.update(&self.controls) {
            self.browser.send(&PageRequest::Buttons { buttons: &self.buttons.appearances });
        }
    }
}
