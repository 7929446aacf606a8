//! Tests the readers of all formats, on collections of levels as they are published.

use std::sync::Arc;

use super::map::{Collection, Map};
use super::migration::migrate_format_1_map;
use crate::pack::load::PackFiles;
use crate::pack::ruleset::Rules;
use crate::source::{Report, TextFile, decode_text};

const SMALL: &str = "#####\n#@$.#\n#####";
const WIDE: &str = "######\n#@ $.#\n######";

fn rules_of(game: &str) -> Rules {
    Rules::load(&PackFiles::bundled(), game, None, &mut Report::default()).unwrap()
}

fn read(game: &str, bytes: impl AsRef<[u8]>) -> Result<Vec<Map>, String> {
    let rules = rules_of(game);
    let file = decode_text("set", bytes.as_ref()).unwrap();
    let collection = Collection::read(&file, &rules.map).map_err(|error| error.render(120))?;
    let mut report = Report::default();
    let maps = (1..=collection.level_count()).map(|number| collection.map(number, (false, false), &mut report));
    maps.collect::<Result<_, _>>().map_err(|_| report.to_string())
}

fn boards(game: &str, bytes: impl AsRef<[u8]>) -> Vec<String> {
    read(game, bytes).unwrap().iter().map(|map| map.lines.join("\n")).collect()
}

fn titles(bytes: impl AsRef<[u8]>) -> Vec<String> {
    read("sokoban", bytes).unwrap().into_iter().map(|map| map.title).collect()
}

fn slc(declaration: &str, title: &str) -> String {
    let level = format!("<Level Id=\"{title}\">\n<L>#####</L>\n<L>#@$.#</L>\n<L>#####</L>\n</Level>");
    format!(
        "{declaration}\n<SokobanLevels><Title>Set</Title><LevelCollection>\n{level}\n</LevelCollection></SokobanLevels>"
    )
}

#[test]
fn a_title_goes_to_its_own_level_and_a_note_to_none() {
    for (layout, expected) in [
        ("@\n\nTitle: A\n\n@\n\nTitle: B\n", ["A", "B"]),
        ("@\nTitle: A\n@\nTitle: B", ["A", "B"]),
        ("@\n\nTitle: A\n@\n\nTitle: B", ["A", "B"]),
        ("Title: Set\n\n@\n\nAuthor: X\nTitle: A\n\nA fine one\n\n@\n\nAuthor: X\n\nTitle: B\n", ["A", "B"]),
        ("@\n\nTitle: A\n\n@\n", ["A", ""]),
        ("Title: A\n\n@\n\nTitle: B\n\n@\n", ["A", "B"]),
        ("Title: A\n@\nTitle: B\n@\n", ["A", "B"]),
        ("; 1\n\n@\n\n; 2\n\n@\n\nThanks for playing", ["1", "2"]),
        ("One\n\n@\nAuthor: X\n\nTwo\n\n@\nAuthor: X", ["One", "Two"]),
        ("@\n\n; 2\n\n@\n", ["", "2"]),
        ("@\n\nMade on a train\n\n@\n\nMade at home\n", ["", ""]),
        ("@\n\nMade on a train\n\n@\n", ["", ""]),
        ("@\nby X\n@\nby Y", ["", ""]),
        ("One\n@\n\nSolution\nR\n\n@\n", ["One", ""]),
        ("One\n@\n\nBest solution 1/1\nR\n@\n", ["One", ""]),
        ("One\n@\n\nrRuu\n\n@\n", ["One", ""]),
        ("One\n@\n\nAuthor: X\nand friends\n\n@\n", ["One", ""]),
        ("One\n@\n\nThis one took me a week.\n\n@\n", ["One", ""]),
        ("One\n@\n\nComment:\nHard\n\nTitle: no\n\nVery hard\nComment-End:\n\n@\n", ["One", ""]),
        ("\t; A\n@\n\n\tTitle: B\n@", ["A", "B"]),
    ] {
        assert_eq!(titles(layout.replace('@', SMALL)), expected, "{layout}");
    }
}

