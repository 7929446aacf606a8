//! The parts of a snapshot that only some games have, such as cell variables, plots and an offer.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::limits;
use crate::pack::Rules;
use crate::world::{Button, HeldButton, LevelProgress, Offer, Player, State};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SavedExtras {
    /// For each cell variable, its runs in reading order. "0*40 7 1*3" is forty 0s, one 7 and three 1s.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    cell_vars: BTreeMap<String, String>,
    /// The number of ticks for which each repeating button has been down.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    held: BTreeMap<String, u64>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    plots: BTreeMap<String, Vec<i64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    music_event: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(rename = "journey")]
    pub level_progress: Option<LevelProgress>,
    #[serde(skip_serializing_if = "Option::is_none")]
    offer: Option<Offer>,
}

impl SavedExtras {
    pub fn of(state: &State, rules: &Rules) -> SavedExtras {
        let cell_variables = rules.cell_variables.iter().zip(&state.cell_values);
        let lines = rules.presentation.plot_lines().zip(&state.samples);
        SavedExtras {
            cell_vars: cell_variables
                .map(|(variable, values)| (variable.name.name.clone(), format_runs(values.numbers())))
                .collect(),
            held: state.held_buttons.iter().map(|held| (rules.button_name(held.button), held.ticks)).collect(),
            plots: lines.map(|((_, line), samples)| (line.key.clone(), samples.iter().collect())).collect(),
            music_event: state.music_event.as_deref().map(str::to_owned),
            level_progress: state.level_progress.as_deref().cloned(),
            offer: state.offer.as_deref().cloned(),
        }
    }

    pub fn is_empty(&self) -> bool {
        *self == SavedExtras::default()
    }

    /// A rough measure of size, in the units of `Snapshot::item_count`.
    pub fn item_count(&self) -> usize {
        self.cell_vars.values().map(|runs| runs.len() / 8).chain(self.plots.values().map(Vec::len)).sum()
    }

    /// Copies the extras into `state` by name, and skips those that the rules no longer have.
    pub fn restore(&self, rules: &Rules, state: &mut State) -> Result<(), String> {
        for (name, runs) in &self.cell_vars {
            let Ok(id) = rules.cell_variable(name) else { continue };
            let numbers = state.cell_values[id].numbers_mut();
            parse_runs(runs, numbers).ok_or_else(|| format!("the cell variable `{name}` is damaged"))?;
            if rules.cell_variables[id].is_switch {
                numbers.iter_mut().for_each(|number| *number = i32::from(*number != 0));
            }
        }
        for player in (0..rules.players as u8).map(Player) {
            for button in rules.actions.indices().map(|action| Button { player, action }) {
                let ticks = self.held.get(&rules.button_name(button));
                state.held_buttons.extend(ticks.map(|&ticks| HeldButton { button, ticks: ticks.min(limits::TICKS) }));
            }
        }
        for ((plot, line), samples) in rules.presentation.plot_lines().zip(&mut state.samples) {
            for &number in self.plots.get(&line.key).into_iter().flatten() {
                samples.push(number, plot.width as usize);
            }
        }
        self.offer.iter().try_for_each(Offer::check)?;
        state.music_event = self.music_event.as_deref().map(Arc::from);
        state.level_progress = self.level_progress.clone().map(Arc::new);
        state.offer = self.offer.clone().map(Arc::new);
        Ok(())
    }
}

fn format_runs(numbers: &[i32]) -> String {
    let format = |run: &[i32]| if run.len() == 1 { run[0].to_string() } else { format!("{}*{}", run[0], run.len()) };
    numbers.chunk_by(|a, b| a == b).map(format).collect::<Vec<_>>().join(" ")
}

/// Fills `unfilled` from runs. Returns `None` unless they fill it exactly.
fn parse_runs(text: &str, mut unfilled: &mut [i32]) -> Option<()> {
    for run in text.split_whitespace() {
        let (number, length) = run.split_once('*').unwrap_or((run, "1"));
        unfilled.split_off_mut(..length.parse().ok()?)?.fill(number.parse().ok()?);
    }
    if unfilled.is_empty() { Some(()) } else { None }
}
