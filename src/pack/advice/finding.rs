//! A doubt about one of a mod's files.

#[derive(Clone)]
pub struct Finding {
    pub path: String,
    /// The rest of a sentence that begins with the file's name.
    pub doubt: String,
}
