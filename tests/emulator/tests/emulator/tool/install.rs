//! Installs the tool from a copy of the repository, then removes the copy.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;
use std::{env, fs};

/// An installed tool.
pub struct Tool {
    /// Its root, which projects go in too. The repository's `cargo dos` alias does not reach there.
    pub home: PathBuf,
}

impl Tool {
    pub fn from_git() -> Self {
        let (tool, source) = Self::prepare("git");
        let git = |line: &str| {
            let mut git = Command::new("git");
            git.args(["-c", "user.name=test", "-c", "user.email=", "-c", "commit.gpgsign=false"]);
            succeed(git.args(line.split(' ')).current_dir(&source));
        };
        ["init", "add --all", "commit --message=test"].into_iter().for_each(git);
        let url = format!("file:///{}", source.to_str().unwrap().trim_start_matches('/'));
        let unoptimised = "--config=profile.dev.package.blit13.opt-level=0";
        tool.install(&["--locked", "--git", &url, "cargo-dos", unoptimised]);
        fs::remove_dir_all(source).unwrap();
        tool
    }

    pub fn from_packages() -> Self {
        let (tool, source) = Self::prepare("packages");
        let mut package = tool.cargo(&source);
        package.args(["package", "--no-verify", "--workspace"]);
        package.args(["--exclude", "blit13-bench", "--exclude", env!("CARGO_PKG_NAME")]);
        succeed(package.arg("--target-dir").arg(source.join("target")));

        let unpacked = tool.home.join("unpacked");
        let mut args = Vec::new();
        for entry in fs::read_dir(source.join("target/package")).unwrap() {
            let path = entry.unwrap().path();
            let file = path.file_name().unwrap().to_str().unwrap();
            let Some(stem) = file.strip_suffix(".crate") else { continue };
            let archive = flate2::read::GzDecoder::new(fs::File::open(&path).unwrap());
            let mut archive = tar::Archive::new(archive);
            // With the fixed dates in a package, Cargo would take an earlier run's build for fresh.
            archive.set_preserve_mtime(false);
            archive.unpack(&unpacked).unwrap();
            let folder = unpacked.join(stem).display().to_string();
            args.push(match stem.strip_suffix(concat!("-", env!("CARGO_PKG_VERSION"))).unwrap() {
                "cargo-dos" => format!("--path={folder}"),
                name => format!("--config=patch.crates-io.{name}.path={folder:?}"),
            });
        }
        fs::remove_dir_all(source).unwrap();
        args.push("--locked".to_owned());
        tool.install(&Vec::from_iter(args.iter().map(String::as_str)));
        fs::remove_dir_all(unpacked).unwrap();
        tool
    }

    /// Cargo, with this tool first on the `PATH`. All builds share a target folder.
    pub fn cargo(&self, folder: &Path) -> Command {
        let path = env::var_os("PATH").unwrap();
        let paths = [self.home.join("bin")].into_iter().chain(env::split_paths(&path));
        let mut cargo = Command::new(env!("CARGO"));
        cargo.current_dir(folder).env("PATH", env::join_paths(paths).unwrap());
        cargo.env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("tool"));
        cargo.env("CARGO_INCREMENTAL", "0");
        cargo.env("CARGO_PROFILE_DEV_DEBUG", "false").env_remove("BLIT13_ACCEPT");
        cargo
    }

    /// An empty home, and a copy of the repository in it. Its path is the same on every run from
    /// one checkout, so that builds are reused.
    fn prepare(name: &str) -> (Self, PathBuf) {
        let repository = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
        let mut hasher = DefaultHasher::new();
        repository.hash(&mut hasher);
        let home = env::temp_dir().join(format!("blit13-{name}-{:x}", hasher.finish()));
        if home.exists() {
            fs::remove_dir_all(&home).unwrap();
        }
        let source = home.join("source");
        copy_folder(&repository, &source);
        (Self { home }, source)
    }

    fn install(&self, args: &[&str]) {
        // Both installs build a file of one name in the shared target folder.
        static TURN: Mutex<()> = Mutex::new(());
        let _turn = TURN.lock();
        let mut cargo = self.cargo(&self.home);
        succeed(cargo.args(["install", "--debug", "--root"]).arg(&self.home).args(args));
    }
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let (name, path) = (entry.file_name(), entry.path());
        if name == ".git"
            || name == "target"
            || name == "node_modules"
            || path.join("CACHEDIR.TAG").exists()
        {
            continue;
        }
        if path.is_dir() {
            copy_folder(&path, &to.join(name));
        } else {
            fs::write(to.join(name), fs::read(path).unwrap()).unwrap();
        }
    }
}

/// Runs a command that must succeed, and returns its standard output.
#[track_caller]
pub fn succeed(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(output.status.success(), "{command:?} failed:\n{stdout}{stderr}");
    stdout
}
