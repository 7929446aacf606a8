//! Resizes the window for each screen and monitor, and saves the size when the player changes it.

use std::time::{Duration, Instant};

use ggez::winit::dpi::{LogicalSize, PhysicalPosition, PhysicalSize};
use ggez::winit::monitor::MonitorHandle;
use ggez::winit::window::{Fullscreen, Window};

use crate::app::{App, WindowRequest};
use crate::play::WindowSize;

/// A drag or an animation passes through many sizes, so a size counts as *settled* only after it has lasted this long.
const SETTLE_TIME: Duration = Duration::from_millis(300);
/// If the window is trimmed or maximised this soon after our own request, the desktop did that, and not the player.
const DESKTOP_RESPONSE_TIME: Duration = Duration::from_millis(500);

pub struct WindowPlacement {
    /// The request that the window was last sized for, or `None` if it must be sized again.
    fitted_to: Option<WindowRequest>,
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
    pub fn new(window: &Window, app: &App, request: &WindowRequest) -> WindowPlacement {
        let mut placement = WindowPlacement {
            fitted_to: None,
            requested_at: Instant::now(),
            known_size: window.inner_size(),
            changed_at: None,
            is_fullscreen: false,
            fills_monitor: false,
        };
        placement.fit(window, app, request);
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
        self.fitted_to = None;
    }

