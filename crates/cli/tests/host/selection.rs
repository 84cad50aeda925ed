//! Which programs a command means. No case gets as far as compiling.

use std::fs;

use cargo_dos::{Project, Report, Selection};
use tempfile::TempDir;

use crate::elf::assert_mentions;

const USES_LIBRARY: &str = "[dependencies]\nblit13.path = '../blit13'";

/// A workspace of the library, a host tool, and a package `game` with these settings and files.
pub fn workspace(game_settings: &str, game_files: &[&str]) -> (TempDir, Project) {
    let root = TempDir::new().unwrap();
    let write = |path: &str, text: &str| {
        let path = root.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    };
    write("Cargo.toml", "[workspace]\nresolver = '3'\nmembers = ['blit13', 'game', 'tool']");
    for (name, settings, files) in [
        ("blit13", "", &["src/lib.rs"][..]),
        ("tool", "", &["src/main.rs"]),
        ("game", &format!("{game_settings}\n{USES_LIBRARY}"), game_files),
    ] {
        write(&format!("{name}/Cargo.toml"), &format!("[package]\nname = '{name}'\n{settings}"));
        files.iter().for_each(|file| write(&format!("{name}/{file}"), ""));
    }
    let project = Project::open(Some(&root.path().join("Cargo.toml"))).unwrap();
    (root, project)
}

fn chosen(project: &Project, selection: &Selection) -> String {
    project.select_one(selection).unwrap().program.unwrap()
}

fn refusal(project: &Project, selection: &Selection) -> String {
    project.build_one(selection, Report::OnFailure).unwrap_err().to_string()
}

#[test]
fn examples_and_host_tools_are_not_the_default() {
    let (_root, project) = workspace("", &["src/main.rs", "examples/intro.rs"]);
    assert_eq!(chosen(&project, &Selection::default()), "game");
    assert_eq!(chosen(&project, &Selection::program("intro")), "intro");
}

#[test]
fn several_binaries_need_a_name_or_a_default() {
    let files = ["src/main.rs", "src/bin/editor.rs"];
    let (_root, project) = workspace("", &files);
    assert_mentions(&refusal(&project, &Selection::default()), &["name one", "`editor`", "`game`"]);
    let (_root, project) = workspace("default-run = 'editor'", &files);
    assert_eq!(chosen(&project, &Selection::default()), "editor");
    assert_eq!(chosen(&project, &Selection::program("game")), "game");
}

#[test]
fn a_wrong_name_gets_the_choices() {
    let (_root, project) = workspace("", &["src/main.rs", "examples/intro.rs"]);
    let as_binary = Selection { bins: vec!["intro".into()], ..Selection::default() };
    assert_mentions(&refusal(&project, &as_binary), &["no DOS bin called", "example `intro`"]);
    assert_mentions(&refusal(&project, &Selection::program("tool")), &["no DOS program called"]);
    for (package, cause) in [("tool", "has no DOS program"), ("gaem", "no package `gaem`")] {
        let selection = Selection { packages: vec![package.into()], ..Selection::default() };
        assert_mentions(&refusal(&project, &selection), &[cause]);
    }
}

#[test]
fn a_program_cannot_overwrite_another_that_was_not_selected() {
    let files = ["src/main.rs", "src/bin/adventure.rs", "examples/adventurer.rs"];
    let (_root, project) = workspace("", &files);
    let parts = ["ADVENTUR.EXE", "bin `adventure`", "example `adventurer`"];
    assert_mentions(&refusal(&project, &Selection::program("adventure")), &parts);
    assert_eq!(chosen(&project, &Selection::program("game")), "game");
}

#[test]
fn a_tool_may_use_the_library_on_the_host_alone() {
    let (_root, project) = workspace("metadata.dos.host-only = true", &["src/main.rs"]);
    let selection = Selection { packages: vec!["game".into()], ..Selection::default() };
    assert_mentions(&refusal(&project, &selection), &["has no DOS program", "`host-only`"]);
}
