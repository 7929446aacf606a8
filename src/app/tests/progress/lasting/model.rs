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

/// The seed of the game on screen, and its earnings.
fn observe(app: &App) -> (u64, Earnings) {
    let play = app.play();
    let (trail, tag) = (variable(&play, "trail"), variable(&play, "tag").parse::<i64>().unwrap());
    let items: BTreeSet<i64> = trail.match_indices('k').map(|(index, _)| tag + index as i64).collect();
    (play.seed, Earnings { coins: trail.matches('j').count() as i64 - 2 * items.len() as i64, items })
}

struct Window {
    app: App,
    /// The earnings of the game as this window last stored or found them, if they are accounted for.
    settled: Option<Earnings>,
    frames: usize,
}

#[derive(Default)]
struct Model {
    by_seed: BTreeMap<u64, Earnings>,
}

impl Model {
    fn on_opening(&self, app: &App) -> Option<Earnings> {
        let (seed, earnings) = observe(app);
        let is_known = self.by_seed.contains_key(&seed);
        if is_known { Some(earnings) } else { None }
    }

    fn store(&mut self, (seed, earnings): (u64, Earnings), settled: &mut Option<Earnings>) {
        let is_news = self.by_seed.contains_key(&seed) || earnings != Earnings::default();
        if settled.as_ref() != Some(&earnings) && is_news {
            self.by_seed.insert(seed, earnings.clone());
        }
        *settled = Some(earnings);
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
            *slot = Some(Window { settled: self.on_opening(&app), app, frames: 0 });
            return;
        };
        let (before, app) = (observe(&window.app), &mut window.app);
        let was_over = app.play().game().is_over();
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
        if after.0 != before.0 {
            self.store(before, &mut window.settled);
            window.settled = self.on_opening(app);
        }
        let has_ended = matches!(step, Step::Key("L")) && !was_over && app.play().game().is_over();
        let is_autosaved = !is_closed && window.frames.is_multiple_of(AUTOSAVE_FRAMES);
        if has_ended || is_autosaved || matches!(step, Step::Hide | Step::Reload | Step::Quit) {
            self.store(after, &mut window.settled);
        }
        if is_closed {
            *slot = None;
        }
    }
}

proptest! {
    #![proptest_config(seeded(40))]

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
