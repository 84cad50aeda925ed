//! Runs Cargo for the DOS target and packs what it links.

mod config;
mod libm;
mod linking;
mod settings;

use std::env;
use std::ffi::OsString;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use blit13_formats::memory::LOAD_SIZES;
use cargo_metadata::Package;

use crate::pack::{self, CodeMap, Options, Packed, Sizes, Usage};
use crate::process::wait;
use crate::project::{Program, library_name_in, package_folder};
use crate::signals::Delay;
use crate::{DosName, Project, Selection, replace_file, setup};
use config::Config;
use linking::{Linked, link};
use settings::Settings;

/// A profile of its own keeps these builds, and their build scripts, apart from the host's.
const PROFILE: &str = "real-mode";
/// The user's own values in the profile take the place of these.
const PROFILE_DEFAULTS: &[&str] = &[
    r#"opt-level="s""#,
    r#"lto="fat""#,
    "codegen-units=1",
    r#"panic="abort""#,
    "debug=false",
    "build-override.debug=false",
    // The macros convert art on every build, but a higher level doubles the time of the first.
    "build-override.opt-level=1",
    // These do little of that work, and are slow to optimise.
    "package.bytemuck_derive.opt-level=0",
    "package.image.opt-level=0",
    "package.syn.opt-level=0",
];
/// The variable that has code cut into small segments, to test the calls between them.
const SEGMENT_SIZE: &str = "BLIT13_SEGMENT_SIZE";
/// The library's feature for scripted play, and the folder of the programs that have it.
const SCRIPTED: &str = "scripted";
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

impl Project {
    /// Builds the selected programs into [`output_folder`](Self::output_folder), fetching
    /// `rust-src` first if it is missing. Builds of one project take turns, so parallel tests
    /// may each call this.
    pub fn build(&self, selection: &Selection, report: Report) -> Result<Vec<Executable>> {
        self.link_each(selection, &self.settings()?, report, |program, elf, options, linked| {
            let packed = pack::pack(elf, options)
                .and_then(|packed| linked.refuse_complaints(program.target).map(|()| packed));
            let packed =
                packed.with_context(|| format!("cannot pack `{}`", program.target.name))?;
            self.write_exe(program, packed, selection.scripted)
        })
    }

    /// Compiles the selected programs and measures them, even those that are too large to pack.
    pub fn sizes(&self, selection: &Selection, report: Report) -> Result<Vec<(DosName, Sizes)>> {
        let settings = self.settings()?.with_line_tables();
        self.link_each(selection, &settings, report, |program, elf, options, _| {
            Ok((program.dos_name(), Sizes::of(elf, options)?))
        })
    }

