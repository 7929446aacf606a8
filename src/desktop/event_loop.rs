//! The window's event loop, which steps the app, passes it input and shows its picture.
//!
//! ggez's own loop cannot be used. It draws into a covered window, which hangs on macOS, and it hides Cmd+Q and whether
//! a key was already down.
//!
//! The app draws a list after each step, but a picture is presented only if it has changed or the system asks for it.

use std::time::{Duration, Instant};

use ggez::winit::application::ApplicationHandler;
use ggez::winit::dpi::{PhysicalPosition, PhysicalSize};
use ggez::winit::event::{ElementState, MouseButton, MouseScrollDelta, WindowEvent};
use ggez::winit::event_loop::{ActiveEventLoop, ControlFlow};
use ggez::winit::window::WindowId;
use ggez::{Context, GameError};

#[cfg(feature = "gamepad")]
use super::gamepad;
use super::interrupts;
use super::keyboard::{DesktopKeyEvent, DesktopKeyboard};
use super::painter::{Painter, can_show, max_side};
use super::placement::WindowPlacement;
use super::stats::FrameStats;
#[cfg(feature = "gamepad")]
use crate::app::Pads;
use crate::app::{App, InputDevice, InputEvent, MouseButtons, Pacer, Wheel};
use crate::view::Surface;

const TOUCHPAD_PIXELS_PER_NOTCH: f64 = 60.0;

pub struct WindowHandler {
    pub app: App,
    pub stats: FrameStats,
    pub failure: Option<GameError>,
    painter: Painter,
    context: Context,
    opened_at: Instant,
    pacer: Pacer,
    placement: WindowPlacement,
    /// The surface that the picture was laid out for, or `None` before the first frame.
    drawn_for: Option<Surface>,
    /// Whether the window does not show the latest picture yet. No further frame is drawn until it does.
    needs_present: bool,
    /// The time spent in steps since the last frame was drawn.
    update_time: Duration,
    title: String,
    is_visible: bool,
    has_focus: bool,
    keyboard: DesktopKeyboard,
    pointer: PhysicalPosition<f64>,
    mouse_buttons: MouseButtons,
    wheel: Wheel,
    #[cfg(feature = "gamepad")]
    pads: Pads<ggez::input::gamepad::gilrs::GamepadId>,
}

impl WindowHandler {
    /// `context`'s window must still be hidden. It is shown when the event loop starts.
    pub fn new(app: App, context: Context) -> WindowHandler {
        let mut handler = WindowHandler {
            stats: FrameStats::default(),
            failure: None,
            painter: Painter::default(),
            opened_at: Instant::now(),
            pacer: Pacer::new(Duration::ZERO),
            placement: WindowPlacement::new(context.gfx.window(), &app, max_side(&context)),
            drawn_for: None,
            needs_present: false,
            update_time: Duration::ZERO,
            title: app.title(),
            // Only macOS reliably reports when a window becomes visible.
            is_visible: !cfg!(target_os = "macos"),
            has_focus: false,
            keyboard: DesktopKeyboard::default(),
            pointer: PhysicalPosition::default(),
            mouse_buttons: MouseButtons::default(),
            wheel: Wheel::default(),
            #[cfg(feature = "gamepad")]
            pads: Pads::default(),
            app,
            context,
        };
        handler.measure_window();
        handler
    }

