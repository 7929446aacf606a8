//! The library's public API. It must play and draw a game exactly as the command does.

use std::process::Command;

use gridling::{Game, Options, Outcome};
use serde_json::json;

use crate::workspace::{CommandOutput, Workspace};

#[allow(dead_code, reason = "the tests do not call the example's `main`")]
#[path = "../../../examples/breadth_first.rs"]
mod example;

fn start(options: Options) -> Game {
    options.load().unwrap().start(5).unwrap()
}

#[test]
fn the_example_finds_what_the_solver_finds() {
    let mut game = start(Options::new("sokoban").set("level", 3));
    let words = gridling::with_script_stack(|| example::shortest_win(&mut game)).unwrap().unwrap();
    assert_eq!(game.outcome(), Outcome::Won);
    assert_eq!(Workspace::with(&[]).run("solve sokoban --set level=3 --shortest --json").json()["ticks"], words.len());
}

#[test]
fn every_game_plays_and_draws_as_the_command_does() {
    let workspace = Workspace::with(&[]);
    for ruleset in ["waka", "antarctic", "mines", "gems", "delve", "blast"] {
        let mut game = start(Options::new(ruleset));
        let mut words = Vec::new();
        while game.outcome() == Outcome::Running && game.tick() < 12 {
            let count = game.actions().len();
            let action = game.actions().nth(game.tick() as usize * 7 % count).unwrap();
            assert_eq!((Vec::from_iter(game.actions()).len(), game.actions().nth(count)), (count, None));
            words.push(game.name_of(action).unwrap());
            assert_eq!(game.action(words.last().unwrap()).unwrap(), action);
            game.step(action).unwrap();
        }
        workspace.write("keys.txt", words.join(" "));
        let printed = workspace.run(&format!("run {ruleset} --seed 5 --input keys.txt --png end.png")).succeeds();
        assert!(printed.contains(&game.to_string()), "{printed}\n{game}");
        if ruleset == "gems" {
            assert!(game.draw().unwrap().to_png().unwrap() == std::fs::read(workspace.path("end.png")).unwrap());
        }
    }
}

#[test]
fn variables_are_read_by_name_and_cell() {
    let delve = start(Options::new("delve"));
    let hero = delve.cells_with("hero").unwrap()[0];
    assert_eq!(delve.variable_at(hero, "pack").unwrap(), Some(json!(["potion"])));
    assert_eq!(delve.variable_at((i32::MIN, i32::MAX), "pack").unwrap(), None);
    assert_eq!(delve.kinds_at((-1, i32::MAX)), [""; 0]);
    assert!(delve.variable("gld").unwrap_err().to_string().contains("did you mean `gold`"));
    assert!(delve.variable_at(hero, "helth").unwrap_err().to_string().contains("did you mean `health`"));
    let mines = start(Options::new("mines").map_text("*###\n####\n####\n####"));
    assert_eq!([(1, 1), (3, 3)].map(|cell| mines.variable_at(cell, "near").unwrap()), [Some(json!(1)), Some(json!(0))]);
}

#[test]
fn a_state_can_be_restored_on_another_thread_but_not_in_another_game() {
    let options = Options::new("antarctic").preset("easy");
    let mut game = start(options.clone());
    let first = game.state();
    let up = game.action("up").unwrap();
    game.step(up).unwrap();
    let (elsewhere, again) = (options.clone(), first.clone());
    let board = std::thread::spawn(move || {
        let mut other = elsewhere.load().unwrap().start(6).unwrap();
        other.restore(&again).and_then(|()| other.step(up)).map(|()| other.to_string())
    });
    assert_eq!(board.join().unwrap().unwrap(), game.to_string());
    assert!(
        start(options.set("size", 11).set("fish", 1))
            .restore(&first)
            .unwrap_err()
            .to_string()
            .contains("other settings")
    );
    assert!(start(Options::new("mines")).step(up).unwrap_err().to_string().contains("other rules"));
    assert!(game.action("up up").unwrap_err().to_string().contains("lasts 2"));
}

#[test]
fn a_map_and_a_config_come_from_files() {
    let levels = "#####\n#@$.#\n#####\n\n######\n#@$ .#\n######";
    let workspace = Workspace::with(&[("levels.xsb", levels), ("second.json", r#"{"level": 2}"#)]);
    let options = Options::new("sokoban").map(workspace.path("levels.xsb"));
    assert_eq!(start(options.clone()).size(), (5, 3));
    assert_eq!(start(options.config(workspace.path("second.json"))).size(), (6, 3));
}

#[test]
fn a_failed_step_says_where_and_changes_nothing() {
    let workspace =
        Workspace::with(&[("m/scripts/sokoban/bug.rhai", "fn end_tick(game) { print(game.moves); throw 1 }")]);
    let mut game = start(Options::new("sokoban").with_mod(workspace.path("m")));
    let before = game.to_string();
    let error = game.step(game.action("right").unwrap()).unwrap_err();
    assert!(error.to_string().contains("bug.rhai:1:"), "{error}");
    assert_eq!((game.tick(), game.to_string(), game.printed()), (0, before, &["1".to_owned()][..]));
}

#[test]
fn a_build_without_the_window_has_no_graphics_or_sound() {
    let tree = |features| {
        let line = format!("tree --locked --edges normal --prefix none {features}");
        CommandOutput::of(Command::new(env!("CARGO")).args(line.split_whitespace())).stdout
    };
    let (with, without) = (tree(""), tree("--no-default-features"));
    for name in ["\nggez ", "\nwgpu ", "\nwinit ", "\nsymphonia "] {
        assert!(with.contains(name) && !without.contains(name), "{name}");
    }
    assert!(without.contains("\nrhai ") && !without.contains("maudio"));
}
