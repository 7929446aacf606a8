//! A mod's own images, sprite sheets and fonts.

use image::{Rgba, RgbaImage};

use crate::workspace::Workspace;

/// The sprites that `docs/how-to/own-sprites.md` asks the reader to supply, each with its side in pixels.
const CUSTOM_SPRITES: [(&str, u32); 13] = [
    ("ghost", 28),
    ("playerClosed", 24),
    ("playerLeft", 24),
    ("playerUp", 24),
    ("playerRight", 24),
    ("playerDown", 24),
    ("fruit", 16),
    ("horizontal", 16),
    ("vertical", 16),
    ("upLeft", 16),
    ("upRight", 16),
    ("downLeft", 16),
    ("downRight", 16),
];

fn colour_of(sprite: &str) -> [u8; 4] {
    [40, 200, 10 * CUSTOM_SPRITES.iter().position(|(name, _)| *name == sprite).unwrap() as u8, 255]
}

fn write_square(workspace: &Workspace, path: &str, side: u32, colour: [u8; 4]) {
    workspace.write(path, "");
    RgbaImage::from_pixel(side, side, Rgba(colour)).save(workspace.path(path)).unwrap();
}

/// Writes the `CUSTOM_SPRITES` into the mod `dress`, each as a square of a different colour.
pub fn write_custom_sprites(workspace: &Workspace) {
    for (name, side) in CUSTOM_SPRITES {
        write_square(workspace, &format!("dress/resources/{name}.png"), side, colour_of(name));
    }
}

#[test]
fn the_recipe_for_custom_sprites_draws_each_one_untinted() {
    let page = include_str!("../../../docs/how-to/own-sprites.md");
    let recipe = page.split("file=dress/rulesets/waka.patch.ron\n").nth(1).unwrap();
    let workspace = Workspace::with(&[
        ("dress/rulesets/waka.patch.ron", recipe.split("```").next().unwrap()),
        ("map.txt", "611111115\n200000002\n207p00g02\n200000002\n411111113"),
    ]);
    write_custom_sprites(&workspace);
    workspace.run("check waka --mod dress").succeeds();
    workspace.run("run waka --mod dress --map map.txt --png x.png").succeeds();
    let picture = image::open(workspace.path("x.png")).unwrap().into_rgba8();
    let centre = |x: u32, y: u32| (32 + 48 * x, 200 + 48 * y);
    let walls = [
        ("downRight", 0, 0),
        ("downLeft", 8, 0),
        ("upRight", 0, 4),
        ("upLeft", 8, 4),
        ("vertical", 0, 2),
        ("horizontal", 4, 0),
    ];
    for (name, x, y) in walls.into_iter().chain([("playerClosed", 3, 2), ("fruit", 2, 2)]) {
        let (x, y) = centre(x, y);
        assert_eq!(picture.get_pixel(x, y).0, colour_of(name), "{name}");
    }
    assert_eq!(picture.pixels().filter(|pixel| pixel.0 == colour_of("ghost")).count(), (3 * 28) * (3 * 28));
}

