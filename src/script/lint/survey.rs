//! A first pass over the scripts, for what they mention and what they may define on their own.

use std::collections::{BTreeMap, BTreeSet};

use rhai::{ASTNode, Expr, FnCallExpr, Position, Stmt};

use crate::pack::{Setup, words_used_elsewhere};
use crate::script::hooks::{self, GameHook};
use crate::script::program::Program;
use crate::script::types::ScriptType;
use crate::source::{Data, LayerId, Node};

#[derive(Default)]
pub struct Survey {
    /// Every word that could be the name of a function or constant.
    pub mentioned: BTreeSet<String>,
    /// The functions that each layer calls through `super::`.
    pub called_below: BTreeSet<(LayerId, String)>,
    /// Functions that a script asks `is_def_fn` about, and so knows may be missing.
    pub tested_for: BTreeSet<String>,
    /// The keys of the maps that scripts write out.
    pub literal_keys: BTreeSet<String>,
    /// Those, the keys of tables in the kinds' `data`, and the keys that scripts may add by assigning to them.
    pub possible_keys: BTreeSet<String>,
    /// Each name that follows a dot, where it first does.
    pub properties: BTreeMap<String, Position>,
    /// Each text that is spelt out, where it first is.
    pub texts: BTreeMap<String, Position>,
}

impl Survey {
    pub fn of(program: &Program, setup: &Setup) -> Survey {
        let rules = &*setup.rules;
        let mut survey = Survey::default();
        survey.mentioned.extend(hooks::named_by(rules).into_iter().map(|(hook, _)| hook.name.clone()));
        survey.mentioned.extend(GameHook::NAMES.map(str::to_owned));
        survey.mentioned.extend(words_used_elsewhere(&setup.files, rules));
        for node in rules.kinds.iter().flat_map(|(_, kind)| kind.data.values()) {
            survey.see_data(node);
        }
        for (layer, ast) in &program.files {
            ast.walk(&mut |path| {
                match path.last() {
                    Some(ASTNode::Expr(expr)) => survey.see_expression(expr, *layer),
                    Some(ASTNode::Stmt(Stmt::FnCall(call, _))) => survey.see_call(call, *layer),
                    Some(ASTNode::Stmt(Stmt::Assignment(assignment))) => survey.see_assigned(&assignment.1.lhs),
                    _ => {}
                }
                true
            });
        }
        survey.possible_keys.extend(survey.literal_keys.iter().cloned());
        survey
    }

    fn see_data(&mut self, node: &Node) {
        match &node.data {
            Data::List(items) => items.iter().for_each(|item| self.see_data(item)),
            Data::Table(entries) => {
                for (key, entry) in entries {
                    self.possible_keys.insert(key.clone());
                    self.see_data(entry);
                }
            }
            _ => {}
        }
    }

    fn see_expression(&mut self, expr: &Expr, layer: LayerId) {
        match expr {
            Expr::FnCall(call, _) | Expr::MethodCall(call, _) => self.see_call(call, layer),
            Expr::StringConstant(text, position) => {
                self.mentioned.insert(text.to_string());
                self.texts.entry(text.to_string()).or_insert(*position);
            }
            Expr::Variable(variable, ..) => _ = self.mentioned.insert(variable.1.to_string()),
            Expr::Property(property, position) => {
                _ = self.properties.entry(property.2.to_string()).or_insert(*position)
            }
            Expr::Map(map, _) => self.literal_keys.extend(map.0.iter().map(|(key, _)| key.name.to_string())),
            _ => {}
        }
    }

    fn see_call(&mut self, call: &FnCallExpr, layer: LayerId) {
        match call.args.first() {
            _ if call.is_qualified() => self.called_below.insert((layer, call.name.to_string())),
            Some(Expr::StringConstant(name, _)) if call.name == "is_def_fn" => self.tested_for.insert(name.to_string()),
            _ => self.mentioned.insert(call.name.to_string()),
        };
    }

    /// `thing.key = ..` and `thing["key"] = ..` add a key if the thing is a map.
    fn see_assigned(&mut self, target: &Expr) {
        match target {
            Expr::Dot(chain, ..) | Expr::Index(chain, ..) if usual_type(&chain.lhs).is_none() => {
                self.see_assigned(&chain.rhs)
            }
            Expr::Property(property, _) => _ = self.possible_keys.insert(property.2.to_string()),
            Expr::StringConstant(key, _) => _ = self.possible_keys.insert(key.to_string()),
            _ => {}
        }
    }
}

/// Variables called `game` and `me` are taken to be what the engine passes under those names.
pub fn usual_type(expr: &Expr) -> Option<ScriptType> {
    match expr {
        Expr::Variable(variable, ..) if variable.1 == "game" => Some(ScriptType::Game),
        Expr::Variable(variable, ..) if variable.1 == "me" => Some(ScriptType::Entity),
        _ => None,
    }
}
