//! Rectangles, and the scaling that fits a picture into the window.

use super::draw_list::DrawList;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rect {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Rect {
    pub fn new(x: i32, y: i32, width: i32, height: i32) -> Rect {
        Rect { x, y, width, height }
    }

    /// A rectangle of this size that is centred on a point.
    pub fn around((x, y): (i32, i32), width: i32, height: i32) -> Rect {
        Rect::new(x - width / 2, y - height / 2, width, height)
    }

    pub fn centre(self) -> (i32, i32) {
        (self.x + self.width / 2, self.y + self.height / 2)
    }

    /// Moves each side outwards by `by`, or inwards if that is negative.
    pub fn grown(self, by: i32) -> Rect {
        Rect::new(self.x - by, self.y - by, self.width + 2 * by, self.height + 2 * by)
    }

    pub fn scaled(self, factor: i32) -> Rect {
        Rect::new(self.x * factor, self.y * factor, self.width * factor, self.height * factor)
    }

    /// The intersection of two rectangles, which is empty if they do not meet.
    pub fn overlap(self, other: Rect) -> Rect {
        let x = self.x.max(other.x);
        let y = self.y.max(other.y);
        let right = (self.x + self.width).min(other.x + other.width);
        let bottom = (self.y + self.height).min(other.y + other.height);
        Rect::new(x, y, (right - x).max(0), (bottom - y).max(0))
    }

    pub fn contains(self, (x, y): (i32, i32)) -> bool {
        (self.x..self.x + self.width).contains(&x) && (self.y..self.y + self.height).contains(&y)
    }
}

/// Where a picture goes in a window of another size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Letterbox {
    pub x: f32,
    pub y: f32,
    pub scale: f32,
}

impl Letterbox {
    pub fn new(picture: &DrawList, window_size: (f32, f32)) -> Letterbox {
        Letterbox::centred(picture, Letterbox::scale_for((picture.width, picture.height), window_size), window_size)
    }

    /// The largest scale that fits. It is rounded down, to keep all pixels the same size, unless that wastes much room.
    pub fn scale_for(picture: (i32, i32), (width, height): (f32, f32)) -> f32 {
        let max_scale = (width / picture.0 as f32).min(height / picture.1 as f32);
        if max_scale.floor() >= 0.8 * max_scale { max_scale.floor() } else { max_scale }
    }

    pub fn centred(picture: &DrawList, scale: f32, (width, height): (f32, f32)) -> Letterbox {
        let margin = |length: f32, side: i32| ((length - side as f32 * scale) / 2.0).floor();
        Letterbox { x: margin(width, picture.width), y: margin(height, picture.height), scale }
    }

    /// Converts a point of the window to a pixel of the picture.
    pub fn point_at(self, x: f32, y: f32) -> (i32, i32) {
        let along = |coordinate: f32, start: f32| ((coordinate - start) / self.scale).floor().clamp(-1e6, 1e6) as i32;
        (along(x, self.x), along(y, self.y))
    }
}
