//! The page on which the player looks through folders for a zipped mod to install.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::installed::{folder_name, install_zip};
use crate::app::input::{DOUBLE_CLICK_FRAMES, InputEvent};
use crate::app::page::{
    ListPage, MenuFrame, MenuHeader, MenuInput, MenuKey, Overview, OverviewPlace, PageContent, TextPage,
};
use crate::app::screen::{AppContext, Response, Screen};
use crate::app::widgets::{ACCENT, ListRow, RowButtons, RowIndicator};
use crate::pack::Colour;
use crate::source::{is_named_like_a_zip, printable, show_path};
use crate::view::{DrawList, PanelLine};

/// Every row is laid out in every frame, so a huge folder shows only this many zips and this many folders.
const MAX_ENTRIES: usize = 500;

enum Entry {
    /// The folder that holds the one on screen.
    Parent(PathBuf),
    Zip(PathBuf),
    Folder(PathBuf),
}

pub struct ZipPage {
    frame: Rc<MenuFrame>,
    page: ListPage,
    folder: PathBuf,
    entries: Vec<Entry>,
    /// The index of the zip that could not be installed, and the reason.
    refusal: Option<(usize, String)>,
    frames_in_folder: u32,
}

impl ZipPage {
    /// Opens the page in the player's downloads.
    pub fn new(frame: Rc<MenuFrame>, context: &AppContext) -> ZipPage {
        let folder = context.workshop().map(|workshop| workshop.downloads_folder()).unwrap_or_default();
        let page = ListPage::new(OverviewPlace::Banner);
        let mut page =
            ZipPage { frame, page, folder: PathBuf::new(), entries: Vec::new(), refusal: None, frames_in_folder: 0 };
        page.go_to(folder, context);
        page
    }

    /// Lists a folder's zips and then its folders, and selects the first of them.
    fn go_to(&mut self, folder: PathBuf, context: &AppContext) {
        let user_files = &*context.platform.user_files;
        let mut names = user_files.open_folder(&folder).list("");
        names.retain(|name| !name.starts_with('.'));
        names.sort_by_key(|name| name.to_lowercase());
        let (folders, files): (Vec<PathBuf>, Vec<PathBuf>) =
            names.iter().map(|name| folder.join(name)).partition(|path| user_files.is_folder(path));
        self.entries = folder.parent().map(Path::to_owned).map(Entry::Parent).into_iter().collect();
        let first = self.entries.len();
        let zips = files.into_iter().filter(|path| is_named_like_a_zip(path));
        self.entries.extend(zips.take(MAX_ENTRIES).map(Entry::Zip));
        self.entries.extend(folders.into_iter().take(MAX_ENTRIES).map(Entry::Folder));
        self.page.select(first.min(self.entries.len().saturating_sub(1)));
        (self.folder, self.refusal, self.frames_in_folder) = (folder, None, 0);
    }

    fn content(&self) -> PageContent {
        let name = |path: &Path| printable(&folder_name(path), 200);
        let row = |entry: &Entry| match entry {
            Entry::Parent(_) => ListRow::new("Up one folder", ""),
            Entry::Zip(path) => ListRow::new(&name(path), "").with_buttons(RowButtons::Labelled("Add")),
            Entry::Folder(path) => ListRow::new(&name(path), "folder").with_indicator(RowIndicator::OpensPage),
        };
        let mut rows: Vec<ListRow> = self.entries.iter().map(row).collect();
        if let Some((index, reason)) = &self.refusal {
            rows[*index].problems.push(PanelLine::left(reason, Colour::ERROR));
        }
        let mut lines = vec![
            PanelLine::large("Choose a mod's zip file in", Colour::WHITE),
            PanelLine::large(&printable(&show_path(&self.folder), 400), ACCENT),
        ];
        if !self.entries.iter().any(|entry| matches!(entry, Entry::Zip(_))) {
            lines.extend([PanelLine::gap(), PanelLine::left("This folder has no zip files.", Colour::MUTED)]);
        }
        PageContent { rows, overview: Overview { lines, ..Overview::default() }, ..PageContent::default() }
    }

    fn accept(&mut self, context: &mut AppContext) -> Response {
        match self.entries.get(self.page.selected()) {
            Some(Entry::Parent(folder) | Entry::Folder(folder)) => self.go_to(folder.clone(), context),
            Some(Entry::Zip(zip)) => match install_zip(zip, context) {
                Ok(name) => {
                    context.inform(&format!("{name} is installed and switched on."));
                    return Response::Close;
                }
                Err(error) => {
                    self.refusal = Some((self.page.selected(), printable(&error.message, 400)));
                    context.log_report(&error.into());
                }
            },
            None => {}
        }
        Response::Stay
    }
}

impl Screen for ZipPage {
    fn handle(&mut self, event: &InputEvent, context: &mut AppContext) -> Response {
        // The second click of a double click on a folder must not install whatever that folder has under the mouse.
        if matches!(event, InputEvent::MouseDown(..)) && self.frames_in_folder < DOUBLE_CLICK_FRAMES {
            return Response::Stay;
        }
        let content = self.content();
        match self.page.navigate(&self.frame, &content, event, context) {
            Some(MenuInput::Accept | MenuInput::RowButton) => self.accept(context),
            Some(MenuInput::Back) => Response::Close,
            Some(MenuInput::Command(command)) => TextPage::handle_command(&self.frame, command, None),
            _ => Response::Stay,
        }
    }

    fn step(&mut self, _: &mut AppContext) {
        self.frames_in_folder = self.frames_in_folder.saturating_add(1);
    }

    fn draw(&mut self, context: &AppContext) -> DrawList {
        let content = self.content();
        let header = MenuHeader { heading: "Add a zip", ..MenuHeader::default() };
        let hints = [(MenuKey::UpDown, "choose"), (MenuKey::Accept, "select")];
        self.frame.draw_page(&header, &hints, context, |list| self.page.draw(list, &content, context))
    }
}
