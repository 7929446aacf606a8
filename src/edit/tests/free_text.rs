//! A level takes its own heading and notes along, and all other text stays where it is.

use proptest::prelude::{any, prop};
use proptest::sample::{Index, select};
use proptest::test_runner::TestRunner;

use super::rewriting::open;
use crate::edit::document::MapVersion;
use crate::edit::painting::CharGrid;
use crate::pack::Rules;
use crate::testing::{load, seeded};

/// The boards for which `@1` to `@4` stand in a layout, and `@0` for an added level.
const MIDDLE_ROWS: [&str; 5] = ["#..#", "#.#.#", "#.##.#", "#.###.#", "#.####.#"];

fn rows(board: usize) -> Vec<String> {
    let wall = "#".repeat(MIDDLE_ROWS[board].len());
    vec![wall.clone(), MIDDLE_ROWS[board].to_owned(), wall]
}

/// Replaces each of `@0` to `@4` in a layout with its board.
fn expand(layout: &str) -> String {
    (0..MIDDLE_ROWS.len()).fold(layout.to_owned(), |text, board| {
        let in_xml: String = rows(board).iter().map(|row| format!("<L>{row}</L>")).collect();
        text.replace(&format!("@{board}"), &if layout.starts_with('<') { in_xml } else { rows(board).join("\n") })
    })
}

fn saved(version: &MapVersion, rules: &Rules) -> String {
    String::from_utf8(version.bytes(rules).unwrap()).unwrap()
}

fn add(version: &mut MapVersion, index: usize) {
    version.add(index, CharGrid::from_rows(&rows(0), ' ').unwrap());
}

#[track_caller]
fn check(before: &str, change: impl Fn(&mut MapVersion), after: &str) {
    let rules = load("sokoban").setup.rules.clone();
    for line_end in ["\n", "\r\n"] {
        let mut version = open(expand(before).replace('\n', line_end), &rules);
        change(&mut version);
        assert_eq!(saved(&version, &rules), expand(after).replace('\n', line_end));
        assert_eq!(version.first_mismatch(&version.bytes(&rules).unwrap(), &rules), None);
    }
}

/// Tries every deletion, move, copy and insertion on a file of a header, two levels, a part's heading, two more levels
/// and a footer. `level` is the layout of a level, with `N` for its number.
fn check_every_change(ruleset: &str, [header, part, footer]: [&str; 3], level: &str, space: &str) {
    let rules = load(ruleset).setup.rules.clone();
    let level_text = |number: char| level.replace('N', &number.to_string());
    for line_end in ["\n", "\r\n"] {
        // An order such as `12|34` lists the levels, with a bar for the part's heading.
        let file = |order: &str| {
            let middle = order.chars().map(|c| if c == '|' { part.to_owned() } else { level_text(c) });
            let blocks: Vec<String> =
                [header.to_owned()].into_iter().chain(middle).chain([footer.to_owned()]).collect();
            expand(&(blocks.join(space) + "\n")).replace('\n', line_end)
        };
        let original = open(file("12|34"), &rules);
        let after = |change: &dyn Fn(&mut MapVersion)| {
            let mut version = original.clone();
            change(&mut version);
            saved(&version, &rules)
        };
        assert_eq!(after(&|_| {}), file("12|34"));
        for (index, order) in ["2|34", "1|34", "12|4", "12|3"].into_iter().enumerate() {
            assert_eq!(after(&|version| version.delete(index)), file(order));
        }
        assert_eq!(after(&|version| (0..3).for_each(|_| version.delete(0))), file("|4"));
        assert_eq!(after(&|version| (0..3).for_each(|_| version.delete(1))), file("1|"));
        let moves = [
            ["12|34", "21|34", "2|314", "2|341"],
            ["21|34", "12|34", "13|24", "1|342"],
            ["312|4", "13|24", "12|34", "12|43"],
            ["412|3", "142|3", "12|43", "12|34"],
        ];
        for (from, orders) in moves.into_iter().enumerate() {
            for (to, order) in orders.into_iter().enumerate() {
                assert_eq!(after(&|version| version.reorder(from, to)), file(order), "{from} to {to}");
            }
        }
        for (index, order) in ["112|34", "122|34", "12|334", "12|344"].into_iter().enumerate() {
            let copy_under_same_title = |version: &mut MapVersion| {
                version.duplicate(index);
                version.set_title(index + 1, original.title(index));
            };
            assert_eq!(after(&copy_under_same_title), file(order));
        }
        for (index, order) in ["012|34", "102|34", "120|34", "12|304", "12|340"].into_iter().enumerate() {
            let text = after(&|version| add(version, index));
            let expected = file(order);
            let (above, below) = expected.split_once(&expand(&level_text('0')).replace('\n', line_end)).unwrap();
            assert!(text.starts_with(above) && text.ends_with(below), "{text}");
            assert_eq!(open(&*text, &rules).grid(index, &rules).rows(), rows(0), "{text}");
        }
    }
}

const TEXTS: [&str; 3] = [
    "; My collection\n; for beginners",
    "; TODO: draw a harder one here\n; idea: two boxes in a corridor\n\n\t; Part two ",
    "; ---- end of collection ----\n\n; Thanks to all testers. Licence: CC-BY",
];

