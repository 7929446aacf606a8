//! Inputs in a replay or a save.

use std::ops::Range;

use serde::{Deserialize, Serialize, Serializer, ser};

use crate::game::{InputLog, InputOrigin, parse_inputs};
use crate::limits;
use crate::pack::Rules;
use crate::source::{Diagnostic, TextFile};

#[derive(Clone, Debug, Deserialize)]
#[serde(transparent)]
pub struct StoredInputs {
    /// Of an input file.
    lines: Vec<String>,
    /// Then `read` would refuse them, so they are not written.
    #[serde(skip)]
    is_past_the_limit: bool,
}

impl StoredInputs {
    pub fn of(inputs: &InputLog, ticks: Range<u64>, rules: &Rules) -> StoredInputs {
        let words = inputs.words(ticks.start, ticks.end, rules);
        StoredInputs {
            lines: words.chunks(16).map(|line| line.join(" ")).collect(),
            is_past_the_limit: inputs.spans(ticks.start, ticks.end).count() > limits::INPUT_CHANGES,
        }
    }

    pub fn read(&self, rules: &Rules) -> Result<InputLog, Diagnostic> {
        parse_inputs(&TextFile::new("<recorded inputs>", self.lines.join("\n")), rules, InputOrigin::Recording)
    }
}

impl Serialize for StoredInputs {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.is_past_the_limit {
            let cause = format!("it is past the limit of {} changes of input in a game", limits::INPUT_CHANGES);
            return Err(ser::Error::custom(cause));
        }
        self.lines.serialize(serializer)
    }
}
