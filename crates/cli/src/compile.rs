//! Runs Cargo for the DOS target and packs what it links.

mod config;
mod settings;

use std::ffi::OsString;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{BufReader, IsTerminal, Read, Seek};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, io};

use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::{Artifact, CompilerMessage, Message, Package};

use crate::pack::{self, CodeMap, Sizes, Usage};
use crate::project::{Program, package_folder};
use crate::{DosName, Project, Selection, replace_file, setup};
use config::Config;
use settings::Settings;

/// A profile of its own keeps these builds, and their build scripts, apart from the host's.
const PROFILE: &str = "real-mode";
/// The user's own values in the profile take the place of these.
const PROFILE_DEFAULTS: &[&str] = &[
    r#"opt-level="s""#,
    r#"lto="fat""#,
    "codegen-units=1",
    r#"panic="abort""#,
    "build-override.opt-level=3",
];
/// The target's description, in the library's folder.
const TARGET: &str = "i386-dos.json";

/// Where Cargo's progress and the compiler's messages go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Report {
    /// To standard error, as they come.
    Live,
    /// Into the error, if the build fails.
    OnFailure,
}

/// A DOS program that has been built.
#[derive(Clone, Debug)]
pub struct Executable {
    /// Its name in DOS.
    pub name: DosName,
    /// The `.EXE` file.
    pub path: PathBuf,
    /// The folder of its package.
    pub package_folder: PathBuf,
    /// The memory that it takes.
    pub usage: Usage,
    /// Where its functions lie.
    pub map: CodeMap,
}

/// What Cargo linked, and what the linker had to say about it.
#[derive(Default)]
struct Linked {
    artifacts: Vec<Artifact>,
    complaints: Vec<CompilerMessage>,
}

impl Linked {
    fn refuse_complaints(&self, matters: impl Fn(&CompilerMessage) -> bool) -> Result<()> {
        match self.complaints.iter().find(|complaint| matters(complaint)) {
            Some(complaint) => bail!("linking failed: {}", complaint.message.message.trim_end()),
            None => Ok(()),
        }
    }
}

impl Project {
    /// Builds the selected programs into [`output_folder`](Self::output_folder), fetching
    /// `rust-src` first if it is missing. Builds of one project take turns, so parallel tests
    /// may each call this.
    pub fn build(&self, selection: &Selection, report: Report) -> Result<Vec<Executable>> {
        let folder = self.output_folder();
        self.link_each(selection, report, |program, elf, linked| {
            write_exe(program, elf, linked, &folder)
                .with_context(|| format!("cannot pack `{}`", program.target.name))
        })
    }

    /// Compiles the selected programs and measures them, even those that are too large to pack.
    pub fn sizes(&self, selection: &Selection, report: Report) -> Result<Vec<(DosName, Sizes)>> {
        self.link_each(selection, report, |program, elf, _| {
            Ok((program.dos_name(), Sizes::of(elf)?))
        })
    }

    /// Links the selected programs, and hands over each one's ELF file, in order of name.
    fn link_each<T>(
        &self,
        selection: &Selection,
        report: Report,
        finish: impl Fn(&Program, &[u8], &Linked) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut programs = self.programs(selection)?;
        ensure!(
            !programs.is_empty(),
            "the selected packages have no such DOS program: try --bins, --examples or --workspace"
        );
        programs.sort_by_key(|program| program.dos_name().to_string());
        let _turn = self.take_turn()?;

        let packages = programs.iter().map(|program| program.package);
        let settings = self.settings()?;
        let cargo = self.cargo("build", &settings, selection, packages)?;
        let linked = link(cargo, report)?;

        let mut results = Vec::new();
        for program in &programs {
            let mut artifacts = linked.artifacts.iter().filter(|artifact| {
                program.package.id == artifact.package_id
                    && program.target.name == artifact.target.name
            });
            if let Some(path) = artifacts.find_map(|artifact| artifact.executable.as_ref()) {
                let elf = fs::read(path).with_context(|| format!("cannot read {path}"))?;
                results.push(finish(program, &elf, &linked).map_err(|it| settings.suspect(it))?);
            }
        }
        Ok(results)
    }

    /// Builds the one program that `selection` means.
    pub fn build_one(&self, selection: &Selection, report: Report) -> Result<Executable> {
        let mut executables = self.build(&self.select_one(selection)?, report)?;
        executables.pop().context("Cargo linked no executable")
    }

    /// Runs Clippy for the DOS target, handing it `lint_args` such as `-D warnings`.
    pub fn clippy(&self, selection: &Selection, lint_args: &[OsString]) -> Result<()> {
        let mut cargo =
            self.cargo("clippy", &self.settings()?, selection, self.packages(selection)?)?;
        let status = cargo.arg("--").args(lint_args).status();
        ensure!(
            status.context("cannot start Cargo")?.success(),
            "Clippy found faults in the DOS build"
        );
        Ok(())
    }

    /// Links the one program of a package outside the project, with none of the user's settings,
    /// and returns its ELF file.
    pub(crate) fn link_alone(&self, manifest: &Path) -> Result<Vec<u8>> {
        let settings = Settings::for_loader(&Config::load(manifest)?);
        let mut cargo = self.cargo_for_dos("build", &settings)?;
        cargo.arg("--manifest-path").arg(manifest).arg("--target-dir").arg(self.target_folder());
        let linked = link(cargo, Report::OnFailure)?;
        linked.refuse_complaints(|_| true)?;
        let path = linked.artifacts.iter().find_map(|artifact| artifact.executable.as_ref());
        Ok(fs::read(path.context("Cargo linked no executable")?)?)
    }

