//! Cues and the HUD can read `game.hovered`, and nothing else can.

use crate::batch::check_pack;
use crate::game::{Game, Output};
use crate::play::{Bot, LoadOptions, Play};
use crate::source::Report;
use crate::testing::{Scratch, load_from, play_words, start_toy, toy, variable};
use crate::view::board::Camera;
use crate::view::raster::Surface;
use crate::view::scene::{FrameLayout, FrameRequest, Scene};
use crate::view::tests::helpers::{load_assets, marked_cells};
use crate::world::{Cell, Input};

const DECIDE: &str = "fn decide(me, game) {}";
/// Takes only `game`, so the cache of calls would keep its result if it did not notice the read.
const HELPER: &str = "fn column(game) { if game.hovered == () { -1 } else { game.hovered.x } }";

fn game_with(patch: &str, script: &str) -> Scratch {
    toy("turns", "a.~b", patch, &format!("{DECIDE} {HELPER}\n{script}"))
}

fn cell_in(column: Option<i32>) -> Option<Cell> {
    column.map(|x| Cell::new(x, 0))
}

/// The texts of a frame in which the player points at a column, with what its scripts printed.
fn frame_words(play: &Play, column: Option<i32>) -> Output<String> {
    let assets = load_assets(play);
    let request = FrameRequest { hovered: cell_in(column), ..FrameRequest::new(Surface::new(800, 600, 1.0)) };
    let (frame, output) = FrameLayout::new(play.game(), &assets, &request);
    let scene = Scene { debug: Some(&[]), ..Scene::new(play.game(), &assets, &frame, &Camera::default(), 1.0) };
    output.and_then(|()| scene.picture()).map(|list| list.words())
}

fn cue_columns(game: &Game, column: Option<i32>) -> (Vec<Vec<usize>>, String) {
    let output = game.with_hovered_cell(cell_in(column), |scripts| scripts.cues().map(<[_]>::to_vec));
    let columns = |marks| marked_cells(game, marks).into_iter().map(|(x, _)| x as usize).collect();
    (output.result.unwrap().iter().map(columns).collect(), output.printed.join(" "))
}

fn check(scratch: &Scratch) -> String {
    let mut report = Report::default();
    _ = check_pack(&scratch.load_options("toy"), 0, &mut report);
    report.to_string()
}

#[test]
fn the_hud_follows_the_hovered_cell_however_its_scripts_run() {
    let patch = r#"hud: {
        "text": (side: "top", from: "line"),
        "list": (side: "top", list: "column"),
        "ice": (side: "top", text: "ice", when: "is_on_ice"),
        "tip": (side: "pointer", from: "tip"),
    }"#;
    let script = r#"fn line(game) { `at ${column(game)}` } fn is_on_ice(game) { game.hovered?.has("ice") }
        fn tip(game) { `tip ${game.hovered.x}` }"#;
    let scratch = game_with(patch, script);
    for (no_reuse, interpret) in [(false, false), (true, false), (false, true)] {
        let options = LoadOptions { no_reuse, interpret, ..scratch.load_options("toy") };
        let play = Play::start(&load_from(&options), 0).result.unwrap();
        let hash = play.game().hash();
        for (column, expected) in [
            (None, "at -1 -1"),
            (Some(1), "at 1 1 tip 1"),
            (Some(2), "at 2 2 ice tip 2"),
            (Some(2), "at 2 2 ice tip 2"),
            (Some(4), "at -1 -1"),
            (Some(-1), "at -1 -1"),
        ] {
            assert_eq!(frame_words(&play, column).result.unwrap(), expected);
        }
        assert_eq!(play.game().hash(), hash);
        assert_eq!(play.game().compiled().interpreted_functions(), [""; 0]);
    }
}

#[test]
fn only_a_cue_that_read_the_hovered_cell_is_called_again_when_it_changes() {
    let patch = r#"cues: { "ice": (from: "ice"), "aim": (from: "aim") }"#;
    let script = r#"fn ice(game) { print("ice"); "ice" } fn aim(game) { print("aim"); game.hovered }"#;
    let mut play = start_toy(&game_with(patch, script));
    assert_eq!(cue_columns(play.game(), None), (vec![vec![2], vec![]], "ice aim".into()));
    assert_eq!(cue_columns(play.game(), Some(1)), (vec![vec![2], vec![1]], "aim".into()));
    assert_eq!(cue_columns(play.game(), Some(1)), (vec![vec![2], vec![1]], String::new()));
    play_words(&mut play, "go");
    assert_eq!(cue_columns(play.game(), Some(1)), (vec![vec![2], vec![1]], "ice aim".into()));
}

