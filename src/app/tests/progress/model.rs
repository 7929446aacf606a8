//! A property test: two windows or tabs use one store at random, and a model says which games must survive.
//!
//! The model knows nothing of files. To it, a game is a list of moves. Once saved, a game must survive until a window
//! that had it open saves other moves, or plays it to its end and leaves. A long history must survive even if the
//! player rewinds it and makes other moves.

use std::sync::Arc;

use proptest::prelude::*;

use super::helpers::continued;
use crate::app::app::App;
use crate::app::input::InputEvent;
use crate::app::testing::{MemoryDisk, game_on, signal_changed_files};
use crate::play::{LoadOptions, Platform, Play, Saves, Store};
use crate::testing::{load_from, no_deadline, seeded, slow_platform, test_platform, variable};

const SCRIPT: &str = "mods/m/scripts/a/a.rhai";
/// Enough frames for a slow machine to rebuild a history. With this number, each autosave falls at the end of a step.
const FRAMES_PER_STEP: usize = 200;
const STEPS_PER_AUTOSAVE: usize = 3;
/// A history is kept as an earlier game when a new move discards at least this many of its turns.
const LONG_HISTORY_TURNS: usize = 20;

/// A game that appends the letter of each move to the variable `trail`. The move `l` ends it.
const RULESET: &str = r#"(
    clock: "turns", title: "Trail", board: (width: 1, height: 1), variables: (trail: ""),
    layers: { "actors": 0 }, kinds: { "walker": (layer: "actors", player: 1, on_press: "walk") },
    actions: { "j": (keys: "J"), "k": (keys: "K"), "l": (keys: "L") },
)"#;
const RULES: &str = r#"
    fn start(game) { game.create("walker", game.cell(0, 0)); }
    fn walk(me, game) {
        for key in ["j", "k", "l"] { if me.pressed(key) { game.trail += key; } }
        if me.pressed("l") { game.win("over"); }
    }
"#;

#[derive(Clone, Copy, Debug, PartialEq)]
enum ModelKey {
    Move(char),
    Undo,
    Redo,
    Home,
    End,
}

/// One thing that the player or the system does to a window.
#[derive(Clone, Debug)]
enum Step {
    /// Keys with no frame between them, so that on a slow machine they arrive during a jump through the history.
    Keys(Vec<ModelKey>),
    Restart,
    Reload,
    Wait,
    /// The player looks at another tab and comes back.
    Hide,
    Quit,
    /// The browser reports that the tab is closing and that it is hidden, in either order.
    CloseTab {
        is_hidden_first: bool,
    },
    Kill,
    Continue,
    NewGame,
}

