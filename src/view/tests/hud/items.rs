//! What each type of HUD item shows, and which items `check` finds to be cut off.

use crate::batch::check_pack;
use crate::pack::Colour;
use crate::play::Play;
use crate::source::Report;
use crate::testing::{Scratch, load_from, play_words, start_toy, toy};
use crate::view::board::Camera;
use crate::view::raster::{DrawItem, DrawList, Rasteriser, Surface};
use crate::view::scene::{FrameLayout, FrameRequest, Scene};
use crate::view::tests::helpers::load_assets;

const FIELDS: &str = r#"
    variables: (
        yes: true, no: false, empty: [], bag: ["rope", "key", "map"], stock: { "gold": 7, "wood": 12 },
        party: [(name: "Ada", hp: 12), (name: "Bo", hp: 3)],
    ),
    settings: { "on": (default: true), "off": (default: false), "half": (default: 0.5), "waves": (default: [4, 5]) }"#;
const SCRIPT: &str = r#"fn decide(me, game) {} fn end_tick(game) { game.count += 1; }
    fn nothing(game) {} fn is_odd(game) { game.count % 2 == 1 } fn fails(game) { throw "called" }
    fn things(game) { [game.first("a"), game.first("a").kind, (), 5] } fn grid(game) { [[1, "a"], [22]] }
    fn third(game) { 1.0 / 3 } fn long_text(game) { if game.count >= 30 { "a text that has grown" } else { "a" } }"#;

fn game_with(items: &str) -> Scratch {
    toy("turns", "a", &format!("{FIELDS},\nhud: {{\n{items} }}"), SCRIPT)
}

fn draw(play: &Play) -> (FrameLayout, DrawList) {
    let assets = load_assets(play);
    let (frame, output) = FrameLayout::new(play.game(), &assets, &FrameRequest::new(Surface::new(800, 600, 1.0)));
    output.result.unwrap();
    let list = Scene::new(play.game(), &assets, &frame, &Camera::default(), 1.0).picture().result.unwrap();
    (frame, list)
}

