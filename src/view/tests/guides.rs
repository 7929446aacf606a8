//! What Penguin Hunt shows of danger and of the chase.

use super::helpers::{load_assets, marked_cells, picture_on, screen, start_on_map, usual_surface};
use crate::play::Play;
use crate::testing::{Scratch, bundled, load, load_from, pixels, play_words};
use crate::view::raster::{DrawItem, Rect};
use crate::view::scene::{Effects, Scene, draw_still};
use crate::view::text::ICON_CHARACTER;
use crate::world::Cell;

fn start_antarctic(map: &str) -> Play {
    start_on_map(bundled("antarctic"), map)
}

fn cells_of_cues(play: &Play) -> Vec<Vec<(i32, i32)>> {
    let marks = play.game().with_read_only_scripts(|scripts| scripts.cues().map(<[_]>::to_vec)).result.unwrap();
    marks.iter().map(|marks| marked_cells(play.game(), marks)).collect()
}

/// The cells on which the arrow of the last cue is drawn while the player points at `cell`.
fn previewed(play: &Play, cell: Cell) -> Vec<(i32, i32)> {
    let marks = play.game().with_hovered_cell(Some(cell), |scripts| scripts.cues().map(<[_]>::to_vec)).result.unwrap();
    marked_cells(play.game(), marks.last().unwrap())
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
    assert_eq!(cells_of_cues(&play)[..4], [bites, vec![(3, 0), (5, 4)], vec![(6, 2)], vec![(3, 2)]]);
    play_words(&mut play, "right");
    assert_eq!(cells_of_cues(&play)[2], []);
}

#[test]
fn the_first_screen_states_the_goal_and_the_dangers() {
    let words = words(&Play::start(&load("antarctic"), 0).result.unwrap());
    assert!(words.starts_with("Save the chick") && words.contains("Touching a seal loses."), "{words}");
    assert!(!words.contains("Out of step"), "{words}");
}

#[test]
fn the_hud_warns_of_seals_only_if_there_are_deadly_ones() {
    let warns = |play: &Play| words(play).contains("Touching a seal loses");
    assert!(warns(&start_antarctic("@.s.. ..... ...p.")));
    assert!(!warns(&start_antarctic("@.w.. ..... ...p.")));
    let patch = r#"(kinds: { "player": (data: (eats: ["seal"])) })"#;
    let scratch = Scratch::with(&[("rulesets/antarctic.patch.ron", patch)]);
    assert!(!warns(&start_on_map(scratch.load_options("antarctic"), "@.s.. ..... ...p.")));
}

#[test]
fn a_chase_is_out_of_step_only_once_the_chick_slips_away() {
    let mut play = start_antarctic("........... ....p...@.. ...........");
    let mut is_stuck_after = |keys: &str| {
        play_words(&mut play, keys);
        words(&play).contains("Out of step")
    };
    assert!(!is_stuck_after("") && !is_stuck_after("left left"), "four steps behind is not yet stuck");

    let mut play = start_antarctic("........... ....p.@.... ...........");
    assert!(words(&play).starts_with("Save the chick"));
    play_words(&mut play, "left");
    assert!(words(&play).starts_with("Out of step Corner it, or go round the sea the other way."), "{}", words(&play));
    // The advice works: the other way round, the two meet head on.
    play_words(&mut play, "right");
    assert!(words(&play).contains("Green corners will mark"), "{}", words(&play));
    play_words(&mut play, "right");
    assert!(words(&play).contains("Green corners: head"), "{}", words(&play));
    play_words(&mut play, "right right right");
    assert!(play.game().is_over());
}

#[test]
fn a_chick_that_may_be_cornered_is_not_out_of_step() {
    let is_stuck_after_a_step = |map: &str| {
        let mut play = start_antarctic(map);
        play_words(&mut play, "left");
        words(&play).contains("Out of step")
    };
    assert!(is_stuck_after_a_step("......... ....p.@.. ........."));
    assert!(!is_stuck_after_a_step("w........ ....p.@.. ........."));
    assert!(!is_stuck_after_a_step("....s.... ...sp.@.. ....s...."));
}