/// Generates runs of steps, each with the index of the window that it is for.
fn steps() -> impl Strategy<Value = Vec<(usize, Vec<Step>)>> {
    let key = prop_oneof![
        12 => prop::sample::select(&['j', 'k']).prop_map(ModelKey::Move),
        1 => Just(ModelKey::Move('l')),
        4 => Just(ModelKey::Undo),
        5 => prop::sample::select(&[ModelKey::Redo, ModelKey::Home, ModelKey::End]),
    ];
    let burst = prop::collection::vec(key.clone(), 2..8).prop_map(Step::Keys);
    let step = prop_oneof![
        9 => prop::collection::vec(key, 1).prop_map(Step::Keys),
        5 => burst.clone(),
        4 => Just(Step::Continue),
        6 => prop::sample::select(&[Step::Restart, Step::Reload, Step::Wait, Step::Quit, Step::Kill, Step::NewGame]),
        1 => Just(Step::Hide),
        2 => any::<bool>().prop_map(|is_hidden_first| Step::CloseTab { is_hidden_first }),
        1 => Just(Step::Keys(vec![ModelKey::Move('j'); LONG_HISTORY_TURNS])),
        1 => Just(Step::Keys(vec![ModelKey::Move('l')])),
    ];
    // Jumps are slow only just after a game is continued, which chance alone would seldom hit.
    let run = prop_oneof![
        10 => step.prop_map(|step| vec![step]),
        1 => burst.prop_map(|burst| vec![Step::Quit, Step::Continue, burst]),
    ];
    prop::collection::vec((0..2_usize, run), 0..70)
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct ModelGame {
    moves: String,
    tick: usize,
}

impl ModelGame {
    fn of(play: &mut Play) -> ModelGame {
        let tick = play.tick() as usize;
        play.seek(0, &no_deadline()).result.unwrap();
        assert_eq!(play.tick(), 0, "the history does not reach back to the start");
        play.seek(u64::MAX, &no_deadline()).result.unwrap();
        ModelGame { moves: variable(play, "trail"), tick }
    }

    fn is_over(&self) -> bool {
        self.moves[..self.tick].ends_with('l')
    }
}

/// A running app, and what the model expects of it.
struct Window {
    app: App,
    game: ModelGame,
    /// The moves as they were when this window last read or wrote them.
    saved_moves: String,
    /// Whether the player has made a move since `saved_moves` was last set.
    has_moved: bool,
    /// Whether the player has made a move since the game came on screen or was reloaded.
    has_played: bool,
    /// The game from before the latest restart in this window.
    before_restart: Option<ModelGame>,
    steps: usize,
    /// The moves of the latest ending that the keys reached, which is saved at once.
    ending: Option<String>,
    /// The long histories that the player has rewound and then replaced with other moves.
    overwritten: Vec<String>,
}

impl Window {
    fn new(app: App, game: ModelGame) -> Window {
        Window {
            app,
            saved_moves: game.moves.clone(),
            game,
            has_moved: false,
            has_played: false,
            before_restart: None,
            steps: 0,
            ending: None,
            overwritten: Vec::new(),
        }
    }

    fn press(&mut self, key: ModelKey) {
        let tick = self.game.tick;
        let end = self.game.moves.len();
        match key {
            ModelKey::Move(letter) if self.game.is_over() => self.app.tap(&letter.to_string()),
            ModelKey::Move(letter) => {
                if end - tick >= LONG_HISTORY_TURNS {
                    self.overwritten.push(self.game.moves.clone());
                }
                self.game.moves.replace_range(tick.., &letter.to_string());
                self.has_moved = true;
                self.has_played = true;
                self.go_to(&letter.to_string(), tick + 1);
            }
            // At tick 0 the key might undo a restart, which `undo_restart` models.
            ModelKey::Undo if tick == 0 => {}
            ModelKey::Undo => self.go_to("Z", tick - 1),
            ModelKey::Redo => self.go_to("X", end.min(tick + 1)),
            ModelKey::Home => self.go_to("Home", 0),
            ModelKey::End => self.go_to("End", end),
        }
    }

    fn go_to(&mut self, key: &str, tick: usize) {
        self.app.tap(key);
        let has_ended_now = !self.game.moves[..self.game.tick.min(self.game.moves.len())].ends_with('l') || key == "l";
        self.game.tick = tick;
        if has_ended_now && self.game.is_over() && key != "End" {
            self.ending = Some(self.game.moves.clone());
        }
    }
}

/// One store, the windows that are open on it, and the moves of each game that must be among its saves.
struct ModelHost {
    memory: Arc<MemoryDisk>,
    platform: Platform,
    windows: [Option<Window>; 2],
    must_survive: Vec<String>,
    edits: usize,
}

impl ModelHost {
    fn new(platform: Platform) -> ModelHost {
        let memory = Arc::new(MemoryDisk::default());
        memory.write("mods/m/rulesets/a.ron", RULESET).unwrap();
        memory.write(SCRIPT, RULES).unwrap();
        memory.write("settings.json", r#"{"mods": ["m"]}"#).unwrap();
        let platform = Platform { user_files: memory.clone(), ..platform };
        ModelHost { memory, platform, windows: [None, None], must_survive: Vec::new(), edits: 0 }
    }

    fn load_options(&self) -> LoadOptions {
        LoadOptions { mods: vec!["mods/m".into()], ..LoadOptions::new(self.platform.clone(), "a") }
    }

    /// Returns the latest saved game, if there is one, and the earlier games.
    fn saved_games(&self) -> (Option<ModelGame>, Vec<ModelGame>) {
        let options = self.load_options();
        let setup = load_from(&options).setup;
        let saves = Saves::of(&(self.memory.clone() as Arc<dyn Store>), &setup.rules);
        let open = |which| ModelGame::of(&mut saves.peek(which, &options, &setup).unwrap().game.play);
        let latest = if saves.has_latest() { Some(open(None)) } else { None };
        (latest, saves.earlier().into_iter().map(|game| open(Some(game))).collect())
    }

    fn apply(&mut self, index: usize, step: Step) {
        self.windows[index] = match (self.windows[index].take(), &step) {
            (None, Step::Continue) => self.continue_game(),
            (None, Step::NewGame | Step::Keys(_)) => {
                Some(Window::new(game_on(self.memory.clone(), self.load_options()), ModelGame::default()))
            }
            (None, _) | (_, Step::Kill) => None,
            (Some(window), Step::Quit | Step::CloseTab { .. }) => {
                self.close(window, &step);
                None
            }
            (Some(mut window), _) => {
                self.apply_to_window(&mut window, step);
                self.let_time_pass(&mut window);
                Some(window)
            }
        };
        let (latest, earlier) = self.saved_games();
        let saved: Vec<String> = latest.into_iter().chain(earlier).map(|game| game.moves).collect();
        for moves in &self.must_survive {
            assert!(saved.contains(moves), "{moves} is not among {saved:?}");
        }
    }

    fn close(&mut self, mut window: Window, step: &Step) {
        let latest_before = self.saved_games().0;
        let is_finished = window.has_played && window.game.is_over();
        if let Step::CloseTab { is_hidden_first: true } = step {
            window.app.handle(&InputEvent::Focus(false));
        }
        window.app.close();
        if let Step::CloseTab { .. } = step {
            window.app.handle(&InputEvent::Focus(false));
        }
        self.leave_game(&mut window);
        let latest = self.saved_games().0;
        if !is_finished {
            assert!(latest.is_some() || window.game.moves.is_empty(), "an unfinished game cannot be continued");
        } else if latest_before.as_ref().is_some_and(|other| other.moves != window.game.moves) {
            assert_eq!(latest, latest_before, "closing a finished game has replaced another");
        }
    }

    fn continue_game(&self) -> Option<Window> {
        let game = self.saved_games().0?;
        Some(Window::new(continued(&(self.memory.clone() as Arc<dyn Store>), &self.load_options()), game))
    }

    fn apply_to_window(&mut self, window: &mut Window, step: Step) {
        match step {
            Step::Keys(keys) if keys == [ModelKey::Undo] && window.game.tick == 0 => self.undo_restart(window),
            Step::Keys(keys) => keys.into_iter().for_each(|key| window.press(key)),
            Step::Restart if window.game.moves.is_empty() => window.app.tap("R"),
            Step::Restart => {
                window.app.tap("R");
                self.leave_game(window);
                window.before_restart = Some(std::mem::take(&mut window.game));
                window.saved_moves.clear();
            }
            Step::Reload => {
                self.edits += 1;
                self.memory.write(SCRIPT, &format!("{RULES}// edit {}", self.edits)).unwrap();
                signal_changed_files();
                window.has_played = false;
            }
            Step::Hide => {
                window.app.handle(&InputEvent::Focus(false));
                window.app.handle(&InputEvent::Focus(true));
                self.expect_save(window);
            }
            Step::Wait | Step::Quit | Step::CloseTab { .. } | Step::Kill | Step::Continue | Step::NewGame => {}
        }
        self.must_survive.append(&mut window.overwritten);
        if let Some(ending) = window.ending.take() {
            self.allow_loss_of(&window.saved_moves);
            self.must_survive.push(ending.clone());
            window.has_moved &= ending != window.game.moves;
            window.saved_moves = ending;
        }
    }

    /// Presses undo at tick 0, which must undo a restart in this window. It may also undo an older restart, unless
    /// another window has since continued that game.
    fn undo_restart(&mut self, window: &mut Window) {
        window.app.tap("Z");
        let is_undone = window.app.draw().words().contains("The restart is undone");
        let before_restart = window.before_restart.take();
        assert!(is_undone || before_restart.is_none());
        if is_undone {
            self.count_as_saved(window);
            window.game = self.saved_games().0.unwrap();
            window.has_played = false;
            assert!(before_restart.is_none_or(|expected| expected == window.game));
            window.saved_moves.clone_from(&window.game.moves);
        }
    }

    fn let_time_pass(&mut self, window: &mut Window) {
        window.app.run(FRAMES_PER_STEP);
        window.steps += 1;
        if window.steps.is_multiple_of(STEPS_PER_AUTOSAVE) {
            self.expect_save(window);
        }
        let play = window.app.play();
        assert_eq!(variable(&play, "trail"), window.game.moves[..window.game.tick]);
        assert_eq!(play.range(), 0..=window.game.moves.len() as u64);
    }

    fn leave_game(&mut self, window: &mut Window) {
        if window.has_played && window.game.is_over() {
            window.has_moved = false;
            self.allow_loss_of(&window.saved_moves);
        } else {
            self.expect_save(window);
        }
    }

    fn expect_save(&mut self, window: &mut Window) {
        if window.has_moved {
            assert_eq!(self.saved_games().0.as_ref(), Some(&window.game));
        }
        self.count_as_saved(window);
    }

    fn count_as_saved(&mut self, window: &mut Window) {
        if !std::mem::take(&mut window.has_moved) {
            return;
        }
        self.allow_loss_of(&window.saved_moves);
        self.must_survive.push(window.game.moves.clone());
        window.saved_moves.clone_from(&window.game.moves);
    }

    fn allow_loss_of(&mut self, moves: &str) {
        if let Some(index) = self.must_survive.iter().position(|other| other == moves) {
            self.must_survive.remove(index);
        }
    }
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn no_sequence_of_steps_loses_a_saved_game_that_the_player_did_not_overwrite(steps in steps(), is_slow: bool) {
        let mut host = ModelHost::new(if is_slow { slow_platform() } else { test_platform() });
        for (window, run) in steps.into_iter().chain([(0, vec![Step::Quit]), (1, vec![Step::Quit])]) {
            run.into_iter().for_each(|step| host.apply(window, step));
        }
    }
}
