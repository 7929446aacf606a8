//! How text is shaped, ordered, wrapped and shortened in the built-in fonts.

use std::collections::HashSet;

use proptest::prelude::*;
use unicode_normalization::is_nfc;

use super::helpers::{items, picture};
use crate::pack::{BUILT_IN_TYPEFACES, Colour, Font};
use crate::play::Play;
use crate::testing::{play_words, seeded, start_toy, toy};
use crate::view::raster::{DrawItem, DrawList, Rasteriser, Surface};
use crate::view::text::{Face, GlyphShape, ICON_CHARACTER, ShapedLine, TextShaper, TextStyle};

const PIXEL: TextStyle = TextStyle::pixel(1);
pub const STYLES: [TextStyle; 5] =
    [TextStyle::BODY, TextStyle::HEADING, TextStyle::CODE, TextStyle::BODY.in_face(Face::Game), TextStyle::pixel(2)];

/// The pixels of a text in a picture that is 120 wide and 40 high.
pub fn pixels_of(text: &str, style: TextStyle, shaper: &TextShaper) -> Vec<[u8; 4]> {
    let mut list = DrawList::new(Surface::of_picture(120, 40, 1), Colour::BLACK, shaper);
    list.text((0, 10), style, text);
    Rasteriser::default().paint(&list).pixels
}

/// The characters of a line as they appear from left to right.
pub fn left_to_right(line: &ShapedLine) -> String {
    let mut glyphs: Vec<_> = line.glyphs.iter().collect();
    glyphs.sort_by(|one, other| one.x.total_cmp(&other.x));
    let characters = glyphs.iter().map(|glyph| match glyph.shape {
        GlyphShape::Bitmap(_, character) => character,
        _ => line.text[glyph.index..].chars().next().unwrap(),
    });
    characters.collect()
}

/// Texts of characters that are hard to shape: controls, joiners, accents, changes of direction and several scripts.
pub fn odd_texts() -> impl Strategy<Value = String> {
    let odd = "a1 \t\r\u{b}\u{1c}\u{85}\u{a0}\u{ad}()[<.,-\u{301}\u{345}\u{5b4}\u{64b}\u{61c}\u{600}\
        \u{200b}\u{200c}\u{200d}\u{200e}\u{200f}\u{2028}\u{2029}\u{202a}\u{202b}\u{202c}\u{202d}\u{202e}\
        \u{2060}\u{2066}\u{2067}\u{2068}\u{2069}\u{3000}\u{fe0f}\u{feff}\u{fffc}\u{fffd}\u{e0001}\u{10ffff}\
        אבلاب٣ـ倉。한\u{1100}\u{1161}क\u{94d}\u{93f}ก\u{e33}ﬁﷺ👩🇬";
    let character = prop_oneof![9 => prop::sample::select(Vec::from_iter(odd.chars())), 1 => any::<char>()];
    let run = (character, prop_oneof![30 => Just(1_usize), 3 => 2..5_usize, 1 => Just(130_usize)]);
    let runs = prop::collection::vec(run, 0..16);
    runs.prop_map(|runs| {
        runs.into_iter().flat_map(|(character, count)| std::iter::repeat_n(character, count)).collect()
    })
}

/// Asserts that a text is laid out within `width`. The shaper would catch a panic, and leave the paragraph blank.
pub fn assert_is_shaped(text: &str, style: TextStyle, width: i32, shaper: &TextShaper) {
    let text = format!("{} x", text.replace('\n', " "));
    for max_width in [None, Some(width)] {
        let block = shaper.wrap(&text, style, max_width);
        assert!(block.lines.iter().any(|line| line.text.contains('x')), "{text:?} is blank");
        for line in &block.lines {
            assert!(line.glyphs.iter().all(|glyph| glyph.x.is_finite() && line.text.is_char_boundary(glyph.index)));
        }
    }
    assert!(shaper.single_line(&text, style, width).width <= width, "{text:?} is too wide");
}

fn wrapped(text: &str, style: TextStyle, width: i32) -> Vec<String> {
    TextShaper::bundled().wrap(text, style, Some(width)).lines.iter().map(|line| line.text.clone()).collect()
}

/// The left end, top and text of each line on a game's canvas.
fn lines(play: &Play) -> Vec<(i32, i32, String)> {
    let line = |item| {
        let DrawItem::Text(text) = item else { return None };
        Some((text.x, text.baseline - text.style.baseline() as i32, text.line.text.clone()))
    };
    items(play, 1.0, false).into_iter().filter_map(line).collect()
}

