//! Walks a draw list for tests, and finds text that cannot be read and targets that a finger cannot hit.

use super::draw_list::{DrawItem, DrawList, PlacedText};
use super::geometry::Rect;
use super::rasteriser::Rasteriser;
use super::surface::MIN_TOUCH_TARGET;
use crate::pack::{Colour, Image};
use crate::view::text::{Face, GlyphShape, TextStyle};

/// The screens that every layout is tested on: the width and height in logical pixels, and whether it is a phone.
pub const SCREENS: [(i32, i32, bool); 5] =
    [(390, 664, true), (844, 390, true), (1366, 768, false), (1920, 1080, false), (2560, 1440, false)];

const MIN_CAPITAL_HEIGHT: f64 = 10.0;
/// A game's canvas scales as a whole, so its pixel letters are only held to the size at which they were drawn.
const MIN_PIXEL_CAPITAL_HEIGHT: f64 = 7.0;
const MIN_CONTRAST: f64 = 4.5;
/// A box that is more opaque than this hides the text under it, or dims it so that it is not meant to be read.
const MIN_COVERING_OPACITY: u8 = 150;

struct FoundText<'a> {
    /// The index of the text's item in the list.
    index: usize,
    text: &'a PlacedText,
    /// From the top of the capitals to the tails of the letters, in device pixels.
    ink: Rect,
    clip: Rect,
}

/// Describes each text that is too small, too faint, cut off, off the screen or on top of another. On a touch
/// screen, it also describes each target that is too small.
pub fn layout_problems(list: &DrawList, is_touch_screen: bool) -> Vec<String> {
    let texts = find_texts(list);
    let mut without_text = list.clone();
    without_text.items.retain(|item| item.text().is_none());
    let background = Rasteriser::default().paint(&without_text);
    let mut problems = Vec::new();
    for (position, found) in texts.iter().enumerate() {
        let mut report = |problem: String| problems.push(format!("`{}` {problem}", found.text.line.text));
        let PlacedText { style, scale, .. } = *found.text;
        let visible = found.ink.overlap(found.clip);
        let capital_height = f64::from(style.size as f32 * TextStyle::CAPITAL_HEIGHT * scale) / list.surface.density;
        if capital_height < if style.face == Face::Pixel { MIN_PIXEL_CAPITAL_HEIGHT } else { MIN_CAPITAL_HEIGHT } {
            report(format!("has capitals of only {capital_height:.1} pixels"));
        }
        // A list may have scrolled part of a line out of its top or bottom, and a board a label out of any side.
        let is_confined = list.confined_items.iter().any(|items| items.contains(&found.index));
        let has_lost_width = style.face != Face::Pixel && visible.height > 0 && visible.width < found.ink.width;
        if found.clip == list.surface.device_bounds() && visible != found.ink {
            report(format!("leaves the screen at {:?}", found.ink));
        } else if has_lost_width || is_confined && visible != found.ink {
            report(format!("is cut off at {:?}", found.ink));
        }
        for later in &texts[position + 1..] {
            let shared = visible.overlap(later.ink.overlap(later.clip));
            if !shared.is_empty() && !covers(&list.items[found.index..later.index], shared).any(|part| part == shared) {
                report(format!("overlaps `{}`", later.text.line.text));
            }
        }
        if style.face != Face::Pixel && covers(&list.items[found.index..], visible).next().is_none() {
            let contrast = contrast_on(&background, visible, found.text);
            if contrast < MIN_CONTRAST {
                report(format!("has a contrast of only {contrast:.1}"));
            }
        }
    }
    let is_too_small = |target: &&Rect| is_touch_screen && target.width.min(target.height) < MIN_TOUCH_TARGET;
    problems.extend(list.targets.iter().filter(is_too_small).map(|target| format!("{target:?} is too small to tap")));
    problems
}

fn find_texts(list: &DrawList) -> Vec<FoundText<'_>> {
    let mut clip = list.surface.device_bounds();
    let mut texts = Vec::new();
    for (index, item) in list.items.iter().enumerate() {
        match item {
            DrawItem::Clip(area) => clip = *area,
            DrawItem::Text(text)
                if text.line.glyphs.iter().any(|glyph| !matches!(glyph.shape, GlyphShape::Icon(_))) =>
            {
                let em = text.style.size as f32 * text.scale;
                let (ascent, descent) = ((em * 0.7) as i32, (em * 0.15) as i32);
                let width = (text.line.width as f32 * text.scale) as i32 - 1;
                let ink = Rect::new(text.x, text.baseline - ascent, width, ascent + descent);
                texts.push(FoundText { index, text, ink, clip });
            }
            _ => {}
        }
    }
    texts
}

