//! The API of the board, cells and areas. Each file makes one or two sections of the manual. Start with `cell.rs`.

pub mod area;
pub mod board;
pub mod cell;
pub mod surroundings;

pub use area::cell_variable_number;
pub use cell::entities_at;
