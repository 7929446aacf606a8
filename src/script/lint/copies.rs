//! Finds changes that are made to a copy of a list or table, and then lost.

use rhai::{AST, ASTNode, Expr, FnCallExpr, Module, Position, Stmt};

use crate::pack::Rules;
use crate::script::api::{Form, ScriptApi};
use crate::script::functions::is_closure;

/// The methods of arrays and maps that change them. An entity's `remove()` and a cell's `clear(kinds)` differ from those
/// by their number of arguments, but an area's `set(name, value)` does not, so that name is left out.
const CHANGES: [(&str, usize); 14] = [
    ("push", 1),
    ("append", 1),
    ("insert", 2),
    ("pop", 0),
    ("shift", 0),
    ("remove", 1),
    ("clear", 0),
    ("truncate", 1),
    ("chop", 1),
    ("splice", 2),
    ("splice", 3),
    ("retain", 1),
    ("drain", 1),
    ("mixin", 1),
];
/// Those among them that are also a way to read items.
const TAKINGS: [&str; 5] = ["pop", "shift", "remove", "retain", "drain"];
/// These are often used on a copy, just to read it in another order.
const REORDERINGS: [&str; 5] = ["sort", "sort_by", "sort_desc", "reverse", "dedup"];

pub struct LostChange {
    pub message: String,
    pub position: Position,
}

pub struct CopyCheck<'a> {
    pub api: &'a ScriptApi,
    pub rules: &'a Rules,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Use {
    /// `is_copy` says that its first value is one of the ruleset's variables, or a part of one.
    Declared {
        is_copy: bool,
    },
    Changed,
    TakenFrom,
    Reordered,
    /// Indexed, or asked for a property or a method's result.
    LookedInto,
    /// Stored, passed on or returned.
    Whole,
    /// Shared with a closure, which may look at it at any time.
    Captured,
}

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
                lost.extend(self.change_of_an_argument(path));
                true
            });
            // Judging one mention looks at all the others.
            let changes = (0..mentions.len())
                .filter(|&at| matches!(mentions[at].usage, Use::Changed | Use::TakenFrom | Use::Reordered));
            lost.extend(changes.take(200).filter_map(|at| judge(&mentions, at)));
        }
        lost
    }

    fn see(&self, path: &[ASTNode], mentions: &mut Vec<Mention>) {
        let mut add = |name: &str, usage, position| {
            mentions.push(Mention { name: name.to_owned(), usage, position, loops: loops_in(path) })
        };
        match path {
            [.., ASTNode::Stmt(Stmt::Var(variable, ..))] => {
                add(&variable.0.name, Use::Declared { is_copy: self.is_stored(&variable.1) }, variable.0.pos)
            }
            [.., ASTNode::Stmt(Stmt::For(each, _))] => add(&each.0.name, Use::Declared { is_copy: false }, each.0.pos),
            [.., ASTNode::Stmt(Stmt::Share(names))] => {
                names.iter().for_each(|(name, _)| add(&name.name, Use::Captured, name.pos))
            }
            [outer @ .., ASTNode::Expr(expr @ Expr::Variable(variable, _, position))] => {
                add(&variable.1, self.usage(expr, outer), *position)
            }
            _ => {}
        }
    }

    fn usage(&self, variable: &Expr, outer: &[ASTNode]) -> Use {
        let [outside @ .., ASTNode::Expr(whole @ (Expr::Dot(chain, ..) | Expr::Index(chain, ..)))] = outer else {
            return Use::Whole;
        };
        if !std::ptr::eq(&chain.lhs, variable) {
            return Use::Whole;
        }
        let links = links_of(&chain.rhs);
        // A property of the API or the ruleset may lead to the game itself, where the change is kept.
        if links.iter().any(|link| self.is_property(link)) {
            return Use::LookedInto;
        }
        if matches!(outside.last(), Some(ASTNode::Stmt(Stmt::Assignment(it))) if std::ptr::eq(&it.1.lhs, *whole)) {
            return Use::Changed;
        }
        match links.iter().find(|link| matches!(link, Expr::MethodCall(..))) {
            Some(Expr::MethodCall(call, _)) if CHANGES.contains(&(&call.name, call.args.len())) => {
                if TAKINGS.contains(&call.name.as_str()) { Use::TakenFrom } else { Use::Changed }
            }
            Some(Expr::MethodCall(call, _)) if REORDERINGS.contains(&call.name.as_str()) => Use::Reordered,
            _ => Use::LookedInto,
        }
    }

    fn is_property(&self, link: &Expr) -> bool {
        matches!(link, Expr::Property(property, _) if self.api.named(Form::Setter, &property.2).next().is_some())
    }

    /// Whether it reads one of the ruleset's variables, or a part of one.
    fn is_stored(&self, expr: &Expr) -> bool {
        let (Expr::Dot(chain, ..) | Expr::Index(chain, ..)) = expr else { return false };
        let is_variable = |link: &&&Expr| match link {
            Expr::Property(property, _) => {
                self.rules.variable(&property.2).is_ok() || self.rules.kinds.variables.contains(&property.2.to_string())
            }
            _ => false,
        };
        let links = links_of(&chain.rhs);
        links.iter().rev().take_while(|link| !matches!(link, Expr::MethodCall(..))).any(|link| is_variable(&link))
    }

    /// `push(game.pack, item)` changes a copy too.
    fn change_of_an_argument(&self, path: &[ASTNode]) -> Option<LostChange> {
        let (ASTNode::Stmt(Stmt::FnCall(call, position)) | ASTNode::Expr(Expr::FnCall(call, position))) =
            path.last()?
        else {
            return None;
        };
        let FnCallExpr { name, args, .. } = &**call;
        let is_change = CHANGES.contains(&(name, args.len().checked_sub(1)?)) || REORDERINGS.contains(&name.as_str());
        if !is_change || !self.is_stored(&args[0]) {
            return None;
        }
        let message = format!("`{name}(..)` changes only a copy of this variable; write it as a method, `.{name}(..)`");
        Some(LostChange { message, position: *position })
    }
}

/// A change is lost if nothing looks at the variable afterwards. A copy of a stored one must also go somewhere whole.
fn judge(mentions: &[Mention], at: usize) -> Option<LostChange> {
    let change = &mentions[at];
    let is_declaration =
        |mention: &Mention| mention.name == change.name && matches!(mention.usage, Use::Declared { .. });
    let start = mentions[..at].iter().rposition(is_declaration);
    let declaration = start.map(|start| &mentions[start]);
    let is_copy = declaration.is_some_and(|it| it.usage == Use::Declared { is_copy: true });
    if change.usage == Use::TakenFrom && !is_copy {
        return None;
    }
    let must_go_somewhere = is_copy && change.usage != Use::Reordered;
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
            Use::Declared { .. } | Use::Reordered => false,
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

/// The properties, calls and indexes of a chain, in order.
fn links_of(mut rest: &Expr) -> Vec<&Expr> {
    let mut links = Vec::new();
    while let Expr::Dot(chain, ..) | Expr::Index(chain, ..) = rest {
        links.push(&chain.lhs);
        rest = &chain.rhs;
    }
    links.push(rest);
    links
}

fn loops_in(path: &[ASTNode]) -> Vec<Position> {
    let loops =
        path.iter().filter(|node| matches!(node, ASTNode::Stmt(Stmt::For(..) | Stmt::While(..) | Stmt::Do(..))));
    loops.map(ASTNode::position).collect()
}
