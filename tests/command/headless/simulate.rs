//! `simulate` and the bots.

use crate::workspace::{GAMES, LARGER_GAMES, Workspace};

#[test]
fn results_depend_only_on_the_seeds() {
    let workspace = Workspace::with(&[]);
    let rows = |options: &str| {
        workspace.run(&format!("simulate antarctic --ticks 40 --rows rows.json {options}")).succeeds();
        workspace.read("rows.json")
    };
    let whole = rows("--games 30 --threads 1");
    assert_eq!(whole.lines().count(), 30);
    assert_eq!(rows("--games 30 --threads 5"), whole);
    assert_eq!(rows("--games 11 --threads 2") + rows("--seed 11 --games 19 --threads 3").as_str(), whole);
}

#[test]
fn moves_a_second_are_given_only_where_something_moves() {
    let workspace = Workspace::with(&[]);
    assert!(workspace.run("simulate antarctic --games 2 --ticks 5").succeeds().contains("moves a second"));
    assert!(!workspace.run("simulate mines --games 2 --ticks 5").succeeds().contains("moves a second"));
}

#[test]
fn the_totals_add_up_and_the_win_rate_has_a_wilson_interval() {
    let workspace = Workspace::with(&[("m.txt", "#####\n#@$.#\n#####")]);
    let totals = workspace.run("simulate sokoban --map m.txt --games 10 --json").json();
    assert!(
        totals["games"] == 10 && totals["won"] == 10 && totals["lost"] == 0 && totals["unfinished"] == 0,
        "{totals}"
    );
    assert_eq!(totals["moves"], totals["ticks"]);
    assert!(
        (totals["win_rate_95"][0].as_f64().unwrap() - 0.7225).abs() < 1e-4 && totals["win_rate_95"][1] == 1.0,
        "{totals}"
    );
}

#[test]
fn a_sweep_writes_rows_and_replays() {
    let workspace = Workspace::with(&[]);
    let out = workspace
        .run("simulate antarctic --games 4 --ticks 9 --sweep whales=0..1 --rows r.csv --record games --keep 2 --json")
        .succeeds();
    assert_eq!(
        out.lines().map(|line| line.rsplit("\"sweep\":").next().unwrap()).collect::<Vec<_>>(),
        ["{\"whales\":0}}", "{\"whales\":1}}"]
    );
    let csv = workspace.read("r.csv");
    assert!(
        csv.starts_with("seed,outcome,reason,ticks,moves,set.whales,vars.fate\n") && csv.lines().count() == 9,
        "{csv}"
    );
    assert_eq!(std::fs::read_dir(workspace.path("games")).unwrap().count(), 2);
    let alone = workspace.run("run antarctic --set whales=1 --seed 2 --bot random --ticks 9 --json").succeeds();
    assert_eq!(workspace.run("replay games/sweep-2-seed-2.json --json").succeeds(), alone);
}

#[test]
fn a_script_error_names_its_seed_and_keeps_the_other_rows() {
    let workspace = Workspace::with(&[(
        "m/scripts/antarctic/m.rhai",
        "fn start(game) { if game.random(4) == 0 { throw \"unlucky\"; } super::start(game); }",
    )]);
    let output = workspace
        .run("simulate antarctic --mod m --games 20 --ticks 3 --rows r.csv")
        .says(1, &["unlucky", "m.rhai:1:"]);
    let csv = workspace.read("r.csv");
    let failed: Vec<&str> =
        csv.lines().filter(|row| row.contains(",error,unlucky,")).filter_map(|row| row.split(',').next()).collect();
    assert!((1..15).contains(&failed.len()) && csv.lines().count() == 21, "{csv}");
    assert!(failed.iter().all(|seed| output.stderr.contains(&format!("with seed {seed}\n"))), "{}", output.stderr);
}

