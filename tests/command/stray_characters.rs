//! Curly quotes and no-break spaces, which come with text from a word processor or a web page.

use crate::workspace::Workspace;

#[test]
fn every_kind_of_ron_and_json_file_names_a_stray_character_at_its_location() {
    let ron = [("(format: 1,\n x: “a”)", "2:5", "curly quote `“`"), ("(format:\u{a0}1)", "1:9", "no-break space")];
    let json = [("{\n “lives”: 5}", "2:2", "curly quote `“`"), ("{\"lives\":\u{a0}5}", "1:10", "no-break space")];
    for (path, command) in [
        ("mine.json", "check waka --config mine.json"),
        ("m/resources/waka/config.json", "check waka --mod m"),
        ("m/mod.ron", "check waka --mod m"),
        ("m/rulesets/mine.ron", "check mine --mod m"),
        ("m/rulesets/waka.patch.ron", "check waka --mod m"),
        ("m/scripts/waka/tests/mine.ron", "test waka --mod m --only mine:"),
    ] {
        for (text, location, cause) in if path.ends_with(".ron") { ron } else { json } {
            Workspace::with(&[(path, text)]).run(command).says(1, &[cause, &format!("{path}:{location}")]);
        }
    }
}
