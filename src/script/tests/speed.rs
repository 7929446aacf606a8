//! What is cached and compiled, and the limits that reasonable scripts must stay within. No test here reads a real
//! clock: time is frozen, except where a test uses a fake one.

use std::fmt::Debug;
use std::time::Duration;

use crate::game::Game;
use crate::play::{LoadOptions, Play};
use crate::script::cache::UncacheableReason;
use crate::script::debug::{FunctionStats, Profile};
use crate::source::Diagnostic;
use crate::testing::{Scratch, load_from, pixels, play_words, start_toy, stepping_platform, toy, variable};

fn start(options: LoadOptions, seed: u64) -> Play {
    Play::start(&load_from(&options), seed).result.unwrap()
}

/// Checks that `observe` sees the same after each turn with the decision cache as without it. Returns the game with it.
fn play_both_ways<T: PartialEq + Debug>(scratch: &Scratch, seed: u64, turns: usize, observe: fn(&Play) -> T) -> Play {
    let mut plays = [false, true].map(|no_reuse| start(LoadOptions { no_reuse, ..scratch.load_options("toy") }, seed));
    for turn in 0..turns {
        plays.iter_mut().for_each(|play| play_words(play, "go"));
        let script = || std::fs::read_to_string(scratch.path().join("scripts/toy/toy.rhai")).unwrap();
        assert_eq!(observe(&plays[0]), observe(&plays[1]), "turn {turn} of {}", script());
    }
    let [cached, uncached] = plays;
    assert!(!uncached.game().compiled().has_cached_decisions());
    cached
}

/// The profile of one function over 40 turns of 100 entities.
fn stats_of(function: &str, script: &str) -> FunctionStats {
    let map = vec!["a....".repeat(5); 20].join(" ");
    let scratch = toy("turns", &map, "board: (wrap_x: true, wrap_y: true)", script);
    let profile = Profile::default();
    let mut play = start(LoadOptions { profile: Some(profile.clone()), ..scratch.load_options("toy") }, 0);
    play_words(&mut play, &"go ".repeat(40));
    drop(play);
    profile.functions().into_iter().find(|(profiled, _)| profiled.name == function).unwrap().1
}

#[test]
fn reuse_is_invisible_whatever_a_decision_reads() {
    let end = r#"fn end_tick(game) { game.count += 1; for a in game.all("a") { a.n = (a.n + a.id) % 3; } if game.tick % 7 == 0 { game.first("b").step(WAYS[game.random(4)]); } }
                 fn leap(me, game, cell) { if cell.on_board { me.place(cell); } }"#;
    for decision in [
        "game.pick(WAYS)",
        "WAYS[game.count % 4]",
        "WAYS[(me.n + game.tick / 5) % 4]",
        "WAYS[me.id % 4]",
        "WAYS[(me.cell.x * 3 + me.cell.y) % 4]",
        "if me.cell.next(RIGHT) == game.first(\"b\").cell { UP } else { RIGHT }",
        "if me.cell.next(LEFT).entity(\"a\") == game.first(\"a\") { UP } else { me.heading?.clockwise ?? LEFT }",
        "me.way_to(\"b\")",
        "WAYS[game.all(\"a\").filter(|a| a.n == 1).len % 4]",
        "WAYS[`${me.cell}`.len % 4]",
        "act(\"leap\", me.cell.offset(2, 1))",
        "WAYS.find(|way| !me.cell.next(way).is_next_to([\"b\", \"wall\"]) && me.look(way).is_empty)",
    ] {
        let script = format!("fn decide(me, game) {{ {decision} }} {end}");
        let map = "a..#...a...a .a....b..... ...a..#..a..";
        let scratch = toy("turns", map, "board: (wrap_x: true, wrap_y: true)", &script);
        play_both_ways(&scratch, 1, 60, |play| pixels(play, "a"));
    }
}

