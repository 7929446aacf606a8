//! Fits a picture into the window.

use super::draw_list::DrawList;

/// Where a picture goes in a window of another size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Letterbox {
    pub x: f32,
    pub y: f32,
    pub scale: f32,
}

impl Letterbox {
    pub fn new(picture: &DrawList, room: (f32, f32)) -> Letterbox {
        Letterbox::centred(picture, Letterbox::scale_for((picture.width, picture.height), room), room)
    }

    /// A whole scale keeps every pixel the same size, and is taken unless it wastes much of the window.
    pub fn scale_for(picture: (i32, i32), (width, height): (f32, f32)) -> f32 {
        let most = (width / picture.0 as f32).min(height / picture.1 as f32);
        if most.floor() >= 0.8 * most { most.floor() } else { most }
    }

    pub fn centred(picture: &DrawList, scale: f32, (width, height): (f32, f32)) -> Letterbox {
        let margin = |room: f32, side: i32| ((room - side as f32 * scale) / 2.0).floor();
        Letterbox { x: margin(width, picture.width), y: margin(height, picture.height), scale }
    }

    pub fn point_at(self, x: f32, y: f32) -> (i32, i32) {
        let along = |at: f32, start: f32| ((at - start) / self.scale).floor().clamp(-1e6, 1e6) as i32;
        (along(x, self.x), along(y, self.y))
    }
}
