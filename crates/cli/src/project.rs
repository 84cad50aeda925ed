//! Which packages and targets of a Cargo workspace are DOS programs.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::{Dependency, DependencyKind, Metadata, MetadataCommand, Package, Target};

use crate::{DosName, Executable, Selection};

const LIBRARY: &str = "blit13";

/// A binary or example of a package that uses the library.
#[derive(Clone, Copy)]
pub(crate) struct Program<'a> {
    pub package: &'a Package,
    pub target: &'a Target,
}

impl Program<'_> {
    pub fn kind(&self) -> &'static str {
        if self.target.is_bin() { "bin" } else { "example" }
    }

    pub fn dos_name(&self) -> DosName {
        DosName::for_target(&self.target.name)
    }

    fn describe(&self) -> String {
        let (name, package) = (&self.target.name, &self.package.name);
        format!("{} `{name}` of package `{package}`", self.kind())
    }
}

/// A Cargo workspace that holds DOS programs.
pub struct Project {
    metadata: Metadata,
    manifest_path: Option<PathBuf>,
}

impl Project {
    /// Reads the workspace of `manifest_path`, or else of the current folder.
    pub fn open(manifest_path: Option<&Path>) -> Result<Self> {
        let mut command = MetadataCommand::new();
        if let Some(path) = manifest_path {
            command.manifest_path(path);
        }
        Ok(Self {
            metadata: command.exec().context("cannot read the Cargo project")?,
            manifest_path: manifest_path.map(Path::to_owned),
        })
    }

    /// The folder that executables and screenshots go to.
    pub fn output_folder(&self) -> PathBuf {
        self.target_folder().join("dos")
    }

    pub(crate) fn target_folder(&self) -> &Path {
        self.metadata.target_directory.as_std_path()
    }

    pub(crate) fn manifest_path(&self) -> Option<&Path> {
        self.manifest_path.as_deref()
    }

    /// The manifest that holds the profiles.
    pub(crate) fn root_manifest(&self) -> PathBuf {
        self.metadata.workspace_root.join("Cargo.toml").into()
    }

    /// The library's root folder, which holds the target description and the link script.
    pub(crate) fn library_folder(&self) -> Result<PathBuf> {
        let mut packages = self.metadata.packages.iter();
        let library = packages.find(|package| package.name == LIBRARY);
        library.map(package_folder).with_context(|| {
            format!("this project does not use {LIBRARY}: add it to [dependencies] in Cargo.toml")
        })
    }

    /// Those of the workspace, and all that they depend on.
    pub(crate) fn all_packages(&self) -> &[Package] {
        &self.metadata.packages
    }

    /// The package that a program was built from.
    pub(crate) fn package_of(&self, program: &Executable) -> Result<&Package> {
        let mut packages = self.metadata.workspace_packages().into_iter();
        let package = packages.find(|package| package_folder(package) == program.package_folder);
        package.with_context(|| format!("{} is not of this project", program.path.display()))
    }

    /// A program's name as Cargo has it.
    pub fn name_of(&self, program: &Executable) -> Result<&str> {
        let package = self.package_of(program)?;
        let programs = package.targets.iter().filter(|it| it.is_bin() || it.is_example());
        let mut names = programs.map(|target| target.name.as_str());
        Ok(names.find(|name| DosName::for_target(name) == program.name).unwrap_or(&package.name))
    }

    /// The selected packages that are built for DOS.
    pub(crate) fn packages(&self, selection: &Selection) -> Result<Vec<&Package>> {
        let members = self.metadata.workspace_packages();
        for name in &selection.packages {
            let Some(package) = members.iter().find(|package| package.name == name) else {
                bail!("the workspace has no package `{name}`: check the name given to --package");
            };
            ensure!(
                is_for_dos(package),
                "package `{name}` has no DOS program: that takes a binary or an example, \
                 {LIBRARY} in its [dependencies], and no `host-only` setting"
            );
        }
        let mut packages = if selection.workspace || !selection.packages.is_empty() {
            members
        } else {
            self.metadata.workspace_default_packages()
        };
        packages.retain(|package| {
            let named = selection.packages.is_empty() || selection.packages.contains(&package.name);
            named && is_for_dos(package) && !selection.exclude.contains(&package.name)
        });
        ensure!(
            !packages.is_empty(),
            "no selected package has a DOS program: that takes a binary or an example, \
             and {LIBRARY} in its [dependencies]"
        );
        Ok(packages)
    }

