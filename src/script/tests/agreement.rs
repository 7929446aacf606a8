//! Compiled code and the caches must give the same states, output, errors and operation counts as Rhai's interpreter.

use std::path::Path;
use std::sync::Arc;

use super::generator::{TestScripts, endless_loop, one_per_production, random_scripts};
use crate::game::{CompiledGame, Game, Output};
use crate::pack::PackFiles;
use crate::play::{Bot, LoadOptions, list_bots};
use crate::source::Report;
use crate::storage::Disk;
use crate::testing::{Scratch, bundled, load_from, toy};

/// Everything that can be observed of a game that a bot plays, as lines of text, up to the first error.
fn transcript(compiled: &CompiledGame, seed: u64, ticks: u64) -> Vec<String> {
    fn record<T>(lines: &mut Vec<String>, compiled: &CompiledGame, output: Output<T>) -> Option<T> {
        lines.extend(output.printed);
        lines.push(match &output.result {
            Ok(_) => format!("{} operations left, {:?}", compiled.operations_left(), output.events),
            Err(error) => error.render(120),
        });
        output.result.ok()
    }

    let mut lines = Vec::new();
    let Some(mut game) = record(&mut lines, compiled, Game::start(compiled, seed)) else { return lines };
    let mut bot = Bot::of(&game, seed).unwrap();
    for _ in 0..ticks {
        let Some(input) = record(&mut lines, compiled, bot.input(&game)) else { break };
        let ticked = record(&mut lines, compiled, game.tick(input));
        lines.push(format!("state {:x}", game.hash()));
        if ticked.is_none() || game.is_over() {
            break;
        }
    }
    lines
}

struct AgreedRun {
    has_failed: bool,
    interpreted: Vec<String>,
}

/// Loads a game even if a script changes a copy and then drops it. Random scripts often do, and must still agree.
fn load_with_lost_writes(options: &LoadOptions) -> Result<CompiledGame, String> {
    let load = |report: &mut Report| {
        let files = options.files(report)?;
        let rules = options.rules_despite_errors(&files, report)?;
        let runtime = report.add_if_err(options.runtime_options(&files, &rules))?;
        CompiledGame::unchecked(Arc::new(options.setup(&files, &rules, report)?), runtime, report)
    };
    let mut report = Report::default();
    load(&mut report).map_err(|_| report.to_string())
}

/// Plays a game interpreted, compiled, and compiled with caching. The error describes the first difference.
fn agree_with(bot: &str, mut options: LoadOptions, ticks: u64) -> Result<AgreedRun, String> {
    options.bot = Some(bot.to_owned());
    let reference = load_with_lost_writes(&LoadOptions { interpret: true, no_reuse: true, ..options.clone() })?;
    let expected = transcript(&reference, 1, ticks);
    let mut interpreted = Vec::new();
    for no_reuse in [true, false] {
        let compiled = load_with_lost_writes(&LoadOptions { no_reuse, ..options.clone() })?;
        // With caching, a second game runs on the caches that the first has filled.
        for _ in 0..if no_reuse { 1 } else { 2 } {
            let found = transcript(&compiled, 1, ticks);
            if found != expected {
                let difference = expected.iter().zip(&found).find(|(expected, found)| expected != found);
                return Err(format!("interpreted, and compiled with no_reuse {no_reuse}: {difference:?}"));
            }
        }
        interpreted = compiled.interpreted_functions();
    }
    Ok(AgreedRun { has_failed: expected.iter().any(|line| line.starts_with("error")), interpreted })
}

fn agree_on(TestScripts { base, layer }: &TestScripts) -> Result<AgreedRun, String> {
    let patch = r#"board: (wrap_x: true), variables: (items: [2, 1], table: {"a": 1, "b": [1]}), cell_variables: (heat: 0),
        kinds: { "a": (variables: (bag: [])) }"#;
    let game = toy("turns", "a.#.b .~a.. .#.a~ b..a.", patch, base);
    let on_top = Scratch::with(&[("scripts/toy/mod.rhai", layer)]);
    let mut options = game.load_options("toy");
    options.mods.push(on_top.path().to_owned());
    agree_with("random", options, 4)
}

