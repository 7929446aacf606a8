//! Draws what stands beside the level: its size, the verdicts on it, and its place in the collection.

use super::editor::Editor;
use super::layout::{BOT_SECTION, LEVELS_SECTION, SIDE, SIZE_SECTION, check_section};
use crate::app::widgets::{ACCENT, WARNING};
use crate::edit::{Finding, Odds, Prospect, SaveTarget};
use crate::pack::{Align, Colour};
use crate::source::{Diagnostic, show_path};
use crate::view::{DrawList, PanelLine, Rect};

const MAX_FINDINGS: usize = 8;

impl Editor {
    pub fn draw_side_panel(&self, list: &mut DrawList) {
        let size = format!("SIZE {} x {}", self.shown.width(), self.shown.height());
        list.text((SIDE.x, SIZE_SECTION.y), Align::Left, 1, Colour::MUTED, &size);
        if let Some(odds) = &self.review.odds {
            let below_button = Rect { y: BOT_SECTION.y + 28, height: BOT_SECTION.height - 28, ..BOT_SECTION };
            PanelLine::draw_in(&[odds_line(odds)], list, below_button);
        }
        let mut lines = self.rules_fault.as_ref().map_or_else(|| self.verdict_lines(), fault_lines);
        lines.extend(self.home_lines());
        lines.extend(finding_lines(self.review.findings()));
        PanelLine::draw_in(&lines, list, check_section(self.is_collection()));
        if self.is_collection() {
            let place = format!("LEVEL {} OF {}", self.level() + 1, self.level_count());
            list.text((SIDE.x, LEVELS_SECTION.y), Align::Left, 1, Colour::MUTED, &place);
            self.level_scroll.draw(list, self.level_count());
        }
    }

    fn verdict_lines(&self) -> Vec<PanelLine> {
        let can_be_won = |moves: u64, remark: &str| {
            let noun = if moves == 1 { "move" } else { "moves" };
            ("Can be won", ACCENT, format!("in {moves} {noun}{remark}"))
        };
        let (verdict, colour, detail) = match self.review.prospect() {
            None if self.review.is_refused() => ("Not playable yet", Colour::FAULT, String::new()),
            None if self.review.findings().is_empty() => ("Ready to play", ACCENT, String::new()),
            None => ("Has warnings", WARNING, String::new()),
            Some(Prospect::Thinking) => ("Solving...", Colour::WHITE, String::new()),
            Some(&Prospect::Improving(moves)) => can_be_won(moves, "; looking for fewer..."),
            Some(&Prospect::AtMost(moves)) => can_be_won(moves, ", and perhaps in fewer"),
            Some(&Prospect::Exactly(moves)) => can_be_won(moves, ", and no fewer"),
            Some(Prospect::NoWay) => ("Cannot be won", Colour::FAULT, String::new()),
            Some(Prospect::CannotTell) => ("No answer", WARNING, "`gridling solve` can try for longer".to_owned()),
            Some(Prospect::Failed(fault)) => ("A script failed", Colour::FAULT, fault.clone()),
        };
        vec![PanelLine::large(verdict, colour), PanelLine::left(&detail, Colour::WHITE), PanelLine::gap()]
    }

    fn home_lines(&self) -> Vec<PanelLine> {
        let words = match (&self.copy, &self.document.home) {
            (Some(copy), _) => format!("Your copy is {}. The menu has it under Map.", show_path(copy)),
            (None, SaveTarget::NoFile { .. }) if self.document.is_new() => {
                "This game makes its own boards. Saving writes this one as a map.".to_owned()
            }
            (None, SaveTarget::NoFile { .. }) => "This map is in no file of yours, so saving makes a copy.".to_owned(),
            (None, SaveTarget::File(_)) => return Vec::new(),
        };
        vec![PanelLine::left(&words, Colour::MUTED), PanelLine::gap()]
    }
}

fn fault_lines(fault: &Diagnostic) -> Vec<PanelLine> {
    let place = fault.span.as_ref().map(|span| format!(" ({span})")).unwrap_or_default();
    let cause = PanelLine::left(&format!("{}{place}", fault.message), Colour::FAULT);
    vec![PanelLine::large("The rules fail", Colour::FAULT), cause, PanelLine::gap()]
}

fn odds_line(odds: &Odds) -> PanelLine {
    let Odds { bot, played, won, .. } = odds;
    match &odds.fault {
        Some(fault) => PanelLine::left(&format!("The {bot} bot stopped: {}", fault.message), Colour::FAULT),
        None if odds.is_done() => PanelLine::left(&format!("The {bot} bot won {won} of {played} games."), ACCENT),
        None => PanelLine::left(&format!("The {bot} bot won {won} of {played} so far..."), Colour::WHITE),
    }
}

fn finding_lines(findings: &[Finding]) -> Vec<PanelLine> {
    let mut lines = Vec::new();
    for finding in findings.iter().take(MAX_FINDINGS) {
        let (colour, sign) = if finding.is_error { (Colour::FAULT, "x") } else { (WARNING, "!") };
        let place = finding.cell.map(|cell| format!("{},{}: ", cell.x, cell.y)).unwrap_or_default();
        lines.extend([PanelLine::left(&format!("{sign} {place}{}", finding.message), colour), PanelLine::gap()]);
    }
    if findings.len() > MAX_FINDINGS {
        lines.push(PanelLine::left(&format!("and {} more", findings.len() - MAX_FINDINGS), Colour::MUTED));
    }
    lines
}
