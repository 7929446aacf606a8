//! Rectangles, and the projection that converts them to the pixels of the screen.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rect {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Rect {
    pub const fn new(x: i32, y: i32, width: i32, height: i32) -> Rect {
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

    /// Moves the left and right sides inwards by `across`, and the top and bottom by `down`.
    pub fn inset(self, across: i32, down: i32) -> Rect {
        Rect::new(self.x + across, self.y + down, (self.width - 2 * across).max(0), (self.height - 2 * down).max(0))
    }

    pub fn moved(self, (dx, dy): (i32, i32)) -> Rect {
        Rect { x: self.x + dx, y: self.y + dy, ..self }
    }

    /// Moves the rectangle as little as possible to bring it inside `bounds`. If it is too large for that, its top
    /// and left edges stay inside.
    pub fn kept_within(self, bounds: Rect) -> Rect {
        let x = self.x.min(bounds.right() - self.width).max(bounds.x);
        let y = self.y.min(bounds.bottom() - self.height).max(bounds.y);
        Rect { x, y, ..self }
    }

    pub fn right(self) -> i32 {
        self.x + self.width
    }

    pub fn bottom(self) -> i32 {
        self.y + self.height
    }

    pub fn is_empty(self) -> bool {
        self.width <= 0 || self.height <= 0
    }

    /// Cuts a strip of at most this height off the top, and returns it.
    pub fn cut_top(&mut self, height: i32) -> Rect {
        let strip = Rect { height: height.min(self.height).max(0), ..*self };
        self.y += strip.height;
        self.height -= strip.height;
        strip
    }

    /// Cuts a strip of at most this height off the bottom, and returns it.
    pub fn cut_bottom(&mut self, height: i32) -> Rect {
        let height = height.min(self.height).max(0);
        self.height -= height;
        Rect { y: self.bottom(), height, ..*self }
    }

    /// Cuts a strip of at most this width off the left side, and returns it.
    pub fn cut_left(&mut self, width: i32) -> Rect {
        let strip = Rect { width: width.min(self.width).max(0), ..*self };
        self.x += strip.width;
        self.width -= strip.width;
        strip
    }

    /// Cuts a strip of at most this width off the right side, and returns it.
    pub fn cut_right(&mut self, width: i32) -> Rect {
        let width = width.min(self.width).max(0);
        self.width -= width;
        Rect { x: self.right(), width, ..*self }
    }

    /// The intersection of two rectangles, which is empty if they do not meet.
    #[inline]
    pub fn overlap(self, other: Rect) -> Rect {
        let x = self.x.max(other.x);
        let y = self.y.max(other.y);
        let right = self.x.saturating_add(self.width).min(other.x.saturating_add(other.width));
        let bottom = self.y.saturating_add(self.height).min(other.y.saturating_add(other.height));
        Rect::new(x, y, right.saturating_sub(x).max(0), bottom.saturating_sub(y).max(0))
    }

    /// The smallest rectangle that holds two others. An empty one takes up no room.
    pub fn union(self, other: Rect) -> Rect {
        if self.is_empty() || other.is_empty() {
            return if self.is_empty() { other } else { self };
        }
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        Rect::new(x, y, self.right().max(other.right()) - x, self.bottom().max(other.bottom()) - y)
    }

    pub fn contains(self, (x, y): (i32, i32)) -> bool {
        (self.x..self.x + self.width).contains(&x) && (self.y..self.y + self.height).contains(&y)
    }
}

/// Converts the pixels that something is laid out in, such as those of a game's canvas, to device pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Projection {
    /// The device pixel at which the origin lies.
    pub x: i32,
    pub y: i32,
    /// The number of device pixels across one pixel.
    pub scale: f64,
}

impl Projection {
    /// The projection for things that are laid out in device pixels already.
    pub const DEVICE: Projection = Projection { x: 0, y: 0, scale: 1.0 };

    #[inline]
    fn length(self, pixels: i32) -> i32 {
        // The limit keeps sums of coordinates from overflowing.
        ((f64::from(pixels) * self.scale + 0.5).floor() as i32).clamp(-(1 << 29), 1 << 29)
    }

    /// The width in device pixels of a line of this width. It is the same wherever the line is, and never 0.
    pub fn thickness(self, pixels: i32) -> i32 {
        self.length(pixels).max(1)
    }

    /// Converts a rectangle to device pixels. Rectangles that touch still do.
    #[inline]
    pub fn apply(self, rect: Rect) -> Rect {
        if self.scale == 1.0 {
            return rect.moved((self.x, self.y));
        }
        let (left, top) = (self.length(rect.x), self.length(rect.y));
        let width = (self.length(rect.right()) - left).max(rect.width.min(1));
        let height = (self.length(rect.bottom()) - top).max(rect.height.min(1));
        Rect::new(self.x + left, self.y + top, width, height)
    }

    /// Converts a rectangle from device pixels.
    pub fn unproject(self, rect: Rect) -> Rect {
        let inverse = Projection { x: 0, y: 0, scale: 1.0 / self.scale };
        inverse.apply(rect.moved((-self.x, -self.y)))
    }

    /// The pixel that lies under a position in device pixels.
    pub fn point_under(self, x: f64, y: f64) -> (i32, i32) {
        let along = |position: f64, origin: i32| ((position - f64::from(origin)) / self.scale).floor().clamp(-1e6, 1e6);
        (along(x, self.x) as i32, along(y, self.y) as i32)
    }

    /// The pixel of `other` that lies under the middle of one of this projection's pixels.
    pub fn point_in(self, other: Projection, (x, y): (i32, i32)) -> (i32, i32) {
        let along = |pixel: i32, origin: i32| f64::from(origin) + (f64::from(pixel) + 0.5) * self.scale;
        other.point_under(along(x, self.x), along(y, self.y))
    }
}
