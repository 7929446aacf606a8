//! What `solve` prints: a paragraph, a row of a table, or JSON.

use std::time::Duration;

use indicatif::HumanCount;
use serde_json::{Value as Json, json};

use crate::batch::LevelResult;
use crate::search::{SearchLimit, SearchResult, Verdict};
use crate::source::{Diagnostic, printable};

pub const TABLE_HEADING: &str = "level  result            turns    positions  seconds  title";
const WRAP_WIDTH: usize = 100;

pub fn result_json(result: &LevelResult) -> Json {
    let SearchResult { verdict, inputs, relied_on, progress, .. } = &result.answer;
    let mut line = json!({
        "result": "error",
        "level": result.level,
        "title": result.title,
        "states": progress.positions,
        "steps": progress.trials,
        "seconds": result.time.as_secs_f64(),
        "relied_on": relied_on,
    });
    match verdict {
        Verdict::Solved { is_shortest } => {
            line["result"] = json!("solved");
            line["shortest"] = json!(is_shortest);
        }
        Verdict::Unsolvable => line["result"] = json!("unsolvable"),
        Verdict::GaveUp(limit) => {
            line["result"] = json!("gave_up");
            line["limit"] = json!(limit.name());
        }
        Verdict::Failed(error) => line["error"] = json!(error.message),
    }
    if result.answer.has_path() {
        line["ticks"] = json!(inputs.ticks());
        line["inputs"] = json!(result.words);
    }
    line
}

pub fn unplayable_json(level: usize, error: &Diagnostic) -> Json {
    json!({ "result": "error", "level": level, "states": 0, "seconds": 0.0, "error": error.message })
}

pub fn result_paragraph(result: &LevelResult) -> String {
    let SearchResult { verdict, inputs, relied_on, progress, .. } = &result.answer;
    let turns = counted(inputs.ticks(), "turn");
    let mut lines = vec![match verdict {
        Verdict::Solved { is_shortest: true } => format!("solved in {turns}, the fewest possible:"),
        Verdict::Solved { .. } => format!("solved in {turns}; --shortest may find fewer:"),
        Verdict::Unsolvable => "unsolvable: no position that can be reached is a win".to_owned(),
        Verdict::GaveUp(SearchLimit::Time) => "gave up at the limit on time, which --seconds raises".to_owned(),
        Verdict::GaveUp(SearchLimit::Memory) => "gave up at the limit on memory, which --memory raises".to_owned(),
        Verdict::Failed(_) if inputs.ticks() == 0 => "a script fails at the start".to_owned(),
        Verdict::Failed(_) => format!("a script fails within {turns}:"),
    }];
    let options = textwrap::Options::new(WRAP_WIDTH).initial_indent("  ").subsequent_indent("  ").break_words(false);
    if !result.words.is_empty() {
        lines.push(textwrap::fill(&result.words, options));
    }
    if let (Verdict::Solved { is_shortest: true }, Some(par)) = (verdict, result.par_in_turns)
        && par < inputs.ticks() as i64
    {
        lines.push(format!("the level's par of {par} is lower, so nobody can earn three stars with this seed"));
    }
    if !relied_on.is_empty() {
        lines.push(format!("this relies on the pack's own pruning ({}); --unaided turns it off", relied_on.join(", ")));
    }
    lines.push(format!("{} in {:.2} s", counted(progress.positions, "position"), result.time.as_secs_f64()));
    lines.join("\n")
}

pub fn result_row(result: &LevelResult) -> String {
    let SearchResult { verdict, inputs, relied_on, progress, .. } = &result.answer;
    let word = match verdict {
        Verdict::Solved { is_shortest: true } => "shortest",
        Verdict::Solved { .. } => "solved",
        Verdict::Unsolvable => "unsolvable",
        Verdict::GaveUp(SearchLimit::Time) => "out of time",
        Verdict::GaveUp(SearchLimit::Memory) => "out of memory",
        Verdict::Failed(_) => "error",
    };
    let word = if relied_on.is_empty() { word.to_owned() } else { format!("{word}*") };
    let turns = if result.answer.has_path() { inputs.ticks().to_string() } else { String::new() };
    let positions = HumanCount(progress.positions).to_string();
    let (level, seconds, title) = (result.level, result.time.as_secs_f64(), printable(&result.title, 60));
    format!("{level:5}  {word:15} {turns:>7} {positions:>12} {seconds:8.2}  {title}").trim_end().to_owned()
}

pub fn unplayable_row(level: usize) -> String {
    format!("{level:5}  error")
}

#[derive(Default)]
pub struct SolveTotals {
    solved: u64,
    unsolvable: u64,
    given_up: u64,
    pub errors: u64,
    has_used_pruning: bool,
}

impl SolveTotals {
    pub fn add(&mut self, result: &Result<LevelResult, Diagnostic>) {
        self.has_used_pruning |= result.as_ref().is_ok_and(|result| !result.answer.relied_on.is_empty());
        match result.as_ref().map(|result| &result.answer.verdict) {
            Ok(Verdict::Solved { .. }) => self.solved += 1,
            Ok(Verdict::Unsolvable) => self.unsolvable += 1,
            Ok(Verdict::GaveUp(_)) => self.given_up += 1,
            Ok(Verdict::Failed(_)) | Err(_) => self.errors += 1,
        }
    }

    pub fn summary(&self, time: Duration) -> String {
        let levels = counted(self.solved + self.unsolvable + self.given_up + self.errors, "level");
        let mut text = format!("{} of {levels} solved in {:.1} s", HumanCount(self.solved), time.as_secs_f64());
        let others = [(self.unsolvable, "unsolvable"), (self.given_up, "given up"), (self.errors, "with an error")];
        for (count, words) in others.into_iter().filter(|&(count, _)| count > 0) {
            text += &format!(", {} {words}", HumanCount(count));
        }
        if self.has_used_pruning {
            text += "\n* relies on the pack's own pruning; --unaided turns it off";
        }
        text
    }
}

fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", HumanCount(count), if count == 1 { "" } else { "s" })
}