#[test]
fn a_row_of_floor_stays_in_its_level_and_a_divider_separates_two() {
    for level in [
        format!("-#*#-\n-----\n{SMALL}"),
        format!("{SMALL}\n_____\n5-\n###\n#*#\n###"),
        format!("-#-#-\n-\n{SMALL}\n--\n-#*#-"),
    ] {
        assert_eq!(boards("sokoban", format!("; 1\n{level}\n\n; 2\n{WIDE}")), [&level, WIDE]);
    }
    let ragged = "#####\n#@$.#\n##-##\n-###-";
    assert_eq!(boards("sokoban", format!("{ragged}\n-----\n{ragged}")), [ragged, ragged]);
    assert_eq!(boards("sokoban", format!("#######\n# Set #\n#######\n-------\n{SMALL}")), [SMALL]);
    assert_eq!(boards("sokoban", format!("One\n---\n{SMALL}\n-----\nTwo\n---\n{WIDE}")), [SMALL, WIDE]);
}

#[test]
fn an_indent_that_all_rows_share_is_dropped() {
    let ragged = " ####\n##@$.#\n#####";
    let maze = "1111\n1p71\n1111";
    for indent in ["\t", "\t\t", "    ", " \t ", "\u{a0}\u{a0}"] {
        let indented = |text: &str| text.lines().map(|line| format!("{indent}{line}\n")).collect::<String>();
        assert_eq!(boards("sokoban", indented(&format!("; 1\n{ragged}\n\n{WIDE}"))), [ragged, WIDE], "{indent:?}");
        assert_eq!(boards("waka", indented(maze)), [maze], "{indent:?}");
    }
    assert!(read("sokoban", "\t#####\n\t#@x.#\n\t#####").unwrap_err().contains("set:2:4"));
    assert!(read("sokoban", "\t#####\n#@$.#\n#####").unwrap_err().contains("`\\t`"));
}

#[test]
fn spaces_stay_cells_where_they_may_be_meant() {
    let indented = " #####\n #@$.#\n #####";
    assert_eq!(boards("sokoban", format!("{indented}\n\n{SMALL}")), [indented, SMALL]);
    let open = " ####\n @$.#\n ####";
    assert_eq!(boards("sokoban", open), [open]);
}

#[test]
fn a_map_in_format_1_keeps_the_rows_numbers_and_titles_of_its_levels() {
    let old = "; <Tom> &\t\"Jérôme\"\u{1}!\n  -#*#-\n  -----\n  #####\n  #@$.#\n  #####\n\n; Packed\n  5#|#@$.#|5#";
    let rules = rules_of("sokoban").map;
    let migrated = migrate_format_1_map(&TextFile::new("set", old), &rules);
    let expected = ["  -#*#-", "  #####\n  #@$.#\n  #####", "  5#|#@$.#|5#"];
    assert_eq!(boards("sokoban", &migrated.text), expected);
    let titles = titles(&migrated.text);
    assert_eq!([&titles[0], &titles[2]], ["<Tom> &\t\"Jérôme\"\u{fffd}!", "Packed"]);
    assert_eq!(boards("sokoban", old).len(), 2);
}

#[test]
fn a_map_in_format_1_keeps_its_text_if_it_reads_the_same_today() {
    for (game, text) in [("sokoban", format!("; One\n{SMALL}\n\n{WIDE}")), ("waka", "1111\n1p71\n1111".to_owned())] {
        let file = TextFile::new("set", text);
        assert!(Arc::ptr_eq(&migrate_format_1_map(&file, &rules_of(game).map), &file), "{game}");
    }
}

