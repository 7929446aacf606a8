//! The docs are true.

use std::path::Path;

use crate::mods::write_custom_sprites;
use crate::workspace::{Workspace, files_under};

#[test]
fn the_tutorial_works_from_top_to_bottom() {
    let (files, commands) = follow_page(include_str!("../../docs/tutorial.md"));
    assert!(files >= 8 && commands >= 12, "{files} files, {commands} commands");
}

/// A recipe is a how-to guide in which the reader writes files. The other guides are about the window or exporting.
#[test]
fn each_recipe_works_by_itself() {
    let mut recipes = 0;
    for path in files_under(Path::new("docs/how-to")) {
        let page = std::fs::read_to_string(&path).unwrap();
        if page.contains(" file=") {
            println!("following {}", path.display());
            let (files, commands) = follow_page(&page);
            assert!(files > 0 && commands > 0, "{files} files, {commands} commands");
            recipes += 1;
        }
    }
    assert!(recipes >= 8, "{recipes} recipes");
}

/// Follows a page in a new folder: writes each code block that has `file=PATH`, and runs each line of an `sh` block.
/// Returns how many files were written and how many commands were run.
fn follow_page(page: &str) -> (usize, usize) {
    let (workspace, mut files, mut commands) = (Workspace::with(&[]), 0, 0);
    // Two recipes ask the reader to bring the example mods, or a set of sprites.
    for example in files_under(Path::new("examples")) {
        workspace.write(example.to_str().unwrap(), std::fs::read(&example).unwrap());
    }
    write_custom_sprites(&workspace);
    for block in page.split("```").skip(1).step_by(2) {
        let (heading, body) = block.split_once('\n').unwrap();
        if let Some((_, path)) = heading.split_once("file=") {
            workspace.write(path, body);
            files += 1;
        }
        if heading == "sh" {
            for line in body.lines() {
                workspace.run(&without_window(line.strip_prefix("gridling ").unwrap())).succeeds();
                commands += 1;
            }
        }
    }
    (files, commands)
}

/// Replaces the commands `play` and `edit`, which open a window, with `check`.
fn without_window(arguments: &str) -> String {
    match arguments.split_once(' ') {
        Some(("play", game)) => format!("check {game}"),
        // The map that the editor would open has not been drawn yet.
        Some(("edit", game)) => format!("check {}", game.split(" --map").next().unwrap()),
        _ => arguments.to_owned(),
    }
}

#[test]
fn every_link_in_the_docs_leads_to_a_file_and_its_heading() {
    let pages =
        files_under(Path::new("docs")).into_iter().filter(|path| path.extension().is_some_and(|ending| ending == "md"));
    for page in pages.chain(["README.md".into(), "CHANGELOG.md".into()]) {
        let text = std::fs::read_to_string(&page).unwrap();
        let targets = text.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for target in targets.filter(|target| !target.starts_with("http")) {
            let (file, anchor) = target.split_once('#').unwrap_or((target, ""));
            let file = if file.is_empty() { page.clone() } else { page.parent().unwrap().join(file) };
            let is_there =
                file.exists() && (anchor.is_empty() || anchors_of(&file).iter().any(|heading| heading == anchor));
            assert!(is_there, "{} links to {target}", page.display());
        }
    }
}

fn anchors_of(page: &Path) -> Vec<String> {
    let text = std::fs::read_to_string(page).unwrap();
    let headings = text.lines().filter_map(|line| line.strip_prefix('#')?.trim_start_matches('#').strip_prefix(' '));
    let anchor = |heading: &str| {
        heading.to_lowercase().replace(' ', "-").replace(|c: char| !c.is_alphanumeric() && c != '-' && c != '_', "")
    };
    headings.map(anchor).collect()
}

#[test]
fn every_command_and_flag_is_in_the_manual() {
    let workspace = Workspace::with(&[]);
    let manual = concat!(include_str!("../../docs/reference/cli.md"), include_str!("../../docs/reference/replays.md"));
    let help = workspace.run("--help").succeeds();
    let commands =
        help.lines().skip_while(|line| *line != "Commands:").skip(1).map_while(|line| line.split_whitespace().next());
    let commands: Vec<&str> = commands.filter(|command| *command != "help").collect();
    assert!(commands.contains(&"simulate") && help.contains("Examples:"));
    for command in commands {
        assert!(manual.contains(&format!("gridling {command}")), "{command}");
        let help = workspace.run(&format!("{command} --help")).succeeds();
        for flag in help.lines().filter_map(|line| line.split_whitespace().next()).filter(|word| word.starts_with("--"))
        {
            assert!(manual.contains(flag), "{command} {flag}");
        }
    }
    assert_eq!(workspace.run("--version").succeeds(), format!("gridling {}\n", env!("CARGO_PKG_VERSION")));
}

#[test]
fn a_bundled_function_is_private_unless_its_games_page_lists_it() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let for_mods = |game: &str| {
        let page = std::fs::read_to_string(root.join(format!("docs/games/{game}.md"))).unwrap();
        page.split_once("## For mods").unwrap().1.to_owned()
    };
    let mut public_functions = 0;
    for script in files_under(&root.join("scripts")) {
        let folder = script.parent().unwrap();
        if folder.parent().unwrap() != root.join("scripts") {
            continue;
        }
        let game = folder.file_name().unwrap().to_str().unwrap();
        let engine_hooks = "`start` `end_tick` `validate` `overlay`";
        let listed = format!("{}{}{engine_hooks}", for_mods(game), for_mods(game.trim_end_matches("-plus")));
        for line in std::fs::read_to_string(&script).unwrap().lines() {
            let Some((name, _)) = line.strip_prefix("fn ").and_then(|rest| rest.split_once('(')) else { continue };
            assert!(listed.contains(&format!("`{name}(")) || listed.contains(&format!("`{name}`")), "{game}: {name}");
            public_functions += 1;
        }
    }
    assert!(public_functions > 100, "{public_functions}");
}
