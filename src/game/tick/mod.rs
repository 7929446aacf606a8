//! What happens in a tick. Start with `tick.rs`, which reads from top to bottom in the order of a tick.
//!
//! `turn.rs` wraps it with further steps and board changes, and `crowd.rs` is its fast path for many entities.

mod boards;
mod crowd;
mod first_board;
mod placeholders;
mod probe;
mod tick;
mod turn;

pub use boards::{lay_out, title_of};
pub use first_board::{may_restart_level, try_start, values_before_start};
pub use placeholders::{placeholder_value, plotted_number};
pub use probe::{DecisionProbe, DecisionTrace};
pub use turn::{Turn, TurnStage};
