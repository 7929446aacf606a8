//! Opens the ggez window, or explains why it cannot be opened.

use ggez::conf::{WindowMode, WindowSetup};
use ggez::winit::window::Icon;
use ggez::{ContextBuilder, GameError};

use super::event_loop::WindowHandler;
use super::{interrupts, speaker};
use crate::app::App;
use crate::guard;
use crate::source::Diagnostic;

/// ggez opens any `resources.zip` beside the program and fails if it is damaged, unless it is given another name.
const IMPOSSIBLE_FILE_NAME: &str = "\0";

const DRIVER_ADVICE: &str = if cfg!(windows) {
    "install the driver for your graphics card, which must support DirectX 12 or Vulkan"
} else if cfg!(target_os = "macos") {
    "Gridling needs a Mac that supports Metal"
} else {
    "install a Vulkan driver; on Debian or Ubuntu: apt install mesa-vulkan-drivers"
};

const DISPLAY_ADVICE: &str = if cfg!(any(windows, target_os = "macos")) {
    "run it on the desktop, and not from a remote shell or a service"
} else {
    "check DISPLAY, and install the X11 libraries; on Debian or Ubuntu: apt install libxkbcommon-x11-0 libxcursor1 libxi6 libx11-xcb1"
};

/// Runs the app until the window closes, and returns the figures for `--stats`.
pub fn open_window(app: App) -> Result<serde_json::Value, Diagnostic> {
    // `WindowPlacement` sizes the window before it is shown.
    let mode = WindowMode::default().resizable(true).visible(false);
    let builder = ContextBuilder::new("gridling", "gridling")
        .with_conf_file(false)
        .resources_zip_name(IMPOSSIBLE_FILE_NAME)
        .window_setup(WindowSetup::default().title(&app.title()))
        .window_mode(mode);
    let built = {
        // Hide what the graphics drivers and ggez print while they look for a working backend.
        let _quiet = (gag::Gag::stdout(), gag::Gag::stderr());
        guard::catch(|| builder.build())
    };
    let (context, event_loop) = built.map_err(GameError::CustomError).flatten().map_err(|error| cannot_open(&error))?;
    let icon = app.context.icon();
    let icon = Icon::from_rgba(icon.pixels.concat(), icon.width as u32, icon.height as u32);
    context.gfx.window().set_window_icon(icon.ok());
    interrupts::listen();
    let _speaker = speaker::open(app.context.mixer.clone());

    let mut handler = WindowHandler::new(app, context);
    let result = guard::catch(|| event_loop.run_app(&mut handler).map_err(GameError::EventLoopError));
    // Save the game in progress, even if the loop failed.
    handler.app.close();
    match result.map_err(GameError::CustomError).flatten().err().or(handler.failure.take()) {
        Some(error) => Err(Diagnostic::error(format!("the window failed: {error}"))),
        None => Ok(handler.stats.to_json(handler.app.game())),
    }
}

fn cannot_open(error: &GameError) -> Diagnostic {
    let is_set = |name: &str| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let has_display = !cfg!(target_os = "linux") || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY");
    let (cause, advice) = match error {
        _ if !has_display => {
            ("there is no display", "run it on a desktop, or install xvfb and run it under `xvfb-run`")
        }
        GameError::GraphicsInitializationError | GameError::RequestDeviceError(_) => {
            ("no graphics driver was found", DRIVER_ADVICE)
        }
        GameError::GamepadError(_) => ("gamepads cannot be set up", "build it without the `gamepad` feature"),
        _ => ("the display cannot be reached", DISPLAY_ADVICE),
    };
    let diagnostic = Diagnostic::error(format!("cannot open a window: {cause}")).note(advice);
    let is_explained = matches!(error, GameError::GraphicsInitializationError | GameError::EventLoopError(_));
    let diagnostic = if is_explained { diagnostic } else { diagnostic.note(error.to_string()) };
    diagnostic.note("`gridling run` plays without a window or graphics driver")
}
