//! A game's inputs and its state, in the form in which replays and saves store them.

use std::io::Write;
use std::ops::Range;
use std::sync::Arc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
use serde_json::Value;

use crate::game::{InputLog, InputOrigin, Snapshot, parse_inputs};
use crate::limits;
use crate::pack::Rules;
use crate::play::store::count_values;
use crate::source::{Diagnostic, TextFile, read_limited};
use crate::world::State;

/// With more entities, entity variables and runs of tiles than this, a state is packed.
const MAX_PLAIN_ITEMS: usize = 20_000;

/// Inputs as the lines of an input file.
#[derive(Clone, Debug, Deserialize)]
#[serde(transparent)]
pub struct StoredInputs {
    lines: Vec<String>,
    /// Whether there are too many inputs for `read` to accept. Serialising then fails, so that no such file is written.
    #[serde(skip)]
    is_past_the_limit: bool,
}

impl StoredInputs {
    pub fn of(inputs: &InputLog, ticks: Range<u64>, rules: &Rules) -> StoredInputs {
        let words = inputs.words(ticks.start, ticks.end, rules);
        StoredInputs {
            lines: words.chunks(16).map(|line| line.join(" ")).collect(),
            is_past_the_limit: inputs.spans(ticks.start, ticks.end).count() > limits::MAX_INPUT_CHANGES,
        }
    }

    pub fn read(&self, rules: &Rules) -> Result<InputLog, Diagnostic> {
        parse_inputs(&TextFile::new("<recorded inputs>", self.lines.join("\n")), rules, InputOrigin::Recording)
    }
}

impl Serialize for StoredInputs {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.is_past_the_limit {
            let cause = format!("it is past the limit of {} changes of input in a game", limits::MAX_INPUT_CHANGES);
            return Err(ser::Error::custom(cause));
        }
        self.lines.serialize(serializer)
    }
}

/// A snapshot that can be serialised, and is cheap to clone. A large one is compressed into one string. As plain JSON
/// it would be past the limits on stored files, which keep a stranger's replay from using up the memory.
#[derive(Clone, Debug)]
pub struct StoredState(Arc<Snapshot>);

impl StoredState {
    pub fn of(state: &State, rules: &Rules) -> StoredState {
        StoredState(Arc::new(Snapshot::of(state, rules)))
    }

    pub fn snapshot(&self) -> &Snapshot {
        &self.0
    }

    pub fn tick(&self) -> u64 {
        self.0.tick
    }
}

impl Serialize for StoredState {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0.item_count() <= MAX_PLAIN_ITEMS {
            return self.0.serialize(serializer);
        }
        serializer.serialize_str(&pack(&self.0).map_err(ser::Error::custom)?)
    }
}

impl<'de> Deserialize<'de> for StoredState {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<StoredState, D::Error> {
        let snapshot = match Value::deserialize(deserializer)? {
            Value::String(packed) => unpack(&packed),
            plain => serde_json::from_value(plain).map_err(Into::into),
        };
        snapshot.map(|snapshot| StoredState(Arc::new(snapshot))).map_err(de::Error::custom)
    }
}

type PackError = Box<dyn std::error::Error>;

fn pack(snapshot: &Snapshot) -> Result<String, PackError> {
    let json = serde_json::to_vec(snapshot)?;
    check_size(&json)?;
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(&json)?;
    Ok(BASE64_STANDARD.encode(encoder.finish()?))
}

fn unpack(packed: &str) -> Result<Snapshot, PackError> {
    let json = read_limited(GzDecoder::new(&*BASE64_STANDARD.decode(packed)?), limits::MAX_PACKED_STATE_BYTES)?;
    check_size(&json)?;
    Ok(serde_json::from_slice(&json)?)
}

fn check_size(json: &[u8]) -> Result<(), String> {
    if json.len() > limits::MAX_PACKED_STATE_BYTES || count_values(json) > limits::MAX_PACKED_STATE_VALUES {
        let (mebibytes, values) = (limits::MAX_PACKED_STATE_BYTES / limits::MIB, limits::MAX_PACKED_STATE_VALUES);
        return Err(format!("its state is past the limit of {mebibytes} MiB or {values} values"));
    }
    Ok(())
}