#[test]
fn no_shortest_win_of_the_expedition_is_called_out_of_step() {
    let scenarios = include_str!("../../../scripts/expedition/tests/seas.ron");
    let solutions = scenarios.lines().filter_map(|line| line.split_once("(level: ")?.1.split_once(r#"), input: ""#));
    let mut wins = 0;
    for (level, rest) in solutions {
        let mut options = bundled("expedition");
        options.choices.choose("level", level);
        let mut play = Play::start(&load_from(&options), 0).result.unwrap();
        let assets = load_assets(&play);
        for letter in rest.chars().take_while(char::is_ascii_lowercase) {
            let picture = draw_still(play.game(), &assets, screen(800, 600, 1.0), |scene| scene.picture());
            assert!(!picture.result.unwrap().words().contains("Out of step"), "sea {level}, turn {}", play.tick());
            play_words(&mut play, ["left", "up", "right", "down"].iter().find(|way| way.starts_with(letter)).unwrap());
        }
        wins += usize::from(play.game().is_over());
    }
    assert_eq!(wins, 20);
}

#[test]
fn pointing_at_an_animal_shows_where_it_goes_next() {
    // The animals are too far apart for one's move to change another's, and the chick turns aside for the fish.
    let map = "........... .w.......s. ........... ........... .....p..... .....f..... ........... @..........";
    let mut play = start_antarctic(map);
    let [whale, seal, chick] = [(1, 1), (9, 1), (5, 4)].map(|(x, y)| previewed(&play, Cell::new(x, y)));
    assert_eq!([&whale, &seal, &chick], [&[(0, 1)], &[(8, 1)], &[(5, 5)]]);
    assert_eq!([previewed(&play, Cell::new(0, 7)), previewed(&play, Cell::new(3, 3))], [[], []]);
    play_words(&mut play, "right");
    let cells = |kind| pixels(&play, kind).into_iter().map(|(x, y)| (x / 16, y / 16)).collect::<Vec<_>>();
    assert_eq!([cells("whale"), cells("seal"), cells("penguin")], [whale, seal, chick]);
}

#[test]
fn the_preview_follows_a_mods_decisions() {
    let script = r#"fn decide(me, game) { mark_cell(me, "red"); game.random(9); DOWN }"#;
    let scratch = Scratch::with(&[("scripts/antarctic/mine.rhai", script)]);
    let play = start_on_map(scratch.load_options("antarctic"), "@.... ..s.. ..... ...p.");
    assert_eq!([(2, 1), (3, 3)].map(|(x, y)| previewed(&play, Cell::new(x, y))), [[(2, 2)], [(3, 0)]]);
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
    let mut play = start_on_map(scratch.load_options("antarctic"), "....... ...p.@. .......");
    play_words(&mut play, "left");
    assert!(words(&play).contains("Out of step It gets away unless you corner it."), "{}", words(&play));
}

#[test]
fn a_longer_food_chain_stays_clear_of_the_goal() {
    let patch = r#"(kinds: { "shark": (like: "whale", data: (eats: ["seal", "fish"])) })"#;
    let scratch = Scratch::with(&[("rulesets/antarctic.patch.ron", patch)]);
    let play = start_on_map(scratch.load_options("antarctic"), "........... ..@...p.... ...........");
    for surface in [screen(390, 664, 1.0), screen(1366, 768, 1.0)] {
        let picture = picture_on(&play, surface);
        let goal = picture.items.iter().find_map(|item| match item {
            DrawItem::Text(text) if text.line.text.starts_with("Save the chick") => {
                Some(Rect::new(text.x, text.baseline - text.style.size, text.line.width, text.style.size))
            }
            _ => None,
        });
        let goal = goal.unwrap();
        for item in &picture.items {
            if let DrawItem::Sprite(_, icon, _) = item
                && icon.width < 100
            {
                assert!(icon.overlap(goal).is_empty(), "{icon:?} covers {goal:?}");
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
