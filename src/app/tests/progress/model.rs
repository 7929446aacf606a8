//! Random use of two windows or tabs on one store, against a model that says which games must survive.
//!
//! The model knows nothing of files. A game is its list of moves, and one is *owed* to the player from the moment that
//! it was saved until a window that held it saves other moves, or plays it to its end and leaves it.
//! A long history that is played over stays owed.

use std::sync::Arc;

use proptest::prelude::*;

use crate::app::app::App;
use crate::app::input::InputEvent;
use crate::app::testing::{Memory, announce_changed_files, game_on, menu_on};
use crate::play::{LoadOptions, Platform, Play, Saves, Store};
use crate::script::SystemMetrics;
use crate::testing::{Frozen, Slow, load_load_options, no_hurry, seeded, variable};

const SCRIPT: &str = "mods/m/scripts/a/a.rhai";
/// Enough for a slow machine to rebuild a history. It also puts each autosave at the very end of a deed.
const FRAMES_PER_DEED: usize = 200;
const DEEDS_PER_AUTOSAVE: usize = 3;
const KEPT_TURNS: usize = 20;

/// Every move changes the state, and the state spells out the moves. The move `l` ends the game.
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
enum Key {
    Move(char),
    Undo,
    Redo,
    Home,
    End,
}

#[derive(Clone, Debug)]
enum Deed {
    /// With no frame between them, so that on a slow machine they come during a jump.
    Keys(Vec<Key>),
    Restart,
    Reload,
    Wait,
    /// The player looks at another tab and comes back.
    Hide,
    Quit,
    /// A browser says that a tab is closing and that it is hidden, in either order.
    CloseTab {
        is_hidden_first: bool,
    },
    Kill,
    Continue,
    NewGame,
}