#[test]
fn in_a_sok_collection() {
    let plain_texts = ["My collection", "############\n# Part two #\n############", "Author: Jo\nLicence: CC-BY"];
    for level in [
        "@N",
        "; N\n@N",
        "; Level N\n\n@N",
        "; N\n'A name'\n\n@N\n; a remark on N",
        "@N\nTitle: Room N\nDate: 200N",
        "@N\n\nTitle: Room N\n\nSolution N/1\nlurdLURD\n\nrrRR",
        "; N\n\n@N\nTitle: Room N\n\nComment:\nOn N\n\nand more\nComment-End:",
    ] {
        check_every_change("sokoban", TEXTS, level, "\n\n");
        check_every_change("sokoban", plain_texts, level, "\n\n");
    }
}

#[test]
fn in_a_collection_without_a_marker() {
    for level in ["@N", "; Cave N\n@N", "; Cave N\n\n@N\n; a remark on N", "@N\n; Title: Cave N\n\n; Author: N"] {
        check_every_change("caves", TEXTS, level, "\n\n");
    }
}

#[test]
fn in_an_slc_collection() {
    for part in ["<!-- Part two -->", "</LevelCollection>\n<LevelCollection Name='Two'>"] {
        let texts = ["<SokobanLevels><LevelCollection>", part, "<!-- CC-BY --></LevelCollection></SokobanLevels>"];
        check_every_change("sokoban", texts, "<Level Id='N'>@N<!-- on N --></Level>", "\n  ");
    }
}

#[test]
fn a_file_of_two_levels_keeps_its_footer_and_its_parts_heading() {
    let file = "My collection\n\n; 1\n@1\n\n; 2\n@2\n\n; ---- end ----\n; Licence: CC-BY\n";
    check(file, |map| map.delete(1), "My collection\n\n; 1\n@1\n\n; ---- end ----\n; Licence: CC-BY\n");
    let file = "; Level 1\n@1\n\n; TODO: one more\n\n; Part two\n\n; Level 2\n@2\n\n";
    check(file, |map| map.delete(0), "; TODO: one more\n\n; Part two\n\n; Level 2\n@2\n\n");
    check(file, |map| map.reorder(0, 1), "; Level 2\n@2\n\n; TODO: one more\n\n; Part two\n\n; Level 1\n@1\n\n");
    check("Set\n\n@1\n\n; Part two\n\n@2\n", |map| map.delete(0), "Set\n\n; Part two\n\n@2\n");
}

#[test]
fn text_that_touches_a_numbered_heading_stays() {
    let file = "My set\n; 1\n@1\nAuthor: Jo\n; Part two\n; 2\n@2\n; 3\n@3";
    check(file, |map| map.delete(1), "My set\n; 1\n@1\nAuthor: Jo\n; Part two\n\n; 3\n@3");
    check(file, |map| map.delete(0), "My set\n\n; Part two\n; 2\n@2\n; 3\n@3");
}

#[test]
fn without_blank_lines_a_field_belongs_to_the_level_above() {
    check("; One\n@1\nAuthor: Jo\n; Two\n@2\nAuthor: Al\n", |map| map.delete(1), "; One\n@1\nAuthor: Jo\n");
}

#[test]
fn a_licence_that_touches_the_first_or_last_level_stays() {
    let file = "; Copyright Jo\n; One\n@1\n\n; Two\n@2\n; Licence: CC-BY";
    check(file, |map| map.delete(0), "; Copyright Jo\n\n; Two\n@2\n; Licence: CC-BY");
    check(file, |map| map.reorder(0, 1), "; Copyright Jo\n\n; Two\n@2\n\n; One\n@1\n\n; Licence: CC-BY");
    check("@1\nCopyright: Jo\n\n@2\nCopyright: Al\n", |map| map.delete(1), "@1\nCopyright: Jo\n");
}

#[test]
fn a_level_that_replaces_the_first_of_a_part_is_in_that_part() {
    let replace = |version: &mut MapVersion| {
        add(version, 2);
        version.delete(1);
    };
    check("@1\n\n; Part two\n\n@2\n\n@3\n", replace, "@1\n\n; Part two\n\n; Untitled\n@0\n\n@3\n");
}

#[test]
fn in_any_jumble_of_lines_a_move_loses_and_repeats_no_line() {
    let lines = "@1|@2|@3|@4||||  |\u{c}|; 1|; 2|; Part two|A name|Title: A|Title:|Author: Jo|Comment:|Comment-End:|Solution|\
        lurd|Licence: CC0|-----|; ---";
    let files = prop::collection::vec(select(Vec::from_iter(lines.split('|'))), 0..30);
    let sorted_lines = |text: &str| {
        let mut lines =
            Vec::from_iter(text.split(['\n', '\u{c}']).filter(|line| !line.trim().is_empty()).map(str::to_owned));
        lines.sort();
        lines
    };
    for ruleset in ["sokoban", "caves"] {
        let rules = load(ruleset).setup.rules.clone();
        let outcome = TestRunner::new(seeded(1000)).run(&(&files, any::<[Index; 2]>()), |(lines, [from, to])| {
            let text = expand(&lines.join("\n"));
            let mut version = open(&*text, &rules);
            if !version.is_edited(0) {
                assert_eq!(saved(&version, &rules), text);
                version.reorder(from.index(version.level_count()), to.index(version.level_count()));
                assert_eq!(sorted_lines(&saved(&version, &rules)), sorted_lines(&text));
            }
            Ok(())
        });
        outcome.unwrap();
    }
}