/// When a generated script shows a difference, this test often names the construct that causes it.
#[test]
fn each_construct_by_itself_does_the_same_compiled_as_interpreted() {
    let check = |(line, scripts)| Some(format!("{line}\n  {}", agree_on(&scripts).err()?));
    let differences: Vec<String> = one_per_production().filter_map(check).collect();
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

/// Set `GRIDLING_SCRIPTS=1000..50000` to try other seeds.
#[test]
fn generated_scripts_do_the_same_compiled_as_interpreted() {
    let seeds = std::env::var("GRIDLING_SCRIPTS").unwrap_or("0..1000".to_owned());
    let (first, end) = seeds.split_once("..").unwrap();
    let seeds = first.parse::<u64>().unwrap()..end.parse().unwrap();
    let try_seed = |seed| {
        let scripts = random_scripts(seed);
        agree_on(&scripts).unwrap_or_else(|difference| {
            panic!("seed {seed}:\n{}\n// The mod:\n{}\n{difference}", scripts.base, scripts.layer)
        })
    };
    let agreed: Vec<AgreedRun> = seeds.map(try_seed).collect();

    // Agreeing would be easy if most scripts failed at once, or were left to Rhai.
    let failed = agreed.iter().filter(|run| run.has_failed).count();
    let is_generated = |function: &String| !function.starts_with("`total`") && !function.starts_with("`adder`");
    let partly_interpreted = agreed.iter().filter(|run| run.interpreted.iter().any(is_generated)).count();
    println!("{} scripts: {failed} ended in an error, {partly_interpreted} were partly interpreted", agreed.len());
    for count in [failed, partly_interpreted] {
        assert!((agreed.len() / 20..agreed.len() / 2).contains(&count), "{failed}, {partly_interpreted}");
    }
}

#[test]
fn an_endless_loop_is_stopped_alike_in_a_decision_and_in_a_hook() {
    for seed in 0..2 {
        assert!(agree_on(&endless_loop(seed)).unwrap().has_failed);
    }
}

#[test]
fn bundled_games_are_wholly_compiled_and_do_the_same_with_each_bot() {
    let files = PackFiles::open(&Disk, None, &[], &mut Report::default()).unwrap();
    for ruleset in files.rulesets() {
        let setup = load_from(&bundled(&ruleset)).setup.clone();
        for (bot, _) in list_bots(&setup.files, &setup.rules) {
            let subject = format!("{ruleset} with {bot}");
            let agreed = agree_with(&bot, bundled(&ruleset), ticks_for(&ruleset)).expect(&subject);
            assert!(!agreed.has_failed, "{subject}");
            assert_eq!(agreed.interpreted, [""; 0], "{subject}");
        }
    }
}

#[test]
fn example_mods_are_wholly_compiled_and_do_the_same() {
    let examples = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/mods");
    for folder in examples.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        for file in folder.join("rulesets").read_dir().unwrap() {
            let name = file.unwrap().file_name().into_string().unwrap();
            let ruleset = name.split('.').next().unwrap();
            let options = LoadOptions { mods: vec![folder.clone()], ..bundled(ruleset) };
            let agreed = agree_with("random", options, ticks_for(ruleset)).expect(&name);
            assert!(!agreed.has_failed && agreed.interpreted.is_empty(), "{name}: {:?}", agreed.interpreted);
        }
    }
}

/// The fast loop for crowds must stop for every move that calls a hook. In the last case the kinds are not among the
/// first 16, which are all that a `NeighbourQuery` can test.
#[test]
fn a_crowd_moves_as_its_members_would_one_by_one() {
    let script = r#"fn decide(me, game) {
            let way = game.pick(WAYS);
            if game.chance(0.05) { act("split") } else if !me.cell.next(way).is_next_to("b") || me.look(way) == "a" { way }
        }
        fn split(me, game) { if game.count("a") < 30 { game.create("a", me).step(UP); } else { me.remove(); } }
        fn bump(me, game) { game.count += me.id; }
        fn meet(me, other, game) { game.count += other.id; if game.chance(0.2) { other.place(other.home); } }"#;
    let fillers: String = (0..20).map(|n| format!(r#""filler{n}": (layer: "actors", before: "a"),"#)).collect();
    for rules in ["", r#"resolve: "after_all_moves","#, "board: (wrap_x: true, wrap_y: true),"] {
        for kinds in [
            "",
            r#""a": (blocked_by: ["wall", "a"])"#,
            r#""a": (on_blocked: {"wall": "bump"})"#,
            r#""a": (on_contact: {"a": "meet"})"#,
            r#""b": (on_contact: {"a": "meet"})"#,
            r#""a": (on_enter: {"a": "bump"})"#,
            &fillers,
        ] {
            let patch = format!("{rules} kinds: {{ {kinds} }}");
            let scratch = toy("turns", "a.a#.a. .aa..b. a.#.a.a ..a.a..", &patch, script);
            assert!(!agree_with("random", scratch.load_options("toy"), 60).expect(&patch).has_failed, "{patch}");
        }
    }
}

/// The number of ticks to play: fewer for the games with large crowds, which are slow in the interpreter.
fn ticks_for(ruleset: &str) -> u64 {
    if ["antarctic", "meadow"].contains(&ruleset) { 30 } else { 600 }
}