/// The texts that one item on the left of the board shows.
fn texts_of(fields: &str) -> String {
    let (_, list) = draw(&start_toy(&game_with(&format!(r#""it": (side: "left", {fields})"#))));
    list.items.iter().filter_map(DrawItem::text).collect::<Vec<_>>().join("|")
}

fn check(items: &str) -> Report {
    let mut report = Report::default();
    _ = check_pack(&game_with(items).load_options("toy"), 0, &mut report);
    report.diagnostics.retain(|found| !found.message.contains("nothing uses it"));
    report
}

#[test]
fn a_value_can_be_a_table_of_conditions_and_a_placeholder_can_be_a_kinds_data() {
    let shows = |when: &str| {
        let item = format!(r#""it": (side: "left", text: "costs {{b.cost}}", when: {when})"#);
        let patch = format!(r#"{FIELDS}, kinds: {{ "b": (data: (cost: 3)) }}, hud: {{ {item} }}"#);
        draw(&start_toy(&toy("turns", "a", &patch, SCRIPT))).1.words().contains("costs 3")
    };
    for when in ["(yes: true, count: 0)", r#"(bag: (at_least: "b.cost"))"#, "(is_odd: false)", r#"{ "a.n": [0, 1] }"#] {
        assert!(shows(when), "{when}");
    }
    for when in ["(yes: true, count: 1)", r#"(bag: (above: "b.cost"))"#, "(is_odd: true)", r#"{ "b.n": (below: 1) }"#] {
        assert!(!shows(when), "{when}");
    }
    let report = check(r#""it": (side: "left", text: "a", when: (yess: true))"#);
    assert!(report.errors().any(|error| error.message.contains("`yess`")));
}

#[test]
fn when_takes_a_variable_a_setting_a_placeholder_or_a_function() {
    for condition in ["true", "2", "'yes'", "'bag'", "'on'", "'half'", "'count:a'", "'things'"] {
        assert_eq!(
            texts_of(&format!(r#"text: "shown", when: {}"#, condition.replace('\'', "\""))),
            "shown",
            "{condition}"
        );
    }
    for condition in ["false", "0", "'no'", "'empty'", "'log'", "'off'", "'count:b'", "'b.n'", "'nothing'", "'is_odd'"]
    {
        assert_eq!(texts_of(&format!(r#"from: "fails", when: {}"#, condition.replace('\'', "\""))), "", "{condition}");
    }
}

#[test]
fn a_panel_that_is_hidden_or_has_nothing_to_show_takes_no_room() {
    let items = r#""odd": (side: "left", layout: "column", when: "is_odd"), "text": (in: "odd", text: "odd"),
        "box": (side: "right", layout: "column", width: 100, background: "red"), "none": (in: "box", list: "empty")"#;
    let scratch = game_with(items);
    let mut play = start_toy(&scratch);
    assert_eq!(draw(&play).0.stage.width, 800);
    play_words(&mut play, "go");
    let (frame, list) = draw(&play);
    assert!(list.words() == "odd" && frame.stage.x > 0 && frame.stage.right() == 800);

    let emptied = Scratch::with(&[("rulesets/toy.patch.ron", r#"(hud: { "none": None })"#)]);
    let mut options = scratch.load_options("toy");
    options.mods.push(emptied.path().to_owned());
    assert_eq!(draw(&Play::start(&load_from(&options), 0).result.unwrap()).0.stage.width, 800);
}

#[test]
fn a_bar_is_filled_by_its_share_of_the_maximum() {
    for (value, max, expected) in [
        ("1", "4", 25),
        (r#""bag""#, "6", 50),
        ("9", r#""count:a""#, 100),
        ("-5", "4", 0),
        ("5", "0", 0),
        ("1", "9223372036854775807", 1),
    ] {
        let item = format!(
            r##""it": (side: "left", bar: {value}, max: {max}, width: 100, corner_radius: 0, colour: "#ff0001")"##
        );
        let image = Rasteriser::default().paint(&draw(&start_toy(&game_with(&item))).1);
        let filled = |row: &[[u8; 4]]| row.iter().filter(|&&pixel| Colour(pixel) == Colour::hex(0xff0001)).count();
        assert_eq!(image.pixels.chunks(image.width as usize).map(filled).max(), Some(expected), "{value} of {max}");
    }
    assert_eq!(texts_of(r#"bar: 1, max: 4, text: "{count} left""#), "0 left");
}

#[test]
fn a_list_shows_a_line_for_each_item_and_counts_those_that_do_not_fit() {
    for (fields, expected) in [
        (r#"list: "bag""#, "rope|key|map"),
        (r#"list: "bag", lines: 3"#, "rope|key|map"),
        (r#"list: "bag", lines: 2"#, "rope|+2"),
        (r#"list: "bag", lines: 1"#, "rope +2"),
        (r#"list: "stock""#, "gold: 7|wood: 12"),
        (r#"list: "waves""#, "4|5"),
        (r#"list: "things""#, "A|A|5"),
        (r#"list: "nothing""#, ""),
    ] {
        assert_eq!(texts_of(fields), expected, "{fields}");
    }
}

#[test]
fn a_table_takes_rows_that_are_lists_tables_or_single_values() {
    for (fields, expected) in [
        (r#"table: "party", columns: { "name": "Name", "hp": "Health" }"#, "Name|Health|Ada|12|Bo|3"),
        (r#"table: "party", columns: { "hp": "", "missing": "" }"#, "12|3"),
        (r#"table: "party""#, "12|Ada|3|Bo"),
        (r#"table: "stock", columns: { "what": "Good", "amount": "Stock" }"#, "Good|Stock|gold|7|wood|12"),
        (r#"table: "grid""#, "1|a|22"),
        (r#"table: "bag", lines: 2"#, "rope|+2"),
        (r#"table: "bag", lines: 1"#, "rope"),
        (r#"table: "empty", columns: { "name": "Name" }"#, ""),
    ] {
        assert_eq!(texts_of(fields), expected, "{fields}");
    }
}

#[test]
fn a_disabled_button_still_shows_that_it_is_selected() {
    for is_selected in [false, true] {
        let button = format!(r#""go": (side: "top", button: "go", enabled: false, selected: {is_selected})"#);
        let play = start_toy(&game_with(&button));
        let (frame, list) = draw(&play);
        let (area, image) = (frame.hud.buttons().next().unwrap().area, Rasteriser::default().paint(&list));
        let border = Colour(image.pixels[(area.centre().1 * image.width + area.x) as usize]);
        assert_eq!(border == play.game().rules().presentation.window.accent, is_selected);
    }
}

#[test]
fn a_button_is_named_after_its_action_and_follows_its_conditions() {
    let items = r#""go": (side: "top", button: "go", selected: "is_odd"),
        "stop": (side: "top", button: "stop", text: "Halt {count}", enabled: "is_odd"),
        "hidden": (side: "top", button: "go", when: false)"#;
    let mut play = start_toy(&game_with(items));
    let state = |play: &Play| {
        let (frame, list) = draw(play);
        let buttons = frame.hud.buttons().map(|button| (button.action.index(), button.is_enabled));
        let (go, image) = (frame.hud.buttons().next().unwrap().area, Rasteriser::default().paint(&list));
        let fill = Colour(image.pixels[(go.centre().1 * image.width + go.x + 4) as usize]);
        (list.words(), Vec::from_iter(buttons), fill == play.game().rules().presentation.window.accent)
    };
    assert_eq!(state(&play), ("Go Halt 0".into(), vec![(0, true), (1, false)], false));
    play_words(&mut play, "go");
    assert_eq!(state(&play), ("Go Halt 1".into(), vec![(0, true), (1, true)], true));
}

#[test]
fn a_function_that_returns_a_fraction_is_told_to_round_it() {
    let report = check(r#""it": (side: "top", bar: "third", max: 1)"#).to_string();
    assert!(report.contains("the HUD takes whole numbers") && report.contains("toy.rhai:4:"), "{report}");
}

#[test]
fn check_warns_once_at_each_item_that_runs_off_the_canvas() {
    for (fields, expected) in [
        (r#"x: 400, y: 8, size: 2, text: "This runs off the window""#, "runs 206 pixels past the right edge"),
        (r#"x: 900, y: 900, text: "never seen""#, "lies outside the window"),
        (r#"x: 10, align: "right", text: "left""#, "runs 14 pixels past the left edge"),
        (r#"y: 460, width: 30, text: "one two three""#, "runs 14 pixels past the bottom edge"),
        (r#"y: 450, log: "bag""#, "runs 16 pixels past the bottom edge"),
        (r#"x: 450, icons: "common/gem.png", width: 16, count: "count""#, "past the right edge"),
        (r#"x: 400, plot: { "count": "red" }"#, "runs 120 pixels past the right edge"),
        (r#"x: 400, from: "long_text""#, "past the right edge"),
    ] {
        let report = check(&format!(r#""fine": (x: 0, text: "fine"), "it": ({fields})"#));
        let [warning] = &report.diagnostics[..] else { panic!("{fields}: {report}") };
        assert!(!warning.is_error && warning.message.contains(expected), "{fields}: {report}");
        assert_eq!(warning.span.as_ref().unwrap().text(), format!("({fields})"));
    }
    for fields in [
        r#"x: 456, y: 470, text: "edge""#,
        r#"x: 480, align: "right", text: "edge""#,
        r#"x: 400, width: 300, text: "short""#,
        r#"x: 400, width: 72, text: "a long text that wraps""#,
    ] {
        assert_eq!(check(&format!(r#""it": ({fields})"#)).to_string(), "", "{fields}");
    }
}

#[test]
fn check_warns_at_the_first_item_of_a_side_that_does_not_fit_a_phone() {
    let buttons = |count: usize| {
        let button = |index| format!(r#""b{index}": (in: "menu", button: "go", height: 50, text: "{index}"),"#);
        format!(r#""menu": (side: "top", layout: "column", gap: 0), {}"#, (0..count).map(button).collect::<String>())
    };
    assert_eq!(check(&buttons(5)).to_string(), "");
    for items in [buttons(30), r#""it": (side: "top", image: "common/gem.png", width: 500, height: 20)"#.to_owned()] {
        let report = check(&items);
        let [warning] = &report.diagnostics[..] else { panic!("{report}") };
        assert!(warning.message.contains("cut off on a phone of 390 by 664"), "{report}");
    }
}
