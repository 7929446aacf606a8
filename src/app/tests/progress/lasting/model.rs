//! A property test: two windows play, undo, restart and continue games at random, and a model says what must last.
//!
//! The model knows nothing of ledgers. To it, a game is a seed with a trail of moves, and the player has exactly what
//! one trail of each seed has earned: the trail that a window last stored after it had changed.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use proptest::prelude::*;
use serde_json::json;

use super::shop::Shop;
use crate::app::app::App;
use crate::app::input::InputEvent;
use crate::app::testing::{MemoryDisk, signal_changed_files};
use crate::app::tests::progress::helpers::AUTOSAVE_FRAMES;
use crate::testing::{seeded, variable};

/// Enough frames for a turn to be played. With this number, each autosave falls at the end of a step.
const FRAMES_PER_STEP: usize = 100;

#[derive(Clone, Debug)]
enum Step {
    Key(&'static str),
    /// The window loses the focus and gets it back.
    Hide,
    Reload,
    Quit,
    Kill,
    NewGame,
    /// Opens the earlier game with this index, or else the latest save.
    Continue(Option<usize>),
}

fn steps() -> impl Strategy<Value = Vec<(usize, Step)>> {
    let step = prop_oneof![
        10 => Just(Step::Key("J")),
        10 => prop::sample::select(&["K", "K", "Z", "Z", "Z", "Home", "End", "R", "L"]).prop_map(Step::Key),
        5 => prop::sample::select(vec![Step::Hide, Step::Hide, Step::Reload, Step::Quit, Step::Kill, Step::NewGame]),
        3 => prop::option::of(0..3_usize).prop_map(Step::Continue),
    ];
    prop::collection::vec((0..2_usize, step), 20..100)
}

/// What a game has earned up to its present tick, worked out from its moves alone.
#[derive(Clone, Debug, Default, PartialEq)]
struct Earnings {
    coins: i64,
    items: BTreeSet<i64>,
}

struct Moment {
    seed: u64,
    earnings: Earnings,
    is_over: bool,
}

fn observe(app: &App) -> Moment {
    let play = app.play();
    let (trail, tag) = (variable(&play, "trail"), variable(&play, "tag").parse::<i64>().unwrap());
    let items: BTreeSet<i64> = trail.match_indices('k').map(|(index, _)| tag + index as i64).collect();
    let earnings = Earnings { coins: trail.matches('j').count() as i64 - 2 * items.len() as i64, items };
    Moment { seed: play.seed, earnings, is_over: play.game().is_over() }
}

struct Window {
    app: App,
    memory: WindowMemory,
    frames: usize,
}

/// What a window knows of the game on screen.
struct WindowMemory {
    /// The earnings that this window last stored or found stored.
    settled: Option<Earnings>,
    /// Whether the game has ended, or was opened as an old copy, and the player has made no move since.
    is_only_looking: bool,
}

#[derive(Default)]
struct Model {
    by_seed: BTreeMap<u64, Earnings>,
}

impl Model {
    fn on_opening(&self, app: &App) -> WindowMemory {
        let Moment { seed, earnings, is_over } = observe(app);
        let stored = self.by_seed.get(&seed);
        let is_only_looking = match stored {
            Some(stored) => is_over || *stored != earnings,
            None => is_over && earnings == Earnings::default(),
        };
        WindowMemory { settled: stored.filter(|stored| **stored == earnings).cloned(), is_only_looking }
    }

    fn store(&mut self, Moment { seed, earnings, is_over }: Moment, memory: &mut WindowMemory) {
        if memory.is_only_looking {
            return;
        }
        let is_news = self.by_seed.contains_key(&seed) || earnings != Earnings::default();
        if memory.settled.as_ref() != Some(&earnings) && is_news {
            self.by_seed.insert(seed, earnings.clone());
        }
        *memory = WindowMemory { settled: Some(earnings), is_only_looking: is_over };
    }

    fn coins(&self) -> i64 {
        self.by_seed.values().map(|earnings| earnings.coins).sum()
    }

    fn take(&mut self, step: &Step, slot: &mut Option<Window>, shop: &Shop) {
        let Some(window) = slot.as_mut().filter(|_| !matches!(step, Step::NewGame | Step::Continue(_))) else {
            if slot.is_some() {
                self.take(&Step::Quit, slot, shop);
            }
            let resumed = if let Step::Continue(which) = step { shop.resume(*which) } else { None };
            let app = resumed.unwrap_or_else(|| {
                let app = shop.new_game();
                assert_eq!(variable(&app.play(), "coins"), self.coins().to_string());
                app
            });
            *slot = Some(Window { memory: self.on_opening(&app), app, frames: 0 });
            return;
        };
        let (before, app) = (observe(&window.app), &mut window.app);
        let is_a_move = matches!(step, Step::Key("J" | "K" | "L")) && !before.is_over;
        window.memory.is_only_looking &= !is_a_move;
        match step {
            Step::Key(key) => app.tap(key),
            Step::Hide => [false, true].into_iter().for_each(|has_focus| app.handle(&InputEvent::Focus(has_focus))),
            Step::Reload => signal_changed_files(),
            Step::Quit => app.close(),
            Step::Kill | Step::NewGame | Step::Continue(_) => {}
        }
        let is_closed = matches!(step, Step::Quit | Step::Kill);
        if !is_closed {
            app.run(FRAMES_PER_STEP);
            window.frames += FRAMES_PER_STEP;
        }
        let after = observe(app);
        if after.seed != before.seed {
            self.store(before, &mut window.memory);
            window.memory = self.on_opening(app);
        }
        let has_ended = is_a_move && after.is_over;
        let is_autosaved = !is_closed && window.frames.is_multiple_of(AUTOSAVE_FRAMES);
        if has_ended || is_autosaved || matches!(step, Step::Hide | Step::Reload | Step::Quit) {
            self.store(after, &mut window.memory);
        }
        if is_closed {
            *slot = None;
        }
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn the_player_has_what_one_history_of_each_game_has_earned(steps in steps()) {
        let shop = Shop { store: Arc::new(MemoryDisk::default()), ..Shop::new() };
        shop.edit(r#", "seen": "latest""#, "");
        let (mut model, mut windows) = (Model::default(), [None, None]);
        for (index, step) in &steps {
            model.take(step, &mut windows[*index], &shop);
            let stored = shop.stored();
            let items: BTreeSet<i64> = serde_json::from_value(stored["owned"].clone()).unwrap();
            prop_assert_eq!(&stored["coins"], &json!(model.coins()));
            prop_assert_eq!(items, model.by_seed.values().flat_map(|earnings| earnings.items.clone()).collect());
        }
    }
}
