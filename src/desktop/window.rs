//! The ggez window: it paces the app, passes it keys, and shows its picture.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use ggez::conf::{WindowMode, WindowSetup};
use ggez::event::{ErrorOrigin, EventHandler};
use ggez::graphics::{self, Canvas, Color, DrawParam, ImageFormat, Sampler};
use ggez::input::keyboard::KeyInput;
use ggez::input::mouse::MouseButton;
use ggez::winit::dpi::PhysicalSize;
use ggez::winit::keyboard::{Key as LogicalKey, PhysicalKey};
use ggez::winit::window::Icon;
use ggez::{Context, ContextBuilder, GameError, GameResult};

#[cfg(feature = "gamepad")]
use super::gamepad::Pads;
use super::pacing::Pacer;
use super::speaker;
use super::stats::Stats;
use crate::app::{App, DeviceKey, InputEvent};
use crate::guard;
use crate::pack::{Image, Images, Key};
use crate::source::Diagnostic;
use crate::view::{DrawList, Letterbox, Rasteriser};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Runs until the window closes, and gives its statistics.
pub fn open_window(mut app: App) -> Result<serde_json::Value, Diagnostic> {
    let first = app.draw();
    let builder = ContextBuilder::new("gridling", "gridling")
        .with_conf_file(false)
        .window_setup(WindowSetup::default().title(&app.title()))
        .window_mode(
            WindowMode::default()
                .dimensions(first.width as f32, first.height as f32)
                .min_dimensions(64.0, 64.0)
                .resizable(true),
        );
    let built = {
        // The graphics drivers and ggez chatter while they look for something that works.
        let _quiet = (gag::Gag::stdout(), gag::Gag::stderr());
        guard::catch(|| builder.build())
    };
    let (context, event_loop) = built.map_err(GameError::CustomError).flatten().map_err(|error| cannot_open(&error))?;
    let icon = Image::bundled(Images::ICON);
    context
        .gfx
        .window()
        .set_window_icon(Icon::from_rgba(icon.pixels.concat(), icon.width as u32, icon.height as u32).ok());
    // Ctrl+C and a polite kill close the window like any other way out, so the game is kept.
    _ = ctrlc::set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed));
    let _speaker = speaker::open(app.context.mixer.clone());

    let shared =
        Rc::new(RefCell::new(Shared { app, stats: Stats::new(), report: serde_json::Value::Null, failure: None }));
    let window = Window::new(shared.clone(), &first);
    let ran = guard::catch(|| ggez::event::run(context, event_loop, window));
    // However the loop ended, the game in progress is kept.
    let Shared { app, report, failure, .. } = &mut *shared.borrow_mut();
    app.close();
    match ran.map_err(GameError::CustomError).flatten().err().or(failure.take()) {
        Some(error) => Err(Diagnostic::error(format!("the window failed: {error}"))),
        None => Ok(report.take()),
    }
}

fn cannot_open(error: &GameError) -> Diagnostic {
    let is_set = |name: &str| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let has_display = !cfg!(target_os = "linux") || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY");
    let (cause, advice) = match error {
        _ if !has_display => {
            ("there is no display", "run it on a desktop, or install xvfb and run it under `xvfb-run`")
        }
        GameError::GraphicsInitializationError | GameError::RequestDeviceError(_) => (
            "no graphics driver was found",
            "install a Vulkan driver; on Debian or Ubuntu: apt install mesa-vulkan-drivers",
        ),
        GameError::GamepadError(_) => ("gamepads cannot be set up", "build it without the `gamepad` feature"),
        _ => (
            "the display cannot be reached",
            "check DISPLAY, and install the X11 libraries; on Debian or Ubuntu: apt install libxkbcommon-x11-0 libxcursor1 libxi6 libx11-xcb1",
        ),
    };
    let fault = Diagnostic::error(format!("cannot open a window: {cause}")).note(advice);
    let is_explained = matches!(error, GameError::GraphicsInitializationError | GameError::EventLoopError(_));
    let fault = if is_explained { fault } else { fault.note(error.to_string()) };
    fault.note("`gridling run` plays without a window or graphics driver")
}

/// ggez keeps its handler, so what is needed after the loop is here.
struct Shared {
    app: App,
    stats: Stats,
    report: serde_json::Value,
    failure: Option<GameError>,
}

