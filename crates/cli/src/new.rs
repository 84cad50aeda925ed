//! A new project: the template, and a copy of the library that this tool was built with.

use std::io::ErrorKind;
use std::path::Path;
use std::{fs, io};

use anyhow::{Context, Result, bail};

/// The path and the contents of each file, as `build.rs` gathered them.
static FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/project.rs"));

/// The package's name in the template's manifest.
const PLACEHOLDER: &str = r#"name = "game""#;
/// Cargo or the compiler has another use for these.
const RESERVED: [&str; 8] =
    ["alloc", "build", "core", "deps", "examples", "incremental", "std", "test"];

/// Creates a project in a folder that does not exist yet, and returns its package's name.
/// That is `name` or else the folder's, changed as far as Cargo needs.
pub fn new_project(folder: &Path, name: Option<&str>) -> Result<String> {
    let folder_name = folder.file_name().unwrap_or_default().to_string_lossy();
    let name = package_name(name.unwrap_or(&folder_name));
    let cannot_create = || format!("cannot create {}: choose another place", folder.display());
    if let Some(parent) = folder.parent() {
        fs::create_dir_all(parent).with_context(cannot_create)?;
    }
    match fs::create_dir(folder) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            bail!("{} already exists, and is left as it is: choose another name", folder.display())
        }
        created => created.with_context(cannot_create)?,
    }
    // The folder is ours alone, so a failure can take all of it away.
    let written = write_files(folder, &name).inspect_err(|_| _ = fs::remove_dir_all(folder));
    written.with_context(cannot_create)?;
    Ok(name)
}

fn write_files(folder: &Path, name: &str) -> io::Result<()> {
    for &(path, contents) in FILES {
        let file = folder.join(path);
        fs::create_dir_all(file.parent().unwrap_or(folder))?;
        if path == "Cargo.toml" {
            let named = format!(r#"name = "{name}""#);
            fs::write(file, String::from_utf8_lossy(contents).replacen(PLACEHOLDER, &named, 1))?;
        } else {
            fs::write(file, contents)?;
        }
    }
    Ok(())
}

fn package_name(wish: &str) -> String {
    let is_plain = wish.chars().all(|it| it.is_ascii_alphanumeric() || "-_".contains(it));
    let name = if is_plain { wish.to_owned() } else { slug::slugify(wish) };
    let is_vendored = FILES.iter().any(|(path, _)| *path == format!("vendor/{name}/Cargo.toml"));
    if name.is_empty() {
        "game".to_owned()
    } else if !name.starts_with(|first: char| first.is_ascii_alphabetic()) {
        format!("game-{name}")
    } else if is_vendored || RESERVED.contains(&name.as_str()) {
        format!("{name}-game")
    } else {
        name
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_changes_only_as_far_as_cargo_needs() {
        for (wish, name) in [
            ("Space_Rocks-2", "Space_Rocks-2"),
            ("Zoë's \"big\" game", "zoe-s-big-game"),
            ("2048", "game-2048"),
            ("test", "test-game"),
            ("blit13", "blit13-game"),
            ("?!", "game"),
        ] {
            assert_eq!(package_name(wish), name);
        }
    }
}