#[test]
fn an_slc_file_is_read_however_its_xml_is_written() {
    let text = r#"
        <?xml version="1.0"?><!DOCTYPE SokobanLevels SYSTEM "levels.dtd">
        <s:SokobanLevels xmlns:s="urn:levels"><s:Description>
        #####
        #@*.#
        </s:Description><s:LevelCollection>
          <!-- <s:Level Id="Dropped"><s:L>#@#</s:L></s:Level> -->
          <s:Level Id="Salt &amp; Caf&#233;"><s:L>&#35;####  </s:L>
            <s:L><![CDATA[#@$.#]]></s:L><s:L>##<!-- -->###</s:L></s:Level>
          <s:Level Width="9"><s:L> #*#</s:L><s:L/><s:L>#####</s:L><s:L>#@$.#</s:L><s:L>#####</s:L></s:Level>
        </s:LevelCollection></s:SokobanLevels>"#;
    assert_eq!(boards("sokoban", text), [SMALL.to_owned(), format!(" #*#\n\n{SMALL}")]);
    assert_eq!(titles(text), ["Salt & Café", ""]);
}

#[test]
fn an_slc_file_is_read_in_the_encoding_that_it_declares() {
    for (label, title) in [("ISO-8859-1", "Café"), ("windows-1251", "Да"), ("ISO-8859-2", "Łódź"), ("utf-8", "Да")]
    {
        let text = slc(&format!("<?xml version='1.0' encoding='{label}'?>"), title);
        let bytes = encoding_rs::Encoding::for_label(label.as_bytes()).unwrap().encode(&text).0;
        assert_eq!(titles(&bytes), [title]);
        assert_eq!(decode_text("set", &bytes).unwrap().encoding_guess, None);
        // A saved game holds the map as UTF-8, whatever it declares.
        assert_eq!(titles(&text), [title]);
    }
    let text = slc("\u{feff}<?xml version=\"1.0\" encoding=\"utf-16\"?>", "Да");
    assert_eq!(titles(Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes))), ["Да"]);
}

#[test]
fn a_collection_for_a_game_without_levels_gets_a_note_about_levels() {
    let has_note = |text| read("waka", text).unwrap_err().contains("add `levels: ()`");
    assert!(has_note("; One\n1p1\n\n; Two\n1p1\n"));
    assert!(!has_note("1p;\n"));
}

#[test]
fn a_broken_slc_file_is_refused_with_location_and_cause() {
    let good = slc("<?xml version=\"1.0\"?>", "A");
    for (text, cause, location) in [
        (good.replace("#@$.#", "#@x.#"), "does not know: `x`", "set:5:6"),
        (good.replace("#@$.#", "&#35;@é.#"), "does not know: `é`", "set:5:4"),
        (format!("\n{}", good.replace(".#</L>", ".#</M>")), "invalid XML: expected 'L' tag, not 'M'\n", "set:6:9"),
        (good[..good.find("</Level>").unwrap()].to_owned(), "cut short", "set:6:12"),
        (good.replace("</Level>", "</Level><Level/>"), "this level has no rows", "set:7:9"),
        (slc(&"<a xmlns:b='c'>\n".repeat(300), "A"), "limit of 256 XML namespaces", "set:257:4"),
        (slc("<!DOCTYPE a [<!ENTITY b 'c'>]>", "&b;"), "cannot declare XML entities", "set:1:14"),
    ] {
        let error = read("sokoban", &text).unwrap_err();
        assert!(error.contains(cause) && error.contains(location), "{error}");
    }
}

#[test]
fn a_file_of_another_format_gets_one_error_that_names_it() {
    for (text, format) in [
        ("<?xml version=\"1.0\"?>\n<map backgroundcolor=\"#000\"><data>\n1,2\n</data></map>", "XML"),
        ("\n<map>\n<layer/></map>", "XML"),
        ("{ \"width\": 2,\n\"rows\": [\n\"#####\",\n\"#@$.#\"] }", "JSON"),
        ("[[1, 1],\n[0, 7]]", "JSON"),
        ("// Mine\n(title: \"x\")", "RON"),
        ("{\\rtf1\\ansi\n1111\\\n}", "rich text (RTF)"),
        ("return {\n  width = 2\n}", "Lua"),
        ("1,1,-1\n1,9,1", "CSV"),
    ] {
        for game in ["waka", "sokoban"] {
            let error = read(game, text).unwrap_err();
            let expected = format!("error: this file is {format}, but a map is plain text with one character");
            assert!(error.starts_with(&expected) && error.matches("error").count() == 1, "{error}");
        }
    }
    assert_eq!(boards("sokoban", format!("<html><pre>\n{SMALL}\n</pre></html>")), [SMALL]);
}