#[test]
fn the_sensible_penguin_avoids_the_dangers_that_a_mod_adds() {
    let ruleset = r#"(
        extends: "antarctic",
        kinds: {
            "shark": (layer: "animals", data: (eats: ["seal"])),
            "orca": (layer: "animals", before: "seal", decide: "lurk", on_contact: { "any": "meet" }, data: (eats: ["player"])),
        },
        map: (legend: { "k": "shark", "o": "orca" }),
    )"#;
    let script = r#"fn lurk(me, game) { WAYS.find(|way| me.cell.next(way).has("player")) }"#;
    let workspace = Workspace::with(&[("m/rulesets/sea.ron", ruleset), ("m/scripts/sea/orca.rhai", script)]);
    let water = ".".repeat(15);
    for (above, row) in [(&*water, ".@k.......p...."), ("..o............", ".@........p....")] {
        workspace.write("sea.txt", [&*water, &*water, above, row, &*water, &*water, &*water].join("\n"));
        let state = workspace.run("run sea --mod m --map sea.txt --bot sensible --ticks 60 --json").json();
        assert_eq!(state["outcome"], "won", "{state}");
    }
}

#[test]
fn the_random_bot_plays_every_game_and_the_sensible_ones_win() {
    let workspace = Workspace::with(&[]);
    for game in GAMES {
        let totals = workspace.run(&format!("simulate {game} --games 2 --ticks 200 --json")).json();
        // Some of the smaller games have no entity that makes decisions, and so they count no moves.
        let (measure, minimum) = if LARGER_GAMES.contains(&game) { ("moves", 100) } else { ("ticks", 3) };
        assert!(totals["errors"] == 0 && totals[measure].as_u64() > Some(minimum), "{game}: {totals}");
    }
    let wins = |options: &str| {
        workspace.run(&format!("simulate {options} --bot sensible --json")).json()["won"].as_u64().unwrap()
    };
    for (game, bot, variable) in
        [("mines", "careful", "digs"), ("snake", "hungry", "apples"), ("gems", "keen", "score")]
    {
        let state = workspace.run(&format!("run {game} --bot {bot} --seed 1 --ticks 1000 --json")).json();
        assert!(state["vars"][variable].as_u64() > Some(5), "{game}: {}", state["vars"]);
    }
    assert!(wins("waka --games 6") >= 3);
    let [easy, usual, dangerous] = ["--preset easy", "", "--preset dangerous"]
        .map(|preset| wins(&format!("antarctic --games 40 --ticks 60 {preset}")));
    assert!(easy > usual && usual > dangerous && usual >= 20, "{easy}, {usual}, {dangerous}");
}

#[test]
fn a_bot_that_points_plays_the_same_with_pictures_and_has_one_pointer() {
    let creep = r#"fn choose_action(me, game) { press_at("flag", game.pointer?.next(RIGHT) ?? game.cell(0, 0)) }"#;
    let both =
        r#"fn choose_action(me, game) { [press_at("flag", game.cell(0, 0)), press_at("dig", game.cell(1, 0))] }"#;
    let workspace =
        Workspace::with(&[("scripts/mines/bots/creep.rhai", creep), ("scripts/mines/bots/both.rhai", both)]);
    for picture in ["", "--gif a.gif"] {
        assert!(
            workspace.run(&format!("run mines --mod . --bot creep --ticks 3 {picture}")).succeeds().starts_with("fff#")
        );
    }
    workspace.run("run mines --mod . --bot both").says(1, &["one pointer", "both.rhai:1:"]);
}

#[test]
fn a_mod_can_give_each_animal_its_own_directions() {
    let script = "fn ways_to_try(me, game) { if me.cell.x == 1 { [DOWN] } else { super::ways_to_try(me, game) } }";
    let files = [
        ("m/scripts/antarctic/own.rhai", script),
        ("map.txt", "@...p\n.....\n.....\n.f.f.\n.....\n....."),
        ("keys.txt", "right"),
    ];
    let board = Workspace::with(&files).run("run antarctic --mod m --map map.txt --input keys.txt").succeeds();
    assert!(board.contains("\n...f.\n.....\n.f...\n"), "{board}");
}