fn deeds() -> impl Strategy<Value = Vec<(usize, Vec<Deed>)>> {
    let key = prop_oneof![
        12 => prop::sample::select(&['j', 'k']).prop_map(Key::Move),
        1 => Just(Key::Move('l')),
        4 => Just(Key::Undo),
        5 => prop::sample::select(&[Key::Redo, Key::Home, Key::End]),
    ];
    let burst = prop::collection::vec(key.clone(), 2..8).prop_map(Deed::Keys);
    let deed = prop_oneof![
        9 => prop::collection::vec(key, 1).prop_map(Deed::Keys),
        5 => burst.clone(),
        4 => Just(Deed::Continue),
        6 => prop::sample::select(&[Deed::Restart, Deed::Reload, Deed::Wait, Deed::Quit, Deed::Kill, Deed::NewGame]),
        1 => Just(Deed::Hide),
        2 => any::<bool>().prop_map(|is_hidden_first| Deed::CloseTab { is_hidden_first }),
        1 => Just(Deed::Keys(vec![Key::Move('j'); KEPT_TURNS])),
        1 => Just(Deed::Keys(vec![Key::Move('l')])),
    ];
    // Jumps are slow only just after a game is continued, which chance alone would seldom hit.
    let run = prop_oneof![
        10 => deed.prop_map(|deed| vec![deed]),
        1 => burst.prop_map(|burst| vec![Deed::Quit, Deed::Continue, burst]),
    ];
    prop::collection::vec((0..2_usize, run), 0..70)
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct ModelGame {
    moves: String,
    place: usize,
}

impl ModelGame {
    fn of(play: &mut Play) -> ModelGame {
        let place = play.tick() as usize;
        play.seek(0, &no_hurry()).result.unwrap();
        assert_eq!(play.tick(), 0, "the history does not reach back to the start");
        play.seek(u64::MAX, &no_hurry()).result.unwrap();
        ModelGame { moves: variable(play, "trail"), place }
    }

    fn is_over(&self) -> bool {
        self.moves[..self.place].ends_with('l')
    }
}

struct Window {
    app: App,
    game: ModelGame,
    /// The moves as they were when this window last read or wrote them.
    stored: String,
    /// Since then.
    has_moved: bool,
    /// Since the game came on screen or was reloaded.
    has_played: bool,
    /// The game from before the latest restart in this window.
    before_restart: Option<ModelGame>,
    deeds: usize,
    /// The moves of the latest ending that the keys reached, which is saved at once.
    ending: Option<String>,
    /// The long histories that the keys have played over.
    played_over: Vec<String>,
}

impl Window {
    fn new(app: App, game: ModelGame) -> Window {
        Window {
            app,
            stored: game.moves.clone(),
            game,
            has_moved: false,
            has_played: false,
            before_restart: None,
            deeds: 0,
            ending: None,
            played_over: Vec::new(),
        }
    }

    fn press(&mut self, key: Key) {
        let ModelGame { place, .. } = self.game;
        let end = self.game.moves.len();
        match key {
            Key::Move(letter) if self.game.is_over() => self.app.tap(&letter.to_string()),
            Key::Move(letter) => {
                if end - place >= KEPT_TURNS {
                    self.played_over.push(self.game.moves.clone());
                }
                self.game.moves.replace_range(place.., &letter.to_string());
                self.has_moved = true;
                self.has_played = true;
                self.go_to(&letter.to_string(), place + 1);
            }
            // It might undo a restart, which is a deed of its own.
            Key::Undo if place == 0 => {}
            Key::Undo => self.go_to("Z", place - 1),
            Key::Redo => self.go_to("X", end.min(place + 1)),
            Key::Home => self.go_to("Home", 0),
            Key::End => self.go_to("End", end),
        }
    }

    fn go_to(&mut self, key: &str, place: usize) {
        self.app.tap(key);
        let has_ended_now = !self.game.moves[..self.game.place.min(self.game.moves.len())].ends_with('l') || key == "l";
        self.game.place = place;
        if has_ended_now && self.game.is_over() && key != "End" {
            self.ending = Some(self.game.moves.clone());
        }
    }
}

struct Machine {
    memory: Arc<Memory>,
    platform: Platform,
    windows: [Option<Window>; 2],
    owed: Vec<String>,
    edits: usize,
}

impl Machine {
    fn new(metrics: Arc<dyn SystemMetrics>) -> Machine {
        let memory = Arc::new(Memory::default());
        memory.write("mods/m/rulesets/a.ron", RULESET).unwrap();
        memory.write("mods/m/resources/common/menu.txt", "a").unwrap();
        memory.write(SCRIPT, RULES).unwrap();
        memory.write("settings.json", r#"{"mods": ["m"]}"#).unwrap();
        let platform = Platform { user_files: memory.clone(), metrics };
        Machine { memory, platform, windows: [None, None], owed: Vec::new(), edits: 0 }
    }

    fn load_options(&self) -> LoadOptions {
        LoadOptions { mods: vec!["mods/m".into()], ..LoadOptions::new(self.platform.clone(), "a") }
    }

    /// The latest, if there is one, and the earlier ones.
    fn saved_games(&self) -> (Option<ModelGame>, Vec<ModelGame>) {
        let load_options = self.load_options();
        let setup = load_load_options(&load_options).setup;
        let saves = Saves::of(&(self.memory.clone() as Arc<dyn Store>), &setup.rules);
        let open = |which| ModelGame::of(&mut saves.peek(which, &load_options, &setup).unwrap());
        let latest = if saves.has_latest() { Some(open(None)) } else { None };
        (latest, saves.earlier().into_iter().map(|game| open(Some(game))).collect())
    }

    fn act(&mut self, at: usize, deed: Deed) {
        self.windows[at] = match (self.windows[at].take(), &deed) {
            (None, Deed::Continue) => self.continue_game(),
            (None, Deed::NewGame | Deed::Keys(_)) => {
                Some(Window::new(game_on(self.memory.clone(), self.load_options()), ModelGame::default()))
            }
            (None, _) | (_, Deed::Kill) => None,
            (Some(window), Deed::Quit | Deed::CloseTab { .. }) => {
                self.close(window, &deed);
                None
            }
            (Some(mut window), _) => {
                self.act_in(&mut window, deed);
                self.let_time_pass(&mut window);
                Some(window)
            }
        };
        let (latest, earlier) = self.saved_games();
        let saved: Vec<String> = latest.into_iter().chain(earlier).map(|game| game.moves).collect();
        for owed in &self.owed {
            assert!(saved.contains(owed), "{owed} is not among {saved:?}");
        }
    }

    fn close(&mut self, mut window: Window, deed: &Deed) {
        let latest_before = self.saved_games().0;
        let is_finished = window.has_played && window.game.is_over();
        if let Deed::CloseTab { is_hidden_first: true } = deed {
            window.app.handle(&InputEvent::Focus(false));
        }
        window.app.close();
        if let Deed::CloseTab { .. } = deed {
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
        let mut app = menu_on(self.platform.clone(), self.memory.clone());
        app.tap("Enter Enter");
        Some(Window::new(app, game))
    }

    fn act_in(&mut self, window: &mut Window, deed: Deed) {
        match deed {
            Deed::Keys(keys) if keys == [Key::Undo] && window.game.place == 0 => self.undo_restart(window),
            Deed::Keys(keys) => keys.into_iter().for_each(|key| window.press(key)),
            Deed::Restart if window.game.moves.is_empty() => window.app.tap("R"),
            Deed::Restart => {
                window.app.tap("R");
                self.leave_game(window);
                window.before_restart = Some(std::mem::take(&mut window.game));
                window.stored.clear();
            }
            Deed::Reload => {
                self.edits += 1;
                self.memory.write(SCRIPT, &format!("{RULES}// edit {}", self.edits)).unwrap();
                announce_changed_files();
                window.has_played = false;
            }
            Deed::Hide => {
                window.app.handle(&InputEvent::Focus(false));
                window.app.handle(&InputEvent::Focus(true));
                self.expect_save(window);
            }
            Deed::Wait | Deed::Quit | Deed::CloseTab { .. } | Deed::Kill | Deed::Continue | Deed::NewGame => {}
        }
        self.owed.append(&mut window.played_over);
        if let Some(ending) = window.ending.take() {
            self.forgive(&window.stored);
            self.owed.push(ending.clone());
            window.has_moved &= ending != window.game.moves;
            window.stored = ending;
        }
    }

    /// Restarts from before the latest can be undone too, unless another window has since played on in that game.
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
            window.stored.clone_from(&window.game.moves);
        }
    }

    fn let_time_pass(&mut self, window: &mut Window) {
        window.app.run(FRAMES_PER_DEED);
        window.deeds += 1;
        if window.deeds.is_multiple_of(DEEDS_PER_AUTOSAVE) {
            self.expect_save(window);
        }
        let play = window.app.play();
        assert_eq!(variable(&play, "trail"), window.game.moves[..window.game.place]);
        assert_eq!(play.range(), 0..=window.game.moves.len() as u64);
    }

    fn leave_game(&mut self, window: &mut Window) {
        if window.has_played && window.game.is_over() {
            window.has_moved = false;
            self.forgive(&window.stored);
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
        self.forgive(&window.stored);
        self.owed.push(window.game.moves.clone());
        window.stored.clone_from(&window.game.moves);
    }

    fn forgive(&mut self, moves: &str) {
        if let Some(at) = self.owed.iter().position(|owed| owed == moves) {
            self.owed.remove(at);
        }
    }
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn no_sequence_of_deeds_loses_a_position_that_was_not_played_over(deeds in deeds(), is_slow: bool) {
        let mut machine = Machine::new(if is_slow { Arc::new(Slow::default()) } else { Arc::new(Frozen) });
        for (window, run) in deeds.into_iter().chain([(0, vec![Deed::Quit]), (1, vec![Deed::Quit])]) {
            run.into_iter().for_each(|deed| machine.act(window, deed));
        }
    }
}