#[test]
fn each_letter_of_an_alphabet_has_a_picture_of_its_own() {
    let (font, shaper) = (Font::bundled(), TextShaper::bundled());
    for style in [TextStyle::pixel(2), TextStyle::HEADING] {
        let pixels_of = |text: &str| pixels_of(text, style, &shaper);
        for alphabet in [
            "aàâäåæçeéèêëîïñoôöøœßuùûüÿÉÀÇŒ«»¿€ąćęłńśźżčďěřšťůžőűşğıāēī",
            "aăâîșț",
            "aăâđêôơưạảấầẩẫậắằẳẵặẹẻẽếềểễệỉịọỏốồổỗộớờởỡợụủứừửữự",
            "αβγδεζηθικλμνξοπρσςτυφχψωάέήίόύώΓΔΘΛΞΠΣΦΨΩ",
            "абвгдеёжзийклмнопрстуфхцчшщъыьэюяґєіїђљњћџЖЩЮЯ“”„—…",
            "×·•←↑→↓↖↗↘↙‹›★☆♥✓",
        ] {
            let mut pictures = HashSet::from([pixels_of("倉"), pixels_of(" ")]);
            for letter in alphabet.chars() {
                assert!(!font.lacks(letter) && pictures.insert(pixels_of(&letter.to_string())), "{letter}");
            }
        }
        assert_eq!(pixels_of("E\u{301}le\u{300}ve"), pixels_of("Élève"));
    }
}

#[test]
fn a_character_is_a_box_in_every_face_exactly_if_the_font_lacks_it() {
    let (font, shaper) = (Font::bundled(), TextShaper::bundled());
    let characters =
        ('\u{a0}'..'\u{530}').chain('\u{1e00}'..'\u{2800}').step_by(3).chain("\u{3000}\u{2003}✓倉ש".chars());
    // Other characters are replaced with an equivalent before they are drawn, or before `check` asks about them.
    for character in characters.filter(|character| is_nfc(&format!("a{character}"))) {
        for style in STYLES {
            let line = shaper.single_line(&format!("a{character}"), style, i32::MAX);
            let is_box =
                |shape: &GlyphShape| matches!(*shape, GlyphShape::Bitmap(_, letter) if !Font::has_pixel_letter(letter));
            assert_eq!(
                line.glyphs.iter().any(|glyph| is_box(&glyph.shape)),
                font.lacks(character),
                "{character:?} {style:?}"
            );
        }
    }
}

#[test]
fn text_wraps_at_spaces_then_between_chinese_characters_and_last_within_a_word() {
    assert_eq!(wrapped("a tale that is long", PIXEL, 42), ["a tale", "that is", "long"]);
    assert_eq!(wrapped("one\r\n\ntwo\tthree", PIXEL, 600), ["one", "", "two three"]);
    assert_eq!(wrapped("a unbreakable", PIXEL, 30), ["a", "unbre", "akabl", "e"]);
    assert_eq!(wrapped("ab 倉庫番倉。庫", PIXEL, 30), ["ab 倉庫", "番倉。庫"]);
    assert_eq!(wrapped("倉庫番。倉", PIXEL, 18), ["倉庫", "番。倉"]);
    assert_eq!(wrapped("ab", PIXEL, -5), ["a", "b"]);

    let (shaper, text) = (TextShaper::bundled(), "Push every box onto a goal, in as few moves as you can.");
    for width in (60..420).step_by(17) {
        let block = shaper.wrap(text, TextStyle::BODY, Some(width));
        assert!(block.width <= width && block.height == block.lines.len() as i32 * TextStyle::BODY.line_height());
        assert_eq!(wrapped(text, TextStyle::BODY, width).join(" "), text);
        assert_eq!(wrapped(text, TextStyle::BODY, block.width), wrapped(text, TextStyle::BODY, width));
    }
}

#[test]
fn a_line_that_is_too_long_ends_in_an_ellipsis_that_fits() {
    let shaper = TextShaper::bundled();
    let shortened = |text: &str, width: i32| shaper.single_line(text, PIXEL, width).text.clone();
    assert_eq!([42, 41, 30, 6, 5].map(|width| shortened("one\ntwo", width)), ["one two", "one t…", "one…", "…", ""]);
    assert_eq!(left_to_right(&shaper.single_line("אבגדה", PIXEL, 24)), "…גבא");
    for width in 0..130 {
        let line = shaper.single_line("WAVY Tokyo, a long title", TextStyle::BODY, width);
        assert!(line.width <= width && line.width + 24 > width, "{width}: {line:?}");
    }
    assert!(shaper.single_line(&"long ".repeat(100_000), PIXEL, i32::MAX).text.len() <= 4000);
}

