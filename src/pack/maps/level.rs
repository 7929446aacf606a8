//! What every format cuts a map file into.

/// The lines of one level, as slices of the file.
pub struct Level<'a> {
    pub title: &'a str,
    pub rows: Vec<&'a str>,
}