#[test]
fn reuse_notices_changes_in_lists_and_cell_variables() {
    let script = r#"fn decide(me, game) { if me.cell.next(RIGHT).heat + game.pack[0] + me.body.len > 9 { RIGHT } }
        fn end_tick(game) {
            game.pack[0] = game.random(4);
            let cell = game.pick(game.board.area);
            cell.heat = game.random(9);
            game.pick(game.all("a")).body.pad(game.random(4), 0);
        }"#;
    let patch = r#"board: (wrap_x: true), variables: (pack: [1, 2]), cell_variables: (heat: 5),
        kinds: { "a": (variables: (body: [(0, 0)])) }"#;
    let play = play_both_ways(&toy("turns", "a... a... .a..", patch, script), 3, 200, |play| play.game().hash());
    assert!(play.game().compiled().has_cached_decisions());
}

#[test]
fn a_decision_that_prints_does_so_every_time() {
    let mut play = start_toy(&toy("real_time", "a a", "", "fn decide(me, game) { print(\"hi\"); }"));
    for _ in 0..5 {
        assert_eq!(play.advance(Default::default()).printed, ["hi"; 2]);
    }
}

#[test]
fn a_reused_decision_is_charged_what_it_first_cost() {
    let scratch = toy("real_time", &"a".repeat(200), "", "fn decide(me, game) { for i in 0..200000 {} }");
    let plays = [false, true].map(|no_reuse| start(LoadOptions { no_reuse, ..scratch.load_options("toy") }, 0));
    let [with, without] = plays.map(|mut play| play.advance(Default::default()).result.unwrap_err());
    assert!(with.message.contains("operations in one tick"), "{}", with.message);
    assert_eq!(with.render(80), without.render(80));
}

#[test]
fn a_decision_whose_random_draw_has_few_outcomes_is_reused() {
    for decision in [
        "game.pick(me.open_ways)",
        "game.shuffle(WAYS)[0]",
        "if game.chance(0.25) { UP }",
        "if game.random(1000000) >= 300000 { UP }",
        "if 7 == game.random(100) { UP }",
    ] {
        let stats = stats_of("decide", &format!("fn decide(me, game) {{ {decision} }}"));
        assert!(stats.calls == 4000 && stats.reused > 3900, "{decision}: {}", stats.reused);
    }
}

#[test]
fn a_decision_that_cannot_be_reused_says_why_and_has_its_calls_reused() {
    for (statement, reason) in [
        ("let roll = game.random(100);", UncacheableReason::WideDraw),
        ("print(1);", UncacheableReason::Print),
        ("game.all(\"b\");", UncacheableReason::LongAnswer("`all` or `benched`")),
        ("for n in 0..200 { me.cell.offset(n, 0).has(\"b\"); }", UncacheableReason::ManyReads),
    ] {
        let script = format!("fn decide(me, game) {{ {statement} part(me) }} fn part(me) {{ me.open_ways[0] }}");
        let whole = stats_of("decide", &script);
        assert_eq!((whole.reused, whole.uncacheable_reasons), (0, [reason].into()), "{statement}");
        assert!(stats_of("part", &script).reused > 3900, "{statement}");
    }
}

#[test]
fn a_function_that_reads_nothing_is_cached_in_hooks_too() {
    let script =
        "fn decide(me, game) {} fn end_tick(game) { game.count += twice(game.tick % 2); } fn twice(n) { 2 * n }";
    let FunctionStats { calls, reused, .. } = stats_of("twice", script);
    assert_eq!((calls, reused), (40, 38));
}

#[test]
fn a_cached_function_follows_the_size_of_the_board() {
    let script = "fn decide(me, game) {} fn width(game) { game.board.width }
        fn start(game) { game.count = width(game); } fn end_tick(game) { game.new_board(game.tick + 4, 1); }";
    let mut play = start_toy(&toy("turns", "a..", "", script));
    play_words(&mut play, "go go");
    assert_eq!(variable(&play, "count"), "6");
}

#[test]
fn a_function_that_bails_out_without_an_error_is_left_to_rhai_from_then_on() {
    let script = "fn decide(me, game) {} fn grown(n) { let list = []; push(list, n); list }
        fn end_tick(game) { game.count += 1; print(grown(game.count)); }";
    let compiled = load_from(&toy("turns", "a", "", script).load_options("toy"));
    let mut game = Game::start(&compiled, 0).result.unwrap();
    assert_eq!(compiled.interpreted_functions(), [""; 0]);
    assert_eq!([(); 2].map(|()| game.tick(Default::default()).printed), [["[1]"], ["[2]"]]);
    let interpreted = compiled.interpreted_functions();
    assert!(matches!(&interpreted[..], [only] if only.starts_with("`grown`")), "{interpreted:?}");
}

