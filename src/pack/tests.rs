//! Tests that packs load however their files were saved, and that errors give a location and a cause.

use std::path::Path;
use std::sync::Arc;

use proptest::prelude::*;

use super::assets::load_sounds;
use super::audio::SAMPLE_RATE;
use super::gameplay::{SettingType, SettingValue};
use super::load::PackFiles;
use super::looks::{TemplatePart, escape_braces, split_placeholders};
use super::maps::{Collection, Map};
use super::ruleset::Rules;
use super::setup::{Choices, MapChoice};
use crate::play::LoadOptions;
use crate::source::{Node, Report, TextFile, decode_text};
use crate::testing::{Scratch, bundled, load, load_from, load_report, seeded, toy};
use crate::world::KindId;

/// Generates `text` as different editors and systems would save it, with various encodings, line ends and padding.
fn saved_as(text: &str) -> impl Strategy<Value = Vec<u8>> + use<> {
    let lines: Vec<String> = text.lines().map(str::to_owned).collect();
    let ends = prop::collection::vec(prop::sample::select(vec!["\n", "\r\n", "  \n", "\t\r\n"]), lines.len());
    (ends, 0..3usize, 0..3usize, 0..5).prop_map(move |(ends, before, after, encoding)| {
        let body: String = lines.iter().zip(ends).map(|(line, end)| format!("{line}{end}")).collect();
        let text = format!("{}{}{}", "\r\n".repeat(before), body.trim_end(), " \n".repeat(after));
        let marked = format!("\u{feff}{text}");
        match encoding {
            0 => text.into_bytes(),
            1 => marked.into_bytes(),
            2 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            3 => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            _ => text.replace("\r\n", "\n").replace('\n', "\r").into_bytes(),
        }
    })
}

fn read_map(ruleset: &Rules, source: &Arc<TextFile>, level: usize) -> Result<Map, String> {
    let mut report = Report::default();
    let collection = Collection::read(source, &ruleset.map).map_err(|error| error.render(120))?;
    collection.map(level, (false, false), &mut report).map_err(|_| report.to_string())
}

fn rules(name: &str) -> Rules {
    Rules::load(&PackFiles::bundled(), name, None, &mut Report::default()).unwrap()
}

