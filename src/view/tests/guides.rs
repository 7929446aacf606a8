//! What Penguin Hunt shows of danger and of the chase.

use super::helpers::render_assets;
use crate::pack::MapChoice;
use crate::play::{LoadOptions, Play};
use crate::source::TextFile;
use crate::testing::{Scratch, bundled, load_load_options, play_words};
use crate::view::draw::{DrawItem, Rect};
use crate::view::scene::{Effects, Scene};

fn sea(map: &str) -> Play {
    sea_of(bundled("antarctic"), map)
}

fn sea_of(mut load_options: LoadOptions, map: &str) -> Play {
    load_options.choices.map = Some(MapChoice::Text(TextFile::new("map", map.replace(' ', "\n"))));
    Play::start(&load_load_options(&load_options), 0).result.unwrap()
}

fn cells_of_cues(play: &Play) -> Vec<Vec<(i32, i32)>> {
    let grid_size = play.game().state().grid_size;
    let areas = play
        .game()
        .with_read_only_scripts(|read_only_scripts| read_only_scripts.cues().map(<[_]>::to_vec))
        .result
        .unwrap();
    areas.iter().map(|area| area.ones().map(|number| grid_size.cell(number)).map(|it| (it.x, it.y)).collect()).collect()
}

fn words(play: &Play) -> String {
    let effects = Effects::at(play.game());
    Scene { effects: Some(&effects), ..Scene::still(play.game(), &render_assets(play)) }
        .picture()
        .result
        .unwrap()
        .words()
}

#[test]
fn cues_mark_bites_deadly_cells_the_way_across_an_edge_and_a_chick_in_reach() {
    let mut play = sea("...w... ....... @..p... ......f .....s.");
    let bites = vec![(2, 0), (4, 0), (3, 1), (3, 4)];
    assert_eq!(cells_of_cues(&play), [bites, vec![(3, 0), (5, 4)], vec![(6, 2)], vec![(3, 2)]]);
    play_words(&mut play, "right");
    assert_eq!(cells_of_cues(&play)[2], []);
}

#[test]
fn the_hud_tells_whether_a_chase_can_end() {
    for (row, verdict, is_won) in [("...@..p....", "REACHABLE", true), ("..@...p....", "OUT OF STEP", false)] {
        let mut play = sea(&["...........", row, "..........."].join(" "));
        assert!(words(&play).contains(verdict));
        play_words(&mut play, "right right");
        assert_eq!(play.game().is_over(), is_won);
    }
}

#[test]
fn following_the_advice_brings_the_chick_into_reach() {
    for row in 0..9 {
        let mut rows = ["........."; 9];
        rows[4] = ".....p...";
        rows[row] = [".@.......", "..@......", ".@...p..."][if row == 4 { 2 } else { row % 2 }];
        let mut play = sea(&rows.join(" "));
        assert!(words(&play).contains("OUT OF STEP"), "{row}");
        while let Some(way) = ["UP", "DOWN"].into_iter().find(|way| words(&play).contains(&format!("SWIM {way}"))) {
            assert!(play.tick() < 5, "{row}");
            play_words(&mut play, &way.to_lowercase());
        }
        assert!(words(&play).contains("REACHABLE"), "{row}");
    }
}

#[test]
fn the_advice_never_leads_into_a_seal_or_a_bite() {
    let advises = |top_rows: &str| {
        let words = words(&sea(&format!("{top_rows} .@....... ......... ...p..... {}", ["........."; 4].join(" "))));
        assert!(words.contains("OUT OF STEP"));
        words.contains("SWIM UP")
    };
    assert!(advises("......... .f......."));
    assert!(!advises("......... .s......."));
    assert!(!advises(".w....... ........."));
}

#[test]
fn the_aids_follow_a_mods_rocks_and_closed_edges() {
    let patch = r#"(
        board: (wrap_x: false, wrap_y: false),
        kinds: { "rock": (layer: "animals"), "player": (blocked_by: ["rock"]) },
        map: (legend: { "r": "rock" }),
    )"#;
    let scratch = Scratch::with(&[("rulesets/antarctic.patch.ron", patch)]);
    let play = sea_of(scratch.load_options("antarctic"), "..... @r... ..... ..p.s .....");
    assert_eq!(cells_of_cues(&play)[1], [(4, 3)]);
    assert!(words(&play).contains("STEPS: 4") && !words(&play).contains("SWIM"));
}

#[test]
fn a_longer_food_chain_stays_clear_of_the_advice() {
    let patch = r#"(kinds: { "shark": (like: "whale", data: (eats: ["seal", "fish"])) })"#;
    let scratch = Scratch::with(&[("rulesets/antarctic.patch.ron", patch)]);
    let play = sea_of(scratch.load_options("antarctic"), "........... ..@...p.... ...........");
    let picture = Scene::still(play.game(), &render_assets(&play)).picture().result.unwrap();
    let advice = picture.items.iter().find_map(|item| match item {
        DrawItem::Text { x, y, text, .. } if text.starts_with("STEPS") => Some(Rect::new(*x, *y, picture.width - x, 8)),
        _ => None,
    });
    let advice = advice.unwrap();
    for item in &picture.items {
        if let DrawItem::Sprite(_, icon, _) = item {
            let covered = icon.overlap(advice);
            assert_eq!(covered.width * covered.height, 0, "{icon:?} covers {advice:?}");
        }
    }
}

#[test]
fn deadly_cells_stay_marked_once_the_player_is_gone() {
    let mut play = sea("@s... ..... ...p.");
    play_words(&mut play, "right");
    assert!(play.game().is_over());
    assert_eq!(cells_of_cues(&play)[1], [(1, 0)]);
}

#[test]
fn a_loss_names_the_killer_and_the_victim_where_it_happened() {
    for (map, key, deed) in [("@s... ..... ...p.", "right", "swam into"), ("@.w.. ..... ...p.", "right", "ate")] {
        let mut play = sea(map);
        play_words(&mut play, key);
        assert!(words(&play).contains(&format!(" {deed}  ")), "{}", words(&play));
    }
}