#[test]
fn a_huds_value_is_worked_out_again_only_when_what_it_read_has_changed() {
    let patch = r#"hud: { "a": (side: "top", list: "double"), "b": (side: "top", list: "column") }"#;
    let script =
        r#"fn double(game) { 2 * game.count } fn end_tick(game) { if game.pressed("go") { game.count += 1; } }"#;
    let mut play = start_toy(&game_with(patch, script));
    // Each function's value, and whether it ran.
    let values = |play: &Play, column| {
        let (game, functions) =
            (play.game(), play.game().rules().presentation.hud.items().flat_map(|item| item.functions()));
        let unspent = game.with_read_only_scripts(|_| Ok(game.compiled().operations_left())).result.unwrap();
        let call = |function| {
            let output = game.with_hovered_cell(cell_in(column), |scripts| {
                let value = game.rules().format_value(&scripts.call_for_value(function)?);
                Ok(format!("{value}{}", if game.compiled().operations_left() == unspent { "" } else { "!" }))
            });
            output.result.unwrap()
        };
        functions.map(call).collect::<Vec<_>>().join(" ")
    };
    assert_eq!([values(&play, None), values(&play, None), values(&play, Some(3))], ["0! -1!", "0 -1", "0 3!"]);
    play_words(&mut play, "stop");
    assert_eq!(values(&play, Some(3)), "0 3");
    play_words(&mut play, "go");
    assert_eq!(values(&play, Some(3)), "2! 3");
}

#[test]
fn no_other_function_can_read_the_hovered_cell_even_after_the_hud_has() {
    const HUD: &str = r#"hud: { "a": (side: "top", list: "column") }"#;
    for (patch, script) in [
        ("", "fn end_tick(game) { game.count = column(game); }"),
        (r#"kinds: { "b": (decide: "think") }"#, "fn think(me, game) { if column(game) > 0 { LEFT } }"),
        (r#"kinds: { "b": (pick_look: "look") }"#, "fn look(me, game) { if game.tick > 0 { column(game); } }"),
        ("", "fn overlay(game) { if game.tick > 0 { column(game); } }"),
        (r#"solver: (estimate: "column")"#, ""),
        ("", ""),
    ] {
        let scratch = game_with(&format!("{HUD}, {patch}"), script);
        scratch.write("scripts/toy/bots/aim.rhai", r#"fn choose_action(me, game) { column(game); "go" }"#);
        let options = LoadOptions { bot: Some("aim".into()), ..scratch.load_options("toy") };
        let mut play = Play::start(&load_from(&options), 0).result.unwrap();
        assert_eq!(frame_words(&play, Some(1)).result.unwrap(), "1");
        let error = play.advance(Input::default()).result.err().or_else(|| {
            let game = play.game();
            let drawn = frame_words(&play, Some(1)).result.err();
            let estimated =
                game.with_read_only_scripts(|scripts| scripts.evaluate(&game.rules().solver.all)).result.err();
            let chosen = Bot::of(game, 0).unwrap().input(game).result.err();
            drawn.or(estimated).or(chosen.filter(|_| patch.is_empty() && script.is_empty()))
        });
        let error = error.unwrap_or_else(|| panic!("no error for {patch} {script}")).render(200);
        assert!(error.contains("only the functions of cues and HUD items") && error.contains("toy.rhai:1:"), "{error}");
    }
}

#[test]
fn check_finds_a_read_in_a_branch_of_a_hook_that_never_runs() {
    let rarely = "fn end_tick(game) { if game.tick < 0 { game.count = column(game); } }";
    let report = check(&game_with("", rarely));
    assert!(report.contains("toy.rhai:1:") && report.contains("this runs as part of `end_tick`"), "{report}");
    // A helper that the HUD calls too may read it only for the HUD.
    assert_eq!(check(&game_with(r#"hud: { "a": (side: "top", list: "column") }"#, rarely)), "");

    let scratch = game_with(r#"cues: { "aim": (from: "aim") }"#, "fn aim(game) { column(game); }");
    scratch.write("scripts/toy/bots/aim.rhai", "fn choose_action(me, game) {\n game.hovered }");
    assert!(check(&scratch).contains("aim.rhai:2:"));
}

#[test]
fn check_draws_with_a_hovered_cell_and_without_one() {
    let on_ice = r#"fn f(game) { if game.hovered?.has("ice") ?? false { throw "on ice" } }"#;
    for patch in [r#"cues: { "c": (from: "f") }"#, r#"hud: { "h": (side: "pointer", from: "f") }"#] {
        let report = check(&game_with(patch, on_ice));
        assert!(report.contains("on ice") && report.contains("`game.hovered` was (2, 0)"), "{report}");
    }
    let unguarded = "fn f(game) { `${game.hovered.x}` }";
    assert!(check(&game_with(r#"hud: { "h": (side: "top", from: "f") }"#, unguarded)).contains("toy.rhai:2:"));
    assert_eq!(check(&game_with(r#"hud: { "h": (side: "pointer", from: "f") }"#, unguarded)), "");
}

#[test]
fn a_mods_own_variable_named_hovered_is_its_own_and_leaves_the_games_cell_alone() {
    let scratch = game_with(r#"hud: { "a": (side: "top", list: "column") }"#, "");
    let patch = r#"(variables: (hovered: 5), hud: { "mine": (side: "top", text: "{hovered}") })"#;
    let own = Scratch::with(&[
        ("rulesets/toy.patch.ron", patch),
        ("scripts/toy/own.rhai", "fn end_tick(game) { game.hovered += 1; }"),
    ]);
    let mut options = scratch.load_options("toy");
    options.mods.push(own.path().to_owned());
    let mut play = Play::start(&load_from(&options), 0).result.unwrap();
    play_words(&mut play, "go");
    assert_eq!([variable(&play, "hovered"), frame_words(&play, Some(3)).result.unwrap()], ["6", "3 6"]);
    let mut report = Report::default();
    _ = check_pack(&options, 0, &mut report);
    assert_eq!(report.to_string(), "");
}