/// Loads waka with `bytes` as the sound of its start. Returns that sound and the warnings.
fn load_start_sound(file: &str, bytes: &[u8]) -> (Vec<f32>, String) {
    let patch = format!(r#"(events: {{ "start": (sound: "{file}") }})"#);
    let scratch = Scratch::with(&[("rulesets/waka.patch.ron", &patch)]);
    scratch.write(&format!("resources/{file}"), bytes);
    let setup = load_from(&scratch.load_options("waka")).setup.clone();
    let mut report = Report::default();
    let sound = load_sounds(&setup.files, &setup.rules, &mut report).unwrap()[0].clone().unwrap().samples().collect();
    (sound, report.to_string())
}

fn cells(map: &Map, rules: &Rules) -> Vec<Vec<KindId>> {
    map.contents(&rules.map).map(|(_, kinds)| kinds.to_vec()).collect()
}

const MAZE: &str = "611115\n2p7g72\n411113";
const CONFIG: &str =
    "{\n\"map\": \"maps\\\\small.txt\",\n\"lives\": 2.0,\n\"speed\": \"2\",\n\"modeLengths\": [1, \"0\", 3.0]\n}";

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn a_config_and_its_map_read_the_same_however_they_were_saved(
        config in saved_as(CONFIG), map in saved_as(&MAZE.to_uppercase()),
    ) {
        let scratch = Scratch::with(&[]);
        scratch.write("maps/small.txt", map);
        let choices = Choices { config: Some(scratch.write("config.json", config)), ..Choices::default() };
        let setup = load_from(&LoadOptions { choices, ..bundled("waka") }).setup.clone();
        let settings: Vec<String> = setup.named_settings().map(|(name, value)| format!("{name}={value}")).collect();
        prop_assert_eq!(settings, ["lives=2", "speed=2", "modeLengths=[1, 0, 3]"]);
        let plain = read_map(&setup.rules, &TextFile::new("plain", MAZE), 1).unwrap();
        prop_assert_eq!(cells(setup.map.as_ref().unwrap(), &setup.rules), cells(&plain, &setup.rules));
    }

    #[test]
    fn a_ruleset_and_script_read_the_same_however_they_were_saved(
        ruleset in saved_as("// A game\n(\nextends: \"waka\", // its parent\ntitle: \"Caf\u{e9}\",\n)"),
        script in saved_as("// Home\nfn target(me, game) {\n me.home\n}"),
    ) {
        let scratch = Scratch::with(&[]);
        scratch.write("rulesets/mine.ron", ruleset);
        scratch.write("scripts/mine/ghost.rhai", script);
        let compiled = load_from(&scratch.load_options("mine"));
        prop_assert_eq!(&compiled.setup.rules.title, "Caf\u{e9}");
        let span = compiled.function_span("target", 2).unwrap();
        prop_assert!(Path::new(&span.file.name).ends_with("scripts/mine/ghost.rhai"));
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn any_map_loads_or_gives_an_error_that_names_its_file(
        text in "([#@$.* 0-7pg|()_;\t-]|\n|Title: x|Comment:|\\PC){0,80}", level in 1usize..3,
    ) {
        for rules in ["waka", "sokoban"].map(rules) {
            match read_map(&rules, &TextFile::new("any.txt", &*text), level) {
                Ok(map) => for (cell, _) in map.contents(&rules.map) {
                    prop_assert!(map.span_of(cell).to_string().starts_with("any.txt:"));
                },
                Err(report) => prop_assert!(report.starts_with("error") && report.contains("any.txt"), "{}", report),
            }
        }
    }

    #[test]
    fn any_text_survives_escaping_its_braces(text in "[{}aé]{0,12}") {
        prop_assert_eq!(split_placeholders(&escape_braces(&text)), Ok(vec![TemplatePart::Text(text)]));
    }

    #[test]
    fn any_setting_is_in_range_or_gives_an_error_that_names_it(
        value in "(-?[0-9]{1,22}|[.eE\",\\[\\]{} ]|null|true|\\PC){0,6}",
    ) {
        for setting in &rules("waka").settings {
            match (setting.parse_value(&Node::from_argument("--set", &value)), &setting.allowed) {
                (Ok(SettingValue::Number(number)), SettingType::Number(range)) => prop_assert!(range.contains(&number)),
                (Ok(SettingValue::Numbers(numbers)), SettingType::Numbers(range)) => {
                    prop_assert!(numbers.iter().all(|number| range.contains(number)));
                }
                (result, _) => prop_assert!(result.unwrap_err().render(80).contains(&setting.name)),
            }
        }
    }

    #[test]
    fn any_edit_of_a_ruleset_loads_or_gives_errors_that_name_its_file(
        start in 0usize..4000, cut in 0usize..12, new in "([(){}\\[\\],:\"]|None|-1|1e99|\\PC){0,3}",
    ) {
        let mut text = include_str!("../../rulesets/waka.ron").to_owned();
        text.replace_range(start..start + cut, &new);
        let mut report = Report::default();
        if Rules::load(&PackFiles::bundled(), "waka", Some(&TextFile::new("edited.ron", text)), &mut report).is_err() {
            prop_assert!(report.errors().all(|error| error.render(60).contains("edited.ron:")), "{}", report);
        }
    }
}

#[test]
fn collections_are_read_as_they_are_published() {
    let rules = rules("sokoban");
    let level = "#####\n#@$.#\n#####";
    let plain = cells(&read_map(&rules, &TextFile::new("plain", level), 1).unwrap(), &rules);
    let other = "####\n#+*$#\n####";
    for (text, title) in [
        (format!("; 1\n\n{other}\n\n; 2\n\n{level}\n"), "2"),
        (format!("My set\nAuthor: A\n\n{other}\nTitle: One\n\n{level}\nTitle: Two\nAuthor: A\n\nSolution\nR\n"), "Two"),
        (format!("Level 1\n{other}\nLevel 2\n{level}"), "Level 2"),
        (format!("##########\n# My set #\n##########\n\n{other}\nComment:\n#@#\nComment-End:\n\n#2\n{level}"), "#2"),
        (format!("{other}\n\n-----\n\n'Packed'\n5#|#@$.#|2(2#)#"), "Packed"),
        (format!("{other}\n\n#####   Level two\n#@$.#\n#####"), ""),
        (format!("{other}\n\u{c}{level}"), ""),
        (format!("{other}\n* * *\n{level}"), ""),
        (format!("{other}\n\n##### ; top\n#@$.#\n#####"), ""),
    ] {
        let map = read_map(&rules, &TextFile::new("set.sok", &*text), 2).unwrap();
        assert_eq!((map.level_count, map.title.as_str(), cells(&map, &rules)), (2, title, plain.clone()), "{text}");
    }
    let rounded = read_map(&rules, &TextFile::new("set.sok", " ***\n*   *\n#@$.#\n*   *\n ***"), 1).unwrap();
    assert_eq!(rounded.grid_size.height, 5);
    let broken = [("#####\n#@x.#\n#####", "set.sok:2:3"), ("\t###\n#@#", "`\\t`"), ("#@99999999#", "board size limit")];
    for (text, cause) in broken {
        assert!(read_map(&rules, &TextFile::new("set.sok", text), 1).unwrap_err().contains(cause), "{text}");
    }
}

#[test]
fn later_sources_of_a_setting_win() {
    let scratch = Scratch::with(&[
        ("resources/waka/config.json", r#"{"lives": 4}"#),
        ("mine.json", r#"{"lives": 6, "map": null}"#),
    ]);
    let lives = |options: &LoadOptions| load_from(options).setup.settings[0].value.to_string();
    let mut options = scratch.load_options("waka");
    assert_eq!(lives(&options), "4");
    let above = Scratch::with(&[("rulesets/waka.patch.ron", r#"(settings: { "lives": (default: 5) })"#)]);
    options.mods.push(above.path().to_owned());
    assert_eq!(lives(&options), "5");
    options.choices.config = Some(scratch.path().join("mine.json"));
    assert_eq!(lives(&options), "6");
    options.choices.choose("lives", "7");
    assert_eq!(lives(&options), "7");
}

#[test]
fn a_patch_adds_changes_reorders_and_removes_by_name() {
    let patch = r#"kinds: { "c": (like: "a", before: "a", decide: None), "ice": None }, map: (legend: { "~": None })"#;
    let rules = load_from(&toy("turns", "a", patch, "fn decide(me, game) {}").load_options("toy")).setup.rules.clone();
    let kinds: Vec<_> = rules.kinds.iter().map(|(_, kind)| (kind.name.as_str(), kind.decide.is_some())).collect();
    assert_eq!(kinds, [("wall", false), ("c", false), ("a", true), ("b", false)]);
    assert_eq!(rules.kinds.group("a").unwrap().iter().count(), 2);
}

#[test]
fn an_invalid_ruleset_is_rejected_with_location_and_cause() {
    for (patch, expected) in [
        (r#"clok: "turns""#, "unknown field `clok`; did you mean `clock`?\n --> "),
        ("variables: (won: True)", "write `true` in lower case"),
        ("clock: turns", "a name needs quotes here"),
        ("variables: { 1: 2 }", "expected a name in quotes\n"),
        ("players: 1..3", "expected a number, text, true, false, None, a list or a table\n"),
        ("format: 0", "expected a whole number of 1 or more, found 0"),
        ("variables: (n: 1.5)", "expected a whole number, found 1.5"),
        ("variables: (n: 99999999999999999999999)", "expected a whole number of up to 18 plain digits, found 1e23"),
        ("players: -99999999999999999999999", "expected a whole number from 1 to 4, found -1e23"),
        (r#"actions: { "go": (keys: "Joystick") }"#, "unknown key `Joystick`"),
        (r#"actions: { "go": (pointer: "darg") }"#, "did you mean `drag`"),
        (r#"actions: { "go": (repeat: (every: 0)) }"#, "toy.patch.ron:1:"),
        ("cell_variables: (heat: [1])", "all that a cell variable can hold"),
        ("variables: (bag: [1.5])", "a whole number"),
        (r#"hud: { "p": (plot: { "wall": "red" }) }"#, "write `count:wall`"),
        (r#"window: (backdrop: (tint: "{cuont}"))"#, "did you mean `count`"),
        (r#"kinds: { "wall": (look: (trail: (along: "log"))) }"#, "only an entity can have a trail"),
        ("format: 2", "needs a newer Gridling"),
        (r#"extends: "waka""#, "a patch cannot change"),
        (r#"kinds: { "a": (like: "b"), "b": (like: "a") }"#, "cycle"),
        (r#"kinds: { "a": (speed: 17) }"#, "expected a number from 0 to 16, found 17"),
        (r#"hud: { "x": (text: "{cuont}") }"#, "did you mean `count`?"),
        (r#"hud: { "x": (from: "decide") }"#, "wrong number of parameters (2); expected `fn decide(game)`"),
        (r#"kinds: { "wal": (tile: true) }"#, "needs a `layer`, or a kind that it is `like`; did you mean `wall`?"),
        (r#"kinds: { "a": (on_contact: { "ice": "decide" }) }"#, "`ice` is a tile, and only entities can touch"),
        (r#"kinds: { "a": (look: (text: "{m}")) }"#, "unknown variable `m`"),
        (r#"kinds: { "a": (look: (text: "}n{")) }"#, "a `{` in this text has no `}`; to show a brace, write `{{`"),
        (r#"actions: { "go": (keys: "Spcae") }"#, "did you mean `Space`?"),
        (r#"title: "a", title: "b""#, "`title` is given twice"),
    ] {
        let report = load_report(&toy("turns", "a", patch, "fn decide(me, game) {}").load_options("toy"));
        assert!(report.contains(expected) && report.contains("toy.patch.ron:1:"), "{patch}:\n{report}");
    }
}

#[test]
fn an_ogg_file_decodes_to_its_tone() {
    let (sound, _) = load_start_sound("tone.ogg", include_bytes!("../../tests/fixtures/tone.ogg"));
    let tenth = &sound[SAMPLE_RATE / 20..][..SAMPLE_RATE / 10];
    let cycles = tenth.windows(2).filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0).count();
    let peak = tenth.iter().copied().fold(0.0, f32::max);
    assert!((43..=45).contains(&cycles) && (0.45..0.55).contains(&peak), "{cycles} cycles, peak {peak}");
}

#[test]
fn a_truncated_wav_file_gives_a_warning() {
    let wav = |declared_bytes: u32, bytes: usize| {
        let format = [16, 0x0001_0001, 8_000, 8_000, 0x0008_0001_u32].map(u32::to_le_bytes).concat();
        let size = declared_bytes.saturating_add(36).to_le_bytes();
        [b"RIFF", &size[..], b"WAVEfmt ", &format, b"data", &declared_bytes.to_le_bytes(), &vec![200; bytes]].concat()
    };
    let load = |bytes: Vec<u8>| load_start_sound("a.wav", &bytes);
    let (sound, report) = load(wav(160_000, 160_000));
    assert_eq!((sound.len(), report), (20 * SAMPLE_RATE, String::new()));
    // A program that writes to a pipe cannot know the length.
    assert_eq!(load(wav(u32::MAX, 8_000)).1, "");
    for bytes in [0, 4_000, 15_998] {
        let (_, report) = load(wav(16_000, bytes));
        assert!(report.starts_with("warning") && report.contains("a.wav is cut short"), "{report}");
    }
}

#[test]
fn doubled_braces_are_text_and_a_lone_closing_one_stays() {
    let text = |text: &str| TemplatePart::Text(text.to_owned());
    let score = || TemplatePart::Placeholder("score".to_owned());
    assert_eq!(split_placeholders("{{3}} }}"), Ok(vec![text("{3} }}")]));
    assert_eq!(split_placeholders("{{{score}}}"), Ok(vec![text("{"), score(), text("}")]));
    assert_eq!(split_placeholders("{score}}}"), Ok(vec![text(""), score(), text("}}")]));
}

#[test]
fn every_bundled_game_has_sounds_that_can_be_heard() {
    for name in PackFiles::bundled().rulesets() {
        let setup = load(&name).setup.clone();
        let sounds = load_sounds(&setup.files, &setup.rules, &mut Report::default()).unwrap();
        let audible = sounds.iter().flatten().filter(|sound| sound.samples().any(|sample| sample.abs() > 0.03));
        assert!(audible.count() >= 4, "{name}");
    }
}

#[test]
fn a_windows_1252_map_is_read_in_the_legends_characters() {
    let map = "§§§§§§§§§§§§\n§aööööää¤¤¤§\n§°°°¶¶¶ÞÞÞÞ§\n§§§§§§§§§§§§\n";
    let legend = "§öä¤°¶Þ".chars().map(|glyph| format!("\"{glyph}\": \"wall\",")).collect::<String>();
    let scratch = toy("turns", "a", &format!("map: (legend: {{ {legend} }})"), "fn decide(me, game) {}");
    let bytes = encoding_rs::WINDOWS_1252.encode(map).0;
    assert_ne!(decode_text("map", &bytes).unwrap().text, map, "the guess alone gets this map wrong");
    let path = scratch.write("map.txt", bytes).display().to_string();
    let options = scratch.load_options("toy").with_map(MapChoice::Path(path));
    assert_eq!(load_from(&options).setup.map_lines().unwrap(), map.lines().collect::<Vec<_>>());
}

#[test]
fn a_collection_of_levels_keeps_its_titles_in_another_alphabet() {
    let title = "Передвиньте все ящики на отмеченные клетки";
    let scratch = Scratch::with(&[]);
    let text = format!("{title}\n#####\n#@$.#\n#####\n");
    let path = scratch.write("set.sok", encoding_rs::WINDOWS_1251.encode(&text).0);
    let options = bundled("sokoban").with_map(MapChoice::Path(path.display().to_string()));
    assert_eq!(load_from(&options).setup.map.as_ref().unwrap().title, title);
}

#[test]
fn levels_are_joined_only_by_a_carry_in_their_own_layer_or_above() {
    let (levels, carry) = ("(map: (levels: ()))", r#"(carry: ["score"])"#);
    let both = r#"(map: (levels: ()), carry: ["score"])"#;
    let cases = [(&[levels][..], false), (&[carry, levels], false), (&[levels, carry], true), (&[both], true)];
    for (patches, is_joined) in cases {
        let mods: Vec<_> = patches.iter().map(|patch| Scratch::with(&[("rulesets/waka.patch.ron", patch)])).collect();
        for game in ["waka", "waka-plus"] {
            let mods = mods.iter().map(|scratch| scratch.path().to_owned()).collect();
            let rules = &load_from(&LoadOptions { mods, ..bundled(game) }).setup.rules;
            assert_eq!(rules.carry.joins_collection, is_joined, "{game}: {patches:?}");
        }
    }
}

#[test]
fn a_list_of_maps_beside_levels_is_an_error_only_if_its_author_knew_of_them() {
    let lists = Scratch::with(&[("rulesets/waka.patch.ron", r#"(maps: { "two": ["classic", "vault"] })"#)]);
    let copy = include_str!("../../rulesets/waka.ron").replace("    map: (", "    map: (levels: (),");
    for (path, text) in [("rulesets/waka.patch.ron", "(map: (levels: ()))"), ("rulesets/waka.ron", &copy)] {
        let levels = Scratch::with(&[(path, text), ("mod.ron", r#"(name: "levels")"#)]);
        let mut options = levels.load_options("waka-plus");
        assert_eq!(load_from(&options).setup.rules.starting_maps(), ["classic", "garden", "vault", "arcade"]);
        options.mods.push(lists.path().to_owned());
        lists.write("mod.ron", r#"(needs: "levels")"#);
        assert!(load_report(&options).contains("a list of maps cannot be used with `map.levels`"), "{path}");
    }
}
