//! Reads a ruleset's merged RON into `Rules`.

use std::sync::Arc;

use xxhash_rust::xxh3::Xxh3;

use super::editor::EditorRules;
use super::name_clashes::check_name_clashes;
use super::named_maps::read_named_maps;
use super::rules::{Best, Board, Resolve, Rules};
use super::solver::SolverRules;
use crate::limits;
use crate::pack::display::{Placeholders, Presentation, check_look_variables};
use crate::pack::gameplay::{
    Action, Carry, CellVariable, CellVariables, Clock, Command, FairStart, Kinds, Number, Setting, Settings, Variables,
    read_preset, read_variable, variable_among,
};
use crate::pack::load::{
    Layer, Layers, ModFingerprint, PackFiles, collect_layers, format_number, lineage, merge_layers, read_id,
};
use crate::pack::looks::Media;
use crate::pack::maps::MapRules;
use crate::source::{Diagnostic, Fields, Node, Report, Reported, TextFile};

impl Rules {
    /// `file` stands in for `rulesets/NAME.ron` when it is given.
    pub fn load(
        files: &PackFiles,
        name: &str,
        file: Option<&Arc<TextFile>>,
        report: &mut Report,
    ) -> Result<Rules, Reported> {
        let rules = Rules::load_despite_faults(files, name, file, report)?;
        report.check().map(|()| rules)
    }

    /// Leaves out what is faulty, so that `check` can go on to the scripts and images. Not fit to play.
    pub fn load_despite_faults(
        files: &PackFiles,
        name: &str,
        file: Option<&Arc<TextFile>>,
        report: &mut Report,
    ) -> Result<Rules, Reported> {
        let files = &files.for_game(name, file);
        let layers = collect_layers(files, name, file, report)?;
        let (merged, advice) = merge_layers(&layers).ok_or(Reported)?;
        check_name_clashes(&layers, &merged, report);
        Ok(report.read(&merged, |fields| Rules::read(fields, name, files, layers, advice)))
    }

