//! The solver against a plain search, and its answers where a pack is unusual.

mod generated;

use std::collections::{BTreeSet, HashSet, VecDeque};

use super::answer::{SearchLimit, SearchResult, Verdict};
use super::key::StateHasher;
use super::plan::SolveRequest;
use super::position::{Position, Tally};
use super::solver::Solver;
use crate::game::{Game, PossibleInputs};
use crate::pack::{Heuristics, MapChoice};
use crate::play::LoadOptions;
use crate::script::Deadline;
use crate::source::{Report, TextFile};
use crate::testing::{
    Scratch, Slow, bundled, load, load_load_options, load_report, no_hurry, play_words, start_toy, toy,
};
use crate::world::{Outcome, Random, Way, World};

const ANY: SolveRequest =
    SolveRequest { wants_shortest: false, is_unaided: false, is_for_whole_game: false, max_bytes: 64 << 20 };
const SHORTEST: SolveRequest = SolveRequest { wants_shortest: true, ..ANY };

/// One box is stuck for good, and the others have more positions than the check of a proof tries.
const LARGE_AND_LOST: &str = "########\n#$ ... #\n#  $   #\n#  @ $ #\n#      #\n#      #\n########";

fn start(load_options: &LoadOptions) -> Game {
    Game::start(&load_load_options(load_options), 0).result.unwrap()
}

fn with_map(mut load_options: LoadOptions, map: &str) -> LoadOptions {
    load_options.choices.map = Some(MapChoice::Text(TextFile::new("map", map)));
    load_options
}

fn solve(game: &Game, request: SolveRequest) -> SearchResult {
    let mut solver = Solver::new(game, request);
    while solver.answer().is_none() {
        solver.advance(&no_hurry());
    }
    solver.answer().unwrap().clone()
}

/// Such as "won: go go", "won despite counters: go go", "unsolvable" or "unsolvable by hopeless".
fn outcome(load_options: &LoadOptions, request: SolveRequest) -> String {
    let game = start(load_options);
    let answer = solve(&game, request);
    match &answer.verdict {
        Verdict::Solved { .. } if !answer.refuted.is_empty() => {
            format!("won despite {}: {}", answer.refuted.join(", "), answer.words(game.rules()))
        }
        Verdict::Solved { .. } => format!("won: {}", answer.words(game.rules())),
        Verdict::Unsolvable if answer.relied_on.is_empty() => "unsolvable".to_owned(),
        Verdict::Unsolvable => format!("unsolvable by {}", answer.relied_on.join(", ")),
        Verdict::GaveUp(limit) => format!("out of {}", limit.name()),
        Verdict::Failed(fault) => format!("{} after: {}", fault.message, answer.words(game.rules())),
    }
}

