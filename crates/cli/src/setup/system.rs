//! Programs that come from the system's package manager.

use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, bail};

use super::output_of;

/// A program that package managers carry, with the command that installs it from each.
#[derive(Clone, Copy, Debug)]
pub struct SystemPackage {
    /// Debian's names for it and for what it needs.
    name: &'static str,
    commands: &'static [(&'static str, &'static str)],
}

impl SystemPackage {
    /// DOSBox, or the fork that a system carries in its place.
    pub const DOSBOX: Self = Self {
        name: "dosbox",
        commands: &[
            ("apt-get", "sudo apt-get install dosbox"),
            ("dnf", "sudo dnf install dosbox-staging"),
            ("pacman", "sudo pacman -S dosbox"),
            ("brew", "brew install dosbox-x"),
            ("winget", "winget install DOSBox.DOSBox"),
        ],
    };

    /// The linter for shell scripts.
    pub const SHELLCHECK: Self = Self {
        name: "shellcheck",
        commands: &[
            ("apt-get", "sudo apt-get install shellcheck"),
            ("dnf", "sudo dnf install ShellCheck"),
            ("pacman", "sudo pacman -S shellcheck"),
            ("brew", "brew install shellcheck"),
            ("winget", "winget install koalaman.shellcheck"),
        ],
    };

    /// npm, with Node.js.
    pub const NPM: Self = Self {
        name: "npm",
        commands: &[
            ("apt-get", "sudo apt-get install npm"),
            ("dnf", "sudo dnf install npm"),
            ("pacman", "sudo pacman -S npm"),
            ("brew", "brew install node"),
            ("winget", "winget install OpenJS.NodeJS.LTS"),
        ],
    };

    /// Bochs, with a display and the BIOSes.
    pub const BOCHS: Self = Self {
        name: "bochs bochs-sdl bochsbios vgabios",
        commands: &[
            ("apt-get", "sudo apt-get install bochs bochs-sdl bochsbios vgabios"),
            ("brew", "brew install bochs"),
        ],
    };

    /// A package that only the tests need, by Debian's name.
    pub const fn debian(name: &'static str) -> Self {
        Self { name, commands: &[] }
    }

    /// How to install it on this system.
    pub fn advice(&self) -> String {
        self.advice_where(is_installed)
    }

    fn advice_where(&self, has_manager: impl Fn(&str) -> bool) -> String {
        match self.commands.iter().find(|(manager, _)| has_manager(manager)) {
            Some((_, command)) => format!("install it with `{command}`"),
            None => format!("install your system's `{}` package", self.name),
        }
    }

    /// Installs Debian's package, where that needs no password.
    ///
    /// # Errors
    /// Anywhere else, with the command for the user to run.
    pub fn install(&self) -> Result<()> {
        static HAS_UPDATED: AtomicBool = AtomicBool::new(false);
        let install = || {
            let apt_get = unattended_apt_get()?;
            eprintln!("Installing {}", self.name);
            let apt_get = |args: &str| {
                output_of(Command::new(apt_get[0]).args(&apt_get[1..]).args(args.split(' ')))
            };
            if !HAS_UPDATED.swap(true, Ordering::Relaxed) {
                apt_get("update")?;
            }
            apt_get(&format!("install -y --no-install-recommends {}", self.name))?;
            anyhow::Ok(())
        };
        install().with_context(|| format!("{} is missing ({})", self.name, self.advice()))
    }
}

/// The words that start `apt-get` as root, with no questions asked.
fn unattended_apt_get() -> Result<Vec<&'static str>> {
    if !is_installed("apt-get") {
        bail!("automatic installation needs apt-get");
    }
    let mut words = vec!["env", "DEBIAN_FRONTEND=noninteractive", "apt-get"];
    if output_of(Command::new("id").arg("-u"))? != "0" {
        output_of(Command::new("sudo").args(["-n", "true"]))
            .ok()
            .context("automatic installation needs root, or sudo with no password")?;
        words.splice(..0, ["sudo", "-n"]);
    }
    Ok(words)
}

fn is_installed(program: &str) -> bool {
    which::which(program).is_ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_advice_suits_the_system() {
        let advice = |present| SystemPackage::DOSBOX.advice_where(|manager| manager == present);
        assert_eq!(advice("pacman"), "install it with `sudo pacman -S dosbox`");
        assert_eq!(advice("none"), "install your system's `dosbox` package");
    }
}
