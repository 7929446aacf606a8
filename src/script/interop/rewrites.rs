//! The text that lets the engine take part in `switch` and `**`. It must never change how an expression groups.

use rhai::Token;

use crate::script::syntax::{Insertions, ParsedFile, find_switches};

/// | Written | Becomes | For |
/// | --- | --- | --- |
/// | `switch a {` | `switch +(a) {` | `script/switches.rs` |
/// | `a ** b` | `a ** () ** b`, which groups to the right | `script/powers.rs` |
/// | `a **= b` | `a **= () ** (b)` | `script/powers.rs` |
pub fn rewrite_operators(file: &ParsedFile, insertions: &mut Insertions) {
    for switch in find_switches(&file.tree, &file.tokens) {
        insertions.after(switch.keyword, "switch".len(), " +(");
        insertions.after(switch.block, 0, ")");
    }
    for (token, position) in &file.tokens.0 {
        match token {
            Token::PowerOf => insertions.before(*position, "** () "),
            Token::PowerOfAssign if let Some(end) = file.tokens.end_of_statement(*position) => {
                insertions.after(*position, "**=".len(), " () ** (");
                insertions.after(end, 0, ")");
            }
            _ => {}
        }
    }
}
