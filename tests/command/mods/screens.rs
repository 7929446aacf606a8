//! A pack's `screens` on the command line: what `check` says about them, their pictures, and their files in an export.

use crate::workspace::Workspace;

/// A mod `a` whose patch of Sokoban has these fields.
fn patched(fields: &str) -> Workspace {
    Workspace::with(&[("a/rulesets/sokoban.patch.ron", &format!("(\n{fields}\n)"))])
}

fn title(fields: &str) -> Workspace {
    patched(&format!(r#"screens: {{ "title": (on: "title", {fields}) }}"#))
}

#[test]
fn each_mistake_in_a_screen_gives_a_located_error() {
    let items = |count| (0..count).map(|index| format!(r#""{index}": (text: "x"),"#)).collect::<String>();
    let item = |fields: &str| title(&format!(r#"items: {{ "x": ({fields}) }}"#));
    for (workspace, message) in [
        (patched(r#"screens: { "a": (on: "titel") }"#), "did you mean `title`?"),
        (patched(r#"screens: { "end": (on: "lost") }, events: { "won": (screen: "emd") }"#), "did you mean `end`?"),
        (
            patched(&format!("screens: {{ {} }}", items(65).replace("text", "prompt"))),
            "limit of 64 entries in `screens`",
        ),
        (title(&format!("items: {{ {} }}", items(65))), "limit of 64 entries in `items`"),
        (title("lasts: 36001"), "36000"),
        (title("prompt: 3"), "a text, true or false"),
        (title(r#"when: "is_redy""#), "unknown variable or function `is_redy`"),
        (title(r#"sound: "missing.wav""#), "missing.wav"),
        (title("effect: (spins_away: true)"), "and no `spins_away`"),
        (title(r#"backdrop: (frames: "missing.png")"#), "missing.png"),
        (title(r#"backdrop: (text: "{moves}")"#), "read no variables"),
        (item(r#"text: "{movs}""#), "did you mean `moves`?"),
        (item(r#"from: "missing""#), "missing"),
        (item(r#"button: "left""#), "a screen has no buttons"),
        (item(r#"text: "x", x: 3"#), "not placed by pixel"),
        (item(r#"text: "x", side: "left""#), "unknown side `left`"),
        (item(r#"text: "x", in: "top_panel""#), "unknown HUD item `top_panel`"),
        (item(r#"text: "x", blnk: true"#), "did you mean `blink`?"),
        (item(r#"text: "x", scale: 3"#), "text has a `size`"),
        (item(r#"text: "x", after: 20, until: 10"#), "21"),
        (item(r#"text: "x", lasts: 10"#), "write `until`"),
        (item(r#"text: "x", travel: "up", slide: "up""#), "both `travel` and `slide`"),
        (item(r#"text: "x", repeat: true"#), "only an item with `travel`"),
        (item("image: []"), "at least one image"),
        (patched(r#"hud: { "x": (side: "top", text: "x", blink: true) }"#), "unknown field `blink`"),
    ] {
        workspace.run("check sokoban --mod a").says(1, &[message, "sokoban.patch.ron:2:"]);
    }
}

#[test]
fn check_warns_of_a_screen_that_nothing_shows_or_that_does_not_fit_a_phone() {
    patched(r#"screens: { "lone": () }"#).run("check sokoban --mod a").says(0, &["nothing shows the screen `lone`"]);
    let lines = "line\\n".repeat(45);
    let tall = title(&format!(r#"items: {{ "x": (text: "{lines}", size: 1) }}"#));
    tall.run("check sokoban --mod a").says(0, &["this item of a screen shrinks to", "on a phone"]);
}

#[test]
fn check_calls_the_functions_of_screens() {
    for (trigger, status, note) in [("title", 1, "error"), ("ending", 0, "when it may not show")] {
        let workspace =
            patched(&format!(r#"screens: {{ "x": (on: "{trigger}", items: {{ "x": (from: "ratio") }}) }}"#));
        workspace.write("a/scripts/sokoban/a.rhai", "fn ratio(game) { `${1 / (game.moves - game.moves)}` }");
        workspace.run("check sokoban --mod a").says(status, &["Division by zero", "a.rhai:1:", note]);
    }
}

#[test]
fn check_draws_the_start_of_every_level() {
    let screen = r#"screens: { "x": (on: "before_level", items: { "x": (from: "ratio") }) }"#;
    let hud = r#"hud: { "x": (side: "top", from: "ratio") }"#;
    let collection = r#"map: (file: "sokoban/both.txt")"#;
    let list = r#"map: (file: "sokoban/small.txt", levels: None),
        maps: { "tour": ["sokoban/small.txt", "sokoban/wide.txt"] }"#;
    let single = r#"maps: { "wide": "sokoban/wide.txt" }"#;
    let (small, wide) = ("######\n#@$ .#\n######\n", format!("{0}\n#@$.{1}#\n{0}\n", "#".repeat(47), " ".repeat(42)));
    for (maps, level) in [(collection, "level 41"), (list, "level 2 with --map tour"), (single, "with --map wide")] {
        for drawn in [screen, hud] {
            let workspace = patched(&format!("{maps}, {drawn}"));
            workspace.write("a/resources/sokoban/small.txt", small);
            workspace.write("a/resources/sokoban/wide.txt", &wide);
            workspace.write("a/resources/sokoban/both.txt", &(format!("{small}\n").repeat(40) + wide.as_str()));
            workspace.write("a/scripts/sokoban/a.rhai", "fn ratio(game) { `${1 / (game.board.width - 47)}` }");
            workspace.run("check sokoban --mod a").says(1, &["Division by zero", "a.rhai:1:", level]);
        }
    }
}

#[test]
fn check_warns_of_a_later_levels_message_that_does_not_fit_a_phone() {
    let workspace = patched(r#"screens: { "x": (on: "before_level", items: { "x": (from: "words", size: 1) }) }"#);
    let script = r#"fn words(game) { let text = "a"; if game.level == 3 { for i in 0..45 { text += "\na"; } } text }"#;
    workspace.write("a/scripts/sokoban/a.rhai", script);
    workspace.run("check sokoban --mod a").says(0, &["this item of a screen shrinks to", "the start of level 3"]);
}

#[test]
fn what_only_a_screen_uses_counts_as_used_and_is_exported() {
    let workspace =
        title(r#"when: "is_new", sound: "beep.mp3", items: { "x": (image: "logo.png"), "y": (from: "motto") }"#);
    workspace.write("a/scripts/sokoban/a.rhai", "fn is_new(game) { true }\nfn motto(game) { \"Push on\" }");
    workspace.write("a/resources/logo.png", include_bytes!("../../../resources/common/gem.png"));
    workspace.write("a/resources/beep.mp3", include_bytes!("../../fixtures/tone.mp3"));
    let assert_no_warning = |name: &str| {
        let output = workspace.run(&format!("check sokoban --mod {name}")).says(0, &[]);
        assert!(!output.stderr.contains("warning"), "{}", output.stderr);
    };
    assert_no_warning("a");
    workspace.run("export sokoban --mod a --zip game.zip").succeeds();
    assert_no_warning("game.zip");
}

#[test]
fn run_draws_a_screen_only_if_it_is_named() {
    let workspace = title(r#"items: { "x": (text: "Hello", travel: "left", lasts: 30) }"#);
    let picture = |arguments: &str| {
        workspace.run(&format!("run sokoban {arguments} --png out.png --screen 390x664")).succeeds();
        std::fs::read(workspace.path("out.png")).unwrap()
    };
    let board = picture("");
    assert!(picture("--mod a") == board && picture("--mod a --show-screen title") != board);
    workspace.run("run sokoban --mod a --show-screen title --gif out.gif").succeeds();
    assert!(std::fs::read(workspace.path("out.gif")).unwrap().starts_with(b"GIF"));
    workspace.run("run sokoban --mod a --show-screen titel --png out.png").says(1, &["did you mean `title`?"]);
}

#[test]
fn a_picture_shows_the_stars_of_its_own_run() {
    let picture = |text: &str, inputs: &str| {
        let screens = format!(r#"screens: {{ "won": (on: "after_level", items: {{ "s": (text: "{text}") }}) }}"#);
        let workspace = patched(&format!(r#"map: (data: (par: 0)), best: (par: "par"), {screens}"#));
        workspace.write("two.sok", "; par: 1\n#####\n#@$.#\n#####\n\n; par: 2\n######\n#@-$.#\n######\n");
        workspace.write("keys", inputs);
        workspace.run("run sokoban --mod a --map two.sok --input keys --show-screen won --png a.png").succeeds();
        std::fs::read(workspace.path("a.png")).unwrap()
    };
    let text = "{stars} {stars:total}/{stars:possible}";
    assert!(picture(text, "right") == picture("★★★ 3/6", "right"));
    assert!(picture(text, "left") == picture("☆☆☆ 0/6", "left"));
}

#[test]
fn a_still_of_a_screen_shows_its_icons_facing_the_way_that_they_travel() {
    let picture = |way: &str| {
        let items = format!(r#""row": (layout: "row", travel: "{way}"), "hero": (in: "row", text: "{{icon:waka}}")"#);
        let patch = format!(r#"(screens: {{ "chase": (items: {{ {items} }}) }})"#);
        let workspace = Workspace::with(&[("a/rulesets/waka-arcade.patch.ron", &patch)]);
        workspace.run("run waka-arcade --mod a --ticks 0 --show-screen chase --png out.png").succeeds();
        std::fs::read(workspace.path("out.png")).unwrap()
    };
    assert!(picture("left") != picture("right"));
}
