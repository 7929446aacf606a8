//! Tests of text encodings, name suggestions, case-insensitive disks and stray characters.

use std::io;
use std::sync::Arc;

use encoding_rs::{SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};

use super::diagnostic::Diagnostic;
use super::encoding::{decode_text, encoding_warning};
use super::exact_case::ExactCase;
use super::files::{FileSource, MemoryFiles};
use super::names::did_you_mean;
use super::node::Node;
use super::span::TextFile;

fn ruleset_titled(title: &str) -> String {
    format!("// My game\n(\n    extends: \"sokoban\",\n    title: \"{title}\",\n)\n")
}

#[test]
fn utf_8_and_whatever_has_a_byte_order_mark_need_no_guess() {
    let text = ruleset_titled("Élève, игра");
    let marked = format!("\u{feff}{text}");
    let little: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big: Vec<u8> = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for bytes in [text.as_bytes(), marked.as_bytes(), &little, &big] {
        assert_eq!(decode_text("file", bytes), Ok(TextFile::new("file", &*text)));
    }
}

#[test]
fn joined_files_lose_each_of_their_byte_order_marks() {
    let joined = "\u{feff}####\r\n\u{feff}  ##\r\n";
    assert_eq!(decode_text("file", joined.as_bytes()), Ok(TextFile::new("file", "####\n  ##\n")));
}

#[test]
fn windows_1252_reads_as_it_was_written_however_few_its_accents() {
    let words = ["Café", "Élève", "très", "Größe", "niño", "São João", "Þórður", "blåbær", "“quoted” – 5 €", "½ × 90°"];
    let characters = (0x80..=0xffu8).map(|byte| WINDOWS_1252.decode(&[byte]).0.into_owned());
    let characters = characters.filter(|text| !text.starts_with(char::is_control));
    let alone_and_in_words =
        characters.flat_map(|text| [format!("a{text}e"), format!("{text}ab"), format!("ab{text}"), text]);
    let mut misread = Vec::new();
    for title in alone_and_in_words.chain(words.map(str::to_owned)) {
        let text = ruleset_titled(&title);
        let file = decode_text("file", &WINDOWS_1252.encode(&text).0).unwrap();
        if file.text != text {
            misread.push(format!("{title} as {}", file.encoding_guess.as_ref().unwrap().name));
        }
    }
    assert_eq!(misread, [""; 0]);
}

#[test]
fn a_row_of_one_windows_1252_character_is_not_taken_for_another_alphabet() {
    for byte in 0xa0..=0xffu8 {
        let text = ruleset_titled(&char::from(byte).to_string().repeat(30));
        assert_eq!(decode_text("file", &WINDOWS_1252.encode(&text).0).unwrap().text, text);
    }
}

#[test]
fn other_alphabets_are_detected_given_enough_text() {
    for (encoding, title) in [
        (WINDOWS_1251, "Передвиньте все ящики на отмеченные клетки"),
        (SHIFT_JIS, "すべての箱をゴールまで押してください"),
    ] {
        let text = ruleset_titled(title);
        assert_eq!(decode_text("file", &encoding.encode(&text).0).unwrap().text, text);
    }
}

#[test]
fn a_guess_is_reported_at_the_first_byte_that_is_not_utf_8() {
    let file = decode_text("file", b"caf\xc3\xa9\r\nsecond \xe9 line").unwrap();
    assert_eq!(encoding_warning(&file).unwrap().span.unwrap().to_string(), "file:2:8");
}

#[test]
fn an_error_in_a_file_whose_encoding_was_guessed_says_so() {
    let error_in = |bytes| decode_text("file", bytes).unwrap().span_at(1, 1).error("no good").render(80);
    assert!(error_in(b"caf\xe9").contains("its encoding was guessed to be windows-1252"));
    assert!(!error_in(b"caf\xc3\xa9").contains("guessed"));
}

