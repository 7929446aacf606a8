//! The values of the "Interface size" setting that make a difference on the present screen.

use crate::app::screen::AppContext;
use crate::view::Surface;

const SIZES: [i64; 5] = [100, 125, 150, 175, 200];

pub struct InterfaceSizes {
    /// The screen at a size of 100%.
    surface: Surface,
    /// The stored percentage. It may be more than the screen has room for.
    chosen: i64,
}

impl InterfaceSizes {
    pub fn of(context: &AppContext) -> InterfaceSizes {
        InterfaceSizes { surface: context.host_surface, chosen: context.preferences.interface_scale }
    }

    /// The percentage by which the interface is really enlarged.
    pub fn in_effect(&self) -> i64 {
        self.effect_of(self.chosen)
    }

    fn effect_of(&self, size: i64) -> i64 {
        (100.0 * self.surface.enlarged(size).scale() / self.surface.scale()).round() as i64
    }

    /// The nearest size that is larger (1) or smaller (-1) on this screen, if there is one.
    pub fn next(&self, direction: i64) -> Option<i64> {
        if direction > 0 {
            SIZES.into_iter().find(|&size| self.effect_of(size) > self.in_effect())
        } else {
            SIZES.into_iter().rfind(|&size| self.effect_of(size) < self.in_effect())
        }
    }

    /// Whether it is the screen, and not the setting's range, that allows no larger size.
    pub fn is_limited_by_screen(&self) -> bool {
        self.next(1).is_none() && !SIZES.ends_with(&[self.in_effect()])
    }
}
