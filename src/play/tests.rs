//! Rewinding, replaying and resuming for every bundled pack, reloading, and the stored formats.

use proptest::prelude::*;
use serde_json::json;

use super::Timestamp;
use super::load::LoadOptions;
use super::play::{Play, Reloaded, UnrankedReason};
use super::preferences::Preferences;
use super::replay::{HashChecks, Replay};
use super::rerun::RerunResult;
use super::save::{Results, SavedGame, Saves};
use super::store::{migrate, to_stored_text};
use crate::game::{CompiledGame, Game, InputLog, Snapshot};
use crate::limits;
use crate::pack::{Clock, MapChoice, PackFiles};
use crate::source::{Report, TextFile};
use crate::storage::read_replay;
use crate::testing::{
    Scratch, bundled, inputs, load, load_from, no_deadline, pixels, play_words, seeded, slow_platform, start_toy,
    test_platform, toy, variable,
};
use crate::world::{ActionId, Button, Input, Player, Pointer, Random, Way};

fn start(options: &LoadOptions) -> Play {
    Play::start(&load_from(options), 0).result.unwrap()
}

/// Saves `play` in the data folder `data`.
fn save(play: &Play, data: &Scratch) -> Saves {
    let saves = Saves::of(&data.store(), play.game().rules());
    saves.write(&SavedGame::of(play, None), None).unwrap();
    saves
}

fn on_map(ruleset: &str, rows: &str) -> LoadOptions {
    bundled(ruleset).with_map(MapChoice::Text(TextFile::new("map", rows)))
}

/// Plays with keys pressed and held at random, and the pointer anywhere. Gives the state at every tick.
fn play_randomly(compiled: &CompiledGame, seed: u64) -> (Play, Vec<Snapshot>) {
    let rules = &compiled.setup.rules;
    let grid_size = compiled.setup.grid_size;
    let mut random = Random::new(seed ^ 77);
    let mut held = None;
    let mut play = Play::start(compiled, seed).result.unwrap();
    let mut states = vec![play.game().snapshot()];
    let last = match rules.name.as_str() {
        // Their ticks are costly, and much happens in each.
        "meadow" => 40,
        "life" => 200,
        _ if rules.clock == Clock::Turns => 40,
        _ => 1500,
    };
    while !play.game().is_over() && play.tick() < last {
        let mut input = Input::default();
        if let Some(offer) = play.game().offer() {
            input.answer = Some(random.below(offer.options.len() as u64) as u8);
        } else if rules.clock == Clock::Turns || random.below(12) == 0 {
            let player = Player(random.below(rules.players as u64) as u8);
            let action = random.below(rules.actions.len() as u64);
            input.press(*held.insert(Button { player, action: ActionId::new(action as usize) }));
        }
        if let Some(button) = held
            && rules.clock == Clock::RealTime
        {
            input.hold(button);
        }
        if rules.pointing_action(&input).is_some() {
            let from = grid_size.cell_at(random.below(grid_size.cell_count() as u64) as usize);
            let next = grid_size.next(from, Way::STRAIGHT[random.below(4) as usize]);
            input.pointer = Some(Pointer { from, cell: if grid_size.contains(next) { next } else { from } });
        }
        play.advance(input).result.unwrap();
        states.push(play.game().snapshot());
    }
    (play, states)
}

/// Every bundled pack, Waka Waka Plus in a maze where the ghosts are soon frightened and so use random numbers, a
/// snake that lives long, and games that soon go on to other boards.
fn all_games() -> Vec<LoadOptions> {
    let frightening = on_map("waka-plus", "1111111111111\n18p87777777a1\n1717171717171\n19777777w77c1\n1111111111111");
    let mut unwalled = bundled("snake");
    unwalled.choices.preset = Some("open".to_owned());
    let mut all: Vec<_> = PackFiles::bundled().rulesets().iter().map(|name| bundled(name)).collect();
    all.extend([frightening, unwalled].into_iter().chain(games_with_several_boards()));
    all
}

