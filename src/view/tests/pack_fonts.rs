//! Text in a pack's own fonts, and in a pixel font that a mod has replaced.

use std::sync::Arc;

use ab_glyph::Font as _;
use proptest::prelude::*;

use super::helpers::{items, load_assets};
use super::text::{STYLES, assert_is_shaped, left_to_right, odd_texts, pixels_of};
use crate::pack::{BUILT_IN_TYPEFACES, Colour, Font, Image};
use crate::source::Report;
use crate::testing::{Scratch, load_from, seeded, start_toy, toy};
use crate::view::board::RenderAssets;
use crate::view::raster::{DrawItem, DrawList, Rasteriser, Rect, Surface, encode_png};
use crate::view::text::{Face, GlyphShape, ShapedLine, TextShaper, TextStyle};

/// Fonts in which every letter is a bar. The Hebrew one has no brackets or digits.
const LATIN_BARS: &[u8] = include_bytes!("../../../tests/fixtures/latin-bars.ttf");
const HEBREW_BARS: &[u8] = include_bytes!("../../../tests/fixtures/hebrew-bars.ttf");
const PIXEL: TextStyle = TextStyle::pixel(2);

/// The toy game with these fonts, and with a text at `place` in its HUD.
fn game_with_fonts(fonts: &[&[u8]], place: &str) -> Scratch {
    let paths: Vec<String> = (0..fonts.len()).map(|index| format!("{index}.ttf")).collect();
    let patch = format!(r#"window: (font: {paths:?}), hud: {{ "a": ({place}, text: "Level") }}"#);
    let scratch = toy("turns", "b", &patch, "fn decide(me, game) {}");
    for (path, font) in paths.iter().zip(fonts) {
        scratch.write(&format!("resources/{path}"), font);
    }
    scratch
}

fn load_font(fonts: &[&[u8]]) -> Font {
    load_assets(&start_toy(&game_with_fonts(fonts, "x: 0"))).images.font
}

fn hud_line(scratch: &Scratch) -> Arc<ShapedLine> {
    let line = |item| if let DrawItem::Text(text) = item { Some(text.line) } else { None };
    items(&start_toy(scratch), 1.0, false).into_iter().find_map(line).unwrap()
}

#[test]
fn a_packs_font_draws_the_latin_letters_of_its_hud() {
    for place in ["x: 0", r#"side: "top""#] {
        let line = hud_line(&game_with_fonts(&[LATIN_BARS, dejavu::sans::regular()], place));
        let is_bar = |shape: &GlyphShape| matches!(shape, GlyphShape::Outline(font, _) if font.as_ref() == LATIN_BARS);
        assert!(line.glyphs.len() == 5 && line.glyphs.iter().all(|glyph| is_bar(&glyph.shape)), "{place}");
    }
}

#[test]
fn a_packs_letters_have_their_own_widths_and_the_interface_keeps_its_font() {
    let font = load_font(&[dejavu::sans::regular()]);
    let shaper = TextShaper::new(&font);
    assert!(3 * shaper.width("iiii", PIXEL) < shaper.width("WWWW", PIXEL));
    assert_eq!(
        pixels_of("Élève", TextStyle::BODY, &shaper),
        pixels_of("Élève", TextStyle::BODY, &TextShaper::bundled())
    );
    assert!(Font::bundled().lacks('ש') && !font.lacks('ש') && font.lacks('倉'));
    for style in STYLES {
        let line = shaper.single_line("ש", style, i32::MAX);
        assert!(matches!(&line.glyphs[0].shape, GlyphShape::Outline(own, _) if *own == font.typefaces[0]));
    }
}

#[test]
fn hebrew_runs_from_the_right_and_arabic_is_joined() {
    let shaper = TextShaper::new(&load_font(&[dejavu::sans::regular()]));
    for style in STYLES.map(|style| style.sized(20)) {
        // Lamed is the one letter that rises above the others.
        let tallest =
            |text: &str| pixels_of(text, style, &shaper).iter().position(|pixel| pixel[0] > 100).unwrap() % 120;
        assert!(tallest("לממ") > 24 && tallest("ממל") < 12, "{style:?}");
        let pixels = pixels_of("ببب", style, &shaper);
        let is_inked = Vec::from_iter((0..120).map(|x| (0..40).any(|y| pixels[y * 120 + x][0] > 100)));
        let strokes: Vec<_> = is_inked.split(|is_inked| !is_inked).filter(|stroke| !stroke.is_empty()).collect();
        assert!(strokes.len() == 1 && strokes[0].len() > 24, "{style:?}: {is_inked:?}");
    }
}

#[test]
fn brackets_from_another_font_enclose_right_to_left_text() {
    let shaper = TextShaper::new(&load_font(&[HEBREW_BARS]));
    for (text, expected) in [("אב (גד) הו [12] ז", "ז [12] וה (דג) בא"), ("a אב (גד) ה b", "a ה (דג) בא b")]
    {
        assert_eq!(left_to_right(&shaper.single_line(text, PIXEL, i32::MAX)), expected);

        let line = shaper.single_line(text, TextStyle::BODY.in_face(Face::Game), i32::MAX);
        let x_of = |bracket: char| {
            let sans = &BUILT_IN_TYPEFACES.sans;
            let shape = GlyphShape::Outline(sans.clone(), sans.0.glyph_id(bracket).0);
            line.glyphs.iter().find(|glyph| glyph.shape == shape).unwrap().x
        };
        let inside = line.glyphs.iter().find(|glyph| line.text[glyph.index..].starts_with('ג')).unwrap();
        assert!(x_of('(') < inside.x && inside.x < x_of(')'), "{text}");
    }
}

#[test]
fn a_replaced_pixel_font_is_used_on_the_canvas_and_in_a_tree() {
    let blocks = Image::new(96, 60, vec![[255; 4]; 96 * 60]);
    for place in ["x: 0", r#"side: "top""#] {
        let scratch = game_with_fonts(&[], place);
        let is_block = |shape: &GlyphShape| matches!(shape, GlyphShape::Bitmap(image, _) if **image == blocks);
        assert!(!is_block(&hud_line(&scratch).glyphs[0].shape));
        scratch.write(Font::ASCII, encode_png(&blocks).unwrap());
        assert!(hud_line(&scratch).glyphs.iter().all(|glyph| is_block(&glyph.shape)), "{place}");
        let shaper = load_assets(&start_toy(&scratch)).shaper;
        assert_eq!(
            pixels_of("Menu", TextStyle::BODY, &shaper),
            pixels_of("Menu", TextStyle::BODY, &TextShaper::bundled())
        );
    }
}

#[test]
fn painting_keeps_no_font_or_image_that_a_reload_has_replaced() {
    let font = load_font(&[dejavu::sans::regular()]);
    let mut list = DrawList::new(Surface::of_picture(120, 40, 1), Colour::BLACK, &TextShaper::new(&font));
    list.text((0, 10), PIXEL, "שלום 倉");
    list.sprite(&font.ascii, Rect::new(0, 0, 8, 5), Colour::WHITE);
    let mut rasteriser = Rasteriser::default();
    rasteriser.paint(&list);
    drop(list);
    assert_eq!([Arc::strong_count(&font.typefaces[0].0), Arc::strong_count(&font.ascii)], [1, 1]);
}

#[test]
fn a_font_with_any_one_byte_damaged_is_refused_or_shapes_and_paints_text() {
    let scratch = game_with_fonts(&[LATIN_BARS], "x: 0");
    let setup = load_from(&scratch.load_options("toy")).setup.clone();
    let mut usable = 0;
    for (index, byte) in (0..LATIN_BARS.len()).flat_map(|index| [(index, 0), (index, 0xff)]) {
        let mut damaged = LATIN_BARS.to_vec();
        if std::mem::replace(&mut damaged[index], byte) == byte {
            continue;
        }
        scratch.write("resources/0.ttf", damaged);
        let mut report = Report::default();
        match RenderAssets::load(&setup, &mut report) {
            Ok(assets) => {
                assert_is_shaped("Level 1", PIXEL, 40, &assets.shaper);
                pixels_of("Level 1", PIXEL, &assets.shaper);
                usable += 1;
            }
            Err(_) => assert!(report.to_string().contains("cannot use the font"), "{report}"),
        }
    }
    assert!(usable > 100);
}

#[test]
fn any_text_is_shaped_in_a_packs_fonts_without_a_panic() {
    let shaper = TextShaper::new(&load_font(&[HEBREW_BARS, dejavu::sans::regular()]));
    proptest!(seeded(300), |(text in odd_texts(), style in 0..STYLES.len(), width in 0..200)| {
        assert_is_shaped(&text, STYLES[style], width, &shaper);
    });
}
