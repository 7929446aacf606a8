//! A game with lasting variables, and the ways in which a player opens it.

use std::cell::Cell;
use std::sync::Arc;

use serde_json::json;

use crate::app::app::App;
use crate::app::game::{GameScreen, PlayOptions};
use crate::app::screen::AppContext;
use crate::app::testing::test_context;
use crate::play::{LedgerFile, LoadOptions, Saves, Store};
use crate::source::Report;
use crate::testing::{Scratch, load_from};

pub const RULESET: &str = r#"(
    clock: "turns", title: "Shop", on_press: "press", layers: { "ground": 0 },
    kinds: { "floor": (tile: true, layer: "ground") },
    map: (file: "shop/levels.txt", legend: { "-": "floor" }),
    variables: (coins: 0, owned: [], seen: false, shows_intro: false, trail: "", tag: 0),
    lasting: { "coins": "total", "owned": "set", "seen": "latest" },
    actions: { "earn": (keys: "J"), "buy": (keys: "K"), "leave": (keys: "L") },
)"#;
/// J earns a coin, K buys a new item for two, and L wins. `trail` has a letter for each coin earned and item bought.
pub const SCRIPT: &str = r#"
    fn start(game) { game.shows_intro = !game.seen; game.seen = true; game.tag = game.random(1000000000); }
    fn press(game) {
        if game.pressed("earn") { game.coins += 1; game.trail += "j"; }
        if game.pressed("buy") && game.coins >= 2 {
            game.coins -= 2;
            game.owned.push(game.tag + game.trail.len());
            game.trail += "k";
        }
        if game.pressed("leave") { game.win("Done"); }
    }
"#;

thread_local! {
    static WINDOWS_OPENED: Cell<usize> = const { Cell::new(0) };
}

pub struct Shop {
    pub pack: Scratch,
    pub store: Arc<dyn Store>,
    pub options: LoadOptions,
}

impl Shop {
    pub fn new() -> Shop {
        let pack = Scratch::with(&[
            ("rulesets/shop.ron", RULESET),
            ("scripts/shop/shop.rhai", SCRIPT),
            ("resources/shop/levels.txt", "--"),
        ]);
        Shop { store: pack.store(), options: pack.load_options("shop"), pack }
    }

    /// Writes the ruleset with one part replaced.
    pub fn edit(&self, old: &str, new: &str) {
        assert!(RULESET.contains(old));
        self.pack.write("rulesets/shop.ron", RULESET.replace(old, new));
    }

    /// The context of a new window, whose seeds differ from those of the windows before it.
    pub fn context(&self) -> AppContext {
        let context = test_context(self.options.platform.clone(), self.store.clone());
        for _ in 0..100 * WINDOWS_OPENED.replace(WINDOWS_OPENED.get() + 1) {
            context.host.fresh_seed();
        }
        context
    }

    pub fn new_game(&self) -> App {
        let mut context = self.context();
        let game = GameScreen::start(&self.options, &mut context, &mut Report::default()).unwrap();
        App::new(context, Some(game))
    }

    /// Opens the earlier game with this index, or for `None` the latest save, if there is such a game.
    pub fn resume(&self, earlier: Option<usize>) -> Option<App> {
        let (mut context, setup) = (self.context(), load_from(&self.options).setup);
        let saves = Saves::of(&self.store, &setup.rules);
        let which = match earlier {
            Some(index) => Some(*saves.earlier().get(index)?),
            None => None,
        };
        let resumed = saves.peek(which, &self.options, &setup).ok()?;
        let game = GameScreen::resume(resumed, PlayOptions::default(), &mut context, &mut Report::default()).unwrap();
        Some(App::new(context, Some(game)))
    }

    /// The values that a new game would start with.
    pub fn stored(&self) -> serde_json::Value {
        let rules = self.options.rules(&mut Report::default()).unwrap().1;
        json!(LedgerFile::of(&self.store, &rules).read().unwrap().values(&rules.lasting))
    }

    pub fn coins(&self) -> i64 {
        self.stored()["coins"].as_i64().unwrap()
    }
}
