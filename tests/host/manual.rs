//! The manual as a whole: no block of Rust escapes the compiler, and no link is broken.

use std::fs;
use std::path::Path;

use blit13::prelude::*;
use blit13::simulator::{Script, Simulator};

/// Its blocks need a project's art, so the tool's tests build them in a new project.
const TUTORIAL: &str = "docs/tutorial.md";
const NOT_RUST: [&str; 3] = ["sh", "text", "toml"];

fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(path).unwrap()
}

/// The path and the text of each.
fn pages() -> Vec<(String, String)> {
    let docs = fs::read_dir("docs").unwrap();
    let docs = docs.map(|entry| format!("docs/{}", entry.unwrap().file_name().display()));
    let paths = docs.chain(["README.md", "CHANGELOG.md"].map(String::from));
    paths.filter(|path| path.ends_with(".md")).map(|path| (path.clone(), read(path))).collect()
}

/// The language and the code of each fenced block.
fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("\n```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap())
}

fn prose(page: &str) -> String {
    page.split("\n```").step_by(2).collect()
}

/// How a block must be fenced for rustdoc.
fn fence_for(code: &str) -> &'static str {
    if code.contains("#[test]") {
        // Otherwise the function would be dropped, and not compiled.
        "rust,test_harness,no_run"
    } else if code.contains("include_far_array!") || code.contains("include_music!") {
        // A path from the page would break the one build that all doctests share, and each would be built alone.
        "rust,standalone_crate"
    } else {
        "rust"
    }
}

#[test]
fn each_block_of_rust_is_compiled() {
    let doctests = read("src/manual.rs");
    assert!(read("tests/emulator/tests/emulator/tool/mod.rs").contains(TUTORIAL));
    for (path, page) in pages() {
        let is_doctested = doctests.contains(&format!("#[doc = include_str!(\"../{path}\")]"));
        assert!(!prose(&page).contains(" ```"), "{path}: start each fence at the margin");
        for (language, code) in blocks(&page).filter(|block| !NOT_RUST.contains(&block.0)) {
            if path == TUTORIAL {
                assert_eq!(language, "rust", "{path}: {code}");
            } else {
                assert_eq!(language, fence_for(code), "{path}: {code}");
                assert!(is_doctested, "add {path} to src/manual.rs");
            }
        }
    }
}

#[test]
fn the_readme_lists_each_page() {
    let readme = read("README.md");
    for (path, _) in pages().iter().filter(|(path, _)| path.starts_with("docs/")) {
        assert!(readme.contains(&format!("]({path}) |")), "add {path} to the README's table");
    }
}

/// What a link to each heading ends with.
fn anchors(page: &str) -> Vec<String> {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-");
        words.replace(|letter: char| !letter.is_alphanumeric() && letter != '-', "")
    };
    prose(page).lines().filter(|line| line.starts_with('#')).map(anchor).collect()
}

#[test]
fn each_link_leads_somewhere() {
    for (path, page) in pages() {
        let prose = prose(&page);
        let starts = prose.split("](").skip(1).chain(prose.split("src=\"").skip(1));
        let links = starts.filter_map(|rest| rest.split([')', '"']).next());
        for link in links.filter(|link| !link.starts_with("https://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let here = Path::new(&path);
            let file = if file.is_empty() { here.into() } else { here.with_file_name(file) };
            assert!(file.exists(), "{path}: {link}");
            assert!(
                anchor.is_empty() || anchors(&read(file)).contains(&anchor.into()),
                "{path}: {link}"
            );
        }
    }
}

#[test]
fn the_printed_script_plays() {
    let page = read("docs/testing.md");
    let script: Script = blocks(&page).find(|block| block.0 == "text").unwrap().1.parse().unwrap();
    let mut ship = Point::ZERO;
    let run = Simulator::new().follow(&script).play(|pc| {
        let (mut screen, mut keys) = (pc.video.mode13h(&Palette::VGA)?, pc.keyboard.capture());
        while !keys.is_down(Key::Escape) {
            ship += keys.arrows();
            screen.frame().present();
        }
        Ok(())
    });
    assert_eq!((run.was_stopped, run.frames, ship), (true, 140, Point::new(-25, 0)));
}
