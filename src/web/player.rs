//! Drives the app from a page's events, and has its picture shown.

use std::sync::Arc;
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};

use super::browser::{Browser, Request};
use super::events::PageEvent;
use super::gamepads::Gamepads;
use super::gestures::{Fingers, Situation};
use super::host::PageHost;
use super::keyboard::{Keyboard, keys_of_answer};
use super::store::BrowserStore;
use super::touch_buttons::Buttons;
use super::viewport::Viewport;
use super::{progress, replays};
use crate::app::{App, AppContext, FramePacer, InputEvent, MouseButtons, TouchControls, Wheel};
use crate::pack::SAMPLE_RATE;
use crate::play::{Bundle, Playback, ProgressFile, take_over_former_export};
use crate::source::{Diagnostic, decode};
use crate::view::{DrawList, Letterbox, Rasteriser};

/// By the browser's numbers.
const MOUSE_BUTTONS: [&str; 3] = ["MouseLeft", "MouseMiddle", "MouseRight"];
/// How far a finger goes before it is no tap, in the page's pixels.
const FINGER_REACH: f32 = 16.0;

pub struct Player {
    browser: Arc<dyn Browser>,
    app: App,
    bundle: Bundle,
    pacer: FramePacer,
    rasteriser: Rasteriser,
    /// The list that the picture on the page was painted from.
    shown: Option<DrawList>,
    description: String,
    room: Viewport,
    letterbox: Letterbox,
    keyboard: Keyboard,
    mouse_buttons: MouseButtons,
    wheel: Wheel,
    gamepads: Gamepads,
    controls: TouchControls,
    fingers: Fingers,
    buttons: Buttons,
    /// A second run of the replay that is being watched.
    trial: Option<Playback>,
}

impl Player {
    pub fn start(browser: Arc<dyn Browser>, bundle: Vec<u8>, is_in_menu: bool) -> Result<Player, Diagnostic> {
        let bundle = Bundle::open(bundle, Arc::new(PageHost(browser.clone())))?;
        let store = BrowserStore::of_game(&browser, &bundle.label.identity);
        take_over_former_export(&bundle, &BrowserStore::of_game(&browser, &bundle.label.name_based_identity()), &store);
        let context = AppContext::of_bundle(Box::new(PageHost(browser.clone())), bundle.clone(), store);
        let mut app = if is_in_menu { App::new(context, None) } else { App::of_exported_game(context) };
        // A browser allows it only in answer to a key or a tap.
        app.fullscreen = false;
        Ok(Player {
            pacer: FramePacer::default(),
            rasteriser: Rasteriser::default(),
            shown: None,
            description: String::new(),
            room: Viewport { width: 1.0, height: 1.0, density: 1.0, is_fullscreen: false },
            letterbox: Letterbox { x: 0.0, y: 0.0, scale: 1.0 },
            keyboard: Keyboard::default(),
            mouse_buttons: MouseButtons::default(),
            wheel: Wheel::default(),
            gamepads: Gamepads::default(),
            controls: app.touch_controls(),
            fingers: Fingers::default(),
            buttons: Buttons::default(),
            trial: None,
            browser,
            app,
            bundle,
        })
    }

    pub fn handle(&mut self, event: PageEvent) {
        match event {
            PageEvent::Frame { time } => self.run_frame(time),
            PageEvent::Resize { width, height, density } => {
                self.room = Viewport { width, height, density, ..self.room };
                self.draw();
            }
            PageEvent::Fullscreen { is_on } => {
                self.room.is_fullscreen = is_on;
                self.app.choose_fullscreen(is_on);
            }
            PageEvent::Close => self.app.close(),
            PageEvent::SoundStarts => self.app.context.mixer.silence(),
            PageEvent::Sound { samples } => {
                let mut mixed = vec![0.0; samples.min(SAMPLE_RATE)];
                self.app.context.mixer.mix(&mut mixed);
                self.browser.play(&mixed);
            }
            PageEvent::SaveReplay => replays::download(&mut self.app),
            PageEvent::SaveProgress => progress::download(&mut self.app, &self.bundle, &*self.browser),
            PageEvent::OpenFile { name, base64 } => {
                let opened = self.open_file(&name, &base64);
                if let Err(error) = opened {
                    self.app.context.alert(&error.message);
                }
            }
            input => {
                let is_a_lift = matches!(input, PageEvent::FingerUp { .. });
                let events = self.translate(input);
                self.pass_on(&events);
                if let Some(question) = self.app.question().filter(|_| is_a_lift) {
                    self.browser.tell(&Request::Prompt { text: &question });
                }
            }
        }
    }

