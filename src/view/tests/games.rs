//! What the games look like, as far as their rules say.

use super::helpers::{board_on, colour_at, items, layout, painted, picture, screen, start_on_map};
use crate::pack::{Colour, Image};
use crate::play::{Play, SavedGame};
use crate::testing::{bundled, load, no_deadline, play_words, start_toy, toy};
use crate::view::board::Camera;
use crate::view::raster::{DrawItem, Projection, Rect};
use crate::world::Cell;

fn on_map(ruleset: &str, map: &str, settings: &[(&str, &str)]) -> Play {
    let mut options = bundled(ruleset);
    settings.iter().for_each(|(key, value)| options.choices.choose(key, value));
    start_on_map(options, map)
}

/// Where an image is drawn, and how opaque.
fn drawn(play: &Play, glide: f64, path: &str) -> Vec<(Rect, u8)> {
    let wanted = Image::load(&play.game().setup().files, &format!("resources/{path}.png")).unwrap();
    let sprite = |item| match item {
        DrawItem::Sprite(image, rect, tint) if image.pixels == wanted.pixels => Some((rect, tint.0[3])),
        _ => None,
    };
    items(play, glide, false).into_iter().filter_map(sprite).collect()
}

#[test]
fn wakas_mouth_opens_towards_his_heading_every_8_ticks() {
    let mut play = on_map("waka", "111111 17p771 111111", &[]);
    let mut mouths = String::new();
    for _ in 0..24 {
        let counts = ["closed", "open_left"].map(|name| drawn(&play, 1.0, &format!("waka/{name}")).len());
        mouths.push(match counts {
            [1, 0] => '-',
            [0, 1] => '>',
            _ => '?',
        });
        play_words(&mut play, "1");
    }
    assert_eq!(mouths, "-------->>>>>>>>--------");
}

#[test]
fn lives_are_wakas_or_a_count() {
    for (lives, icons) in [("3", 3), ("16", 16), ("500", 1)] {
        let play = on_map("waka", "1111 1p71 1111", &[("lives", lives)]);
        let has_count = items(&play, 1.0, false).iter().any(|item| item.text() == Some("x500"));
        assert_eq!((drawn(&play, 1.0, "waka/open_right").len(), has_count), (icons, lives == "500"));
    }
}

#[test]
fn frightened_ghosts_flash_for_two_seconds_and_soda_makes_them_faint() {
    for (pick_up, opacity) in [('8', 255), ('9', 114)] {
        let map = format!("11111111 1{pick_up}p071g1 11111111");
        let mut play = on_map("waka-plus", &map, &[("frightenedLength", "3"), ("sodaLength", "3")]);
        let mut flashes = Vec::new();
        for _ in 0..200 {
            play_words(&mut play, "1");
            flashes.extend(drawn(&play, 1.0, "waka-plus/flash").iter().map(|&(_, opacity)| (play.tick(), opacity)));
        }
        // Waka reaches the pick-up in tick 9, so the last two seconds are ticks 70 to 189.
        assert_eq!((flashes[0], flashes[flashes.len() - 1].0), ((70, opacity), 189));
    }
}

#[test]
fn a_move_across_the_edge_shows_at_both_sides() {
    let mut play = on_map("antarctic", "@...... ....... ...p...", &[]);
    play_words(&mut play, "left");
    let board = layout(&play).board;
    let centres: Vec<i32> =
        drawn(&play, 0.5, "antarctic/player_left").iter().map(|(rect, _)| rect.centre().0).collect();
    assert_eq!(centres, [board.x, board.x + board.width]);
}

#[test]
fn the_overlay_marks_where_a_whale_could_eat_and_changes_nothing() {
    let play = on_map("antarctic", "@.... ..w.. ....p", &[]);
    let before = play.game().snapshot();
    let layout = layout(&play);
    let filled = |item| if let DrawItem::Fill(rect, _) = item { Some(rect) } else { None };
    let marked = items(&play, 1.0, true).into_iter().filter_map(filled);
    let cells = [(1, 1), (2, 0), (3, 1), (2, 2)].map(|(x, y)| layout.rect(Cell::new(x, y)));
    assert_eq!(marked.filter(|rect| rect.width == rect.height && rect.width > 8).collect::<Vec<_>>(), cells);
    assert_eq!(play.game().snapshot(), before);
}

