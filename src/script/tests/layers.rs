//! What a function, constant or variable of one layer means in the other layers.

use crate::game::CompiledGame;
use crate::play::{Bot, LoadOptions, Play, SavedGame};
use crate::source::Report;
use crate::testing::{Scratch, play_words, toy, variable};

/// The toy game with `base` as its script, under mods that are named `m0`, `m1` and so on.
struct Layers {
    folders: Vec<Scratch>,
}

impl Layers {
    fn on(base: &str) -> Layers {
        Layers { folders: vec![toy("turns", "a.#b", "", &format!("fn decide(me, game) {{}}\n{base}"))] }
    }

    fn with(self, script: &str) -> Layers {
        self.with_files("", "", script)
    }

    fn with_files(mut self, needs: &str, patch: &str, script: &str) -> Layers {
        let manifest = format!("(name: \"m{}\", needs: [{needs}])", self.folders.len() - 1);
        let folder = Scratch::with(&[("mod.ron", &manifest), ("scripts/toy/x.rhai", script)]);
        folder.write("rulesets/toy.patch.ron", format!("({patch})"));
        self.folders.push(folder);
        self
    }

    fn load_options(&self) -> LoadOptions {
        let mods = self.folders.iter().map(|folder| folder.path().to_owned()).collect();
        LoadOptions { mods, ..self.folders[0].load_options("toy") }
    }

    fn load(&self, interpret: bool) -> Result<CompiledGame, String> {
        let mut report = Report::default();
        LoadOptions { interpret, ..self.load_options() }.load(&mut report).map_err(|_| report.to_string())
    }

    /// The variable `log` after two turns, or else the error. Compiled code and the interpreter must agree on it.
    fn log(&self) -> String {
        let [compiled, interpreted] = [false, true].map(|interpret| {
            let mut play = Play::start(&self.load(interpret)?, 0).result.map_err(|error| error.render(120))?;
            play_words(&mut play, "go go");
            Ok(variable(&play, "log"))
        });
        assert_eq!(compiled, interpreted);
        compiled.unwrap_or_else(|error: String| error)
    }

    fn lint(&self) -> String {
        self.load(false).unwrap().lint().to_string()
    }
}

/// Checks that the text has all the words, and shows none of the tags that the linker adds to names.
#[track_caller]
fn assert_has(text: &str, words: &[&str]) {
    assert!(words.iter().all(|word| text.contains(word)) && !text.contains("gridling_"), "{text}");
}

/// A `start` that adds this value to the log, after those of the layers below.
fn start_that_logs(value: &str) -> String {
    format!("fn start(game) {{ super::start(game); game.log += `${{{value}}};`; }}")
}

#[test]
fn each_layer_has_its_own_private_function_however_it_is_called() {
    for call in ["name(0)", "[0].map(name)[0]", "[0].map(|n| name(n))[0]", "Fn(\"na\" + \"me\").call(0)"] {
        let layer =
            |private: &str, result: &str| format!("{private} fn name(n) {{ \"{result}\" }} {}", start_that_logs(call));
        let layers = Layers::on(&layer("private", "base")).with(&layer("", "one")).with(&layer("private", "two"));
        assert_eq!(layers.log(), "base;one;two;", "{call}");
        assert_eq!(Layers::on(&layer("", "base")).with(&layer("private", "one")).log(), "base;one;", "{call}");
    }
}

#[test]
fn a_private_function_cannot_be_reached_from_another_layer() {
    for call in ["secret(1)", "super::secret(1)", "[1].map(secret)", "game.start_timer(\"secret\", 1)"] {
        let layers = Layers::on("private fn secret(game) { 1 }").with(&start_that_logs(call));
        assert_has(&layers.log(), &["`secret`", "private to", "x.rhai:1:"]);
    }
    let asking = Layers::on("private fn secret() {}").with(&start_that_logs("is_def_fn(\"secret\", 0)"));
    assert_eq!(asking.log(), "false;");
    let replacing = Layers::on(&format!("private fn n() {{ 1 }} {}", start_that_logs("n()"))).with("fn n() { 2 }");
    assert_eq!(replacing.log(), "1;");
    assert_has(&replacing.lint(), &["`n` overrides nothing", "private"]);
}

#[test]
fn a_public_function_is_replaced_for_every_caller() {
    let layers = Layers::on(&format!("fn n() {{ 1 }} {}", start_that_logs("n()"))).with("fn n() { super::n() + 10 }");
    assert_eq!(layers.with("fn n() { super::n() * 2 }").log(), "22;");
}