    /// Call this in every frame. It applies `app.fullscreen`, and resizes the window if the request has changed.
    pub fn update(&mut self, window: &Window, app: &mut App, request: &WindowRequest) {
        if app.fullscreen != self.is_fullscreen {
            self.is_fullscreen = app.fullscreen;
            if window.fullscreen().is_some() != app.fullscreen {
                window.set_fullscreen(if app.fullscreen { Some(Fullscreen::Borderless(None)) } else { None });
            }
            self.fitted_to = None;
            self.changed_at = Some(Instant::now());
        }
        if self.changed_at.is_some_and(|changed| changed.elapsed() >= SETTLE_TIME) {
            self.settle(window, app);
        }
        let can_resize = self.changed_at.is_none() && !self.is_fullscreen;
        if can_resize && self.fitted_to.as_ref() != Some(request) {
            if window.is_maximized() {
                self.fitted_to = Some(request.clone());
            } else {
                self.fit(window, app, request);
            }
        }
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
            self.fitted_to = None;
        } else if let Some(request) = &self.fitted_to
            && size != before
            && !is_maximised
        {
            let (ruleset, size) = (request.fixed_by.as_deref(), size.to_logical::<u32>(window.scale_factor()).into());
            app.context.change_preferences(|preferences, store| preferences.set_window_size(ruleset, size, store));
        }
    }

    fn fit(&mut self, window: &Window, app: &App, request: &WindowRequest) {
        // Wayland names the window's monitor only once the window is shown.
        let handle = window.current_monitor().or_else(|| window.available_monitors().next());
        let size = match handle.as_ref().filter(|handle| handle.size().width > 0 && handle.size().height > 0) {
            Some(handle) => {
                let monitor = Monitor { size: handle.size(), scale: window.scale_factor() };
                let saved = &app.context.preferences.window;
                let chosen = request.fixed_by.as_ref().map_or(saved.size, |ruleset| saved.sizes.get(ruleset).copied());
                let size = monitor.window_size(request, chosen);
                keep_on_monitor(window, size, handle);
                size
            }
            None => request.picture_size.into(),
        };
        self.known_size = window.request_inner_size(size).unwrap_or(size);
        self.requested_at = Instant::now();
        self.fitted_to = Some(request.clone());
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

/// The height to leave for a title bar and a task bar, in logical pixels. No system reports it to winit.
const HEIGHT_OF_BARS: f64 = 80.0;
/// A picture that fits at this scale or more, but not at 2, is stretched to fit. At scale 1 it would look too small.
const NEARLY_DOUBLE: f64 = 1.8;

struct Monitor {
    size: PhysicalSize<u32>,
    /// Physical pixels per logical pixel, such as 1.5 at 150%.
    scale: f64,
}

impl Monitor {
    fn work_area(&self) -> PhysicalSize<u32> {
        let height = self.size.height.saturating_sub((HEIGHT_OF_BARS * self.scale) as u32);
        PhysicalSize::new(self.size.width, height.max(self.size.height / 2))
    }

    /// The size to give the window. `chosen` is the size that the player last gave it for this kind of screen, if any.
    fn window_size(&self, request: &WindowRequest, chosen: Option<WindowSize>) -> PhysicalSize<u32> {
        match chosen {
            Some(chosen) => self.shrink_to_fit(LogicalSize::<u32>::from(chosen).to_physical(self.scale)),
            None => self.scale_picture(request),
        }
    }

    /// Shrinks a size that is larger than the monitor. The player may have chosen it on another monitor.
    fn shrink_to_fit(&self, size: PhysicalSize<u32>) -> PhysicalSize<u32> {
        if size.width <= self.size.width && size.height <= self.size.height {
            return size;
        }
        PhysicalSize::new(size.width.min(self.work_area().width), size.height.min(self.work_area().height))
    }

    /// The picture's size at an integer scale, which keeps pixels crisp. The scale is a fraction only if the picture is
    /// too large at 1, or is `NEARLY_DOUBLE`.
    fn scale_picture(&self, request: &WindowRequest) -> PhysicalSize<u32> {
        let picture = PhysicalSize::<f64>::from(request.picture_size);
        let work_area = self.work_area().cast::<f64>();
        let max_scale = (work_area.width / picture.width).min(work_area.height / picture.height);
        let scale = if max_scale < 1.0 {
            max_scale
        } else if request.fixed_by.is_some() {
            self.scale.round().clamp(1.0, max_scale.floor())
        } else if (NEARLY_DOUBLE..2.0).contains(&max_scale) {
            max_scale
        } else {
            max_scale.floor()
        };
        PhysicalSize::new(picture.width * scale, picture.height * scale).cast()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn size_on(monitor: (u32, u32), scale: f64, request: &WindowRequest, chosen: Option<WindowSize>) -> (u32, u32) {
        Monitor { size: monitor.into(), scale }.window_size(request, chosen).into()
    }

    #[test]
    fn a_picture_grows_by_whole_steps_and_always_fits() {
        let tall = WindowRequest { picture_size: (656, 720), fixed_by: None };
        let small = WindowRequest { picture_size: (480, 448), fixed_by: None };
        assert_eq!(size_on((1920, 1080), 1.5, &tall, None), (656, 720));
        assert_eq!(size_on((1366, 768), 1.0, &tall, None), (627, 688));
        assert_eq!(size_on((2560, 1440), 1.0, &tall, None), (1239, 1360));
        assert_eq!(size_on((3840, 2160), 2.0, &tall, None), (1312, 1440));
        assert_eq!(size_on((2560, 1440), 1.0, &small, None), (1440, 1344));
        assert_eq!(size_on((1080, 1920), 1.0, &small, None), (960, 896));
    }

    #[test]
    fn a_fixed_size_follows_only_the_density() {
        let fixed = WindowRequest { picture_size: (448, 576), fixed_by: Some("maze".to_owned()) };
        assert_eq!(size_on((2560, 1440), 1.0, &fixed, None), (448, 576));
        assert_eq!(size_on((3840, 2160), 2.0, &fixed, None), (896, 1152));
        assert_eq!(size_on((1920, 1080), 1.5, &fixed, None), (448, 576));
        assert_eq!(size_on((800, 600), 1.0, &fixed, None), (404, 520));
    }

    #[test]
    fn the_players_size_wins_as_far_as_it_fits() {
        let request = WindowRequest { picture_size: (480, 448), fixed_by: None };
        assert_eq!(size_on((1920, 1080), 1.5, &request, Some([800, 600])), (1200, 900));
        assert_eq!(size_on((1366, 768), 1.0, &request, Some([1000, 1300])), (1000, 688));
    }
}
