//! Undo brings back every version exactly, and keeps only what changed.

use proptest::prelude::{any, prop};
use proptest::sample::Index;
use proptest::test_runner::TestRunner;

use super::rewriting::open;
use crate::edit::document::UndoHistory;
use crate::edit::painting::CharGrid;
use crate::pack::Rules;
use crate::testing::{load, seeded};
use crate::view::Rect;
use crate::world::{Cell, Way};

const SIDE: usize = 200;
/// The size of one undo step, with some to spare. One row of the level takes 800 bytes.
const STEP_BYTES: usize = 128;

fn large_level(rules: &Rules) -> UndoHistory {
    let row = |y: usize| format!("#{}#\n", &" .$".repeat(SIDE)[y % 3..][..SIDE - 2]);
    UndoHistory::new(open(String::from_iter((0..SIDE).map(row)), rules), 0)
}

fn redraw(history: &mut UndoHistory, rules: &Rules, change: impl FnOnce(&mut CharGrid)) {
    let mut grid = history.version().grid(0, rules);
    change(&mut grid);
    history.edit(0, rules, |version| version.set_grid(0, grid, rules));
}

/// Checks the size of the steps both while they can be undone and while they can be redone.
#[track_caller]
fn assert_step_size(mut history: UndoHistory, steps: usize, bytes_each: usize, rules: &Rules) {
    assert!(history.memory_bytes() <= steps * bytes_each, "{}", history.memory_bytes());
    for _ in 0..steps {
        assert!(history.can_undo());
        history.undo(rules);
    }
    assert!(!history.can_undo() && history.memory_bytes() <= steps * bytes_each, "{}", history.memory_bytes());
}

#[test]
fn a_painted_cell_costs_the_same_in_any_size_of_level() {
    let rules = load("sokoban").setup.rules.clone();
    let mut history = large_level(&rules);
    // Every second edit brings the level back to what the file has.
    for character in ['*', '#'].repeat(10) {
        redraw(&mut history, &rules, |grid| grid.set(Cell::new(0, 7), character));
    }
    for y in 0..20 {
        redraw(&mut history, &rules, |grid| grid.set(Cell::new(5, y), '*'));
    }
    assert_step_size(history, 40, STEP_BYTES, &rules);
}

#[test]
fn a_moved_edge_costs_one_line_of_cells() {
    let rules = load("sokoban").setup.rules.clone();
    let mut history = large_level(&rules);
    for is_far_edge in [false, true] {
        for way in Way::STRAIGHT {
            redraw(&mut history, &rules, |grid| {
                *grid = grid.crop(grid.bounds_with_edge_moved(is_far_edge, way), '#').unwrap();
            });
        }
    }
    assert_step_size(history, 8, STEP_BYTES + 10 * SIDE, &rules);
}

#[test]
fn a_change_to_a_collection_costs_nothing_for_its_other_levels() {
    let rules = load("sokoban").setup.rules.clone();
    let mut history = UndoHistory::new(open("####\n#@*#\n####\n\n".repeat(1000), &rules), 0);
    history.edit(0, &rules, |version| version.delete(500));
    history.edit(0, &rules, |version| version.duplicate(400));
    history.edit(0, &rules, |version| version.reorder(300, 301));
    history.edit(0, &rules, |version| version.set_title(200, "Mine"));
    assert_step_size(history, 4, 2 * STEP_BYTES, &rules);
}

#[test]
fn undo_and_redo_pass_through_every_version() {
    let rules = load("sokoban").setup.rules.clone();
    let text = "; One\n#####\n#@$.#\n####\n\n; Two\n####\n#*@#\n####\n";
    let actions = prop::collection::vec((0..11, any::<[Index; 5]>()), 60);
    let outcome = TestRunner::new(seeded(100)).run(&actions, |actions| {
        let mut history = UndoHistory::new(open(text, &rules), 0);
        let (mut versions, mut shown) = (vec![history.version().clone()], 0);
        for (action, [level, a, b, c, d]) in actions {
            let mut version = history.version().clone();
            let level = level.index(version.level_count());
            let mut grid = version.grid(level, &rules);
            let [x, y, width, height] = [a, b, c, d].map(|number| number.index(5) as i32);
            match action {
                0 | 1 => {
                    grid.set(Cell::new(x, y), ['#', 'é', '@'][c.index(3)]);
                    version.set_grid(level, grid, &rules);
                }
                2 => {
                    let area = Rect::new(x - 2, y - 2, width + 1, height + 1);
                    version.set_grid(level, grid.crop(area, ' ').unwrap(), &rules);
                }
                3 => version.set_title(level, ["One", "Other"][a.index(2)]),
                4 => version.duplicate(level),
                5 => version.add(level, grid),
                6 => version.delete(level),
                7 => version.reorder(level, a.index(version.level_count())),
                8 => version = open(text.replace("Two", "Theirs"), &rules),
                9 => {
                    (0..=x).for_each(|_| history.undo(&rules));
                    shown -= shown.min(x as usize + 1);
                }
                _ => {
                    (0..=x).for_each(|_| history.redo(&rules));
                    shown = (shown + x as usize + 1).min(versions.len() - 1);
                }
            }
            if action < 9 && version != versions[shown] {
                history.push(version.clone(), level, &rules);
                shown += 1;
                versions.truncate(shown);
                versions.push(version);
            }
            assert_eq!(*history.version(), versions[shown]);
        }
        Ok(())
    });
    outcome.unwrap();
}
