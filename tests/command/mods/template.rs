//! The game that `gridling new` writes.

use crate::workspace::{Workspace, files_under};

#[test]
fn a_new_game_is_all_its_own_text_and_has_three_levels_whose_pars_can_be_met() {
    let workspace = Workspace::with(&[]);
    workspace.run("new cave").succeeds();
    for file in files_under(&workspace.path("cave")) {
        let text = std::fs::read_to_string(&file).unwrap();
        assert!(!text.contains("common/") || file.ends_with("gridling.d.rhai"), "{}", file.display());
    }
    assert!(workspace.run("check cave --mod cave").succeeds().ends_with("read 3 levels\ncave: ok\n"));
    let map = workspace.read("cave/resources/cave/map.txt");
    let pars: Vec<&str> = map.lines().filter_map(|line| line.strip_prefix("; par: ")).collect();
    let table = workspace.run("solve cave --mod cave --all --shortest").succeeds();
    let turns = table.lines().filter_map(|line| line.split_once("shortest")?.1.split_whitespace().next());
    assert_eq!((turns.collect::<Vec<_>>(), pars.len()), (pars, 3));
}
