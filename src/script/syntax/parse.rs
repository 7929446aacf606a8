//! Parses one script file with Rhai, and rewords its syntax errors.

use std::cell::RefCell;
use std::rc::Rc;

use rhai::{Engine, LexError, ParseError, ParseErrorType, Position, Token};

use super::source_map::{ScriptFile, SourceMap};
use super::tokens::Tokens;
use super::tree::SyntaxTree;
use crate::source::{Diagnostic, Span, unexpected_character};
use crate::{guard, limits};

/// The parser replaces `super` with this prefix and the layer's number, which names the module of the layers below.
pub const SUPER_MODULE_PREFIX: &str = "below_layer_";

/// The keywords that scripts cannot use, each with advice for the error message.
pub const DISABLED_KEYWORDS: [(&str, &str); 5] = [
    ("eval", "scripts cannot run text as code"),
    ("import", "every script in the pack's folder is loaded, and sees the functions of all the others"),
    ("export", "every function that is not `private`, and every constant, is visible to all of the pack's scripts"),
    ("try", "an error always stops the tick, so that it can be shown"),
    ("curry", "use a closure"),
];

pub struct ParsedFile {
    pub file: ScriptFile,
    pub tree: SyntaxTree,
    pub tokens: Tokens,
}

/// Parses the file with the insertions that `sources` has for it so far.
pub fn parse(engine: &mut Engine, file: &ScriptFile, sources: &SourceMap) -> Result<ParsedFile, Diagnostic> {
    let tokens: Rc<RefCell<Tokens>> = Rc::default();
    let seen = tokens.clone();
    let below = format!("{SUPER_MODULE_PREFIX}{}", file.layer.index());
    #[expect(deprecated, reason = "Rhai marks this API as volatile, not as going away")]
    engine.on_parse_token(move |token, position, _| {
        // This callback stays on the engine, and must not collect the tokens of the compiler's snippets later.
        if Rc::strong_count(&seen) > 1 {
            seen.borrow_mut().0.push((token.clone(), position));
        }
        match token {
            Token::Reserved(word) if word.as_str() == "super" => Token::Identifier(Box::new(below.as_str().into())),
            token => token,
        }
    });

    let start = file.source.span_at(1, 1);
    // The line breaks in front give the file its own range of line numbers.
    let text =
        "\n".repeat(file.lines.start - 1) + sources.insertions.apply(&file.source.text, file.lines.start).as_str();
    let parsed = guard::catch(|| engine.compile(text));
    let parsed = parsed.map_err(|cause| start.error(format!("this script cannot be read: {cause}")))?;
    let ast =
        parsed.map_err(|error| syntax_error(&error, sources.running_span(error.position())).or_span(Some(&start)))?;
    let tokens = tokens.take();
    if let Some(position) = tokens.code_past_the_last_column() {
        let line = Position::new(position.line().unwrap_or(1) as u16, 1);
        let message = "this line of code is past the limit of 65,000 characters; break it into several lines";
        return Err(Diagnostic::error(message).or_span(sources.written_span(line).as_ref()));
    }
    Ok(ParsedFile { file: file.clone(), tree: SyntaxTree::new(ast, file.layer), tokens })
}

fn syntax_error(error: &ParseError, span: Option<Span>) -> Diagnostic {
    let here = span.as_ref().map_or("", |span| &span.file.text[span.range.start..]);
    let word = here.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or_default();
    if let Some(error) = span.as_ref().and_then(|span| curly_closing_quote(error, span)) {
        return error;
    }
    let message = match (error.err_type(), DISABLED_KEYWORDS.iter().find(|(keyword, _)| *keyword == word)) {
        (_, Some((keyword, advice))) => format!("`{keyword}` is not available: {advice}"),
        (ParseErrorType::ExprTooDeep, _) => format!("past the expression depth limit of {}", limits::MAX_EXPRESSION_DEPTH),
        (ParseErrorType::LiteralTooLarge(what, limit), _) => format!("{what} is past the limit of {limit}"),
        (ParseErrorType::AssignmentToInvalidLHS(_), _) => {
            "syntax error: this cannot be assigned to; put the entity or cell in a variable first, as in `let it = game.first(..); it.x = 1;`, or reach an item by its index, as in `game.items[0].hp = 1`".into()
        }
        _ if let Some(cause) = unexpected_character(here) => format!("syntax error: {cause}"),
        (ParseErrorType::BadInput(LexError::UnexpectedInput(input)), _) if let Some(cause) = unexpected_character(input) => {
            format!("syntax error: {cause}")
        }
        (ParseErrorType::PropertyExpected, _) => {
            "syntax error: expected a name; a property is a word, and a map's key is a word or text in quotes".into()
        }
        (other, _) => format!("syntax error: {other}"),
    };
    Diagnostic::error(message).or_span(span.as_ref())
}

/// Reports a curly quote that was meant to close a text. Rhai only sees that the text has no end.
fn curly_closing_quote(error: &ParseError, span: &Span) -> Option<Diagnostic> {
    if !matches!(error.err_type(), ParseErrorType::BadInput(LexError::UnterminatedString)) {
        return None;
    }
    let quote = span.file.span_of_character(span.line_range().start + span.line_text().rfind(['“', '”'])?);
    Some(quote.error(format!("syntax error: {}", unexpected_character(quote.text())?)))
}
