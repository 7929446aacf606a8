//! Saving changes only what was edited, in each format and however the file was saved.

use proptest::prelude::{Just, Strategy, any, prop, prop_oneof};
use proptest::sample::{Index, select};
use proptest::test_runner::TestRunner;

use crate::edit::document::MapVersion;
use crate::edit::painting::CharGrid;
use crate::pack::{MapFile, Rules};
use crate::testing::{load, seeded};
use crate::world::Cell;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Format {
    Plain,
    Sok,
    SokWithoutMarker,
    Slc,
}

#[derive(Clone, Copy, Debug)]
enum Encoding {
    Utf8,
    Utf8WithMark,
    Utf16,
    Windows1252,
}

#[derive(Clone, Debug)]
struct Level {
    rows: Vec<String>,
    title: String,
    /// Chooses where the level's title stands, and what notes it has.
    style: usize,
}

#[derive(Clone, Debug)]
struct File {
    format: Format,
    encoding: Encoding,
    line_end: &'static str,
    ending: &'static str,
    levels: Vec<Level>,
}

#[derive(Clone, Debug)]
enum Change {
    Redraw(Vec<String>),
    Add(Vec<String>),
    Duplicate,
    Delete,
    MoveTo(Index),
    Title(&'static str),
}

impl Format {
    /// The ruleset that uses this format, its wall, and the characters that may stand inside the walls.
    fn game(self) -> (&'static str, char, &'static str) {
        match self {
            Format::Plain => ("waka", '1', "0127pg"),
            Format::Sok | Format::Slc => ("sokoban", '#', " #.$*@"),
            Format::SokWithoutMarker => ("caves", '#', "#."),
        }
    }

    fn rows(self) -> impl Strategy<Value = Vec<String>> {
        let (_, wall, inside) = self.game();
        (1..6usize, 1..5usize).prop_flat_map(move |(width, height)| {
            let row = prop::collection::vec(select(Vec::from_iter(inside.chars())), width);
            let row = row.prop_map(move |cells| format!("{wall}{}{wall}", String::from_iter(cells)));
            prop::collection::vec(row, height).prop_map(move |rows| {
                // Walls with nothing between them would be taken for a heading's frame.
                let last = format!("{wall}{}{wall}", inside[inside.len() - 1..].repeat(width));
                [vec![wall.to_string().repeat(width + 2)], rows, vec![last]].concat()
            })
        })
    }

    fn files(self) -> impl Strategy<Value = File> {
        let encodings = vec![Encoding::Utf8, Encoding::Utf8WithMark, Encoding::Utf16, Encoding::Windows1252];
        let levels = prop::collection::vec((self.rows(), 0..3usize), 1..if self == Format::Plain { 2 } else { 5 });
        let parts = (select(encodings), select(vec!["\n", "\r\n", "\r"]), select(vec!["", "\n", "\n\n"]), levels);
        parts.prop_map(move |(encoding, line_end, ending, mut levels)| {
            // Either every level has a bare line as its heading (style 1), or none does.
            let has_bare_headings = levels[0].1 == 1;
            for (_, style) in &mut levels {
                *style = if has_bare_headings { 1 } else { *style / 2 * 2 };
            }
            let title = |index: usize| if self == Format::Plain { String::new() } else { format!("Café {index}") };
            let level = |(index, (rows, style))| Level { rows, title: title(index), style };
            let levels = levels.into_iter().enumerate().map(level).collect();
            File { format: self, encoding, line_end, ending, levels }
        })
    }

    fn changes(self) -> impl Strategy<Value = Vec<(Index, Change)>> {
        let titles = vec!["Déjà vu", "12", "#1: <a> & \"b\"", "Title: x", "@ $ ."];
        let change = match self {
            Format::Plain => self.rows().prop_map(Change::Redraw).boxed(),
            _ => prop_oneof![
                self.rows().prop_map(Change::Redraw),
                self.rows().prop_map(Change::Add),
                Just(Change::Duplicate),
                Just(Change::Delete),
                any::<Index>().prop_map(Change::MoveTo),
                select(titles).prop_map(Change::Title),
            ]
            .boxed(),
        };
        prop::collection::vec((any::<Index>(), change), 1..6)
    }
}

impl File {
    fn head(&self) -> &'static str {
        match self.format {
            Format::Plain => "",
            Format::Sok => ":: Écrit à la main, années 90  \n\n",
            Format::SokWithoutMarker => "; Écrit à la main: années 90  \n\n",
            Format::Slc => "<SokobanLevels>\n\t<!-- Écrit à la main -->\n\t<LevelCollection>\n\t\t",
        }
    }

