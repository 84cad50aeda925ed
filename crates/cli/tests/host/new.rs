//! Starting a project. The emulator tests build one.

use std::fs;
use std::path::Path;

use cargo_dos::new_project;
use tempfile::TempDir;
use walkdir::WalkDir;

use crate::elf::assert_mentions;

#[test]
fn a_project_is_named_after_its_folder_and_names_no_other_place() {
    let root = TempDir::new().unwrap();
    let folder = root.path().join("new/Zoë's game");
    assert_eq!(new_project(&folder, None).unwrap(), "zoe-s-game");
    let read = |path: &Path| String::from_utf8_lossy(&fs::read(path).unwrap()).into_owned();
    assert_mentions(&read(&folder.join("Cargo.toml")), &[r#"name = "zoe-s-game""#]);
    assert_mentions(&read(&folder.join(".gitignore")), &["/target"]);

    let repository = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap();
    let toolchain = "rust-toolchain.toml";
    assert_eq!(read(&folder.join(toolchain)), read(&repository.join(toolchain)));
    let entries = WalkDir::new(&folder).into_iter().map(Result::unwrap);
    let manifests: Vec<_> = entries.filter(|entry| entry.file_name() == "Cargo.toml").collect();
    assert!(manifests.len() > 1);
    for manifest in manifests {
        for line in read(manifest.path()).lines().filter(|line| line.starts_with("path = ")) {
            let path = manifest.path().with_file_name(line["path = ".len()..].trim_matches('"'));
            assert!(path.canonicalize().unwrap().starts_with(folder.canonicalize().unwrap()));
        }
    }
}

#[test]
fn nothing_is_overwritten() {
    let root = TempDir::new().unwrap();
    let file = root.path().join("Cargo.toml");
    fs::write(&file, "mine").unwrap();
    for (path, cause) in [
        (root.path(), "already exists"),
        (&file, "already exists"),
        (&file.join("game"), "cannot create"),
    ] {
        let message = new_project(path, None).unwrap_err().to_string();
        assert_mentions(&message, &[&path.display().to_string(), cause, "choose another"]);
    }
    assert_eq!(fs::read_dir(&root).unwrap().count(), 1);
    assert_eq!(fs::read_to_string(file).unwrap(), "mine");
}
