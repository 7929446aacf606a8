//! Reads the top-level fields of a ruleset's merged RON into `Rules`.
//!
//! To add a field, declare it in `Rules`, read it in `read_rules`, and describe it in docs/reference/rulesets.md. If it
//! cannot change how a game plays, also list it in `NEUTRAL_FIELDS` in `solver.rs`. If its text names a kind, variable
//! or function, list it in `NAMING_FIELDS` in `lint/used_names.rs`.

use xxhash_rust::xxh3::Xxh3;

use super::editor::EditorRules;
use super::gameplay_hash::gameplay_hash;
use super::named_maps::read_named_maps;
use super::par::ParRules;
use super::rules::Rules;
use super::solver::SolverRules;
use crate::limits;
use crate::pack::display::{Placeholders, Presentation};
use crate::pack::gameplay::{
    Action, BoardRules, Carry, CellVariable, CellVariables, Clock, Command, FairStart, HookTiming, Kinds, Lasting,
    Ranking, Setting, Settings, Variables, read_preset, read_variable,
};
use crate::pack::load::{Layer, Layers, ModFingerprint, PackFiles, lineage, read_format, read_id};
use crate::pack::looks::ImageTable;
use crate::pack::maps::MapRules;
use crate::source::{Diagnostic, Fields, Node, Report};

pub fn read_rules(fields: &mut Fields, name: &str, files: &PackFiles, layers: Layers, merge_warnings: Report) -> Rules {
    fields.get("format", read_format);
    let is_inherited = |node: &Node| layers[node.layer].ruleset != name;
    let uninherited_id = |node: &Node| if is_inherited(node) { Ok(None) } else { read_id(node).map(Some) };
    let id = fields.get("id", uninherited_id).flatten();
    fields.get("extends", Node::text);
    let players = fields.get("players", |node| node.integer(1..=limits::MAX_PLAYERS as i64)).unwrap_or(1) as usize;
    let mut settings = Settings::from_vec(fields.table("settings", limits::MAX_TABLE_ENTRIES, Setting::read));
    let clocks = [("real_time", Clock::RealTime), ("turns", Clock::Turns)];
    let clock = fields.required("clock", |node| node.choice("clock", &clocks)).unwrap_or_default();
    let board = fields.section("board", |fields| BoardRules::read(fields, &settings, clock));
    let images = ImageTable::read(fields, files, &layers);
    let kinds = Kinds::read(fields, &settings, players, &images);
    check_initial_headings(&kinds, &board, fields);
    let map = fields.section("map", |fields| MapRules::read(fields, &kinds));
    if map.levels.is_some() && !settings.iter().any(|setting| setting.name == Setting::LEVEL) {
        settings.push(Setting::level(fields.node));
    }
    let variables = Variables::from_vec(fields.table("variables", limits::MAX_GAME_VARIABLES, read_variable));
    let cell_variables =
        CellVariables::from_vec(fields.table("cell_variables", limits::MAX_CELL_VARIABLES, CellVariable::read));
    let carry = Carry::read(fields, &variables);
    let names = Placeholders {
        kinds: &kinds,
        variables: &variables,
        cell_variables: &cell_variables,
        settings: &settings,
        level_data: &map.data,
        joins_collection: carry.joins_collection,
        layers: &layers,
        author: None,
    };
    let action = |fields: &Fields, name, node| Action::read(fields, name, node, players, clock, board.ways());
    let actions = fields.table("actions", limits::MAX_ACTIONS, action);
    let presentation = Presentation::read(fields, names, images, &actions);
    let timings = [("after_each_move", HookTiming::AfterEachMove), ("after_all_moves", HookTiming::AfterAllMoves)];
    // The title and the family are not inherited, because a new game would then pass for its parent in the menu.
    let uninherited_text = |node: &Node| node.string().map(|text| if is_inherited(node) { None } else { Some(text) });
    let solver = fields.section("solver", |fields| SolverRules::read(fields, names, &layers, files));
    let preset = |fields: &Fields, name, node| read_preset(fields, name, node, &settings);
    let seems_to_hide_information = !solver.has_hints || presentation.window.camera.sight.is_some();
    let has_hidden_information = fields.get("hidden_information", Node::boolean).unwrap_or(seems_to_hide_information);
    let read_best =
        |best: &mut Fields| (Ranking::read(best, &variables), ParRules::read(best, &map.data, clock, &layers));
    let (best, par) = fields.optional_section("best", read_best).unwrap_or_default();
    Rules {
        name: name.to_owned(),
        id,
        is_exported: files.is_exported,
        stored_name: files.stored_name(name),
        title: fields.get("title", uninherited_text).flatten().unwrap_or_else(|| name.to_owned()),
        family: fields.get("family", uninherited_text).flatten(),
        description: fields.or_default("description", Node::string),
        help: fields.or_default("help", |node| node.list(Node::string)),
        clock,
        resolve: fields.or_default("resolve", |node| node.choice("timing", &timings)),
        presets: fields.table("presets", limits::MAX_TABLE_ENTRIES, preset),
        maps: read_named_maps(fields, &map, &layers),
        carry,
        lasting: Lasting::read(fields, &variables),
        actions: actions.into(),
        on_press: fields.get("on_press", Node::named),
        command_keys: fields.table("keys", limits::MAX_TABLE_ENTRIES, Command::read_binding),
        best,
        par,
        has_hidden_information,
        allows_level_restart: fields.get("level_restart", Node::boolean).unwrap_or(!has_hidden_information),
        fair_start: fields.optional_section("fair_start", FairStart::read),
        solver,
        editor: fields.section("editor", |fields| EditorRules::read(fields, &kinds, &map, &layers)),
        presentation,
        mods: ModFingerprint::all(files, &Vec::from_iter(lineage(&layers))),
        hash: hash_layers(&layers),
        gameplay_hash: gameplay_hash(fields.node, &layers),
        players,
        board,
        map,
        kinds,
        variables,
        cell_variables,
        settings,
        layers,
        merge_warnings,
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

fn check_initial_headings(kinds: &Kinds, board: &BoardRules, ruleset: &Fields) {
    for (_, kind) in kinds.iter() {
        if let Some(Err(cause)) = kind.heading.map(|way| board.check_way(way)) {
            let written = ruleset.node.get("kinds").and_then(|kinds| kinds.get(&kind.name)?.get("heading"));
            ruleset.report(Diagnostic::error(cause).or_span(written.map(|node| &node.span)));
        }
    }
}
