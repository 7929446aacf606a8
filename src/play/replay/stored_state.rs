//! A game's state in a replay or a save.
//!
//! A large one is packed into a single text. As plain JSON, the states of the largest games would be past the limits on
//! stored files, which keep a stranger's replay from using up the memory.

use std::io::Write;
use std::sync::Arc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
use serde_json::Value;

use crate::game::Snapshot;
use crate::limits;
use crate::pack::Rules;
use crate::play::store::count_values;
use crate::source::read_limited;
use crate::world::State;

/// With more entities, entity variables and runs of tiles than this, a state is packed.
const MAX_PLAIN_ITEMS: usize = 20_000;

/// Clones are cheap.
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
        if self.0.items() <= MAX_PLAIN_ITEMS {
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

type Failure = Box<dyn std::error::Error>;

fn pack(snapshot: &Snapshot) -> Result<String, Failure> {
    let json = serde_json::to_vec(snapshot)?;
    check_size(&json)?;
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(&json)?;
    Ok(BASE64_STANDARD.encode(encoder.finish()?))
}

fn unpack(packed: &str) -> Result<Snapshot, Failure> {
    let json = read_limited(GzDecoder::new(&*BASE64_STANDARD.decode(packed)?), limits::PACKED_STATE_BYTES)?;
    check_size(&json)?;
    Ok(serde_json::from_slice(&json)?)
}

fn check_size(json: &[u8]) -> Result<(), String> {
    if json.len() > limits::PACKED_STATE_BYTES || count_values(json) > limits::PACKED_STATE_VALUES {
        let mebibytes = limits::PACKED_STATE_BYTES / limits::MIB;
        return Err(format!(
            "its state is past the limit of {mebibytes} MiB or {} values",
            limits::PACKED_STATE_VALUES
        ));
    }
    Ok(())
}
