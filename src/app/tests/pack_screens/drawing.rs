//! How screens look: their layout, animation, reloading and errors.

use super::helpers::{SCREENS as STORY_SCREENS, story};
use crate::app::app::App;
use crate::app::tests::helpers::toy_game;
use crate::pack::Image;
use crate::testing::Scratch;
use crate::view::{DrawItem, SCREENS};

const SPRITES: &str = r##"
    sprites: { "ghost": (
        palette: { "r": "#ff4040", "w": "white", "b": "#2040ff" },
        rows: ["..rrrr.. ..rrrr..", ".rrrrrr. .rrrrrr.", "rwwrrwwr rwwrrwwr", "rwbrrwbr rbwrrbwr",
               "rrrrrrrr rrrrrrrr", "rrrrrrrr rrrrrrrr", "rrrrrrrr rrrrrrrr", "r.rr.rr. .rr.rr.r"],
    ) },
    kinds: { "b": (look: (frames: "ghost", only_when_moving: true)) }"##;

/// Opens a game on a title with these fields.
fn title(fields: &str) -> (Scratch, App) {
    let patch = format!(r#"{SPRITES}, variables: (stars: 3), screens: {{ "title": (on: "title", {fields}) }}"#);
    toy_game("turns", "b", &patch, "fn decide(me, game) {}")
}

fn picture_after(frames: usize, app: &mut App) -> Vec<[u8; 4]> {
    app.run(frames);
    let Image { pixels, .. } = app.picture();
    pixels
}

#[test]
fn a_row_of_icons_is_enlarged_and_spaced() {
    let (_data, mut app) = title(r#"items: { "stars": (icons: "ghost", count: "stars") }"#);
    app.run(60);
    let rect_of = |item: &DrawItem| if let DrawItem::Sprite(_, rect, _) = item { Some(*rect) } else { None };
    let icons: Vec<_> = app.draw().items.iter().filter_map(rect_of).collect();
    let [.., second, third] = icons[..] else { panic!("{icons:?}") };
    assert!(third.width >= 40 && third.y == second.y && third.x > second.right(), "{icons:?}");
}

#[test]
fn screens_fit_every_size_of_window() {
    let crowded = r##""title": (on: "title", backdrop: (frames: "ghost", opacity: 0.08, scale: 0.5), items: {
        "record": (side: "top", text: "BEST {best}"),
        "logo": (text: "EXTRAORDINARY EXPEDITION"),
        "ghost": (image: "ghost"),
        "cast": (layout: "row"),
        "one": (in: "cast", text: "{icon:b} Shade", size: 2), "two": (in: "cast", text: "{icon:b} Wisp", size: 2),
        "crew": (table: "crew", background: "#202838"),
        "credit": (side: "bottom", text: "Made with Gridling"),
    })"##;
    let message = r#""hint": (on: "before_level", items: {
        "text": (text: "Ice is slippery. Once you slide, only a wall or a rock stops you, so look before you leap."),
    })"#;
    let pixel = r#""title": (on: "title", pixel_font: true, items: {
        "logo": (text: "WAKA ARCADE"), "ghost": (image: "ghost"),
    })"#;
    let on_canvas = r#"hud: { "count": (x: 8, y: 8, text: "COUNT {count}") },"#;
    let plain = r#""title": (on: "title")"#;
    let cases = [("plain", plain, ""), ("crowded", crowded, ""), ("message", message, ""), ("pixel", pixel, on_canvas)];
    for (name, screen, hud) in cases {
        let patch = format!(
            r#"title: "Frost", description: "Slide over the ice, and find every gem.", {SPRITES}, {hud}
            variables: (crew: [["Ada", 900], ["Bo", 750], ["Cy", 400], ["Di", 120], ["Ed", 80]]),
            screens: {{ {screen} }}"#
        );
        let (_data, mut app) = toy_game("turns", "##### #a.b# #####", &patch, "fn decide(me, game) {}");
        app.run(20);
        for screen in SCREENS {
            app.use_screen(screen);
            app.assert_shows(if screen.2 { "Tap to" } else { "Press any key to" });
            app.assert_fits(&format!("pack-screen-{name}"));
        }
    }
}