#[test]
fn a_copy_of_a_constant_can_be_changed_wherever_it_was_put() {
    let script = "const FIRST = [1]; fn decide(me, game) {}
        fn start(game) {
            let path = []; path.push(UP); path[0] = DOWN;
            for n in FIRST { n += 1; path.insert(0, n); }
            game.log = `${path}`;
        }";
    let scratch = toy("turns", "a", "", script);
    for interpret in [false, true] {
        let play = start(LoadOptions { interpret, ..scratch.load_options("toy") }, 0);
        assert_eq!(variable(&play, "log"), "[2, down]");
    }
}

#[test]
fn a_plain_loop_over_256_by_256_cells_plays() {
    let script = r#"fn decide(me, game) {}
        fn end_tick(game) {
            let found = [];
            for cell in game.board.area {
                if cell.around.filter(|near| near.has("ice")).len == 8 { found.push(cell); }
            }
            game.count = found.len;
        }"#;
    let mut play = start_toy(&toy("turns", &vec!["~".repeat(256); 256].join(" "), "", script));
    play_words(&mut play, "go");
    assert_eq!(variable(&play, "count"), (254 * 254).to_string());
}

#[test]
fn a_hundred_mods_can_each_chain_a_hook_through_a_helper() {
    let scratch = toy("turns", "a", "", "fn decide(me, game) {}");
    let script = "fn end_tick(game) { step_N(game); } fn step_N(game) { super::end_tick(game); game.count += 1; }";
    let mod_folder = |n: u32| Scratch::with(&[("scripts/toy/mod.rhai", &script.replace('N', &n.to_string()))]);
    let mods: Vec<Scratch> = (0..100).map(mod_folder).collect();
    for interpret in [false, true] {
        let mut options = LoadOptions { interpret, ..scratch.load_options("toy") };
        options.mods.extend(mods.iter().map(|folder| folder.path().to_owned()));
        let mut play = start(options, 0);
        play_words(&mut play, "go");
        assert_eq!(variable(&play, "count"), "100");
    }
}

/// Plays a tick on a clock that advances by 100 microseconds at each reading. The meter reads the clock far more
/// often under Rhai's interpreter, so the interpreter reaches the time limit first.
fn first_tick_on_the_fake_clock(options: LoadOptions) -> Result<(), Diagnostic> {
    let platform = stepping_platform(Duration::from_micros(100));
    let compiled = load_from(&LoadOptions { platform, ..options });
    Game::start(&compiled, 0).result?.tick(Default::default()).result
}

#[test]
fn many_decisions_stay_within_the_time_limit_with_or_without_reuse() {
    let map = vec!["a".repeat(200); 100].join(" ");
    let scratch = toy("turns", &map, "", "fn decide(me, game) { let roll = game.random(100); for n in 0..10 {} }");
    for no_reuse in [false, true] {
        let options = LoadOptions { no_reuse, interpret: true, ..scratch.load_options("toy") };
        assert_eq!(first_tick_on_the_fake_clock(options).map_err(|error| error.message), Ok(()));
    }
}

#[test]
fn an_error_that_the_interpreter_is_too_slow_to_reach_keeps_its_cause_and_location() {
    let script = "fn decide(me, game) {}\nfn end_tick(game) { for n in 0..1000000 {}\ngame.count(\"wal\"); }";
    let scratch = toy("turns", "a", "", script);
    let error = first_tick_on_the_fake_clock(scratch.load_options("toy")).unwrap_err();
    assert!(error.message.contains("did you mean `wall`"), "{}", error.message);
    assert_eq!(error.span.unwrap().line_text(), "game.count(\"wal\"); }");
    let interpreted = first_tick_on_the_fake_clock(LoadOptions { interpret: true, ..scratch.load_options("toy") });
    assert!(interpreted.unwrap_err().message.contains("time limit"));
}