#[test]
fn a_maze_of_any_size_fits_between_the_huds_and_keeps_its_walls() {
    assert_eq!(layout(&Play::start(&load("waka"), 0).result.unwrap()).board, Rect::new(0, 0, 448, 576));
    for (width, height) in [(4, 3), (28, 36), (90, 20), (20, 200), (700, 700)] {
        let rows =
            (0..height).map(|y| if y == 1 { format!("1p7{}", "1".repeat(width - 3)) } else { "1".repeat(width) });
        let play = on_map("waka", &rows.collect::<Vec<_>>().join(" "), &[]);
        let board = layout(&play).board;
        assert_eq!(board.overlap(Rect::new(0, 48, 448, 496)), board, "{width} by {height}");

        let picture = painted(&play);
        let column =
            (board.y..board.y + board.height).map(|y| picture.pixels[(y * 448 + board.x + board.width - 2) as usize]);
        assert!(column.into_iter().any(|[red, _, blue, _]| blue > red + 10), "{width} by {height}");
    }
}

#[test]
fn a_ruleset_says_whether_its_hud_lies_over_the_board_or_leaves_that_to_the_map() {
    let sixteen_square = |first_row: &str| format!("{first_row}{}", format!(" {}", ".".repeat(16)).repeat(15));
    let clear = sixteen_square(&".".repeat(16));
    let filled = sixteen_square(&"#".repeat(16));
    for (map, field, side) in
        [(&clear, "None", 256), (&filled, "None", 208), (&filled, "true", 256), (&clear, "false", 208)]
    {
        let patch = format!(
            "window: (width: 256, height: 256, hud_over_board: {field}), hud: {{ \"blank\": (x: 0, text: \"\") }}"
        );
        let play = start_toy(&toy("turns", map, &patch, "fn decide(me, game) {}"));
        assert_eq!(layout(&play).board.height, side, "{field}");
    }
}

#[test]
fn a_canvas_is_centred_at_a_whole_scale_when_that_is_near() {
    let play = Play::start(&load("waka"), 0).result.unwrap();
    let projection = |width, height| board_on(&play, screen(width, height, 1.0), Camera::default()).room.projection;
    assert_eq!(projection(1000, 1200), Projection { x: 52, y: 24, scale: 2.0 });
    assert_eq!(projection(1920, 1080), Projection { x: 540, y: 0, scale: 1.875 });
    assert_eq!(projection(1000, 1200).point_under(56.0, 31.0), (2, 3));
}

#[test]
fn a_look_shows_its_entitys_variables_as_large_as_they_fit() {
    let script = "fn decide(me, game) {} fn start(game) { for a in game.all(\"a\") { a.n = 2 + 2046 * a.id; } }";
    let patch = r#"kinds: { "a": (look: (text: "{n}!")) }, hud: { "blank": (x: 0, text: "") }"#;
    let play = start_toy(&toy("turns", "aa", patch, script));
    let label = |item| {
        if let DrawItem::Text(text) = item { Some((text.line.text.clone(), text.style.size / 10)) } else { None }
    };
    let labels: Vec<_> = items(&play, 1.0, false).into_iter().filter_map(label).collect();
    assert_eq!(labels, [("2!".to_owned(), 4), ("2048!".to_owned(), 1)]);
}

