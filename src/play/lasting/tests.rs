//! Tests of the declaration, of each rule, and of the ledger by itself. `app/tests/progress/lasting/` plays on screen.

use serde_json::json;

use super::{LastingRun, Ledger, RunReport, RunStatus};
use crate::game::{CompiledGame, Game};
use crate::limits;
use crate::pack::LastingValues;
use crate::play::play::Play;
use crate::play::store::Fingerprint;
use crate::testing::{Scratch, inputs, load_from, load_report, play_words, start_toy, toy, variable};

/// A game with one lasting variable `v`, whose every press runs `statement`.
fn pack(declared: &str, rule: &str, statement: &str) -> Scratch {
    let patch = format!(r#"on_press: "press", variables: (v: {declared}), lasting: {{ "v": "{rule}" }}"#);
    toy("turns", "b.", &patch, &format!("fn decide(me, game) {{}}\nfn press(game) {{ {statement}; }}"))
}

fn compile(declared: &str, rule: &str) -> CompiledGame {
    load_from(&pack(declared, rule, "game.count += 1").load_options("toy"))
}

/// A run that has started from a ledger, and whose variable a test sets directly.
struct TestRun {
    run: LastingRun,
    game: Game,
}

impl TestRun {
    fn start(compiled: &CompiledGame, ledger: &Ledger, name: &str) -> TestRun {
        let compiled = compiled.starting_from(&ledger.values(&compiled.setup.rules.lasting));
        let run = LastingRun::new(Fingerprint::default(), name, ledger.clock());
        TestRun { run, game: Game::start(&compiled, 0).result.unwrap() }
    }

    fn with(&mut self, value: serde_json::Value) -> RunReport {
        let values: LastingValues = serde_json::from_value(json!({ "v": value })).unwrap();
        let id = self.game.rules().variable("v").unwrap();
        self.game.world_mut().set_value(id, values["v"].0.clone()).unwrap();
        self.run.report(&self.game)
    }
}

fn value_in(ledger: &Ledger, compiled: &CompiledGame) -> serde_json::Value {
    let stored: Ledger = serde_json::from_value(json!(ledger)).unwrap();
    json!(stored.values(&compiled.setup.rules.lasting)["v"])
}

/// Plays this many runs one after another, each of which adds 1 to a total.
fn earn(ledger: &mut Ledger, compiled: &CompiledGame, name: &str, runs: usize) {
    for number in 0..runs {
        let more = value_in(ledger, compiled).as_i64().unwrap() + 1;
        ledger.record(&TestRun::start(compiled, ledger, &format!("{name} {number}")).with(json!(more)));
    }
}

#[test]
fn each_rule_combines_two_games_that_started_from_the_same_values() {
    let cases = [
        ("10", "total", json!(13), json!(8), json!(11)),
        ("0", "total", json!(i64::MAX), json!(5), json!(i64::MAX)),
        ("0", "highest", json!(7), json!(4), json!(7)),
        ("0", "lowest", json!(40), json!(55), json!(40)),
        ("()", "lowest", json!(40), json!(null), json!(40)),
        ("false", "latest", json!(true), json!(false), json!(true)),
        (r#""red""#, "latest", json!("green"), json!("blue"), json!("blue")),
        (r#"["a"]"#, "set", json!(["c", "b", "c"]), json!(["a", "b", "d"]), json!(["a", "c", "b", "d"])),
        (r#"{ "x": 5 }"#, "total", json!({ "x": 6, "y": 1 }), json!({ "y": 2 }), json!({ "x": 1, "y": 3 })),
        (r#"{ "x": 0 }"#, "lowest", json!({ "x": 9, "y": 1 }), json!({ "y": 2 }), json!({ "x": 9, "y": 1 })),
        ("{}", "highest", json!({ "1": 3 }), json!({ "1": 2, "2": 1 }), json!({ "1": 3, "2": 1 })),
    ];
    for (declared, rule, first, second, expected) in cases {
        let (compiled, mut ledger) = (compile(declared, rule), Ledger::default());
        let [mut one, mut other] = ["one", "other"].map(|name| TestRun::start(&compiled, &ledger, name));
        for report in [one.with(first.clone()), other.with(second), one.with(first)] {
            ledger.record(&report);
        }
        assert_eq!(value_in(&ledger, &compiled), expected, "{rule} from {declared}");
    }
}

#[test]
fn old_runs_are_folded_and_then_cannot_count_again() {
    let (compiled, mut ledger) = (compile("0", "total"), Ledger::default());
    let mut first = TestRun::start(&compiled, &ledger, "first");
    ledger.record(&first.with(json!(100)));
    earn(&mut ledger, &compiled, "early", limits::MAX_LEDGER_RUNS - 1);
    assert_eq!(ledger.status_of(&first.with(json!(150))), RunStatus::Differs);
    let full_size = json!(ledger).to_string().len();
    earn(&mut ledger, &compiled, "late", 40);
    assert_eq!(ledger.status_of(&first.with(json!(150))), RunStatus::Closed);
    assert!(!ledger.record(&first.with(json!(150))));
    assert_eq!(value_in(&ledger, &compiled), json!(100 + limits::MAX_LEDGER_RUNS - 1 + 40));
    assert!(json!(ledger).to_string().len() < full_size + full_size / 20);

    let mut edited = json!(ledger);
    let extra = edited["runs"][0].clone();
    edited["runs"].as_array_mut().unwrap().push(extra);
    assert!(serde_json::from_value::<Ledger>(edited).is_err());
}

#[test]
fn a_set_that_many_games_add_to_stops_at_the_limit() {
    let (compiled, mut ledger) = (compile("[]", "set"), Ledger::default());
    for number in 0..40 {
        let items = Vec::from_iter(number * 1000..(number + 1) * 1000);
        ledger.record(&TestRun::start(&compiled, &Ledger::default(), &number.to_string()).with(json!(items)));
    }
    assert_eq!(value_in(&ledger, &compiled), json!(Vec::from_iter(0..limits::MAX_LASTING_ITEMS)));
}

#[test]
fn an_imported_ledger_counts_what_it_shares_with_this_one_once() {
    let compiled = compile("0", "total");
    let (mut here, mut unrelated) = (Ledger::default(), Ledger::default());
    earn(&mut here, &compiled, "shared", 3);
    let mut copy = here.clone();
    earn(&mut copy, &compiled, "there", limits::MAX_LEDGER_RUNS + 1);
    earn(&mut here, &compiled, "here", 2);
    earn(&mut unrelated, &compiled, "unrelated", 7);
    let mut small = here.clone();
    for other in [&unrelated, &here, &unrelated] {
        small.import(other.clone());
    }
    assert_eq!(value_in(&small, &compiled), json!(12));

    here.import(copy.clone());
    here.import(copy.clone());
    assert_eq!(value_in(&here, &compiled), json!(3 + limits::MAX_LEDGER_RUNS + 1 + 2));
    here.erase();
    here.import(unrelated);
    assert_eq!(value_in(&here, &compiled), json!(7));
}

#[test]
fn a_variable_with_another_rule_or_type_starts_afresh_until_the_edit_is_taken_back() {
    let (original, mut ledger) = (compile("0", "total"), Ledger::default());
    earn(&mut ledger, &original, "run", 2);
    assert_eq!(value_in(&ledger, &compile("50", "total")), json!(52));
    assert_eq!(value_in(&ledger, &compile("{}", "total")), json!({}));
    let highest = compile("0", "highest");
    ledger.record(&TestRun::start(&highest, &ledger, "later").with(json!(9)));
    assert_eq!([value_in(&ledger, &highest), value_in(&ledger, &original)], [json!(9), json!(2)]);
}

#[test]
fn a_wrong_declaration_gets_a_located_error() {
    let cases = [
        ("[]", "total", "`v` must be declared as a whole number, or a table of whole numbers"),
        ("0", "set", "for \"set\", `v` must be declared as a list"),
        ("0", "totl", "did you mean `total`"),
        (r#"{ "a": "b" }"#, "highest", "holds only a table of whole numbers"),
        ("(1, 2)", "latest", "cannot hold a cell"),
        (&format!("{:?}", vec![0; 1025]), "latest", "past the limit of 1024 items in a lasting variable"),
    ];
    for (declared, rule, expected) in cases {
        let report = load_report(&pack(declared, rule, "game.count += 1").load_options("toy"));
        assert!(report.contains(expected) && report.contains("toy.patch.ron:1:"), "{report}");
    }
    let many = Vec::from_iter((0..33).map(|number| format!(r#""v{number}": "total""#))).join(", ");
    for (entries, expected) in [(r#""cuont": "total""#, "did you mean `count`"), (&many, "past the limit of 32")] {
        let pack = toy("turns", "b.", &format!("lasting: {{ {entries} }}"), "fn decide(me, game) {}");
        let report = load_report(&pack.load_options("toy"));
        assert!(report.contains(expected), "{report}");
    }
}

#[test]
fn a_script_that_writes_what_cannot_last_gets_a_located_error() {
    let cases = [
        ("[]", "set", r#"game.v.push(game.first("b"))"#, "cannot hold an entity"),
        ("()", "latest", r#"game.v = #{ at: [game.first("b").cell] }"#, "cannot hold a cell"),
        ("0", "total", r#"game.v = "many""#, "holds only a whole number"),
        ("[]", "set", "for n in 0..1025 { game.v.push(n); }", "past the limit of 1024 items"),
    ];
    for (declared, rule, statement, expected) in cases {
        let mut play = start_toy(&pack(declared, rule, statement));
        let press = inputs("go", play.game().compiled()).input_after_tick(0);
        let error = play.advance(press).result.unwrap_err().render(120);
        assert!(error.contains(expected) && error.contains("toy.rhai:2:"), "{error}");
    }
}

#[test]
fn a_lasting_variable_keeps_its_value_on_the_next_board_and_a_replay_has_its_start() {
    let pack = pack("0", "total", "game.v += 1; game.count += 1; game.load_level(1)");
    let compiled = load_from(&pack.load_options("toy"));
    let start: LastingValues = serde_json::from_value(json!({ "v": 40, "gone": 1 })).unwrap();
    let mut play = Play::start(&compiled.starting_from(&start), 0).result.unwrap();
    play_words(&mut play, "go go");
    assert_eq!([variable(&play, "v"), variable(&play, "count")], ["42", "0"]);

    let mut playback = play.to_replay().play_back(&compiled).result.unwrap();
    while playback.step().result.unwrap() {}
    assert_eq!((playback.first_difference, playback.game.hash()), (None, play.game().hash()));
}