/// The parts of `area` that the opaque boxes among `items` cover.
fn covers(items: &[DrawItem], area: Rect) -> impl Iterator<Item = Rect> {
    let covered_part = move |item: &DrawItem| match *item {
        DrawItem::Fill(rect, colour) | DrawItem::RoundedBox { rect, border: 0, colour, .. } => {
            let is_opaque = colour.0[3] > MIN_COVERING_OPACITY;
            if is_opaque { Some(rect.overlap(area)) } else { None }
        }
        _ => None,
    };
    items.iter().filter_map(covered_part).filter(|part| !part.is_empty())
}

/// The contrast that a text has with at least nine tenths of the pixels in `area`, apart from those of its icons.
fn contrast_on(background: &Image, area: Rect, text: &PlacedText) -> f64 {
    let colour = text.style.colour;
    let is_in_icon = |x: i32| {
        let mut icons = text.line.glyphs.iter().filter(|glyph| matches!(glyph.shape, GlyphShape::Icon(_)));
        icons
            .any(|icon| (icon.x..icon.x + text.style.icon_width() as f32).contains(&((x - text.x) as f32 / text.scale)))
    };
    let points = (area.y..area.bottom()).flat_map(|y| (area.x..area.right()).map(move |x| (x, y)));
    let behind = points
        .step_by(7)
        .filter(|&(x, _)| !is_in_icon(x))
        .map(|(x, y)| Colour(background.pixels[(y * background.width + x) as usize]));
    let mut contrasts: Vec<f64> = behind.map(|behind| colour.contrast_on(behind)).collect();
    contrasts.sort_by(f64::total_cmp);
    contrasts.get(contrasts.len() / 10).copied().unwrap_or(f64::INFINITY)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::view::raster::surface::Surface;
    use crate::view::text::TextShaper;

    fn problems(draw: impl FnOnce(&mut DrawList)) -> String {
        let mut list = DrawList::new(Surface::new(600, 600, 2.0), Colour::BLACK, &TextShaper::bundled());
        list.text((10, 10), TextStyle::SMALL, "First");
        draw(&mut list);
        layout_problems(&list, true).join("; ")
    }

    #[test]
    fn each_kind_of_problem_is_found() {
        let style = TextStyle::SMALL;
        assert_eq!(problems(|list| _ = list.text((10, 30), style, "Fine")), "");
        assert_eq!(problems(|list| _ = list.text((20, 14), style, "Second")), "`First` overlaps `Second`");
        assert!(problems(|list| _ = list.text((10, 30), style.sized(13), "Small")).contains("capitals of only 9.5"));
        assert!(problems(|list| _ = list.text((280, 30), style, "Outside")).contains("leaves the screen"));
        let faint = style.coloured(Colour::hex(0x707070));
        assert!(problems(|list| _ = list.text((10, 30), faint, "Faint")).contains("contrast of only 4.2"));
        let narrow = Rect::new(0, 30, 20, 30);
        assert!(
            problems(|list| _ = list.clipped(narrow, |list| list.text((10, 30), style, "Cut"))).contains("cut off")
        );
        assert!(problems(|list| list.mark_target(Rect::new(0, 0, 100, 43))).contains("too small to tap"));
    }

    #[test]
    fn only_an_area_that_scrolls_may_cut_off_the_top_or_bottom_of_a_text() {
        for y in [22, 52] {
            let (area, draw) =
                (Rect::new(0, 30, 200, 30), |list: &mut DrawList| _ = list.text((10, y), TextStyle::SMALL, "Cut"));
            assert_eq!(problems(|list| list.clipped(area, draw)), "");
            assert!(problems(|list| list.confined(area, draw)).contains("cut off"), "{y}");
        }
    }

    #[test]
    fn text_may_lie_on_a_panel_that_hides_other_text() {
        let problems = problems(|list| {
            list.fill(Rect::new(0, 0, 100, 40), Colour::BLACK);
            list.text((20, 14), TextStyle::SMALL, "Second");
        });
        assert_eq!(problems, "");
    }
}
