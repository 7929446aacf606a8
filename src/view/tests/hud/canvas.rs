//! A mod that was written for a HUD that is placed by pixel keeps its picture once the game has a tree.

use crate::batch::check_pack;
use crate::pack::{Hud, HudPlace, PackFiles, needed_files};
use crate::play::{LoadOptions, Play};
use crate::source::Report;
use crate::testing::{Scratch, load_from, play_words, toy};
use crate::view::raster::{Rasteriser, Surface};
use crate::view::scene::draw_still;
use crate::view::tests::helpers::{load_assets, picture};
use crate::world::State;

const SCRIPT: &str = r#"fn decide(me, game) {} fn end_tick(game) { game.count += 1; } fn clock(game) { "9:00" }"#;
const BY_PIXEL: &str = r#"{
    "label": (x: 12, y: 4, text: "SCORE", colour: "red"),
    "score": (x: 12, y: 16, size: 2, text: "{count}"),
    "time": (x: 200, y: 16, text: "noon"),
    "gems": (x: 300, y: 4, icons: "common/gem.png", count: "count:a"),
}"#;
const TREE: &str = r#"{
    "top": (side: "top", layout: "row", background: "blue"),
    "score": (in: "top", text: "Score {count}"),
    "time": (in: "top", from: "clock"),
    "gems": (in: "top", bar: "count:a", max: 3),
    "go": (side: "bottom", button: "go"),
}"#;

/// The toy game with some fields of its own, under mods. The folders are deleted when this is dropped.
struct ModdedGame {
    folders: Vec<Scratch>,
    name: &'static str,
}

impl ModdedGame {
    fn new(fields: &str) -> ModdedGame {
        let game = toy("turns", "a.", "", SCRIPT);
        let ruleset = std::fs::read_to_string(game.path().join("rulesets/toy.ron")).unwrap();
        game.write("rulesets/toy.ron", ruleset.replacen('(', &format!("({fields},"), 1));
        ModdedGame { folders: vec![game], name: "toy" }
    }

    fn by_pixel() -> ModdedGame {
        ModdedGame::new(&format!("hud: {BY_PIXEL}"))
    }

    fn with_tree(window: &str) -> ModdedGame {
        ModdedGame::new(&format!("window: ({window}), hud: {TREE}, canvas_hud: {BY_PIXEL}"))
    }