    fn update(&mut self, steps: u32) {
        #[cfg(feature = "gamepad")]
        while let Some(event) = self.context.gamepad.next_event() {
            for event in gamepad::translate(&event, &mut self.pads) {
                self.send(InputDevice::Pad, &event);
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
        self.placement.update(window, &mut self.app);
        if self.is_visible && self.measure_window().is_some() {
            self.needs_present = self.needs_present || self.draw();
            if self.needs_present {
                self.context.gfx.window().request_redraw();
            }
        }
    }

    /// Tells the app the window's size and density. Returns that size, or `None` if it can show no picture.
    fn measure_window(&mut self) -> Option<PhysicalSize<u32>> {
        let (size, density) = (self.context.gfx.window().inner_size(), self.context.gfx.window().scale_factor());
        if !can_show(&self.context, size) {
            return None;
        }
        self.app.context.host_surface = Surface::new(size.width as i32, size.height as i32, density);
        Some(size)
    }

    /// Draws a frame into the texture, and returns whether the picture has changed.
    fn draw(&mut self) -> bool {
        let began = Instant::now();
        let list = self.app.draw();
        let list_time = began.elapsed();
        let has_changed = self.painter.paint(&self.context, list);
        self.drawn_for = Some(self.app.context.host_surface);
        let work = std::mem::take(&mut self.update_time) + list_time;
        let ticks = std::mem::take(&mut self.app.context.ticks_played);
        self.stats.add_frame(self.opened_at.elapsed(), ticks, work, began.elapsed() - list_time);
        has_changed
    }

    /// Shows the latest picture. If the window has been resized since that was drawn, a new one is drawn first.
    fn present(&mut self) -> Result<(), GameError> {
        let (true, Some(size)) = (self.is_visible, self.measure_window()) else { return Ok(()) };
        if self.drawn_for != Some(self.app.context.host_surface) {
            self.draw();
        }
        self.needs_present = false;
        self.stats.count_present();
        self.painter.present(&mut self.context, size)
    }

    /// Passes an event on to the app. Unless it is a release, the device that it came from becomes the one in use.
    fn send(&mut self, device: InputDevice, event: &InputEvent) {
        if !matches!(event, InputEvent::Release(_)) {
            self.app.context.device = device;
        }
        self.app.handle(event);
    }

    fn move_mouse(&mut self, position: PhysicalPosition<f64>) {
        // Systems also report a mouse that lies still, as when the window appears under it.
        let has_moved = std::mem::replace(&mut self.pointer, position) != position;
        let device = if has_moved { InputDevice::Keyboard } else { self.app.context.device };
        self.send(device, &InputEvent::MouseMove(Some(self.app.context.surface().point_at(position.x, position.y))));
    }

    fn press_mouse(&mut self, button: MouseButton, state: ElementState) {
        let name = format!("Mouse{button:?}");
        if state == ElementState::Released {
            if let Some(key) = self.mouse_buttons.key(&name) {
                self.send(InputDevice::Keyboard, &InputEvent::Release(key));
            }
            return;
        }
        let has_mac_control = cfg!(target_os = "macos") && self.keyboard.modifiers.control_key();
        let key = self.mouse_buttons.press(&name, has_mac_control && !self.app.binds_control_key());
        if let Some(key) = key {
            let point = self.app.context.surface().point_at(self.pointer.x, self.pointer.y);
            self.send(InputDevice::Keyboard, &InputEvent::MouseDown(key, point));
        }
    }

    fn turn_wheel(&mut self, delta: MouseScrollDelta) {
        let notches = match delta {
            MouseScrollDelta::LineDelta(_, lines) => lines.into(),
            MouseScrollDelta::PixelDelta(position) => position.y / TOUCHPAD_PIXELS_PER_NOTCH,
        };
        if let Some(event) = self.wheel.turn(notches) {
            self.send(InputDevice::Keyboard, &event);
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

impl ApplicationHandler for WindowHandler {
    fn resumed(&mut self, _: &ActiveEventLoop) {
        self.placement.show(self.context.gfx.window(), &self.app);
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::RedrawRequested if self.failure.is_none() => self.failure = self.present().err(),
            WindowEvent::Occluded(is_hidden) => {
                self.is_visible = !is_hidden;
                self.needs_present = true;
            }
            WindowEvent::CloseRequested => self.app.ask_to_quit(),
            WindowEvent::Focused(has_focus) => self.change_focus(has_focus),
            WindowEvent::Resized(size) => {
                self.placement.resized(size);
                self.measure_window();
                self.needs_present = true;
            }
            WindowEvent::ScaleFactorChanged { .. } => {
                self.placement.scale_changed();
                self.measure_window();
            }
            WindowEvent::ModifiersChanged(modifiers) => self.keyboard.modifiers = modifiers.state(),
            WindowEvent::KeyboardInput { event, is_synthetic, .. } => {
                for event in self.keyboard.translate(&DesktopKeyEvent::new(event, is_synthetic)) {
                    self.send(InputDevice::Keyboard, &event);
                }
            }
            WindowEvent::CursorMoved { position, .. } => self.move_mouse(position),
            WindowEvent::CursorLeft { .. } => self.app.handle(&InputEvent::MouseMove(None)),
            WindowEvent::DroppedFile(path) => self.app.handle(&InputEvent::Drop(path)),
            WindowEvent::MouseWheel { delta, .. } => self.turn_wheel(delta),
            WindowEvent::MouseInput { state, button, .. } => self.press_mouse(button, state),
            _ => {}
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if self.app.wants_to_quit || self.failure.is_some() || interrupts::is_interrupted() {
            event_loop.exit();
            return;
        }
        self.keyboard.end_of_events();
        let steps = self.pacer.steps_due(self.opened_at.elapsed());
        if steps > 0 {
            self.update(steps);
        }
        event_loop.set_control_flow(ControlFlow::WaitUntil(self.opened_at + self.pacer.next_step()));
    }

    /// Saves now, because after Cmd+Q the process ends as soon as this returns.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.app.close();
        self.placement.settle(self.context.gfx.window(), &mut self.app);
    }
}