#[test]
fn timers_acts_and_rulesets_find_the_function_of_their_own_layer() {
    let layer = |word: &str| {
        format!(
            "private fn ring(game) {{ game.log += \"{word};\"; }}
             fn start(game) {{ super::start(game); game.start_timer(\"ring\", 1); }}"
        )
    };
    let layers = Layers::on(&layer("base")).with(&layer("one")).with(&layer("two"));
    // Timers that are due together fire in the order of their names, and the mods' are `m0::ring` and `m1::ring`.
    assert_eq!(layers.log(), "one;two;base;");
    let compiled = layers.load(false).unwrap();
    let mut resumed = SavedGame::of(&Play::start(&compiled, 0).result.unwrap(), None).resume(&compiled).unwrap();
    play_words(&mut resumed, "go go");
    assert_eq!(variable(&resumed, "log"), "one;two;base;");

    let acting = |word: &str| {
        format!("private fn think(me, game) {{ act(\"say\") }} private fn say(me, game) {{ game.log += \"{word}\"; }}")
    };
    let layers = Layers::on("").with_files("", r#"kinds: { "a": (decide: "think") }"#, &acting("a"));
    assert_eq!(layers.with_files("", r#"kinds: { "b": (decide: "think") }"#, &acting("b")).log(), "abab");
}

#[test]
fn a_function_without_this_never_captures_a_method_of_the_api() {
    let uses = start_that_logs("[game.cell(2, 0).has(\"wall\"), game.count(\"a\"), [1].contains(1), 1 in [1]]");
    let helpers = "fn has(item) { 0 } fn count(items) { items.len } fn contains(a) { 0 } fn contains(a, b) { 0 }";
    let expected = "[true, 1, true, true];";
    assert_eq!(Layers::on(&uses).with(helpers).log(), expected);
    assert_eq!(Layers::on(&format!("{helpers} {uses}")).log(), expected);
    assert_eq!(Layers::on(helpers).with(&start_that_logs("count([1, 2]) + game.count(\"a\")")).log(), "3;");
}

#[test]
fn a_name_that_is_spelt_like_the_apis_wins_in_its_layer_and_those_that_build_on_it() {
    for (mod_script, patch, value, of_the_api, of_the_mod) in [
        ("fn seconds(n) { n }", "", "seconds(2)", "120", "2"),
        ("fn abs(n) { 0 }", "", "abs(-2)", "2", "0"),
        ("fn abs(n) { 0 }", "", "[-2].map(Fn(\"abs\"))[0]", "2", "0"),
        ("fn Entity.has(kinds) { 5 }", "", "game.cell(2, 0).has(\"wall\")", "true", "true"),
        ("fn has(kinds) { this.x }", "", "game.cell(2, 0).has(\"wall\")", "true", "2"),
        ("const WAYS = WAYS + [UP];", "", "WAYS.len", "4", "5"),
        ("const UP_LEFT = 7;", "", "UP_LEFT", "up_left", "7"),
        ("", "variables: (level: 9)", "game.level", "1", "9"),
        ("", "variables: (kinds: [])", "game.kinds.len()", "4", "0"),
        ("", "cell_variables: (x: 5)", "game.cell(2, 0).x", "2", "5"),
        ("", r#"kinds: { "a": (variables: (id: 8)) }"#, "game.first(\"a\").id", "0", "8"),
        ("", r#"kinds: { "a": (data: (name: "Ann")) }"#, "game.kind(\"a\").name", "a", "Ann"),
    ] {
        let layers = Layers::on(&start_that_logs(value)).with_files(
            "",
            patch,
            &format!("{mod_script} {}", start_that_logs(value)),
        );
        let layers = layers.with(&start_that_logs(value)).with_files("\"m0\"", "", &start_that_logs(value));
        assert_eq!(layers.log(), format!("{of_the_api};{of_the_mod};{of_the_api};{of_the_mod};"), "{value}");
        assert!(!layers.lint().contains("needs"), "{value}: {}", layers.lint());
    }
}

#[test]
fn a_lower_layer_still_assigns_to_the_apis_property() {
    let base = "fn start(game) { let me = game.first(\"a\"); me.heading = DOWN; game.log += `${me.heading};`; }";
    let patch = r#"kinds: { "a": (variables: (heading: 3)) }"#;
    assert_eq!(Layers::on(base).with_files("", patch, &start_that_logs("game.first(\"a\").heading")).log(), "down;3;");
}

#[test]
fn a_mods_variable_does_not_change_a_placeholder_of_the_game() {
    let layers = Layers::on("").with_files("", "variables: (level: 9)", "");
    let rules = layers.load(false).unwrap().setup.rules.clone();
    let meaning = |layer| format!("{:?}", rules.placeholders().for_layer(layer).quantity("level").unwrap());
    assert_eq!(meaning(Default::default()), "Level");
    assert!(meaning(rules.layers.last_idx()).starts_with("Variable"));
}

#[test]
fn the_bot_for_any_game_is_not_misled_by_a_games_variables() {
    let layers = Layers::on("");
    layers.folders[0].write("rulesets/toy.patch.ron", "(variables: (actions: 3))");
    let compiled =
        LoadOptions { bot: Some("random".to_owned()), ..layers.load_options() }.load(&mut Report::default()).unwrap();
    let play = Play::start(&compiled, 0).result.unwrap();
    assert!(Bot::of(play.game(), 0).unwrap().input(play.game()).result.is_ok());
}

#[test]
fn two_mods_that_do_not_need_each_other_keep_their_own_functions_and_constants() {
    let layer = |n: u32| format!("const N = {n}; fn helper() {{ N * 10 }} {}", start_that_logs("helper() + N"));
    let independent = || Layers::on("").with(&layer(1)).with(&layer(2));
    assert_eq!(independent().log(), "11;22;");
    assert_eq!(independent().lint(), "");
    assert_eq!(Layers::on("").with(&layer(1)).with_files("\"m0\"", "", &layer(2)).log(), "22;22;");
    assert_eq!(independent().with_files("\"m0\"", "", &start_that_logs("helper()")).log(), "11;22;10;");
    assert_has(
        &independent().with(&start_that_logs("helper()")).log(),
        &["`helper` could mean", "`m0`", "`m1`", "needs"],
    );
}

#[test]
fn a_mods_function_does_not_change_a_local_variable_below() {
    let layers =
        Layers::on(&start_that_logs("{ let size = 3; [1].map(|n| n + size)[0] }")).with("fn size() { 9 } const n = 5;");
    assert_eq!(layers.log(), "4;");
    let same_layer = Layers::on(&format!(
        "fn size() {{ 9 }} {}",
        start_that_logs("{ let size = size(); [1].map(|n| n + size)[0] }")
    ));
    assert_eq!(same_layer.log(), "10;");
}

#[test]
fn two_scripts_of_one_layer_cannot_give_a_constant_different_values() {
    let layers = Layers::on(&format!("const N = 1; {}", start_that_logs("N")));
    layers.folders[0].write("scripts/toy/z.rhai", "const N = 1;");
    assert_eq!(layers.log(), "1;");
    layers.folders[0].write("scripts/toy/z.rhai", "const N = 2;");
    assert_has(&layers.log(), &["`N` is already defined", "toy.rhai:2:", "z.rhai:1:"]);
}

#[test]
fn a_replacement_that_looks_like_a_helper_gets_a_warning() {
    let base = format!("fn near(me, other) {{ 1 }} {}", start_that_logs("near(1, 2)"));
    let with = |function: &str| Layers::on(&base).with(&format!("{function} {}", start_that_logs("near(1, 2)")));
    assert_has(&with("fn near(a, b) { 2 }").lint(), &["replaces `near`", "private fn near", "toy.rhai:2:"]);
    for meant in ["fn near(me, other) { 2 }", "fn near(a, b) { super::near(a, b) }", "private fn near(a, b) { 2 }"] {
        assert_eq!(with(meant).lint(), "", "{meant}");
    }
}

#[test]
fn errors_show_names_and_columns_as_they_were_written() {
    let layers = Layers::on("private fn half(n) { n }")
        .with("private fn half(n) { 2 ** 1 / n }\nfn start(game) { half(1) + half(0) }");
    assert_has(&layers.log(), &["x.rhai:1:29", "in `half`, called at", "x.rhai:2:28"]);
}

#[test]
fn a_key_of_a_map_makes_no_difference_to_a_method_of_its_name() {
    let layer = |step: u32| {
        let call = start_that_logs("{ let map = #{ bump: 0 }; let v = 1; v.bump(); v }");
        format!("private fn bump() {{ this += {step}; }} {call}")
    };
    assert_eq!(Layers::on(&layer(1)).with(&layer(100)).log(), "2;101;");
    let own_method = format!("fn has(kinds) {{ this.x }} {}", start_that_logs("game.cell(2, 0).has(\"wall\")"));
    assert_eq!(Layers::on(&own_method).with(&start_that_logs("#{ has: |n| n }.has(7)")).log(), "2;7;");
}

#[test]
fn a_replacement_that_uses_this_does_not_capture_the_method_calls_below() {
    let base = format!("fn has(item) {{ 0 }} {}", start_that_logs("game.cell(2, 0).has(\"wall\")"));
    assert_eq!(Layers::on(&base).with("fn has(item) { this.x }").log(), "true;");
}

#[test]
fn mods_that_define_a_function_that_the_game_asks_for_replace_each_other() {
    let layers = Layers::on(&start_that_logs("if is_def_fn(\"bonus\", 0) { bonus() }"))
        .with("fn bonus() { 1 }")
        .with("fn bonus() { 2 }");
    assert_eq!(layers.log(), "2;");
    assert_has(&layers.lint(), &["collide on `bonus`"]);
}

#[test]
fn a_mods_variable_does_not_get_a_script_below_refused() {
    let base = start_that_logs("{ let ways = game.first(\"a\").open_ways; ways.pop() }");
    assert_eq!(Layers::on(&base).with_files("", r#"kinds: { "a": (variables: (open_ways: [])) }"#, "").log(), "right;");
}