    fn patched(mut self, fields: &str) -> ModdedGame {
        let manifest = format!(r#"(name: "m{}")"#, self.folders.len());
        let patch = (&*format!("rulesets/{}.patch.ron", self.name), &*format!("({fields})"));
        self.folders.push(Scratch::with(&[patch, ("mod.ron", &manifest)]));
        self
    }

    fn with_items(self, items: &str) -> ModdedGame {
        self.patched(&format!("hud: {{ {items} }}"))
    }

    fn extended(self, fields: &str) -> ModdedGame {
        self.folders[0].write("rulesets/child.ron", format!(r#"(extends: "toy", {fields})"#));
        ModdedGame { name: "child", ..self }
    }

    fn options(&self) -> LoadOptions {
        let mods = self.folders.iter().map(|folder| folder.path().to_owned()).collect();
        LoadOptions { mods, ..self.folders[0].load_options(self.name) }
    }

    fn start(&self) -> Play {
        Play::start(&load_from(&self.options()), 0).result.unwrap()
    }

    fn has_picture_of(&self, other: &ModdedGame) -> bool {
        let pixels = |game: &ModdedGame| Rasteriser::default().paint(&picture(&game.start()).unwrap()).pixels;
        pixels(self) == pixels(other)
    }

    fn words_on(&self, width: i32, height: i32) -> String {
        let (play, surface) = (self.start(), Surface::new(width, height, 1.0));
        draw_still(play.game(), &load_assets(&play), surface, |scene| scene.picture()).result.unwrap().words()
    }

    fn words(&self) -> String {
        self.words_on(800, 600)
    }

    fn check(&self) -> String {
        let mut report = Report::default();
        _ = check_pack(&self.options(), 0, &mut report);
        report.to_string()
    }
}

#[test]
fn a_mod_that_needs_the_canvas_keeps_its_picture_and_gets_no_warning() {
    for items in [
        r#""mine": (x: 400, y: 4, text: "mine")"#,
        r#""mine": (x: 0, text: "at the origin")"#,
        r#""score": (x: 100)"#,
        r#""time": (y: 0, text: None, from: "clock")"#,
        r#""label": (text: "PUNKTE")"#,
        r#""label": (colour: "lime")"#,
        r#""label": None"#,
        r#""label": None, "score": None, "time": None, "gems": None"#,
        r#""time": (text: "dusk")"#,
        r#""time": (text: None)"#,
        r#""gems": (icons: "common/hero.png", width: 24)"#,
        r#""gems": (count: "count")"#,
        r#""gems": (most: 1)"#,
        r#""gems": (count: None, text: "none")"#,
        r#""top": (x: 90, y: 4, text: "a name that the tree has too")"#,
        r#""top": (x: 0, text: "the same, at the origin")"#,
        r#""go": (x: 400, y: 20, from: "clock")"#,
    ] {
        let game = ModdedGame::with_tree("").with_items(items);
        assert!(game.has_picture_of(&ModdedGame::by_pixel().with_items(items)), "{items}");
        assert_eq!(game.check(), "", "{items}");
    }
}

#[test]
fn a_mod_that_overrides_a_function_which_only_a_stand_in_calls_gets_the_canvas() {
    let words = |tree: &str| {
        let stand_ins = r#"canvas_hud: { "a": (from: "clock"), "b": (y: 20, text: "canvas") }"#;
        let game = ModdedGame::new(&format!(r#"hud: {{ "a": (side: "top", {tree}) }}, {stand_ins}"#)).patched("");
        game.folders[1].write("scripts/toy/clock.rhai", r#"fn clock(game) { "mine" }"#);
        game.words()
    };
    assert_eq!([words(r#"text: "{count}""#), words(r#"from: "clock""#)], ["mine canvas", "mine"]);
}

#[test]
fn changes_apply_to_the_stand_ins_in_the_order_of_the_layers() {
    let through_layers = |game: ModdedGame| {
        let game = game.with_items(r#""score": (colour: "lime", size: 1), "time": None"#);
        let game = game.extended(r#"hud: { "time": (y: 40, text: "anew"), "extra": (x: 90, text: "child") }"#);
        game.with_items(r#""score": (size: 3), "extra": (y: 20), "label": None"#)
    };
    let game = through_layers(ModdedGame::with_tree(""));
    assert!(game.has_picture_of(&through_layers(ModdedGame::by_pixel())));
    assert_eq!(game.words(), "0 anew child");

    let replaced = |game: ModdedGame| game.patched("hud: None").extended(r#"hud: { "own": (x: 9, text: "own") }"#);
    assert_eq!(replaced(ModdedGame::with_tree("")).words(), "own");

    let game = ModdedGame::with_tree("").with_items(r#""score": (x: 1, text: "lower")"#);
    assert_eq!(game.extended(r#"canvas_hud: { "score": (text: "higher") }"#).words(), "SCORE higher noon");
}

#[test]
fn a_change_that_the_tree_can_show_keeps_the_tree() {
    for (items, expected) in [
        ("", "Score 0 9:00 Go"),
        (r#""score": (text: "Punkte {count}", size: 2)"#, "Punkte 0 9:00 Go"),
        (r#""score": None"#, "9:00 Go"),
        (r#""time": (from: None, text: "dusk")"#, "Score 0 dusk Go"),
        (r#""gems": (max: 9, text: "gems")"#, "Score 0 9:00 gems Go"),
        (r#""label": None, "mine": (in: "top", text: "mine")"#, "Score 0 9:00 mine Go"),
        (r#""label": (side: "bottom", list: "count")"#, "Score 0 9:00 Go 0"),
    ] {
        let game = ModdedGame::with_tree("").with_items(items);
        assert_eq!((game.words().as_str(), game.check().as_str()), (expected, ""), "{items}");
    }
    assert!(ModdedGame::with_tree("").with_items(r#""lable": None"#).check().contains("this removes nothing"));
}

#[test]
fn a_game_of_a_fixed_size_shows_a_mod_for_its_tree_in_both_forms() {
    for (items, on_canvas, on_phone) in [
        (r#""mine": (in: "top", before: "score", text: "mine")"#, "SCORE 0 noon mine", "mine Score 0 9:00 Go"),
        (r#""top": None, "mine": (in: "top", text: "mine")"#, "SCORE 0 noon", "Go"),
        (r#""score": (side: "bottom", text: "moved")"#, "SCORE moved noon", "9:00 moved Go"),
        (r#""gems": (bar: "count", max: 5, text: "full")"#, "SCORE 0 noon", "Score 0 9:00 full Go"),
        (r#""time": (from: "clock", when: false)"#, "SCORE 0", "Score 0 Go"),
        (r#""label": (side: "bottom", list: "count")"#, "0 noon 0", "Score 0 9:00 Go 0"),
    ] {
        let game = ModdedGame::with_tree("fixed_size: true").with_items(items);
        assert_eq!([game.words(), game.words_on(390, 664), game.check()], [on_canvas, on_phone, ""], "{items}");
    }
}

#[test]
fn a_game_that_extends_another_has_stand_ins_for_its_own_items() {
    let child = r#"hud: { "tour": (in: "top", text: "Tour") }, canvas_hud: { "tour": (x: 400, text: "TOUR") }"#;
    let game = || ModdedGame::with_tree("fixed_size: true").extended(child);
    assert_eq!([game().words(), game().words_on(390, 664)], ["SCORE 0 noon TOUR", "Score 0 9:00 Tour Go"]);
    let game = game().with_items(r#""tour": None"#);
    assert_eq!([game.words(), game.words_on(390, 664), game.check()], ["SCORE 0 noon", "Score 0 9:00 Go", ""]);
    assert_eq!(game.patched("canvas_hud: None").words(), "Score 0 9:00 Go");
}

#[test]
fn a_save_keeps_the_samples_of_a_plot_and_of_its_stand_in() {
    let plot = |place: &str| format!(r#"{{ "p": ({place}, plot: {{ "count": "red" }}) }}"#);
    let samples_in = |state: &State| Vec::from_iter(state.samples.iter().map(|line| Vec::from_iter(line.iter())));
    let samples = |play: &Play| samples_in(play.game().state());
    let resumed = |play: &Play, game: &ModdedGame| {
        samples_in(&play.game().snapshot().restore(&load_from(&game.options())).unwrap().state)
    };
    let (tree, stand_in) = (plot(r#"side: "top""#), plot("x: 0, every: 2"));
    let both = ModdedGame::new(&format!("window: (fixed_size: true), hud: {tree}, canvas_hud: {stand_in}"));
    let mut play = both.start();
    play_words(&mut play, "go go go go");
    assert_ne!(samples(&play)[0], samples(&play)[1]);
    assert_eq!(resumed(&play, &both), samples(&play));

    let mut earlier = ModdedGame::new(&format!("hud: {stand_in}")).start();
    play_words(&mut earlier, "go go go go");
    assert_eq!(resumed(&earlier, &ModdedGame::new(&format!("hud: {tree}, canvas_hud: {stand_in}"))), samples(&earlier));
}

#[test]
fn what_only_a_stand_in_uses_gets_no_warning_and_is_exported_when_it_is_shown() {
    let fields = r#"variables: (hearts: 2), hud: { "mine": (side: "top", text: "mine") },
        canvas_hud: { "mine": (y: 40, icons: "heart.png", count: "hearts"), "note": (y: 60, from: "note") }"#;
    let exports_heart = |game: &ModdedGame| {
        let setup = load_from(&game.options()).setup.clone();
        needed_files(&setup.files, &setup.rules, &[]).iter().any(|paths| paths.contains("resources/heart.png"))
    };
    let game = ModdedGame::with_tree("").patched(fields);
    game.folders[1].write("resources/heart.png", include_bytes!("../../../../resources/common/gem.png"));
    game.folders[1].write("scripts/toy/note.rhai", r#"fn note(game) { "note" }"#);
    assert_eq!((game.check().as_str(), exports_heart(&game)), ("", false));
    let game = game.with_items(r#""score": (x: 20)"#);
    assert_eq!((game.check().as_str(), exports_heart(&game)), ("", true));
    assert_eq!(game.words(), "SCORE 0 noon note");
}

#[test]
fn every_bundled_game_has_a_stand_in_for_its_whole_tree() {
    for name in PackFiles::bundled().rulesets() {
        let patch = r#"(hud: { "mine": (x: 1, y: 1, text: "mine") })"#;
        let scratch = Scratch::with(&[(&format!("rulesets/{name}.patch.ron"), patch)]);
        let game = load_from(&scratch.load_options(&name));
        let Hud::Canvas(tree) = &game.setup.rules.presentation.hud else { panic!("{name} has no canvas") };
        assert!(
            tree.items.len() > 1 && tree.items.iter().all(|item| matches!(item.place, HudPlace::Canvas { .. })),
            "{name}"
        );
    }
}

#[test]
fn a_box_among_the_stand_ins_may_have_the_name_of_a_panel_in_the_tree() {
    let with_box = |name: &str| {
        let stand_in = format!(r#""{name}": (x: 100, y: 0, width: 200, height: 40, background: "red")"#);
        ModdedGame::with_tree("")
            .patched(&format!(r#"hud: {{ "z": (y: 90, text: "Z") }}, canvas_hud: {{ {stand_in} }}"#))
    };
    assert!(with_box("top").has_picture_of(&with_box("other")));
}
