//! The rules of `docs/architecture.md` that the compiler cannot hold.

use std::fs;
use std::path::Path;

/// The library's modules, from the bottom up. Each may use those before it.
const LAYERS: [&str; 17] = [
    "error", "sys", "far", "math", "colour", "geometry", "raster", "sprite", "texture", "shape",
    "interop", "style", "blend", "level", "solid", "pc", "art",
];

/// The path from the repository's root, and the code without its comments, of each Rust file in a
/// folder.
fn sources(folder: &str) -> Vec<(String, String)> {
    let mut files = Vec::new();
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap() {
        let entry = entry.unwrap();
        let path = format!("{folder}/{}", entry.file_name().display());
        if entry.path().is_dir() {
            files.extend(sources(&path));
        } else if path.ends_with(".rs") {
            let text = fs::read_to_string(entry.path()).unwrap();
            let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
            files.push((path, Vec::from_iter(code).join("\n")));
        }
    }
    files
}

fn layer(path: &str) -> Option<usize> {
    let path = path.trim_start_matches("draw/").trim_start_matches("draw::");
    let module = path.split(|letter: char| !letter.is_alphanumeric() && letter != '_').next()?;
    LAYERS.iter().position(|&layer| layer == module)
}

#[test]
fn no_import_points_up_a_layer() {
    for (path, code) in sources("src") {
        let has_no_code = ["src/lib.rs", "src/manual.rs", "src/draw/mod.rs"].contains(&&*path);
        if has_no_code || path.starts_with("src/bin/") {
            continue;
        }
        let mut own = layer(&path["src/".len()..]).unwrap_or_else(|| panic!("{path} has no layer"));
        // Packs come from files. The rest of `art` is drawing code, which knows of no device.
        if path.starts_with("src/art/") && !path.starts_with("src/art/pack/") {
            own = layer("solid").unwrap();
        }
        for used in code.split("crate::").skip(1) {
            let line = used.lines().next().unwrap();
            assert!(!used.starts_with('{'), "{path}: give each module a `use` of its own");
            // Only the machine can keep an error's names, and pack its text into a register.
            let from_sys = [
                ("src/error/names.rs", "sys::shared;"),
                ("src/error/mod.rs", "sys::message::Message;"),
            ];
            if from_sys.contains(&(&path, line)) {
                continue;
            }
            assert!(layer(used).is_none_or(|layer| layer <= own), "{path} uses crate::{line}");
        }
    }
}

/// The workspace denies `unsafe` wherever it is not allowed by name.
#[test]
fn only_sys_and_the_kernels_allow_unsafe_or_ask_for_the_platform() {
    // What every crate that is built for DOS starts with.
    const NO_STD: &str = r#"#![cfg_attr(target_os = "none", no_std"#;
    const PLATFORMS: [&str; 3] = ["target_", "unix", "windows"];
    for (path, code) in ["src", "crates", "examples", "tests"].into_iter().flat_map(sources) {
        let is_sys = match path.strip_prefix("src/") {
            Some(path) => path.starts_with("sys/") || path.starts_with("raster/kernels/"),
            None => path.contains("/sys/") || path.ends_with("/sys.rs"),
        };
        // The benchmark's root keeps the modules that time a PC out of the host's build.
        if is_sys || path == "crates/bench/src/lib.rs" || path.ends_with("/structure.rs") {
            continue;
        }
        for line in code.lines().filter(|line| !line.contains(NO_STD)) {
            // The tool has `cfg` in flags and messages too.
            let is_text = ["--cfg", "'cfg", "\"cfg"].iter().any(|text| line.contains(text));
            let is_cfg = line.contains("cfg") && !is_text;
            let asks = is_cfg && PLATFORMS.iter().any(|name| line.contains(name));
            let allows =
                line.contains("unsafe_code") && !line.contains("forbid") && !line.contains("deny");
            assert!(!asks && !allows, "{path}: {line}");
        }
    }
}

#[test]
fn no_shape_knows_which_kind_of_surface_it_is_on() {
    let shapes = ["src/draw", "src/art"].into_iter().flat_map(sources);
    for (path, code) in shapes {
        for word in ["DirtyCells", "Pages", "is_in_reach", ".track(", ".mark("] {
            assert!(!code.contains(word), "{path} has {word}");
        }
    }
}

/// On a 386, what the compiler puts next could spoil EAX.
#[test]
fn no_assembly_ends_with_popad() {
    for (path, code) in ["src", "crates"].into_iter().flat_map(sources) {
        for after in code.split("popad").skip(1) {
            let next = after.trim_start_matches(['"', ',', ' ', '\n']).lines().next().unwrap();
            let is_operand = next.contains(" = ") || next.starts_with("in") && next.contains('(');
            assert!(!is_operand && !next.starts_with([')', 'o']), "{path}: {next}");
        }
    }
}
