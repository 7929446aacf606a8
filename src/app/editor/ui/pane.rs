//! A pane: a part of the editor's window that holds buttons, texts and list rows, and scrolls if they do not fit.

use super::metrics::PADDING;
use crate::app::editor::commands::{EditorCommand, LevelCommand};
use crate::app::widgets::{ButtonState, ScrollView};
use crate::view::{Rect, TextStyle};
use crate::world::Cell;

/// Identifies a pane from one layout to the next, so that it keeps its scroll position.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum PaneId {
    Header,
    Tools,
    Palette,
    Size,
    FoldStrip,
    Review,
    LevelButtons,
    LevelList,
    TabStrip,
    Page(Tab),
}

/// A page of the panel that takes the place of the columns in a small window.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Tab {
    #[default]
    Draw,
    Edit,
    Levels,
    Review,
}

impl Tab {
    pub const ALL: [Tab; 4] = [Tab::Draw, Tab::Edit, Tab::Levels, Tab::Review];

    pub fn label(self) -> &'static str {
        match self {
            Tab::Draw => "Draw",
            Tab::Edit => "Edit",
            Tab::Levels => "Levels",
            Tab::Review => "Review",
        }
    }
}

pub enum Item {
    Button(EditorButton),
    /// A button with an icon. Its label is under the icon if there is room.
    Tool(EditorButton),
    /// Text on one line, which is shortened if it does not fit.
    Label(String, TextStyle),
    Paragraph(String, TextStyle),
    /// The picture and name of the palette's swatch with this index.
    SwatchRow(usize),
    /// The picture alone of the palette's swatch with this index.
    SwatchTile(usize),
    /// The row of the level with this index.
    Level(usize),
    Problem {
        text: String,
        is_error: bool,
        cell: Option<Cell>,
    },
    Tab(Tab),
    /// The button that hides the tabs' page or the right column to make room for the board, or shows it again.
    Fold,
}

#[derive(Clone, Copy)]
pub struct EditorButton {
    pub command: EditorCommand,
    pub label: &'static str,
    pub state: ButtonState,
}

impl Item {
    /// The command that a click on the item gives.
    pub fn command(&self) -> Option<EditorCommand> {
        match *self {
            Item::Button(button) | Item::Tool(button) => Some(button.command),
            Item::SwatchRow(index) | Item::SwatchTile(index) => Some(EditorCommand::ChooseSwatch(index)),
            Item::Level(index) => Some(EditorCommand::Level(LevelCommand::Show(index))),
            Item::Problem { cell, .. } => cell.map(EditorCommand::GoToMark),
            Item::Label(..) | Item::Paragraph(..) | Item::Tab(_) | Item::Fold => None,
        }
    }
}

pub struct Pane {
    pub id: PaneId,
    pub area: Rect,
    pub scroll: ScrollView,
    /// Each item with its rectangle, which is measured from the top left corner of the content.
    items: Vec<(Rect, Item)>,
}

impl Pane {
    /// A pane whose items leave `PADDING` free at its right side, for the scroll bar.
    pub fn scrolling(id: PaneId, area: Rect, content_height: i32, items: Vec<(Rect, Item)>) -> Pane {
        let mut scroll = ScrollView::default();
        scroll.arrange(Rect { width: area.width - PADDING, ..area }, content_height);
        Pane { id, area, scroll, items }
    }

    /// A pane that never scrolls.
    pub fn fixed(id: PaneId, area: Rect, items: Vec<(Rect, Item)>) -> Pane {
        let mut scroll = ScrollView::default();
        scroll.arrange(area, area.height);
        Pane { id, area, scroll, items }
    }

    /// Takes over the scroll position that the pane had in an earlier layout.
    pub fn resume_scrolling(&mut self, mut earlier: ScrollView) {
        earlier.arrange(self.scroll.area(), self.scroll.content().height);
        self.scroll = earlier;
    }

    /// The items that are at least partly in view, each with its rectangle on the screen.
    pub fn visible_items(&self) -> impl Iterator<Item = (Rect, &Item)> {
        let content = self.scroll.content();
        let placed = self.items.iter().map(move |(rect, item)| (rect.moved((content.x, content.y)), item));
        placed.filter(|(rect, _)| !rect.overlap(self.area).is_empty())
    }

    /// Scrolls to the item that gives `command`, if the pane has one.
    pub fn bring_into_view(&mut self, command: EditorCommand) {
        if let Some((rect, _)) = self.items.iter().find(|(_, item)| item.command() == Some(command)) {
            self.scroll.bring_into_view(rect.y..rect.bottom());
        }
    }
}
