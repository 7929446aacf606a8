//! Pixels that are being painted, with the operations that fill and blend them.
//!
//! A page's player has no vector instructions, so the loops here copy long runs or work on several channels at once.

use super::geometry::Rect;
use crate::pack::Colour;

/// Red, green, blue and opacity.
pub type Pixel = [u8; 4];

/// A shorter run of pixels is written one by one, which is faster than a call that copies it.
pub const MIN_COPIED_RUN: usize = 6;
/// The low byte of each 16-bit lane of a word. A lane has room for a channel multiplied by an opacity.
const LOW_BYTES: u64 = 0x00ff_00ff_00ff_00ff;
const ONE_IN_EACH_LANE: u64 = 0x0001_0001_0001_0001;

/// The pixels of a part of the surface, in reading order. Whatever has been painted on them is opaque.
pub struct PixelBuffer<'a> {
    pub pixels: &'a mut [Pixel],
    pub area: Rect,
}

impl PixelBuffer<'_> {
    /// The rows of `part`, which must lie within the buffer and must not be empty.
    #[inline]
    pub fn rows(&mut self, part: Rect) -> impl Iterator<Item = &mut [Pixel]> {
        let (stride, width) = (self.area.width as usize, part.width as usize);
        let first = (part.y - self.area.y) as usize * stride + (part.x - self.area.x) as usize;
        let end = first + (part.height as usize - 1) * stride + width;
        self.pixels[first..end].chunks_mut(stride).map(move |row| &mut row[..width])
    }

    pub fn fill(&mut self, part: Rect, colour: Colour) {
        let mut rows = self.rows(part);
        if colour.0[3] < 255 {
            rows.for_each(|row| blend_colour(row, colour.0));
        } else if (part.width as usize) < MIN_COPIED_RUN {
            rows.for_each(|row| row.fill(colour.0));
        } else if let Some(first) = rows.next() {
            fill_by_doubling(first, colour.0);
            rows.for_each(|row| row.copy_from_slice(first));
        }
    }
}

fn fill_by_doubling(row: &mut [Pixel], pixel: Pixel) {
    let mut filled = row.len().min(32);
    row[..filled].fill(pixel);
    while filled < row.len() {
        let count = filled.min(row.len() - filled);
        row.copy_within(..count, filled);
        filled += count;
    }
}

/// Blends one colour over a row, two pixels at a time.
fn blend_colour(row: &mut [Pixel], over: Pixel) {
    let opacity = u64::from(over[3]);
    let twice = u64::from(u32::from_le_bytes(over) | 0xff00_0000) * 0x1_0000_0001;
    let (even, odd) = ((twice & LOW_BYTES) * opacity, (twice >> 8 & LOW_BYTES) * opacity);
    let (pairs, last) = row.split_at_mut(row.len() & !1);
    for pair in pairs.as_flattened_mut().as_chunks_mut().0 {
        let under = u64::from_le_bytes(*pair);
        *pair = (mix(even, under & LOW_BYTES, opacity) | mix(odd, under >> 8 & LOW_BYTES, opacity) << 8).to_le_bytes();
    }
    if let [pixel] = last {
        blend(pixel, over);
    }
}

#[inline(always)]
pub fn blend(under: &mut Pixel, over: Pixel) {
    match u64::from(over[3]) {
        0 => {}
        255 => *under = over,
        opacity => {
            let mixed = mix(lanes(over) * opacity, lanes(*under), opacity);
            *under = ((mixed | mixed >> 24) as u32 | 0xff00_0000).to_le_bytes();
        }
    }
}

/// Spreads a pixel over the four lanes of a word, in the order red, blue, green, opacity.
#[inline(always)]
fn lanes(pixel: Pixel) -> u64 {
    let bytes = u64::from(u32::from_le_bytes(pixel));
    (bytes | bytes << 24) & LOW_BYTES
}

/// Computes `(weighted_over + under * (255 - opacity)) / 255` in each 16-bit lane, rounded down.
#[inline(always)]
fn mix(weighted_over: u64, under: u64, opacity: u64) -> u64 {
    let sum = weighted_over + under * (255 - opacity);
    (sum + ONE_IN_EACH_LANE + (sum >> 8 & LOW_BYTES)) >> 8 & LOW_BYTES
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blending_several_channels_at_once_rounds_as_blending_one_does() {
        for opacity in 0..=255 {
            for over in [[0, 255, 1, opacity], [255, 254, 128, opacity], [opacity, 77, 255, opacity]] {
                let under: Vec<Pixel> = (0..255).map(|value| [value, 255 - value, value ^ 0x55, 255]).collect();
                let expected: Vec<Pixel> = under.iter().map(|&pixel| Colour(over).over(Colour(pixel)).0).collect();
                let (mut in_pairs, mut singly) = (under.clone(), under);
                blend_colour(&mut in_pairs, over);
                singly.iter_mut().for_each(|pixel| blend(pixel, over));
                assert_eq!([&in_pairs, &singly], [&expected; 2], "{over:?}");
            }
        }
    }
}
