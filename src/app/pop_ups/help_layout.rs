//! Lays the help out for the screen, and draws it: a title and a button that closes it, over a page that scrolls.

use super::help_contents::{HelpContents, HelpRow, HelpTable};
use crate::app::widgets::{ButtonRows, CommandButtons, DIVIDER, KeyCap, KeyNames, ScrollView};
use crate::pack::{Colour, Command};
use crate::view::{DrawList, Face, MARGIN, Panel, Rect, TextShaper, TextStyle};

const MAX_COLUMNS: i32 = 3;
const MIN_COLUMN_WIDTH: i32 = 290;
/// The width of the page, if the screen has room: that of two columns, and of each further one.
const PAGE_WIDTH: (i32, i32) = (660, 330);
const COLUMN_GAP: i32 = 28;
/// The space between a table's labels and its keys.
const CELL_GAP: i32 = 12;
const ROW_HEIGHT: i32 = 24;
const KEY_GAP: i32 = 4;
/// The space above each table and above the notes.
const SECTION_GAP: i32 = 14;
const RULE_INDENT: i32 = 16;

/// Something on the page. Its area is relative to the page's top left corner.
enum PageItem {
    Text(TextStyle, String),
    Key(String),
    Divider,
}

/// Items one below the other.
#[derive(Default)]
struct Page {
    items: Vec<(Rect, PageItem)>,
    height: i32,
}

pub struct HelpLayout {
    pub panel: Rect,
    pub close_button: Rect,
    /// The part of the panel through which the page is seen.
    view: Rect,
    title: (Rect, String),
    close: CommandButtons,
    page: Page,
    accent: Colour,
}

impl HelpLayout {
    pub fn new(contents: &HelpContents, keys: KeyNames, accent: Colour, shaper: &TextShaper, screen: Rect) -> Self {
        let accent = accent.readable_on(Panel::BACKGROUND);
        let padding = if screen.width < 500 || screen.height < 500 { 14 } else { 24 };
        let room = screen.inset(MARGIN + padding, MARGIN + padding);
        let fitting = (room.width + COLUMN_GAP) / (MIN_COLUMN_WIDTH + COLUMN_GAP);
        let columns = fitting.min(contents.tables.len() as i32).clamp(1, MAX_COLUMNS);
        let width = room.width.min(PAGE_WIDTH.0 + PAGE_WIDTH.1 * (columns - 2).max(0));
        let page = Page::of(contents, width, columns, accent, shaper);

        let close = CommandButtons::new([(Command::Menu, "close")], keys);
        let (close_width, header_height) = close.size(ButtonRows::One, shaper);
        let height = (header_height + SECTION_GAP / 2 + page.height).min(room.height);
        let mut view = Rect::around(room.centre(), width, height);
        let panel = view.grown(padding);
        let mut header = view.cut_top(header_height);
        view.cut_top(SECTION_GAP / 2);
        let close_button = header.cut_right(close_width);
        header.cut_right(CELL_GAP);
        HelpLayout { panel, close_button, view, title: (header, contents.title.clone()), close, page, accent }
    }

    /// Fits a scroll position to the page.
    pub fn arrange(&self, scroll: &mut ScrollView) {
        scroll.arrange(self.view, self.page.height);
    }

    pub fn draw(&self, list: &mut DrawList, scroll: &ScrollView, mouse: Option<(i32, i32)>) {
        list.fill(list.bounds(), Colour::BLACK.faded(0.65));
        Panel::draw_frame(list, self.panel, self.accent);
        let (title_area, title) = &self.title;
        let fits_large = list.shaper.width(title, TextStyle::TITLE.in_face(Face::Game)) <= title_area.width;
        let style = if fits_large { TextStyle::TITLE } else { TextStyle::HEADING };
        list.label(*title_area, style.in_face(Face::Game).coloured(self.accent), title);
        self.close.draw(list, self.close_button, ButtonRows::One, self.accent, mouse);
        scroll.draw(list, |list, page| {
            for (area, item) in &self.page.items {
                let area = area.moved((page.x, page.y));
                match item {
                    _ if area.overlap(self.view).is_empty() => {}
                    PageItem::Text(style, text) => _ = list.paragraph(area, *style, text),
                    PageItem::Key(name) => KeyCap(name).draw(list, area, Panel::BACKGROUND),
                    PageItem::Divider => list.fill(area, DIVIDER),
                }
            }
        });
    }
}

