//! Tests that level data are read for the right level, and stay with it whatever the editor does.

use std::sync::Arc;

use crate::edit::document::MapVersion;
use crate::edit::painting::CharGrid;
use crate::pack::{Collection, MapFile, Rules, stray_data};
use crate::source::{Report, TextFile};
use crate::testing::toy;

const MARKED: &str = r##"levels: (marker: "#"),"##;
const UNMARKED: &str = "levels: (),";
const SLC: &str = "<Levels>\n <Level Id=\"A\">\n  <Data Name=\"par\">1</Data>\n  <L>#a#</L>\n </Level>\n \
    <Level Id=\"B\">\n  <L>#b#</L>\n  <Data Name=\"par\">2</Data>\n </Level>\n</Levels>\n";
/// Files whose levels A and B have the pars 1 and 2.
const LAYOUTS: [&str; 6] = [
    "; A\n; par: 1\n#a#\n\n; B\n; par: 2\n#b#\n",
    "; par: 1\n; A\n#a#\n\n; par: 2\n; B\n#b#",
    "; A\n#a#\n; par: 1\n\n; B\n#b#\n;Par:2",
    "; A\n; par: 1\n\n#a#\n\n; B\n; par: 2\n\n#b#\n",
    "#a#\n; Title: A\n; par: 1\n\n#b#\n\n; par: 2\n; Title: B\n",
    SLC,
];

