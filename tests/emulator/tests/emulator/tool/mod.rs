//! `cargo dos` as a user meets it: installed, with the checkout gone, in a project of their own.

mod flavours;
mod install;
mod memory;
mod modules;
mod settings;
mod signals;

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::LazyLock;
use std::time::Duration;

use cargo_dos::emulator::DosBox;
use wait_timeout::ChildExt;

use install::{Tool, succeed};

/// A project that the tool has made.
struct Game {
    tool: Tool,
    folder: PathBuf,
}

/// The tests share it, since a first build is slow. Each adds programs under names of its own.
static GAME: LazyLock<Game> = LazyLock::new(|| Game::new(Tool::from_git(), "Zoë's space invaders"));

impl Game {
    fn new(tool: Tool, name: &str) -> Self {
        succeed(tool.cargo(&tool.home).args(["dos", "new", name]));
        Self { folder: tool.home.join(name), tool }
    }

    /// A command whose arguments are separated by spaces.
    fn cargo(&self, line: &str) -> Command {
        let mut cargo = self.tool.cargo(&self.folder);
        cargo.args(line.split(' '));
        cargo
    }

    fn write(&self, path: &str, contents: impl AsRef<[u8]>) {
        let path = self.folder.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    /// Adds an example whose function, which returns its exit code, has a body.
    fn add_example(&self, name: &str, body: &str) {
        let source = format!(
            r#"#![cfg_attr(target_os = "none", no_std, no_main)]
            use blit13::prelude::*;
            blit13::entry!(run);
            fn run(pc: &mut Pc) -> Result<u8, Error> {{ {body} }}"#
        );
        self.write(&format!("examples/{name}.rs"), source);
    }

    /// Adds a package beside the game, which starts from the same versions of its dependencies.
    fn add_package(&self, name: &str, manifest: &str, program: &str) {
        // Cargo builds the importer again for each workspace, and these have no art.
        let unoptimised = "[profile.real-mode.package.blit13-import]\nopt-level = 0";
        self.write(&format!("{name}/Cargo.toml"), format!("{manifest}\n{unoptimised}"));
        self.write(
            &format!("{name}/Cargo.lock"),
            fs::read(self.folder.join("Cargo.lock")).unwrap(),
        );
        self.write(&format!("{name}/src/main.rs"), program);
    }

    /// Holds the game in DOSBox to the picture that its test on the host expects.
    fn assert_plays(&self) {
        succeed(&mut self.cargo("dos screenshot --frames 140 -o shot.png"));
        let [seen, expected] = ["shot.png", "tests/rocks.png"]
            .map(|path| image::open(self.folder.join(path)).unwrap().into_rgb8());
        assert!(seen == expected, "see shot.png in {}", self.folder.display());
    }
}

#[track_caller]
fn assert_mentions(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no {part:?} in: {text}");
    }
}

#[test]
fn a_project_plays_after_an_install_from_git() {
    GAME.assert_plays();
}

#[test]
fn a_project_plays_after_an_install_from_packages() {
    let game = Game::new(Tool::from_packages(), "game");
    // With the same profile, its build of `core` would take the place of the other project's.
    game.write(".cargo/config.toml", "profile.real-mode.debug = 1");
    game.assert_plays();
}

#[test]
fn an_image_has_the_size_that_is_asked_for() {
    succeed(&mut GAME.cargo("dos image --size 720 -o game.img"));
    assert_eq!(fs::metadata(GAME.folder.join("game.img")).unwrap().len(), 720 * 1024);
}

#[test]
fn a_project_passes_its_own_tests() {
    assert_mentions(&succeed(&mut GAME.cargo("test --bins")), &["ok. 2 passed"]);
}

/// Its first two blocks are whole programs, and the third is added to the second.
#[test]
fn the_tutorial_s_code_runs_and_passes_its_test() {
    let tutorial = include_str!("../../../../../docs/tutorial.md");
    let blocks = tutorial.split("```rust\n").skip(1).map(|rest| rest.split("```").next().unwrap());
    let [first, second, test] = blocks.collect::<Vec<_>>()[..] else { panic!("not three blocks") };
    GAME.write("examples/first.rs", first);
    GAME.write("examples/second.rs", [second, test].concat());
    for name in ["first", "second"] {
        succeed(&mut GAME.cargo(&format!("dos screenshot {name} --frames 5 -o {name}.png")));
    }
    let test = "test --example second";
    assert_mentions(&succeed(GAME.cargo(test).env("BLIT13_ACCEPT", "1")), &["ok. 1 passed"]);
}

