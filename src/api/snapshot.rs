//! What a game hands out about one moment: its state, its outcome and its picture.

use std::fmt;
use std::sync::Arc;

use super::error::Error;
use crate::pack::{Image, Setup};
use crate::view::encode_png;
use crate::world;

/// One moment of a game, from [`Game::state`](crate::Game::state). It can be sent to another thread.
#[derive(Clone)]
pub struct State {
    pub(super) setup: Arc<Setup>,
    pub(crate) inner: world::State,
}

impl fmt::Debug for State {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("State").field("tick", &self.inner.tick).finish_non_exhaustive()
    }
}

/// Whether a game is running, won, lost or drawn, from the first player's point of view.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outcome {
    Running,
    Won,
    Lost,
    Drawn,
}

impl Outcome {
    pub(super) fn of(outcome: world::Outcome) -> Outcome {
        match outcome {
            world::Outcome::Running => Outcome::Running,
            world::Outcome::Won => Outcome::Won,
            world::Outcome::Lost => Outcome::Lost,
            world::Outcome::Drawn => Outcome::Drawn,
        }
    }
}

/// What the window would show of a game, from [`Game::draw`](crate::Game::draw).
pub struct Picture(pub(super) Image);

impl Picture {
    /// The picture's width and height in pixels.
    pub fn size(&self) -> (u32, u32) {
        (self.0.width as u32, self.0.height as u32)
    }

    /// Red, green, blue and alpha for each pixel, row by row from the top.
    pub fn rgba(&self) -> &[u8] {
        self.0.pixels.as_flattened()
    }

    /// Encodes the picture as the contents of a PNG file.
    pub fn to_png(&self) -> Result<Vec<u8>, Error> {
        encode_png(&self.0).map_err(Error::from_message)
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Picture").field("size", &self.size()).finish_non_exhaustive()
    }
}
