//! How large the window is, when the player has not just changed that.

use ggez::winit::dpi::{LogicalSize, PhysicalSize};

use crate::app::WindowRequest;
use crate::play::WindowSize;

/// What a title bar and a task bar take, in the desktop's own units. No system tells winit.
const HEIGHT_OF_BARS: f64 = 80.0;
/// A picture that could be so much larger would look lost at its own size.
const NEARLY_DOUBLE: f64 = 1.8;

pub struct Monitor {
    pub size: PhysicalSize<u32>,
    /// Pixels in one of the desktop's own units, such as 1.5 at 150%.
    pub scale: f64,
}

impl Monitor {
    fn room(&self) -> PhysicalSize<u32> {
        let height = self.size.height.saturating_sub((HEIGHT_OF_BARS * self.scale) as u32);
        PhysicalSize::new(self.size.width, height.max(self.size.height / 2))
    }

    /// `chosen` is the player's own size for such a screen.
    pub fn window_size(&self, wish: &WindowRequest, chosen: Option<WindowSize>) -> PhysicalSize<u32> {
        match chosen {
            Some(chosen) => self.cut_to_fit(LogicalSize::<u32>::from(chosen).to_physical(self.scale)),
            None => self.scale_picture(wish),
        }
    }

    /// It may have been chosen on a larger monitor.
    fn cut_to_fit(&self, size: PhysicalSize<u32>) -> PhysicalSize<u32> {
        if size.width <= self.size.width && size.height <= self.size.height {
            return size;
        }
        PhysicalSize::new(size.width.min(self.room().width), size.height.min(self.room().height))
    }

    /// By a whole step, which keeps the pixels crisp, unless the picture's own size is too large or only just fails to
    /// fit twice.
    fn scale_picture(&self, wish: &WindowRequest) -> PhysicalSize<u32> {
        let picture = PhysicalSize::<f64>::from(wish.picture);
        let room = self.room().cast::<f64>();
        let most = (room.width / picture.width).min(room.height / picture.height);
        let step = if most < 1.0 {
            most
        } else if wish.fixed_by.is_some() {
            self.scale.round().clamp(1.0, most.floor())
        } else if (NEARLY_DOUBLE..2.0).contains(&most) {
            most
        } else {
            most.floor()
        };
        PhysicalSize::new(picture.width * step, picture.height * step).cast()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn size_on(monitor: (u32, u32), scale: f64, wish: &WindowRequest, chosen: Option<WindowSize>) -> (u32, u32) {
        Monitor { size: monitor.into(), scale }.window_size(wish, chosen).into()
    }

    #[test]
    fn a_picture_grows_by_whole_steps_and_always_fits() {
        let tall = WindowRequest { picture: (656, 720), fixed_by: None };
        let small = WindowRequest { picture: (480, 448), fixed_by: None };
        assert_eq!(size_on((1920, 1080), 1.5, &tall, None), (656, 720));
        assert_eq!(size_on((1366, 768), 1.0, &tall, None), (627, 688));
        assert_eq!(size_on((2560, 1440), 1.0, &tall, None), (1239, 1360));
        assert_eq!(size_on((3840, 2160), 2.0, &tall, None), (1312, 1440));
        assert_eq!(size_on((2560, 1440), 1.0, &small, None), (1440, 1344));
        assert_eq!(size_on((1080, 1920), 1.0, &small, None), (960, 896));
    }

    #[test]
    fn a_fixed_size_follows_only_the_density() {
        let fixed = WindowRequest { picture: (448, 576), fixed_by: Some("maze".to_owned()) };
        assert_eq!(size_on((2560, 1440), 1.0, &fixed, None), (448, 576));
        assert_eq!(size_on((3840, 2160), 2.0, &fixed, None), (896, 1152));
        assert_eq!(size_on((1920, 1080), 1.5, &fixed, None), (448, 576));
        assert_eq!(size_on((800, 600), 1.0, &fixed, None), (404, 520));
    }

    #[test]
    fn the_players_size_wins_as_far_as_it_fits() {
        let wish = WindowRequest { picture: (480, 448), fixed_by: None };
        assert_eq!(size_on((1920, 1080), 1.5, &wish, Some([800, 600])), (1200, 900));
        assert_eq!(size_on((1366, 768), 1.0, &wish, Some([1000, 1300])), (1000, 688));
    }
}