#[test]
fn a_run_passes_on_arguments_output_and_the_exit_code() {
    GAME.add_example("echo", r#"blit13::println!("[{}]", pc.args().line()); Ok(7)"#);
    let mut run = GAME.tool.cargo(&GAME.tool.home);
    run.args(["dos", "run", "--headless", "--release", "--example", "echo", "--manifest-path"]);
    let run = run.arg(GAME.folder.join("Cargo.toml")).args(["--", "-A", "café"]).output().unwrap();
    assert_eq!((run.status.code(), str::from_utf8(&run.stdout)), (Some(7), Ok("[-A café]\n")));
}

#[test]
fn a_scripted_run_has_the_data_files_and_leaves_nothing() {
    GAME.write("data/kept.txt", "hello");
    GAME.write("saver.txt", "5 end");
    GAME.add_example(
        "saver",
        r#"let size = pc.files.open("DATA\\KEPT.TXT")?.bytes_left()?;
        pc.files.save("DATA\\KEPT.TXT", b"bye")?;
        pc.files.save("SAVER.SAV", b"bye")?;
        blit13::println!("{size}");
        Ok(0)"#,
    );
    for _ in 0..2 {
        assert_eq!(succeed(&mut GAME.cargo("dos run saver --headless --script saver.txt")), "5\n");
    }
    assert!(!GAME.folder.join("SAVER.SAV").exists());
}

#[test]
fn a_strict_run_finds_the_data_and_names_the_function_that_faults() {
    GAME.write("data/strict.txt", "hello");
    GAME.add_example(
        "faulty",
        r#"#[inline(never)]
        fn overstep() { unsafe { core::arch::asm!("mov ax, word ptr [0xFFFF]", out("ax") _) } }
        blit13::println!("{}", pc.files.open("DATA\\STRICT.TXT")?.bytes_left()?);
        overstep();
        Ok(0)"#,
    );
    let run = GAME.cargo("dos run faulty --strict --headless").output().unwrap();
    let [output, notes] = [run.stdout, run.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert_eq!(run.status.code(), Some(3), "{output}{notes}");
    assert_mentions(&notes, &["beyond limit", "is in faulty::run::overstep."]);
    let offset = output.strip_prefix("5\nProcessor fault at code offset ").unwrap();
    let lookup = format!("dos where {} faulty", offset.trim_end_matches(['.', '\n']));
    assert_mentions(&succeed(&mut GAME.cargo(&lookup)), &["is in faulty::run::overstep."]);
}

#[test]
fn a_program_with_no_entry_is_told_of_the_macro() {
    let source = r#"#![cfg_attr(target_os = "none", no_std, no_main)] use blit13 as _;"#;
    GAME.write("examples/no_entry.rs", source);
    let build = GAME.cargo("dos build --example no_entry").output().unwrap();
    assert!(!build.status.success());
    assert_mentions(&String::from_utf8_lossy(&build.stderr), &["no entry point", "blit13::entry!"]);
}

#[test]
fn a_run_that_hangs_is_stopped_and_replaces_no_screenshot() {
    GAME.add_example("hang", "loop { core::hint::black_box(&pc); }");
    GAME.write("old.png", "old");
    let run = GAME.cargo("dos screenshot hang --time-limit 1 -o old.png").output().unwrap();
    assert!(!run.status.success());
    assert_mentions(&String::from_utf8_lossy(&run.stderr), &["HANG.EXE", "time limit"]);
    assert_eq!(fs::read(GAME.folder.join("old.png")).unwrap(), b"old");
}

#[test]
fn the_zip_starts_its_program_beside_its_data() {
    GAME.write("data/words.txt", "hello");
    GAME.add_example(
        "copier",
        r#"let mut bytes = [0; 5];
        pc.files.open("DATA\\WORDS.TXT")?.read_exact(&mut bytes)?;
        pc.files.create(pc.args().line())?.write(&bytes)?;
        Ok(0)"#,
    );
    succeed(&mut GAME.cargo("dos dist copier -o jam.zip -- COPY.TXT"));
    let unpacked = tempfile::tempdir().unwrap();
    let zip = File::open(GAME.folder.join("jam.zip")).unwrap();
    zip::ZipArchive::new(zip).unwrap().extract(&unpacked).unwrap();

    let mut dosbox = Command::new(DosBox::find().unwrap().path());
    dosbox.envs([("SDL_VIDEODRIVER", "dummy"), ("SDL_AUDIODRIVER", "dummy")]);
    dosbox.args(["-conf", "dosbox.conf"]).current_dir(&unpacked).stdout(Stdio::null());
    let mut dosbox = dosbox.spawn().unwrap();
    let status = dosbox.wait_timeout(Duration::from_secs(60)).unwrap();
    _ = (dosbox.kill(), dosbox.wait());
    assert!(status.is_some(), "DOSBox did not close");
    assert_eq!(fs::read(unpacked.path().join("COPY.TXT")).unwrap(), b"hello");
}
