//! A package's data files, on the simulator's disk.

use std::fs;

use blit13_harness::{ProjectData, Simulator, data};

fn package(manifest: &str, files: &[&str]) -> tempfile::TempDir {
    let root = tempfile::tempdir().unwrap();
    fs::write(root.path().join("Cargo.toml"), manifest).unwrap();
    for name in files {
        fs::create_dir_all(root.path().join(name).parent().unwrap()).unwrap();
        fs::write(root.path().join(name), name).unwrap();
    }
    root
}

#[test]
fn the_listed_files_and_empty_folders_are_mounted() {
    let manifest = "[package.metadata.dos]\ndata = ['one.pak', 'music', 'saves']";
    let root = package(manifest, &["one.pak", "music/a.mod", "saves/.gitkeep", "data/no.dat"]);
    let run = data::mount(Simulator::new(), root.path()).unwrap().play(|pc| {
        assert_eq!(pc.files.open("music/a.mod")?.read(&mut [0; 99])?, 11);
        pc.files.save(r"SAVES\GAME.SAV", b"saved")
    });
    assert_eq!(Vec::from_iter(run.files.keys()), [r"MUSIC\A.MOD", "ONE.PAK", r"SAVES\GAME.SAV"]);
}

#[test]
fn with_no_list_it_is_the_data_folder_and_a_long_name_is_refused() {
    let mount = |file| data::mount(Simulator::new(), package("[package]", &[file]).path());
    let run = mount("data/one.pak").unwrap().play(|_| Ok(()));
    assert_eq!(run.files[r"DATA\ONE.PAK"], b"data/one.pak");
    assert!(mount("data/first-level.pak").err().unwrap().to_string().contains("8.3 name"));
}

#[test]
fn one_call_mounts_those_of_the_package_under_test() {
    let run = Simulator::new().project_data().play(|_| Ok(()));
    assert_eq!(run.files[r"TESTS\DATA.RS"], include_bytes!("data.rs"));
}
