//! Compares the solver with a plain search, and tests its results for unusual packs.

mod generated;

use std::collections::{BTreeSet, HashSet, VecDeque};
use std::time::Duration;

use super::packed_state::{MemoryCounter, PackedState};
use super::plan::SolveRequest;
use super::result::{SearchLimit, SearchResult, Verdict};
use super::solver::Solver;
use super::state_key::StateHasher;
use crate::game::{Game, PossibleInputs};
use crate::pack::{Heuristics, MapChoice};
use crate::play::LoadOptions;
use crate::script::Deadline;
use crate::source::{Report, TextFile};
use crate::testing::{
    Scratch, SteppingMetrics, bundled, load, load_from, load_report, no_deadline, play_words, start_toy, toy,
};
use crate::world::{Outcome, Random, Way, World};

const ANY: SolveRequest =
    SolveRequest { wants_shortest: false, is_unaided: false, is_for_whole_game: false, max_bytes: 64 << 20 };
const SHORTEST: SolveRequest = SolveRequest { wants_shortest: true, ..ANY };

/// A Sokoban level with one box stuck for good. The others have more positions than the check of a proof can visit.
const LARGE_AND_LOST: &str = "########\n#$ ... #\n#  $   #\n#  @ $ #\n#      #\n#      #\n########";

fn start(options: &LoadOptions) -> Game {
    Game::start(&load_from(options), 0).result.unwrap()
}

fn with_map(options: LoadOptions, map: &str) -> LoadOptions {
    options.with_map(MapChoice::Text(TextFile::new("map", map)))
}

fn solve(game: &Game, request: SolveRequest) -> SearchResult {
    solve_within(game, request, u64::MAX)
}

fn solve_within(game: &Game, request: SolveRequest, max_trials: u64) -> SearchResult {
    let mut solver = Solver::new(game, request);
    while solver.result().is_none() {
        solver.advance(&no_deadline());
        if solver.progress().trials > max_trials {
            solver.give_up(SearchLimit::Time);
        }
    }
    solver.result().unwrap().clone()
}

/// Solves a game, and describes the result, as in "won: go go" or "unsolvable by hopeless".
fn outcome(options: &LoadOptions, request: SolveRequest) -> String {
    let game = start(options);
    let result = solve(&game, request);
    match &result.verdict {
        Verdict::Solved { .. } if !result.refuted_fields.is_empty() => {
            format!("won despite {}: {}", result.refuted_fields.join(", "), result.words(game.rules()))
        }
        Verdict::Solved { .. } => format!("won: {}", result.words(game.rules())),
        Verdict::Unsolvable if result.relied_on.is_empty() => "unsolvable".to_owned(),
        Verdict::Unsolvable => format!("unsolvable by {}", result.relied_on.join(", ")),
        Verdict::GaveUp(limit) => format!("out of {}", limit.name()),
        Verdict::Failed(error) => format!("{} after: {}", error.message, result.words(game.rules())),
    }
}

