//! Reads a ruleset's `actions`: what players can do, and with which keys.

use super::board::Clock;
use super::keys::Key;
use crate::source::{Diagnostic, Fields, Node, NodeData, Span, identifier};
use crate::world::{Pointer, Way};

#[derive(Debug)]
pub struct Action {
    pub name: String,
    /// The direction, if the action is named after one, such as `left`.
    pub way: Option<Way>,
    /// The keys for each player.
    pub keys: Vec<Vec<Key>>,
    /// Set if the action points at a cell.
    pub gesture: Option<Gesture>,
    pub repeat: Option<KeyRepeat>,
    pub span: Span,
}

/// How the pointer presses an action that points at a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gesture {
    /// Pressed when the button goes down.
    Click,
    /// Pressed when the button goes down, and again in each cell that the pointer enters.
    Paint,
    /// Pressed once, after a drag from one cell to another.
    Drag,
}

/// How a held action repeats: first `after` a number of ticks, and then once in `every` ticks.
#[derive(Clone, Copy, Debug)]
pub struct KeyRepeat {
    after: u64,
    every: u64,
}

impl Action {
    pub fn read(
        ruleset: &Fields,
        name: &str,
        node: &Node,
        players: usize,
        clock: Clock,
        ways: &[Way],
    ) -> Result<Action, Diagnostic> {
        ruleset.nested(node, |fields| {
            let names = ["keys", "keys_2", "keys_3", "keys_4"];
            let keys: Vec<_> = names[..players].iter().map(|key| fields.or_default(key, Key::read_list)).collect();
            let default_gesture = if keys.iter().flatten().any(Key::is_mouse) { Some(Gesture::Click) } else { None };
            let gesture = fields.get("pointer", Gesture::read).unwrap_or(default_gesture);
            let repeat = fields.get("repeat", |node| KeyRepeat::read(ruleset, node, clock)).flatten();
            let span = node.key_span(name);
            let way = Way::named(name).filter(|way| ways.contains(way));
            Ok(Action { name: identifier(name, node)?, way, keys, gesture, repeat, span })
        })
    }

    /// Rejects a press that the window could never produce, such as a drag that ends where it began.
    pub fn check_press(&self, pointer: Pointer) -> Result<(), String> {
        if self.gesture == Some(Gesture::Drag) && pointer.from == pointer.cell {
            return Err(format!("`{}` is a drag, and needs two different cells", self.name));
        }
        Ok(())
    }
}

impl Gesture {
    pub fn name(self) -> &'static str {
        match self {
            Gesture::Click => "click",
            Gesture::Paint => "paint",
            Gesture::Drag => "drag",
        }
    }

    fn read(node: &Node) -> Result<Option<Gesture>, Diagnostic> {
        let [click, paint, drag] = [Gesture::Click, Gesture::Paint, Gesture::Drag].map(|g| (g.name(), Some(g)));
        node.choice("gesture", &[click, paint, drag, ("none", None)])
    }
}

impl KeyRepeat {
    const DEFAULT: KeyRepeat = KeyRepeat { after: 15, every: 4 };

    fn read(ruleset: &Fields, node: &Node, clock: Clock) -> Result<Option<KeyRepeat>, Diagnostic> {
        let ticks = |node: &Node| Ok(node.integer(1..=3600)? as u64);
        match node.data {
            NodeData::Bool(false) => Ok(None),
            _ if clock == Clock::Turns => {
                Err(node.span.error("`repeat` is for real time; in turns a held key repeats by itself"))
            }
            NodeData::Bool(true) => Ok(Some(KeyRepeat::DEFAULT)),
            _ => Ok(Some(ruleset.nested(node, |fields| KeyRepeat {
                after: fields.get("after", ticks).unwrap_or(KeyRepeat::DEFAULT.after),
                every: fields.get("every", ticks).unwrap_or(KeyRepeat::DEFAULT.every),
            }))),
        }
    }

    /// Whether the action repeats when it has been held for this many ticks.
    pub fn is_due(self, ticks: u64) -> bool {
        ticks >= self.after && (ticks - self.after).is_multiple_of(self.every)
    }
}