    /// Links the selected programs, and hands over each one's ELF file, in order of name.
    fn link_each<T>(
        &self,
        selection: &Selection,
        settings: &Settings,
        report: Report,
        finish: impl Fn(&Program, &[u8], &Options, &Linked) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut programs = self.programs(selection)?;
        ensure!(
            !programs.is_empty(),
            "the selected packages have no such DOS program: try --bins, --examples or --workspace"
        );
        programs.sort_by_key(|program| program.dos_name().to_string());
        let _turn = self.take_turn()?;

        let packages = programs.iter().map(|program| program.package);
        let cargo = self.cargo("build", settings, selection, packages)?;
        let linked = link(cargo, report)?;

        let mut results = Vec::new();
        for program in &programs {
            let mut artifacts = linked.artifacts.iter().filter(|artifact| {
                program.package.id == artifact.package_id
                    && program.target.name == artifact.target.name
            });
            if let Some(artifact) = artifacts.find(|artifact| artifact.executable.is_some()) {
                let (elf, listings) = linked.read(artifact)?;
                let (stack, segment_size) = (stack_setting(program.package)?, segment_size()?);
                let result =
                    finish(program, &elf, &Options { listings, stack, segment_size }, &linked);
                results.push(result.map_err(|error| settings.suspect(error))?);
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
        let settings = self.settings()?.for_checking();
        let mut cargo = self.cargo("clippy", &settings, selection, self.packages(selection)?)?;
        let _signals = Delay::begin();
        let mut child = cargo.arg("--").args(lint_args).spawn().context("cannot start Cargo")?;
        ensure!(wait(&mut child)?.success(), "Clippy found faults in the DOS build");
        Ok(())
    }

    /// Links the one program of a package outside the project, with none of the user's settings,
    /// and returns its ELF file and its listings.
    pub(crate) fn link_alone(&self, manifest: &Path) -> Result<(Vec<u8>, Vec<PathBuf>)> {
        let settings = Settings::for_loader(&Config::load(manifest)?);
        let mut cargo = self.cargo_for_dos("build", &settings)?;
        cargo.arg("--manifest-path").arg(manifest).arg("--target-dir").arg(self.target_folder());
        let linked = link(cargo, Report::OnFailure)?;
        let artifact = linked.artifacts.iter().find(|artifact| artifact.executable.is_some());
        let artifact = artifact.context("Cargo linked no executable")?;
        linked.refuse_complaints(&artifact.target)?;
        linked.read(artifact)
    }

    fn write_exe(
        &self,
        program: &Program,
        packed: Packed,
        is_scripted: bool,
    ) -> Result<Executable> {
        let name = program.dos_name();
        let folder = self.output_folder();
        let folder = if is_scripted { folder.join(SCRIPTED) } else { folder };
        fs::create_dir_all(&folder)?;
        let path = folder.join(name.with_extension("EXE"));
        replace_file(&path, &packed.exe)?;
        // The simulator starts with what this leaves.
        let sizes = self.target_folder().join(LOAD_SIZES);
        fs::create_dir_all(&sizes)?;
        let loaded = packed.usage.loaded().to_string();
        if !is_scripted {
            replace_file(&sizes.join(program.target.name.replace('-', "_")), loaded.as_bytes())?;
        }
        let package_folder = package_folder(program.package);
        Ok(Executable { name, path, package_folder, usage: packed.usage, map: packed.map })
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
        let mut flags = [settings.rustflags.clone(), own_rustflags(&library)?].concat();
        // Panic messages name the files of `core`, and the near segment pays for every character.
        let rust_src = setup::rust_src()?;
        flags.push(format!("--remap-path-prefix={}=library", rust_src.display()));
        // Only a listing has the whole of some constants.
        flags.extend((subcommand == "build").then(|| "--emit=asm".to_owned()));
        let mut cargo = unstable_cargo();
        cargo
            .env("__CARGO_TESTS_ONLY_SRC_ROOT", rust_src)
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
        libm::use_software(&mut cargo, settings.profile, self.all_packages());
        if let Some(path) = self.manifest_path() {
            cargo.arg("--manifest-path").arg(path);
        }
        for package in packages {
            cargo.args(["--package", &package.id.repr]);
            if selection.scripted {
                cargo.args(["--features", &format!("{}/{SCRIPTED}", library_name_in(package))]);
            }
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
        // The packer places each function itself, and fills in every address of one.
        "-Clink-arg=--emit-relocs",
        "-Clink-arg=--unique",
        // Those of 16 bits do not fit until then. With the linker's errors made warnings, any other
        // can still fail the build.
        "-Clink-arg=--noinhibit-exec",
        "--force-warn=linker-messages",
    ];
    Ok(flags.map(String::from).into())
}

fn stack_setting(package: &Package) -> Result<Option<usize>> {
    let setting = &package.metadata["dos"]["stack"];
    let bytes = setting.as_u64().filter(|bytes| *bytes < 0x1_0000);
    ensure!(
        bytes.is_some() || setting.is_null(),
        "`stack` under [package.metadata.dos] in Cargo.toml is {setting}: give a number of bytes \
         under 65536, such as 16384"
    );
    Ok(bytes.map(|bytes| bytes as usize))
}

fn segment_size() -> Result<Option<usize>> {
    let size = env::var(SEGMENT_SIZE).ok().map(|size| size.parse()).transpose();
    size.with_context(|| format!("{SEGMENT_SIZE} must be a number of bytes"))
}
