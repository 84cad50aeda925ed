//! Follows a run of Cargo, and finds what it left for the packer.

use std::io::{self, BufReader, IsTerminal, Read, Seek};
use std::path::{Path, PathBuf};
use std::process::{ChildStdout, Command, Stdio};
use std::{fs, panic, thread};

use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::{Artifact, CompilerMessage, Message, Target};

use super::Report;
use crate::process::wait;
use crate::signals::Delay;

/// What starts each of the linker's messages.
const LINKER: &str = "lld: ";

/// What Cargo linked, and what the linker had to say about it.
#[derive(Default)]
pub struct Linked {
    pub artifacts: Vec<Artifact>,
    complaints: Vec<CompilerMessage>,
}

impl Linked {
    /// The packer mends the addresses that do not fit 16 bits, so those are no fault.
    pub fn refuse_complaints(&self, target: &Target) -> Result<()> {
        let is_mended = |text: &str| text.contains("16 out of range");
        let own = self.complaints.iter().filter(|it| it.target.src_path == target.src_path);
        let texts = own.flat_map(|complaint| complaint.message.message.split(LINKER).skip(1));
        let faults = texts.filter(|text| !is_mended(text));
        let faults = Vec::from_iter(faults.map(|text| text.trim_end_matches("rust-").trim_end()));
        ensure!(faults.is_empty(), "linking failed: {}", faults.join("\n"));
        Ok(())
    }

    /// A program's ELF file, and the listings of all that can be in it, its own first.
    pub fn read(&self, program: &Artifact) -> Result<(Vec<u8>, Vec<PathBuf>)> {
        let path = program.executable.as_ref().context("Cargo linked no executable")?.as_std_path();
        let elf = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        // Cargo names only its copy. The compiler's own file has a hash in its name.
        let folder = path.with_file_name(if program.target.is_bin() { "deps" } else { "." });
        let originals = files_named(&folder, &program.target.name.replace('-', "_"))?;
        let original = originals.into_iter().find(|other| {
            other.extension().is_none()
                && other.file_name() != path.file_name()
                && other.metadata().is_ok_and(|other| other.len() == elf.len() as u64)
                && fs::read(other).is_ok_and(|other| other == elf)
        });
        let mut listings = Vec::new();
        for file in original.iter().map(PathBuf::as_path).chain(self.libraries()) {
            let stem = file.file_stem().unwrap_or_default().to_string_lossy();
            let stem =
                if file.extension().is_some() { stem.replacen("lib", "", 1) } else { stem.into() };
            let files = files_named(&file.with_file_name("."), &stem)?;
            listings.extend(files.into_iter().filter(|it| it.extension() == Some("s".as_ref())));
        }
        Ok((elf, listings))
    }

    /// A file of each library that was built for DOS, as the compiler named it.
    fn libraries(&self) -> impl Iterator<Item = &Path> {
        let files = self.artifacts.iter().flat_map(|artifact| &artifact.filenames);
        let for_dos = files.filter(|file| file.iter().any(|part| part == "i386-dos"));
        for_dos.filter(|file| file.extension() == Some("rmeta")).map(|file| file.as_std_path())
    }
}

fn files_named(folder: &Path, start: &str) -> io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if entry.file_name().as_encoded_bytes().starts_with(start.as_bytes()) {
            files.push(entry.path());
        }
    }
    Ok(files)
}

pub fn link(mut cargo: Command, report: Report) -> Result<Linked> {
    let mut progress = tempfile::tempfile()?;
    if report == Report::OnFailure {
        cargo.stderr(progress.try_clone()?);
    }
    let format = if report == Report::Live && io::stderr().is_terminal() {
        "--message-format=json-diagnostic-rendered-ansi"
    } else {
        "--message-format=json"
    };
    let signals = Delay::begin();
    let child = cargo.arg(format).stdout(Stdio::piped()).spawn();
    let mut child = child.context("cannot start Cargo")?;
    let messages = child.stdout.take().context("Cargo has no output")?;
    let reader = thread::spawn(move || read_messages(messages, report));
    let status = wait(&mut child)?;
    drop(signals);

    let (linked, mut log) = reader.join().unwrap_or_else(|panic| panic::resume_unwind(panic))?;
    if !status.success() {
        progress.rewind()?;
        progress.read_to_string(&mut log)?;
        bail!("{}", format!("the DOS build failed\n{log}").trim_end());
    }
    Ok(linked)
}

/// Follows Cargo to its end. The text is those of the compiler's messages that were not shown.
fn read_messages(messages: ChildStdout, report: Report) -> io::Result<(Linked, String)> {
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
    Ok((linked, log))
}

fn is_from_linker(message: &CompilerMessage) -> bool {
    let code = message.message.code.as_ref();
    code.is_some_and(|lint| lint.code == "linker_messages")
}