    /// The selected programs, each with a file name that no other in the workspace has.
    pub(crate) fn programs(&self, selection: &Selection) -> Result<Vec<Program<'_>>> {
        let available = programs_of(self.packages(selection)?);
        let bins = selection.bins.iter().map(|name| (Some("bin"), name));
        let examples = selection.examples.iter().map(|name| (Some("example"), name));
        let either = selection.program.iter().map(|name| (None, name));
        for (kind, name) in bins.chain(examples).chain(either) {
            let exists = available.iter().any(|program| {
                program.target.name == *name && kind.is_none_or(|kind| kind == program.kind())
            });
            ensure!(
                exists,
                "there is no DOS {} called `{name}`; choose from:{}",
                kind.unwrap_or("program"),
                list(&available)
            );
        }

        let mut chosen = available;
        chosen.retain(|program| selection.includes(program.target));
        let mut everything = programs_of(self.metadata.workspace_packages());
        everything.retain(|program| is_for_dos(program.package));
        for program in &chosen {
            let mut namesakes = everything.clone();
            namesakes.retain(|other| other.dos_name() == program.dos_name());
            ensure!(
                namesakes.len() == 1,
                "these programs would all be {}; rename all but one:{}",
                program.dos_name().with_extension("EXE"),
                list(&namesakes)
            );
        }
        Ok(chosen)
    }

    /// Narrows `selection` to the one program that it means, heeding `default-run`.
    pub fn select_one(&self, selection: &Selection) -> Result<Selection> {
        let mut programs = self.programs(selection)?;
        let is_default =
            |program: &Program| program.package.default_run.as_ref() == Some(&program.target.name);
        if !selection.chooses_targets() && programs.iter().any(is_default) {
            programs.retain(is_default);
        }
        let [program] = programs[..] else {
            bail!(
                "name one program to run; choose from:{}",
                list(&programs_of(self.packages(selection)?))
            );
        };
        Ok(Selection {
            program: Some(program.target.name.clone()),
            all_bins: false,
            all_examples: false,
            ..selection.clone()
        })
    }
}

pub(crate) fn package_folder(package: &Package) -> PathBuf {
    let mut folder = package.manifest_path.clone();
    folder.pop();
    folder.into()
}

/// What a package calls the library.
pub(crate) fn library_name_in(package: &Package) -> &str {
    library_of(package).and_then(|it| it.rename.as_deref()).unwrap_or(LIBRARY)
}

fn library_of(package: &Package) -> Option<&Dependency> {
    package.dependencies.iter().find(|it| it.name == LIBRARY && it.kind == DependencyKind::Normal)
}

/// A package with no program, such as a test harness, may use the library on the host alone, and so
/// may a tool that says so in its manifest.
fn is_for_dos(package: &Package) -> bool {
    let uses_library = library_of(package).is_some();
    let host_only = package.metadata["dos"]["host-only"] == true;
    package.name == LIBRARY
        || (uses_library && !host_only && package.targets.iter().any(is_program))
}

fn is_program(target: &Target) -> bool {
    target.is_bin() || target.is_example()
}

fn programs_of(packages: Vec<&Package>) -> Vec<Program<'_>> {
    let mut programs = Vec::new();
    for package in packages {
        let targets = package.targets.iter().filter(|target| is_program(target));
        programs.extend(targets.map(|target| Program { package, target }));
    }
    programs
}

fn list(programs: &[Program]) -> String {
    let lines = programs.iter().map(Program::describe);
    lines.map(|line| format!("\n  {line}")).collect()
}