fn games_with_several_boards() -> [LoadOptions; 2] {
    let cave = "#######\n#XXoXX#\n#X.*.X#\n#X*@*X#\n#X.*.X#\n#XXXXX#\n#######";
    let wider = cave.replace("X#", "X.#").replace("##\n", "###\n").replace("\n#######", "\n########");
    let mut caves = on_map("caves", &[cave, &wider, cave].join("\n\n"));
    caves.choices.choose("quotas", "[1]");
    [caves, on_map("delve", ">>>\n>@>\n>>>")]
}

#[test]
fn random_play_comes_to_other_boards_and_to_offers() {
    let games = games_with_several_boards().map(|options| play_randomly(&load_from(&options), 1));
    assert!(games.iter().all(|(play, _)| play.game().state().board_number() > 1));
    assert!(games[1].0.to_replay().to_text().unwrap().contains('?'));
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn replaying_equals_playing(seed: u64) {
        for options in all_games() {
            let (play, states) = play_randomly(&load_from(&options), seed);
            let replay = Replay::from_text(&TextFile::new("replay", play.to_replay().to_text().unwrap())).unwrap();
            let mut playback = replay.play_back(&load_from(&LoadOptions { choices: replay.choices(), ..bundled(&replay.ruleset) })).result.unwrap();
            let mut again = vec![playback.game.snapshot()];
            while playback.step().result.unwrap() {
                again.push(playback.game.snapshot());
            }
            prop_assert!(again == states && playback.first_difference.is_none(), "{}", options.ruleset);
        }
    }

    #[test]
    fn rewinding_and_going_forward_equals_never_rewinding(seed: u64, stops in prop::collection::vec(any::<prop::sample::Index>(), 8)) {
        for options in all_games() {
            let (mut play, states) = play_randomly(&load_from(&options), seed);
            let inputs = play.history().inputs.clone();
            for tick in stops.iter().map(|stop| stop.index(states.len())) {
                play.seek(tick as u64, &no_deadline()).result.unwrap();
                prop_assert!(play.game().snapshot() == states[tick], "{} at {}", options.ruleset, tick);
            }
            (play.tick()..inputs.ticks()).for_each(|done| play.advance(inputs.input_after_tick(done)).result.unwrap());
            prop_assert!(Some(&play.game().snapshot()) == states.last(), "{}", options.ruleset);
        }
    }

    #[test]
    fn resuming_equals_never_stopping(seed: u64, stop: prop::sample::Index) {
        for options in all_games() {
            let compiled = load_from(&options);
            let scratch = Scratch::with(&[]);
            let (mut play, states) = play_randomly(&compiled, seed);
            play.seek(stop.index(states.len()) as u64, &no_deadline()).result.unwrap();
            let saves = save(&play, &scratch);
            let plain = bundled(&options.ruleset);
            let mut resumed = saves.resume(None, &plain, &load_from(&plain).setup).unwrap().game.play;
            prop_assert_eq!((resumed.tick(), resumed.range()), (play.tick(), play.range()));
            while resumed.redo().result.unwrap() {
                prop_assert!(resumed.game().snapshot() == states[resumed.tick() as usize], "{}", options.ruleset);
            }
            resumed.seek(play.tick() / 2, &no_deadline()).result.unwrap();
            prop_assert!(resumed.game().snapshot() == states[play.tick() as usize / 2], "{}", options.ruleset);
        }
    }
}

proptest! {
    #![proptest_config(seeded(3))]

    #[test]
    fn reusing_decisions_gives_the_same_games(seed: u64) {
        for options in all_games() {
            let reusing = load_from(&options);
            let plain = load_from(&LoadOptions { no_reuse: true, ..options.clone() });
            // A game with another seed goes first, since its cached decisions are carried over.
            play_randomly(&reusing, !seed);
            prop_assert!(play_randomly(&reusing, seed).1 == play_randomly(&plain, seed).1, "{}", options.ruleset);
            let has_nothing_to_reuse = ["gems", "life", "meadow", "mines"].contains(&options.ruleset.as_str());
            prop_assert!(reusing.has_cached_decisions() || has_nothing_to_reuse, "{}", options.ruleset);
            prop_assert!(!plain.has_cached_decisions());
        }
    }
}

