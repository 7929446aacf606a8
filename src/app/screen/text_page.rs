//! A menu page of scrolling text, such as the menu's help.

use std::rc::Rc;

use super::context::AppContext;
use super::menu_frame::{BODY, MenuFrame, MenuInput};
use super::screen::{Response, Screen};
use crate::app::input::InputEvent;
use crate::app::widgets::{ACCENT, ScrollBar};
use crate::pack::{Align, Colour, Command, LINE_HEIGHT, Rules, Typeface};
use crate::view::{DrawList, OldText, PanelLine};

const ROW_HEIGHT: i32 = 2 * LINE_HEIGHT;

const MENU_HELP: [&str; 5] = [
    "Choose       Up, Down, the wheel, or point",
    "Play, open   Enter, or click",
    "Options      Right, or the row's button",
    "Change       Left, Right, or the row's arrows",
    "Go back      Esc, right-click, or Back",
];
const DROPPING_HELP: &str = "Map or mod   drop its file on the window";

pub struct TextPage {
    frame: Rc<MenuFrame>,
    heading: String,
    lines: Vec<PanelLine>,
    typefaces: Vec<Typeface>,
    scroll: ScrollBar,
}

impl TextPage {
    pub fn new(frame: &Rc<MenuFrame>, heading: &str, lines: &[PanelLine], typefaces: &[Typeface]) -> TextPage {
        TextPage {
            frame: frame.clone(),
            heading: heading.to_owned(),
            lines: lines.to_vec(),
            typefaces: typefaces.to_vec(),
            scroll: ScrollBar::beside(BODY, ROW_HEIGHT),
        }
    }

    /// The help page. It explains the menu, after the rules of `game` if one is selected.
    fn help(frame: &Rc<MenuFrame>, game: Option<(&Rules, &[Typeface])>) -> TextPage {
        let mut lines = Vec::new();
        if let Some((rules, _)) = game {
            lines.push(PanelLine::large(&rules.title, ACCENT));
            lines.extend(rules.help.iter().map(|line| PanelLine::large(line, Colour::WHITE)));
            lines.push(PanelLine::gap());
        }
        lines.push(PanelLine::large("In the menu", ACCENT));
        lines.extend(MENU_HELP.map(|line| PanelLine::large(line, Colour::MUTED)));
        if frame.exported_title.is_none() {
            lines.push(PanelLine::large(DROPPING_HELP, Colour::MUTED));
        }
        TextPage::new(frame, "Help", &lines, game.map_or(&[], |(_, typefaces)| typefaces))
    }

    /// The default response of a menu page to a command: Help opens the help page, and the app runs any other.
    pub fn handle_command(frame: &Rc<MenuFrame>, command: Command, game: Option<(&Rules, &[Typeface])>) -> Response {
        match command {
            Command::Help => Response::Open(Box::new(TextPage::help(frame, game))),
            _ => Response::Command(command),
        }
    }
}

impl Screen for TextPage {
    fn handle(&mut self, event: &InputEvent, _: &mut AppContext) -> Response {
        let rows = self.lines.len();
        if self.scroll.handle(event, rows) {
            return Response::Stay;
        }
        match self.frame.translate(event) {
            Some(MenuInput::Vertical(by)) => self.scroll.move_by(by, rows),
            Some(MenuInput::Pages(pages)) => self.scroll.move_by(pages * self.scroll.page_rows as i64, rows),
            Some(MenuInput::Back | MenuInput::Accept | MenuInput::Horizontal(-1)) => return Response::Close,
            Some(MenuInput::Command(Command::Help)) => return Response::Close,
            Some(MenuInput::Command(command)) => return Response::Command(command),
            _ => {}
        }
        Response::Stay
    }

    fn draw(&mut self, context: &AppContext) -> DrawList {
        let mut list = self.frame.draw_page(&self.heading, "", "Up/Down scroll", context);
        // FONTS list.add_typefaces(&self.typefaces);
        for (row, line) in (0..).zip(&self.lines[self.scroll.visible(self.lines.len())]) {
            list.text((BODY.x, BODY.y + row * ROW_HEIGHT), line.style, &line.text);
        }
        self.scroll.draw(&mut list, self.lines.len());
        list
    }
}
