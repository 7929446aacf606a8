//! The window's event loop: it paces the app, passes it input, and has its picture shown.
//!
//! ggez's own loop cannot be used. It draws into a covered window, which hangs on macOS, and it hides Cmd+Q and whether
//! a key was already down.

use std::time::{Duration, Instant};

use ggez::winit::application::ApplicationHandler;
use ggez::winit::dpi::PhysicalPosition;
use ggez::winit::event::{ElementState, MouseButton, MouseScrollDelta, WindowEvent};
use ggez::winit::event_loop::{ActiveEventLoop, ControlFlow};
use ggez::winit::window::WindowId;
use ggez::{Context, GameError};

#[cfg(feature = "gamepad")]
use super::gamepad;
use super::interrupts;
use super::keyboard::{Keyboard, Stroke};
use super::painter::Painter;
use super::placement::Placement;
use super::stats::Stats;
#[cfg(feature = "gamepad")]
use crate::app::Pads;
use crate::app::{App, InputEvent, MouseButtons, Pacer, Wheel, WindowRequest};

const TOUCHPAD_PIXELS_PER_NOTCH: f64 = 60.0;

pub struct Handler {
    pub app: App,
    pub stats: Stats,
    pub failure: Option<GameError>,
    painter: Painter,
    context: Context,
    opened_at: Instant,
    pacer: Pacer,
    placement: Placement,
    /// Of the screen that was drawn last.
    wish: WindowRequest,
    /// Of the steps since the last frame.
    update_time: Duration,
    title: String,
    is_visible: bool,
    has_focus: bool,
    keyboard: Keyboard,
    pointer: PhysicalPosition<f64>,
    mouse_buttons: MouseButtons,
    wheel: Wheel,
    #[cfg(feature = "gamepad")]
    pads: Pads<ggez::input::gamepad::gilrs::GamepadId>,
}

impl Handler {
    /// The window is not yet shown.
    pub fn new(app: App, wish: WindowRequest, context: Context) -> Handler {
        Handler {
            stats: Stats::new(),
            failure: None,
            painter: Painter::default(),
            opened_at: Instant::now(),
            pacer: Pacer::new(Duration::ZERO),
            placement: Placement::new(context.gfx.window(), &app, &wish),
            wish,
            update_time: Duration::ZERO,
            title: app.title(),
            // Only macOS can be counted on to say when a window comes into view.
            is_visible: !cfg!(target_os = "macos"),
            has_focus: false,
            keyboard: Keyboard::default(),
            pointer: PhysicalPosition::default(),
            mouse_buttons: MouseButtons::default(),
            wheel: Wheel::default(),
            #[cfg(feature = "gamepad")]
            pads: Pads::default(),
            app,
            context,
        }
    }

    fn update(&mut self, steps: u32) {
        #[cfg(feature = "gamepad")]
        while let Some(event) = self.context.gamepad.next_event() {
            for event in gamepad::translate(&event, &mut self.pads) {
                self.app.handle(&event);
            }
        }
        let began = Instant::now();
        for _ in 0..steps {
            self.app.step();
        }
        self.update_time += began.elapsed();
        let window = self.context.gfx.window();
        if self.app.title() != self.title {
            self.title = self.app.title();
            window.set_title(&self.title);
        }
        self.placement.follow(window, &mut self.app, &self.wish);
        if self.is_visible {
            window.request_redraw();
        }
    }

    fn draw(&mut self) -> Result<(), GameError> {
        let began = Instant::now();
        let list = self.app.draw();
        let listing = began.elapsed();
        self.wish = self.app.window_wish(&list);
        self.painter.paint(&self.context, list);
        let work = std::mem::take(&mut self.update_time) + listing;
        self.stats.add_frame(std::mem::take(&mut self.app.context.ticks), work, began.elapsed() - listing);
        self.painter.present(&mut self.context)
    }

    fn press_mouse(&mut self, button: MouseButton, state: ElementState) {
        let name = format!("Mouse{button:?}");
        if state == ElementState::Released {
            if let Some(key) = self.mouse_buttons.release(&name) {
                self.app.handle(&InputEvent::Release(key));
            }
            return;
        }
        let has_mac_control = cfg!(target_os = "macos") && self.keyboard.modifiers.control_key();
        let key = self.mouse_buttons.press(&name, has_mac_control && !self.app.plays_with_control());
        if let (Some(key), Some(point)) = (key, self.painter.point_at(self.pointer)) {
            self.app.handle(&InputEvent::MouseDown(key, point));
        }
    }

    fn turn_wheel(&mut self, delta: MouseScrollDelta) {
        let notches = match delta {
            MouseScrollDelta::LineDelta(_, lines) => lines.into(),
            MouseScrollDelta::PixelDelta(position) => position.y / TOUCHPAD_PIXELS_PER_NOTCH,
        };
        if let Some(event) = self.wheel.turn(notches) {
            self.app.handle(&event);
        }
    }

    fn change_focus(&mut self, has_focus: bool) {
        // Some systems report a loss of focus before the window ever had it.
        if std::mem::replace(&mut self.has_focus, has_focus) == has_focus {
            return;
        }
        if !has_focus {
            self.keyboard.lose_focus();
        }
        self.app.handle(&InputEvent::Focus(has_focus));
    }
}

impl ApplicationHandler for Handler {
    fn resumed(&mut self, _: &ActiveEventLoop) {
        self.placement.show(self.context.gfx.window(), &self.app);
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::RedrawRequested if self.is_visible && self.failure.is_none() => {
                self.failure = self.draw().err()
            }
            WindowEvent::Occluded(is_hidden) => self.is_visible = !is_hidden,
            WindowEvent::CloseRequested => self.app.ask_to_quit(),
            WindowEvent::Focused(has_focus) => self.change_focus(has_focus),
            WindowEvent::Resized(size) => self.placement.resized(size),
            WindowEvent::ScaleFactorChanged { .. } => self.placement.scale_changed(),
            WindowEvent::ModifiersChanged(modifiers) => self.keyboard.modifiers = modifiers.state(),
            WindowEvent::KeyboardInput { event, is_synthetic, .. } => {
                for event in self.keyboard.translate(&Stroke::of(event, is_synthetic)) {
                    self.app.handle(&event);
                }
            }
            WindowEvent::CursorMoved { position, .. } => {
                self.pointer = position;
                self.app.handle(&InputEvent::MouseMove(self.painter.point_at(position)));
            }
            WindowEvent::CursorLeft { .. } => self.app.handle(&InputEvent::MouseMove(None)),
            WindowEvent::DroppedFile(path) => self.app.handle(&InputEvent::Drop(path)),
            WindowEvent::MouseWheel { delta, .. } => self.turn_wheel(delta),
            WindowEvent::MouseInput { state, button, .. } => self.press_mouse(button, state),
            _ => {}
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if self.app.wants_to_quit || self.failure.is_some() || interrupts::has_come() {
            return event_loop.exit();
        }
        self.keyboard.settle();
        let steps = self.pacer.steps_due(self.opened_at.elapsed());
        if steps > 0 {
            self.update(steps);
        }
        event_loop.set_control_flow(ControlFlow::WaitUntil(self.opened_at + self.pacer.next_step()));
    }

    /// After Cmd+Q the process ends as soon as this returns.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.app.close();
        self.placement.settle(self.context.gfx.window(), &mut self.app);
    }
}
