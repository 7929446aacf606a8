//! Data that earlier releases stored opens with nothing lost, even if a kill interrupts its migration.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::json;

use super::helpers::{
    bundle_of, corridor, corridors, earlier_games, export, first_export, in_format_1, open_page, store_old_saves,
};
use super::site::Site;
use crate::app::testing::{SETTLE_FRAMES, game_on, menu_on};
use crate::app::tests::helpers::{menu_at, sokoban_on};
use crate::pack::Setup;
use crate::play::{Bundle, Fingerprint, LoadOptions, Play, SavedGame, Saves, StoreEntry, TableName, UnrankedReason};
use crate::testing::{Scratch, bundled, load_from, no_deadline, play_words, test_platform};

/// Copies a folder of fixtures into a site, as the store `data`.
fn site_of_folder(folder: &str) -> Site {
    let mut entries = Vec::new();
    let mut pending = vec![Path::new(folder).to_owned()];
    while let Some(path) = pending.pop() {
        match std::fs::read_dir(&path) {
            Ok(inner) => pending.extend(inner.map(|entry| entry.unwrap().path())),
            Err(_) => {
                let name = path.strip_prefix(folder).unwrap().to_str().unwrap().replace('\\', "/");
                entries.push((format!("data/{name}"), std::fs::read_to_string(path).unwrap()));
            }
        }
    }
    Site::with(entries)
}

/// Runs `migrate` on copies of `site`, killing it after 0, 1, 2... writes and deletions. Calls `check` on each copy.
fn kill_at_every_write(site: &Site, migrate: impl Fn(&Site), check: impl Fn(&Site)) {
    for changes in 0.. {
        let copy = site.copy();
        copy.contents().changes_left = Some(changes);
        migrate(&copy);
        let was_finished = copy.contents().changes_left.take() != Some(0);
        check(&copy);
        if was_finished {
            assert!(changes > 2, "the migration changed next to nothing");
            return;
        }
    }
}

/// The saves in the released data folder: the ruleset, its title, and the tick and state hash when it was saved.
const RELEASED_SAVES: [(&str, &str, u64, u64); 5] = [
    ("antarctic", "Penguin Hunt", 6, 0xed6a7a7259d93b6e),
    ("blast", "Blast", 318, 0xfec7a361c765cbb4),
    ("sokoban", "Sokoban", 6, 0xdf2bf0e96778b425),
    ("waka", "Waka Waka", 403, 0x4c555decc331497d),
    ("waka-plus", "Waka Waka Plus", 347, 0xa42db96aded1f24e),
];

fn released_data_folder() -> Scratch {
    let data = Scratch::with(&[]);
    let saves = RELEASED_SAVES.map(|(name, ..)| format!("saves/{name}.json"));
    for name in saves.iter().map(String::as_str).chain(["settings.json", "best/sokoban.ead524119ee26d69.json"]) {
        data.write(name, std::fs::read(format!("tests/fixtures/released/data/{name}")).unwrap());
    }
    data
}

#[test]
fn among_released_saves_continue_takes_the_one_whose_file_is_newest() {
    for (name, ..) in RELEASED_SAVES {
        let data = released_data_folder();
        let file = std::fs::File::options().write(true).open(data.path().join(format!("saves/{name}.json"))).unwrap();
        file.set_modified(std::time::SystemTime::now() + std::time::Duration::from_secs(3600)).unwrap();
        let mut app = menu_at(&data, "Continue");
        app.tap("Enter");
        assert_eq!(app.play().game().rules().name, name);
    }
}