fn rules_with(levels: &str) -> Arc<Rules> {
    let patch = format!(r#"map: ({levels} data: (par: 0, message: "", dark: false, waves: []))"#);
    toy("turns", "a", &patch, "").load_options("toy").rules(&mut Report::default()).unwrap().1
}

/// Each level as its title, rows and values, or else the errors.
fn read(text: &str, rules: &Rules) -> Result<Vec<String>, String> {
    let file = TextFile::new("set", text);
    let collection = Collection::read(&file, &rules.map).map_err(|error| error.render(120))?;
    let level = |number| {
        let map = Report::first_error_of(|report| collection.map(number, (false, false), report));
        let map = map.map_err(|error| error.render(120))?;
        let values = Vec::from_iter(map.values.iter().map(|value| rules.format_value(value)));
        Ok(format!("{} {} {}", map.title, map.lines.join("/"), values.join("|")))
    };
    (1..=collection.level_count()).map(level).collect()
}

fn edited(text: &str, rules: &Rules, edit: impl FnOnce(&mut MapVersion)) -> String {
    let file = MapFile::read("set", text.into(), &rules.map).unwrap();
    let mut version = MapVersion::new(file, &CharGrid::single_cell('#'));
    edit(&mut version);
    let bytes = version.bytes(rules).unwrap();
    let new = String::from_utf8(bytes.clone()).unwrap();
    assert_eq!(version.first_mismatch(&bytes, rules), None, "{new}");
    new
}

#[test]
fn data_belong_to_the_level_beside_them_and_are_no_titles() {
    for rules in [MARKED, UNMARKED].map(rules_with) {
        for layout in LAYOUTS {
            assert_eq!(read(layout, &rules).unwrap(), ["A #a# 1||false|[]", "B #b# 2||false|[]"], "{layout}");
        }
    }
}

#[test]
fn each_type_is_read_in_a_map_of_one_level() {
    let text = "; message: Mind #a#  the gap\\nGo: now\n; dark: true\n\n#a#\n#.#\n; waves: 1, -2,3\n; par: -4\n";
    assert_eq!(read(text, &rules_with("")).unwrap(), [" #a#/#.# -4|Mind #a#  the gap\nGo: now|true|[1, -2, 3]"]);
    assert_eq!(read("; message: \" Hi\"\n; waves: []\na", &rules_with("")).unwrap(), [" a 0| Hi|false|[]"]);
}

#[test]
fn bad_or_ambiguous_data_get_a_located_error() {
    let too_long = format!("; message: {}\n#a#", "x".repeat(5000));
    for (levels, text, location, words) in [
        (MARKED, "; par: many\n#a#", "set:1:8", "`par` must be a whole number, not `many`"),
        (MARKED, "; dark: 1\n#a#", "set:1:9", "true or false"),
        (MARKED, "; waves: 1, x\n#a#", "set:1:10", "whole numbers"),
        (MARKED, &too_long, "set:1:12", "past the limit"),
        (UNMARKED, "; par: 1\n#a#\n; PAR: 1", "set:3:1", "sets `par` twice"),
        (UNMARKED, "par: 1\n; dark: true\n#a#", "set:1:1", "must start with `;`"),
        (UNMARKED, "#a#\n; par: 1\n#b#", "set:2:1", "rows above or to the rows below"),
        (UNMARKED, "#a#\n; B\n; par: 1\n#b#", "set:3:1", "rows above or to the rows below"),
        (MARKED, "#a#\n\n; par: 1\n\n#b#", "set:3:1", "belong to no level"),
        ("", "#a#\n; par: 1\n#b#", "set:2:1", "above or below all the rows"),
        (MARKED, &SLC.replace(">2<", ">two<"), "set:8:20", "not `two`"),
    ] {
        let error = read(text, &rules_with(levels)).unwrap_err();
        assert!(error.contains(location) && error.contains(words), "{text}: {error}");
    }
}

#[test]
fn a_line_that_only_looks_like_data_gets_a_warning() {
    let rules = rules_with(MARKED);
    let warnings = |text: &str| Report { diagnostics: stray_data(&TextFile::new("set", text), &rules.map) }.to_string();
    for (text, words) in [
        ("; pra: 3", "did you mean `par`"),
        ("; Mesage: hi", "did you mean `message`"),
        ("; msg: hi", "unknown level data `msg`"),
        ("; par = 3", "write `; par: 3`"),
        ("par: 3", "write `; par: 3`"),
        (&SLC.replace("\"par\"", "\"pra\""), "set:3:3"),
    ] {
        assert!(warnings(text).contains(words), "{text}: {}", warnings(text));
    }
    assert_eq!(warnings("; Author: Jo\n; title: Dark\n; Dark room\n; Note: hard\n; http://a.b\n; par: 3\n#a#"), "");
}

#[test]
fn data_go_along_when_levels_are_moved_copied_redrawn_or_renamed() {
    for rules in [MARKED, UNMARKED].map(rules_with) {
        for layout in LAYOUTS {
            assert_eq!(edited(layout, &rules, |_| {}), layout);
            let new = edited(layout, &rules, |version| {
                version.reorder(0, 1);
                version.duplicate(1);
                version.set_title(0, "New: B");
                version.set_grid(0, CharGrid::from_rows(&["#~#".into(), "#b#".into()], ' ').unwrap(), &rules);
            });
            let expected = ["New: B #~#/#b# 2||false|[]", "A #a# 1||false|[]", "A (copy) #a# 1||false|[]"];
            assert_eq!(read(&new, &rules).unwrap(), expected, "{new}");
        }
    }
}

#[test]
fn data_can_be_set_changed_and_removed() {
    let rules = rules_with(UNMARKED);
    let edit = |version: &mut MapVersion| {
        version.set_datum(0, "par", None);
        version.set_datum(1, "par", Some("20"));
        version.set_datum(1, "message", Some("<Hi>"));
        version.add(2, CharGrid::from_rows(&["#~#".into()], ' ').unwrap());
        version.set_datum(2, "dark", Some("true"));
    };
    for layout in LAYOUTS.into_iter().chain(["; A\n#a#\n; B\n#b#\n"]) {
        let new = edited(layout, &rules, edit);
        let expected = ["A #a# 0||false|[]", "B #b# 20|<Hi>|false|[]", "Untitled #~# 0||true|[]"];
        assert_eq!(read(&new, &rules).unwrap(), expected, "{new}");
    }
    let single = edited("; par: 1\n#a#\n; par: 1\n", &rules_with(""), |version| version.set_datum(0, "par", Some("1")));
    assert_eq!(single, "; par: 1\n#a#\n");
}