struct Window {
    shared: Rc<RefCell<Shared>>,
    pacer: Pacer,
    rasteriser: Rasteriser,
    /// The picture on screen, and the list that it was painted from.
    shown: Option<(graphics::Image, DrawList)>,
    update_time: Duration,
    title: String,
    is_fullscreen: bool,
    /// The size that we last gave the window. Once the player has changed it, it is theirs.
    own_size: PhysicalSize<u32>,
    has_focus: bool,
    /// The names under which keys went down, since Shift can change a name before the key comes up.
    keys_down: HashMap<PhysicalKey, Key>,
    #[cfg(feature = "gamepad")]
    pads: Pads<ggez::input::gamepad::GamepadId>,
}

impl Window {
    fn new(shared: Rc<RefCell<Shared>>, first: &DrawList) -> Window {
        Window {
            shared,
            pacer: Pacer::new(Instant::now()),
            rasteriser: Rasteriser::default(),
            shown: None,
            update_time: Duration::ZERO,
            title: String::new(),
            is_fullscreen: false,
            own_size: PhysicalSize::new(first.width as u32, first.height as u32),
            has_focus: false,
            keys_down: HashMap::new(),
            #[cfg(feature = "gamepad")]
            pads: Default::default(),
        }
    }

    /// Gives each screen its own size, doubled on dense displays.
    fn fit_window_to(&mut self, context: &Context, list: &DrawList) {
        let window = context.gfx.window();
        let scale = window.scale_factor().round().max(1.0) as u32;
        let size = PhysicalSize::new(list.width as u32 * scale, list.height as u32 * scale);
        if !self.is_fullscreen && window.inner_size() == self.own_size && size != self.own_size {
            _ = window.request_inner_size(size);
            self.own_size = size;
        }
    }

    /// Writes over the last texture while its size fits, which saves allocating one for each frame.
    fn upload(&mut self, context: &Context, list: DrawList) {
        let picture = self.rasteriser.paint(&list);
        let pixels = picture.pixels.as_flattened();
        let width = picture.width as u32;
        let height = picture.height as u32;
        let image = match self.shown.take() {
            Some((image, _)) if (image.width(), image.height()) == (width, height) => {
                let layout =
                    wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(4 * width), rows_per_image: None };
                let texture = image.wgpu().texture();
                context.gfx.wgpu().queue.write_texture(texture.as_image_copy(), pixels, layout, texture.size());
                image
            }
            _ => {
                self.fit_window_to(context, &list);
                graphics::Image::from_pixels(context, pixels, ImageFormat::Rgba8UnormSrgb, width, height)
            }
        };
        self.shown = Some((image, list));
    }

    fn letterbox(&self, context: &Context) -> Option<Letterbox> {
        self.shown.as_ref().map(|(_, list)| Letterbox::new(list, context.gfx.drawable_size()))
    }

    #[cfg(feature = "gamepad")]
    fn pad_changes(&mut self, keys: impl IntoIterator<Item = (DeviceKey, bool)>) -> GameResult {
        let app = &mut self.shared.borrow_mut().app;
        for (key, is_down) in keys {
            app.handle(&if is_down { InputEvent::Press(key) } else { InputEvent::Release(key) });
        }
        Ok(())
    }
}

/// The key's letter or name in the player's layout. In a layout without Latin letters, its place counts instead.
fn key_of(input: &KeyInput) -> Option<Key> {
    match (&input.event.logical_key, input.event.physical_key) {
        (LogicalKey::Named(name), _) => Key::named(format!("{name:?}").trim_start_matches("Arrow")).ok(),
        (LogicalKey::Character(text), _) if text.is_ascii() => Key::named(text).ok(),
        (_, PhysicalKey::Code(code)) => {
            Key::named(format!("{code:?}").trim_start_matches("Key").trim_start_matches("Digit")).ok()
        }
        _ => None,
    }
}

impl EventHandler for Window {
    fn update(&mut self, context: &mut Context) -> GameResult {
        std::thread::sleep(self.pacer.time_to_wait(Instant::now()));
        let began = Instant::now();
        let app = &mut self.shared.borrow_mut().app;
        for _ in 0..self.pacer.steps_due(began) {
            app.step();
        }
        self.update_time = began.elapsed();
        if app.title() != self.title {
            self.title = app.title();
            context.gfx.set_window_title(&self.title);
        }
        if app.fullscreen != std::mem::replace(&mut self.is_fullscreen, app.fullscreen) {
            let mode = if app.fullscreen { Some(ggez::winit::window::Fullscreen::Borderless(None)) } else { None };
            context.gfx.window().set_fullscreen(mode);
        }
        if app.wants_to_quit || INTERRUPTED.load(Ordering::Relaxed) {
            context.request_quit();
        }
        Ok(())
    }

