//! Sizes the window when it opens, and saves the size when the player changes it.
//!
//! The window keeps its size from screen to screen, even if it opened at a game's fixed size.

use std::time::{Duration, Instant};

use ggez::winit::dpi::{PhysicalPosition, PhysicalSize};
use ggez::winit::monitor::MonitorHandle;
use ggez::winit::window::{Fullscreen, Window};

use super::monitor::{Monitor, min_window_size, size_for_unknown_monitor};
use crate::app::{App, WindowRequest};

/// A drag or an animation passes through many sizes, so a size counts as *settled* only after it has lasted this long.
const SETTLE_TIME: Duration = Duration::from_millis(300);
/// If the window is trimmed or maximised this soon after our own request, the desktop did that, and not the player.
const DESKTOP_RESPONSE_TIME: Duration = Duration::from_millis(500);

pub struct WindowPlacement {
    /// The request of the game that the window opened with, if any.
    request: Option<WindowRequest>,
    /// The greatest width and height that the graphics card can show.
    max_side: u32,
    /// Whether the window has the size that suits `request` and the monitor, or one that the player gave it since.
    is_fitted: bool,
    requested_at: Instant,
    /// The size that was last requested or settled. Any other size is a change.
    known_size: PhysicalSize<u32>,
    /// When the size last changed, or `None` if it has settled since.
    changed_at: Option<Instant>,
    is_fullscreen: bool,
    /// Whether the last settled size was that of the whole monitor.
    fills_monitor: bool,
}

impl WindowPlacement {
    /// Sizes a window that is still hidden.
    pub fn new(window: &Window, app: &App, max_side: u32) -> WindowPlacement {
        let mut placement = WindowPlacement {
            request: app.window_request(),
            max_side,
            is_fitted: false,
            requested_at: Instant::now(),
            known_size: window.inner_size(),
            changed_at: None,
            is_fullscreen: false,
            fills_monitor: false,
        };
        placement.fit(window, app);
        placement
    }

    pub fn show(&mut self, window: &Window, app: &App) {
        window.set_visible(true);
        self.requested_at = Instant::now();
        // X11 ignores this for a hidden window.
        if app.context.preferences.window.maximised {
            window.set_maximized(true);
        }
    }

    pub fn resized(&mut self, size: PhysicalSize<u32>) {
        if size != self.known_size {
            self.changed_at = Some(Instant::now());
        }
    }

    /// Handles a new scale factor. The system resizes the window for that, which is not a choice of the player's.
    pub fn scale_changed(&mut self) {
        self.is_fitted = false;
    }

    /// Call this in every frame. It applies `app.context.is_fullscreen`, and sizes the window again if that is due.
    pub fn update(&mut self, window: &Window, app: &mut App) {
        if app.context.is_fullscreen != self.is_fullscreen {
            self.is_fullscreen = app.context.is_fullscreen;
            if window.fullscreen().is_some() != app.context.is_fullscreen {
                window.set_fullscreen(if app.context.is_fullscreen {
                    Some(Fullscreen::Borderless(None))
                } else {
                    None
                });
            }
            self.is_fitted = false;
            self.changed_at = Some(Instant::now());
        }
        if self.changed_at.is_some_and(|changed| changed.elapsed() >= SETTLE_TIME) {
            self.settle(window, app);
        }
        let can_resize = self.changed_at.is_none() && !self.is_fullscreen;
        if !can_resize {
            return;
        }
        if !std::mem::replace(&mut self.is_fitted, true) && !window.is_maximized() {
            self.fit(window, app);
        }
    }

    /// The ruleset whose fixed size the window opened at.
    fn fixed_by(&self) -> Option<&str> {
        self.request.as_ref()?.fixed_by.as_deref()
    }

