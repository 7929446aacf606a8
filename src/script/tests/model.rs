//! Generated scripts give the values that a model in Rust gives.
//!
//! The compiler and the interpreter share the passes that prepare a script, so comparing those two cannot find a bug in
//! such a pass. Here each fragment of a script comes with a Rust closure that does the same without Rhai.

use std::rc::Rc;

use crate::play::{LoadOptions, Play};
use crate::source::Report;
use crate::testing::{toy, variable};
use crate::world::Random;

/// The game's `count`, `xs` and the `hp` of each of its `records`, and the script's local `k`.
#[derive(Clone, Debug, PartialEq)]
struct ModelState {
    count: i64,
    xs: Vec<i64>,
    hps: Vec<i64>,
    k: i64,
}

/// What a fragment of script does, in Rust. It returns the fragment's value, or `None` for an overflow.
type Meaning = Rc<dyn Fn(&mut ModelState) -> Option<i64>>;

/// An expression or statement of a script, with its meaning in the model.
struct Fragment {
    text: String,
    /// The precedence of the fragment's outermost operator, as the Rhai book lists them.
    precedence: u8,
    meaning: Meaning,
}

const ATOM: u8 = u8::MAX;
const POWER: u8 = 190;

type Operator = (&'static str, u8, fn(i64, i64) -> Option<i64>);

const OPERATORS: [Operator; 6] = [
    ("|", 30, |a, b| Some(a | b)),
    ("^", 30, |a, b| Some(a ^ b)),
    ("&", 60, |a, b| Some(a & b)),
    ("+", 150, i64::checked_add),
    ("-", 150, i64::checked_sub),
    ("*", 180, i64::checked_mul),
];

fn atom(text: impl Into<String>, meaning: impl Fn(&mut ModelState) -> Option<i64> + 'static) -> Fragment {
    Fragment { text: text.into(), precedence: ATOM, meaning: Rc::new(meaning) }
}

/// A statement that changes the state with the value of `operand`.
fn change(text: String, operand: Fragment, apply: fn(&mut ModelState, i64)) -> Fragment {
    atom(text, move |state| {
        let value = (operand.meaning)(state)?;
        apply(state, value);
        Some(0)
    })
}

impl Fragment {
    /// The text as an operand of an operator with this precedence, in brackets only if it needs them.
    fn within(&self, precedence: u8) -> String {
        if self.precedence < precedence { format!("({})", self.text) } else { self.text.clone() }
    }
}

struct FragmentGenerator {
    random: Random,
    /// Whether the script has a write that Rhai would lose. In the model it takes effect.
    changes_a_copy: bool,
}

impl FragmentGenerator {
    fn leaf(&mut self) -> Fragment {
        let number = self.random.below(5) as i64;
        match self.random.below(7) {
            0 => atom("k", |state| Some(state.k)),
            1 => atom("game.count", |state| Some(state.count)),
            2 => atom("game.xs.len", |state| Some(state.xs.len() as i64)),
            3 => atom("(game.xs.pop()?.abs() ?? 0)", |state| state.xs.pop().unwrap_or(0).checked_abs()),
            4 => atom("(game.records.pop()?.hp ?? 9)", |state| Some(state.hps.pop().unwrap_or(9))),
            _ => atom(number.to_string(), move |_| Some(number)),
        }
    }

    fn expression(&mut self, depth: usize) -> Fragment {
        if depth == 0 {
            return self.leaf();
        }
        let [a, b, c] = [(); 3].map(|()| self.expression(depth - 1));
        let (first, second, third) = (a.meaning.clone(), b.meaning.clone(), c.meaning.clone());
        match self.random.below(8) {
            0 | 1 => {
                let (symbol, precedence, apply) = OPERATORS[self.random.below(OPERATORS.len() as u64) as usize];
                let text = format!("{} {symbol} {}", a.within(precedence), b.within(precedence + 1));
                Fragment { precedence, ..atom(text, move |state| apply(first(state)?, second(state)?)) }
            }
            2 => {
                let text = format!("{} ** 2", a.within(POWER + 1));
                Fragment { precedence: POWER, ..atom(text, move |state| first(state)?.checked_pow(2)) }
            }
            3 => {
                let text = format!("(switch {} {{ 0 | 1 => {}, 2..5 => {}, _ => 7 }})", a.text, b.text, c.text);
                atom(text, move |state| match first(state)? {
                    0 | 1 => second(state),
                    2..5 => third(state),
                    _ => Some(7),
                })
            }
            4 => {
                let text = format!("(if ({}) > 2 {{ {} }} else {{ {} }})", a.text, b.text, c.text);
                atom(text, move |state| if first(state)? > 2 { second(state) } else { third(state) })
            }
            5 => {
                let statement = self.statement(depth - 1);
                let text = format!("({{ {} {} }})", statement.text, a.text);
                atom(text, move |state| (statement.meaning)(state).and_then(|_| first(state)))
            }
            _ => self.wrapped(&a),
        }
    }

    /// Puts an expression inside a loop, closure or other construct that passes its value on unchanged.
    fn wrapped(&mut self, inner: &Fragment) -> Fragment {
        const WRAPPERS: [&str; 11] = [
            "(loop { break @; })",
            "(for i in 0..3 { if i == 1 { break @; } })",
            "(while true { break @; })",
            "(do { break @; } while true)",
            "[1, @][1]",
            "#{ v: @ }.v",
            "parse_int(`${@}`)",
            "same(@)",
            "[0].map(|n| @)[0]",
            "[0].map(|n| { return @; })[0]",
            "(() ?? (@))",
        ];
        let wrapper = WRAPPERS[self.random.below(WRAPPERS.len() as u64) as usize];
        Fragment { text: wrapper.replace('@', &inner.text), precedence: ATOM, meaning: inner.meaning.clone() }
    }

    fn statement(&mut self, depth: usize) -> Fragment {
        let operand = self.expression(depth);
        let value = operand.text.clone();
        match self.random.below(if depth == MAX_DEPTH { 8 } else { 7 }) {
            0 => change(format!("k = {value};"), operand, |state, value| state.k = value),
            1 => atom(format!("k **= {} & 1 | 2;", operand.within(60)), move |state| {
                let exponent = (operand.meaning)(state)? & 1 | 2;
                state.k = state.k.checked_pow(exponent as u32)?;
                Some(0)
            }),
            2 | 3 => atom(format!("game.count += {value};"), move |state| {
                state.count = (operand.meaning)(state)?.checked_add(state.count)?;
                Some(0)
            }),
            4 => change(format!("game.xs.push({value});"), operand, |state, value| state.xs.push(value)),
            5 => change(format!("game.records.push(#{{ hp: {value} }});"), operand, |state, hp| state.hps.push(hp)),
            6 => atom("game.records.for_each(|| this.hp &= 6);", |state| {
                state.hps.iter_mut().for_each(|hp| *hp &= 6);
                Some(0)
            }),
            _ => self.change_of_a_copy(),
        }
    }

    fn change_of_a_copy(&mut self) -> Fragment {
        const STATEMENTS: [&str; 5] = [
            "(if k != 0 { game.xs } else { game.xs }).push(1);",
            "{ let xs = game.xs; xs.push(1); }",
            "push(game.xs, 1);",
            "same(game.xs).push(1);",
            "game.xs = game.xs.push(1);",
        ];
        self.changes_a_copy = true;
        let text = STATEMENTS[self.random.below(STATEMENTS.len() as u64) as usize];
        change(text.to_owned(), atom("1", |_| Some(1)), |state, value| state.xs.push(value))
    }
}

const MAX_DEPTH: usize = 3;

#[test]
fn generated_scripts_give_what_an_independent_model_gives_or_are_refused() {
    let declared = r#"variables: (xs: [3, 1, 2], records: [{ "hp": 2 }, { "hp": 5 }])"#;
    let mut compared = 0;
    for seed in 0..300 {
        let mut generator = FragmentGenerator { random: Random::new(seed), changes_a_copy: false };
        let statements = [(); 3].map(|()| generator.statement(MAX_DEPTH));
        let mut state = ModelState { count: 0, xs: vec![3, 1, 2], hps: vec![2, 5], k: 2 };
        let is_in_range = statements.iter().all(|statement| (statement.meaning)(&mut state).is_some());
        let body = statements.map(|statement| statement.text).join("\n");
        let script = format!(
            "fn decide(me, game) {{}} fn same(value) {{ value }}
             fn start(game) {{ let k = 2;\n{body}\ngame.log = `${{[k, game.count, game.xs, game.records.map(|it| it.hp)]}}`; }}"
        );
        let scratch = toy("turns", "a", declared, &script);
        for interpret in [false, true] {
            let mut report = Report::default();
            let Ok(compiled) = LoadOptions { interpret, ..scratch.load_options("toy") }.load(&mut report) else {
                let is_rightly_refused = generator.changes_a_copy && report.to_string().contains("change");
                assert!(is_rightly_refused, "seed {seed}: {report}\n{body}");
                continue;
            };
            let expected = format!("[{}, {}, {:?}, {:?}]", state.k, state.count, state.xs, state.hps);
            match Play::start(&compiled, 0).result.map_err(|error| error.message) {
                Ok(play) => assert_eq!((variable(&play, "log"), is_in_range), (expected, true), "seed {seed}:\n{body}"),
                Err(message) => assert!(!is_in_range && message.contains("overflow"), "seed {seed}: {message}\n{body}"),
            }
            compared += 1;
        }
    }
    assert!(compared > 300, "only {compared} runs were compared");
}
