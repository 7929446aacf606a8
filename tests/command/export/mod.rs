//! Tests of `gridling export`, which makes a zip, a program or a web page. Start with `contents.rs`. The tests that
//! play an exported page in a browser are in `web/tests/`.

mod contents;
mod helpers;
mod overwriting;
mod programs;
