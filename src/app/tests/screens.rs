//! What each screen and pop-up does.

use std::sync::Arc;

use crate::app::app::App;
use crate::app::input::InputEvent;
use crate::app::screen::PREVIEW;
use crate::app::testing::{A_WHILE, Memory, game, menu, menu_on};
use crate::pack::load_sounds;
use crate::play::{LoadOptions, Platform, Play, SavedGame, Saves, Store};
use crate::source::Report;
use crate::testing::{Frozen, Scratch, bundled, pixels, variable};
use crate::view::Rasteriser;
use crate::world::Cell;

const ONE_FRUIT: &str = "11111 17p01 11111";

#[test]
fn the_ready_hold_takes_no_ticks_and_keeps_a_key() {
    let data = Scratch::with(&[]);
    let mut app = game(&data, bundled("waka"), "");
    app.tap("Up Right");
    app.run(89);
    app.shows("READY!");
    app.run(11);
    assert_eq!((app.play().tick(), pixels(&app.play(), "waka")[0].0 % 16), (10, 10));
}

#[test]
fn presses_wait_for_a_glide_and_a_held_key_repeats() {
    let data = Scratch::with(&[]);
    let mut app = game(&data, bundled("antarctic"), "@...... ....... ....... ......p");
    app.tap("Right");
    app.run(1);
    app.tap("Down Right");
    app.run(A_WHILE);
    assert_eq!((app.play().tick(), pixels(&app.play(), "player")), (3, vec![(32, 16)]));
    app.hold("Left", 10);
    assert_eq!(app.play().tick(), 4);
    app.hold("Right", 30);
    assert_eq!(app.play().tick(), 8);
}

#[test]
fn losing_focus_pauses_and_drops_waiting_presses() {
    let data = Scratch::with(&[]);
    for (ruleset, goes_on) in [("waka", false), ("antarctic", true)] {
        let mut app = game(&data, bundled(ruleset), "");
        app.tap("Right Right");
        app.handle(&InputEvent::Focus(false));
        app.run(A_WHILE);
        app.shows("PAUSED");
        app.handle(&InputEvent::Focus(true));
        app.run(A_WHILE);
        assert_eq!((app.play().tick(), !app.title().contains("paused")), (0, goes_on), "{ruleset}");
    }
}

#[test]
fn time_goes_slower_faster_backwards_and_step_by_step() {
    let data = Scratch::with(&[]);
    let mut app = game(&data, bundled("waka"), "");
    app.run(90);
    for (keys, frames, tick) in
        [("[ [", 40, 10), ("] ] ]", 20, 50), ("[ , ,", 9, 48), (". . .", 9, 51), ("Home", 9, 0), ("End P", 9, 60)]
    {
        app.tap(keys);
        app.run(frames);
        assert_eq!(app.play().tick(), tick, "{keys}");
    }
    app.hold("Z", 9);
    assert_eq!(app.play().tick(), 40);
    app.tap("P");
    app.click((447, 562));
    assert_eq!(app.play().tick(), 60);
}

#[test]
fn turns_are_undone_and_redone_also_from_the_end_screen() {
    let data = Scratch::with(&[]);
    let mut app = game(&data, bundled("sokoban"), "###### #@$-.# ######");
    for key in ["Right", "Up", "Up", "Z", "Right", "Right"] {
        app.tap(key);
        app.run(40);
    }
    app.shows("Every box is on a goal");
    app.tap("Z");
    assert_eq!((variable(&app.play(), "pushes").as_str(), app.play().game().is_over()), ("1", false));
    app.tap("X");
    assert!(app.play().game().is_over());
}

#[test]
fn a_won_level_leads_to_the_next_that_loads() {
    let data = Scratch::with(&[]);
    let mut app = game(&data, bundled("sokoban"), "#@$.#  #@$$.#  #@$-.#");
    app.tap("Right");
    app.run(200);
    app.tap("Enter");
    app.shows("differ in number");
    app.tap("Enter");
    assert_eq!((app.play().game().setup().level(), app.play().tick()), (3, 0));
    app.close();
    let mut app = menu(&data);
    app.choose("Sokoban");
    app.tap("Enter Enter");
    assert_eq!(app.play().game().setup().level(), 3);
}

