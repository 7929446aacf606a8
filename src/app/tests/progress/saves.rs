//! Saving and continuing: no key, second window or slow machine loses a player's game or its history.

use std::fs::File;
use std::time::UNIX_EPOCH;

use super::helpers::{
    AUTOSAVE_FRAMES, HALL, ONE_FRUIT, SIX_STEPS, continue_from_menu, continue_sokoban, continued, earlier_games,
    keeper_cell, open_earlier_game,
};
use crate::app::app::App;
use crate::app::testing::{SETTLE_FRAMES, game, menu, menu_on};
use crate::app::tests::helpers::{bundled_game, menu_at, play_and_close, toy_game};
use crate::play::{Play, SavedGame, Saves};
use crate::testing::{Scratch, bundled, slow_platform};

fn hall_after(data: &Scratch, keys: &str) -> App {
    let mut app = game(data, bundled("sokoban"), HALL);
    app.press(keys);
    app
}

/// Presses `keys` in `HALL` with a new data folder.
fn new_hall(keys: &str) -> (Scratch, App) {
    let data = Scratch::with(&[]);
    let app = hall_after(&data, keys);
    (data, app)
}

fn earlier_count(data: &Scratch) -> usize {
    data.store().list("saves/sokoban.earlier").len()
}

#[test]
fn a_save_keeps_the_whole_history_and_the_current_tick() {
    for is_killed in [false, true] {
        let data = Scratch::with(&[]);
        hall_after(&data, SIX_STEPS).close();
        let mut app = continue_sokoban(&data);
        app.press("Home X X");
        if is_killed {
            app.run(AUTOSAVE_FRAMES)
        } else {
            app.close()
        }

        let mut app = continue_sokoban(&data);
        assert_eq!((app.tick(), app.play().range()), (2, 0..=6));
        app.press("End");
        assert_eq!(keeper_cell(&app), (7, 1));
    }
}

#[test]
fn a_move_that_discards_twenty_turns_keeps_them_as_an_earlier_game() {
    for (pairs, is_continued, kept) in [(9, false, 0), (10, false, 1), (10, true, 1)] {
        let (data, mut app) = new_hall("Down");
        app.tap(&vec!["Right Left"; pairs].join(" "));
        app.press("Right Home X");
        if pairs == 10 {
            app.press("X");
        }
        if is_continued {
            app.close();
            app = continue_sokoban(&data);
        }
        app.press("Up Right");
        assert_eq!(earlier_count(&data), kept, "{pairs}");
        if kept == 1 {
            app.assert_shows("kept under Earlier games");
            let earlier = open_earlier_game(&data, 0);
            assert_eq!((earlier.tick(), earlier.play().range(), keeper_cell(&earlier)), (22, 0..=22, (2, 2)));
            app.close();
            assert_eq!((continue_sokoban(&data).tick(), earlier_count(&data)), (4, 1));
        }
    }
}

#[test]
fn unpausing_that_discards_twenty_seconds_keeps_them_as_an_earlier_game() {
    for (ticks, kept) in [(1199, 0), (1200, 1)] {
        let (data, mut app) = toy_game("real_time", "a", "", "fn decide(me, game) {}");
        app.hold("G", ticks);
        app.press("Home P");
        let earlier = earlier_games(&data.store(), &data.load_options("toy"));
        assert_eq!(Vec::from_iter(earlier.iter().map(|play| play.range())), vec![0..=1200; kept]);
    }
}

#[test]
fn a_slow_machine_resumes_at_once_and_keeps_the_history_however_soon_it_quits() {
    let (data, mut app) = new_hall("Down");
    app.tap(&["Right Left"; 100].join(" "));
    app.close();
    for ticks in [201, 202] {
        let mut app = continue_from_menu(menu_on(slow_platform(), data.store()), "Sokoban");
        assert_eq!((app.tick(), app.play().range()), (ticks, 0..=ticks));
        app.press("Right");
        assert!(app.play().is_rebuilding());
        app.close();
    }

    let mut app = continue_from_menu(menu_on(slow_platform(), data.store()), "Sokoban");
    app.tap("Home");
    app.run(20);
    app.assert_shows("Winding…");
    assert_eq!(app.tick(), 203);
    app.run(5 * SETTLE_FRAMES);
    assert_eq!((app.tick(), keeper_cell(&app)), (0, (1, 1)));
}

#[test]
fn an_unchanged_game_is_never_written() {
    let data = Scratch::with(&[]);
    hall_after(&data, "Right Right").close();
    let file = || File::options().write(true).open(data.path().join("saves/sokoban.json")).unwrap();
    file().set_modified(UNIX_EPOCH).unwrap();
    let mut idle = continue_sokoban(&data);
    idle.press("Home End");
    idle.run(AUTOSAVE_FRAMES);
    idle.close();
    assert_eq!(file().metadata().unwrap().modified().unwrap(), UNIX_EPOCH);
}