#[test]
fn directions_mix_in_paragraphs_of_either_direction() {
    let shaper = TextShaper::bundled();
    for (text, expected) in [
        ("go אבג 12 דה on", "go הד 12 גבא on"),
        ("אבג go on 12 דה!", "!הד go on 12 גבא"),
        ("אב (גד) הו [12] ז", "ז [12] וה (דג) בא"),
        ("a (אב) b", "a (בא) b"),
    ] {
        for style in [PIXEL, TextStyle::BODY] {
            let line = shaper.single_line(text, style, i32::MAX);
            assert_eq!(
                left_to_right(&line).replace(['(', ')', '[', ']'], "|"),
                expected.replace(['(', ')', '[', ']'], "|")
            );
        }
        assert_eq!(left_to_right(&shaper.single_line(text, PIXEL, i32::MAX)), expected);
    }
    assert_eq!(wrapped("אב גד הו", PIXEL, 30), ["אב גד", "הו"]);
    assert_eq!(wrapped("a אב גד הו", PIXEL, 30), ["a אב", "גד הו"]);
}

#[test]
fn icons_keep_their_numbers_across_lines_and_directions() {
    let text = "a# b#\nא# #ב".replace('#', &ICON_CHARACTER.to_string());
    let icons = |line: &ShapedLine| {
        let mut glyphs: Vec<_> = line.glyphs.iter().collect();
        glyphs.sort_by(|one, other| one.x.total_cmp(&other.x));
        Vec::from_iter(
            glyphs.iter().filter_map(|glyph| if let GlyphShape::Icon(icon) = glyph.shape { Some(icon) } else { None }),
        )
    };
    let block = TextShaper::bundled().wrap(&text, TextStyle::BODY, None);
    assert_eq!(Vec::from_iter(block.lines.iter().map(|line| icons(line))), [[0, 1], [3, 2]]);
}

#[test]
fn code_keeps_its_columns_in_any_script() {
    let shaper = TextShaper::bundled();
    let width = |text: &str| shaper.width(text, TextStyle::CODE);
    for text in ["iiiiiiii", "λόγος ωψ", "Жизнь шщ", "倉庫番ab", "שלום 123"] {
        assert_eq!(width(text), width("WWWWWWWW"), "{text}");
    }
    let greek = shaper.single_line("λ", TextStyle::CODE, i32::MAX);
    assert!(matches!(&greek.glyphs[0].shape, GlyphShape::Outline(font, _) if *font == BUILT_IN_TYPEFACES.sans));
}

#[test]
fn deeply_nested_changes_of_direction_are_shaped() {
    let text = format!("{}one two three", "\u{202b}\u{202a}".repeat(70));
    assert_is_shaped(&text, PIXEL, 20, &TextShaper::bundled());
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn any_text_is_shaped_without_a_panic(text in odd_texts(), style in 0..STYLES.len(), width in 0..200) {
        assert_is_shaped(&text, STYLES[style], width, &TextShaper::bundled());
    }
}

#[test]
fn hud_text_breaks_at_line_ends_and_wraps_at_its_width() {
    let patch =
        r#"hud: { "a": (x: 4, text: "one\r\ntwo"), "b": (x: 100, y: 50, align: "right", width: 60, from: "tale") }"#;
    let script = r#"fn decide(me, game) {} fn tale(game) { "a tale that is long\n倉庫番倉庫番倉庫番倉庫" }"#;
    let expected = [(4, 0, "one"), (4, 12, "two"), (64, 50, "a tale"), (58, 62, "that is"), (76, 74, "long")];
    let expected = expected.into_iter().chain([(40, 86, "倉庫番倉庫番倉庫番倉"), (94, 98, "庫")]);
    let expected: Vec<_> = expected.map(|(x, y, text)| (x, y, text.to_owned())).collect();
    assert_eq!(lines(&start_toy(&toy("turns", "b", patch, script))), expected);
}

#[test]
fn a_log_shows_its_latest_lines() {
    let patch = r#"variables: (news: []), hud: { "a": (log: "news", lines: 3, width: 48) }"#;
    let script = "fn decide(me, game) {} fn end_tick(game) { game.news.push(`turn is {${game.tick}}`); }";
    let mut play = start_toy(&toy("turns", "b", patch, script));
    assert_eq!(lines(&play), []);
    play_words(&mut play, "go go go");
    assert_eq!(Vec::from_iter(lines(&play).into_iter().map(|line| line.2)), ["{2}", "turn is", "{3}"]);
}

#[test]
fn an_icon_grows_with_its_text() {
    for place in ["x: 8", r#"side: "top""#] {
        let icon_size = |size: i32| {
            let look = r#"kinds: { "b": (look: (frames: "common/hero.png")) }"#;
            let patch = format!(r#"{look}, hud: {{ "a": ({place}, size: {size}, text: "A{{icon:b}}") }}"#);
            picture(&start_toy(&toy("turns", "a", &patch, "fn decide(me, game) {}"))).unwrap().largest_sprite()
        };
        let sizes = [1, 4, 8].map(icon_size);
        assert!(sizes[0] == 16 && sizes[1] >= 32 && sizes[2] > sizes[1], "{place}: {sizes:?}");
    }
}
