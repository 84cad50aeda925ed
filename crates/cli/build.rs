//! Builds the files of `cargo dos new` into the tool: the template, and the source of the library,
//! so that a new project needs nothing from the place that the tool was installed from.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};
use cargo_toml::{Manifest, OptionalFile};
use walkdir::WalkDir;

/// The packages that a project gets a copy of, and their folders in the repository.
const LIBRARY: &[(&str, &str)] = &[
    ("blit13", "."),
    ("blit13-formats", "crates/formats"),
    ("blit13-harness", "crates/harness"),
    ("blit13-import", "crates/import"),
    ("blit13-macros", "crates/macros"),
];
/// What the library's own package holds for a project, besides its source.
const ROOT_FILES: [&str; 4] = ["i386-dos.json", "link.ld", "LICENSE-APACHE", "LICENSE-MIT"];
/// Cargo would leave these files of the template out of a package, or act on them, by their names.
const RENAMED: [(&str, &str); 2] = [("Cargo.toml.in", "Cargo.toml"), ("gitignore", ".gitignore")];

/// The file to read, for each path in a project.
type Files = BTreeMap<String, PathBuf>;

fn main() -> Result<()> {
    let tool = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").context("run this through Cargo")?);
    let out = PathBuf::from(env::var_os("OUT_DIR").context("run this through Cargo")?);
    let repository = tool.ends_with("crates/cli").then(|| tool.join("../.."));

    let mut files = Files::new();
    add(&mut files, "", &tool.join("template"))?;
    for (stored, name) in RENAMED {
        let file = files.remove(stored).with_context(|| format!("the template lacks {stored}"))?;
        files.insert(name.to_owned(), file);
    }
    // The project starts from the versions that were tested. Cargo drops those that it does not use.
    add(&mut files, "Cargo.lock", &repository.as_ref().unwrap_or(&tool).join("Cargo.lock"))?;

    for (name, place) in LIBRARY {
        let folder = match &repository {
            Some(repository) => repository.join(place),
            None => package_beside(&tool, name)?,
        };
        let manifest = out.join(name).with_extension("toml");
        fs::write(&manifest, vendored_manifest(&folder)?)?;
        files.insert(format!("vendor/{name}/Cargo.toml"), manifest);
        for entry in fs::read_dir(folder.join("src"))? {
            let part = entry?.file_name().to_string_lossy().into_owned();
            if part != "bin" {
                add(
                    &mut files,
                    &format!("vendor/{name}/src/{part}"),
                    &folder.join("src").join(part),
                )?;
            }
        }
        for file in ROOT_FILES.iter().filter(|_| *place == ".") {
            add(&mut files, &format!("vendor/{name}/{file}"), &folder.join(file))?;
        }
    }

    let entries =
        files.iter().map(|(path, file)| format!("({path:?}, include_bytes!({file:?})),\n"));
    Ok(fs::write(out.join("project.rs"), format!("&[{}]", String::from_iter(entries)))?)
}

/// Adds a file, or all that a folder holds.
fn add(files: &mut Files, path: &str, source: &Path) -> Result<()> {
    println!("cargo::rerun-if-changed={}", source.display());
    for entry in WalkDir::new(source) {
        let entry = entry?;
        if !entry.file_type().is_dir() {
            let below = entry.path().strip_prefix(source)?.iter().map(|it| it.to_string_lossy());
            let parts: Vec<_> = [path.into()].into_iter().chain(below).collect();
            files.insert(parts.join("/").trim_start_matches('/').to_owned(), entry.into_path());
        }
    }
    Ok(())
}

/// Packages are unpacked side by side: with their versions by Cargo, and without by `cargo vendor`.
fn package_beside(tool: &Path, name: &str) -> Result<PathBuf> {
    let versioned = format!("{name}-{}", env!("CARGO_PKG_VERSION"));
    let mut folders = [&versioned, name].into_iter().map(|folder| tool.with_file_name(folder));
    folders.find(|folder| folder.join("Cargo.toml").exists()).with_context(|| {
        format!("unpack {versioned}.crate beside {}: new projects get a copy", tool.display())
    })
}

/// The manifest of a package's library alone, with no workspace, and with paths to its siblings.
fn vendored_manifest(folder: &Path) -> Result<String> {
    let path = folder.join("Cargo.toml").canonicalize()?;
    println!("cargo::rerun-if-changed={}", path.display());
    let mut manifest = Manifest::from_path(&path)?;
    manifest.workspace = None;
    manifest.profile = Default::default();
    manifest.lints = Default::default();
    for programs in
        [&mut manifest.bin, &mut manifest.example, &mut manifest.test, &mut manifest.bench]
    {
        programs.clear();
    }
    if let Some(package) = &mut manifest.package {
        package.readme.set(OptionalFile::Flag(false));
    }
    if let Some(library) = &mut manifest.lib {
        // The type that was filled in would override `proc-macro`.
        library.crate_type.clear();
    }
    manifest.dev_dependencies.clear();
    let mut lists = vec![&mut manifest.dependencies];
    for target in manifest.target.values_mut() {
        target.dev_dependencies.clear();
        lists.push(&mut target.dependencies);
    }
    for (name, dependency) in lists.into_iter().flatten() {
        if LIBRARY.iter().any(|(sibling, _)| sibling == name) {
            dependency.detail_mut().path = Some(format!("../{name}"));
        }
    }
    Ok(toml::to_string(&manifest)?)
}
