//! Encodes pictures as PNG and animated GIF.

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ExtendedColorType, ImageEncoder};

use crate::pack::Image;

pub fn encode_png(image: &Image) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    let encoder = PngEncoder::new_with_quality(&mut bytes, CompressionType::Default, FilterType::NoFilter);
    let written = encoder.write_image(
        image.pixels.as_flattened(),
        image.width as u32,
        image.height as u32,
        ExtendedColorType::Rgba8,
    );
    written.map(|()| bytes).map_err(|error| error.to_string())
}

/// A looping GIF that stores only the pixels that change from frame to frame.
pub struct GifEncoder {
    encoder: gif::Encoder<Vec<u8>>,
    shown: Vec<[u8; 4]>,
}

impl GifEncoder {
    pub fn new(width: i32, height: i32) -> Result<GifEncoder, String> {
        let mut encoder =
            gif::Encoder::new(Vec::new(), width as u16, height as u16, &[]).map_err(|error| error.to_string())?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(|error| error.to_string())?;
        Ok(GifEncoder { encoder, shown: Vec::new() })
    }

    pub fn add(&mut self, image: Image, hundredths: u16) -> Result<(), String> {
        let width = image.width as usize;
        let changed = |at: usize| self.shown.get(at) != Some(&image.pixels[at]);
        let mut left = usize::MAX;
        let mut right = 0;
        let mut top = usize::MAX;
        let mut bottom = 0;
        for (x, y) in (0..image.pixels.len()).filter(|&at| changed(at)).map(|at| (at % width, at / width)) {
            left = left.min(x);
            right = right.max(x);
            top = top.min(y);
            bottom = bottom.max(y);
        }
        let left = left.min(right);
        let top = top.min(bottom);
        let patch = (top..=bottom).flat_map(|y| (left..=right).map(move |x| y * width + x));
        let mut patch: Vec<u8> = patch.flat_map(|at| if changed(at) { image.pixels[at] } else { [0; 4] }).collect();
        let mut frame =
            gif::Frame::from_rgba_speed((right - left + 1) as u16, (bottom - top + 1) as u16, &mut patch, 10);
        frame.left = left as u16;
        frame.top = top as u16;
        frame.delay = hundredths;
        frame.dispose = gif::DisposalMethod::Keep;
        self.shown = image.pixels;
        self.encoder.write_frame(&frame).map_err(|error| error.to_string())
    }

    pub fn finish(self) -> Result<Vec<u8>, String> {
        self.encoder.into_inner().map_err(|error| error.to_string())
    }
}
