//! Tests of what the game screen adds to the rules, such as undo, levels, hints and sound. Start with `playback.rs`.

mod audio;
mod effects;
mod fair_starts;
mod help;
mod hints;
mod levels;
mod modding_tools;
mod panels;
mod pause_menu;
mod playback;
mod timeline;
