//! Chooses the page at the bottom of the app's stack of screens.

use super::exported_page::ExportedPage;
use super::gallery::GalleryPage;
use crate::app::host::CAN_EDIT;
use crate::app::screen::{AppContext, Screen};

pub fn main_menu(context: &AppContext) -> Box<dyn Screen> {
    // Testing the constant lets the compiler leave the gallery and the maker's pages out of a web page.
    if CAN_EDIT && context.exported.is_none() {
        Box::new(GalleryPage::new(context))
    } else {
        Box::new(ExportedPage::new(context))
    }
}
