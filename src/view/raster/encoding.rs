//! Encodes pictures as PNG and animated GIF.

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ExtendedColorType, ImageEncoder};

use crate::pack::Image;

pub fn encode_png(image: &Image) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    let encoder = PngEncoder::new_with_quality(&mut bytes, CompressionType::Default, FilterType::NoFilter);
    let (pixels, width, height) = (image.pixels.as_flattened(), image.width as u32, image.height as u32);
    encoder.write_image(pixels, width, height, ExtendedColorType::Rgba8).map_err(|error| error.to_string())?;
    Ok(bytes)
}

/// Encodes a looping GIF that stores only the pixels that change from frame to frame.
pub struct GifEncoder {
    encoder: gif::Encoder<Vec<u8>>,
    previous_frame: Vec<[u8; 4]>,
}

impl GifEncoder {
    pub fn new(width: i32, height: i32) -> Result<GifEncoder, String> {
        let mut encoder =
            gif::Encoder::new(Vec::new(), width as u16, height as u16, &[]).map_err(|error| error.to_string())?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(|error| error.to_string())?;
        Ok(GifEncoder { encoder, previous_frame: Vec::new() })
    }

    /// Adds a frame that is shown for this many hundredths of a second.
    pub fn add(&mut self, image: Image, hundredths: u16) -> Result<(), String> {
        let width = image.width as usize;
        let changed = |index: usize| self.previous_frame.get(index) != Some(&image.pixels[index]);
        let (mut left, mut right) = (usize::MAX, 0);
        let (mut top, mut bottom) = (usize::MAX, 0);
        for (x, y) in (0..image.pixels.len()).filter(|&i| changed(i)).map(|i| (i % width, i / width)) {
            left = left.min(x);
            right = right.max(x);
            top = top.min(y);
            bottom = bottom.max(y);
        }
        let left = left.min(right);
        let top = top.min(bottom);
        let indices = (top..=bottom).flat_map(|y| (left..=right).map(move |x| y * width + x));
        let mut patch: Vec<u8> = indices.flat_map(|i| if changed(i) { image.pixels[i] } else { [0; 4] }).collect();
        let mut frame =
            gif::Frame::from_rgba_speed((right - left + 1) as u16, (bottom - top + 1) as u16, &mut patch, 10);
        frame.left = left as u16;
        frame.top = top as u16;
        frame.delay = hundredths;
        frame.dispose = gif::DisposalMethod::Keep;
        self.previous_frame = image.pixels;
        self.encoder.write_frame(&frame).map_err(|error| error.to_string())
    }

    pub fn finish(self) -> Result<Vec<u8>, String> {
        self.encoder.into_inner().map_err(|error| error.to_string())
    }
}
