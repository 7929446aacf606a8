//! Text in the encodings that editors save.

use encoding_rs::{SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};

use super::span::TextFile;
use super::text::{decode, guess_warning};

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
        assert_eq!(decode("file", bytes), Ok(TextFile::new("file", &*text)));
    }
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
        let file = decode("file", &WINDOWS_1252.encode(&text).0).unwrap();
        if file.text != text {
            misread.push(format!("{title} as {}", file.guess.as_ref().unwrap().name));
        }
    }
    assert_eq!(misread, [""; 0]);
}

#[test]
fn a_row_of_one_windows_1252_character_is_not_taken_for_another_alphabet() {
    for byte in 0xa0..=0xffu8 {
        let text = ruleset_titled(&char::from(byte).to_string().repeat(30));
        assert_eq!(decode("file", &WINDOWS_1252.encode(&text).0).unwrap().text, text);
    }
}

#[test]
fn other_alphabets_are_read_when_there_is_enough_to_go_by() {
    for (encoding, title) in [
        (WINDOWS_1251, "Передвиньте все ящики на отмеченные клетки"),
        (SHIFT_JIS, "すべての箱をゴールまで押してください"),
    ] {
        let text = ruleset_titled(title);
        assert_eq!(decode("file", &encoding.encode(&text).0).unwrap().text, text);
    }
}

#[test]
fn a_guess_is_reported_at_the_first_byte_that_is_not_utf_8() {
    let file = decode("file", b"caf\xc3\xa9\r\nsecond \xe9 line").unwrap();
    assert_eq!(guess_warning(&file).unwrap().span.unwrap().to_string(), "file:2:8");
}

#[test]
fn an_error_in_a_file_whose_encoding_was_guessed_says_so() {
    let error_in = |bytes| decode("file", bytes).unwrap().span_at(1, 1).error("no good").render(80);
    assert!(error_in(b"caf\xe9").contains("its encoding was guessed to be windows-1252"));
    assert!(!error_in(b"caf\xc3\xa9").contains("guessed"));
}

#[test]
fn what_cannot_be_read_is_refused_with_the_cause() {
    let unmarked: Vec<u8> = "(title: \"x\")".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (bytes, cause) in [
        (&unmarked[..], "UTF-16 without a byte order mark"),
        (b"\x89PNG\r\n\x1a\n\0\0", "not a text file"),
        (b"\xef\xbb\xbfone\ncaf\xe9", "not valid UTF-8\n --> file:2:4"),
        (b"\xff\xfea\0\x00\xd8b\0", "not valid UTF-16LE\n --> file:1:2"),
    ] {
        let fault = decode("file", bytes).unwrap_err().render(80);
        assert!(fault.contains(cause), "{fault}");
    }
}
