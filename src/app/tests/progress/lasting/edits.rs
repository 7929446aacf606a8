//! What becomes of lasting variables when an author changes the game.

use super::shop::{RULESET, SCRIPT, Shop};
use crate::app::tests::helpers::play_and_close;
use crate::app::tests::progress::helpers::{export, open_page};
use crate::app::tests::progress::site::Site;
use crate::testing::{Scratch, variable};

#[test]
fn a_reload_counts_nothing_twice_whether_it_keeps_the_game_or_restarts_it() {
    let shop = Shop::new();
    play_and_close(shop.new_game(), "J J L");
    let mut app = shop.new_game();
    app.press("J");
    shop.pack.write("scripts/shop/shop.rhai", SCRIPT.replace("coins += 1", "coins += 10"));
    app.reload_changed_files();
    app.press("J");
    shop.pack.write("resources/shop/levels.txt", "---");
    app.reload_changed_files();
    assert_eq!((app.tick(), variable(&app.play(), "coins")), (0, "13".into()));
    play_and_close(app, "J");
    assert_eq!(shop.coins(), 23);
    play_and_close(shop.resume(Some(0)).unwrap(), "J");
    assert_eq!(shop.coins(), 33);
}

#[test]
fn a_variable_that_is_renamed_and_renamed_back_in_mid_game_keeps_what_it_had() {
    let shop = Shop::new();
    play_and_close(shop.new_game(), "J J J L");
    let mut app = shop.new_game();
    app.press("J");
    for name in ["gold", "coins"] {
        shop.pack.write("rulesets/shop.ron", RULESET.replace("coins", name));
        shop.pack.write("scripts/shop/shop.rhai", SCRIPT.replace("coins", name));
        app.reload_changed_files();
        app.press("J");
        assert_eq!(variable(&app.play(), name), "1");
    }
    app.close();
    play_and_close(shop.resume(None).unwrap(), "J");
    assert_eq!(shop.coins(), 4);
}

#[test]
fn a_game_that_was_saved_before_its_variables_became_lasting_counts_once() {
    let shop = Shop::new();
    shop.edit(r#"lasting: { "coins": "total", "owned": "set", "seen": "latest" },"#, "");
    play_and_close(shop.new_game(), "J J");
    assert!(shop.store.list("lasting").is_empty());
    shop.pack.write("rulesets/shop.ron", RULESET);
    for app in [shop.resume(None).unwrap(), shop.resume(None).unwrap()] {
        play_and_close(app, "J");
    }
    assert_eq!(shop.coins(), 3);
}

#[test]
fn progress_survives_a_new_version_and_each_list_of_mods_has_its_own() {
    let mut shop = Shop::new();
    shop.pack.write("mod.ron", r#"(name: "shop", version: "1.0")"#);
    play_and_close(shop.new_game(), "J J L");
    shop.pack.write("mod.ron", r#"(name: "shop", version: "2.0")"#);
    assert_eq!(shop.coins(), 2);

    let cheat = Scratch::with(&[("rulesets/shop.patch.ron", "(variables: (coins: 500))")]);
    shop.options.mods.push(cheat.path().to_owned());
    play_and_close(shop.new_game(), "J L");
    assert_eq!(shop.coins(), 501);
    shop.options.mods.pop();
    assert_eq!(shop.coins(), 2);
}

#[test]
fn an_updated_page_keeps_its_players_progress_and_the_game_that_they_are_in() {
    let (shop, site) = (Shop::new(), Site::default());
    let author = Site::default().store("author");
    let first = export(&shop.options, &author, &[]);
    play_and_close(open_page(&first, &site), "J J");
    shop.pack.write("scripts/shop/shop.rhai", SCRIPT.replace("coins += 1", "coins += 10"));
    let mut app = open_page(&export(&shop.options, &author, &[first]), &site);
    app.press("J R");
    assert_eq!((app.tick(), variable(&app.play(), "coins")), (0, "12".into()));
}

#[test]
fn a_game_that_a_reload_has_restarted_counts_even_if_it_is_as_long_as_the_one_before() {
    let shop = Shop::new();
    let mut app = shop.new_game();
    for (map, coins) in [("---", 1), ("----", 2), ("-----", 3)] {
        app.press_and_settle("J L");
        assert_eq!(shop.coins(), coins);
        shop.pack.write("resources/shop/levels.txt", map);
        app.reload_changed_files();
    }
}

#[test]
fn a_restart_by_a_reload_stores_what_start_has_earned() {
    let shop = Shop::new();
    shop.pack.write("scripts/shop/shop.rhai", SCRIPT.replace("game.seen = true", "game.coins += 10"));
    let mut app = shop.new_game();
    app.press_and_settle("L");
    shop.pack.write("resources/shop/levels.txt", "---");
    app.reload_changed_files();
    app.close();
    assert_eq!(shop.coins(), 20);
}
