//! The main menu, which is a gallery of games under a toolbar.
//!
//! Start at `gallery_page.rs`. `cards.rs` groups the games into cards, `selection.rs` moves among them, `layout.rs`
//! places them, and `card_view.rs` draws one.

mod card_view;
mod cards;
mod gallery_page;
mod layout;
mod selection;
mod toolbar;

pub use gallery_page::GalleryPage;
