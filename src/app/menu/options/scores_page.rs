//! One score table: the ten best results, with their dates and their replays to watch or save.

use std::rc::Rc;
use std::sync::Arc;

use crate::app::game::GameScreen;
use crate::app::input::InputEvent;
use crate::app::levels::{ReplayButton, ScoreReplay};
use crate::app::page::{ListPage, MenuFrame, MenuHeader, MenuInput, MenuKey, OverviewPlace, PageContent, TextPage};
use crate::app::screen::{AppContext, Response, Screen};
use crate::app::widgets::{ListRow, RowButtons};
use crate::limits;
use crate::pack::{Clock, Setup};
use crate::play::{LoadOptions, Score, ScoreTable, TableName, Timestamp};
use crate::source::ordinal;
use crate::view::{DrawList, TextShaper};

/// The game whose scores are shown.
#[derive(Clone)]
pub struct ScoredGame {
    pub load_options: LoadOptions,
    pub setup: Arc<Setup>,
    /// The shaper with the pack's fonts.
    pub shaper: TextShaper,
}

impl ScoredGame {
    pub fn header<'a>(&'a self, heading: &'a str) -> MenuHeader<'a> {
        MenuHeader { heading, aside: &self.setup.rules.title, shaper: Some(&self.shaper), ..MenuHeader::default() }
    }

    fn row_of(&self, rank: usize, score: &Score, now: Timestamp) -> ListRow {
        let going_back = if self.setup.rules.clock == Clock::Turns { "Undo used" } else { "Rewind used" };
        let marks =
            [(score.rewound, going_back), (score.slowed, "Slow motion used"), (score.replay.is_none(), "No replay")];
        let marks = marks.into_iter().filter(|&(applies, _)| applies).map(|(_, mark)| mark.to_owned());
        let mut parts = vec![ordinal(rank), score.initials.as_str().to_owned(), score.result.summary()];
        parts.retain(|part| !part.is_empty());
        let name = parts.join("   ");
        ListRow {
            about: Vec::from_iter([score.result.ending()].into_iter().chain(marks)).join(" · "),
            buttons: if score.replay.is_some() { RowButtons::Pair("Watch", "Save") } else { RowButtons::None },
            shaper: Some(self.shaper.clone()),
            ..ListRow::new(&name, &score.date.map(|date| date.short_text(now)).unwrap_or_default())
        }
    }
}

pub struct ScoresPage {
    frame: Rc<MenuFrame>,
    game: ScoredGame,
    table: ScoreTable,
    heading: String,
    page: ListPage,
    content: PageContent,
}

impl ScoresPage {
    /// The page has all ten places, even if some are still empty. The newest score is selected.
    pub fn new(frame: &Rc<MenuFrame>, game: ScoredGame, table: &ScoreTable, context: &AppContext) -> ScoresPage {
        let now = context.host.timestamp();
        let row_at = |rank: usize| match table.scores.get(rank - 1) {
            Some(score) => game.row_of(rank, score, now),
            None => ListRow::new(&ordinal(rank), ""),
        };
        let rows = (1..=limits::MAX_SCORES).map(row_at).collect();
        let name = table.name.as_ref().filter(|name| !name.is_standard()).map(TableName::text);
        let heading = name.map_or("Scores".to_owned(), |name| format!("Scores ({name})"));
        let mut page = ListPage::new(OverviewPlace::NoOverview);
        page.select(table.scores.iter().position(|score| score.date == table.latest_date()).unwrap_or(0));
        let content = PageContent { rows, ..PageContent::default() };
        ScoresPage { frame: frame.clone(), game, table: table.clone(), heading, page, content }
    }

    fn use_replay(&self, button: ReplayButton, context: &mut AppContext) -> Response {
        let Some(score) = self.table.scores.get(self.page.selected()) else { return Response::Stay };
        if score.replay.is_none() {
            let is_from_older_version = score.date.is_none();
            let cause =
                if is_from_older_version { "It is from an older version." } else { "There was no room for it." };
            context.notice.show(&format!("This score has no replay. {cause}"));
            return Response::Stay;
        }
        let ScoredGame { load_options, setup, .. } = &self.game;
        let replay =
            ScoreReplay { score, rules: &setup.rules, level: self.table.name.as_ref().and_then(|name| name.level) };
        replay.press(button, context, |replay, context| GameScreen::watch_replay(replay, load_options, setup, context))
    }
}

impl Screen for ScoresPage {
    fn handle(&mut self, event: &InputEvent, context: &mut AppContext) -> Response {
        if let Some(button) = ReplayButton::for_event(event) {
            return self.use_replay(button, context);
        }
        match self.page.navigate(&self.frame, &self.content, event, context) {
            Some(MenuInput::Accept) => self.use_replay(ReplayButton::Watch, context),
            Some(MenuInput::RowButton) => self.use_replay(ReplayButton::Save, context),
            Some(MenuInput::Back | MenuInput::Horizontal(-1)) => Response::Close,
            Some(MenuInput::Command(command)) => TextPage::handle_command(&self.frame, command, None),
            _ => Response::Stay,
        }
    }

    fn draw(&mut self, context: &AppContext) -> DrawList {
        let header = self.game.header(&self.heading);
        let hints = [(MenuKey::UpDown, "choose"), (MenuKey::Accept, "watch"), (MenuKey::SaveReplay, "save the replay")];
        self.frame.draw_page(&header, &hints, context, |list| self.page.draw(list, &self.content, context))
    }
}