    fn read(fields: &mut Fields, name: &str, files: &PackFiles, layers: Layers, merge_advice: Report) -> Rules {
        fields.get("format", format_number);
        let own_id = |node: &Node| Ok(if layers[node.layer].ruleset == name { Some(read_id(node)?) } else { None });
        let id = fields.get("id", own_id).flatten();
        fields.get("extends", Node::text);
        let players = fields.get("players", |node| node.whole(1..=limits::PLAYERS as i64)).unwrap_or(1) as usize;
        let mut settings = Settings::from_vec(fields.table("settings", limits::TABLE_ENTRIES, Setting::read));
        let clocks = [("real_time", Clock::RealTime), ("turns", Clock::Turns)];
        let clock = fields.required("clock", |node| node.choice("clock", &clocks)).unwrap_or_default();
        let board = fields.section("board", |fields| read_board(fields, &settings, clock));
        let media = Media::read(fields);
        let kinds = Kinds::read(fields, &settings, players, &media);
        check_first_headings(&kinds, &board, fields);
        let map = fields.section("map", |fields| MapRules::read(fields, &kinds));
        if map.levels.is_some() && !settings.iter().any(|setting| setting.name == Setting::LEVEL) {
            settings.push(Setting::level(fields.node));
        }
        let variables = Variables::from_vec(fields.table("variables", limits::GAME_VARIABLES, read_variable));
        let cell_variables =
            CellVariables::from_vec(fields.table("cell_variables", limits::CELL_VARIABLES, CellVariable::read));
        let carry = Carry::read(fields, &variables);
        let names = Placeholders {
            kinds: &kinds,
            variables: &variables,
            cell_variables: &cell_variables,
            settings: &settings,
            joins_collection: carry.joins_collection,
            layers: &layers,
            author: None,
        };
        let presentation = Presentation::read(fields, names, media);
        check_look_variables(names, &presentation, fields);
        let timings = [("after_each_move", Resolve::AfterEachMove), ("after_all_moves", Resolve::AfterAllMoves)];
        // A title that is only inherited would put two games of one name in the menu.
        let own_title = |node: &Node| Ok(node.string().map(Some)?.filter(|_| layers[node.layer].ruleset == name));
        let solver = fields.section("solver", |fields| SolverRules::read(fields, names, &layers, files));
        let seems_to_hide_information = !solver.has_hints || presentation.window.viewing.sight.is_some();
        Rules {
            name: name.to_owned(),
            id,
            is_exported: files.is_exported,
            stored_name: files.stored_name(name),
            title: fields.get("title", own_title).flatten().unwrap_or_else(|| name.to_owned()),
            description: fields.or_default("description", Node::string),
            help: fields.or_default("help", |node| node.list(Node::string)),
            clock,
            resolve: fields.or_default("resolve", |node| node.choice("timing", &timings)),
            presets: fields.table("presets", limits::TABLE_ENTRIES, |fields, name, node| {
                read_preset(fields, name, node, &settings)
            }),
            maps: read_named_maps(fields, &map, &layers),
            carry,
            actions: fields
                .table("actions", limits::ACTIONS, |fields, name, node| {
                    Action::read(fields, name, node, players, clock, board.ways())
                })
                .into(),
            on_press: fields.get("on_press", Node::named),
            command_keys: fields.table("keys", limits::TABLE_ENTRIES, Command::read_binding),
            best: fields.section_if("best", |fields| read_best(fields, &variables)).flatten(),
            has_hidden_information: fields.get("hidden_information", Node::switch).unwrap_or(seems_to_hide_information),
            fair_start: fields.section_if("fair_start", FairStart::read),
            solver,
            editor: fields.section("editor", |fields| EditorRules::read(fields, &kinds, &map, &layers)),
            presentation,
            mods: ModFingerprint::all(files, &Vec::from_iter(lineage(&layers))),
            hash: hash_layers(&layers),
            players,
            board,
            map,
            kinds,
            variables,
            cell_variables,
            settings,
            layers,
            merge_advice,
        }
    }
}

fn hash_layers(layers: &Layers) -> u64 {
    let mut hasher = Xxh3::new();
    for source in layers.iter().flat_map(Layer::rule_files) {
        hasher.update(source.text.as_bytes());
        hasher.update(&[0]);
    }
    hasher.digest()
}

fn read_board(fields: &mut Fields, settings: &Settings, clock: Clock) -> Board {
    let side = |node: &Node| Number::read(node, settings, 1.0..=limits::BOARD_SIDE.into());
    Board {
        size: fields.get("width", side).zip(fields.get("height", side)),
        wraps: (fields.or_default("wrap_x", Node::switch), fields.or_default("wrap_y", Node::switch)),
        has_diagonals: fields.or_default("diagonals", |node| match node.switch()? {
            true if clock != Clock::Turns => Err(node.span.error("only a turn-based game can have diagonals")),
            has_diagonals => Ok(has_diagonals),
        }),
    }
}

fn check_first_headings(kinds: &Kinds, board: &Board, ruleset: &Fields) {
    for (_, kind) in kinds.iter() {
        if let Some(Err(cause)) = kind.heading.map(|way| board.check_way(way)) {
            let written = ruleset.node.get("kinds").and_then(|kinds| kinds.get(&kind.name)?.get("heading"));
            ruleset.report(Diagnostic::error(cause).at(written.map(|node| &node.span)));
        }
    }
}

fn read_best(fields: &mut Fields, variables: &Variables) -> Option<Best> {
    let mut by = |key, highest| {
        fields.get(key, |node| {
            let variable = variable_among(node.text()?, variables).map_err(|cause| node.span.error(cause))?;
            Ok(Best { variable, highest })
        })
    };
    let highest = by("highest", true);
    let lowest = by("lowest", false);
    highest.or(lowest)
}
