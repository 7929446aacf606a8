//! A small game with a screen of each sort.

use crate::app::app::App;
use crate::app::tests::helpers::toy_game;
use crate::testing::Scratch;

pub const THREE_LEVELS: &str = "a  a.  a..";

/// The key G counts: the second press shows a sign, and the fourth wins. The key S loses.
pub const SCRIPT: &str = r#"
    fn decide(me, game) {}
    fn start(game) { game.count = 0; }
    fn press(game) {
        if game.pressed("stop") { game.lose("stopped"); return; }
        game.count += 1;
        if game.count == 2 { game.emit("sign"); }
        if game.count == 4 { game.win("counted"); }
    }"#;

pub const SCREENS: &str = r#"
    on_press: "press",
    events: { "sign": (screen: "sign") },
    screens: {
        "title": (on: "title", items: { "logo": (text: "FROST") }),
        "intro": (on: "before_level", items: { "text": (text: "Entering {level}") }),
        "sign": (items: { "text": (text: "Beware at {count}") }),
        "praise": (on: "after_level", items: { "text": (text: "Cleared {level} with {count}") }),
        "end": (on: "ending", items: { "text": (text: "The end") }),
        "over": (on: "lost", items: { "text": (text: "Too bad") }),
    }"#;

/// Opens the game on its title. `fields` are added to its ruleset.
pub fn story(clock: &str, map: &str, fields: &str) -> (Scratch, App) {
    toy_game(clock, map, &format!("{SCREENS}, {fields}"), SCRIPT)
}

/// Opens a game of three separate levels, and passes its opening screens.
pub fn story_in_play() -> (Scratch, App) {
    let (data, mut app) = story("turns", THREE_LEVELS, "map: (levels: ())");
    app.tap("X X");
    (data, app)
}

impl App {
    /// Waits for a screen with these words, and passes it.
    #[track_caller]
    pub fn pass_screen(&mut self, words: &str) {
        self.run(90);
        self.assert_shows(words);
        self.assert_shows("Press any key");
        self.tap("X");
    }

    #[track_caller]
    pub fn assert_no_screen_comes(&mut self) {
        self.run(90);
        self.assert_not_shown("Press any key");
    }
}