#[test]
fn a_closed_game_is_offered_again_and_other_games_keep_their_saves() {
    let data = Scratch::with(&[]);
    let [waka, _] = ["waka", "blast"].map(|ruleset| {
        let mut app = game(&data, bundled(ruleset), "");
        app.run(200);
        app.close();
        app.play().game().snapshot()
    });
    let mut app = menu(&data);
    app.shows("Blast saved");
    app.choose("Waka Waka");
    app.tap("Enter");
    app.shows("> Continue");
    app.tap("Enter");
    app.run(A_WHILE);
    assert_eq!(app.play().game().snapshot(), waka);
}

#[test]
fn the_menu_previews_the_game_that_enter_would_start() {
    let data = Scratch::with(&[]);
    let preview = |keys: &str| {
        let mut app = menu(&data);
        app.choose("Sokoban");
        app.tap(keys);
        let picture = Rasteriser::default().paint(&app.draw());
        let rows = picture.pixels.chunks(picture.width as usize).skip(PREVIEW.y as usize).take(PREVIEW.height as usize);
        rows.flat_map(|row| row[PREVIEW.x as usize..].to_vec()).collect::<Vec<_>>()
    };
    let new_game = preview("Right");
    let mut app = game(&data, bundled("sokoban"), "###### #@$-.# ######");
    app.tap("Right");
    app.run(A_WHILE);
    app.close();
    assert!(preview("Right") != new_game && preview("Right Escape") == preview("Right"));
    assert!(preview("Right Down") == new_game);
}

#[test]
fn a_finished_game_takes_its_own_save_with_it_but_not_a_second_windows() {
    for other_window in [false, true] {
        let data = Scratch::with(&[]);
        let mut app = game(&data, bundled("waka"), ONE_FRUIT);
        app.run(92);
        app.close();
        if other_window {
            let other = Play::start(app.play().game().compiled(), 99).result.unwrap();
            Saves::of(&data.store(), other.game().rules()).write(&SavedGame::of(&other, None), None).unwrap();
        }
        app.tap("P");
        app.run(A_WHILE);
        assert!(app.play().game().is_over());
        app.close();
        assert_eq!(data.path().join("saves/waka.json").exists(), other_window);
        assert_eq!(data.store().list("saves/waka.earlier"), [""; 0]);
    }
}

#[test]
fn a_game_whose_mod_vanishes_spares_the_unmodded_save() {
    for removed in ["m", "m/scripts"] {
        let data =
            Scratch::with(&[("m/scripts/waka/m.rhai", "fn lose_life(me, game) {}"), ("saves/waka.json", "mine")]);
        let mut app = game(&data, LoadOptions { mods: vec![data.path().join("m")], ..bundled("waka") }, "");
        app.run(A_WHILE);
        std::fs::remove_dir_all(data.path().join(removed)).unwrap();
        app.notice_changed_files();
        app.close();
        assert_eq!(std::fs::read_to_string(data.path().join("saves/waka.json")).unwrap(), "mine");
        assert_eq!(std::fs::read_dir(data.path().join("saves")).unwrap().count(), 2);
    }
}

#[test]
fn a_damaged_save_is_set_aside_and_the_player_told() {
    let data = Scratch::with(&[("saves/waka.json", "{\"format\": 1, \"gridl")]);
    let mut app = menu(&data);
    app.choose("Waka Waka");
    app.tap("Enter Enter");
    app.shows("this saved game is cut short");
    assert!(data.path().join("saves/waka.set-aside-1").exists() && !data.path().join("saves/waka.json").exists());
}

