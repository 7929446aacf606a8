//! How much space saves take, and what happens when the store is full, damaged, unwritable or only in memory.

use std::sync::Arc;

use super::helpers::{AUTOSAVE_FRAMES, ONE_FRUIT, continued, corridor, earlier_games, store_old_saves};
use super::site::Site;
use crate::app::app::App;
use crate::app::testing::{MemoryDisk, SETTLE_FRAMES, game, game_on, menu_on};
use crate::app::tests::helpers::{menu_at, play_and_close, sokoban_on};
use crate::play::{LoadOptions, Platform, Play, Saves, Store};
use crate::storage::read_replay;
use crate::testing::{Scratch, bundled, load_from, play_words, test_platform, toy, variable};

const ROOM: &str = "##########\n#@-------#\n#--$-$-$-#\n#-#-#-#--#\n#--.-.-.-#\n#--------#\n##########";

/// Sokoban on a collection of 231 levels and about 30 kB, whose first level is `ROOM`.
fn large_collection(files: &Scratch) -> LoadOptions {
    let others: Vec<String> = (1..230).map(corridor).collect();
    sokoban_on(&files.write("large.xsb", format!("{ROOM}\n\n{}\n\n; The very last\n#.$@#", others.join("\n\n"))))
}

fn restart_often(app: &mut App, times: usize) {
    for _ in 0..times {
        app.tap("Right R");
    }
}

#[test]
fn five_hundred_restarts_store_the_collection_once_and_take_under_a_megabyte() {
    let (files, site) = (Scratch::with(&[]), Site::default());
    let mut app = game_on(site.store("game"), large_collection(&files));
    restart_often(&mut app, 500);
    app.close();
    assert_eq!(site.keys_with(".earlier/").len(), 500);
    let contents = site.contents();
    assert_eq!(contents.entries.values().filter(|text| text.contains("The very last")).count(), 1);
    assert!(contents.bytes() < 1_000_000, "{}", contents.bytes());
}

#[test]
fn a_save_plays_as_a_replay_anywhere_and_continues_without_its_collection() {
    let (files, data) = (Scratch::with(&[]), Scratch::with(&[]));
    play_and_close(game_on(data.store(), large_collection(&files)), "N N N Right");
    let copy = files.write("copy.json", std::fs::read(data.path().join("saves/sokoban.json")).unwrap());
    assert_eq!(read_replay(&copy).unwrap().end(), 1);

    let collection = format!("saves/maps/{}", data.store().list("saves/maps")[0]);
    data.write(&collection, "damaged");
    let app = continued(&data.store(), &bundled("sokoban"));
    assert_eq!((app.level_info(), app.tick()), ((4, 231, corridor(3)), 1));
    play_and_close(app, "Right");
    assert!(std::fs::read_to_string(data.path().join(collection)).unwrap().contains("The very last"));
}