#[test]
fn the_history_of_a_big_game_stays_within_its_budget() {
    let map = vec![format!("a{}", ".".repeat(999)); 1000].join(" ");
    let mut play = start_toy(&toy("turns", &map, "", "fn decide(me, game) { RIGHT }"));
    play_words(&mut play, &"go ".repeat(700));
    assert!(play.history_bytes() < 64 << 20, "{}", play.history_bytes());
    play.seek(333, &no_deadline()).result.unwrap();
    assert_eq!(pixels(&play, "a")[0], (333 * 16, 0));
}

#[test]
fn seeking_prints_only_what_a_failing_tick_printed() {
    let script =
        r#"fn decide(me, game) {} fn end_tick(game) { game.count += 1; print(game.count); 1 / (3 - game.count); }"#;
    let started = start_toy(&toy("turns", "a", "", script));
    let log = inputs("go go go", started.game().compiled());
    let mut play = Play::from_game(Game::start(started.game().compiled(), 0).result.unwrap(), 0, log);
    assert_eq!(play.seek(1, &no_deadline()).printed, [""; 0]);
    let failed = play.seek(3, &no_deadline());
    assert!(failed.result.is_err() && play.tick() == 2);
    assert!(matches!(&failed.printed[..], [line] if line.ends_with('3')), "{:?}", failed.printed);
}

fn reload(play: &mut Play, scratch: &Scratch, patch: &str) -> String {
    scratch.write("rulesets/waka.patch.ron", format!("({patch})"));
    match play.reload(&load_from(&scratch.load_options("waka"))).result.unwrap() {
        Reloaded::Kept(dropped) => format!("kept without {dropped:?}"),
        Reloaded::Restarted { cause, .. } => format!("restarted because {cause}"),
    }
}

fn waka_after(words: &str) -> (Play, Scratch) {
    let mut play = Play::start(&load("waka"), 0).result.unwrap();
    play_words(&mut play, words);
    (play, Scratch::with(&[]))
}

#[test]
fn a_reload_matches_kinds_variables_and_actions_by_name() {
    let (mut play, scratch) = waka_after("up 200");
    let (mut untouched, _) = waka_after("up 200");
    let patch = r#"layers: { "under": -5 }, variables: (extra: 0), kinds: {
        "moss": (tile: true, layer: "under", before: "waka"), "bat": (layer: "actors", before: "waka", variables: (wings: 2)),
        "wall_up_left": (before: "fruit") }"#;
    assert_eq!(reload(&mut play, &scratch, patch), "kept without []");
    [&mut play, &mut untouched].into_iter().for_each(|play| play_words(play, "right 400"));
    assert_eq!(play.game().hash(), untouched.game().hash());
    assert_ne!(variable(&play, "score"), "0");
}

#[test]
fn a_speed_that_changes_between_cells_lets_nobody_through_a_wall() {
    let (mut play, scratch) = waka_after("up 6");
    let patch = r#"kinds: { "waka": (speed: 7), "ghost": (speed: 13) }, settings: { "speed": (default: 2) }"#;
    reload(&mut play, &scratch, patch);
    for _ in 0..300 {
        play_words(&mut play, "1");
        let (game, tick) = (play.game(), play.tick());
        let walls = game.rules().kinds.group("wall").unwrap();
        assert!(game.state().living().all(|(_, entity)| game.world().is_open(entity.cell, walls)), "tick {tick}");
    }
}