#[test]
fn both_released_data_folders_open_with_nothing_lost() {
    for (folder, results, earlier, waka_plus_mazes) in [
        ("tests/fixtures/released/data", &["Delivery SOLVED 3 moves", "1 of 10 solved"][..], 0, 1),
        (
            "tests/fixtures/second-release/data",
            &["Delivery SOLVED 3 moves", "Corner SOLVED 29 moves", "2 of 10 solved"],
            1,
            4,
        ),
    ] {
        let site = site_of_folder(folder);
        let open_picker = |site: &Site| {
            let mut app = game_on(site.store("data"), bundled("sokoban"));
            app.press("O");
            app
        };
        let check = |site: &Site| {
            let mut app = open_picker(site);
            results.iter().for_each(|words| app.assert_shows(words));
            assert_eq!(site.keys_with("best/").len(), results.len() - 1);
        };
        kill_at_every_write(&site, |site| _ = open_picker(site), check);

        let store = site.store("data");
        for file in store.list("saves").iter().filter(|file| file.ends_with(".json")) {
            let stored: serde_json::Value =
                serde_json::from_slice(&store.read(&format!("saves/{file}"), 0).unwrap()).unwrap();
            let last_check = stored["checks"].as_array().unwrap().last().unwrap();
            let options = bundled(file.trim_end_matches(".json"));
            let setup = load_from(&options).setup;
            let saves = Saves::of(&store, &setup.rules);
            // The second round opens what the first has written in the current format.
            for _ in 0..2 {
                let resumed = saves.resume(None, &options, &setup).unwrap();
                let mut play = resumed.game.play;
                play.rebuild(&no_deadline());
                let levels = [("sokoban.json", 10), ("caves.json", 6), ("waka-plus.json", waka_plus_mazes)];
                let levels = levels.into_iter().find(|(name, _)| name == file).map_or(1, |(_, levels)| levels);
                assert_eq!(play.game().setup().level_count(), levels, "{file}");
                if file == "caves.json" {
                    let table_name = |setup: &Setup| TableName::of(setup, Fingerprint::default()).options;
                    assert!(!table_name(play.game().setup()).contains("Gems needed"));
                }
                assert!(!resumed.game.update.is_some_and(|update| update.changes_present_level), "{file}");
                assert_eq!(json!([play.tick(), format!("{:016x}", play.game().hash())]), *last_check, "{file}");
                assert!(*play.range().start() == 0 && play.unranked_reason() != Some(UnrankedReason::RulesEdited));
                saves.write(&SavedGame::of(&play, None), Some(resumed.origin.fingerprint)).unwrap();
            }
        }
        assert_eq!(earlier_games(&store, &bundled("sokoban")).len(), earlier);
    }
}

#[test]
fn on_a_full_disk_released_results_are_shown_and_nothing_is_deleted_for_them() {
    let site = site_of_folder("tests/fixtures/second-release/data");
    site.leave_room_for(0);
    let before = site.contents().entries.clone();
    let mut app = game_on(site.store("data"), bundled("sokoban"));
    app.press("O");
    app.assert_shows("2 of 10 solved");
    assert!(site.contents().entries == before);
}

#[test]
fn a_released_restart_can_still_be_undone() {
    let site = site_of_folder("tests/fixtures/second-release/data");
    let earlier = earlier_games(&site.store("data"), &bundled("sokoban")).remove(0);
    let mut app = menu_on(test_platform(), site.store("data"));
    app.select_row("Sokoban");
    app.press("Enter Enter Home Z");
    assert_eq!(app.play().game().hash(), earlier.game().hash());
}

fn store_old_result(site: &Site, identity: &str, level: usize, row: &str, moves: usize) {
    let settings = if level == 1 { json!({}) } else { json!({ "level": level }) };
    let entry = StoreEntry::new(&site.store(identity), "best", "sokoban", &json!([[], settings, [row]]).to_string());
    let fields = json!({ "outcome": "won", "measure": ["moves", moves], "ticks": moves, "real_time": false });
    entry.write(&in_format_1(fields)).unwrap();
}

#[test]
fn a_released_result_is_found_after_its_level_has_moved_and_gains_a_replay_when_it_is_equalled() {
    let (files, site) = (Scratch::with(&[]), Site::default());
    store_old_result(&site, "data", 1, &corridor(2), 4);
    store_old_result(&site, "data", 2, &corridor(3), 3);
    store_old_result(&site, "data", 9, &corridor(3), 7);
    let mut app = game_on(site.store("data"), sokoban_on(&files.write("a.xsb", corridors(&[3, 1, 2]))));
    app.press("O");
    app.assert_shows("1 SOLVED 3 moves 2 3 SOLVED 4 moves");
    app.press("Enter");
    app.win_corridor();
    app.assert_not_shown("A new best result");
    app.press("O");
    app.assert_shows("1 SOLVED 3 moves Watch");
}

fn released_page_storage() -> Site {
    let stored: BTreeMap<String, String> =
        serde_json::from_str(include_str!("../../../../tests/fixtures/second-release/page-storage.json")).unwrap();
    Site::with(stored.into_iter().map(|(key, text)| (key.replace("gridling/", ""), text)))
}

#[test]
fn a_released_page_of_a_bundled_game_is_continued_by_that_game_and_no_other() {
    let site = released_page_storage();
    let before = site.contents().entries.clone();
    let files = Scratch::with(&[("rulesets/sokoban.patch.ron", "(description: \"Mine\")")]);
    for other in [sokoban_on(&files.write("a.xsb", corridors(&[2, 3]))), files.load_options("sokoban")] {
        assert_eq!(open_page(&first_export(&other), &site).tick(), 0);
    }
    assert!(site.contents().entries == before);

    let mut app = open_page(&first_export(&bundled("sokoban")), &site);
    app.run(SETTLE_FRAMES);
    assert_eq!((app.level_info().0, app.play().range()), (2, 0..=6));
    app.press("O");
    app.assert_shows("Delivery SOLVED 3 moves");
}

