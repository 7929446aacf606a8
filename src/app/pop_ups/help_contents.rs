//! What a help pop-up says, in a game or in the editor.

pub struct HelpContents {
    pub title: String,
    /// The sentences above the tables, such as a ruleset's `help`.
    pub rules: Vec<String>,
    pub tables: Vec<HelpTable>,
    /// The small print under the tables.
    pub notes: Vec<String>,
}

pub struct HelpTable {
    pub heading: String,
    pub rows: Vec<HelpRow>,
}

pub enum HelpRow {
    /// What some keys do, and their names.
    Keys(String, Vec<String>),
    /// The name of a gesture, and what it does.
    Gesture(&'static str, String),
}