#[test]
fn a_list_of_small_map_files_is_stored_once_too() {
    let names: Vec<String> = (0..20).map(|index| format!("toy/{index}.txt")).collect();
    let pack =
        toy("turns", "", &format!(r#"maps: {{ "all": {names:?} }}, map: (file: "all")"#), "fn decide(me, game) {}");
    for (index, name) in names.iter().enumerate() {
        pack.write(&format!("resources/{name}"), format!("a{}", ".".repeat(500 + index)));
    }
    let site = Site::default();
    play_and_close(game_on(site.store("game"), pack.load_options("toy")), "G R G N G");
    let copies = site.contents().entries.values().filter(|text| text.contains(&".".repeat(519))).count();
    assert_eq!((copies, earlier_games(&site.store("game"), &pack.load_options("toy")).len()), (1, 2));
}

#[test]
fn continuing_a_game_does_not_store_its_collection_again() {
    let (files, site) = (Scratch::with(&[]), Site::default());
    let options = sokoban_on(&files.write("a.xsb", format!("{ROOM}\n\n{}\n\n\n\n", corridor(2))));
    let mut app = game_on(site.store("game"), options.clone());
    for _ in 0..3 {
        app.press("Right R Right");
        app.close();
        app = continued(&site.store("game"), &options);
    }
    assert_eq!(site.keys_with("saves/maps/").len(), 1);
}

#[test]
fn a_long_game_that_is_restarted_outlasts_older_short_ones() {
    let (files, site) = (Scratch::with(&[]), Site::default());
    let (store, options) = (site.store("game"), large_collection(&files));
    let mut app = game_on(store.clone(), options.clone());
    restart_often(&mut app, 2);
    app.tap(&["Right Left"; 250].join(" "));
    app.close();
    site.leave_room_for(0);
    play_and_close(continued(&store, &options), "R Right");
    assert_eq!(earlier_games(&store, &options)[0].tick(), 500);
}

#[test]
fn a_shared_map_is_deleted_with_the_last_save_that_uses_it() {
    let (files, site) = (Scratch::with(&[]), Site::default());
    let store = site.store("game");
    for options in [large_collection(&files), bundled("sokoban")] {
        play_and_close(game_on(store.clone(), options), "Right");
    }
    assert_eq!(site.keys_with("saves/maps/").len(), 2);
    let saves = Saves::of(&store, &load_from(&bundled("sokoban")).setup.rules);
    saves.remove_earlier(saves.earlier()[0]);
    assert!(site.keys_with("saves/maps/").len() == 1 && site.contents().bytes() < 5000);
}

#[test]
fn the_oldest_earlier_games_are_deleted_for_room_and_the_player_is_told_even_after_closing() {
    let (files, site) = (Scratch::with(&[]), Site::default());
    let (store, options) = (site.store("game"), large_collection(&files));
    let mut app = game_on(store.clone(), options.clone());
    restart_often(&mut app, 10);
    app.close();
    site.leave_room_for(0);
    let mut app = continued(&store, &options);
    app.tap("Down Down R Down Down Down");
    app.close();

    let mut app = continued(&store, &options);
    app.run(30);
    let kept = earlier_games(&store, &options);
    assert!((8..11).contains(&kept.len()) && kept[0].tick() == 2 && app.tick() == 3, "{}", kept.len());
    app.assert_shows("Storage was full, so ");
    assert!(site.keys_with(".earlier/1-").is_empty() && site.keys_with(".earlier/10-").len() == 1);
    let mut app = continued(&store, &options);
    app.run(30);
    app.assert_not_shown("Storage was full");
}

#[test]
fn on_a_site_that_another_game_has_filled_only_its_earlier_games_are_deleted() {
    let (files, site) = (Scratch::with(&[]), Site::default());
    let mut other = game_on(site.store("other"), large_collection(&files));
    other.press("N Right Enter");
    restart_often(&mut other, 20);
    other.press("Right");
    other.close();
    let not_earlier = |site: &Site| {
        let mut entries = site.contents().entries.clone();
        entries.retain(|key, _| key.starts_with("other/") && !key.contains(".earlier/") && !key.contains("deleted"));
        entries
    };
    let before = not_earlier(&site);
    site.leave_room_for(0);
    let mut app = game_on(site.store("game"), bundled("sokoban"));
    app.press("Right");
    app.close();
    app.run(30);
    app.assert_shows("Storage was full");
    assert_eq!(continued(&site.store("game"), &bundled("sokoban")).tick(), 1);
    assert!(not_earlier(&site) == before && (15..20).contains(&site.keys_with(".earlier/").len()));
    let mut other = continued(&site.store("other"), &bundled("sokoban"));
    other.run(30);
    other.assert_shows("Storage was full");
}

#[test]
fn the_game_being_played_is_saved_even_if_the_one_before_has_no_room() {
    let site = Site::default();
    play_and_close(game_on(site.store("game"), bundled("sokoban")), "Up Down Up");
    site.leave_room_for(100);
    let mut app = game_on(site.store("game"), bundled("sokoban"));
    app.press("Down");
    app.close();
    app.run(30);
    app.assert_shows("Storage was full");
    assert_eq!(continued(&site.store("game"), &bundled("sokoban")).tick(), 1);
}

#[test]
fn earlier_games_stay_if_deleting_them_all_would_not_make_room() {
    let (files, site) = (Scratch::with(&[]), Site::default());
    let mut app = game_on(site.store("game"), bundled("sokoban"));
    restart_often(&mut app, 5);
    play_and_close(app, "Right");
    site.leave_room_for(0);
    let before = site.contents().entries.clone();
    let mut app = game_on(site.store("game"), large_collection(&files));
    app.press("Right");
    app.run(AUTOSAVE_FRAMES);
    app.assert_shows("Your game could not be saved");
    assert!(site.contents().entries == before);
}

#[test]
fn if_deleting_frees_no_space_then_later_autosaves_delete_no_more_games() {
    let site = Site::default();
    let mut app = game_on(site.store("game"), bundled("sokoban"));
    restart_often(&mut app, 5);
    app.press("Up");
    app.run(AUTOSAVE_FRAMES);
    site.leave_room_for(0);
    site.contents().keeps_deleted_bytes = true;
    let mut counts = Vec::new();
    for _ in 0..3 {
        app.press("Down Up");
        app.save_now();
        if counts.is_empty() {
            app.assert_shows("Your game could not be saved");
        }
        counts.push(site.keys_with(".earlier/").len());
    }
    assert_eq!(counts, [4; 3]);
}

#[test]
fn storage_that_is_full_of_old_saves_is_compacted_before_any_game_is_deleted() {
    let (files, site) = (Scratch::with(&[]), Site::default());
    let (store, options) = (site.store("game"), large_collection(&files));
    let compiled = load_from(&options);
    let played = |seed| {
        let mut play = Play::start(&compiled, seed).result.unwrap();
        play_words(&mut play, "right down");
        play
    };
    let games: Vec<Play> = (0..6).map(played).collect();
    store_old_saves(&store, &games[0], &Vec::from_iter(&games[1..]));
    site.leave_room_for(0);
    let mut app = continued(&store, &options);
    app.press("R Right R Right");
    app.run(AUTOSAVE_FRAMES + SETTLE_FRAMES);
    assert!(site.keys_with("deleted").is_empty() && !app.draw().words().contains("Storage was full"));
    let earlier = earlier_games(&store, &options);
    let kept = Vec::from_iter(earlier.iter().map(|play| (play.range(), play.game().setup().level_count())));
    assert_eq!(kept, [vec![(0..=1, 231)], vec![(0..=2, 231); 6]].concat());
}

#[test]
fn a_damaged_save_is_set_aside_and_the_player_told() {
    let data = Scratch::with(&[("saves/waka.json", "{\"format\": 1, \"gridl")]);
    let mut app = menu_at(&data, "Waka Waka");
    app.tap("Enter Enter");
    app.assert_shows("A saved game is damaged, and cannot be opened.");
    app.assert_not_shown("EOF");
    assert!(data.path().join("saves/waka.set-aside-1").exists() && !data.path().join("saves/waka.json").exists());
}

#[test]
fn a_data_folder_that_cannot_be_written_is_only_a_warning() {
    let data = Scratch::with(&[("saves", "in the way"), ("best", "in the way")]);
    let mut app = game(&data, bundled("waka"), ONE_FRUIT);
    app.hold("Left", 200);
    app.assert_shows("Your game could not be saved");
    app.tap("R");
    app.hold("Left", 200);
    app.assert_shows("Your score could not be saved");
    app.tap("R");
    app.run(95);
    app.leave_game();
    app.assert_shows("Your game could not be saved");
}

#[test]
fn the_whole_app_runs_on_a_host_with_no_disk_clock_or_threads() {
    let memory = Arc::new(MemoryDisk::default());
    memory.write("mods/many/rulesets/waka.patch.ron", r#"(settings: { "lives": (default: 8) })"#).unwrap();
    let open = || menu_on(Platform { user_files: memory.clone(), ..test_platform() }, memory.clone());
    let mut app = open();
    app.select_row("Mods");
    app.tap("Enter Enter Escape");
    app.run(SETTLE_FRAMES);
    app.select_row("Waka Waka");
    // The second press starts the game.
    app.tap("Enter Enter");
    app.run(3 * SETTLE_FRAMES);
    app.close();
    let snapshot = app.play().game().snapshot();
    assert_eq!((snapshot.tick, variable(&app.play(), "lives").as_str()), (210, "8"));

    let mut app = open();
    app.select_row("Waka Waka");
    app.tap("Enter Enter");
    assert_eq!((app.play().game().snapshot(), app.play().range()), (snapshot, 0..=210));
}