fn played(options: &LoadOptions, words: &str) -> Play {
    let mut play = Play::start(&load_from(options), 0).result.unwrap();
    play_words(&mut play, words);
    play
}

/// Returns what a released export of `bundle` would have stored. `games` has the inputs of each game, oldest first.
fn released_export(bundle: &Bundle, games: &[&str]) -> Site {
    let site = Site::default();
    let games: Vec<Play> = games.iter().map(|words| played(&bundle.load_options, words)).collect();
    let (latest, earlier) = games.split_last().unwrap();
    let store = site.store(&bundle.label.name_based_identity());
    store_old_saves(&store, latest, &Vec::from_iter(earlier));
    store.write("settings.json", r#"{"volume": 20}"#).unwrap();
    site
}

#[test]
fn a_released_export_with_its_own_levels_moves_to_the_new_export_of_those_levels() {
    let files = Scratch::with(&[]);
    let padding: Vec<usize> = (10..100).collect();
    let export_levels = |first: &[usize], rest: &[usize]| {
        first_export(&sokoban_on(&files.write("levels.xsb", corridors(&[first, rest].concat()))))
    };
    let old = export_levels(&[5, 2], &padding);
    let site = released_export(&old, &["right", "right right", "right left right"]);
    store_old_result(&site, &old.label.name_based_identity(), 2, &corridor(2), 2);

    let saves_before = site.keys_with("saves/");
    let mut stranger = open_page(&export_levels(&[5, 6], &[7, 8, 9]), &site);
    stranger.press("O");
    stranger.assert_shows("0 of 5 solved");
    assert_eq!(site.keys_with("saves/"), saves_before);

    let new = export_levels(&[1, 5, 2], &padding);
    let check = |site: &Site| {
        let mut app = open_page(&new, site);
        assert_eq!((app.level_info(), app.play().range()), ((2, 93, corridor(5)), 0..=3));
        assert_eq!(app.context.preferences.volume, 20);
        app.press("O");
        app.assert_shows("3 SOLVED 2 moves");
        let earlier = earlier_games(&site.store(&new.label.identity), &new.load_options);
        assert_eq!(Vec::from_iter(earlier.iter().map(Play::tick)), [2, 1]);
    };
    kill_at_every_write(&site, |site| _ = open_page(&new, site), check);
    site.leave_room_for(0);
    check(&site);
}

#[test]
fn a_released_export_whose_only_map_has_changed_is_continued_by_the_export_that_replaces_it() {
    let files = Scratch::with(&[]);
    let on = |steps| sokoban_on(&files.write("levels.xsb", corridor(steps)));
    let old = bundle_of(&on(5), None, None, &[]);
    let site = released_export(&old, &["right right"]);
    assert_eq!(open_page(&first_export(&on(6)), &site).tick(), 0);

    let author = Site::default().store("author");
    let first = export(&on(6), &author, &[old]);
    let second = export(&on(7), &author, &[first]);
    assert_eq!(open_page(&second, &site).tick(), 2);
}

#[test]
fn a_released_export_without_levels_of_its_own_is_recognised_by_replaying_its_save() {
    let game = |fields: &str, script: &str| {
        let files = Scratch::with(&[]);
        files.write("mine/rulesets/mine.ron", format!(r#"(extends: "sokoban", title: "Mine", {fields})"#));
        files.write("mine/scripts/mine/rules.rhai", script);
        first_export(&LoadOptions { mods: vec![files.path().join("mine")], ..bundled("mine") })
    };
    let counting = |by: usize| format!("fn end_tick(game) {{ game.moves += {by}; super::end_tick(game); }}");
    let site = released_export(&game("", &counting(1)), &["up down"]);
    let mut stranger = open_page(&game("", &counting(2)), &site);
    assert_eq!((stranger.tick(), stranger.context.preferences.volume), (0, 70));
    stranger.close();
    assert_eq!(open_page(&game(r#"id: "abc""#, &counting(1)), &site).tick(), 2);
}

#[test]
fn the_saves_of_a_released_data_folder_continue_with_their_history() {
    let data = released_data_folder();
    for (_, title, tick, hash) in RELEASED_SAVES {
        let mut app = menu_at(&data, title);
        app.tap("Enter Enter");
        app.run(1);
        assert_eq!((app.play().range(), app.play().game().hash()), (0..=tick, hash), "{title}");
    }
}

#[test]
fn the_best_result_and_settings_of_a_released_data_folder_are_in_force() {
    let data = released_data_folder();
    let mut app = menu_at(&data, "Sokoban");
    app.tap("Tab Down");
    app.assert_shows("Best: 3 moves");
    app.tap("M");
    app.assert_shows("Volume 70%");
}
