//! The seas of Penguin Hunt Expedition: their pars, and that they keep the classic rules.

use serde_json::Value;

use crate::workspace::Workspace;

const SEAS: &str = include_str!("../../../resources/expedition/seas.txt");
const KEYS: [&str; 4] = ["left", "up", "right", "down"];

/// Returns the solver's answer for each sea.
fn solve_all(workspace: &Workspace, options: &str) -> Vec<Value> {
    let output = workspace.run(&format!("solve expedition --all --json --seconds 600 {options}")).succeeds();
    output.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn every_par_is_the_shortest_win() {
    let pars: Vec<Option<u64>> =
        SEAS.lines().filter_map(|line| line.strip_prefix("; par: ")).map(|par| par.parse().ok()).collect();
    let answers = solve_all(&Workspace::with(&[]), "--shortest --unaided");
    let shortest: Vec<Option<u64>> = answers.iter().map(|answer| answer["ticks"].as_u64()).collect();
    assert!(pars.len() >= 15 && pars.iter().all(Option::is_some), "{pars:?}");
    assert_eq!(shortest, pars);
}

/// A mod removes the other three keys, so the solver can prove that holding the key never wins, however long.
#[test]
fn no_sea_after_the_first_is_won_by_holding_one_key() {
    let workspace = Workspace::with(&[]);
    for held in KEYS {
        let removed: Vec<String> = KEYS.iter().filter(|key| **key != held).map(|key| format!("{key}: None")).collect();
        workspace.write("one-key/rulesets/expedition.patch.ron", format!("(actions: ({}))", removed.join(", ")));
        for answer in &solve_all(&workspace, "--mod one-key --unaided")[1..] {
            assert_eq!(answer["result"], "unsolvable", "holding {held}: {answer}");
        }
    }
}

#[test]
fn a_sea_without_floes_plays_as_in_the_classic_game() {
    let workspace = Workspace::with(&[]);
    let mut compared = 0;
    for sea in SEAS.split("\n\n") {
        let rows: Vec<&str> = sea.lines().filter(|line| !line.starts_with(';')).collect();
        if rows.iter().any(|row| row.contains(['o', '+', 'P', 'S'])) {
            continue;
        }
        workspace.write("sea.txt", rows.join("\n"));
        let trace =
            |game: &str| workspace.run(&format!("run {game} --map sea.txt --bot random --ticks 60 --trace")).succeeds();
        assert_eq!(trace("expedition"), trace("antarctic"), "{sea}");
        compared += 1;
    }
    assert!(compared >= 15, "only {compared} seas have no floes");
}

#[test]
fn a_floe_beside_a_whale_is_not_marked_as_dangerous() {
    let workspace = Workspace::with(&[
        ("sea.txt", "@....\n.ow..\n..o..\n....p"),
        ("marks/scripts/expedition/marks.rhai", "fn start(game) { print(`${aid_bite_cells(game).len} marks`); }"),
    ]);
    workspace.run("run expedition --map sea.txt --mod marks").says(0, &["2 marks"]);
}