#[test]
fn a_save_that_no_longer_fits_the_rules_waits_for_them_among_the_earlier_games() {
    let data = Scratch::with(&[("mods/m/rulesets/waka.patch.ron", "()"), ("settings.json", r#"{"mods": ["m"]}"#)]);
    let mut app = game(&data, LoadOptions { mods: vec![data.path().join("mods/m")], ..bundled("waka") }, "");
    app.run(A_WHILE);
    app.close();
    data.write(
        "mods/m/rulesets/waka.patch.ron",
        r#"(kinds: { "wall_upright": None }, map: (legend: { "2": "wall" }))"#,
    );
    let mut app = menu(&data);
    app.choose("Waka Waka");
    app.tap("Enter Enter");
    app.shows("no longer fits the rules");

    data.write("mods/m/rulesets/waka.patch.ron", "()");
    app.choose("Earlier games");
    app.press("Enter Enter");
    assert_eq!(app.tick(), 10);
}

#[test]
fn a_data_folder_that_cannot_be_written_is_only_a_warning() {
    let data = Scratch::with(&[("saves", "in the way"), ("best", "in the way")]);
    let mut app = game(&data, bundled("waka"), ONE_FRUIT);
    app.hold("Left", 200);
    app.shows("the game is not saved");
    app.tap("R");
    app.hold("Left", 200);
    app.shows("the result is not kept");
    app.tap("R");
    app.run(95);
    app.tap("Escape");
    app.shows("the game is not saved");
}

#[test]
fn a_best_result_is_kept_for_its_own_settings() {
    let data = Scratch::with(&[]);
    let is_new_best = |lives: &str, first_key: &str| {
        let mut load_options = bundled("waka");
        load_options.choices.choose("lives", lives);
        let mut app = game(&data, load_options, ONE_FRUIT);
        app.tap(first_key);
        app.run(95);
        app.tap("Left");
        app.run(2 * A_WHILE);
        app.shows("YOU WIN");
        app.draw().words().contains("A new best result")
    };
    let tries = [("3", "Right"), ("3", "Right"), ("3", "Left"), ("4", "Right")];
    assert_eq!(tries.map(|(lives, key)| is_new_best(lives, key)), [true, false, true, true]);
}

#[test]
fn the_menu_picks_a_map_a_preset_and_settings_with_keys_or_a_pad() {
    let data = Scratch::with(&[]);
    let mut app = menu(&data);
    app.choose("Waka Waka");
    app.shows("Collect every fruit");
    app.tap("PadRight PadDown PadLeft PadDown PadRight PadDown PadRight PadRight Down Down Enter 0 Enter");
    app.run(1);
    app.shows("must add up to more than 0");
    app.tap("Enter 1 , 2 Enter Enter X Enter");
    app.shows("expected a whole number");
    app.tap("Down PadA");
    let setup = app.play().game().setup().clone();
    let settings: Vec<String> = setup.named_settings().map(|(_, value)| value.to_string()).collect();
    assert_eq!(settings, ["5", "2", "[1, 2]"]);
    assert!(setup.map.as_ref().unwrap().file.name.ends_with("vault.txt"));
}

#[test]
fn mods_are_switched_on_and_ordered_and_a_broken_pack_is_only_listed() {
    let lives = |count: u8| format!(r#"(settings: {{ "lives": (default: {count}) }})"#);
    let data = Scratch::with(&[
        ("mods/a/rulesets/waka.patch.ron", &lives(7)),
        ("mods/a/rulesets/broken.ron", "(clock: 3"),
        ("mods/b/rulesets/waka.patch.ron", &lives(9)),
        ("mods/c/mod.ron", "(format: 9"),
    ]);
    let mut app = menu(&data);
    app.choose("Mods");
    app.tap("Enter Enter Down Enter Left");
    app.run(A_WHILE);
    app.shows("waka patched by the mod b  waka patched by the mod a");
    app.tap("Down Enter");
    app.shows("c on, ERROR");
    let mut app = menu(&data);
    app.choose("broken");
    app.tap("Enter");
    app.shows("invalid RON");
    app.choose("Waka Waka");
    app.tap("Enter");
    assert_eq!(variable(&app.play(), "lives"), "7");
}

#[test]
fn the_mix_holds_the_events_sound_at_the_remembered_volume() {
    let data = Scratch::with(&[("settings.json", r#"{"volume": 60, "commands": {"pause": "O"}}"#)]);
    let first_samples = |app: &App| {
        let mut out = vec![0.0; 4000];
        app.context.mixer.mix(&mut out);
        out
    };
    game(&data, bundled("waka"), "").tap("-");
    let mut app = game(&data, bundled("waka"), "");
    let setup = app.play().game().setup().clone();
    let jingle = load_sounds(&setup.files, &setup.rules, &mut Report::default()).unwrap()[0].clone().unwrap();
    assert_eq!(first_samples(&app), jingle[..4000].iter().map(|sample| sample * 0.25).collect::<Vec<_>>());
    app.tap("M H");
    app.shows("pause            O");
    assert_eq!(first_samples(&game(&data, bundled("waka"), "")), [0.0; 4000]);
}

#[test]
fn the_inspector_and_prints_show_over_a_paused_game() {
    let data = Scratch::with(&[(
        "scripts/waka/noisy.rhai",
        "fn target(me, game) { print(\"thinking\"); super::target(me, game) }",
    )]);
    let mut app = game(&data, data.load_options("waka"), "");
    app.run(95);
    app.tap("P Space");
    let (x, y) = pixels(&app.play(), "ghost")[0];
    app.click((x + 8, y + 8));
    for words in ["ghost #0", "steer_ghost at", "ghost.rhai:", "choice, in tick 1", "game.mode: scatter", "thinking"] {
        app.shows(words);
    }
}

fn released_data_folder() -> Scratch {
    let data = Scratch::with(&[]);
    let saves = RELEASED_SAVES.map(|(name, ..)| format!("saves/{name}.json"));
    for name in saves.iter().map(String::as_str).chain(["settings.json", "best/sokoban.ead524119ee26d69.json"]) {
        data.write(name, std::fs::read(format!("tests/fixtures/released/data/{name}")).unwrap());
    }
    data
}

/// Each game's name and title, with the tick and state hash at which it was saved.
const RELEASED_SAVES: [(&str, &str, u64, u64); 5] = [
    ("antarctic", "Penguin Hunt", 6, 0xed6a7a7259d93b6e),
    ("blast", "Blast", 318, 0xfec7a361c765cbb4),
    ("sokoban", "Sokoban", 6, 0xdf2bf0e96778b425),
    ("waka", "Waka Waka", 403, 0x4c555decc331497d),
    ("waka-plus", "Waka Waka Plus", 347, 0xa42db96aded1f24e),
];

#[test]
fn the_saves_of_a_released_data_folder_continue_with_their_history() {
    let data = released_data_folder();
    for (_, title, tick, hash) in RELEASED_SAVES {
        let mut app = menu(&data);
        app.choose(title);
        app.tap("Enter Enter");
        app.run(1);
        assert_eq!((app.play().range(), app.play().game().hash()), (0..=tick, hash), "{title}");
    }
}

#[test]
fn the_best_result_and_settings_of_a_released_data_folder_are_in_force() {
    let data = released_data_folder();
    let mut app = menu(&data);
    app.choose("Sokoban");
    app.tap("Right Down");
    app.shows("Best: 3 moves");
    app.tap("M");
    app.shows("Volume 70%");
}

#[test]
fn the_whole_app_runs_on_a_host_with_no_disk_clock_or_threads() {
    let memory = Arc::new(Memory::default());
    memory.write("mods/many/rulesets/waka.patch.ron", r#"(settings: { "lives": (default: 8) })"#).unwrap();
    let open = || menu_on(Platform { user_files: memory.clone(), metrics: Arc::new(Frozen) }, memory.clone());
    let mut app = open();
    app.choose("Mods");
    app.tap("Enter Enter Escape");
    app.run(A_WHILE);
    app.choose("Waka Waka");
    app.tap("Enter");
    app.run(3 * A_WHILE);
    app.close();
    let left = app.play().game().snapshot();
    assert_eq!((left.tick, variable(&app.play(), "lives").as_str()), (210, "8"));

    let mut app = open();
    app.choose("Waka Waka");
    app.tap("Enter Enter");
    assert_eq!((app.play().game().snapshot(), app.play().range()), (left, 0..=210));
}

#[test]
fn help_stops_the_game_and_escape_closes_one_layer_at_a_time() {
    let data = Scratch::with(&[]);
    let mut app = menu(&data);
    app.choose("Waka Waka");
    app.tap("Right Enter");
    app.run(A_WHILE);
    app.tap("H");
    app.run(A_WHILE);
    app.shows("this help");
    assert!(app.play().tick() == 10 && app.title().contains("paused"));
    app.tap("Escape");
    app.run(5);
    assert_eq!(app.play().tick(), 15);
    app.tap("Escape");
    app.run(A_WHILE);
    app.shows("Choose a game");
    app.shows("> Waka Waka saved");
}

#[test]
fn a_fault_shows_over_the_help_and_goes_when_the_file_is_mended() {
    let data = Scratch::with(&[("scripts/waka/mine.rhai", "")]);
    let mut app = game(&data, data.load_options("waka"), "");
    app.tap("H");
    data.write("scripts/waka/mine.rhai", "fn (");
    app.notice_changed_files();
    let words = app.draw().words();
    assert!(words.find("this help").unwrap() < words.find("syntax error").unwrap());
    data.write("scripts/waka/mine.rhai", "");
    app.notice_changed_files();
    assert!(!app.draw().words().contains("syntax error"));
}

#[test]
fn comparing_ends_where_the_games_part_unless_it_is_called_off() {
    for (keys, tick) in [("C", 121), ("C Escape", 310), ("C Home", 310)] {
        let data = Scratch::with(&[("rulesets/waka.patch.ron", "()")]);
        let mut app = game(&data, data.load_options("waka"), "");
        app.run(4 * A_WHILE);
        app.tap("P");
        data.write("rulesets/waka.patch.ron", r#"(settings: { "modeLengths": (default: [2, 9]) })"#);
        app.notice_changed_files();
        app.tap(keys);
        app.run(2);
        let shows_the_parting = app.draw().words().contains("The new rules first differ at tick 121.");
        assert_eq!((app.play().tick(), shows_the_parting), (tick, keys == "C"), "{keys}");
    }
}

/// A real-time game that is not paused, whose comparison has just begun.
fn comparing(data: &Scratch, patch: &str) -> App {
    data.write("rulesets/waka.patch.ron", "()");
    let mut app = game(data, data.load_options("waka"), "");
    app.run(4 * A_WHILE);
    data.write("rulesets/waka.patch.ron", patch);
    app.notice_changed_files();
    app.tap("C");
    app.shows("COMPARING TICK 0");
    app
}

#[test]
fn a_games_own_key_stays_its_own_during_a_comparison() {
    let data = Scratch::with(&[]);
    let mut app = comparing(&data, r#"(actions: { "roar": (keys: ["R"]) })"#);
    let tick = app.play().tick();
    app.tap("R");
    assert_eq!(app.play().tick(), tick);
    app.shows("COMPARING TICK 0");
}

#[test]
fn only_a_click_on_the_timeline_calls_a_comparison_off() {
    let data = Scratch::with(&[]);
    let mut app = comparing(&data, r#"(settings: { "modeLengths": (default: [2, 9]) })"#);
    app.click((1, 1));
    app.shows("COMPARING TICK 0");
    let height = app.draw().height;
    app.click((0, height - 14));
    assert_eq!(app.play().tick(), *app.play().range().start());
    assert!(!app.draw().words().contains("COMPARING"));
}

#[test]
fn a_click_finds_an_entity_on_the_next_level_which_has_another_size() {
    let data = Scratch::with(&[]);
    let mut app = game(&data, bundled("sokoban"), "#@$.#  #@$------------------.#");
    app.tap("Right");
    app.run(A_WHILE);
    app.tap("Enter P");
    app.click(app.layout().rect(Cell::new(2, 0)).centre());
    app.shows("at (2, 0)");
}
