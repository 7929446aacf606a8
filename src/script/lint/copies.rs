//! Finds changes that are made to a copy of a list or table, and then lost.

use rhai::{AST, ASTNode, Expr, Module, Position, Stmt};

use super::chains::{Effect, Properties, effect_of, links_of, property_name};
use crate::script::functions::is_closure;

pub struct LostChange {
    pub message: String,
    pub position: Position,
}

pub struct CopyCheck<'a>(pub Properties<'a>);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Use {
    /// `is_copy` says that its first value is one of the ruleset's variables, or a part of one.
    Declared {
        is_copy: bool,
    },
    Changed,
    TakenFrom,
    /// Reordered or added to, which may be just to read it so.
    Reworked,
    /// Indexed, or asked for a property or a method's result.
    LookedInto,
    /// Stored, passed on or returned.
    Whole,
    /// Shared with a closure, which may look at it at any time.
    Captured,
}

const COPY: Use = Use::Declared { is_copy: true };

struct Mention {
    name: String,
    usage: Use,
    position: Position,
    /// The loops around it, outermost first.
    loops: Vec<Position>,
}

impl CopyCheck<'_> {
    pub fn lost_changes(&self, ast: &AST) -> Vec<LostChange> {
        let mut lost = Vec::new();
        for function in ast.iter_fn_def().filter(|function| !is_closure(&function.name)) {
            let mut mentions = Vec::new();
            // Rhai can walk only a whole script.
            let mut alone = Module::new();
            alone.set_script_fn(function.clone());
            AST::new([], alone).walk(&mut |path| {
                self.see(path, &mut mentions);
                lost.extend(self.change_of_an_argument(path).or_else(|| change_of_a_result(path)));
                true
            });
            // Judging one mention looks at all the others.
            let changes = (0..mentions.len())
                .filter(|&at| matches!(mentions[at].usage, Use::Changed | Use::TakenFrom | Use::Reworked));
            lost.extend(changes.take(200).filter_map(|at| judge(&mentions, at)));
        }
        lost
    }

    fn see(&self, path: &[ASTNode], mentions: &mut Vec<Mention>) {
        let mention =
            |name: &str, usage, position| Mention { name: name.to_owned(), usage, position, loops: loops_in(path) };
        let declared = |first_value: &Expr| Use::Declared { is_copy: self.0.is_stored(first_value) };
        match path {
            [.., ASTNode::Stmt(Stmt::Var(variable, ..))] => {
                mentions.push(mention(&variable.0.name, declared(&variable.1), variable.0.pos))
            }
            [.., ASTNode::Stmt(Stmt::For(each, _))] => {
                mentions.push(mention(&each.0.name, declared(&each.2.expr), each.0.pos))
            }
            [.., ASTNode::Stmt(Stmt::Share(names))] => {
                mentions.extend(names.iter().map(|(name, _)| mention(&name.name, Use::Captured, name.pos)))
            }
            [outer @ .., ASTNode::Expr(expr @ Expr::Variable(variable, _, position))] => {
                let is_copy = declaration_of(&variable.1, mentions).is_some_and(|at| mentions[at].usage == COPY);
                mentions.push(mention(&variable.1, self.usage(expr, is_copy, outer), *position))
            }
            _ => {}
        }
    }

    fn usage(&self, variable: &Expr, is_copy: bool, outer: &[ASTNode]) -> Use {
        let (outside, whole, rest) = match outer {
            [.., ASTNode::Stmt(Stmt::Assignment(it))]
                if is_copy && it.0.is_op_assignment() && std::ptr::eq(&it.1.lhs, variable) =>
            {
                return Use::Reworked;
            }
            [outside @ .., ASTNode::Expr(whole @ (Expr::Dot(chain, ..) | Expr::Index(chain, ..)))]
                if std::ptr::eq(&chain.lhs, variable) =>
            {
                (outside, *whole, &chain.rhs)
            }
            _ => return Use::Whole,
        };
        let links = links_of(rest);
        // A stored item may be an entity or a cell, whose changes are kept. It is taken for a table if any has the key.
        let may_reach_the_game = |name: &str| match (is_copy, self.0.is_table_key(name)) {
            (true, is_key) => !is_key && self.0.is_of_the_game(name),
            (false, is_key) => !is_key || self.0.is_of_the_game(name),
        };
        if links.iter().copied().filter_map(property_name).any(may_reach_the_game) {
            return Use::LookedInto;
        }
        if matches!(outside.last(), Some(ASTNode::Stmt(Stmt::Assignment(it))) if std::ptr::eq(&it.1.lhs, whole)) {
            return Use::Changed;
        }
        let method = links.iter().find_map(|link| if let Expr::MethodCall(call, _) = link { Some(call) } else { None });
        match method.and_then(|call| effect_of(call, call.args.len())) {
            Some(Effect::Changes) => Use::Changed,
            Some(Effect::Takes) => Use::TakenFrom,
            Some(Effect::Reorders) => Use::Reworked,
            None => Use::LookedInto,
        }
    }

    /// `push(game.pack, item)` changes a copy too.
    fn change_of_an_argument(&self, path: &[ASTNode]) -> Option<LostChange> {
        let (ASTNode::Stmt(Stmt::FnCall(call, position)) | ASTNode::Expr(Expr::FnCall(call, position))) =
            path.last()?
        else {
            return None;
        };
        effect_of(call, call.args.len().checked_sub(1)?).filter(|_| self.0.is_stored(&call.args[0]))?;
        let name = &call.name;
        let message = format!("`{name}(..)` changes only a copy of this variable; write it as a method, `.{name}(..)`");
        Some(LostChange { message, position: *position })
    }
}

