//! Chooses a size for the window that suits a monitor.

use ggez::winit::dpi::{LogicalSize, PhysicalSize};

use crate::app::WindowRequest;
use crate::play::WindowSize;

// These sizes are in logical pixels.
/// The size of the window on an ordinary monitor.
const USUAL_SIZE: LogicalSize<f64> = LogicalSize::new(1280.0, 800.0);
/// The least width and height of the window, unless a game fixes a smaller size.
const MIN_SIDE: u32 = 320;
/// The room to leave for the window's frame, a title bar and a task bar. No system reports it to winit.
const ROOM_FOR_BARS: LogicalSize<f64> = LogicalSize::new(32.0, 80.0);
/// The height to add to a game's picture for the line of key hints.
const HEIGHT_OF_HINTS: f64 = 32.0;
/// On a large monitor the window grows in steps of a quarter, as the interface does, up to this share of the room.
const MAX_SHARE_WHEN_GROWN: f64 = 0.8;

pub struct Monitor {
    pub size: PhysicalSize<u32>,
    /// Physical pixels per logical pixel, such as 1.5 at 150%.
    pub scale: f64,
}

impl Monitor {
    /// The size to give the window. `chosen` is the size that the player last gave it for this kind of screen, if any.
    pub fn window_size(&self, request: Option<&WindowRequest>, chosen: Option<WindowSize>) -> PhysicalSize<u32> {
        let min = min_window_size(request);
        let size = match (chosen, request) {
            (Some([width, height]), _) => self.shrink_to_fit(LogicalSize::new(width, height).cast()),
            (None, Some(WindowRequest { picture_size, fixed_by: Some(_) })) => self.fixed_size((*picture_size).into()),
            (None, _) => self.comfortable_size(request.map_or((0, 0), |request| request.picture_size).into()),
        };
        LogicalSize::new(size.width.max(min.width.into()), size.height.max(min.height.into())).to_physical(self.scale)
    }

    fn logical_size(&self) -> LogicalSize<f64> {
        self.size.to_logical(self.scale)
    }

    fn work_area(&self) -> LogicalSize<f64> {
        let LogicalSize { width, height } = self.logical_size();
        let without = |side: f64, bars: f64| (side - bars).max(side / 2.0);
        LogicalSize::new(without(width, ROOM_FOR_BARS.width), without(height, ROOM_FOR_BARS.height))
    }

    /// How many times a size fits into the work area.
    fn times_that_fit(&self, size: LogicalSize<f64>) -> f64 {
        (self.work_area().width / size.width).min(self.work_area().height / size.height)
    }

    fn within_work_area(&self, width: f64, height: f64) -> LogicalSize<f64> {
        LogicalSize::new(width.min(self.work_area().width), height.min(self.work_area().height))
    }

    /// Shrinks a size that is larger than the monitor. The player may have chosen it on another monitor.
    fn shrink_to_fit(&self, size: LogicalSize<f64>) -> LogicalSize<f64> {
        let fits = size.width <= self.logical_size().width && size.height <= self.logical_size().height;
        if fits { size } else { self.within_work_area(size.width, size.height) }
    }

    /// A picture's own size, or less in the same proportions if that does not fit.
    fn fixed_size(&self, picture: LogicalSize<f64>) -> LogicalSize<f64> {
        let factor = self.times_that_fit(picture).min(1.0);
        LogicalSize::new(picture.width * factor, picture.height * factor)
    }

    /// The size for any screen. It has room for a game's picture if the monitor has.
    fn comfortable_size(&self, picture: LogicalSize<f64>) -> LogicalSize<f64> {
        let growth = ((MAX_SHARE_WHEN_GROWN * self.times_that_fit(USUAL_SIZE) * 4.0).floor() / 4.0).max(1.0);
        let (width, height) = (USUAL_SIZE.width * growth, USUAL_SIZE.height * growth);
        self.within_work_area(width.max(picture.width), height.max(picture.height + HEIGHT_OF_HINTS * growth))
    }
}

/// The size to give the window if the system does not say how large the monitor is.
pub fn size_for_unknown_monitor(request: Option<&WindowRequest>) -> LogicalSize<f64> {
    match request {
        Some(WindowRequest { picture_size, fixed_by: Some(_) }) => (*picture_size).into(),
        _ => USUAL_SIZE,
    }
}

pub fn min_window_size(request: Option<&WindowRequest>) -> LogicalSize<u32> {
    match request {
        Some(&WindowRequest { picture_size: (width, height), fixed_by: Some(_) }) => {
            LogicalSize::new(width.min(MIN_SIDE), height.min(MIN_SIDE))
        }
        _ => LogicalSize::new(MIN_SIDE, MIN_SIDE),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn size_on(
        size: (u32, u32),
        scale: f64,
        request: Option<&WindowRequest>,
        chosen: Option<WindowSize>,
    ) -> (u32, u32) {
        Monitor { size: size.into(), scale }.window_size(request, chosen).into()
    }

    #[test]
    fn the_usual_window_grows_on_a_large_monitor_and_always_fits() {
        assert_eq!(size_on((1920, 1080), 1.0, None, None), (1280, 800));
        assert_eq!(size_on((2560, 1440), 1.0, None, None), (1600, 1000));
        assert_eq!(size_on((3840, 2160), 1.0, None, None), (2560, 1600));
        assert_eq!(size_on((3840, 2160), 2.0, None, None), (2560, 1600));
        assert_eq!(size_on((1366, 768), 1.0, None, None), (1280, 688));
        assert_eq!(size_on((1920, 1080), 1.5, None, None), (1872, 960));
        assert_eq!(size_on((1080, 1920), 1.0, None, None), (1048, 800));
    }

    #[test]
    fn a_game_enlarges_the_usual_window_only_if_its_picture_needs_that() {
        let request = |picture_size| WindowRequest { picture_size, fixed_by: None };
        assert_eq!(size_on((1920, 1080), 1.0, Some(&request((656, 720))), None), (1280, 800));
        assert_eq!(size_on((1920, 1080), 1.0, Some(&request((1400, 900))), None), (1400, 932));
        assert_eq!(size_on((1920, 1080), 1.0, Some(&request((2048, 2048))), None), (1888, 1000));
    }

    #[test]
    fn a_fixed_size_follows_only_the_density() {
        let fixed = |picture_size| WindowRequest { picture_size, fixed_by: Some("maze".to_owned()) };
        assert_eq!(size_on((2560, 1440), 1.0, Some(&fixed((448, 576))), None), (448, 576));
        assert_eq!(size_on((3840, 2160), 2.0, Some(&fixed((448, 576))), None), (896, 1152));
        assert_eq!(size_on((1920, 1080), 1.5, Some(&fixed((448, 576))), None), (672, 864));
        assert_eq!(size_on((800, 600), 1.0, Some(&fixed((448, 576))), None), (404, 520));
        assert_eq!(size_on((800, 600), 1.0, Some(&fixed((256, 224))), None), (256, 224));
    }

    #[test]
    fn the_players_size_wins_as_far_as_it_fits() {
        assert_eq!(size_on((1920, 1080), 1.5, None, Some([800, 600])), (1200, 900));
        assert_eq!(size_on((1366, 768), 1.0, None, Some([1000, 1300])), (1000, 688));
        assert_eq!(size_on((1366, 768), 1.0, None, Some([64, 500])), (320, 500));
    }
}
