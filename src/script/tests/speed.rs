//! What is reused and compiled, and the limits that honest scripts must not meet.

use std::any::Any;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use crate::game::Game;
use crate::play::{LoadOptions, Platform, Play};
use crate::script::cache::UncacheableReason;
use crate::script::debug::{FunctionStats, Profile};
use crate::script::meter::SystemMetrics;
use crate::source::Diagnostic;
use crate::testing::{Scratch, load_load_options, play_words, start_toy, test_platform, toy, variable};

/// Of one function, over 40 turns of 100 entities.
fn measures_of(function: &str, script: &str) -> FunctionStats {
    let map = vec!["a....".repeat(5); 20].join(" ");
    let scratch = toy("turns", &map, "board: (wrap_x: true, wrap_y: true)", script);
    let profile = Profile::default();
    let compiled = load_load_options(&LoadOptions { profile: Some(profile.clone()), ..scratch.load_options("toy") });
    play_words(&mut Play::start(&compiled, 0).result.unwrap(), &"go ".repeat(40));
    drop(compiled);
    profile.functions().into_iter().find(|(known, _)| known.name == function).unwrap().1
}

#[test]
fn a_decision_with_a_narrow_draw_is_reused() {
    for decision in [
        "game.pick(me.open_ways)",
        "game.shuffle(WAYS)[0]",
        "if game.chance(0.25) { UP }",
        "if game.random(1000000) >= 300000 { UP }",
        "if 7 == game.random(100) { UP }",
    ] {
        let FunctionStats { calls, reused, .. } =
            measures_of("decide", &format!("fn decide(me, game) {{ {decision} }}"));
        assert!(calls == 4000 && reused > 3900, "{decision}: {reused}");
    }
}

#[test]
fn a_decision_that_cannot_be_reused_says_why_and_has_its_calls_reused() {
    for (statement, obstacle) in [
        ("let roll = game.random(100);", UncacheableReason::WideDraw),
        ("print(1);", UncacheableReason::Print),
        ("game.all(\"b\");", UncacheableReason::LongAnswer("`all` or `benched`")),
        ("for n in 0..200 { me.cell.offset(n, 0).has(\"b\"); }", UncacheableReason::ManyReads),
    ] {
        let script = format!("fn decide(me, game) {{ {statement} part(me) }} fn part(me) {{ me.open_ways[0] }}");
        let whole = measures_of("decide", &script);
        assert_eq!((whole.reused, whole.obstacles.into_iter().collect::<Vec<_>>()), (0, vec![obstacle]), "{statement}");
        assert!(measures_of("part", &script).reused > 3900, "{statement}");
    }
}

#[test]
fn a_function_that_reads_nothing_is_remembered_in_hooks_too() {
    let script =
        "fn decide(me, game) {} fn end_tick(game) { game.count += twice(game.tick % 2); } fn twice(n) { 2 * n }";
    let FunctionStats { calls, reused, .. } = measures_of("twice", script);
    assert_eq!((calls, reused), (40, 38));
}

#[test]
fn a_remembered_function_follows_the_size_of_the_board() {
    let script = "fn decide(me, game) {} fn width(game) { game.board.width }
        fn start(game) { game.count = width(game); } fn end_tick(game) { game.new_board(game.tick + 4, 1); }";
    let mut play = start_toy(&toy("turns", "a..", "", script));
    play_words(&mut play, "go go");
    assert_eq!(variable(&play, "count"), "6");
}

#[test]
fn a_function_that_gives_up_without_an_error_is_left_to_rhai_from_then_on() {
    let script = "fn decide(me, game) {} fn grown(n) { let list = []; push(list, n); list }
        fn end_tick(game) { game.count += 1; print(grown(game.count)); }";
    let compiled = load_load_options(&toy("turns", "a", "", script).load_options("toy"));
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
        let play = Play::start(&load_load_options(&LoadOptions { interpret, ..scratch.load_options("toy") }), 0)
            .result
            .unwrap();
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
    let script = |n| {
        format!(
            "fn end_tick(game) {{ step_{n}(game); }} fn step_{n}(game) {{ super::end_tick(game); game.count += 1; }}"
        )
    };
    let mods: Vec<Scratch> = (0..100).map(|n| Scratch::with(&[("scripts/toy/mod.rhai", &script(n))])).collect();
    for interpret in [false, true] {
        let mut load_options = LoadOptions { interpret, ..scratch.load_options("toy") };
        load_options.mods.extend(mods.iter().map(|folder| folder.path().to_owned()));
        let mut play = Play::start(&load_load_options(&load_options), 0).result.unwrap();
        play_words(&mut play, "go");
        assert_eq!(variable(&play, "count"), "100");
    }
}

/// A machine on which this much time passes whenever the meter looks at the clock, as it does more often in Rhai.
#[derive(Debug)]
struct Ticking {
    step: Duration,
    readings: AtomicU64,
}

impl SystemMetrics for Ticking {
    fn now(&self) -> Duration {
        self.readings.fetch_add(1, Ordering::Relaxed);
        self.processor_time()
    }

    fn processor_time(&self) -> Duration {
        self.step * self.readings.load(Ordering::Relaxed) as u32
    }

    fn memory_bytes(&self) -> usize {
        0
    }

    fn pause_other_threads(&self, _: Duration) -> Option<Box<dyn Any>> {
        None
    }
}

fn first_tick_on_a_slow_machine(load_options: LoadOptions) -> Result<(), Diagnostic> {
    let metrics = Arc::new(Ticking { step: Duration::from_micros(100), readings: AtomicU64::new(0) });
    let compiled =
        load_load_options(&LoadOptions { platform: Platform { metrics, ..test_platform() }, ..load_options });
    Game::start(&compiled, 0).result?.tick(Default::default()).result
}

#[test]
fn a_crowd_has_the_same_time_with_reuse_as_without() {
    let map = vec!["a".repeat(200); 100].join(" ");
    let scratch = toy("turns", &map, "", "fn decide(me, game) { let roll = game.random(100); for n in 0..10 {} }");
    for no_reuse in [false, true] {
        let load_options = LoadOptions { no_reuse, interpret: true, ..scratch.load_options("toy") };
        assert_eq!(first_tick_on_a_slow_machine(load_options).map_err(|fault| fault.message), Ok(()));
    }
}

#[test]
fn an_error_that_the_interpreter_is_too_slow_to_reach_keeps_its_cause_and_place() {
    let script = "fn decide(me, game) {}\nfn end_tick(game) { for n in 0..1000000 {}\ngame.count(\"wal\"); }";
    let scratch = toy("turns", "a", "", script);
    let fault = first_tick_on_a_slow_machine(scratch.load_options("toy")).unwrap_err();
    assert!(fault.message.contains("did you mean `wall`"), "{}", fault.message);
    assert_eq!(fault.span.unwrap().line_text(), "game.count(\"wal\"); }");
    let interpreted = first_tick_on_a_slow_machine(LoadOptions { interpret: true, ..scratch.load_options("toy") });
    assert!(interpreted.unwrap_err().message.contains("time limit"));
}
