//! What the releases stored opens whole, wherever a kill interrupts its migration.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::json;

use super::helpers::{
    corridor, corridors, earlier_games, export_anew, in_format_1, open_page, sokoban_on, store_old_saves,
};
use super::site::Site;
use crate::app::testing::{A_WHILE, game_on, menu_on};
use crate::play::{Bundle, LoadOptions, Play, Saves, StoreEntry};
use crate::testing::{Scratch, bundled, load_load_options, no_hurry, play_words, test_platform};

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

/// Runs `migrate` on copies of `site`, killed after each number of changes in turn, and then has `check` look at each.
fn with_every_kill(site: &Site, migrate: impl Fn(&Site), check: impl Fn(&Site)) {
    for changes in 0.. {
        let copy = site.copy();
        copy.contents().changes_left = Some(changes);
        migrate(&copy);
        let was_finished = copy.contents().changes_left.take() != Some(0);
        check(&copy);
        if was_finished {
            return assert!(changes > 2, "the migration changed next to nothing");
        }
    }
}

#[test]
fn both_released_data_folders_open_whole() {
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
        with_every_kill(
            &site,
            |site| _ = open_picker(site),
            |site| {
                let mut app = open_picker(site);
                results.iter().for_each(|words| app.shows(words));
                assert_eq!(site.keys_with("best/").len(), results.len() - 1);
            },
        );

        let store = site.store("data");
        for file in store.list("saves").iter().filter(|file| file.ends_with(".json")) {
            let stored: serde_json::Value =
                serde_json::from_slice(&store.read(&format!("saves/{file}"), 0).unwrap()).unwrap();
            let last_check = stored["checks"].as_array().unwrap().last().unwrap();
            let load_options = bundled(file.trim_end_matches(".json"));
            let setup = load_load_options(&load_options).setup;
            let saves = Saves::of(&store, &setup.rules);
            // The second round opens what the first has written in today's format.
            for _ in 0..2 {
                let resumed = saves.resume(None, &load_options, &setup).unwrap();
                let mut play = resumed.game.play;
                play.rebuild(&no_hurry());
                let levels = [("sokoban.json", 10), ("caves.json", 6), ("waka-plus.json", waka_plus_mazes)];
                let levels = levels.into_iter().find(|(name, _)| name == file).map_or(1, |(_, levels)| levels);
                assert_eq!(play.game().setup().levels(), levels, "{file}");
                assert!(!resumed.game.update.is_some_and(|update| update.changes_present_level), "{file}");
                assert_eq!(json!([play.tick(), format!("{:016x}", play.game().hash())]), *last_check, "{file}");
                assert!(*play.range().start() == 0 && play.unranked() != Some(crate::play::Unranked::RulesEdited));
                saves.write(&crate::play::SavedGame::of(&play, None), Some(resumed.origin.fingerprint)).unwrap();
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
    app.shows("2 of 10 solved");
    assert!(site.contents().entries == before);
}

#[test]
fn a_released_restart_can_still_be_undone() {
    let site = site_of_folder("tests/fixtures/second-release/data");
    let earlier = earlier_games(&site.store("data"), &bundled("sokoban")).remove(0);
    let mut app = menu_on(test_platform(), site.store("data"));
    app.choose("Sokoban");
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
    app.shows("1 SOLVED 3 moves 2 3 SOLVED 4 moves");
    app.press("Enter");
    app.win_corridor();
    app.does_not_show("A new best result");
    app.press("O");
    app.shows("1 SOLVED 3 moves Watch");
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
        assert_eq!(open_page(&export_anew(&other), &site).tick(), 0);
    }
    assert!(site.contents().entries == before);

    let mut app = open_page(&export_anew(&bundled("sokoban")), &site);
    app.run(A_WHILE);
    assert_eq!((app.whereabouts().0, app.play().range()), (2, 0..=6));
    app.press("O");
    app.shows("Delivery SOLVED 3 moves");
}

fn played(load_options: &LoadOptions, words: &str) -> Play {
    let mut play = Play::start(&load_load_options(load_options), 0).result.unwrap();
    play_words(&mut play, words);
    play
}

/// What the release's export of `bundle` would have stored after those games, of which the last is the latest.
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
    let export = |first: &[usize], rest: &[usize]| {
        export_anew(&sokoban_on(&files.write("levels.xsb", corridors(&[first, rest].concat()))))
    };
    let old = export(&[5, 2], &padding);
    let site = released_export(&old, &["right", "right right", "right left right"]);
    store_old_result(&site, &old.label.name_based_identity(), 2, &corridor(2), 2);

    let saves_before = site.keys_with("saves/");
    let mut stranger = open_page(&export(&[5, 6], &[7, 8, 9]), &site);
    stranger.press("O");
    stranger.shows("0 of 5 solved");
    assert_eq!(site.keys_with("saves/"), saves_before);

    let new = export(&[1, 5, 2], &padding);
    let check = |site: &Site| {
        let mut app = open_page(&new, site);
        assert_eq!((app.whereabouts(), app.play().range()), ((2, 93, corridor(5)), 0..=3));
        assert_eq!(app.context.preferences.volume, 20);
        app.press("O");
        app.shows("3 SOLVED 2 moves");
        let earlier = earlier_games(&site.store(&new.label.identity), &new.load_options);
        assert_eq!(Vec::from_iter(earlier.iter().map(Play::tick)), [2, 1]);
    };
    with_every_kill(&site, |site| _ = open_page(&new, site), check);
    site.leave_room_for(0);
    check(&site);
}

#[test]
fn a_released_export_whose_only_map_has_changed_is_continued_by_the_export_that_replaces_it() {
    let files = Scratch::with(&[]);
    let on = |steps| sokoban_on(&files.write("levels.xsb", corridor(steps)));
    let load_options = on(5);
    let zip = crate::export::pack(&load_options, &load_load_options(&load_options), None, None, &[])
        .unwrap()
        .files
        .to_bytes()
        .unwrap();
    let old = Bundle::open(zip, load_options.platform.metrics.clone()).unwrap();
    let site = released_export(&old, &["right right"]);
    assert_eq!(open_page(&export_anew(&on(6)), &site).tick(), 0);

    let author = Site::default().store("author");
    let first = super::helpers::export(&on(6), &author, &[old]);
    let second = super::helpers::export(&on(7), &author, &[first]);
    assert_eq!(open_page(&second, &site).tick(), 2);
}

#[test]
fn a_released_export_without_levels_of_its_own_is_known_by_how_it_plays() {
    let game = |fields: &str, script: &str| {
        let files = Scratch::with(&[]);
        files.write("mine/rulesets/mine.ron", format!(r#"(extends: "sokoban", title: "Mine", {fields})"#));
        files.write("mine/scripts/mine/rules.rhai", script);
        export_anew(&LoadOptions { mods: vec![files.path().join("mine")], ..bundled("mine") })
    };
    let counting = |by: usize| format!("fn end_tick(game) {{ game.moves += {by}; super::end_tick(game); }}");
    let site = released_export(&game("", &counting(1)), &["up down"]);
    let mut stranger = open_page(&game("", &counting(2)), &site);
    assert_eq!((stranger.tick(), stranger.context.preferences.volume), (0, 70));
    stranger.close();
    assert_eq!(open_page(&game(r#"id: "abc""#, &counting(1)), &site).tick(), 2);
}
