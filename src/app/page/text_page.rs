//! A menu page of scrolling text, such as the menu's help.

use std::rc::Rc;

use super::menu_frame::{MenuFrame, MenuInput};
use super::menu_header::MenuHeader;
use super::menu_hints::{MenuKey, menu_help};
use super::menu_layout::MenuLayout;
use crate::app::input::InputEvent;
use crate::app::screen::{AppContext, Response, Screen};
use crate::app::widgets::{ACCENT, RAISED, ScrollView, TEXT_SCROLL_STEP};
use crate::pack::{Colour, Command, Rules};
use crate::view::{DrawList, Rect, TextShaper, TextStyle};

/// Longer lines are hard to read, so the text is a centred column on a wider screen.
const MAX_WIDTH: i32 = 900;
const SECTION_GAP: i32 = 12;
const PARAGRAPH_GAP: i32 = 8;

/// A heading and its paragraphs, which are shown together on a card.
#[derive(Clone)]
pub struct TextSection {
    heading: String,
    /// Each paragraph, after the term that it explains. The term is empty for an ordinary paragraph.
    paragraphs: Vec<(&'static str, String)>,
}

impl TextSection {
    pub fn new(heading: &str, paragraphs: impl IntoIterator<Item = String>) -> TextSection {
        TextSection { heading: heading.to_owned(), paragraphs: paragraphs.into_iter().map(|text| ("", text)).collect() }
    }
}

/// Where the cards and texts of a page lie, measured from the top left of its content.
#[derive(Default)]
struct TextLayout {
    cards: Vec<Rect>,
    texts: Vec<(Rect, TextStyle, String)>,
}

pub struct TextPage {
    frame: Rc<MenuFrame>,
    heading: String,
    sections: Vec<TextSection>,
    /// Whether the page ends with the menu's help, which changes with the device in use.
    is_help: bool,
    shaper: TextShaper,
    view: ScrollView,
}

impl TextPage {
    /// `shaper` has the fonts of the pack that the texts come from.
    pub fn new(frame: &Rc<MenuFrame>, heading: &str, sections: Vec<TextSection>, shaper: &TextShaper) -> TextPage {
        let (frame, heading, shaper) = (frame.clone(), heading.to_owned(), shaper.clone());
        TextPage { frame, heading, sections, is_help: false, shaper, view: ScrollView::default() }
    }

    /// The help page. It explains the menu, after the rules of `game` if one is selected.
    fn help(frame: &Rc<MenuFrame>, game: Option<(&Rules, &TextShaper)>) -> TextPage {
        let rules = game.map(|(rules, _)| TextSection::new(&rules.title, rules.help.iter().cloned()));
        let shaper = game.map_or_else(TextShaper::bundled, |(_, shaper)| shaper.clone());
        TextPage { is_help: true, ..TextPage::new(frame, "Help", rules.into_iter().collect(), &shaper) }
    }

    /// The default response of a menu page to a command: Help opens the help page, and the app runs any other.
    pub fn handle_command(frame: &Rc<MenuFrame>, command: Command, game: Option<(&Rules, &TextShaper)>) -> Response {
        match command {
            Command::Help => Response::Open(Box::new(TextPage::help(frame, game))),
            _ => Response::Command(command),
        }
    }

    fn arrange(&mut self, context: &AppContext) -> TextLayout {
        let menu = MenuLayout::new(context);
        let area = menu.column(MAX_WIDTH);
        let (size, padding) = if menu.is_wide && !menu.is_low { (18, 24) } else { (16, 14) };
        let (body, heading) = (TextStyle::BODY.sized(size), TextStyle::HEADING.sized(size + 4).coloured(ACCENT));
        let entries = menu_help(context.device, context.exported.is_some()).into_iter();
        let paragraphs = entries.map(|(action, way)| (action, way.to_owned())).collect();
        let help =
            if self.is_help { Some(TextSection { heading: "In the menu".to_owned(), paragraphs }) } else { None };

        let mut layout = TextLayout::default();
        let mut top = 0;
        for section in self.sections.iter().chain(&help) {
            let mut line = Rect::new(padding, top + padding, area.width - 2 * padding, 0);
            let mut add = |term: &str, text: &str, style: TextStyle| {
                let mut rest = line;
                let term_area = rest.cut_left(if term.is_empty() { 0 } else { 13 * size / 2 });
                rest.height = self.shaper.wrap(text, style, Some(rest.width)).height;
                let term_area = Rect { height: rest.height, ..term_area };
                layout.texts.push((term_area, style.coloured(Colour::MUTED), term.to_owned()));
                layout.texts.push((rest, style, text.to_owned()));
                line.y += rest.height + PARAGRAPH_GAP;
            };
            add("", &section.heading, heading);
            for (term, text) in &section.paragraphs {
                add(term, text, body);
            }
            let card = Rect::new(0, top, area.width, line.y - PARAGRAPH_GAP + padding - top);
            layout.cards.push(card);
            top = card.bottom() + SECTION_GAP;
        }
        self.view.arrange(area, top - SECTION_GAP);
        layout
    }
}

impl Screen for TextPage {
    fn handle(&mut self, event: &InputEvent, context: &mut AppContext) -> Response {
        self.arrange(context);
        if self.view.handle(event, TEXT_SCROLL_STEP, context.device) {
            return Response::Stay;
        }
        match self.frame.translate(event) {
            Some(MenuInput::Vertical(by)) => self.view.scroll_by(by * i64::from(TEXT_SCROLL_STEP)),
            Some(MenuInput::Pages(pages)) => self.view.turn_pages(pages),
            Some(MenuInput::Back | MenuInput::Accept | MenuInput::Horizontal(-1)) => return Response::Close,
            Some(MenuInput::Command(Command::Help)) if self.is_help => return Response::Close,
            Some(MenuInput::Command(command)) => return TextPage::handle_command(&self.frame, command, None),
            _ => {}
        }
        Response::Stay
    }

    fn draw(&mut self, context: &AppContext) -> DrawList {
        let layout = self.arrange(context);
        let header = MenuHeader { heading: &self.heading, shaper: Some(&self.shaper), ..MenuHeader::default() };
        let hints: &[_] = if self.view.can_scroll() { &[(MenuKey::UpDown, "scroll")] } else { &[] };
        self.frame.draw_page(&header, hints, context, |list| {
            list.with_shaper(&self.shaper, |list| {
                self.view.draw(list, |list, content| {
                    for card in &layout.cards {
                        list.fill_rounded(card.moved((content.x, content.y)), 12, RAISED);
                    }
                    for (area, style, text) in &layout.texts {
                        let area = area.moved((content.x, content.y));
                        if !area.overlap(self.view.area()).is_empty() {
                            list.paragraph(area, *style, text);
                        }
                    }
                });
            });
        })
    }
}