/// So does `game.rows.get(0).push(item)`.
fn change_of_a_result(path: &[ASTNode]) -> Option<LostChange> {
    let ASTNode::Stmt(Stmt::Expr(statement)) = path.last()? else { return None };
    let [.., Expr::MethodCall(source, _) | Expr::FnCall(source, _), Expr::MethodCall(call, position)] =
        links_of(statement)[..]
    else {
        return None;
    };
    effect_of(call, call.args.len()).filter(|&effect| effect == Effect::Changes)?;
    let message =
        format!("this changes only the copy that `{}` gives; reach the original by its name and `[..]`", source.name);
    Some(LostChange { message, position: *position })
}

/// The latest among these mentions.
fn declaration_of(name: &str, mentions: &[Mention]) -> Option<usize> {
    mentions.iter().rposition(|mention| matches!(mention.usage, Use::Declared { .. }) && mention.name == name)
}

/// A change is lost if nothing looks at the variable afterwards. A copy of a stored one must also go somewhere whole.
fn judge(mentions: &[Mention], at: usize) -> Option<LostChange> {
    let change = &mentions[at];
    let start = declaration_of(&change.name, &mentions[..at]);
    let declaration = start.map(|start| &mentions[start]);
    let is_copy = declaration.is_some_and(|it| it.usage == COPY);
    if change.usage == Use::TakenFrom && !is_copy {
        return None;
    }
    let must_go_somewhere = is_copy && change.usage != Use::Reworked;
    // The outermost loop that the variable outlives brings earlier mentions round again.
    let outlived = change.loops.get(declaration.map_or(0, |it| it.loops.len()));
    let keeps_it = |(place, other): (usize, &Mention)| {
        let comes_later = place > at || outlived.is_some_and(|it| other.loops.contains(it));
        match other.usage {
            _ if other.name != change.name => false,
            Use::Whole => comes_later,
            Use::Captured => true,
            Use::TakenFrom if place > at => true,
            Use::LookedInto | Use::TakenFrom => comes_later && !must_go_somewhere,
            // Only the last of several changes is reported.
            Use::Changed => place > at,
            Use::Declared { .. } | Use::Reworked => false,
        }
    };
    if mentions.iter().enumerate().skip(start.unwrap_or(0)).any(keeps_it) {
        return None;
    }
    let name = &change.name;
    let message =
        format!("this changes only the copy in `{name}`, which is then lost; assign it back, or change the original");
    Some(LostChange { message, position: change.position })
}

fn loops_in(path: &[ASTNode]) -> Vec<Position> {
    let loops =
        path.iter().filter(|node| matches!(node, ASTNode::Stmt(Stmt::For(..) | Stmt::While(..) | Stmt::Do(..))));
    loops.map(ASTNode::position).collect()
}