#[test]
fn undecodable_bytes_are_rejected_with_the_cause() {
    let unmarked: Vec<u8> = "(title: \"x\")".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (bytes, cause) in [
        (&unmarked[..], "UTF-16 without a byte order mark"),
        (b"\x89PNG\r\n\x1a\n\0\0", "not a text file"),
        (b"\xef\xbb\xbfone\ncaf\xe9", "not valid UTF-8\n --> file:2:4"),
        (b"\xff\xfea\0\x00\xd8b\0", "not valid UTF-16LE\n --> file:1:2"),
    ] {
        let error = decode_text("file", bytes).unwrap_err().render(80);
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn only_a_near_name_is_suggested() {
    for (name, known, is_near) in [
        ("MouseLeft", "PadSelect", false),
        ("MouseRight", "Right", false),
        ("hp", "up", false),
        ("door", "foot", false),
        ("resources/cave/key.png", "resources/cave/box.png", false),
        ("resources/cave/bxo.png", "resources/cave/box.png", true),
        ("resources/caev/box.png", "resources/cave/box.png", true),
        ("box.PNG", "box.png", true),
        ("wal", "wall", true),
        ("Ctrl", "Control", true),
        ("Esc", "Escape", true),
        ("Spacebar", "Space", true),
    ] {
        assert_eq!(!did_you_mean(name, [known]).is_empty(), is_near, "{name}");
    }
}

/// A source that holds `Scripts/x.rhai` and `rulesets/Ghost.ron`, and finds them in any case, as Windows and macOS do.
#[derive(Debug)]
struct CaseInsensitive(MemoryFiles);

impl CaseInsensitive {
    fn stored_path(path: &str) -> String {
        path.to_lowercase().replace("scripts", "Scripts").replace("ghost", "Ghost")
    }
}

impl FileSource for CaseInsensitive {
    fn has(&self, path: &str) -> bool {
        self.0.has(&CaseInsensitive::stored_path(path))
    }

    fn read(&self, path: &str, limit: usize) -> io::Result<Vec<u8>> {
        self.0.read(&CaseInsensitive::stored_path(path), limit)
    }

    fn list(&self, folder: &str) -> Vec<String> {
        self.0.list(&CaseInsensitive::stored_path(folder))
    }

    fn display_name(&self, path: &str) -> String {
        self.0.display_name(path)
    }
}

#[test]
fn exact_case_makes_a_case_insensitive_disk_case_sensitive() {
    let files = || MemoryFiles::new("", ["Scripts/x.rhai", "rulesets/Ghost.ron"].map(|path| (path.into(), b"".into())));
    assert!(CaseInsensitive(files()).has("scripts/X.rhai"));
    let exact = ExactCase::new(CaseInsensitive(files()));
    let answers = |source: &dyn FileSource, path| (source.has(path), source.read(path, 9).is_ok(), source.list(path));
    let paths = "scripts Scripts scripts/x.rhai Scripts/x.rhai rulesets rulesets/ghost.ron rulesets/Ghost.ron none";
    for path in paths.split(' ') {
        assert_eq!(answers(&exact, path), answers(&files(), path), "{path}");
    }
}

/// Valid RON whose strings and comments must not be blamed for errors. Each `~` marks a gap between two tokens.
const RON_SAMPLE: &str = r##"~// “A” – game
~(~title~:~"Café “Noir” – 5"~,~/* “ /* – */ ” */ raw~: r#"a "–" b"#,
~legend~:~{~'"': '–'~,~"k"~:~[~-1~,~2.5~,~true~,~None~]~}~,~cell:~(~3~,~4~)~,
~)~"##;
const JSON_SAMPLE: &str = "~{~\"title\"~:~\"Café “Noir” – \\\\\"~,\n~\"list\"~:~[~-1~,~2.5~,~true~,~null~]~}~";

type Parser = fn(&Arc<TextFile>) -> Result<Node, Diagnostic>;

#[track_caller]
fn assert_blames(parse: Parser, text: &str, offset: usize, words: &str) {
    let error = parse(&TextFile::new("file", text)).unwrap_err();
    let is_right = error.message.contains(words) && error.span.as_ref().unwrap().range.start == offset;
    assert!(is_right, "expected `{words}` at byte {offset} of:\n{text}\n{}", error.render(120));
}

#[test]
fn a_stray_character_between_any_two_tokens_is_located() {
    let strays = [('\u{a0}', "no-break space"), ('\u{200b}', "invisible"), ('“', "curly quote `“`"), ('–', "dash")];
    for (parse, sample) in [(Node::from_ron as Parser, RON_SAMPLE), (Node::from_json, JSON_SAMPLE)] {
        let valid = sample.replace('~', "");
        parse(&TextFile::new("file", &*valid)).unwrap();
        for (earlier_marks, (mark, _)) in sample.match_indices('~').enumerate() {
            let offset = mark - earlier_marks;
            for (stray, words) in strays {
                let mut text = valid.clone();
                text.insert(offset, stray);
                assert_blames(parse, &text, offset, words);
            }
        }
    }
}

#[test]
fn a_curly_quote_in_place_of_any_straight_one_is_located() {
    let ron = "(a: \"x\", b: \"two words\",\n c: { \"k\": [\"{n}\", \"\", \"#fff\"] },\n d: \"a/b.png\" // end\n)";
    let json = "{\"a\": \"x\", \"b\": \"two words\",\n \"c\": [\"{n}\", \"\", \"1\"],\n \"d\": \"a/b.txt\"\n}";
    for (parse, valid) in [(Node::from_ron as Parser, ron), (Node::from_json, json)] {
        for (offset, _) in valid.match_indices('"') {
            for quote in ["“", "”"] {
                let mut text = valid.to_owned();
                text.replace_range(offset..=offset, quote);
                assert_blames(parse, &text, offset, &format!("curly quote `{quote}`"));
            }
        }
    }
}

#[test]
fn another_syntax_error_is_not_blamed_on_a_character_in_a_text() {
    for (parse, text, cause) in [
        (Node::from_ron as Parser, "(a: \"say “hi”, then – go\" b: 1)", "comma"),
        (Node::from_ron, "(größe: 1, // “x\n b: 1 c: 2, d: “x”)", "comma"),
        (Node::from_json, "{\"a\": \"“hi”, – x\" \"b\": 1}", "expected `,`"),
        (Node::from_json, "{größe: 1}", "key must be a string"),
    ] {
        let message = parse(&TextFile::new("file", text)).unwrap_err().message;
        assert!(message.contains(cause), "{text}: {message}");
    }
}
