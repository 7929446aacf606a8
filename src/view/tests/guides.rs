//! What Penguin Hunt shows of danger and of the chase.

use super::helpers::{load_assets, picture_on, screen, start_on_map, usual_surface};
use crate::play::Play;
use crate::testing::{Scratch, bundled, play_words};
use crate::view::raster::{DrawItem, Rect};
use crate::view::scene::{Effects, Scene, draw_still};
use crate::view::text::ICON_CHARACTER;

fn start_antarctic(map: &str) -> Play {
    start_on_map(bundled("antarctic"), map)
}

fn cells_of_cues(play: &Play) -> Vec<Vec<(i32, i32)>> {
    let grid_size = play.game().state().grid_size;
    let areas = play.game().with_read_only_scripts(|scripts| scripts.cues().map(<[_]>::to_vec)).result.unwrap();
    let coordinates = |number| (grid_size.cell_at(number).x, grid_size.cell_at(number).y);
    areas.iter().map(|area| area.ones().map(coordinates).collect()).collect()
}

fn words(play: &Play) -> String {
    let (effects, assets) = (Effects::at(play.game()), load_assets(play));
    let draw = |scene: Scene| Scene { effects: Some(&effects), ..scene }.picture();
    draw_still(play.game(), &assets, usual_surface(play, &assets), draw).result.unwrap().words()
}

#[test]
fn cues_mark_bites_deadly_cells_the_way_across_an_edge_and_a_chick_in_reach() {
    let mut play = start_antarctic("...w... ....... @..p... ......f .....s.");
    let bites = vec![(2, 0), (4, 0), (3, 1), (3, 4)];
    assert_eq!(cells_of_cues(&play), [bites, vec![(3, 0), (5, 4)], vec![(6, 2)], vec![(3, 2)]]);
    play_words(&mut play, "right");
    assert_eq!(cells_of_cues(&play)[2], []);
}

#[test]
fn the_hud_tells_whether_a_chase_can_end() {
    for (row, verdict, is_won) in [("...@..p....", "REACHABLE", true), ("..@...p....", "OUT OF STEP", false)] {
        let mut play = start_antarctic(&["...........", row, "..........."].join(" "));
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
        rows[row] = if row == 4 { ".@...p..." } else { [".@.......", "..@......"][row % 2] };
        let mut play = start_antarctic(&rows.join(" "));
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
        let map = format!("{top_rows} .@....... ......... ...p.....{}", " .........".repeat(4));
        let words = words(&start_antarctic(&map));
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
    let play = start_on_map(scratch.load_options("antarctic"), "..... @r... ..... ..p.s .....");
    assert_eq!(cells_of_cues(&play)[1], [(4, 3)]);
    assert!(words(&play).contains("STEPS: 4") && !words(&play).contains("SWIM"));
}

#[test]
fn a_longer_food_chain_stays_clear_of_the_advice() {
    let patch = r#"(kinds: { "shark": (like: "whale", data: (eats: ["seal", "fish"])) })"#;
    let scratch = Scratch::with(&[("rulesets/antarctic.patch.ron", patch)]);
    let play = start_on_map(scratch.load_options("antarctic"), "........... ..@...p.... ...........");
    for surface in [screen(390, 664, 1.0), screen(1366, 768, 1.0)] {
        let picture = picture_on(&play, surface);
        let advice = picture.items.iter().find_map(|item| match item {
            DrawItem::Text(text) if text.line.text.starts_with("STEPS") => {
                Some(Rect::new(text.x, text.baseline - text.style.size, text.line.width, text.style.size))
            }
            _ => None,
        });
        let advice = advice.unwrap();
        for item in &picture.items {
            if let DrawItem::Sprite(_, icon, _) = item {
                assert!(icon.overlap(advice).is_empty(), "{icon:?} covers {advice:?}");
            }
        }
    }
}

#[test]
fn arrows_point_to_the_chick_by_the_short_way_round() {
    for (map, arrow) in [("@.p.. ..... .....", "→"), ("@..p. ..... .....", "←"), ("@.... ..... .p...", "↑→")] {
        assert!(words(&start_antarctic(map)).contains(&format!("CHICK IS {arrow} TURN")), "{map}");
    }
}

#[test]
fn deadly_cells_stay_marked_once_the_player_is_gone() {
    let mut play = start_antarctic("@s... ..... ...p.");
    play_words(&mut play, "right");
    assert!(play.game().is_over());
    assert_eq!(cells_of_cues(&play)[1], [(1, 0)]);
}

#[test]
fn a_loss_names_the_killer_and_the_victim_where_it_happened() {
    for (map, key, verb) in [("@s... ..... ...p.", "right", "swam into"), ("@.w.. ..... ...p.", "right", "ate")] {
        let mut play = start_antarctic(map);
        play_words(&mut play, key);
        assert!(words(&play).contains(&format!("{ICON_CHARACTER} {verb} {ICON_CHARACTER}")), "{}", words(&play));
    }
}