/// The toy, with a hook for every key and an `a` that stands still.
fn puzzle(map: &str, patch: &str, press: &str) -> Scratch {
    let script = format!("fn decide(me, game) {{}} fn press(game) {{ let a = game.first(\"a\"); {press} }}");
    toy("turns", map, &format!(r#"on_press: "press", {patch}"#), &script)
}

fn outcome_of_puzzle(map: &str, patch: &str, press: &str) -> String {
    outcome(&puzzle(map, patch, press).load_options("toy"), SHORTEST)
}

type Spot = (i32, i32);

struct Warehouse {
    floor: BTreeSet<Spot>,
    goals: BTreeSet<Spot>,
    boxes: BTreeSet<Spot>,
    keeper: Spot,
}

impl Warehouse {
    const SIDE: i32 = 5;

    fn random(seed: u64) -> Warehouse {
        let mut random = Random::new(seed);
        let cells = (1..=Warehouse::SIDE).flat_map(|y| (1..=Warehouse::SIDE).map(move |x| (x, y)));
        let floor: Vec<Spot> = cells.filter(|_| random.below(9) > 0).collect();
        let count = 1 + seed as usize % 3;
        let mut pick = |count: usize, is_allowed: &dyn Fn(&Spot) -> bool| {
            let mut allowed: Vec<Spot> = floor.iter().copied().filter(is_allowed).collect();
            (0..count)
                .map(|_| allowed.swap_remove(random.below(allowed.len() as u64) as usize))
                .collect::<BTreeSet<_>>()
        };
        let boxes = pick(count, &|&(x, y)| x.min(y) > 1 && x.max(y) < Warehouse::SIDE);
        let keeper = *pick(1, &|spot| !boxes.contains(spot)).first().unwrap();
        Warehouse { goals: pick(count, &|_| true), floor: floor.into_iter().collect(), boxes, keeper }
    }

    fn map(&self) -> String {
        let character = |spot: Spot| match (self.goals.contains(&spot), self.boxes.contains(&spot), spot == self.keeper)
        {
            _ if !self.floor.contains(&spot) => '#',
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

    /// Breadth first, by Sokoban's rules and with nothing of the engine's.
    fn fewest_moves(&self) -> Option<u64> {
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
fn answers_agree_with_a_plain_breadth_first_search() {
    let mut solvable = 0;
    for seed in 0..90 {
        let warehouse = Warehouse::random(seed);
        let game = start(&with_map(bundled("sokoban"), &warehouse.map()));
        let fewest = warehouse.fewest_moves();
        let turns = |request| {
            let answer = solve(&game, request);
            assert!(matches!(answer.verdict, Verdict::Solved { .. } | Verdict::Unsolvable), "{answer:?}");
            answer.has_a_way().then(|| answer.inputs.ticks())
        };
        assert_eq!(turns(SHORTEST), fewest, "{}", warehouse.map());
        if warehouse.boxes.len() < 3 {
            assert_eq!(turns(SolveRequest { is_unaided: true, ..SHORTEST }), fewest, "{}", warehouse.map());
        }
        let any = turns(ANY);
        assert!(any.is_some() == fewest.is_some() && any >= fewest, "{}", warehouse.map());
        solvable += usize::from(fewest.is_some());
    }
    assert!((20..70).contains(&solvable), "{solvable}");
}

#[test]
fn a_search_goes_the_same_way_in_any_slices_and_shares() {
    let game = start(&with_map(bundled("sokoban"), "#######\n#.-#--#\n#-$-$-#\n#-@$--#\n#.--#.#\n#-----#\n#######"));
    let whole = solve(&game, SHORTEST);
    assert!(whole.has_a_way() && whole.progress.trials > 5_000, "{whole:?}");
    let clock = Slow::default();
    let mut solver = Solver::new(&game, SHORTEST);
    let mut max_shares = 0;
    while solver.answer().is_none() {
        let mut shares = solver.share_out(3);
        max_shares = max_shares.max(shares.len());
        // Each is cut off after 11 trials.
        for share in shares.iter_mut().rev() {
            solver.explore(share, &Deadline::after(std::time::Duration::from_millis(33), &clock));
        }
        solver.take_in(shares);
        solver.advance(&Deadline::after(std::time::Duration::ZERO, &clock));
    }
    let sliced = solver.answer().unwrap();
    assert_eq!((&sliced.inputs, sliced.progress.positions), (&whole.inputs, whole.progress.positions));
    assert!(max_shares > 1);
}

#[test]
fn a_packed_position_and_a_restored_world_play_on_as_the_game_did() {
    for ruleset in ["sokoban", "antarctic", "mines", "gems", "delve"] {
        let compiled = load(ruleset);
        let mut game = Game::start(&compiled, 3).result.unwrap();
        let mut follower = Game::start(&compiled, 4).result.unwrap();
        let tally = Tally::default();
        let mut position = Position::whole(game.state(), &tally);
        let mut state = game.state().clone();
        let mut random = Random::new(1);
        while !game.is_over() && game.state().tick < 150 {
            position.unpack_into(&mut state);
            follower.restore(&state);
            let fresh = World::new(state.clone());
            let mut cells = (0..state.grid_size.area()).map(|number| state.grid_size.cell(number));
            assert!(cells.all(|cell| fresh.kinds_at(cell) == follower.world().kinds_at(cell)), "{ruleset}");
            let input = PossibleInputs(&game).get(random.below(PossibleInputs(&game).count())).unwrap();
            game.tick(input).result.unwrap();
            follower.tick(input).result.unwrap();
            assert_eq!(follower.hash(), game.hash(), "{ruleset}");
            position = position.followed_by(game.state());
            // It strays, so that the next restoring has something to undo.
            _ = follower.tick(input);
        }
        assert!(tally.bytes() > 0 && game.state().tick > 1, "{ruleset}");
        drop(position);
        assert_eq!(tally.bytes(), 0);
    }
}

#[test]
fn what_no_tick_reads_does_not_keep_a_search_from_ending() {
    let hud = r#"hud: { "line": (from: "line") }"#;
    let press = "game.count += 1; a.n += 1; a.heading = LEFT; game.create(\"b\", a).remove(); }
        fn line(game) { both(game) } fn both(game) { `${game.count} at ${game.tick}`";
    assert_eq!(outcome_of_puzzle("a..", hud, press), "unsolvable");
}

#[test]
fn all_that_a_tick_can_read_tells_positions_apart() {
    let presses = [
        "game.count += 1; if game.count == 3 { game.win(\"\") }",
        "a.n += 1; if [a].some(|it| it.n == 3) { game.win(\"\") }",
        "game.count += 1; if `${game.count}` == \"3\" { game.win(\"\") }",
        "game.log = [0, 0, 0, 0]; game.count += 1; game.log[game.count] = 1; if game.log[3] == 1 { game.win(\"\") } game.log = ();",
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
    let worked_out = shared.replacen("line(game)", r#"Fn("li" + game.log + "ne").call(game)"#, 1);
    assert_eq!(outcome_of_puzzle("a..", r#"hud: { "line": (from: "line") }"#, &worked_out), "won: go go go");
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
        let line = game.rules().presentation.hud[0].content.script().unwrap();
        game.with_read_only_scripts(|read_only_scripts| read_only_scripts.ask_for_line(line)).result.unwrap();
        assert!(!game.compiled().has_read_ids());
        let answer = solve(&game, SHORTEST);
        assert_eq!(answer.verdict, verdict);
        let mut follower = Game::resume(game.compiled(), game.state().clone());
        for turn in 0..answer.inputs.ticks() {
            assert_eq!(answer.turns_to(&follower), Some(turn));
            follower.tick(answer.inputs.after(turn)).result.unwrap();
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
fn it_tries_clicks_drags_strokes_answers_and_every_player() {
    let action = |gesture| format!(r#"actions: {{ "go": (pointer: "{gesture}"), "stop": None }}"#);
    let drag = "if game.dragged_from.x == 2 && game.pointer.x == 0 { game.win(\"\") }";
    assert_eq!(outcome_of_puzzle("a..", &action("click"), "if game.pointer.x == 2 { game.win(\"\") }"), "won: go@2,0");
    assert_eq!(outcome_of_puzzle("a..", &action("click"), drag), "unsolvable");
    assert_eq!(outcome_of_puzzle("a..", &action("drag"), drag), "won: go@2,0..0,0");
    assert_eq!(
        outcome_of_puzzle("a..", &action("paint"), "if game.stroke.len == 3 { game.win(\"\") }"),
        "won: go@2,0..0,0"
    );
    let offer = r#"game.offer("", ["x", "y", "z"], "pick") } fn pick(game, place) { if place == 2 { game.win("") }"#;
    assert_eq!(outcome_of_puzzle("a..", "", offer), "won: go ?3");
    let second = r#"players: 2, kinds: { "a": (player: 2) }"#;
    assert_eq!(outcome_of_puzzle("a..", second, "if a.pressed(\"stop\") { game.win(\"\") }"), "won: 2:stop");
}

#[test]
fn a_scripts_error_comes_with_the_inputs_that_reach_it() {
    let press = r#"game.log += if game.pressed("go") { "g" } else { "s" }; if game.log == "sgs" { throw "found" }"#;
    assert_eq!(outcome_of_puzzle("a..", "", press), "found after: stop go stop");
    let help = r#"a.step(RIGHT); } fn guess(game) { if game.first("a").cell.x < 2 { 1 } else { "far" }"#;
    let scratch = puzzle("a...", r#"solver: (estimate: "guess")"#, help);
    let found = outcome(&scratch.load_options("toy"), ANY);
    assert!(found.contains("a whole number") && found.ends_with("after: go go"), "{found}");
}

#[test]
fn unsolvable_says_what_it_took_on_trust() {
    assert_eq!(outcome(&with_map(bundled("sokoban"), LARGE_AND_LOST), ANY), "unsolvable by interchangeable, hopeless");
    assert_eq!(outcome(&with_map(bundled("sokoban"), "#####\n#$@.#\n#####"), ANY), "unsolvable");
    let press = "game.count += 1; print(game.count);";
    assert_eq!(outcome_of_puzzle("a..", r#"solver: (counters: "count")"#, press), "unsolvable by counters");
}

#[test]
fn a_proof_is_checked_without_the_help_that_it_relies_on() {
    let count = "game.count += 1; if game.count == 3 { game.win(\"\") }";
    let walk = r#"a.step(RIGHT); if game.pressed("stop") { a.step(RIGHT); } if a.cell.x == 4 { game.win("") } }
        fn is_lost(game) { game.first("a").cell.x == 2"#;
    let swap = r#"let b = game.first("b"); if b.cell.x == 2 { game.win("") } game.create("b", b); b.remove();"#;
    for (map, help, press, expected) in [
        ("a", r#"counters: "count""#, count, "won despite counters: go go go"),
        ("a....", r#"hopeless: "is_lost""#, walk, "won despite hopeless: stop stop"),
        ("abb", r#"interchangeable: "b""#, swap, "won despite interchangeable: go go"),
    ] {
        assert_eq!(outcome_of_puzzle(map, &format!("solver: ({help})"), press), expected);
    }
    let fails = count.replace("game.win(\"\")", "throw \"found\"");
    assert_eq!(outcome_of_puzzle("a", r#"solver: (counters: "count")"#, &fails), "unsolvable by counters");
}

/// Whether the top ruleset's `hopeless` is believed under these mods, each of which is one file.
fn is_help_believed(ruleset: &str, mods: &[(&str, &str)]) -> bool {
    let mods: Vec<Scratch> = mods.iter().map(|&file| Scratch::with(&[file])).collect();
    let load_options = LoadOptions { mods: mods.iter().map(|it| it.path().to_owned()).collect(), ..bundled(ruleset) };
    let (_, rules) = load_options.rules(&mut Report::default()).unwrap();
    rules.solver.current.hopeless.is_some()
}

#[test]
fn help_is_believed_only_under_fields_that_cannot_change_the_rules() {
    for (patch, is_believed) in [
        (r#"(title: "Sea", window: (background: "black"), presets: { "few": (settings: (fish: 1)) })"#, true),
        (r#"(settings: { "fish": (default: 3) })"#, true),
        (r#"(settings: { "size": (min: 1) })"#, false),
        (r#"(map: (legend: { "x": ["whale", "penguin"] }))"#, false),
    ] {
        assert_eq!(is_help_believed("antarctic", &[("rulesets/antarctic.patch.ron", patch)]), is_believed, "{patch}");
    }
}

#[test]
fn help_is_not_believed_over_a_ruleset_that_another_mod_has_replaced() {
    let base = r#"(clock: "turns", board: (width: 3, height: 3), solver: (hopeless: "is_lost"))"#;
    let edited = base.replace("width: 3", "wrap_x: true, width: 3");
    let child = ("rulesets/child.ron", r#"(extends: "base", solver: (hopeless: "is_lost"))"#);
    for (copy, is_believed) in [(base, true), (edited.as_str(), false)] {
        let mods = [("rulesets/base.ron", base), ("rulesets/base.ron", copy), child];
        assert_eq!(["base", "child"].map(|ruleset| is_help_believed(ruleset, &mods)), [is_believed; 2]);
    }
}

#[test]
fn help_that_was_written_for_other_rules_proves_nothing() {
    let pulling = r#"fn walk(me, game, way) {
        let box = me.cell.next(way.opposite).entity("box");
        super::walk(me, game, way);
        if box != () && box.step(way) { check_solved(game); }
    }"#;
    let scratch = Scratch::with(&[("scripts/sokoban/pulling.rhai", pulling)]);
    let load_options = with_map(scratch.load_options("sokoban"), "######\n#$@.-#\n######");
    assert_eq!([ANY, SHORTEST].map(|request| outcome(&load_options, request)), ["won: right right"; 2]);
    let child =
        Scratch::with(&[("rulesets/child.ron", r#"(extends: "sokoban", solver: (hopeless: "aid_has_stuck_box"))"#)]);
    let mods = vec![child.path().to_owned(), scratch.path().to_owned()];
    assert_eq!(
        outcome(&LoadOptions { ruleset: "child".to_owned(), mods, ..load_options.clone() }, ANY),
        "won: right right"
    );
    scratch.write("rulesets/sokoban.patch.ron", r#"(solver: (hopeless: "aid_has_stuck_box"))"#);
    assert_eq!(outcome(&load_options, ANY), "won despite hopeless: right right");

    let keeper = include_str!("../../scripts/sokoban/keeper.rhai");
    let ruleset = include_str!("../../rulesets/sokoban.ron");
    for (edit, expected) in [("", true), ("// Edited.", false)] {
        let copy = Scratch::with(&[
            ("rulesets/sokoban.ron", ruleset),
            ("scripts/sokoban/keeper.rhai", &format!("{keeper}{edit}")),
        ]);
        assert_eq!(
            load_load_options(&copy.load_options("sokoban")).setup.rules.solver.current.hopeless.is_some(),
            expected
        );
    }

    let skin = Scratch::with(&[("rulesets/sokoban.patch.ron", r#"(kinds: { "box": (look: (scale: 0.5)) })"#)]);
    assert!(outcome(&with_map(skin.load_options("sokoban"), LARGE_AND_LOST), ANY).contains("hopeless"));
}

#[test]
fn a_mod_that_takes_away_what_the_help_speaks_of_still_loads_and_solves() {
    let patch = r#"(
        kinds: { "box": None, "crate": (layer: "things") },
        map: (legend: { "$": "crate", "*": None, "b": None, "B": None }),
        window: (click_to_walk: None),
    )"#;
    let scratch = Scratch::with(&[
        ("rulesets/sokoban.patch.ron", patch),
        ("scripts/sokoban/setup.rhai", ""),
        (
            "scripts/sokoban/keeper.rhai",
            r#"fn steer_keeper(me, game) { me.pressed_way }
            fn end_tick(game) { if game.first("keeper").cell.has("goal") { game.win("") } }"#,
        ),
    ]);
    let load_options = with_map(scratch.load_options("sokoban"), "#####\n#$@.#\n#####");
    assert_eq!(load_load_options(&load_options).lint().errors().next(), None);
    assert_eq!(outcome(&load_options, ANY), "won: right");
}

#[test]
fn a_survey_sees_only_tiles_and_is_made_again_when_they_change() {
    let press = r#"if game.pressed("go") { game.create("ice", a); a.step(RIGHT); } if a.cell.x == 3 { game.win("") } }
        fn look(game) { [game.count("ice"), game.count("a")] }
        fn is_lost(game, survey) { survey != [game.count("ice"), 0]"#;
    assert_eq!(outcome_of_puzzle("a...", r#"solver: (survey: "look", hopeless: "is_lost")"#, press), "won: go go go");
}

#[test]
fn mistakes_in_the_help_are_named() {
    for (help, words) in [
        (r#"counters: "cuont""#, "did you mean `count`"),
        (r#"interchangeable: "wall""#, "`wall` is a tile"),
        (r#"estimate: "guess""#, "no script defines `fn guess(game)`"),
        (r#"survey: "press", hopeless: "press""#, "expected `fn press(game, survey)`"),
    ] {
        let report = load_report(&puzzle("a", &format!("solver: ({help})"), "").load_options("toy"));
        assert!(report.contains(words), "{report}");
    }
}

#[test]
fn it_gives_up_at_its_limit_on_memory() {
    let scratch = puzzle("a", "", r#"game.count = game.count * 2 + if game.pressed("go") { 1 } else { 0 };"#);
    let answer = solve(&start(&scratch.load_options("toy")), SolveRequest { max_bytes: 1 << 20, ..SHORTEST });
    assert_eq!(answer.verdict, Verdict::GaveUp(SearchLimit::Memory));
    assert!((1 << 20..11 << 17).contains(&answer.progress.bytes), "{answer:?}");
}

#[test]
fn in_a_game_of_several_levels_it_wins_one_or_all() {
    let scratch = Scratch::with(&[("rulesets/sokoban.patch.ron", r#"(carry: ["moves"])"#)]);
    let load_options = with_map(scratch.load_options("sokoban"), "#####\n#@$.#\n#####\n\n#####\n#.$@#\n#####");
    assert_eq!(outcome(&load_options, ANY), "won: right");
    assert_eq!(outcome(&load_options, SolveRequest { is_for_whole_game: true, ..ANY }), "won: right left");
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
        assert_eq!(
            outcome_of_puzzle("a.  .a  a.", r#"carry: "count", map: (levels: ())"#, &press),
            expected,
            "{press}"
        );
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
fn a_long_game_without_help_is_won_beyond_the_reach_of_a_breadth_first_search() {
    let scratch = Scratch::with(&[("rulesets/mines.patch.ron", "(solver: (estimate: None))")]);
    let mut load_options = scratch.load_options("mines");
    for (setting, value) in [("width", "5"), ("height", "5"), ("mines", "9")] {
        load_options.choices.choose(setting, value);
    }
    assert_eq!(solve(&start(&load_options), ANY).verdict, Verdict::Solved { is_shortest: false });
}