/// The toy ruleset, with `press` as the hook for every key, and an entity `a` that does not move by itself.
fn puzzle(map: &str, patch: &str, press: &str) -> Scratch {
    let script = format!("fn decide(me, game) {{}} fn press(game) {{ let a = game.first(\"a\"); {press} }}");
    toy("turns", map, &format!(r#"on_press: "press", {patch}"#), &script)
}

fn outcome_of_puzzle(map: &str, patch: &str, press: &str) -> String {
    outcome(&puzzle(map, patch, press).load_options("toy"), SHORTEST)
}

type Point = (i32, i32);

/// A small Sokoban level.
struct Warehouse {
    floor: BTreeSet<Point>,
    goals: BTreeSet<Point>,
    boxes: BTreeSet<Point>,
    keeper: Point,
}

impl Warehouse {
    const SIDE: i32 = 5;

    fn random(seed: u64) -> Warehouse {
        let mut random = Random::new(seed);
        let cells = (1..=Warehouse::SIDE).flat_map(|y| (1..=Warehouse::SIDE).map(move |x| (x, y)));
        let floor: Vec<Point> = cells.filter(|_| random.below(9) > 0).collect();
        let count = 1 + seed as usize % 3;
        let mut pick = |count: usize, is_allowed: &dyn Fn(&Point) -> bool| {
            let mut allowed: Vec<Point> = floor.iter().copied().filter(is_allowed).collect();
            BTreeSet::from_iter((0..count).map(|_| allowed.swap_remove(random.below(allowed.len() as u64) as usize)))
        };
        let boxes = pick(count, &|&(x, y)| x.min(y) > 1 && x.max(y) < Warehouse::SIDE);
        let keeper = *pick(1, &|point| !boxes.contains(point)).first().unwrap();
        Warehouse { goals: pick(count, &|_| true), floor: floor.into_iter().collect(), boxes, keeper }
    }

    fn map(&self) -> String {
        let character =
            |point: Point| match (self.goals.contains(&point), self.boxes.contains(&point), point == self.keeper) {
                _ if !self.floor.contains(&point) => '#',
                (true, true, _) => '*',
                (true, _, true) => '+',
                (true, ..) => '.',
                (_, true, _) => '$',
                (.., true) => '@',
                _ => '-',
            };
        let sides = || 0..Warehouse::SIDE + 2;
        sides().map(|y| sides().map(|x| character((x, y))).collect::<String>() + "\n").collect()
    }

    /// The length of a shortest solution, from a breadth-first search that does not use the engine.
    fn min_moves(&self) -> Option<u64> {
        let mut seen = HashSet::from([(self.keeper, self.boxes.clone())]);
        let mut queue = VecDeque::from([(self.keeper, self.boxes.clone(), 0)]);
        while let Some(((x, y), boxes, moves)) = queue.pop_front() {
            for (dx, dy) in [(-1, 0), (1, 0), (0, -1), (0, 1)] {
                let (next, beyond) = ((x + dx, y + dy), (x + 2 * dx, y + 2 * dy));
                let mut boxes = boxes.clone();
                let is_push = boxes.remove(&next);
                if !self.floor.contains(&next) || is_push && !(self.floor.contains(&beyond) && boxes.insert(beyond)) {
                    continue;
                }
                if is_push && boxes == self.goals {
                    return Some(moves + 1);
                }
                if seen.insert((next, boxes.clone())) {
                    queue.push_back((next, boxes, moves + 1));
                }
            }
        }
        None
    }
}

#[test]
fn results_agree_with_a_plain_breadth_first_search() {
    let mut solvable = 0;
    for seed in 0..90 {
        let warehouse = Warehouse::random(seed);
        let game = start(&with_map(bundled("sokoban"), &warehouse.map()));
        let min_moves = warehouse.min_moves();
        let turns = |request| {
            let result = solve(&game, request);
            assert!(matches!(result.verdict, Verdict::Solved { .. } | Verdict::Unsolvable), "{result:?}");
            if result.has_path() { Some(result.inputs.ticks()) } else { None }
        };
        assert_eq!(turns(SHORTEST), min_moves, "{}", warehouse.map());
        if warehouse.boxes.len() < 3 {
            assert_eq!(turns(SolveRequest { is_unaided: true, ..SHORTEST }), min_moves, "{}", warehouse.map());
        }
        let any = turns(ANY);
        assert!(any.is_some() == min_moves.is_some() && any >= min_moves, "{}", warehouse.map());
        solvable += usize::from(min_moves.is_some());
    }
    assert!((20..70).contains(&solvable), "{solvable}");
}

#[test]
fn deadlines_and_batch_sizes_do_not_change_a_search() {
    let game = start(&with_map(bundled("sokoban"), "#######\n#.-#--#\n#-$-$-#\n#-@$--#\n#.--#.#\n#-----#\n#######"));
    let whole = solve(&game, SHORTEST);
    assert!(whole.has_path() && whole.progress.trials > 5_000, "{whole:?}");
    let clock = SteppingMetrics::new(std::time::Duration::from_millis(3));
    let mut solver = Solver::new(&game, SHORTEST);
    let mut max_batches = 0;
    while solver.result().is_none() {
        let mut batches = solver.next_batches(3);
        max_batches = max_batches.max(batches.len());
        // The slow clock stops each batch after 11 trials.
        for batch in batches.iter_mut().rev() {
            solver.run_batch(batch, &Deadline::after(Duration::from_millis(33), &clock));
        }
        solver.merge_batches(batches);
        solver.advance(&Deadline::after(Duration::ZERO, &clock));
    }
    let sliced = solver.result().unwrap();
    assert_eq!((&sliced.inputs, sliced.progress.positions), (&whole.inputs, whole.progress.positions));
    assert!(max_batches > 1);
}

#[test]
fn a_game_restored_from_a_packed_state_plays_on_like_the_original() {
    for ruleset in ["sokoban", "antarctic", "mines", "gems", "delve"] {
        let compiled = load(ruleset);
        let mut game = Game::start(&compiled, 3).result.unwrap();
        let mut follower = Game::start(&compiled, 4).result.unwrap();
        let memory = MemoryCounter::default();
        let mut packed = PackedState::new(game.state(), &memory);
        let mut state = game.state().clone();
        let mut random = Random::new(1);
        while !game.is_over() && game.state().tick < 150 {
            packed.unpack_into(&mut state);
            follower.restore(&state);
            let fresh = World::new(state.clone());
            let mut cells = (0..state.grid_size.cell_count()).map(|index| state.grid_size.cell_at(index));
            assert!(cells.all(|cell| fresh.kinds_at(cell) == follower.world().kinds_at(cell)), "{ruleset}");
            let input = PossibleInputs(&game).get(random.below(PossibleInputs(&game).count())).unwrap();
            game.tick(input).result.unwrap();
            follower.tick(input).result.unwrap();
            assert_eq!(follower.hash(), game.hash(), "{ruleset}");
            packed = packed.pack_successor(game.state());
            // An extra tick gives the next `restore` something to undo.
            _ = follower.tick(input);
        }
        assert!(memory.bytes() > 0 && game.state().tick > 1, "{ruleset}");
        drop(packed);
        assert_eq!(memory.bytes(), 0);
    }
}

#[test]
fn state_that_no_tick_reads_does_not_make_a_search_endless() {
    let on_canvas = r#"hud: { "line": (from: "line") }"#;
    let stand_in = r#"hud: { "line": (side: "top", text: "-") }, canvas_hud: { "line": (x: 0, from: "line") }"#;
    let press = "game.count += 1; a.n += 1; a.heading = LEFT; game.create(\"b\", a).remove(); }
        fn line(game) { both(game) } fn both(game) { `${game.count} at ${game.tick}`";
    for hud in [on_canvas, stand_in] {
        assert_eq!(outcome_of_puzzle("a..", hud, press), "unsolvable", "{hud}");
    }
}

#[test]
fn everything_that_a_tick_can_read_is_in_the_state_key() {
    let presses = [
        "game.count += 1; if game.count == 3 { game.win(\"\") }",
        "a.n += 1; if [a].some(|it| it.n == 3) { game.win(\"\") }",
        "game.count += 1; if `${game.count}` == \"3\" { game.win(\"\") }",
        "game.log = [0, 0, 0, 0]; game.count += 1; game.log[game.count] = 1;
        if game.log[3] == 1 { game.win(\"\") } game.log = ();",
        "game.count += 1; let count = loop { break game.count; }; if count == 3 { game.win(\"\") }",
        "if game.tick == 3 { game.win(\"\") }",
        "a.heading = (a.heading ?? LEFT).clockwise; if a.heading == DOWN { game.win(\"\") }",
        "let b = game.create(\"b\", a); if b.id == 3 { game.win(\"\") } b.remove();",
        "if game.time_left(\"ring\") == () { game.start_timer(\"ring\", 1) } } fn ring(game) { game.win(\"\")",
        "let cell = a.cell; cell.heat += 1; if game.board.area.sum(\"he\" + \"at\") == 3 { game.win(\"\") }",
        "if game.board.number == 3 { game.win(\"\") } else { game.load_level(1) }",
        "game.count += 1; game.again(\"ju\" + \"dge\"); } fn judge(game) { if game.count == 3 { game.win(\"\") }",
    ];
    for press in presses {
        assert_eq!(outcome_of_puzzle("a..", "cell_variables: (heat: 0)", press), "won: go go go", "{press}");
    }
    let shared = "game.count += 1; if line(game) == \"3\" { game.win(\"\") } } fn line(game) { `${game.count}`";
    assert_eq!(outcome_of_puzzle("a..", r#"hud: { "line": (from: "line") }"#, shared), "won: go go go");
    let computed = shared.replacen("line(game)", r#"Fn("li" + game.log + "ne").call(game)"#, 1);
    assert_eq!(outcome_of_puzzle("a..", r#"hud: { "line": (from: "line") }"#, &computed), "won: go go go");
    assert!(outcome_of_puzzle("a..", "", "if game.random(20) == 0 { game.win(\"\") }").starts_with("won: go go"));
}

#[test]
fn an_id_that_a_hook_turns_into_text_counts_and_one_that_is_only_drawn_does_not() {
    let functions = "} fn label(entity) { `${entity}` } fn line(game) { label(game.first(\"b\"))";
    let hud = r#"hud: { "line": (from: "line") }"#;
    let replace = r#"let old = game.first("b"); let text = TEXT; game.create("b", old); old.remove();
        if text == "b #3" { game.win("") }"#;
    for (text, verdict) in [("label(old)", Verdict::Solved { is_shortest: true }), (r#""""#, Verdict::Unsolvable)] {
        let game = start(&puzzle("ab", hud, &(replace.replace("TEXT", text) + functions)).load_options("toy"));
        // The HUD makes the hook's call first, and the cache of calls must not hide it from the search.
        let line = game.rules().presentation.hud.items().flat_map(|item| item.functions()).next().unwrap();
        game.with_read_only_scripts(|scripts| scripts.call_for_hud_line(line)).result.unwrap();
        assert!(!game.compiled().has_read_ids());
        let result = solve(&game, SHORTEST);
        assert_eq!(result.verdict, verdict);
        let mut follower = Game::resume(game.compiled(), game.state().clone());
        for turn in 0..result.inputs.ticks() {
            assert_eq!(result.turns_to(&follower), Some(turn));
            follower.tick(result.inputs.input_after_tick(turn)).result.unwrap();
        }
    }
}

#[test]
fn an_entity_that_is_under_way_has_its_heading_in_the_key() {
    let game = start(&puzzle("a..", "", "").load_options("toy"));
    let key = |heading, pushed| {
        let mut state = game.state().clone();
        state.entities[0].heading = Some(heading);
        state.entities[0].pushed = pushed;
        StateHasher::new(game.compiled(), &Heuristics::default(), false).key(&state)
    };
    assert_eq!(key(Way::Left, false), key(Way::Right, false));
    assert_eq!(HashSet::from([key(Way::Left, false), key(Way::Left, true), key(Way::Right, true)]).len(), 3);
}

#[test]
fn interchangeable_entities_still_differ_by_what_refers_to_them() {
    let press = r#"let both = game.all("b");
        game.log = if game.pressed("go") { both[0] } else { both[1] }; }
        fn end_tick(game) { game.again("judge") } fn judge(game) {
        if game.count == 1 && game.kept.cell.x == 2 { game.win("") } game.kept = game.log; game.count = 1;"#;
    let patch = r#"variables: (kept: ()), solver: (interchangeable: "b")"#;
    assert_eq!(outcome_of_puzzle("abb", patch, press), "won: stop go");
}

#[test]
fn the_solver_tries_clicks_drags_strokes_answers_and_every_player() {
    let action = |gesture| format!(r#"actions: {{ "go": (pointer: "{gesture}"), "stop": None }}"#);
    let drag = "if game.dragged_from.x == 2 && game.pointer.x == 0 { game.win(\"\") }";
    assert_eq!(outcome_of_puzzle("a..", &action("click"), "if game.pointer.x == 2 { game.win(\"\") }"), "won: go@2,0");
    assert_eq!(outcome_of_puzzle("a..", &action("click"), drag), "unsolvable");
    assert_eq!(outcome_of_puzzle("a..", &action("drag"), drag), "won: go@2,0..0,0");
    let stroke = "if game.stroke.len == 3 { game.win(\"\") }";
    assert_eq!(outcome_of_puzzle("a..", &action("paint"), stroke), "won: go@2,0..0,0");
    let offer = r#"game.offer("", ["x", "y", "z"], "pick") } fn pick(game, index) { if index == 2 { game.win("") }"#;
    assert_eq!(outcome_of_puzzle("a..", "", offer), "won: go ?3");
    let second = r#"players: 2, kinds: { "a": (player: 2) }"#;
    assert_eq!(outcome_of_puzzle("a..", second, "if a.pressed(\"stop\") { game.win(\"\") }"), "won: 2:stop");
}

#[test]
fn a_scripts_error_comes_with_the_inputs_that_reach_it() {
    let press = r#"game.log += if game.pressed("go") { "g" } else { "s" }; if game.log == "sgs" { throw "found" }"#;
    assert_eq!(outcome_of_puzzle("a..", "", press), "found after: stop go stop");
    let heuristics = r#"a.step(RIGHT); } fn guess(game) { if game.first("a").cell.x < 2 { 1 } else { "far" }"#;
    let scratch = puzzle("a...", r#"solver: (estimate: "guess")"#, heuristics);
    let found = outcome(&scratch.load_options("toy"), ANY);
    assert!(found.contains("a whole number") && found.ends_with("after: go go"), "{found}");
}

#[test]
fn an_unsolvable_verdict_names_the_pruning_that_it_relies_on() {
    assert_eq!(outcome(&with_map(bundled("sokoban"), LARGE_AND_LOST), ANY), "unsolvable by interchangeable, hopeless");
    assert_eq!(outcome(&with_map(bundled("sokoban"), "#####\n#$@.#\n#####"), ANY), "unsolvable");
    let press = "game.count += 1; print(game.count);";
    assert_eq!(outcome_of_puzzle("a..", r#"solver: (counters: "count")"#, press), "unsolvable by counters");
}

#[test]
fn a_proof_is_checked_without_the_pruning_that_it_relies_on() {
    let count = "game.count += 1; if game.count == 3 { game.win(\"\") }";
    let walk = r#"a.step(RIGHT); if game.pressed("stop") { a.step(RIGHT); } if a.cell.x == 4 { game.win("") } }
        fn is_lost(game) { game.first("a").cell.x == 2"#;
    let swap = r#"let b = game.first("b"); if b.cell.x == 2 { game.win("") } game.create("b", b); b.remove();"#;
    for (map, heuristics, press, expected) in [
        ("a", r#"counters: "count""#, count, "won despite counters: go go go"),
        ("a....", r#"hopeless: "is_lost""#, walk, "won despite hopeless: stop stop"),
        ("abb", r#"interchangeable: "b""#, swap, "won despite interchangeable: go go"),
    ] {
        assert_eq!(outcome_of_puzzle(map, &format!("solver: ({heuristics})"), press), expected);
    }
    let fails = count.replace("game.win(\"\")", "throw \"found\"");
    assert_eq!(outcome_of_puzzle("a", r#"solver: (counters: "count")"#, &fails), "unsolvable by counters");
}

/// Whether the ruleset's `hopeless` is still trusted under these mods, each of which is a path and a file's text.
fn are_heuristics_trusted(ruleset: &str, mods: &[(&str, &str)]) -> bool {
    let mods: Vec<Scratch> = mods.iter().map(|&file| Scratch::with(&[file])).collect();
    let mods = mods.iter().map(|scratch| scratch.path().to_owned()).collect();
    let (_, rules) = LoadOptions { mods, ..bundled(ruleset) }.rules(&mut Report::default()).unwrap();
    rules.solver.up_to_date.hopeless.is_some()
}

#[test]
fn heuristics_stay_trusted_only_under_patches_that_cannot_change_the_rules() {
    for (patch, is_trusted) in [
        (r#"(title: "Sea", window: (background: "black"), presets: { "few": (settings: (fish: 1)) })"#, true),
        (r#"(settings: { "fish": (default: 3) })"#, true),
        (r#"(settings: { "size": (min: 1) })"#, false),
        (r#"(map: (legend: { "x": ["whale", "penguin"] }))"#, false),
    ] {
        let mods = [("rulesets/antarctic.patch.ron", patch)];
        assert_eq!(are_heuristics_trusted("antarctic", &mods), is_trusted, "{patch}");
    }
}

#[test]
fn heuristics_are_not_trusted_if_another_mod_has_replaced_their_ruleset() {
    let base = r#"(clock: "turns", board: (width: 3, height: 3), solver: (hopeless: "is_lost"))"#;
    let edited = base.replace("width: 3", "wrap_x: true, width: 3");
    let child = ("rulesets/child.ron", r#"(extends: "base", solver: (hopeless: "is_lost"))"#);
    for (copy, is_trusted) in [(base, true), (edited.as_str(), false)] {
        let mods = [("rulesets/base.ron", base), ("rulesets/base.ron", copy), child];
        assert_eq!(["base", "child"].map(|ruleset| are_heuristics_trusted(ruleset, &mods)), [is_trusted; 2]);
    }
}

#[test]
fn heuristics_that_were_written_for_other_rules_prove_nothing() {
    let pulling = r#"fn walk(me, game, way) {
        let box = me.cell.next(way.opposite).entity("box");
        super::walk(me, game, way);
        if box != () && box.step(way) { check_solved(game); }
    }"#;
    let scratch = Scratch::with(&[("scripts/sokoban/pulling.rhai", pulling)]);
    let options = with_map(scratch.load_options("sokoban"), "######\n#$@.-#\n######");
    assert_eq!([ANY, SHORTEST].map(|request| outcome(&options, request)), ["won: right right"; 2]);
    let child =
        Scratch::with(&[("rulesets/child.ron", r#"(extends: "sokoban", solver: (hopeless: "aid_has_stuck_box"))"#)]);
    let mods = vec![child.path().to_owned(), scratch.path().to_owned()];
    let child_options = LoadOptions { ruleset: "child".to_owned(), mods, ..options.clone() };
    assert_eq!(outcome(&child_options, ANY), "won: right right");
    scratch.write("rulesets/sokoban.patch.ron", r#"(solver: (hopeless: "aid_has_stuck_box"))"#);
    assert_eq!(outcome(&options, ANY), "won despite hopeless: right right");

    let keeper = include_str!("../../scripts/sokoban/keeper.rhai");
    let ruleset = include_str!("../../rulesets/sokoban.ron");
    for (edit, expected) in [("", true), ("// Edited.", false)] {
        let script = format!("{keeper}{edit}");
        let copy = Scratch::with(&[("rulesets/sokoban.ron", ruleset), ("scripts/sokoban/keeper.rhai", &script)]);
        let compiled = load_from(&copy.load_options("sokoban"));
        assert_eq!(compiled.setup.rules.solver.up_to_date.hopeless.is_some(), expected);
    }

    let skin = Scratch::with(&[("rulesets/sokoban.patch.ron", r#"(kinds: { "box": (look: (scale: 0.5)) })"#)]);
    assert!(outcome(&with_map(skin.load_options("sokoban"), LARGE_AND_LOST), ANY).contains("hopeless"));
}

#[test]
fn a_mod_that_removes_what_the_heuristics_refer_to_still_loads_and_solves() {
    let patch = r#"(
        kinds: { "box": None, "crate": (layer: "things") },
        map: (legend: { "$": "crate", "*": None, "b": None, "B": None }),
        window: (click_to_walk: None),
    )"#;
    let keeper = r#"fn steer_keeper(me, game) { me.pressed_way }
        fn end_tick(game) { if game.first("keeper").cell.has("goal") { game.win("") } }"#;
    let scratch = Scratch::with(&[
        ("rulesets/sokoban.patch.ron", patch),
        ("scripts/sokoban/setup.rhai", ""),
        ("scripts/sokoban/keeper.rhai", keeper),
    ]);
    let options = with_map(scratch.load_options("sokoban"), "#####\n#$@.#\n#####");
    assert_eq!(load_from(&options).lint().errors().next(), None);
    assert_eq!(outcome(&options, ANY), "won: right");
}

#[test]
fn a_survey_sees_only_tiles_and_is_made_again_when_they_change() {
    let press = r#"if game.pressed("go") { game.create("ice", a); a.step(RIGHT); } if a.cell.x == 3 { game.win("") } }
        fn look(game) { [game.count("ice"), game.count("a")] }
        fn is_lost(game, survey) { survey != [game.count("ice"), 0]"#;
    assert_eq!(outcome_of_puzzle("a...", r#"solver: (survey: "look", hopeless: "is_lost")"#, press), "won: go go go");
}

#[test]
fn mistakes_in_the_solver_fields_are_reported() {
    for (heuristics, words) in [
        (r#"counters: "cuont""#, "did you mean `count`"),
        (r#"interchangeable: "wall""#, "`wall` is a tile"),
        (r#"estimate: "guess""#, "no script defines `fn guess(game)`"),
        (r#"survey: "press", hopeless: "press""#, "expected `fn press(game, survey)`"),
    ] {
        let report = load_report(&puzzle("a", &format!("solver: ({heuristics})"), "").load_options("toy"));
        assert!(report.contains(words), "{report}");
    }
}

#[test]
fn the_solver_gives_up_at_its_memory_limit() {
    let scratch = puzzle("a", "", r#"game.count = game.count * 2 + if game.pressed("go") { 1 } else { 0 };"#);
    let result = solve(&start(&scratch.load_options("toy")), SolveRequest { max_bytes: 1 << 20, ..SHORTEST });
    assert_eq!(result.verdict, Verdict::GaveUp(SearchLimit::Memory));
    assert!((1 << 20..11 << 17).contains(&result.progress.bytes), "{result:?}");
}

#[test]
fn in_a_game_of_several_levels_the_solver_wins_one_or_all() {
    let scratch = Scratch::with(&[("rulesets/sokoban.patch.ron", r#"(carry: ["moves"])"#)]);
    let options = with_map(scratch.load_options("sokoban"), "#####\n#@$.#\n#####\n\n#####\n#.$@#\n#####");
    assert_eq!(outcome(&options, ANY), "won: right");
    assert_eq!(outcome(&options, SolveRequest { is_for_whole_game: true, ..ANY }), "won: right left");
}

#[test]
fn a_level_that_is_won_is_cleared_wherever_the_game_goes_next() {
    for (press, cleared) in [(r#"game.win(""); game.load_level(3);"#, Some(1)), ("game.load_level(3);", None)] {
        let scratch = puzzle("a.  .a  a..", r#"carry: "count", map: (levels: ())"#, press);
        let mut play = start_toy(&scratch);
        play_words(&mut play, "go");
        assert_eq!(play.game().level_just_won(), cleared, "{press}");
    }
}

#[test]
fn a_level_is_not_cleared_if_the_game_is_lost_or_drawn_on_reaching_the_next() {
    for (on_arrival, cleared) in [("", Some(1)), (r#"game.lose("")"#, None), (r#"game.draw("")"#, None)] {
        let press = format!("game.load_level(2); }} fn start(game) {{ if game.level == 2 {{ {on_arrival} }}");
        let scratch = puzzle("a.  .a", r#"carry: "count", map: (levels: ())"#, &press);
        let mut play = start_toy(&scratch);
        play_words(&mut play, "go");
        assert_eq!(play.game().level_just_won(), cleared, "{on_arrival}");
    }
}

#[test]
fn a_later_level_is_a_win_unless_the_game_is_lost_or_drawn_there() {
    for (level, start, expected) in [
        (2, "", "won: go"),
        (3, "", "won: go"),
        (2, r#"game.win("")"#, "won: go"),
        (2, r#"game.lose("")"#, "unsolvable"),
        (2, r#"game.draw("")"#, "unsolvable"),
    ] {
        let press = format!(
            "if game.level == 1 {{ game.load_level({level}); }} }} fn start(game) {{ if game.level == 2 {{ {start} }}"
        );
        let found = outcome_of_puzzle("a.  .a  a.", r#"carry: "count", map: (levels: ())"#, &press);
        assert_eq!(found, expected, "{press}");
    }
}

#[test]
fn a_game_that_is_over_at_its_start_needs_no_search() {
    for (ending, expected) in [("win", "won: "), ("lose", "unsolvable")] {
        let scratch = puzzle("a", "", &format!("}} fn start(game) {{ game.{ending}(\"\")"));
        assert_ne!(start(&scratch.load_options("toy")).state().outcome(), Outcome::Running);
        assert_eq!(outcome(&scratch.load_options("toy"), ANY), expected);
    }
}

#[test]
fn buckets_win_a_game_that_is_too_long_for_a_breadth_first_search() {
    let scratch = Scratch::with(&[("rulesets/mines.patch.ron", "(solver: (estimate: None))")]);
    let mut options = scratch.load_options("mines");
    for (setting, value) in [("width", "5"), ("height", "5"), ("mines", "9")] {
        options.choices.choose(setting, value);
    }
    assert_eq!(solve(&start(&options), ANY).verdict, Verdict::Solved { is_shortest: false });
}
