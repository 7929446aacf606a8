//! What is shown, and what `check` says, when a pack has more text than there is room or time for.

use crate::batch::check_pack;
use crate::limits;
use crate::play::{LoadOptions, Play};
use crate::source::Report;
use crate::testing::{Scratch, play_words, start_toy, toy};
use crate::view::board::Camera;
use crate::view::hud::{RichText, hud_overflows};
use crate::view::raster::{DrawItem, DrawList};
use crate::view::scene::{Effects, FrameLayout, FrameRequest, Scene};
use crate::view::tests::helpers::{load_assets, picture_on, screen};

const SCRIPT: &str = r#"fn decide(me, game) {}
    fn line(game) { let text = ""; text.pad(190, "word "); text }
    fn lines(game) { let lines = []; lines.pad(100, line(game)); lines }
    fn rows(game) { let row = []; row.pad(8, line(game)); let rows = []; rows.pad(40, row); rows }
    fn loot(game) { [["Sword of the morning", "Cuts through any armour", "Found in the deep caves", 12]] }"#;

/// A game whose variable `long` has 1,000 characters.
fn game_with(items: &str) -> Scratch {
    toy("turns", "a", &format!(r#"variables: (long: "{}"), hud: {{ {items} }}"#, "word ".repeat(200)), SCRIPT)
}

fn repeated(count: usize, fields: &str) -> String {
    (0..count).map(|index| format!(r#""i{index}": ({}),"#, fields.replace('#', &index.to_string()))).collect()
}

fn texts(list: &DrawList) -> Vec<&str> {
    list.items.iter().filter_map(DrawItem::text).collect()
}

/// A picture that is large enough for all the text that the HUD keeps.
fn large_picture(items: &str) -> DrawList {
    picture_on(&start_toy(&game_with(items)), screen(4000, 4000, 1.0))
}

fn warnings(options: &LoadOptions) -> Vec<String> {
    let mut report = Report::default();
    _ = check_pack(options, 0, &mut report);
    let about_items = report.diagnostics.iter().filter(|found| found.message.contains("this HUD item"));
    about_items.map(|found| found.message.clone()).collect()
}

#[test]
fn the_items_share_a_budget_of_characters_and_a_short_text_is_always_whole() {
    for place in [r#"side: "top""#, "y: 0, width: 480"] {
        let items = repeated(20, &format!(r##"{place}, text: "# {{long}}{{long}}""##));
        let words = large_picture(&format!(r#"{items} "last": ({place}, text: "The score")"#)).words();
        assert!((7_500..10_000).contains(&words.len()), "{place}: {}", words.len());
        assert!(words.ends_with("… The score"), "{place}");
    }
}

#[test]
fn a_canvas_that_is_full_of_text_keeps_all_of_it() {
    let row = |index| format!(r#""r{index}": (y: {}, text: "{}"),"#, 10 * index, "x".repeat(200));
    let fields = format!("window: (width: 1200, height: 800), hud: {{ {} }}", (0..80).map(row).collect::<String>());
    let picture = picture_on(&start_toy(&toy("turns", "a", &fields, SCRIPT)), screen(1200, 800, 1.0));
    assert_eq!(picture.words().matches('x').count(), 200 * 80);
}

#[test]
fn a_list_or_table_with_too_much_text_says_how_many_rows_are_left_out() {
    for (fields, cells, counter) in [(r#"list: "lines""#, 20, "+80"), (r#"table: "rows""#, 16, "+38")] {
        let picture = large_picture(&format!(r#""it": (side: "top", lines: 100, {fields})"#));
        assert_eq!((texts(&picture).len(), texts(&picture).pop()), (cells + 1, Some(counter)));
    }
}

#[test]
fn logs_count_towards_the_budget() {
    let picture = large_picture(&repeated(12, r#"side: "top", log: "long", lines: 1"#));
    assert_eq!(texts(&picture).into_iter().filter(|text| *text == "…").count(), 4);
}

#[test]
fn floating_texts_share_a_budget() {
    let fields = format!(r#"events: {{ "talk": (stays: true, effect: (text: "{}", lasts: 30)) }}"#, "x".repeat(1000));
    let script = r#"fn decide(me, game) {}
        fn end_tick(game) { for b in game.all("b") { game.emit_at("talk", b); } game.win(""); }"#;
    let mut play = start_toy(&toy("turns", &"b".repeat(40), &fields, script));
    play_words(&mut play, "go");
    let (game, assets) = (play.game(), load_assets(&play));
    let (frame, _) = FrameLayout::new(game, &assets, &FrameRequest::new(screen(800, 600, 1.0)));
    let effects = Effects::at(game);
    let (list, _) =
        Scene { effects: Some(&effects), ..Scene::new(game, &assets, &frame, &Camera::default(), 1.0) }.draw();
    assert_eq!(list.words().matches(['x', '…']).count(), limits::MAX_FRAME_CHARACTERS);
}

#[test]
fn a_shortened_text_ends_in_an_ellipsis_that_counts_towards_its_length() {
    for (max_length, expected) in [(4, "déjà"), (3, "dé…"), (1, "…"), (0, "…")] {
        let mut text = RichText::plain("déjà");
        text.shorten_to(max_length);
        assert_eq!(text.as_str(), expected);
    }
}

#[test]
fn a_table_that_is_too_wide_shortens_each_column_of_words_and_keeps_its_numbers() {
    let picture = picture_on(&start_toy(&game_with(r#""it": (side: "top", table: "loot")"#)), screen(320, 568, 1.0));
    let [first, second, third, number] = texts(&picture)[..] else { panic!("{}", picture.words()) };
    assert!(
        first.starts_with("Sword") && second.starts_with("Cuts") && third.starts_with("Found"),
        "{}",
        picture.words()
    );
    assert!([first, second, third].iter().all(|text| text.ends_with('…')) && number == "12");
}

#[test]
fn a_side_that_is_too_full_shrinks_alone_and_gets_a_warning() {
    let quests = repeated(28, r#"side: "bottom", text: "Line # of a long quest description that fills the row""#);
    let scratch = game_with(&format!(r#""score": (side: "top", text: "Score"), {quests}"#));
    let picture = picture_on(&start_toy(&scratch), screen(390, 664, 1.0));
    let scale_of = |item: &DrawItem| if let DrawItem::Text(text) = item { Some(text.scale) } else { None };
    let scales: Vec<f32> = picture.items.iter().filter_map(scale_of).collect();
    assert!(scales[0] == 1.0 && scales[1] < 1.0, "{scales:?}");
    let [warning] = &warnings(&scratch.load_options("toy"))[..] else { panic!("not one warning") };
    assert!(warning.contains("shrinks to") && warning.contains("on a phone"), "{warning}");
}

#[test]
fn the_first_item_that_is_shortened_is_reported() {
    let play: Play = start_toy(&game_with(&repeated(10, r##"y: 0, width: 480, text: "# {long}""##)));
    let assets = load_assets(&play);
    let (frame, _) = FrameLayout::new(play.game(), &assets, &FrameRequest::new(screen(480, 480, 1.0)));
    let [overflow] = &hud_overflows(&frame.hud, &assets.shaper, |_| true)[..] else { panic!("not one overflow") };
    assert!(overflow.warning("").message.contains("too much text") && overflow.span.text().contains("7 {long}"));
}

#[test]
fn a_mod_gets_no_warning_about_an_item_that_only_a_bundled_file_has() {
    // The items at the right of Snake's canvas lie beyond the edge of so narrow a window.
    let warnings_of = |text: &str| {
        let patch = format!(r#"(window: (width: 600), hud: {{ "mine": (y: 100, text: "{text}") }})"#);
        let warnings = warnings(&Scratch::with(&[("rulesets/snake.patch.ron", &patch)]).load_options("snake"));
        warnings.iter().filter(|warning| warning.contains("past the right edge")).count()
    };
    assert_eq!((warnings_of("mine"), warnings_of(&"mine".repeat(40))), (0, 1));
}

#[test]
fn the_icons_on_two_lines_of_a_text_are_further_apart_than_its_lines_are_high() {
    let distance = |line: &str| {
        let picture = large_picture(&format!(r#""it": (side: "top", text: "{line}\n{line}")"#));
        let baseline = |item: &DrawItem| if let DrawItem::Text(text) = item { Some(text.baseline) } else { None };
        let baselines: Vec<i32> = picture.items.iter().filter_map(baseline).collect();
        baselines[1] - baselines[0]
    };
    assert!(distance("{icon:a} eats") > distance("eats"));
}

#[test]
fn the_options_of_a_long_offer_share_a_budget() {
    let script = format!(
        r#"{SCRIPT} fn picked(game, index) {{}}
        fn start(game) {{ game.offer("", lines(game) + lines(game), "picked"); }}"#
    );
    let words = picture_on(&start_toy(&toy("turns", "a", "", &script)), screen(800, 600, 1.0)).words();
    assert!(words.contains(&format!("{}...", "word ".repeat(16))) && !words.contains(&"word ".repeat(17)), "{words}");
}
