//! The library plays the same game whatever its host program does with Rhai's hashing seed or with memory.

use std::process::Command;

use gridling::{Error, Game, Options};
use rhai::config::hashing::set_hashing_seed;
use serde_json::json;

use crate::workspace::{CommandOutput, Workspace};

const MIB: usize = 1 << 20;

/// Runs `test` once for each case, in a new process that runs only the calling test.
///
/// Rhai's hashing seed and the memory in use belong to a whole process, so other tests would interfere.
fn in_own_process(cases: &[&str], test: impl FnOnce(&str)) {
    const CASE: &str = "GRIDLING_TEST_CASE";
    if let Ok(case) = std::env::var(CASE) {
        test(&case);
        return;
    }
    let thread = std::thread::current();
    for case in cases {
        let mut command = Command::new(std::env::current_exe().unwrap());
        let output = CommandOutput::of(command.args(["--exact", thread.name().unwrap()]).env(CASE, case));
        assert!(
            output.status == Some(0) && output.stdout.contains("1 passed"),
            "{case}: {}{}",
            output.stdout,
            output.stderr
        );
    }
}

/// Starts a game in which each turn calls the script's `press`.
fn start(script: &str) -> Game {
    let ruleset = r#"(clock: "turns", on_press: "press", board: (width: 3, height: 3), layers: { "ground": 0 },
        actions: { "go": () }, variables: (said: ""))"#;
    let workspace = Workspace::with(&[("m/rulesets/toy.ron", ruleset), ("m/scripts/toy/rules.rhai", script)]);
    Options::new("toy").with_mod(workspace.path("m")).load().unwrap().start(0).unwrap()
}

fn take_turn(game: &mut Game) -> Result<(), Error> {
    game.step(game.action("go")?)
}

#[test]
fn the_hashing_seed_changes_no_game() {
    // The compiler leaves a function to Rhai's interpreter if it has a closure in an array. The script therefore
    // runs one `switch` in compiled code and one in the interpreter.
    let script = r#"
        fn compiled(value) { switch value { 1 => "one", "a" => "text", [1, 2] => "pair", _ => "other" } }
        fn interpreted(value) { [|| 0]; switch value { 1 => "one", "a" => "text", [1, 2] => "pair", _ => "other" } }
        fn names() {
            let count = 1;
            let f = || count;
            let g = || f;
            `${f} ${f.name} ${name(f)} ${[g]} ${#{ g: g }} ${f.to_debug()} ${Fn("names")} ` + g
        }
        fn press(game) {
            let said = "";
            for value in [1, "a", [1, 2], 2] { said += `${compiled(value)}=${interpreted(value)} `; }
            game.said = said.to_upper() + names();
        }"#;
    let expected = r#"ONE=ONE TEXT=TEXT PAIR=PAIR OTHER=OTHER Fn(closure) closure closure [Fn(closure)] "#.to_owned()
        + r#"#{"g": Fn(closure)} Fn(closure) Fn(names) Fn(closure)"#;
    in_own_process(&["no seed", "seed", "zero seed", "seed after a load"], |case| {
        if case == "seed after a load" {
            start(script);
        }
        if case != "no seed" {
            set_hashing_seed(Some(if case == "zero seed" { [0; 4] } else { [1, 2, 3, 4] })).unwrap();
        }
        let mut game = start(script);
        take_turn(&mut game).unwrap();
        assert_eq!(game.variable("said").unwrap(), json!(expected));

        // The command runs in yet another process, which has no seed.
        for ruleset in ["waka-plus", "antarctic", "delve", "gems"] {
            let mut game = Options::new(ruleset).load().unwrap().start(5).unwrap();
            let mut words = Vec::new();
            while game.outcome() == gridling::Outcome::Running && game.tick() < 40 {
                let action = game.actions().nth(game.tick() as usize * 7 % game.actions().len()).unwrap();
                words.push(game.name_of(action).unwrap());
                game.step(action).unwrap();
            }
            let workspace = Workspace::with(&[("keys.txt", &words.join(" "))]);
            let printed = workspace.run(&format!("run {ruleset} --seed 5 --input keys.txt")).succeeds();
            assert!(printed.contains(&game.to_string()), "{printed}\n{game}");
        }
    });
}

/// Takes turns until another thread has filled 512 MiB, or until one fails.
fn play_while_the_host_allocates(game: &mut Game) -> Result<(), Error> {
    std::thread::scope(|scope| {
        let host = scope.spawn(|| Vec::from_iter((0..512).map(|_| vec![1_u8; MIB])));
        take_turn(game)?;
        while !host.is_finished() {
            take_turn(game)?;
        }
        assert_eq!(host.join().unwrap().len(), 512);
        Ok(())
    })
}

#[test]
fn memory_that_the_host_takes_on_another_thread_fails_no_step() {
    let computes = "fn press(game) { let sum = 0; [|| 0]; for i in 0..1000000 { sum += i; } }";
    // Each round allocates about 45 MiB and frees it.
    let takes_and_frees = "fn press(game) { for round in 0..4 { hold(50); } }
        fn hold(depth) { let big = []; big.pad(60000, depth); if depth > 0 { hold(depth - 1); } }";
    in_own_process(&[computes, takes_and_frees], |script| {
        play_while_the_host_allocates(&mut start(script)).unwrap();
    });
}

#[test]
fn a_script_that_takes_memory_without_end_is_stopped() {
    let script = "fn press(game) {
        let big = []; big.pad(60000, 1); let f = || 0;
        loop { let g = f; let copy = big; f = || [g, copy]; }
    }";
    in_own_process(&["alone", "while the host allocates"], |case| {
        let mut game = start(script);
        let result = if case == "alone" { take_turn(&mut game) } else { play_while_the_host_allocates(&mut game) };
        // Only Linux reports the memory of one thread. Elsewhere, whichever other limit comes first stops the loop.
        let limit = if cfg!(target_os = "linux") { "past the memory limit" } else { "limit" };
        let error = result.unwrap_err().to_string();
        assert!(error.contains(limit) && game.tick() == 0, "{error}");
    });
}