#[test]
fn a_long_word_shrinks_instead_of_breaking() {
    let (_data, mut app) = title(r#"items: { "logo": (text: "EXTRAORDINARY", size: 8) }"#);
    app.use_screen(SCREENS[0]);
    app.assert_shows("EXTRAORDINARY");
}

#[test]
fn pixel_art_is_enlarged_by_a_whole_factor() {
    for (fields, least) in [("", 32), (", scale: 30", 100)] {
        let (_data, mut app) = title(&format!(r#"items: {{ "ghost": (image: "ghost"{fields}) }}"#));
        for screen in SCREENS {
            app.use_screen(screen);
            let side = app.draw().largest_sprite();
            assert!(side % 8 == 0 && side >= least, "{side} on {screen:?}");
        }
    }
}

#[test]
fn images_icons_and_backdrops_play_their_frames() {
    let cases = [
        r#"items: { "x": (image: "ghost") }"#,
        r#"items: { "x": (text: "{icon:b}") }"#,
        r#"backdrop: (frames: "ghost")"#,
    ];
    for fields in cases {
        let (_data, mut app) = title(fields);
        let [first, second, third] = [16, 8, 8].map(|frames| picture_after(frames, &mut app));
        assert!(first != second && first == third, "{fields}");
    }
}

#[test]
fn items_appear_blink_and_go_with_their_panels_while_the_others_stay_in_place() {
    let (_data, mut app) = title(
        r#"prompt: false, items: {
            "a": (text: "Always"), "panel": (layout: "row", after: 30, until: 100), "b": (in: "panel", text: "Late"),
            "c": (text: "Blink", blink: true),
        }"#,
    );
    let place = app.position_of("Always");
    for (frames, words) in [(29, "Always Blink"), (1, "Always Late Blink"), (15, "Always Late"), (90, "Always Blink")] {
        app.run(frames);
        assert_eq!((app.draw().words().as_str(), app.position_of("Always")), (words, place));
    }
}

#[test]
fn an_item_travels_across_the_screen_or_slides_to_its_place() {
    let (_data, mut app) = title(
        r#"items: {
            "still": (text: "Here", size: 1), "slides": (text: "Hare", slide: "left", lasts: 40),
            "once": (text: "Once", travel: "right", lasts: 100),
            "again": (text: "Again", travel: "up", lasts: 100, repeat: true),
        }"#,
    );
    app.run(20);
    let [slides, once, again] = ["Hare", "Once", "Again"].map(|words| app.position_of(words));
    app.run(60);
    assert!(app.position_of("Hare").0 < slides.0 && app.position_of("Hare").0.abs_diff(app.position_of("Here").0) < 3);
    assert!(app.position_of("Once").0 > once.0 + 100 && app.position_of("Once").1 == once.1);
    assert!(app.position_of("Again").1 < again.1);
    app.run(40);
    app.assert_not_shown("Once");
    assert_eq!(app.position_of("Again"), again);
}

#[test]
fn a_screen_fades_in_and_its_effect_flashes_and_shakes_unless_that_is_switched_off() {
    let items = r#"items: { "logo": (text: "BOOM") }"#;
    let (_data, mut calm) = title(items);
    let (fading, settled) = (picture_after(2, &mut calm), picture_after(12, &mut calm));
    assert!(fading != settled);
    for (effect, is_motion) in
        [(r#"flash: "white""#, true), ("shake: 16", true), (r#"look: (frames: "ghost"), lasts: 40"#, false)]
    {
        let (_data, mut app) = title(&format!("effect: ({effect}), {items}"));
        assert!(picture_after(14, &mut app) != settled, "{effect}");
        app.context.preferences.shake_and_flash = false;
        assert_eq!(picture_after(0, &mut app) == settled, is_motion, "{effect}");
        app.context.preferences.shake_and_flash = true;
        assert!(picture_after(40, &mut app) == settled, "{effect}");
    }
}

#[test]
fn the_board_shows_through_a_background_that_is_not_opaque() {
    let middle = |background: &str| {
        let (_data, mut app) = title(&format!(r#"background: "{background}", items: {{}}"#));
        let picture = app.picture();
        picture.pixels[(picture.height / 2 * picture.width + picture.width / 2) as usize]
    };
    assert_eq!(middle("#000080"), [0, 0, 128, 255]);
    assert_ne!(middle("#00008080"), [0, 0, 64, 255]);
}

#[test]
fn an_edit_changes_the_screen_that_is_showing_and_an_error_is_shown_over_it() {
    let (data, mut app) = story("turns", "a", "");
    let edit = |old: &str, new: &str, app: &mut App| {
        data.write("rulesets/toy.patch.ron", format!("({})", STORY_SCREENS.replace(old, new)));
        app.reload_changed_files();
    };
    edit("FROST", "THAW", &mut app);
    app.assert_shows("THAW");
    data.write("scripts/toy/broken.rhai", "fn broken(game) { 1 / game.count }");
    edit(r#"text: "FROST""#, r#"from: "broken""#, &mut app);
    app.draw();
    app.assert_shows("Division by zero");
    edit("FROST", "FIXED", &mut app);
    app.assert_shows("FIXED");
    app.assert_not_shown("Division by zero");
    edit(r#""title": (on"#, r#""renamed": (on"#, &mut app);
    app.run(1);
    app.assert_shows("Entering");
}
