//! Tests of changing from one board to another.

use super::helpers::{failing_tick, play_toy};
use crate::pack::MapChoice;
use crate::play::{LoadOptions, Play, Reloaded, Replay, SavedGame};
use crate::source::TextFile;
use crate::testing::{Scratch, inputs, load_from, no_deadline, play_words, start_toy, toy, variable};
use crate::view::board_text;
use crate::world::Entity;

fn board(play: &Play) -> String {
    board_text(play.game().world(), play.game().rules()).join(" ")
}

/// A game in which `go` wins a level, and `stop` runs the code `on_stop`.
fn board_changing_toy(patch: &str, on_stop: &str) -> Scratch {
    let patch = format!(r#"carry: "count", on_press: "press", maps: {{ "cave": "toy/cave.txt" }}, {patch}"#);
    let script = format!(
        r#"fn decide(me, game) {{}}
        fn start(game) {{ game.log += `${{game.board.number}}/${{game.level}}/${{game.count}}`; }}
        fn validate(game) {{ if game.count("ice") > 0 {{ refuse(game.area("ice").first, "too icy"); }} }}
        fn ring(me, game) {{ me.n += 100; }}
        fn press(game) {{
            game.count += 1;
            if game.pressed("go") {{ game.win("done"); }} else {{ {on_stop} }}
        }}"#
    );
    let scratch = toy("turns", "ab", &patch, &script);
    scratch.write("resources/toy/cave.txt", "#b#\n.aa");
    scratch
}

fn with_levels(on_stop: &str, levels: &str) -> Scratch {
    let scratch = board_changing_toy(r#"map: (levels: ()), events: { "board_won": () }"#, on_stop);
    scratch.write("resources/toy/map.txt", levels);
    scratch
}

#[test]
fn a_win_leads_to_the_next_level_with_only_the_carried_variables() {
    let mut play = start_toy(&with_levels("", "a\n\nb.\n\n.#a"));
    let events = play.advance(inputs("go", play.game().compiled()).input_after_tick(0)).events;
    let event_rules = &play.game().rules().presentation.events;
    let names: Vec<&str> = events.iter().map(|emitted| event_rules[emitted.event].name.as_str()).collect();
    assert_eq!([board(&play), variable(&play, "log"), names.join(" ")], ["b.", "2/2/1", "board_won start"]);
    play_words(&mut play, "stop go");
    assert_eq!((board(&play), variable(&play, "log"), play.game().is_over()), (".#a".into(), "3/3/3".into(), false));
    play_words(&mut play, "go");
    assert!(play.game().is_over() && play.tick() == 4);
}

#[test]
fn levels_that_a_mod_adds_stay_games_of_their_own() {
    for patch in ["rulesets/waka-plus.patch.ron", "rulesets/waka.patch.ron"] {
        let scratch = Scratch::with(&[(patch, "(map: (levels: ()))")]);
        assert!(!load_from(&scratch.load_options("waka-plus")).setup.joins_levels(), "{patch}");
    }
}

#[test]
fn a_kept_entity_replaces_the_first_of_its_kind_or_else_is_benched() {
    let keep =
        r#"let a = game.first("a"); a.n += 7; a.start_timer("ring", 0); game.first("b")?.start_timer("ring", 0);"#;
    let on_stop =
        format!(r#"{keep} if game.count == 1 {{ game.load_map("cave", a) }} else {{ game.new_board(2, 1, [a, a]) }}"#);
    let scratch = board_changing_toy("", &on_stop);
    let mut play = start_toy(&scratch);
    let entities = |play: &Play| {
        let state = play.game().state();
        let describe = |(slot, entity): (_, &Entity)| {
            format!("#{} {} {:?} {:?}", entity.key.id, entity.cell, entity.presence, state.values_of(slot)[0])
        };
        state.living().map(describe).collect::<Vec<_>>()
    };
    play_words(&mut play, "stop");
    assert_eq!(entities(&play), ["#0 (1, 1) OnBoard Int(7)", "#2 (1, 0) OnBoard Int(0)", "#3 (2, 1) OnBoard Int(0)"]);
    assert_eq!(play.game().state().timers.len(), 1);
    play_words(&mut play, "stop");
    assert_eq!((board(&play), entities(&play)), ("..".into(), vec!["#0 (0, 0) Benched Int(114)".into()]));
}

#[test]
fn a_carried_area_is_emptied_on_a_board_of_another_size() {
    let script = r#"fn decide(me, game) {}
        fn end_tick(game) { game.count = [game.board.area]; game.new_board(game.tick + 1, 1); }
        fn start(game) { if game.board.number > 1 {
            for cell in game.count[0] | game.board.top_right { game.log += cell.x; } } }"#;
    let mut play = start_toy(&toy("turns", "..", r#"carry: "count""#, script));
    for expected in ["01", "2"] {
        play_words(&mut play, "go");
        assert_eq!(variable(&play, "log"), expected);
    }
}

#[test]
fn a_decision_is_not_reused_on_a_board_of_another_size() {
    let script = r#"fn decide(me, game) { if game.board.width == 3 { RIGHT } else { DOWN } }
        fn start(game) { if !game.has_map { game.create("a", game.cell(0, 0)); } }
        fn end_tick(game) { if game.tick == 1 { game.new_board(2, 2); } }"#;
    let mut play = play_toy(&toy("turns", "a..", "", script), "go go");
    assert_eq!(board(&play), ".. a.");
    play.seek(0, &no_deadline()).result.unwrap();
    play_words(&mut play, "go");
    assert_eq!(play.game().stages()[0].state.entities[0].cell.x, 1);
}

#[test]
fn replays_and_saves_run_through_the_changes_without_any_map_file() {
    let named = r#"game.load_map("cave", game.first("a"))"#;
    let list = board_changing_toy("", named);
    list.write(
        "rulesets/toy.patch.ron",
        r#"(carry: "count", on_press: "press", map: (file: "all"),
        maps: { "cave": "toy/cave.txt", "all": ["toy/map.txt", "cave", "toy/map.txt"] })"#,
    );
    for scratch in [with_levels(named, "a\n\n.a\n\na.#"), list] {
        let mut play = play_toy(&scratch, "go stop go");
        let end = play.game().snapshot();
        let replay = Replay::from_text(&TextFile::new("replay", play.to_replay().to_text().unwrap())).unwrap();
        play.seek(2, &no_deadline()).result.unwrap();
        assert_eq!(board(&play), "#b# .aa");
        let saved = SavedGame::of(&play, None);
        std::fs::remove_dir_all(scratch.path().join("resources")).unwrap();

        let load_with = |choices| load_from(&LoadOptions { choices, ..scratch.load_options("toy") });
        let mut playback = replay.play_back(&load_with(replay.choices())).result.unwrap();
        while playback.step().result.unwrap() {}
        assert_eq!(playback.game.snapshot(), end);
        assert_eq!((playback.first_difference, playback.game.level()), (None, 3));
        let mut resumed = saved.resume(&load_with(saved.choices())).unwrap();
        resumed.seek(0, &no_deadline()).result.unwrap();
        assert_eq!(variable(&resumed, "log"), "1/1/0");
        resumed.seek(3, &no_deadline()).result.unwrap();
        assert_eq!(resumed.game().snapshot(), end);
    }
}

#[test]
fn a_board_that_cannot_be_loaded_is_a_located_error_that_undoes_the_tick() {
    for (on_stop, words) in [
        (r#"game.load_map("cav")"#, ["did you mean `cave`", "toy.rhai:7:"]),
        ("game.load_level(2)", ["there is no level 2", "toy.rhai:7:"]),
        ("game.new_board(5000, 1)", ["board size limit", "toy.rhai:7:"]),
        ("game.new_board(2, 2, 5)", ["an entity to keep", "toy.rhai:7:"]),
    ] {
        let message = failing_tick(&mut start_toy(&board_changing_toy("", on_stop)), "stop").render(200);
        assert!(words.iter().all(|word| message.contains(word)), "{message}");
    }
    let scratch = board_changing_toy("", r#"game.load_map("cave")"#);
    let mut play = start_toy(&scratch);
    std::fs::remove_file(scratch.path().join("resources/toy/cave.txt")).unwrap();
    let message = failing_tick(&mut play, "stop").render(200);
    let expected = ["cave.txt not found", "toy.patch.ron:1:", "toy.rhai:7:"];
    assert!(expected.iter().all(|word| message.contains(word)), "{message}");
    scratch.write("resources/toy/cave.txt", "a#");
    play_words(&mut play, "stop");
    assert_eq!(board(&play), "a#");
    for (second, cause) in [(".?", "does not know"), (".~", "too icy")] {
        let message = failing_tick(&mut start_toy(&with_levels("", &format!("a\n\n{second}"))), "go").render(200);
        assert!(message.contains(cause) && message.contains("map.txt:3:2"), "{message}");
    }
}

#[test]
fn a_start_that_always_asks_for_another_board_is_stopped() {
    let script = "fn decide(me, game) {} fn end_tick(game) { game.new_board(1, 1) }
        fn start(game) { if game.tick > 0 { end_tick(game) } }";
    let message = failing_tick(&mut start_toy(&toy("real_time", "a", "", script)), "1").render(200);
    assert!(message.contains("1000 boards in one tick"), "{message}");
}

#[test]
fn a_reload_restarts_the_game_only_for_the_map_that_it_is_on() {
    let scratch = with_levels("", "a\n\n.a\n\nb");
    let mut play = play_toy(&scratch, "go");
    let mut reload = |levels: &str| {
        let options = scratch.load_options("toy").with_map(MapChoice::Text(TextFile::new("map", levels)));
        matches!(play.reload(&load_from(&options)).result.unwrap(), Reloaded::Kept(_))
    };
    assert!(reload("#a\n\n.a\n\nbb"));
    assert!(!reload("#a\n\na.\n\nbb"));
}

#[test]
fn a_restart_applies_start_once_to_the_entries_of_a_table() {
    let script = r#"fn decide(me, game) {}
        fn start(game) {
            if game.board.number == 1 { game.hero = #{ lives: 3, purse: #{ gold: 5 } }; }
            game.hero.purse.gold += 100;
        }
        fn end_tick(game) { game.hero.purse.gold += 1; game.restart_level(); }"#;
    let mut play = start_toy(&toy("turns", "a", r#"variables: (hero: {}), carry: ["hero"]"#, script));
    play_words(&mut play, "go go");
    assert_eq!(variable(&play, "hero"), "{lives: 3, purse: {gold: 105}}");
}

#[test]
fn a_restart_applies_start_once_on_the_first_board_as_on_later_ones() {
    for (start, expected) in [
        ("game.count += 100;", "100"),
        ("game.count = game.count * 2 + 7;", "7"),
        ("if game.board.number == 1 { game.count = 3; }", "3"),
        ("if game.board.number == 1 { game.count = 3; } game.count += 1;", "4"),
        ("game.count += 60 / game.lives; print(1);", "20"),
    ] {
        let script = format!(
            r#"fn decide(me, game) {{}}
            fn start(game) {{
                if game.board.number == 1 {{ game.lives = 3; game.cards = ["ace"]; }}
                game.cards.push("two");
                {start}
                game.log = `${{game.count}} ${{game.cards.len()}}`;
            }}
            fn end_tick(game) {{
                game.count += 1000;
                game.restart_level();
                if game.tick > 1 {{ game.lives -= 1; }}
            }}"#
        );
        let scratch =
            toy("turns", "a", r#"variables: (lives: 0, cards: []), carry: ["count", "lives", "cards"]"#, &script);
        let started = Play::start(&load_from(&scratch.load_options("toy")), 0);
        assert_eq!(started.printed.len(), usize::from(start.contains("print")));
        let mut play = started.result.unwrap();
        play_words(&mut play, "go");
        assert_eq!([variable(&play, "log"), variable(&play, "lives")], [&format!("{expected} 2"), "3"], "{start}");
        play_words(&mut play, "go go");
        assert_eq!(variable(&play, "lives"), "1", "{start}");
    }
}
