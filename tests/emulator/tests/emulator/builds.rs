//! What one command leaves for the next.

use std::fs;

use cargo_dos::Selection;

use crate::support::{PROJECT, build};

#[test]
fn clippy_leaves_the_build_of_core_alone() {
    build("one_sprite");
    let folder = PROJECT.output_folder().with_file_name("i386-dos/real-mode/deps");
    let libraries = || {
        let files = fs::read_dir(&folder).unwrap().map(Result::unwrap);
        let cores = files.filter(|it| it.file_name().to_string_lossy().starts_with("libcore-"));
        Vec::from_iter(cores.map(|it| (it.path(), it.metadata().unwrap().modified().unwrap())))
    };
    let before = libraries();
    PROJECT.clippy(&Selection::program("one_sprite"), &[]).unwrap();
    let after = libraries();
    assert!(!before.is_empty() && before.iter().all(|it| after.contains(it)), "{after:?}");
}