    /// Waits for other builds of the project. Cargo's own lock ends before its output is packed.
    pub(crate) fn take_turn(&self) -> Result<File> {
        let folder = self.output_folder();
        fs::create_dir_all(&folder)
            .with_context(|| format!("cannot create {}", folder.display()))?;
        let turn = File::create(self.target_folder().join(format!("{PROFILE}.lock")))?;
        turn.lock()?;
        Ok(turn)
    }

    fn settings(&self) -> Result<Settings> {
        let user = Config::load(&self.root_manifest())?;
        Settings::for_programs(&user, &self.library_folder()?.join(TARGET))
    }

    fn cargo_for_dos(&self, subcommand: &str, settings: &Settings) -> Result<Command> {
        let library = self.library_folder()?;
        // The last of two flags wins, and the packer depends on ours.
        let flags = [settings.rustflags.clone(), own_rustflags(&library)?].concat();
        let mut cargo = unstable_cargo();
        cargo
            .env("__CARGO_TESTS_ONLY_SRC_ROOT", setup::rust_src()?)
            .env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"))
            .args([subcommand, "--profile", settings.profile, "-Zjson-target-spec"])
            .arg("-Zbuild-std=core,alloc,compiler_builtins")
            .arg("-Zbuild-std-features=compiler-builtins-mem,optimize_for_size")
            .arg("--target")
            .arg(library.join(TARGET));
        for setting in &settings.config {
            cargo.args(["--config", setting]);
        }
        Ok(cargo)
    }

    fn cargo<'a>(
        &self,
        subcommand: &str,
        settings: &Settings,
        selection: &Selection,
        packages: impl IntoIterator<Item = &'a Package>,
    ) -> Result<Command> {
        let mut cargo = self.cargo_for_dos(subcommand, settings)?;
        if let Some(path) = self.manifest_path() {
            cargo.arg("--manifest-path").arg(path);
        }
        for package in packages {
            cargo.args(["--package", &package.id.repr]);
        }
        // Unlike naming each target, these pass over those whose required features are off.
        cargo.args(selection.all_bins.then_some("--bins"));
        cargo.args(selection.all_examples.then_some("--examples"));
        for program in self.programs(selection)? {
            if selection.names(program.target) {
                cargo.args([&format!("--{}", program.kind()), &program.target.name]);
            }
        }
        for features in &selection.features {
            cargo.args(["--features", features]);
        }
        cargo.args(selection.all_features.then_some("--all-features"));
        cargo.args(selection.no_default_features.then_some("--no-default-features"));
        Ok(cargo)
    }
}

fn unstable_cargo() -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    cargo.env("RUSTC_BOOTSTRAP", "1");
    cargo
}

/// The flags that every DOS program needs.
fn own_rustflags(library: &Path) -> Result<Vec<String>> {
    let script = library.join("link.ld");
    let mut hasher = DefaultHasher::new();
    fs::read(&script)
        .with_context(|| format!("cannot read the link script {}", script.display()))?
        .hash(&mut hasher);
    let flags = [
        "-Zemit-stack-sizes",
        // The packer reads the symbols. The `.EXE` has none, whatever `strip` says.
        "-Cstrip=none",
        &format!("-Clink-arg=--script={}", script.display()),
        // Cargo does not watch the script, but it does watch the flags.
        &format!("-Clink-arg=--defsym=__script_hash={}", hasher.finish() as u32),
        "-Clink-arg=--no-check-sections",
        // A full segment breaks 16-bit relocations. With the linker's errors made warnings, the
        // packer gets to explain that first; any warning left then fails the build.
        "-Clink-arg=--noinhibit-exec",
        "--force-warn=linker-messages",
    ];
    Ok(flags.map(String::from).into())
}

fn link(mut cargo: Command, report: Report) -> Result<Linked> {
    let mut progress = tempfile::tempfile()?;
    if report == Report::OnFailure {
        cargo.stderr(progress.try_clone()?);
    }
    let format = if report == Report::Live && io::stderr().is_terminal() {
        "--message-format=json-diagnostic-rendered-ansi"
    } else {
        "--message-format=json"
    };
    let child = cargo.arg(format).stdout(Stdio::piped()).spawn();
    let mut child = child.context("cannot start Cargo")?;
    let messages = child.stdout.take().context("Cargo has no output")?;

    let mut linked = Linked::default();
    let mut log = String::new();
    for message in Message::parse_stream(BufReader::new(messages)) {
        match message? {
            Message::CompilerArtifact(artifact) => linked.artifacts.push(artifact),
            Message::CompilerMessage(message) if is_from_linker(&message) => {
                linked.complaints.push(message);
            }
            Message::CompilerMessage(message) => {
                let text = message.message.rendered.unwrap_or_default();
                match report {
                    Report::Live => eprint!("{text}"),
                    Report::OnFailure => log += &text,
                }
            }
            _ => {}
        }
    }
    if !child.wait()?.success() {
        progress.rewind()?;
        progress.read_to_string(&mut log)?;
        bail!("{}", format!("the DOS build failed\n{log}").trim_end());
    }
    Ok(linked)
}

fn is_from_linker(message: &CompilerMessage) -> bool {
    let code = message.message.code.as_ref();
    code.is_some_and(|lint| lint.code == "linker_messages")
}

fn write_exe(program: &Program, elf: &[u8], linked: &Linked, folder: &Path) -> Result<Executable> {
    let packed = pack::pack(elf)?;
    linked.refuse_complaints(|it| it.target.src_path == program.target.src_path)?;

    let name = program.dos_name();
    let path = folder.join(name.with_extension("EXE"));
    replace_file(&path, &packed.exe)?;
    Ok(Executable {
        name,
        path,
        package_folder: package_folder(program.package),
        usage: packed.usage,
        map: packed.map,
    })
}
