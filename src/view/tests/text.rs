//! Letters beyond ASCII, a pack's own font, and lines that break.

use std::collections::HashSet;
use std::sync::Arc;

use super::helpers::{items, load_assets};
use crate::pack::{Align, Colour, Font};
use crate::play::Play;
use crate::testing::{play_words, start_toy, toy};
use crate::view::raster::{DrawItem, DrawList, Rasteriser, Rect};

fn pixels_of(text: &str, font: &Font) -> Vec<[u8; 4]> {
    let mut list = DrawList::new(120, 40, Colour::BLACK, font);
    list.text((0, 10), Align::Left, 2, Colour::WHITE, text);
    Rasteriser::default().paint(&list).pixels
}

fn lines(play: &Play) -> Vec<(i32, i32, String)> {
    let line = |item| if let DrawItem::Text { x, y, text, .. } = item { Some((x, y, text)) } else { None };
    items(play, 1.0, false).into_iter().filter_map(line).collect()
}

#[test]
fn each_letter_of_an_alphabet_has_a_picture_of_its_own() {
    let font = Font::bundled();
    for alphabet in [
        "aàâäåæçeéèêëîïñoôöøœßuùûüÿÉÀÇŒ«»¿€ąćęłńśźżčďěřšťůžőűşğıāēī",
        "aăâîșț",
        "aăâđêôơưạảấầẩẫậắằẳẵặẹẻẽếềểễệỉịọỏốồổỗộớờởỡợụủứừửữự",
        "αβγδεζηθικλμνξοπρσςτυφχψωάέήίόύώΓΔΘΛΞΠΣΦΨΩ",
        "абвгдеёжзийклмнопрстуфхцчшщъыьэюяґєіїђљњћџЖЩЮЯ“”„—…",
    ] {
        let mut pictures = HashSet::from([pixels_of("\u{fffd}", &font), pixels_of(" ", &font)]);
        for letter in alphabet.chars() {
            assert!(!font.lacks(letter) && pictures.insert(pixels_of(&letter.to_string(), &font)), "{letter}");
        }
    }
    assert_eq!(pixels_of("E\u{301}le\u{300}ve", &font), pixels_of("Élève", &font));
    assert!(font.lacks('倉'));
}

#[test]
fn a_packs_font_draws_the_rest_joined_and_from_the_right() {
    let scratch = toy("turns", "b", r#"window: (font: "own.ttf")"#, "fn decide(me, game) {}");
    scratch.write("resources/own.ttf", dejavu::sans::regular());
    let font = load_assets(&start_toy(&scratch)).images.font;
    assert!(Font::bundled().lacks('ש') && !font.lacks('ש') && font.lacks('倉'));
    assert_eq!(pixels_of("Élève", &font), pixels_of("Élève", &Font::bundled()));
    let ink_by_column = |text: &str| {
        let pixels = pixels_of(text, &font);
        Vec::from_iter((0..120).map(|x| (0..40).filter(|y| pixels[y * 120 + x][0] > 100).count()))
    };
    // Lamed is the one letter that rises above the others.
    let tallest = |text: &str| {
        let pixels = pixels_of(text, &font);
        pixels.iter().position(|pixel| pixel[0] > 100).unwrap() % 120
    };
    assert!(tallest("לממ") > 24 && tallest("ממל") < 12);
    let joined = ink_by_column("ببب");
    let inked = joined.iter().position(|&ink| ink > 0).unwrap()..=joined.iter().rposition(|&ink| ink > 0).unwrap();
    assert!(joined[inked.clone()].iter().all(|&ink| ink > 0) && inked.count() > 24, "{joined:?}");
}

#[test]
fn painting_keeps_no_font_or_image_that_a_reload_has_replaced() {
    let scratch = toy("turns", "b", r#"window: (font: "own.ttf")"#, "fn decide(me, game) {}");
    scratch.write("resources/own.ttf", dejavu::sans::regular());
    let font = load_assets(&start_toy(&scratch)).images.font;
    let mut list = DrawList::new(120, 40, Colour::BLACK, &font);
    list.text((0, 10), Align::Left, 2, Colour::WHITE, "שלום");
    list.sprite(&font.ascii, Rect::new(0, 0, 8, 5), Colour::WHITE);
    let mut rasteriser = Rasteriser::default();
    rasteriser.paint(&list);
    drop(list);
    assert_eq!([Arc::strong_count(&font.typefaces[0].0), Arc::strong_count(&font.ascii)], [1, 1]);
}

#[test]
fn hud_text_breaks_at_line_ends_and_wraps_at_its_width() {
    let patch =
        r#"hud: { "a": (x: 4, text: "one\r\ntwo"), "b": (x: 100, y: 50, align: "right", width: 60, from: "tale") }"#;
    let script = r#"fn decide(me, game) {} fn tale(game) { "a tale that is long\n倉庫番倉庫番" }"#;
    let expected = [(4, 0, "one"), (4, 12, "two"), (64, 50, "a tale"), (58, 62, "that is"), (76, 74, "long")];
    let expected = expected.into_iter().chain([(40, 86, "倉庫番倉庫"), (88, 98, "番")]);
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
