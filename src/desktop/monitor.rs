//! Chooses the window's size for a picture on a monitor.

use ggez::winit::dpi::{LogicalSize, PhysicalSize};

use crate::app::WindowRequest;
use crate::play::WindowSize;

/// The height to leave for a title bar and a task bar, in logical pixels. No system reports it to winit.
const HEIGHT_OF_BARS: f64 = 80.0;
/// A picture that fits at this scale or more, but not at 2, is stretched to fit. At scale 1 it would look too small.
const NEARLY_DOUBLE: f64 = 1.8;

pub struct Monitor {
    pub size: PhysicalSize<u32>,
    /// Physical pixels per logical pixel, such as 1.5 at 150%.
    pub scale: f64,
}

impl Monitor {
    fn work_area(&self) -> PhysicalSize<u32> {
        let height = self.size.height.saturating_sub((HEIGHT_OF_BARS * self.scale) as u32);
        PhysicalSize::new(self.size.width, height.max(self.size.height / 2))
    }

    /// The size to give the window. `chosen` is the size that the player last gave it for this kind of screen, if any.
    pub fn window_size(&self, request: &WindowRequest, chosen: Option<WindowSize>) -> PhysicalSize<u32> {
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
