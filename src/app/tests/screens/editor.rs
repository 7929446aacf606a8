//! Tests the level editor's layout on screens of every size, and that clicks agree with what is drawn.

use crate::app::app::App;
use crate::app::input::{InputDevice, InputEvent};
use crate::app::testing::device_key;
use crate::app::tests::editing::{TWO_LEVELS, editor_on, editor_with, sokoban};
use crate::edit::cells_of;
use crate::testing::{Scratch, bundled, toy};
use crate::view::{Rect, SCREENS, Surface};
use crate::world::Cell;

/// Waka Waka's window, a small window, and 1366 by 768 with the interface at 200%.
const SMALL_WINDOWS: [(i32, i32, bool); 3] = [(448, 576, false), (800, 600, false), (683, 384, false)];
/// Three very small windows, and the smallest window with columns.
const TIGHT_SCREENS: [(i32, i32, bool); 4] =
    [(320, 568, false), (390, 430, false), (500, 390, false), (1000, 600, false)];
const DESKTOP: (i32, i32, bool) = SCREENS[2];
const BROKEN_MAZE: &str = "61111115\n2p77?772\n27611572\n277%7g72\n411111\n";

/// The usual sizes, all with a keyboard, because a touch screen has no editor.
fn usual_screens() -> impl Iterator<Item = (i32, i32, bool)> {
    SCREENS.into_iter().map(|(width, height, _)| (width, height, false)).chain(SMALL_WINDOWS)
}

fn bundled_editor(ruleset: &str) -> (Scratch, App) {
    let data = Scratch::with(&[]);
    let mut app = editor_on(&data, bundled(ruleset));
    app.context.notice.dismiss();
    (data, app)
}

/// A Waka Waka map of this size that is full of fruit.
fn large_maze(width: usize, height: usize) -> String {
    let row = |start: &str, middle: &str, end: &str| format!("{start}{}{end}\n", middle.repeat(width - 3));
    [row("61", "1", "5"), row("2p", "7", "2"), row("27", "7", "2").repeat(height - 3), row("41", "1", "3")].concat()
}

impl App {
    fn click_with(&mut self, button: &str, point: (i32, i32)) {
        self.handle(&InputEvent::MouseDown(device_key(button), point));
        self.handle(&InputEvent::Release(device_key(button)));
    }

    /// Clicks on the last text that has these words, without running frames or leaving the mouse there.
    fn click_text(&mut self, words: &str) {
        let point = self.position_of(words);
        self.click(point);
    }

    /// Opens the editor's tab with this label. Returns `false` if the window is so large that it has no tabs.
    fn open_editor_tab(&mut self, label: &str) -> bool {
        let has_tabs = self.draw().words().contains("Draw Edit");
        if has_tabs {
            self.click_text(label);
        }
        has_tabs
    }

    /// Every text that is drawn while the pane under a point is scrolled from its top to its bottom.
    fn words_scrolling_at(&mut self, point: (i32, i32)) -> String {
        self.handle(&InputEvent::MouseMove(Some(point)));
        self.handle(&InputEvent::Wheel(1000));
        let mut frames = vec![self.draw().words()];
        for _ in 0..50 {
            self.handle(&InputEvent::Wheel(-1));
            frames.push(self.draw().words());
        }
        self.handle(&InputEvent::Wheel(1000));
        self.handle(&InputEvent::MouseMove(None));
        frames.join(" ")
    }

    fn level_area(&mut self) -> Rect {
        self.draw();
        self.editor().unwrap().level_area()
    }
}

#[test]
fn a_maze_fits_every_screen() {
    let (_data, mut app) = bundled_editor("waka");
    for screen in usual_screens().chain(TIGHT_SCREENS) {
        app.use_screen(screen);
        app.assert_fits("editor-maze");
        let level = app.level_area();
        assert_eq!(level.overlap(app.context.surface().device_bounds()), level, "{screen:?}");
    }
}

#[test]
fn a_collection_fits_every_screen() {
    let (_data, mut app) = bundled_editor("sokoban");
    app.keys(". . Space");
    for screen in usual_screens().chain([TIGHT_SCREENS[0], TIGHT_SCREENS[3]]) {
        app.use_screen(screen);
        app.open_editor_tab("Levels");
        app.assert_shows("Level 3 of");
        app.assert_fits("editor-levels");
    }
}