#[test]
fn keys_wait_for_a_slow_jump_unless_it_is_cancelled() {
    let after = |keys: &str| {
        let (data, mut app) = new_hall("Down");
        app.tap(&["Right Left"; 50].join(" "));
        app.close();
        let mut app = continue_from_menu(menu_on(slow_platform(), data.store()), "Sokoban");
        app.tap(keys);
        app.run(3 * SETTLE_FRAMES);
        (app.tick(), *app.play().range().end(), keeper_cell(&app))
    };
    assert_eq!(after("Z Up"), (101, 101, (2, 1)));
    assert_eq!(after("Z Z Z X"), (99, 101, (1, 2)));
    assert_eq!(after("Home X End Up"), (102, 102, (1, 1)));
    assert_eq!(after("Home Right P"), (101, 101, (1, 2)));
}

#[test]
fn a_real_time_game_without_input_is_saved_but_replaces_no_other_save() {
    let data = Scratch::with(&[]);
    let watch = |frames| {
        let mut app = game(&data, bundled("waka"), "");
        app.run(frames);
        app.close();
        app.tick()
    };
    let first = watch(3 * SETTLE_FRAMES);
    watch(2 * AUTOSAVE_FRAMES / 3);
    assert_eq!(continue_from_menu(menu(&data), "Waka Waka").tick(), first);
}