    fn draw(&mut self, context: &mut Context) -> GameResult {
        let began = Instant::now();
        let list = self.shared.borrow_mut().app.draw();
        let listing = began.elapsed();
        if self.shown.as_ref().is_none_or(|(_, shown)| *shown != list) {
            self.upload(context, list);
        }
        let Shared { app, stats, .. } = &mut *self.shared.borrow_mut();
        stats.add_frame(std::mem::take(&mut app.context.ticks), self.update_time + listing, began.elapsed() - listing);

        let mut canvas = Canvas::from_frame(context, Color::BLACK);
        if let Some(((image, _), Letterbox { x, y, scale })) = self.shown.as_ref().zip(self.letterbox(context)) {
            canvas.set_sampler(if scale >= 1.0 { Sampler::nearest_clamp() } else { Sampler::linear_clamp() });
            canvas.draw(image, DrawParam::new().dest([x, y]).scale([scale, scale]));
        }
        canvas.finish(context)
    }

    fn key_down_event(&mut self, _: &mut Context, input: KeyInput, is_repeat: bool) -> GameResult {
        let Some(key) = key_of(&input) else { return Ok(()) };
        let app = &mut self.shared.borrow_mut().app;
        if input.mods.control_key() && key.name() == "Q" {
            app.wants_to_quit = true;
        } else if !input.mods.super_key() && (!input.mods.alt_key() || key.name() == "Alt") {
            // Keys with Alt or Super belong to the desktop, as in Alt+Tab.
            self.keys_down.entry(input.event.physical_key).or_insert(key.clone());
            let key = DeviceKey { key, pad: None };
            app.handle(&if is_repeat { InputEvent::Repeat(key) } else { InputEvent::Press(key) });
        }
        Ok(())
    }

    fn key_up_event(&mut self, _: &mut Context, input: KeyInput) -> GameResult {
        if let Some(key) = self.keys_down.remove(&input.event.physical_key) {
            self.shared.borrow_mut().app.handle(&InputEvent::Release(DeviceKey { key, pad: None }));
        }
        Ok(())
    }

    fn mouse_button_down_event(&mut self, context: &mut Context, button: MouseButton, x: f32, y: f32) -> GameResult {
        if let Some(letterbox) = self.letterbox(context).filter(|_| button == MouseButton::Left) {
            self.shared.borrow_mut().app.handle(&InputEvent::Click(letterbox.point_at(x, y)));
        }
        Ok(())
    }

    fn focus_event(&mut self, _: &mut Context, gained: bool) -> GameResult {
        // Some systems report a loss of focus before the window ever had it.
        if std::mem::replace(&mut self.has_focus, gained) != gained {
            self.shared.borrow_mut().app.handle(&InputEvent::Focus(gained));
        }
        Ok(())
    }

    fn quit_event(&mut self, _: &mut Context) -> GameResult<bool> {
        let shared = &mut *self.shared.borrow_mut();
        shared.report = shared.stats.to_json(shared.app.game());
        Ok(false)
    }

    fn on_error(&mut self, _: &mut Context, _: ErrorOrigin, error: GameError) -> bool {
        self.shared.borrow_mut().failure = Some(error);
        true
    }

    #[cfg(feature = "gamepad")]
    fn gamepad_button_down_event(
        &mut self,
        _: &mut Context,
        button: ggez::event::Button,
        id: ggez::event::GamepadId,
    ) -> GameResult {
        let key = self.pads.button(id, button);
        self.pad_changes(key.map(|key| (key, true)))
    }

    #[cfg(feature = "gamepad")]
    fn gamepad_button_up_event(
        &mut self,
        _: &mut Context,
        button: ggez::event::Button,
        id: ggez::event::GamepadId,
    ) -> GameResult {
        let key = self.pads.button(id, button);
        self.pad_changes(key.map(|key| (key, false)))
    }

    #[cfg(feature = "gamepad")]
    fn gamepad_axis_event(
        &mut self,
        _: &mut Context,
        axis: ggez::event::Axis,
        value: f32,
        id: ggez::event::GamepadId,
    ) -> GameResult {
        let keys = self.pads.stick(id, axis, value);
        self.pad_changes(keys)
    }
}