    /// The text of a level, with its comments and its solution.
    fn text_of(&self, level: &Level) -> String {
        let Level { rows, title, style } = level;
        let board = rows.join("\n");
        match (self.format, style) {
            (Format::Plain, _) => board,
            (Format::Slc, _) => {
                let lines: String = rows.iter().map(|row| format!("\n\t\t\t<L>{row}</L>")).collect();
                format!("<Level Id='{title}'  Copyright=\"Zoé\">{lines}<!-- lurd -->\n\t\t</Level>")
            }
            (Format::Sok, 0) => format!("{board}\nTitle: {title}\nAuthor: Zoé \nSolution\nlurdLURD"),
            (Format::Sok, 1) => format!("{title}\n\n{board}\nComment:\nà deux mains\nComment-End:"),
            _ => format!("; {title}\n{board}"),
        }
    }

    fn bytes(&self) -> Vec<u8> {
        let is_slc = self.format == Format::Slc;
        let levels: Vec<String> = self.levels.iter().map(|level| self.text_of(level)).collect();
        let body = levels.join(if is_slc { "\n\t\t<!-- between -->\n\t\t" } else { "\n\n" });
        let tail = if is_slc { "\n\t</LevelCollection>\n</SokobanLevels>" } else { "" };
        let mark = if matches!(self.encoding, Encoding::Utf8WithMark | Encoding::Utf16) { "\u{feff}" } else { "" };
        self.encoded(&format!("{mark}{}{body}{tail}{}", self.head(), self.ending))
    }

    fn encoded(&self, text: &str) -> Vec<u8> {
        let text = text.replace('\n', self.line_end);
        match self.encoding {
            Encoding::Utf8 | Encoding::Utf8WithMark => text.into_bytes(),
            Encoding::Utf16 => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Encoding::Windows1252 => encoding_rs::WINDOWS_1252.encode(&text).0.into_owned(),
        }
    }
}

pub fn open(bytes: impl Into<Vec<u8>>, rules: &Rules) -> MapVersion {
    MapVersion::new(MapFile::read("levels", bytes.into(), &rules.map).unwrap(), &CharGrid::single_cell('?'))
}

fn grid_of(rows: &[String]) -> CharGrid {
    CharGrid::from_rows(rows, ' ').unwrap()
}

fn escaped(bytes: &[u8]) -> String {
    bytes.escape_ascii().to_string()
}

fn contains(bytes: &[u8], part: &[u8]) -> bool {
    part.is_empty() || bytes.windows(part.len()).any(|window| window == part)
}

fn a_painted_cell_changes_one_character(format: Format) {
    let (ruleset, _, inside) = format.game();
    let rules = load(ruleset).setup.rules.clone();
    let cases = (format.files(), any::<[Index; 3]>(), select(Vec::from_iter(inside.chars())));
    let outcome = TestRunner::new(seeded(300)).run(&cases, |(mut file, [level, x, y], character)| {
        let mut version = open(file.bytes(), &rules);
        assert_eq!(escaped(&version.bytes(&rules).unwrap()), escaped(&file.bytes()));
        let level = level.index(file.levels.len());
        let mut grid = version.grid(level, &rules);
        let inner = |index: Index, length: i32| 1 + index.index(length as usize - 2) as i32;
        grid.set(Cell::new(inner(x, grid.width()), inner(y, grid.height())), character);
        file.levels[level].rows = grid.rows();
        version.set_grid(level, grid, &rules);
        assert_eq!(escaped(&version.bytes(&rules).unwrap()), escaped(&file.bytes()));
        Ok(())
    });
    outcome.unwrap();
}