#[test]
fn a_hud_function_follows_whatever_it_reads() {
    for expression in ["game.tick / 2", r#"game.first("a").cell.x / 2"#, r#"game.area("a").first.x / 2"#] {
        let script = format!("fn decide(me, game) {{ RIGHT }} fn line(game) {{ `${{{expression}}}` }}");
        let mut play = start_toy(&toy("turns", "a.....", r#"hud: { "line": (from: "line") }"#, &script));
        let mut shown = String::new();
        for _ in 0..5 {
            shown.extend(items(&play, 1.0, false).iter().filter_map(DrawItem::text));
            play_words(&mut play, "go");
        }
        assert_eq!(shown, "00112", "{expression}");
    }
}

#[test]
fn a_look_takes_its_tint_and_text_from_variables() {
    let patch = r##"cell_variables: (heat: 0), variables: (paint: "red"),
        window: (backdrop: (tint: (by: "heat", to: 4, colours: ["#000000", "#c80000"]))),
        kinds: { "ice": (look: (text: "{heat}/{count}")), "b": (look: (tint: "{paint}")) }"##;
    let script = r#"fn decide(me, game) {} fn start(game) { game.board.row(0).assign("heat", 1); game.board.column(1).assign("heat", 9); }
        fn end_tick(game) { game.paint = "rde"; }"#;
    let mut play = start_toy(&toy("turns", "..~b", patch, script));
    let colours = [0, 1, 3].map(|x| colour_at(&play, layout(&play).rect(Cell::new(x, 0)).centre()));
    assert_eq!(colours, [0x320000, 0xc80000, 0xff0000].map(Colour::hex));
    assert_eq!(picture(&play).unwrap().words(), "1/0");
    play_words(&mut play, "go");
    let error = picture(&play).err().unwrap();
    assert!(error.message.contains("`paint`") && error.message.contains("`rde`") && error.span.is_some());
}

#[test]
fn a_trail_has_no_gap_round_a_corner_or_over_an_edge() {
    let patch = r#"board: (wrap_x: true), kinds: { "b": (variables: (tail: [(0, 0), (4, 0), (4, 1)]),
        look: (tint: "blue", scale: 0.2, trail: (along: "tail", tint: "lime", scale: 0.5))) }"#;
    let play = start_toy(&toy("turns", ".b... .....", patch, "fn decide(me, game) {}"));
    let layout = layout(&play);
    let is_body = |corner| colour_at(&play, layout.centre(corner)) == Colour::hex(0x00ff00);
    assert!([(0.5, 0.0), (-0.45, 0.0), (4.45, 0.0), (4.0, 0.0), (4.0, 0.5), (4.0, 1.0)].into_iter().all(is_body));
    assert!(![(2.0, 0.0), (3.0, 0.0), (0.0, 1.0)].into_iter().any(is_body));
}

#[test]
fn a_plot_follows_rewinding_and_saving_but_is_no_part_of_the_hash() {
    let script = "fn decide(me, game) {} fn end_tick(game) { game.count += 2; }";
    let plotted =
        toy("real_time", "b", r#"hud: { "p": (plot: { "count": "red" }, width: 16, height: 21, max: 20) }"#, script);
    let heights = |play: &Play| {
        let end = |item| if let DrawItem::Line { to: (_, y), .. } = item { Some(20 - y) } else { None };
        items(play, 1.0, false).into_iter().filter_map(end).collect::<Vec<_>>()
    };
    let mut play = start_toy(&plotted);
    play_words(&mut play, "200");
    assert_eq!(heights(&play), [20; 16]);
    play.seek(3, &no_deadline()).result.unwrap();
    assert_eq!(heights(&play), [0, 2, 4, 6]);
    assert_eq!(heights(&SavedGame::of(&play, None).resume(play.game().compiled()).unwrap()), [0, 2, 4, 6]);
    let mut plain = start_toy(&toy("real_time", "b", "", script));
    play_words(&mut plain, "3");
    assert_eq!(plain.game().hash(), play.game().hash());
}

#[test]
fn every_pixel_of_a_cell_points_at_it() {
    for side in [3, 100, 200, 700] {
        let map = vec![".".repeat(side); 2].join(" ");
        let layout = layout(&start_toy(&toy("turns", &map, "", "fn decide(me, game) {}")));
        let Rect { x, y, width, .. } = layout.board;
        assert_eq!([x - 1, x + width].map(|x| layout.cell_at((x, y))), [None; 2]);
        assert_eq!([x - 9, x + width + 9].map(|x| layout.cell_nearest((x, y)).x), [0, side as i32 - 1]);
        let whole_columns = if layout.cell_size >= 4.0 { side as i32 } else { 0 };
        for column in 0..whole_columns {
            let rect = layout.rect(Cell::new(column, 1));
            let corners = [(rect.x, rect.y), (rect.x + rect.width - 1, rect.y + rect.height - 1)];
            assert_eq!(corners.map(|corner| layout.cell_at(corner)), [Some(Cell::new(column, 1)); 2]);
        }
    }
}
