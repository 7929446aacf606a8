//! Saves, results and their storage, driven through the screens.

mod exports;
mod helpers;
mod migrations;
mod model;
mod results;
mod saves;
mod site;
mod storage;
mod updates;