fn any_changes_are_read_back_and_keep_the_rest(format: Format) {
    let rules = load(format.game().0).setup.rules.clone();
    let outcome = TestRunner::new(seeded(300)).run(&(format.files(), format.changes()), |(file, changes)| {
        let mut version = open(file.bytes(), &rules);
        // The model: each level, with whether it is untouched.
        let mut levels: Vec<(Level, bool)> = file.levels.iter().map(|level| (level.clone(), true)).collect();
        for (index, change) in changes {
            apply(change, index.index(levels.len()), &mut version, &mut levels, &rules);
        }
        let bytes = version.bytes(&rules).unwrap();
        let read = open(bytes.clone(), &rules);
        let text = escaped(&bytes);
        assert_eq!(read.level_count(), levels.len(), "{text}");
        for (index, (level, is_untouched)) in levels.iter().enumerate() {
            assert_eq!(read.grid(index, &rules).rows(), level.rows, "{text}");
            assert_eq!(read.title(index), level.title, "{text}");
            assert!(!is_untouched || contains(&bytes, &file.encoded(&file.text_of(level))), "{level:?} in {text}");
        }
        assert!(contains(&bytes, &file.encoded(file.head())), "{text}");
        let remark = file.encoded("<!-- between -->");
        let remarks_in = |bytes: &[u8]| bytes.windows(remark.len()).filter(|window| **window == remark).count();
        assert_eq!(remarks_in(&bytes), remarks_in(&file.bytes()), "{text}");
        let count = |byte: u8| bytes.iter().filter(|&&other| other == byte).count();
        let line_ends = count(b'\n').max(count(b'\r'));
        assert_eq!(count(b'\n') + count(b'\r'), line_ends * file.line_end.len(), "{text}");
        assert_eq!(version.first_mismatch(&bytes, &rules), None);
        Ok(())
    });
    outcome.unwrap();
}

/// Applies a change both to the version and to `levels`, the model of it.
fn apply(change: Change, index: usize, version: &mut MapVersion, levels: &mut Vec<(Level, bool)>, rules: &Rules) {
    let old = levels[index].0.clone();
    match change {
        Change::Redraw(rows) => {
            version.set_grid(index, grid_of(&rows), rules);
            levels[index] = (Level { rows, ..old }, false);
        }
        Change::Add(rows) => {
            version.add(index, grid_of(&rows));
            levels.insert(index, (Level { rows, title: "Untitled".to_owned(), style: 0 }, false));
        }
        Change::Duplicate => {
            version.duplicate(index);
            let title = format!("{} (copy)", old.title);
            levels.insert(index + 1, (Level { title, ..old }, false));
        }
        Change::Delete if levels.len() == 1 => {}
        Change::Delete => {
            version.delete(index);
            levels.remove(index);
        }
        Change::MoveTo(to) => {
            let to = to.index(levels.len());
            version.reorder(index, to);
            let level = levels.remove(index);
            levels.insert(to, level);
        }
        Change::Title(title) => {
            version.set_title(index, title);
            levels[index] = (Level { title: title.to_owned(), ..old }, false);
        }
    }
}

fn check_properties(format: Format) {
    a_painted_cell_changes_one_character(format);
    any_changes_are_read_back_and_keep_the_rest(format);
}

#[test]
fn in_a_plain_map() {
    check_properties(Format::Plain);
}

#[test]
fn in_a_sok_collection() {
    check_properties(Format::Sok);
}

#[test]
fn in_a_collection_without_a_marker() {
    check_properties(Format::SokWithoutMarker);
}

#[test]
fn in_an_slc_collection() {
    check_properties(Format::Slc);
}

#[test]
fn a_field_between_the_rows_of_an_slc_level_stays_when_rows_are_deleted() {
    let rules = load("sokoban").setup.rules.clone();
    let file = "<Levels><Level><L>###</L><L>#@#</L><Height>4</Height><L>#*#</L><L>###</L></Level></Levels>";
    let mut version = open(file, &rules);
    version.set_grid(0, grid_of(&["###".to_owned(), "###".to_owned()]), &rules);
    let expected = "<Levels><Level><L>###</L><Height>2</Height><L>###</L></Level></Levels>";
    assert_eq!(escaped(&version.bytes(&rules).unwrap()), expected);
}

#[test]
fn a_level_past_the_size_limit_is_not_drawn_over() {
    let rules = load("sokoban").setup.rules.clone();
    let file = format!("{}\n#@*#\n", "#".repeat(5000));
    let mut version = open(file.clone(), &rules);
    version.set_grid(0, CharGrid::single_cell('#'), &rules);
    assert_eq!(version.bytes(&rules).unwrap(), file.as_bytes());
}

#[test]
fn a_files_header_stays_when_its_first_level_is_deleted() {
    let rules = load("sokoban").setup.rules.clone();
    for (header, first, second) in [("; Copyright 2026", "", ""), (":: My levels", "\nTitle: One", "; Two\n")] {
        let mut version = open(format!("{header}\n\n####\n#@*#{first}\n\n{second}####\n#*@#\n"), &rules);
        version.delete(0);
        assert_eq!(version.bytes(&rules).unwrap(), format!("{header}\n\n{second}####\n#*@#\n").as_bytes());
    }
}
