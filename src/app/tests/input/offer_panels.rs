//! How offers are placed and styled, and that they fit every screen.

use crate::app::app::App;
use crate::app::testing::game;
use crate::app::tests::helpers::toy_game;
use crate::source::Report;
use crate::testing::{Scratch, toy};
use crate::view::{Rect, SCREENS};

const CARDS: &str = r#"["Fireball: burns every monster in sight", "Shield", "Two extra moves", "Skip"]"#;
const SMALL_SCREENS: [(i32, i32, bool); 3] = [(390, 430, true), (320, 568, true), (683, 384, false)];

/// Starts a game with a HUD that opens with an offer. `style` has the fields of `window.offer`, and `arguments` the
/// offer's title and options as a script writes them.
fn offering(style: &str, arguments: &str) -> (Scratch, App) {
    let hud = r#"hud: { "score": (side: "top", size: 2, text: "Score 120"), "go": (side: "bottom", button: "go") }"#;
    let script = format!(
        r#"fn decide(me, game) {{}} fn pick(game, index) {{}}
        fn repeated(text, count) {{ let all = ""; for n in 0..count {{ all += text; }} all }}
        fn numbered(text, count) {{ let all = []; for n in 1..=count {{ all.push(`${{text}} ${{n}}`); }} all }}
        fn start(game) {{ game.offer({arguments}, "pick", 0); }}"#
    );
    toy_game("turns", "..... ..... .....", &format!("{hud}, window: (offer: ({style}))"), &script)
}

/// The smallest rectangle around the close button and the options, which are the last targets of the frame.
fn buttons_area(app: &mut App, options: usize) -> Rect {
    let list = app.draw();
    let first = list.position_of("×").unwrap();
    let targets = list.targets.iter().skip_while(|target| !target.contains(first)).take(options + 1);
    targets.copied().reduce(Rect::union).unwrap()
}

#[test]
fn the_offer_of_a_bundled_game_fits_every_screen() {
    let pack = r#"(kinds: { "hero": (variables: (pack: ["potion", "potion", "fire_scroll"])) })"#;
    let data = Scratch::with(&[("rulesets/delve.patch.ron", pack)]);
    let mut app = game(&data, data.load_options("delve"), "");
    app.press_and_settle("F");
    for screen in SCREENS {
        app.use_screen(screen);
        app.assert_shows("Healing potion (2)");
        app.assert_fits("offer-delve");
    }
}

#[test]
fn rows_pages_and_speeches_fit_small_screens() {
    let light =
        r##"layout: "row", place: "centre", numbers: false, size: 2, background: "#f3e7c9", selection: "#8a3b2a""##;
    let speech = r#"repeated("The old keeper looks you up and down before he speaks. ", 5), ["Stay", "Ask", "Go"]"#;
    let offers = [
        ("row", light, format!(r#""Choose a card", {CARDS}"#)),
        ("pages", r#"place: "right""#, r#""What will you buy?", numbered("Potion of strength", 40)"#.to_owned()),
        ("speech", "", speech.to_owned()),
    ];
    for (name, style, arguments) in offers {
        let (_data, mut app) = offering(style, &arguments);
        for screen in SMALL_SCREENS.into_iter().chain([SCREENS[1], SCREENS[2]]) {
            app.use_screen(screen);
            app.assert_not_shown("…");
            app.assert_fits(&format!("offer-{name}"));
        }
    }
}

#[test]
fn text_stays_readable_whatever_the_colours() {
    let style = r##"background: "#777777", text: "#787878", border: "#777777", selection: "#76767680""##;
    let (_data, mut app) = offering(style, &format!(r#""Choose a card", {CARDS}"#));
    app.use_screen((390, 430, false));
    app.assert_fits("offer-grey");
}

#[test]
fn the_longest_texts_leave_every_button_on_the_screen() {
    let longest = r#"repeated("Words and words. ", 100), numbered(repeated("W", 199), 12)"#;
    for (style, arguments) in [("size: 4", longest), (r#"layout: "row", width: 220"#, longest), ("", r#""", ["", ""]"#)]
    {
        let (_data, mut app) = offering(style, arguments);
        for screen in [(256, 256, true), (4000, 256, true), (390, 430, true)] {
            app.use_screen(screen);
            let list = app.draw();
            let is_usable = |target: &Rect| target.overlap(list.bounds()) == *target && target.height >= 44;
            assert!(list.targets.iter().rev().take(2).all(is_usable), "{style} {screen:?}: {:?}", list.targets);
        }
        app.assert_fits("offer-longest");
    }
}

#[test]
fn an_offer_goes_where_its_style_says_at_its_width() {
    let area = |place: &str| {
        let (_data, mut app) = offering(&format!(r#"place: "{place}", width: 324"#), r#""Well?", ["Yes", "No"]"#);
        let area = buttons_area(&mut app, 2);
        assert_eq!(area.overlap(app.layout().area()), area, "{place}");
        area
    };
    let [top, bottom, left, right, centre] = ["top", "bottom", "left", "right", "centre"].map(area);
    assert_eq!([top.x, bottom.x, centre.width], [centre.x, centre.x, 300]);
    assert_eq!([left.y, right.y], [centre.y; 2]);
    assert!(top.y + 50 < centre.y && centre.y + 50 < bottom.y);
    assert!(left.x + 50 < centre.x && centre.x + 50 < right.x);
    assert_eq!(area("auto"), bottom);
}

#[test]
fn an_offer_leaves_the_board_and_the_hud_in_view_where_the_screen_has_room() {
    let (tall, wide) = ((390, 1200, false), (2000, 500, false));
    for (place, screen) in [("top", tall), ("bottom", tall), ("auto", tall), ("left", wide), ("right", wide)] {
        let (_data, mut app) = offering(&format!(r#"place: "{place}""#), r#""Well?", ["Yes", "No"]"#);
        app.use_screen(screen);
        let (buttons, board) = (buttons_area(&mut app, 2), app.layout().area());
        let is_on_its_side = match place {
            "top" => buttons.bottom() < app.position_of("Score 120").1,
            "left" => buttons.right() < board.x,
            "right" => buttons.x > board.right(),
            _ => buttons.y > app.position_of("Go").1,
        };
        assert!(is_on_its_side, "{place}: {buttons:?} beside {board:?}");
        app.assert_fits(&format!("offer-beside-{place}"));
    }
}

#[test]
fn numbers_can_be_hidden_and_their_keys_still_answer() {
    let (_data, mut app) = offering("numbers: false", r#""Well?", ["Yes", "No"]"#);
    app.assert_shows("Well? × Yes No");
    app.press("2");
    assert_eq!(app.tick(), 1);
}

#[test]
fn the_key_hints_name_the_arrows_that_move_along_the_options() {
    for (layout, hint) in [("row", "←/→ choose"), ("column", "↑/↓ choose")] {
        let (_data, mut app) = offering(&format!(r#"layout: "{layout}""#), r#""Well?", ["Yes", "No"]"#);
        app.assert_shows(hint);
    }
}

#[test]
fn each_wrong_field_of_the_style_is_reported_at_its_place() {
    let patch = "window: (offer: (\nplace: \"middle\",\nwidth: 10,\nselected: \"red\"))";
    let data = toy("turns", "b", patch, "fn decide(me, game) {}");
    let mut report = Report::default();
    assert!(data.load_options("toy").load(&mut report).is_err());
    let text = report.to_string();
    for expected in ["toy.patch.ron:2:8", "toy.patch.ron:3:8", "toy.patch.ron:4:1", "`selection`"] {
        assert!(text.contains(expected), "no `{expected}` in: {text}");
    }
}
