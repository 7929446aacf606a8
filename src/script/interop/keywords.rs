//! Rhai's keywords that the engine switches off, and those that look like functions.

use std::ops::RangeInclusive;

/// Keywords that scripts cannot use, and what to do instead.
pub const DISABLED: [(&str, &str); 5] = [
    ("eval", "scripts cannot run text as code"),
    ("import", "every script in the pack's folder is loaded, and sees the functions of all the others"),
    ("export", "every function that is not `private`, and every constant, is visible to all of the pack's scripts"),
    ("try", "an error always stops the tick, so that it can be shown"),
    ("curry", "use a closure"),
];

/// Calls that Rhai's interpreter handles itself, with the numbers of arguments that each can have.
pub const KEYWORD_FUNCTIONS: [(&str, RangeInclusive<usize>); 8] = [
    ("print", 1..=1),
    ("debug", 1..=1),
    ("type_of", 1..=1),
    ("Fn", 1..=1),
    ("call", 1..=32),
    ("is_shared", 1..=1),
    ("is_def_fn", 2..=3),
    ("is_def_var", 1..=1),
];