    fn translate(&mut self, event: PageEvent) -> Vec<InputEvent> {
        let point = |x, y| self.letterbox.point_at(x, y);
        let reach = (FINGER_REACH * self.room.density / self.letterbox.scale).into();
        let situation = &Situation { controls: &self.controls, tool: self.buttons.tool, reach };
        match event {
            PageEvent::Frame { .. } => self.fingers.count_frame(situation),
            PageEvent::Focus { has_focus } => {
                if !has_focus {
                    self.keyboard.lose_focus();
                }
                vec![InputEvent::Focus(has_focus)]
            }
            PageEvent::Key(stroke) => self.keyboard.translate(&stroke),
            PageEvent::MouseMove { x, y } => vec![InputEvent::MouseMove(Some(point(x, y)))],
            PageEvent::MouseLeave => vec![InputEvent::MouseMove(None)],
            PageEvent::MouseButton { button, is_down, has_mac_control, x, y } => {
                let Some(name) = MOUSE_BUTTONS.get(button) else { return Vec::new() };
                if !is_down {
                    return Vec::from_iter(self.mouse_buttons.release(name).map(InputEvent::Release));
                }
                let key = self.mouse_buttons.press(name, has_mac_control && !self.app.plays_with_control());
                Vec::from_iter(key.map(|key| InputEvent::MouseDown(key, point(x, y))))
            }
            PageEvent::Wheel { notches } => Vec::from_iter(self.wheel.turn(notches)),
            PageEvent::FingerDown { finger, x, y } => self.fingers.put_down(finger, point(x, y)),
            PageEvent::FingerMove { finger, x, y } => self.fingers.move_to(finger, point(x, y), situation),
            PageEvent::FingerOnButton { finger, place } => self.buttons.press(finger, place),
            PageEvent::FingerUp { finger, is_cancelled } => {
                let mut events = self.fingers.lift(finger, is_cancelled, situation);
                events.extend(self.buttons.release(finger));
                events
            }
            PageEvent::Answer { text } => keys_of_answer(text),
            PageEvent::Pads { pads } => self.gamepads.translate(&pads),
            _ => Vec::new(),
        }
    }

    fn pass_on(&mut self, events: &[InputEvent]) {
        for event in events {
            self.app.handle(event);
        }
        if self.app.fullscreen != self.room.is_fullscreen {
            self.room.is_fullscreen = self.app.fullscreen;
            self.browser.tell(&Request::Fullscreen { is_on: self.room.is_fullscreen });
        }
    }

    fn run_frame(&mut self, time: f64) {
        let steps = self.pacer.steps_due(Duration::try_from_secs_f64(time / 1000.0).unwrap_or_default());
        if steps == 0 {
            return;
        }
        for _ in 0..steps {
            let long_press = self.translate(PageEvent::Frame { time });
            self.pass_on(&long_press);
            self.app.step();
        }
        if let Some(verdict) = self.trial.as_mut().and_then(|trial| replays::go_on_checking(trial, &self.app.context)) {
            self.trial = None;
            self.app.context.tell(&verdict);
        }
        self.draw();
    }

    fn open_file(&mut self, name: &str, base64: &str) -> Result<(), Diagnostic> {
        let bytes = BASE64_STANDARD.decode(base64).map_err(|_| Diagnostic::error(format!("cannot read {name}")))?;
        let file = decode(name, &bytes)
            .map_err(|_| Diagnostic::error(format!("{name} is not a replay or a progress file")))?;
        if ProgressFile::is_one(&file) {
            return progress::load(&file, &mut self.app, &self.bundle);
        }
        let (screen, trial) = replays::open(&file, &self.bundle, &mut self.app.context)?;
        self.app.open_game(screen);
        self.trial = Some(trial);
        Ok(())
    }

    /// Tells the page only of what has changed.
    fn draw(&mut self) {
        let list = self.app.draw();
        let letterbox = self.room.fit(&list, self.app.width_in_use());
        let has_new_size = self.shown.as_ref().is_none_or(|shown| shown.bounds() != list.bounds());
        if std::mem::replace(&mut self.letterbox, letterbox) != letterbox || has_new_size {
            let Letterbox { x, y, scale } = letterbox;
            let (width, height) = (list.width as f32 * scale, list.height as f32 * scale);
            self.browser.tell(&Request::Place { x, y, width, height });
        }
        if self.shown.as_ref() != Some(&list) {
            self.browser.show(&self.rasteriser.paint(&list));
            self.shown = Some(list);
        }
        let description = self.app.title();
        if description != self.description {
            self.browser.tell(&Request::Describe { text: &description });
            self.description = description;
        }
        self.controls = self.app.touch_controls();
        if self.buttons.follow(&self.controls) {
            self.browser.tell(&Request::Buttons { buttons: &self.buttons.faces });
        }
    }
}