#[test]
fn a_reload_says_what_it_could_not_keep() {
    let (mut play, scratch) = waka_after("50");
    let without_ghosts =
        r#"kinds: { "ghost": None, "spook": (layer: "actors", tags: "ghost") }, map: (legend: { "g": [] })"#;
    assert_eq!(reload(&mut play, &scratch, without_ghosts), r#"kept without ["the kind `ghost`"]"#);
    assert_eq!(play.tick(), 50);
    let restarted = reload(&mut play, &scratch, r#"map: (file: "waka/maps/vault.txt")"#);
    assert_eq!((restarted.as_str(), play.tick()), ("restarted because the map changed", 0));
}

#[test]
fn a_typo_in_a_declaration_or_a_script_that_is_briefly_empty_loses_nothing() {
    const BEAT: &str = r#"fn beat(game) { game.beats += 1; game.start_timer("beat", 10); } fn start(game) { super::start(game); beat(game); }"#;
    let scratch =
        Scratch::with(&[("rulesets/waka.patch.ron", "(variables: (beats: 0))"), ("scripts/waka/beat.rhai", BEAT)]);
    let mut play = start(&scratch.load_options("waka"));
    play_words(&mut play, "25");
    scratch.write("rulesets/waka.patch.ron", "(variables: (baets: 0))");
    let refusal = play.reload(&load_from(&scratch.load_options("waka"))).result.err().unwrap();
    assert_eq!(refusal.notes, ["the game in progress would lose the variable `beats`"]);
    for (script, beats) in [("", "3"), (BEAT, "6")] {
        scratch.write("scripts/waka/beat.rhai", script);
        reload(&mut play, &scratch, "variables: (beats: 0)");
        play_words(&mut play, "25");
        assert_eq!(variable(&play, "beats"), beats);
    }
}

#[test]
fn a_variable_is_not_lost_while_a_script_uses_it_on_any_entity() {
    const COUNT: &str = r#"fn end_tick(game) { let ghost = game.first("ghost"); ghost.coins += 1; }"#;
    let declare = |name: &str| format!(r#"(kinds: {{ "ghost": (variables: ({name}: 0)) }})"#);
    let scratch = Scratch::with(&[("rulesets/waka.patch.ron", &declare("coins")), ("scripts/waka/count.rhai", COUNT)]);
    let mut play = start(&scratch.load_options("waka"));
    play_words(&mut play, "5");
    scratch.write("rulesets/waka.patch.ron", declare("cions"));
    let refusal = play.reload(&load_from(&scratch.load_options("waka"))).result.err().unwrap();
    assert_eq!(refusal.notes, ["no kind declares `coins`", "the game in progress would lose the variable `coins`"]);
    assert!(refusal.span.unwrap().to_string().ends_with("count.rhai:1:60"));
    scratch.write("scripts/waka/count.rhai", "");
    let reloaded = play.reload(&load_from(&scratch.load_options("waka"))).result.unwrap();
    assert!(matches!(reloaded, Reloaded::Kept(dropped) if dropped == ["the variable `coins`"]));
}

#[test]
fn a_recording_after_a_reload_starts_there() {
    let (mut play, scratch) = waka_after("up 99");
    reload(&mut play, &scratch, r#"kinds: { "ghost": (speed: 0.5) }"#);
    play_words(&mut play, "right 99");
    let mut playback = play.to_replay().play_back(play.game().compiled()).result.unwrap();
    assert_eq!((playback.game.state().tick, play.range()), (100, 100..=200));
    while playback.step().result.unwrap() {}
    assert_eq!((playback.game.snapshot(), playback.first_difference), (play.game().snapshot(), None));
}

#[test]
fn changing_the_past_stops_at_the_first_tick_that_differs() {
    let first_difference = |play: &Play| {
        let mut rerun = play.rerun().result.unwrap().unwrap();
        let result = std::iter::repeat_with(|| rerun.step().result.unwrap()).flatten().next().unwrap();
        let RerunResult::Differs(differences) = result else { return None };
        Some((rerun.new.tick(), differences[0].to_string()))
    };
    let (mut play, scratch) = waka_after("up 300");
    assert!(play.rerun().result.unwrap().is_none());
    reload(&mut play, &scratch, r#"title: "Same game""#);
    assert_eq!(first_difference(&play), None);
    play_words(&mut play, "200");
    // The past now has two segments, and this change first shows in the second.
    reload(&mut play, &scratch, r#"settings: { "modeLengths": (default: [6, 20]) }"#);
    assert_eq!(first_difference(&play), Some((361, "mode: was scatter, now chase".to_owned())));
}

#[test]
fn the_inspector_finds_a_decision_from_before_the_latest_snapshot() {
    let script = "\nfn decide(me, game) { me.open_ways[0] }";
    let mut play = start_toy(&toy("real_time", "a.#", r#"kinds: { "a": (speed: 0.125) }"#, script));
    play_words(&mut play, "125");
    let before = play.game().snapshot();
    let explanation = play.explain(play.game().state().entities[0].key, &no_deadline()).unwrap().unwrap();
    assert_eq!((explanation.tick, explanation.choice.as_str()), (1, "move right"));
    assert!(explanation.location.ends_with("toy.rhai:2:4"));
    let mut observations = explanation.observations.iter();
    assert!(observations.any(|seen| seen.question == "right (1, 0) is open" && seen.answer == "true"));
    assert_eq!(play.game().snapshot(), before);
}

#[test]
fn the_stored_games_of_format_1_still_open() {
    for name in ["antarctic", "blast", "sokoban", "waka", "waka-plus"] {
        let folder = std::path::Path::new("tests/fixtures/format-1");
        let scratch = Scratch::with(&[]);
        let replay = read_replay(&folder.join(format!("{name}.replay.json"))).unwrap();
        let compiled = load_from(&bundled(name).with_choices(replay.choices()));
        let mut playback = replay.play_back(&compiled).result.unwrap();
        while playback.step().result.unwrap() {}
        assert_eq!((playback.first_difference, playback.game.state().tick), (None, replay.end()), "{name}");
        assert!(replay.end() > 0, "{name}");

        let save = std::fs::read(folder.join(format!("{name}.save.json"))).unwrap();
        let path = scratch.write(&format!("saves/{name}.json"), save);
        let end = read_replay(&path).unwrap().end();
        let setup = load(name).setup;
        let mut resumed =
            Saves::of(&scratch.store(), &setup.rules).resume(None, &bundled(name), &setup).unwrap().game.play;
        assert!(resumed.unranked_reason() != Some(UnrankedReason::RulesEdited), "{name}");
        resumed.rebuild(&no_deadline());
        assert!(resumed.range() == (0..=end) && resumed.tick() == end && end > 0, "{name}");
    }
}

#[test]
fn a_save_whose_map_is_converted_keeps_its_levels_when_it_is_saved_again() {
    let mut text = include_str!("../../tests/fixtures/format-1/sokoban-indented.save.json").to_owned();
    for format in [1, 3, 3] {
        assert!(text.contains(&format!("\"format\": {format},")) && !text.contains("is_format_1"), "{text}");
        let saved = SavedGame::from_text(&TextFile::new("save", text), &|_| None).unwrap();
        let compiled = load_from(&LoadOptions { choices: saved.choices(), ..bundled("sokoban") });
        assert_eq!((compiled.setup.start_level(), compiled.setup.level_count()), (3, 3));
        assert_eq!(compiled.setup.map_lines().unwrap(), ["  ######", "  #@ $.#", "  ######"]);
        let mut play = saved.resume(&compiled).unwrap();
        play.rebuild(&no_deadline());
        assert_eq!((play.range(), play.game().hash(), play.unranked_reason()), (0..=1, 0x3a15_1dc4_3b24_a1db, None));
        text = to_stored_text(&SavedGame::of(&play, None)).unwrap();
    }
}

#[test]
fn a_migration_marks_only_the_maps_and_saves_that_need_it() {
    let migrated = |format, mut fields: serde_json::Value| {
        migrate(fields.as_object_mut().unwrap(), format);
        fields
    };
    for (format, map, is_format_1) in [
        (1, json!({ "whole_file": true }), true),
        (2, json!({ "whole_file": true, "reading": "first" }), true),
        (1, json!({ "whole_file": true, "reading": "second" }), false),
        (1, json!({ "whole_file": false }), false),
        (3, json!({ "whole_file": true }), false),
    ] {
        assert_eq!(migrated(format, json!({ "map": map }))["map"]["is_format_1"] == true, is_format_1, "{map}");
    }
    for (format, fields, is_edited) in [
        (1, json!({ "state": {}, "start": {} }), true),
        (2, json!({ "state": {}, "start": {}, "before_start": {} }), false),
        (1, json!({ "state": {} }), false),
        (3, json!({ "state": {}, "start": {} }), false),
    ] {
        assert_eq!(migrated(format, fields.clone())["edited"] == true, is_edited, "{fields}");
    }
}

#[test]
fn the_save_of_a_huge_game_opens_again_after_its_rules_have_changed() {
    let script = r#"fn decide(me, game) {} fn start(game) { game.scatter("b", 240000); }"#;
    let scratch = toy("turns", &vec![".".repeat(500); 500].join(" "), "", script);
    let mut play = start_toy(&scratch);
    play_words(&mut play, "go");
    scratch.write("rulesets/toy.patch.ron", r#"(title: "Changed")"#);
    let compiled = load_from(&scratch.load_options("toy"));
    play.reload(&compiled).result.unwrap();
    play_words(&mut play, "go");

    let saves = save(&play, &scratch);
    let mut resumed = saves.resume(None, &scratch.load_options("toy"), &compiled.setup).unwrap().game.play;
    assert_eq!(resumed.game().hash(), play.game().hash());
    resumed.rebuild(&no_deadline());
    assert_eq!(resumed.range(), 0..=2);
}

#[test]
fn what_could_not_be_read_is_not_written() {
    let crowded = json!({ "rows": [",".repeat(limits::MAX_STORED_FILE_VALUES)] });
    assert_eq!(to_stored_text(&crowded).unwrap_err(), "it would be past the limit of 2500000 values");

    let started = start_toy(&toy("real_time", "a", "", "fn decide(me, game) {}"));
    let pair = inputs("go stop", started.game().compiled());
    let mut log = InputLog::default();
    (0..=limits::MAX_INPUT_CHANGES / 2).for_each(|_| log.append(&pair));
    let replay = Replay::new(started.game().compiled(), 0, None, &log, HashChecks::default());
    assert_eq!(replay.to_text().unwrap_err(), "it is past the limit of 2000000 changes of input in a game");
}

#[test]
fn a_save_opens_under_the_rules_that_wrote_it_even_while_a_timers_hook_is_missing() {
    let script = r#"fn decide(me, game) {} fn ring(game) {} fn start(game) { game.start_timer("ring", 9); }"#;
    let scratch = toy("turns", "b", "", script);
    let mut play = start_toy(&scratch);
    play_words(&mut play, "go");
    scratch.write("scripts/toy/toy.rhai", "fn decide(me, game) {}");
    let compiled = load_from(&scratch.load_options("toy"));
    play.reload(&compiled).result.unwrap();
    assert_eq!(SavedGame::of(&play, None).resume(&compiled).unwrap().game().state().timers.len(), 1);
}

/// How many ticks a seek to `tick` has to play.
fn ticks_to_reach(play: &Play, tick: u64) -> u64 {
    tick - play.history().nearest(tick).tick
}

#[test]
fn snapshots_lie_closer_together_where_ticks_are_costly() {
    let scratch = toy("real_time", "b", "", "fn decide(me, game) {}");
    let longest_run = |platform| {
        let mut play = start(&LoadOptions { platform, ..scratch.load_options("toy") });
        play_words(&mut play, "200");
        (0..=200).map(|tick| ticks_to_reach(&play, tick)).max().unwrap()
    };
    assert_eq!(longest_run(test_platform()), 59);
    assert!(longest_run(slow_platform()) <= 1);
}

#[test]
fn a_history_that_is_over_budget_stays_dense_near_the_present() {
    let map = vec![".".repeat(1000); 1000].join(" ");
    let scratch = toy("turns", &map, "", "fn decide(me, game) {}");
    let mut play = start(&LoadOptions { platform: slow_platform(), ..scratch.load_options("toy") });
    play_words(&mut play, &"go ".repeat(500));
    for distance in [1, 10, 100, 400] {
        let ticks = ticks_to_reach(&play, 500 - distance);
        assert!(ticks <= distance / 2 + 1, "{ticks} ticks to go back by {distance}");
    }
}

const OTHER_SNAKE: &str = r#"(clock: "turns", board: (width: 3, height: 3), actions: { "go": () }, on_press: "press",
    variables: (presses: 0))"#;
const OTHER_SNAKES_SCRIPT: &str = "fn press(game) { game.presses += 1; if game.presses == 3 { game.win(\"done\"); } }";

#[test]
fn a_separate_game_and_the_bundled_game_of_its_name_keep_their_own_saves_and_results() {
    let ruleset = OTHER_SNAKE.replacen('(', r#"(id: "mine","#, 1);
    let pack = Scratch::with(&[("rulesets/snake.ron", &ruleset), ("scripts/snake/own.rhai", OTHER_SNAKES_SCRIPT)]);
    let by_path = bundled(pack.path().join("rulesets/snake.ron").to_str().unwrap());
    let snake = load("snake");
    for (options, is_filed_by_id) in [(pack.load_options("snake"), false), (by_path, true)] {
        let data = Scratch::with(&[]);
        let store = data.store();
        let compiled = load_from(&options);
        let mut play = Play::start(&compiled, 0).result.unwrap();
        play_words(&mut play, "go go go");
        let saves = save(&play, &data);
        let results = Results::of(&store, &compiled.setup.rules);
        results.record_ending(&play, Timestamp::default()).unwrap();
        assert!(results.of_game(&compiled.setup).unwrap().best().is_some());

        assert!(!Saves::of(&store, &snake.setup.rules).has_latest());
        assert_eq!(Results::of(&store, &snake.setup.rules).of_game(&snake.setup).unwrap().best(), None);
        assert_eq!(saves.resume(None, &options, &compiled.setup).unwrap().game.play.tick(), 3);
        assert_eq!(data.path().join("saves/snake--mine.json").exists(), is_filed_by_id);
    }
}

#[test]
fn a_game_that_is_no_mod_keeps_its_saves_when_it_gets_the_id_that_the_error_asks_for() {
    let ruleset = OTHER_SNAKE.replacen('(', r#"(id: "my-snake","#, 1);
    let pack = Scratch::with(&[("rulesets/snake.ron", &ruleset), ("scripts/snake/own.rhai", OTHER_SNAKES_SCRIPT)]);
    let data = Scratch::with(&[]);
    save(&start(&bundled(pack.path().join("rulesets/snake.ron").to_str().unwrap())), &data);
    assert!(data.path().join("saves/snake.json").exists());
}

#[test]
fn a_mods_save_continues_with_its_history_after_the_ruleset_gets_an_id() {
    // While the mod replaces every bundled script, its game loads without an `id`.
    let pack = Scratch::with(&[("rulesets/snake.ron", OTHER_SNAKE), ("scripts/snake/snake.rhai", OTHER_SNAKES_SCRIPT)]);
    for file in PackFiles::bundled().list("scripts/snake", ".rhai").iter().filter(|file| *file != "snake.rhai") {
        pack.write(&format!("scripts/snake/{file}"), "");
    }
    let data = Scratch::with(&[]);
    let options = pack.load_options("snake");
    let mut play = start(&options);
    play_words(&mut play, "go go");
    save(&play, &data);

    pack.write("rulesets/snake.ron", OTHER_SNAKE.replacen('(', r#"(id: "mine","#, 1));
    let setup = load_from(&options).setup;
    let mut resumed = Saves::of(&data.store(), &setup.rules).resume(None, &options, &setup).unwrap().game.play;
    resumed.rebuild(&no_deadline());
    assert_eq!((resumed.range(), resumed.game().hash()), (0..=2, play.game().hash()));
}

#[test]
fn a_curly_quote_in_the_players_settings_is_named_at_its_location() {
    let data = Scratch::with(&[("settings.json", "{\n  \"volume”: 50,\n  \"muted\": true\n}")]);
    let mut warnings = Report::default();
    Preferences::load(&*data.store(), &mut warnings);
    let warnings = warnings.to_string();
    assert!(warnings.contains("curly quote `”`") && warnings.contains("settings.json:2:10"), "{warnings}");
}
