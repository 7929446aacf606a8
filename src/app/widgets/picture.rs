//! Shows a painted picture of a game in a box with round corners.

use std::sync::Arc;

use super::style::CORNER_RADIUS;
use crate::pack::{Colour, Image};
use crate::view::{DrawList, Projection, Rect, Surface};

/// The size in device pixels of the image that `draw_picture` shows in `area` without scaling it.
pub fn picture_size(surface: Surface, area: Rect, padding: i32) -> (i32, i32) {
    // The size is measured at the origin, so that rounding does not change it as the picture scrolls.
    let device = surface.interface().apply(Rect { x: 0, y: 0, ..area.inset(padding, padding) });
    (device.width.max(1), device.height.max(1))
}

/// Fills `area` with the colour of the image's corner, and draws the image as large as fits inside the padding.
pub fn draw_picture(list: &mut DrawList, image: &Arc<Image>, area: Rect, padding: i32) {
    let Some(&corner) = image.pixels.first() else { return };
    list.fill_rounded(area, CORNER_RADIUS.min(3 * padding), Colour(corner));
    let (width, height) = picture_size(list.surface, area, padding);
    let scale = (f64::from(width) / f64::from(image.width)).min(f64::from(height) / f64::from(image.height));
    let scaled = |pixels: i32| (f64::from(pixels) * scale).round() as i32;
    let fitted = Rect::around(list.projection().apply(area).centre(), scaled(image.width), scaled(image.height));
    list.projected(Projection::DEVICE, |list| list.sprite(image, fitted, Colour::WHITE));
}
