//! What players can do, and the keys that a ruleset gives it.

use super::board::Clock;
use super::keys::Key;
use crate::source::{Data, Diagnostic, Fields, Node, Span, identifier};
use crate::world::{Pointer, Way};

#[derive(Debug)]
pub struct Action {
    pub name: String,
    /// Set when it is named after a direction.
    pub way: Option<Way>,
    /// For each player.
    pub keys: Vec<Vec<Key>>,
    /// Set when it comes with a cell.
    pub gesture: Option<Gesture>,
    pub repeat: Option<Repeat>,
    pub span: Span,
}

/// When the window presses an action that points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gesture {
    /// As its button goes down.
    Click,
    /// Then, and again in each cell that the pointer enters.
    Paint,
    /// Once it has been taken from one cell to another.
    Drag,
}

/// How a held action is pressed again, in ticks.
#[derive(Clone, Copy, Debug)]
pub struct Repeat {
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
            let keys: Vec<Vec<Key>> =
                names[..players].iter().map(|key| fields.or_default(key, Key::read_list)).collect();
            let usual_gesture = if keys.iter().flatten().any(Key::is_mouse) { Some(Gesture::Click) } else { None };
            let gesture = fields.get("pointer", Gesture::read).unwrap_or(usual_gesture);
            let repeat = fields.get("repeat", |node| Repeat::read(ruleset, node, clock)).flatten();
            let span = node.key_span(name);
            let way = Way::named(name).filter(|way| ways.contains(way));
            Ok(Action { name: identifier(name, node)?, way, keys, gesture, repeat, span })
        })
    }

    /// Refuses a press that the window would never make.
    pub fn check_press(&self, pointer: Pointer) -> Result<(), String> {
        if self.gesture == Some(Gesture::Drag) && pointer.from == pointer.cell {
            return Err(format!("`{}` is a drag, and needs two different cells", self.name));
        }
        Ok(())
    }
}

impl Gesture {
    pub fn name(self) -> &'static str {
        ["click", "paint", "drag"][self as usize]
    }

    fn read(node: &Node) -> Result<Option<Gesture>, Diagnostic> {
        let [click, paint, drag] = [Gesture::Click, Gesture::Paint, Gesture::Drag].map(|it| (it.name(), Some(it)));
        node.choice("gesture", &[click, paint, drag, ("none", None)])
    }
}

impl Repeat {
    const USUAL: Repeat = Repeat { after: 15, every: 4 };

    fn read(ruleset: &Fields, node: &Node, clock: Clock) -> Result<Option<Repeat>, Diagnostic> {
        let ticks = |node: &Node| Ok(node.whole(1..=3600)? as u64);
        match node.data {
            Data::Bool(false) => Ok(None),
            _ if clock == Clock::Turns => {
                Err(node.span.error("`repeat` is for real time; in turns a held key repeats by itself"))
            }
            Data::Bool(true) => Ok(Some(Repeat::USUAL)),
            _ => Ok(Some(ruleset.nested(node, |fields| Repeat {
                after: fields.get("after", ticks).unwrap_or(Repeat::USUAL.after),
                every: fields.get("every", ticks).unwrap_or(Repeat::USUAL.every),
            }))),
        }
    }

    /// So many ticks after the press.
    pub fn is_due(self, ticks: u64) -> bool {
        ticks >= self.after && (ticks - self.after).is_multiple_of(self.every)
    }
}
