//! Lasting variables in a store that is damaged, full, or carried to another browser.

use super::shop::Shop;
use crate::app::tests::helpers::play_and_close;
use crate::app::tests::progress::helpers::{first_export, open_page};
use crate::app::tests::progress::site::Site;
use crate::play::{GameFile, ProgressFile, ReachedLevels};
use crate::testing::{load_from, variable};

#[test]
fn a_damaged_or_newer_ledger_is_set_aside_with_a_plain_sentence() {
    let cases = [("{", "A progress record is damaged"), (r#"{ "format": 99 }"#, "written by a newer version")];
    for (text, expected) in cases {
        let shop = Shop::new();
        play_and_close(shop.new_game(), "J J L");
        shop.pack.write(&format!("lasting/{}", shop.store.list("lasting")[0]), text);
        let mut app = shop.new_game();
        app.assert_shows(expected);
        play_and_close(app, "J");
        assert_eq!(shop.coins(), 1);
        assert!(shop.store.list("lasting").iter().any(|name| name.contains("set-aside")));
    }
}

#[test]
fn a_full_store_makes_room_for_progress_and_one_that_cannot_keeps_it_on_screen() {
    let site = Site::default();
    let shop = Shop { store: site.store("shop"), ..Shop::new() };
    let mut app = shop.new_game();
    app.press("J R J R");
    site.leave_room_for(0);
    app.press("J R");
    assert_eq!(shop.coins(), 3);

    let site = Site::default();
    let shop = Shop { store: site.store("shop"), ..shop };
    site.leave_room_for(0);
    let mut app = shop.new_game();
    app.press("J J R J R");
    app.assert_shows("could not be saved");
    assert_eq!(variable(&app.play(), "coins"), "3");
}

#[test]
fn a_progress_file_brings_the_lasting_variables_along_once() {
    let shop = Shop::new();
    let (bundle, here, there) = (first_export(&shop.options), Site::default(), Site::default());
    play_and_close(open_page(&bundle, &here), "J L");
    play_and_close(open_page(&bundle, &there), "J J L");
    let [store, other] = [&here, &there].map(|site| site.store(&bundle.label.identity));
    for _ in 0..2 {
        let rules = load_from(&bundle.load_options).setup.rules.clone();
        ProgressFile::of(&*other, &bundle.label).merge_into(&store, &rules).unwrap();
    }
    assert_eq!(variable(&open_page(&bundle, &here).play(), "coins"), "3");
}

#[test]
fn a_progress_file_adds_its_unlocked_levels() {
    let shop = Shop::new();
    shop.edit("legend:", r#"levels: (unlock: "in_order"), legend:"#);
    // These levels share one record, so only the list of reached levels can open them.
    shop.pack.write("resources/shop/levels.txt", "--\n\n--\n\n--\n\n--");
    let (bundle, here, there) = (first_export(&shop.options), Site::default(), Site::default());
    play_and_close(open_page(&bundle, &here), "L");
    let mut app = open_page(&bundle, &there);
    app.press_and_settle("L");
    app.press_and_settle("Enter L");
    app.close();
    let [store, other] = [&here, &there].map(|site| site.store(&bundle.label.identity));
    let setup = load_from(&bundle.load_options).setup;
    ProgressFile::of(&*other, &bundle.label).merge_into(&store, &setup.rules).unwrap();
    let reached = GameFile::<ReachedLevels>::of(&store, &setup.rules).read().unwrap();
    assert_eq!(reached.of_each_level(&setup), [true, true, true, false]);
}
