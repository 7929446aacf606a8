//! Draws the `scenery` of a window or a screen: one picture that covers an area without being distorted.

use std::sync::Arc;

use crate::pack::{Colour, Image};
use crate::view::raster::{DrawList, Projection, Rect};

/// Covers `area` with the image, except for `hole`. Both are in device pixels.
///
/// An image of other proportions loses the same amount on its left and right, or else its top, so the ground stays.
pub fn draw_scenery(list: &mut DrawList, image: &Arc<Image>, area: Rect, hole: Rect) {
    let scale = f64::max(ratio(area.width, image.width), ratio(area.height, image.height));
    let [width, height] = [image.width, image.height].map(|side| (f64::from(side) * scale).ceil() as i32);
    let picture = Rect::new(area.x + (area.width - width) / 2, area.bottom() - height, width, height);
    list.projected(Projection::DEVICE, |list| {
        // Nothing is painted under the board, which would otherwise be slower to repaint.
        for part in parts_around(hole.overlap(area), area).into_iter().filter(|part| !part.is_empty()) {
            list.clipped(part, |list| list.sprite(image, picture, Colour::WHITE));
        }
    });
}

fn ratio(length: i32, of: i32) -> f64 {
    f64::from(length) / f64::from(of)
}

/// Rectangles that together are all of `area` except `hole`, which lies inside it.
fn parts_around(hole: Rect, mut area: Rect) -> Vec<Rect> {
    if hole.is_empty() {
        return vec![area];
    }
    let (above, below) = (area.cut_top(hole.y - area.y), area.cut_bottom(area.bottom() - hole.bottom()));
    vec![above, below, area.cut_left(hole.x - area.x), area.cut_right(area.right() - hole.right())]
}
