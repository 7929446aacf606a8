//! Generates `gridling.d.rhai` for editors, and the tables of `docs/reference/script-api.md`, from the declarations.

use super::catalogue::api_sections;
use super::declare::{Declaration, Form, Section};
use super::general::{ApiConstant, api_constants};
use crate::script::value::ScriptType;

const WIDTH: usize = 120;

/// The API as a Rhai definition file.
pub fn definitions() -> String {
    let mut text = "/// Gridling's script API, for editor completion. The game does not load this file.\n\
        /// A ruleset's own variables, settings and data are further properties of these types.\n\
        module static;\n"
        .to_owned();
    for ApiConstant { name, doc, value } in api_constants() {
        let script_type = ScriptType::of(&value.to_dynamic()).unwrap_or(ScriptType::Any);
        text += &format!("\n/// {doc}\nconst {name}: {};\n", script_type.name());
    }
    let comment = textwrap::Options::new(WIDTH).initial_indent("/// ").subsequent_indent("/// ");
    for section in api_sections() {
        text += &format!("\n// {}\n", section.title);
        for (mut doc, declaration) in documented(&section) {
            if section.introduction == Section::HOOKS_ONLY {
                doc = format!("{doc} {}", Section::HOOKS_ONLY);
            }
            text += &format!("\n{}\n{};\n", textwrap::fill(&doc, &comment), signature(declaration));
        }
    }
    text
}

/// The section's declarations, each with its doc comment. One that has none gets that of the declaration before it.
fn documented(section: &Section) -> Vec<(String, &Declaration)> {
    let mut doc = String::new();
    let mut all = Vec::new();
    for declaration in &section.declarations {
        if !declaration.doc.is_empty() {
            doc = declaration.doc.concat().trim().to_owned();
        }
        all.push((doc.clone(), declaration));
    }
    all
}

fn signature(declaration: &Declaration) -> String {
    let name = &declaration.name;
    let types: Vec<&str> = declaration.parameters.iter().map(|parameter| parameter.script_type.name()).collect();
    let named = declaration.parameter_names().into_iter().zip(&types);
    let parameters = named.map(|(name, type_name)| format!("{name}: {type_name}")).collect::<Vec<_>>().join(", ");
    let head = match declaration.form {
        Form::Function | Form::Method => format!("fn {name}({parameters})"),
        Form::Getter => format!("fn get {name}({parameters})"),
        Form::Setter => format!("fn set {name}({parameters})"),
        Form::Operator => format!("op {name}({})", types.join(", ")),
    };
    match declaration.returns {
        ScriptType::Nothing => head,
        _ if declaration.may_return_nothing => format!("{head} -> ?"),
        returns => format!("{head} -> {}", returns.name()),
    }
}

/// The generated files are committed, and these tests keep them current. `UPDATE_EXPECT=1 cargo test` rewrites them.
#[cfg(test)]
mod tests {
    use expect_test::expect_file;

    use super::*;

    const BEGIN: &str = "<!-- From here to the next such comment, the text is generated from src/script/api/. -->\n";
    const END: &str = "\n<!-- End of the generated text. -->";

    /// The usage and the meaning for each row of a section's table. Declarations with the same comment share a row.
    fn rows(section: &Section) -> Vec<(String, String)> {
        let mut rows: Vec<(Vec<String>, String)> = Vec::new();
        for (doc, declaration) in documented(section) {
            let usage = declaration.usage();
            match rows.iter_mut().find(|(_, shared)| *shared == doc) {
                Some((usages, _)) if usages.contains(&usage) => {}
                Some((usages, _)) => usages.push(usage),
                None => rows.push((vec![usage], doc)),
            }
        }
        rows.into_iter().map(|(usages, doc)| (usages.join("`, `"), doc)).collect()
    }

    fn table(title: &str, introduction: &str, rows: Vec<(String, String)>) -> String {
        let mut text = format!("\n## {title}\n\n");
        if !introduction.is_empty() {
            text += &format!("{}\n\n", textwrap::fill(introduction, WIDTH));
        }
        text += "| Name | Meaning |\n| --- | --- |\n";
        for (usage, doc) in rows {
            text += &format!("| `{}` | {doc} |\n", usage.replace('|', "\\|"));
        }
        text
    }

    #[test]
    fn the_definition_file_is_current() {
        expect_file![concat!(env!("CARGO_MANIFEST_DIR"), "/templates/gridling.d.rhai")].assert_eq(&definitions());
    }

    #[test]
    fn the_reference_is_current() {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/reference/script-api.md");
        let page = std::fs::read_to_string(path).unwrap();
        let (before, rest) = page.split_once(BEGIN).unwrap();
        let (_, after) = rest.split_once(END).unwrap();
        let mut tables: String =
            api_sections().iter().map(|section| table(section.title, section.introduction, rows(section))).collect();
        let constants = api_constants().into_iter().map(|constant| (constant.name, constant.doc));
        tables += &table("Constants", "", constants.collect());
        expect_file![path].assert_eq(&[before, BEGIN, &tables, END, after].concat());
    }

    #[test]
    fn every_section_starts_with_a_declaration_that_has_its_own_entry() {
        for section in api_sections() {
            assert!(!section.declarations[0].doc.is_empty(), "{}", section.title);
        }
    }
}