    /// Treats the current size as settled, and saves it in the preferences if the player made the change.
    pub fn settle(&mut self, window: &Window, app: &mut App) {
        let Some(changed_at) = self.changed_at.take() else { return };
        let size = window.inner_size();
        // Windows reports a minimised window as having no size.
        if size.width == 0 || size.height == 0 {
            return;
        }
        let before = std::mem::replace(&mut self.known_size, size);
        if size.width.max(size.height) > self.max_side {
            // No picture can be shown at this size, so the window goes back to the last one that worked.
            app.context.is_fullscreen = false;
            window.set_maximized(false);
            self.is_fitted = false;
            return;
        }
        let filled_monitor = std::mem::replace(&mut self.fills_monitor, fills_monitor(window));
        if is_in_fullscreen(window, filled_monitor) != self.is_fullscreen {
            // The player used the desktop's own full-screen button.
            app.set_fullscreen(!self.is_fullscreen);
            return;
        }
        let is_maximised = window.is_maximized();
        let follows_request = changed_at < self.requested_at + DESKTOP_RESPONSE_TIME;
        let is_by_desktop = follows_request && (is_maximised || is_trimmed(before, size));
        if self.is_fullscreen || is_by_desktop {
            return;
        }
        if is_maximised != app.context.preferences.window.maximised {
            app.context.change_preferences(|preferences, store| preferences.set_maximised(is_maximised, store));
            self.is_fitted = false;
        } else if self.is_fitted && size != before && !is_maximised {
            let (ruleset, size) = (self.fixed_by(), size.to_logical::<u32>(window.scale_factor()).into());
            app.context.change_preferences(|preferences, store| preferences.set_window_size(ruleset, size, store));
        }
    }

    fn fit(&mut self, window: &Window, app: &App) {
        let request = self.request.as_ref();
        window.set_min_inner_size(Some(min_window_size(request)));
        // Wayland names the window's monitor only once the window is shown.
        let handle = window.current_monitor().or_else(|| window.available_monitors().next());
        let size = match handle.as_ref().filter(|handle| handle.size().width > 0 && handle.size().height > 0) {
            Some(handle) => {
                let monitor = Monitor { size: handle.size(), scale: window.scale_factor() };
                let saved = &app.context.preferences.window;
                let chosen = self.fixed_by().map_or(saved.size, |ruleset| saved.sizes.get(ruleset).copied());
                let size = monitor.window_size(request, chosen);
                let size = PhysicalSize::new(size.width.min(self.max_side), size.height.min(self.max_side));
                keep_on_monitor(window, size, handle);
                size
            }
            None => size_for_unknown_monitor(request).to_physical(window.scale_factor()),
        };
        self.known_size = window.request_inner_size(size).unwrap_or(size);
        self.requested_at = Instant::now();
        self.is_fitted = true;
    }
}

fn fills_monitor(window: &Window) -> bool {
    window.current_monitor().is_some_and(|monitor| monitor.size() == window.inner_size())
}

/// Whether the window is full screen. On X11, winit is not told when the desktop toggles that, so the size is used too.
fn is_in_fullscreen(window: &Window, filled_monitor_before: bool) -> bool {
    match (filled_monitor_before, fills_monitor(window)) {
        (false, true) if !window.is_maximized() => true,
        (true, false) => false,
        _ => window.fullscreen().is_some(),
    }
}

/// Whether the window shrank in one dimension only, as it does when a desktop makes room for its panels.
fn is_trimmed(before: PhysicalSize<u32>, after: PhysicalSize<u32>) -> bool {
    after.width == before.width && after.height < before.height
        || after.height == before.height && after.width < before.width
}

/// Moves the window to the middle if it would hang over the monitor's edge at its new size.
fn keep_on_monitor(window: &Window, size: PhysicalSize<u32>, monitor: &MonitorHandle) {
    let Ok(position) = window.outer_position() else { return };
    let (outer, inner) = (window.outer_size(), window.inner_size());
    let spare_width = monitor.size().width.saturating_sub(size.width + outer.width.saturating_sub(inner.width));
    let spare_height = monitor.size().height.saturating_sub(size.height + outer.height.saturating_sub(inner.height));
    let corner = monitor.position();
    if position.x > corner.x + spare_width as i32 || position.y > corner.y + spare_height as i32 {
        let centred = PhysicalPosition::new(corner.x + spare_width as i32 / 2, corner.y + spare_height as i32 / 2);
        window.set_outer_position(centred);
    }
}