#[test]
fn a_won_level_is_kept_when_the_last_one_is_broken() {
    let data = Scratch::with(&[("mods/m/resources/sokoban/levels.txt", "#@$.#\n\n#@-$.#\n\n#@$$.#")]);
    data.write("settings.json", r#"{"mods": ["m"]}"#);
    let mut app = menu_at(&data, "Sokoban");
    app.press("Enter Right Enter Right Right Enter");
    assert!(app.title().contains("error"));
    app.close();
    assert_eq!(continue_sokoban(&data).play().game().setup().start_level(), 2);
}

#[test]
fn a_window_that_made_no_move_does_not_replace_another_windows_save() {
    for keys in ["F3", "Home"] {
        let data = Scratch::with(&[]);
        hall_after(&data, "Right Right").close();
        let (idle, busy) = (continue_sokoban(&data), continue_sokoban(&data));
        play_and_close(busy, "Right");
        play_and_close(idle, keys);
        assert_eq!((continue_sokoban(&data).tick(), earlier_count(&data)), (3, 0), "{keys}");
    }
}

#[test]
fn when_two_windows_have_both_moved_both_games_are_kept_once() {
    let data = Scratch::with(&[]);
    hall_after(&data, "Right").close();
    let (mut first, mut second) = (continue_sokoban(&data), continue_sokoban(&data));
    second.press("Down");
    for _ in 0..2 {
        for app in [&mut first, &mut second] {
            app.press("Right");
            app.run(AUTOSAVE_FRAMES);
        }
    }
    assert_eq!(earlier_count(&data), 1);
    assert_eq!(
        (keeper_cell(&continued(&data.store(), &bundled("sokoban"))), keeper_cell(&open_earlier_game(&data, 0))),
        ((4, 2), (4, 1))
    );
}

#[test]
fn rewinding_undoes_a_restart_even_after_quitting() {
    let (data, app) = new_hall("Right Right Right Z R R Z");
    assert_eq!((app.tick(), app.play().range()), (2, 0..=3));
    play_and_close(app, "R Down R");

    let mut app = continued(&data.store(), &bundled("sokoban"));
    assert_eq!((app.tick(), earlier_count(&data)), (0, 2));
    app.press("Z");
    assert_eq!(keeper_cell(&app), (1, 2));
    app.press("Z Z");
    assert_eq!(keeper_cell(&app), (3, 1));
    app.close();
    assert_eq!((keeper_cell(&continue_sokoban(&data)), earlier_count(&data)), ((3, 1), 1));
}

#[test]
fn a_restart_that_still_waits_for_its_first_input_is_undone_after_quitting() {
    let data = Scratch::with(&[]);
    let mut app = game(&data, bundled("waka"), "");
    app.tap("Left");
    app.run(400);
    let tick = app.tick();
    app.close();

    let mut app = continued(&data.store(), &bundled("waka"));
    app.press("R");
    app.assert_shows("to start");
    app.close();

    let mut app = continued(&data.store(), &bundled("waka"));
    app.tap("Z");
    assert!(tick > 0 && app.tick() == tick);
}

#[test]
fn a_held_key_rewinds_only_as_far_as_the_restart() {
    let (_data, mut app) = new_hall("Right Right R Down Right");
    app.hold("Z", SETTLE_FRAMES);
    assert_eq!(app.tick(), 0);
    app.assert_shows("Rewind once more");
}

#[test]
fn a_restart_is_undone_in_real_time_and_after_the_end() {
    let (data, mut app) = bundled_game("waka", "");
    app.run(3 * SETTLE_FRAMES);
    let before = app.play().game().snapshot();
    app.tap("R");
    app.run(SETTLE_FRAMES);
    app.tap("Z");
    app.run(SETTLE_FRAMES);
    assert_eq!(app.play().game().snapshot(), before);

    let app = hall_after(&data, &format!("{SIX_STEPS} Right Enter Z Z"));
    assert_eq!(keeper_cell(&app), (7, 1));
}

#[test]
fn a_replaced_game_is_listed_and_can_be_continued_or_deleted() {
    let data = Scratch::with(&[]);
    for keys in ["Right", "Right Right", "Down"] {
        hall_after(&data, keys).close();
    }
    let mut app = open_earlier_game(&data, 1);
    app.press("Down");
    assert_eq!(keeper_cell(&app), (2, 2));
    app.leave_game();
    app.press("Tab");
    app.select_row("Earlier games");
    app.press("Enter");
    app.assert_shows("> 1 move 2 Jan 2027, 09:00 Delete 2 moves");
    app.press("Delete Escape Delete");
    assert_eq!(earlier_count(&data), 2);
    app.press("Delete Escape");
    app.assert_shows("> Earlier games");
    assert_eq!((earlier_count(&data), open_earlier_game(&data, 0).tick()), (1, 2));
}

#[test]
fn a_file_that_cannot_be_read_is_not_written_over() {
    let data = Scratch::with(&[("saves/sokoban.json", "\0")]);
    hall_after(&data, "Right").close();
    assert_eq!(std::fs::read(data.path().join("saves/sokoban.set-aside-1")).unwrap(), b"\0");
}

#[test]
fn the_autosave_notices_other_moves_that_lead_to_the_same_tick() {
    let (data, mut app) = new_hall("Right Right Right");
    app.run(AUTOSAVE_FRAMES);
    app.press("Z Z Z Down Right Right");
    app.run(AUTOSAVE_FRAMES);
    assert_eq!(keeper_cell(&continue_sokoban(&data)), (3, 2));
}

#[test]
fn a_game_that_was_rewound_from_its_end_survives_a_kill() {
    let (data, mut app) = new_hall(SIX_STEPS);
    app.run(AUTOSAVE_FRAMES);
    app.press("Right Z");
    let mut app = continue_sokoban(&data);
    app.press("Z");
    assert_eq!((app.tick(), app.play().game().is_over()), (6, false));
}

#[test]
fn fast_presses_are_all_played_at_once_and_before_a_command() {
    let (data, mut app) = new_hall("Down");
    app.tap(&["Right Left"; 20].join(" "));
    app.run(12);
    assert_eq!(app.tick(), 41);
    app.tap("Right Right Right Z Up");
    app.close();
    assert_eq!(keeper_cell(&continue_sokoban(&data)), (3, 1));
}

#[test]
fn a_double_click_deletes_no_game() {
    let (data, mut app) = bundled_game("sokoban", "#@--$.#");
    app.press("Right R Right");
    app.leave_game();
    app.press("Tab");
    app.click_on("Earlier games");
    let button = app.position_of("Delete");
    app.click(button);
    app.click(button);
    app.run(SETTLE_FRAMES);
    assert_eq!(earlier_count(&data), 1);
    app.click(button);
    assert_eq!(earlier_count(&data), 0);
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
    app.assert_shows("In progress");
    app.select_row("Waka Waka");
    app.tap("Enter");
    app.assert_shows("> Continue");
    app.tap("Enter");
    app.run(SETTLE_FRAMES);
    assert_eq!(app.play().game().snapshot(), waka);
}

#[test]
fn a_finished_game_deletes_its_own_save_but_not_another_windows() {
    for other_window in [false, true] {
        let (data, mut app) = bundled_game("waka", ONE_FRUIT);
        app.run(92);
        app.close();
        if other_window {
            let other = Play::start(app.play().game().compiled(), 99).result.unwrap();
            Saves::of(&data.store(), other.game().rules()).write(&SavedGame::of(&other, None), None).unwrap();
        }
        app.tap("P");
        app.run(SETTLE_FRAMES);
        assert!(app.play().game().is_over());
        app.close();
        assert_eq!(data.path().join("saves/waka.json").exists(), other_window);
        assert_eq!(data.store().list("saves/waka.earlier"), [""; 0]);
    }
}