#[test]
fn check_warns_of_an_oversized_tile_until_its_size_is_given() {
    let workspace = Workspace::with(&[]);
    write_square(&workspace, "m/resources/sokoban/wall.png", 64, [9; 4]);
    workspace.run("check sokoban --mod m").says(0, &["wall.png is 64 pixels wide", "4 cells wide", "`tile_size: 64`"]);
    workspace.write("m/rulesets/sokoban.patch.ron", r#"(kinds: { "wall": (look: (tile_size: 64)) })"#);
    workspace.run("check sokoban --mod m").succeeds();
}

#[test]
fn check_warns_of_a_mods_image_that_no_look_uses_wherever_it_lies() {
    let workspace = Workspace::with(&[
        ("m/rulesets/waka.patch.ron", r#"(kinds: { "ghost": (look: (frames: "ghost.png")) })"#),
        ("m/rulesets/snake.patch.ron", r#"(window: (backdrop: (frames: "lawn.png")))"#),
    ]);
    for path in ["ghost", "lawn", "snake/spare", "Ghost2", "art/extra/moon", "waka/ghost_1"] {
        write_square(&workspace, &format!("m/resources/{path}.png"), 16, [9; 4]);
    }
    let output = workspace
        .run("check waka --mod m")
        .says(0, &["Ghost2.png overrides nothing", "moon.png", "ghost_1.png replaces"]);
    assert_eq!(output.stderr.matches("warning").count(), 3, "{}", output.stderr);
}

#[test]
fn check_warns_of_characters_that_the_font_lacks_until_a_font_has_them() {
    let workspace = Workspace::with(&[
        ("m/rulesets/sokoban.patch.ron", "(description: \"Élève Ψυχή Ёж\",\n help: \"שלום\")"),
        (
            "m/scripts/sokoban/m.rhai",
            "// 倉\nfn end_tick(game) { if game.tick < 0 { game.lose(`Ա${game.tick}`); } super::end_tick(game); }",
        ),
    ]);
    let output = workspace
        .run("check sokoban --mod m")
        .says(0, &["lacks ש (U+05E9)", "patch.ron:2:", "lacks Ա (U+0531)", "m.rhai:2:"]);
    assert_eq!(output.stderr.matches("warning").count(), 2, "{}", output.stderr);
    workspace.write("m/rulesets/sokoban.patch.ron", r#"(help: "שלום", window: (font: "own.ttf"))"#);
    let font = dejavu::sans::regular();
    workspace.write("m/resources/own.ttf", font);
    workspace.run("check sokoban --mod m").succeeds();
    for damaged in [&font[..0], &font[..200], &font[..font.len() / 2], b"wOFF and so on"] {
        workspace.write("m/resources/own.ttf", damaged);
        workspace.run("check sokoban --mod m").says(1, &["cannot use the font", "own.ttf", "patch.ron:1:"]);
    }
}

#[test]
fn the_largest_sheets_fit_in_1_gib_and_too_many_meet_a_limit() {
    let workspace = Workspace::with(&[]);
    write_square(&workspace, "m/resources/0.png", 4096, [9; 4]);
    let with_sheets = |count: usize, frame: &str| {
        let (mut sheets, mut frames) = (String::new(), String::new());
        for number in 0..count {
            workspace.write(
                &format!("m/resources/{number}.png"),
                std::fs::read(workspace.path("m/resources/0.png")).unwrap(),
            );
            sheets += &format!(r#""s{number}": (file: "{number}.png", grid: 32),"#);
            frames += &format!(r#""s{number}:{frame}","#);
        }
        let patch = format!(r#"(sheets: {{ {sheets} }}, kinds: {{ "box": (look: (frames: [{frames}])) }})"#);
        workspace.write("m/rulesets/sokoban.patch.ron", patch);
        workspace.run_in_1_gib("run sokoban --mod m --png x.png")
    };
    with_sheets(2, "127,127").succeeds();
    with_sheets(2, "0,0,4096,4090").succeeds();
    with_sheets(3, "0,0,4096,4096").says(1, &["the images are past the limit", "patch.ron:1:"]);
    with_sheets(9, "0").says(1, &["the image files are past the limit", "patch.ron:1:"]);
}

#[test]
fn the_windows_tile_size_leaves_bundled_art_alone_and_icons_take_a_width() {
    let workspace = Workspace::with(&[]);
    let picture = |patch: &str| {
        workspace.write("m/rulesets/waka.patch.ron", patch);
        workspace.run("run waka --mod m --png x.png").succeeds();
        image::open(workspace.path("x.png")).unwrap().into_rgba8()
    };
    assert!(picture("()") == picture("(window: (tile_size: 32))"));
    write_square(&workspace, "m/resources/life.png", 64, [1, 2, 3, 255]);
    let with_icons = picture(r#"(hud: { "lives": (icons: "life.png", width: 20) })"#);
    assert_eq!(with_icons.pixels().filter(|pixel| pixel.0 == [1, 2, 3, 255]).count(), 3 * 20 * 20);
}
