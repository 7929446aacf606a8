//! Fits the window to each screen and monitor, and tells the app when the player has changed its size.

use std::time::{Duration, Instant};

use ggez::winit::dpi::{PhysicalPosition, PhysicalSize};
use ggez::winit::monitor::MonitorHandle;
use ggez::winit::window::{Fullscreen, Window};

use super::monitor::Monitor;
use crate::app::{App, WindowRequest};

/// A drag or an animation passes through many sizes, so one counts only when it has lasted this long.
const SETTLING: Duration = Duration::from_millis(300);
/// Within this time of a request, a window that is cut down or maximised is taken to be the desktop's doing.
const DESKTOP_ANSWERS_WITHIN: Duration = Duration::from_millis(500);

pub struct Placement {
    /// The screen that the window was last fitted to. `None` when that has to be done again.
    fitted_to: Option<WindowRequest>,
    requested_at: Instant,
    /// The size as last requested or settled. Any other is a change.
    known_size: PhysicalSize<u32>,
    /// When the latest change that has not settled was seen.
    changed_at: Option<Instant>,
    is_fullscreen: bool,
    /// As last settled.
    fills_monitor: bool,
}

impl Placement {
    /// For a window that is not yet shown.
    pub fn new(window: &Window, app: &App, wish: &WindowRequest) -> Placement {
        let mut placement = Placement {
            fitted_to: None,
            requested_at: Instant::now(),
            known_size: window.inner_size(),
            changed_at: None,
            is_fullscreen: false,
            fills_monitor: false,
        };
        placement.fit(window, app, wish);
        placement
    }

    pub fn show(&mut self, window: &Window, app: &App) {
        window.set_visible(true);
        self.requested_at = Instant::now();
        // X11 ignores this for a hidden window.
        if app.window_choice().maximised {
            window.set_maximized(true);
        }
    }

    pub fn resized(&mut self, size: PhysicalSize<u32>) {
        if size != self.known_size {
            self.changed_at = Some(Instant::now());
        }
    }

    /// The system resizes the window for this, which is no choice of the player's.
    pub fn scale_changed(&mut self) {
        self.fitted_to = None;
    }

    /// To be called in every frame.
    pub fn follow(&mut self, window: &Window, app: &mut App, wish: &WindowRequest) {
        if app.fullscreen != self.is_fullscreen {
            self.is_fullscreen = app.fullscreen;
            if window.fullscreen().is_some() != app.fullscreen {
                window.set_fullscreen(if app.fullscreen { Some(Fullscreen::Borderless(None)) } else { None });
            }
            self.fitted_to = None;
            self.changed_at = Some(Instant::now());
        }
        if self.changed_at.is_some_and(|changed| changed.elapsed() >= SETTLING) {
            self.settle(window, app);
        }
        let is_free = self.changed_at.is_none() && !self.is_fullscreen;
        if is_free && self.fitted_to.as_ref() != Some(wish) {
            if window.is_maximized() {
                self.fitted_to = Some(wish.clone());
            } else {
                self.fit(window, app, wish);
            }
        }
    }

    /// Has the app remember a change that the player made.
    pub fn settle(&mut self, window: &Window, app: &mut App) {
        let Some(changed_at) = self.changed_at.take() else { return };
        let size = window.inner_size();
        // That is how Windows reports a minimised window.
        if size.width == 0 || size.height == 0 {
            return;
        }
        let before = std::mem::replace(&mut self.known_size, size);
        let filled_monitor = std::mem::replace(&mut self.fills_monitor, fills_monitor(window));
        if is_in_fullscreen(window, filled_monitor) != self.is_fullscreen {
            // By the desktop's own button.
            return app.choose_fullscreen(!self.is_fullscreen);
        }
        let is_maximised = window.is_maximized();
        let answers_a_request = changed_at < self.requested_at + DESKTOP_ANSWERS_WITHIN;
        let is_the_desktops_doing = answers_a_request && (is_maximised || is_cut_down(before, size));
        if self.is_fullscreen || is_the_desktops_doing {
            return;
        }
        if is_maximised != app.window_choice().maximised {
            app.choose_maximised(is_maximised);
            self.fitted_to = None;
        } else if let Some(wish) = self.fitted_to.as_ref().filter(|_| size != before && !is_maximised) {
            app.choose_size(wish, size.to_logical::<u32>(window.scale_factor()).into());
        }
    }

    fn fit(&mut self, window: &Window, app: &App, wish: &WindowRequest) {
        // Wayland names the window's monitor only once the window is shown.
        let handle = window.current_monitor().or_else(|| window.available_monitors().next());
        let size = match handle.as_ref().filter(|handle| handle.size().width > 0 && handle.size().height > 0) {
            Some(handle) => {
                let monitor = Monitor { size: handle.size(), scale: window.scale_factor() };
                let size = monitor.window_size(wish, app.chosen_size(wish));
                keep_on_monitor(window, size, handle);
                size
            }
            None => wish.picture.into(),
        };
        self.known_size = window.request_inner_size(size).unwrap_or(size);
        self.requested_at = Instant::now();
        self.fitted_to = Some(wish.clone());
    }
}

fn fills_monitor(window: &Window) -> bool {
    window.current_monitor().is_some_and(|monitor| monitor.size() == window.inner_size())
}

/// On X11 winit does not hear when the desktop switches full screen on or off, so a change of size has to tell.
fn is_in_fullscreen(window: &Window, filled_monitor_before: bool) -> bool {
    match (filled_monitor_before, fills_monitor(window)) {
        (false, true) if !window.is_maximized() => true,
        (true, false) => false,
        _ => window.fullscreen().is_some(),
    }
}

/// On one side only, as a desktop does to make room for its panels.
fn is_cut_down(before: PhysicalSize<u32>, after: PhysicalSize<u32>) -> bool {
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
