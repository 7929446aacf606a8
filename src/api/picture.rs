//! Draws a game without a window.

use std::fmt;

use super::error::Error;
use super::game::Game;
use crate::pack::Image;
use crate::source::Report;
use crate::view::{Rasteriser, RenderAssets, Scene, encode_png};

/// What the window would show of a game, from [`Game::draw`].
pub struct Picture(Image);

impl Game {
    /// The board and the HUD, with any offer or ending, and without passing effects. It needs no display.
    pub fn draw(&self) -> Result<Picture, Error> {
        let list = Scene::still(&self.inner, self.render_assets()?).picture().result.map_err(Error::of)?;
        Ok(Picture(Rasteriser::default().paint(&list)))
    }

    fn render_assets(&self) -> Result<&RenderAssets, Error> {
        if let Some(loaded) = self.render_assets.get() {
            return Ok(loaded);
        }
        let mut report = Report::default();
        let render_assets =
            RenderAssets::load(self.inner.setup(), &mut report).map_err(|_| Error::of_report(report))?;
        Ok(self.render_assets.get_or_init(|| render_assets))
    }
}

impl Picture {
    /// Its width and height in pixels.
    pub fn size(&self) -> (u32, u32) {
        (self.0.width as u32, self.0.height as u32)
    }

    /// Red, green, blue and alpha for each pixel, row by row from the top.
    pub fn rgba(&self) -> &[u8] {
        self.0.pixels.as_flattened()
    }

    /// The contents of a PNG file.
    pub fn to_png(&self) -> Result<Vec<u8>, Error> {
        encode_png(&self.0).map_err(Error::saying)
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Picture").field("size", &self.size()).finish_non_exhaustive()
    }
}