#[test]
fn a_large_map_fits_every_screen() {
    let (_data, _, mut app) = editor_with("waka", &large_maze(120, 80));
    for screen in usual_screens() {
        app.use_screen(screen);
        app.open_editor_tab("Edit");
        app.assert_fits("editor-large");
    }
}

#[test]
fn errors_fit_every_screen() {
    let (_data, _, mut app) = editor_with("waka", BROKEN_MAZE);
    app.keys("N");
    for screen in usual_screens() {
        app.use_screen(screen);
        app.assert_shows("Error at 4,1: the ruleset");
        app.assert_fits("editor-errors");
    }
}

#[test]
fn warnings_a_selection_and_a_long_palette_fit_on_a_light_background() {
    let legend: String = ('c'..='z').map(|character| format!(r#""{character}": "{character}","#)).collect();
    let kinds: String = ('c'..='z').map(|name| format!(r#""{name}": (layer: "actors"),"#)).collect();
    let patch = format!(r##"window: (background: "#f4f0e0"), kinds: {{ {kinds} }}, map: (legend: {{ {legend} }})"##);
    let script = r#"fn decide(me, game) {}
        fn validate(game) { for b in game.all("b") { warn(b.cell, "this could be somewhere better"); } }"#;
    let pack = toy("turns", &format!("a.cd#~..xy {}", ["bbbbbbbbbb"; 6].join(" ")), &patch, script);
    let data = Scratch::with(&[]);
    let mut app = editor_on(&data, pack.load_options("toy"));
    app.keys("M S Space Right Up Space");
    for screen in [(390, 664, false), DESKTOP, SMALL_WINDOWS[1]] {
        app.use_screen(screen);
        app.assert_fits("editor-warnings");
    }
}

#[test]
fn the_palettes_of_other_games_fit() {
    for ruleset in ["waka-plus", "antarctic", "caves", "blast"] {
        let (_data, mut app) = bundled_editor(ruleset);
        app.use_screen(DESKTOP);
        app.assert_fits(&format!("editor-{ruleset}"));
    }
}

#[test]
fn the_help_fits_every_screen_and_names_only_the_device_in_use() {
    let (_data, mut app) = bundled_editor("waka");
    for screen in usual_screens() {
        app.use_screen(screen);
        app.tap("H");
        app.assert_fits("editor-help");
        let words = app.words_scrolling_at((100, 100));
        assert!(words.contains("Filled rectangle"), "{screen:?}");
        for key in ["Esc", "Click", "Wheel", "Ctrl+PageDown", "Space"] {
            assert!(words.contains(key), "{key} on {screen:?}");
        }
        app.click_text("Close");
        app.assert_not_shown("Close");
    }
    app.context.device = InputDevice::Pad;
    app.tap("H");
    app.assert_shows("Move the cursor D-pad");
    app.assert_not_shown("Ctrl");
}

#[test]
fn keys_scroll_a_help_that_is_too_long_and_any_other_key_closes_it() {
    let (_data, mut app) = bundled_editor("waka");
    app.use_screen(SMALL_WINDOWS[2]);
    app.tap("H");
    app.assert_not_shown("Cancel, or leave");
    app.tap("End");
    app.assert_shows("Cancel, or leave Esc");
    app.tap("Escape");
    app.assert_not_shown("The editor's keys");
    assert!(app.editor().is_some());
}

#[test]
fn every_button_can_be_reached_in_a_small_window() {
    let labels = "Clear,Undo,Redo,Select all,Cut,\
        Copy,Paste,−,Fit,+,Save,Play,Help,Narrower,Wider,Shorter,Taller,Type a size,Go to,Add,Duplicate,Delete,Move up,\
        Move down,Title,Ask a bot for its win rate,1 One,2 Two";
    let (_data, _, mut app) = sokoban(TWO_LEVELS);
    for screen in usual_screens().chain(TIGHT_SCREENS) {
        app.use_screen(screen);
        let mut words = app.draw().words();
        for tab in ["Draw", "Edit", "Levels", "Review"] {
            if app.open_editor_tab(tab) {
                let (x, y) = app.position_of("Draw");
                words += &app.words_scrolling_at((x, y + 50));
            }
        }
        assert!(words.contains("File") || words.contains("New Open Rename Save as"));
        for label in labels.split(',') {
            assert!(words.contains(label), "no `{label}` on {screen:?}");
        }
    }
}

#[test]
fn a_click_hits_the_cell_that_is_drawn_under_it_at_every_density() {
    // Every other cell is plain blue, so a picture shows where each cell ends.
    let patch = r##"kinds: { "b": (look: (tint: "#0000ff")) }"##;
    let pack = toy("turns", "b.b.b.b\n.b.b.b.\nb.b.b.b\n.b.b.b.\nb.b.b.b", patch, "fn decide(me, game) {}");
    let data = Scratch::with(&[]);
    let mut app = editor_on(&data, pack.load_options("toy"));
    for (density, keys) in [(1.0, "V"), (1.25, "V"), (1.25, "PageUp Shift+Right"), (3.0, "V"), (3.0, "PageDown")] {
        let surface = Surface::new((450.0 * density) as i32, (580.0 * density) as i32, density);
        app.context.host_surface = surface;
        app.keys(keys);
        let (level, editor) = (app.level_area(), app.editor().unwrap());
        let cell_size = level.width / 7;
        // The line of points crosses several borders between cells. The cursor is out of its way in the picture.
        let (start, corner) = (editor.middle_of(Cell::new(1, 1)), editor.middle_of(Cell::new(5, 1)));
        let length = editor.middle_of(Cell::new(3, 3)).0 - start.0;
        app.handle(&InputEvent::MouseMove(Some(corner)));
        let picture = app.picture();
        for point in (0..length).map(|step| (start.0 + step, start.1 + step * 2 / 3)) {
            app.click_with("MouseMiddle", point);
            let cell = app.editor().unwrap().cursor();
            let [x, y] = [point.0, point.1].map(|along| ((f64::from(along) + 0.5) * density) as i32);
            assert_eq!(cell, Cell::new((x - level.x) / cell_size, (y - level.y) / cell_size));
            let is_blue = picture.pixels[(y * picture.width + x) as usize][2] > 160;
            assert_eq!(is_blue, (cell.x + cell.y) % 2 == 0, "{point:?} at density {density} after {keys}");
        }
    }
}

#[test]
fn the_level_is_fitted_to_a_resized_window_unless_the_user_has_zoomed() {
    let (_data, mut app) = bundled_editor("waka");
    let cell_size_on = |app: &mut App, screen| {
        app.use_screen(screen);
        app.level_area().height / 36
    };
    assert_eq!(cell_size_on(&mut app, SCREENS[4]), 35);
    app.keys("Shift+Left");
    let fitted = cell_size_on(&mut app, DESKTOP);
    assert_eq!(fitted, 18);
    app.keys("PageUp");
    assert_eq!([cell_size_on(&mut app, DESKTOP), cell_size_on(&mut app, SMALL_WINDOWS[1])], [24, 24]);
    app.keys("V");
    assert!(cell_size_on(&mut app, SMALL_WINDOWS[1]) < fitted);
    app.keys("PageUp PageDown");
    assert_eq!(cell_size_on(&mut app, DESKTOP), fitted);
}

#[test]
fn the_wheel_zooms_around_the_pointer_on_the_board_and_scrolls_a_pane() {
    let (_data, mut app) = bundled_editor("waka-plus");
    app.use_screen(TIGHT_SCREENS[3]);
    let before = app.level_area();
    app.assert_not_shown("Single pieces");
    app.point_at("Ghost");
    app.handle(&InputEvent::Wheel(-8));
    app.assert_shows("Single pieces");
    assert_eq!(app.level_area(), before);
    app.keys("PageUp PageUp");
    let point = app.editor().unwrap().middle_of(Cell::new(10, 14));
    app.handle(&InputEvent::MouseMove(Some(point)));
    app.handle(&InputEvent::Wheel(2));
    assert!(app.level_area().width > 2 * before.width);
    app.click_with("MouseMiddle", point);
    assert_eq!(app.editor().unwrap().cursor(), Cell::new(10, 14));
}

#[test]
fn a_long_list_of_levels_follows_the_current_one_and_its_bar_can_be_dragged() {
    let levels: String = (1..=300).map(|number| format!("; Room {number}.\n#####\n#@$.#\n#####\n\n")).collect();
    let (_data, _, mut app) = sokoban(&levels);
    app.use_screen(DESKTOP);
    let (_, y) = app.position_of("Room 2.");
    app.handle(&InputEvent::MouseDown(device_key("MouseLeft"), (DESKTOP.0 - 6, y)));
    app.handle(&InputEvent::MouseMove(Some((600, DESKTOP.1))));
    app.handle(&InputEvent::Release(device_key("MouseLeft")));
    app.handle(&InputEvent::MouseMove(Some((DESKTOP.0 - 6, y))));
    app.click_text("Room 300.");
    app.assert_shows("Level 300 of 300");
    app.assert_not_shown("Room 280.");
    app.tap(&[","; 20].join(" "));
    app.assert_shows("Room 280.");
}

#[test]
fn a_click_on_a_problem_goes_to_its_cell() {
    let (_data, _, mut app) = editor_with("waka", BROKEN_MAZE);
    app.click_text("Error at 3,3");
    assert_eq!(app.editor().unwrap().cursor(), Cell::new(3, 3));
}

#[test]
fn keys_turn_to_the_tab_that_shows_their_effect() {
    let (_data, _, mut app) = editor_with("waka", "1111\n1p71\n1111");
    app.use_screen(SMALL_WINDOWS[0]);
    app.assert_shows("Ready to play");
    app.keys("W");
    app.assert_shows("bot won");
    app.keys("3");
    app.assert_shows("3 Fruit Collect");
}

#[test]
fn the_panel_under_the_board_folds_away_and_a_tab_brings_it_back() {
    let (_data, mut app) = bundled_editor("waka");
    app.use_screen(SMALL_WINDOWS[0]);
    let before = app.level_area();
    app.click_text("↓");
    app.assert_fits("editor-folded");
    assert!(app.level_area().height > before.height);
    app.click_text("Review");
    app.assert_shows("Ask a bot");
    assert_eq!(app.level_area(), before);
}

#[test]
fn an_absurd_window_breaks_nothing() {
    let (_data, _, mut app) = sokoban(&TWO_LEVELS.replace("One", &"Long ".repeat(2000)));
    for (width, height) in [(256, 256), (4000, 256), (256, 4000), (1, 1), (40, 3000)] {
        for device in [InputDevice::Keyboard, InputDevice::Pad] {
            app.context.host_surface = Surface::new(width, height, 1.0);
            app.context.device = device;
            for key in "PageUp Left N PageDown PageDown Tab H End Escape V".split(' ') {
                app.tap(key);
                app.draw();
            }
            assert_eq!(app.rows(), "######/#@$ .#/######");
        }
    }
}

#[test]
fn a_notice_names_a_button_since_a_pad_has_no_control_key() {
    let (_data, _, mut app) = sokoban(TWO_LEVELS);
    app.keys("Ctrl+Delete");
    app.assert_shows("Level 1 is deleted. Undo brings it back.");
}

#[test]
fn each_tool_has_an_icon_of_its_own_that_chooses_it() {
    let (_data, mut app) = bundled_editor("waka");
    app.use_screen(DESKTOP);
    let picture = app.picture();
    let mut icons: Vec<Vec<[u8; 4]>> = Vec::new();
    for label in ["Erase", "Line", "Rectangle", "Filled", "Pick", "Mirror"] {
        let point = app.position_of(label);
        let (x, y) = app.draw().targets.into_iter().find(|target| target.contains(point)).unwrap().centre();
        let cells = cells_of(Rect::new(x - 12, y - 22, 24, 24));
        let icon = cells.map(|pixel| picture.pixels[(pixel.y * picture.width + pixel.x) as usize]).collect();
        assert!(!icons.contains(&icon), "{label}");
        icons.push(icon);
    }
    app.click_text("Pick");
    app.assert_shows("picks from the board");
}

#[test]
fn the_right_column_folds_away_for_a_wide_level() {
    let (_data, _, mut app) = editor_with("waka", &large_maze(60, 20));
    app.use_screen(DESKTOP);
    let before = app.level_area();
    app.click_text("›");
    app.assert_fits("editor-wide");
    app.assert_shows("Ready to play");
    assert!(app.level_area().width >= before.width + 240);
    app.click_text("‹");
    assert_eq!(app.level_area(), before);
}

#[test]
fn the_file_dialogs_fit_every_screen() {
    let (_data, mut app) = bundled_editor("waka-plus");
    app.keys("Ctrl+S");
    for screen in SCREENS {
        app.use_screen(screen);
        for (keys, name) in [("F10", "editor-files"), ("Ctrl+O", "editor-open"), ("Ctrl+Shift+S", "editor-save-as")] {
            app.keys(keys);
            app.assert_fits(name);
            app.keys("Escape");
        }
    }
}