impl Page {
    /// The rules, then the tables side by side in `columns`, and then the notes.
    fn of(contents: &HelpContents, width: i32, columns: i32, accent: Colour, shaper: &TextShaper) -> Page {
        let mut page = Page::default();
        for rule in &contents.rules {
            page.height += 4;
            page.add_text((0, page.height), RULE_INDENT, TextStyle::BODY.coloured(accent), "•", shaper);
            let style = TextStyle::BODY.in_face(Face::Game);
            page.height += page.add_text((RULE_INDENT, page.height), width - RULE_INDENT, style, rule, shaper);
        }

        let column_width = (width + COLUMN_GAP) / columns - COLUMN_GAP;
        let rows = contents.tables.iter().flat_map(|table| &table.rows);
        let widest_label = rows.map(|row| shaper.width(label_of(row).0, label_of(row).1)).max().unwrap_or(0);
        let rows = contents.tables.iter().flat_map(|table| &table.rows);
        let widest_effect = rows.map(|row| effect_width(row, shaper)).max().unwrap_or(0);
        // Labels get half of a column, and more if no row needs the other half.
        let label_width =
            widest_label.min((column_width - CELL_GAP).saturating_sub(widest_effect).max(column_width / 2));
        let mut heights = vec![page.height; columns as usize];
        for table in &contents.tables {
            let table = Page::of_table(table, column_width, label_width, accent, shaper);
            let shortest = (0..heights.len()).min_by_key(|&column| heights[column]).unwrap_or(0);
            let corner = (shortest as i32 * (column_width + COLUMN_GAP), heights[shortest]);
            page.items.extend(table.items.into_iter().map(|(area, item)| (area.moved(corner), item)));
            heights[shortest] += table.height;
        }

        page.height = heights.into_iter().max().unwrap_or(0) + SECTION_GAP;
        for note in &contents.notes {
            page.height +=
                page.add_text((0, page.height), width, TextStyle::SMALL.coloured(Colour::MUTED), note, shaper);
        }
        page
    }

    fn of_table(table: &HelpTable, width: i32, label_width: i32, accent: Colour, shaper: &TextShaper) -> Page {
        let mut page = Page { items: Vec::new(), height: SECTION_GAP };
        let style = TextStyle::BODY.bold().coloured(accent);
        page.height += page.add_text((0, page.height), width, style, &table.heading, shaper) + 2;
        page.items.push((Rect::new(0, page.height, width, 1), PageItem::Divider));
        page.height += 5;
        let (left, margin) = (label_width + CELL_GAP, (ROW_HEIGHT - TextStyle::SMALL.line_height()) / 2);
        for row in &table.rows {
            let ((label, style), top) = (label_of(row), page.height);
            let label_height = page.add_text((0, top + margin), label_width, style, label, shaper) + 2 * margin;
            let height = match row {
                HelpRow::Keys(_, names) => page.add_keys(Rect::new(left, top, width - left, ROW_HEIGHT), names, shaper),
                HelpRow::Gesture(_, effect) => {
                    page.add_text((left, top + margin), width - left, TextStyle::SMALL, effect, shaper) + 2 * margin
                }
            };
            page.height += height.max(label_height);
        }
        page
    }

    /// Adds a wrapped text with its top left corner at a point, and returns its height.
    fn add_text(&mut self, (x, y): (i32, i32), width: i32, style: TextStyle, text: &str, shaper: &TextShaper) -> i32 {
        let height = shaper.wrap(text, style, Some(width)).height;
        self.items.push((Rect::new(x, y, width, height), PageItem::Text(style, text.to_owned())));
        height
    }

    /// Adds key caps to `first_row`, and to further rows if they need them. Returns the height of those rows.
    fn add_keys(&mut self, first_row: Rect, names: &[String], shaper: &TextShaper) -> i32 {
        let mut row = first_row;
        for name in names {
            let width = KeyCap(name).width(shaper);
            if width > row.width && row.x > first_row.x {
                row = Rect { y: row.bottom(), ..first_row };
            }
            self.items.push((row.cut_left(width), PageItem::Key(name.clone())));
            row.cut_left(KEY_GAP);
        }
        row.bottom() - first_row.y
    }
}

/// The width of a row's right column, if it is not wrapped.
fn effect_width(row: &HelpRow, shaper: &TextShaper) -> i32 {
    match row {
        HelpRow::Keys(_, names) => names.iter().map(|name| KeyCap(name).width(shaper) + KEY_GAP).sum(),
        HelpRow::Gesture(_, effect) => shaper.width(effect, TextStyle::SMALL),
    }
}

/// The text in a row's left column, and its style.
fn label_of(row: &HelpRow) -> (&str, TextStyle) {
    match row {
        HelpRow::Keys(label, _) => (label, TextStyle::SMALL),
        HelpRow::Gesture(name, _) => (name, TextStyle::SMALL.bold()),
    }
}
