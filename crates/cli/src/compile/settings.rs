//! Lays the user's profile and compiler flags over ours, and refuses those that cannot work.

use std::path::Path;

use anyhow::{Error, Result, anyhow, bail};

use super::config::{Config, Flags};
use super::{PROFILE, PROFILE_DEFAULTS};

/// The profile that holds our defaults.
const DEFAULTS: &str = "blit13-defaults";
const CARGO_PROFILES: [&str; 4] = ["release", "dev", "test", "bench"];

/// How to compile, but for the flags that every DOS program needs.
pub struct Settings {
    pub profile: &'static str,
    /// Values for `--config`.
    pub config: Vec<String>,
    pub rustflags: Vec<String>,
    /// What the user has changed, for a message.
    changes: Vec<String>,
}

impl Settings {
    /// For the user's programs. Our defaults go between the user's profiles and the one of Cargo's
    /// that they inherit from, so Cargo's own merging ranks the three.
    pub fn for_programs(user: &Config, target: &Path) -> Result<Self> {
        let (profiles, root) = ancestry(user);
        refuse_unwinding(user, &profiles)?;
        let mut settings = Self::defaults(&profiles[profiles.len() - 1], &root);
        if user.manifest_sets(PROFILE) || user.surroundings_set(PROFILE) {
            settings.changes.push(format!("[profile.{PROFILE}]"));
        }
        for flags in user.rustflags(target)? {
            refuse_impossible(&flags)?;
            settings.changes.push(format!("`{}` from {}", flags.words.join(" "), flags.origin));
            settings.rustflags.extend(flags.words);
        }
        Ok(settings)
    }

    /// For the boot loader, which has no room for the user's choices.
    pub fn for_loader(user: &Config) -> Self {
        let mut settings = Self::defaults(PROFILE, "release");
        // The programs' profile comes with a build of `core`, so it serves wherever it can.
        if user.surroundings_set(PROFILE) {
            settings.profile = DEFAULTS;
        }
        let checks = ["debug-assertions", "overflow-checks"];
        settings.config.extend(checks.map(|check| format!("profile.{DEFAULTS}.{check}=false")));
        settings
    }

    /// The tables tell what was inlined where, but add an eighth to the time of each edit's build.
    pub fn with_line_tables(mut self) -> Self {
        self.config.push(format!(r#"profile.{DEFAULTS}.debug="line-tables-only""#));
        self
    }

    /// Cargo builds `core` even to check, and with a build's profile that one would take the build's place.
    pub fn for_checking(mut self) -> Self {
        let quick = ["opt-level=0", "codegen-units=16"];
        self.config.extend(quick.map(|value| format!("profile.{DEFAULTS}.{value}")));
        self
    }

    /// Names the user's settings in an error from the linker or the packer, which know nothing of them.
    pub fn suspect(&self, error: Error) -> Error {
        if self.changes.is_empty() {
            return error;
        }
        anyhow!(
            "{error:#}\nYour settings may be the cause; try without {}",
            self.changes.join(" and ")
        )
    }

    fn defaults(child: &str, parent: &str) -> Self {
        let inherits = |child, parent| format!("profile.{child:?}.inherits={parent:?}");
        let mut config = vec![inherits(child, DEFAULTS), inherits(DEFAULTS, parent)];
        config.extend(PROFILE_DEFAULTS.iter().map(|value| format!("profile.{DEFAULTS}.{value}")));
        Self { profile: PROFILE, config, rustflags: Vec::new(), changes: Vec::new() }
    }
}

/// The DOS profile and the user's own that it inherits from, in order; then Cargo's that ends them.
fn ancestry(user: &Config) -> (Vec<String>, String) {
    let mut profiles = vec![PROFILE.to_owned()];
    while let Some(parent) = user.profile_setting(&profiles[profiles.len() - 1], "inherits") {
        // Cargo explains a loop, and a parent that does not exist.
        if CARGO_PROFILES.contains(&parent.as_str())
            || profiles.contains(&parent)
            || user.profile_setting(&parent, "inherits").is_none()
        {
            return (profiles, parent);
        }
        profiles.push(parent);
    }
    (profiles, "release".to_owned())
}

const NO_UNWINDING: &str = "a DOS program cannot unwind";

/// Cargo would pass over this setting in silence.
fn refuse_unwinding(user: &Config, profiles: &[String]) -> Result<()> {
    let mut choices =
        profiles.iter().filter_map(|name| Some((name, user.profile_setting(name, "panic")?)));
    match choices.next() {
        Some((name, panic)) if panic == "unwind" => bail!(
            "`panic = \"unwind\"` in [profile.{name}] cannot work, since {NO_UNWINDING}: \
             set `panic = \"abort\"` in [profile.{PROFILE}]"
        ),
        _ => Ok(()),
    }
}

fn refuse_impossible(flags: &Flags) -> Result<()> {
    for option in codegen_options(&flags.words) {
        if let Some(reason) = obstacle(option) {
            bail!(
                "`-C {option}` from {} cannot work, since {reason}: remove it, or keep it for the \
                 host as `rustflags` under [target.'cfg(not(target_os = \"none\"))'] in \
                 .cargo/config.toml",
                flags.origin
            );
        }
    }
    Ok(())
}

/// What follows each `-C`, however that is spelled.
fn codegen_options(words: &[String]) -> Vec<&str> {
    let (mut options, mut words) = (Vec::new(), words.iter().map(String::as_str));
    while let Some(word) = words.next() {
        options.extend(match word {
            "-C" | "--codegen" => words.next(),
            _ => word.strip_prefix("-C").or(word.strip_prefix("--codegen=")),
        });
    }
    options
}

/// Why a codegen option cannot work, if it cannot.
fn obstacle(option: &str) -> Option<&'static str> {
    let (name, value) = option.split_once('=').unwrap_or((option, ""));
    let is_off = ["n", "no", "off", "false"].contains(&value);
    let is_for_c_compiler = |arg: &str| arg.starts_with("-Wl,") || arg.starts_with("-fuse-ld");
    let is_newer = |feature: &str| {
        feature.starts_with('+') && !["+crt-static", "+soft-float"].contains(&feature)
    };
    Some(match name.replace('_', "-").as_str() {
        "target-cpu" if value != "i386" => "the program must run on a 386",
        "target-feature" if value.split(',').any(is_newer) => "the program must run on a 386",
        "panic" if value == "unwind" => NO_UNWINDING,
        "relocation-model" if value != "static" => "a DOS program has fixed addresses",
        "instrument-coverage" | "profile-generate" if !is_off => "DOS has no profiling runtime",
        "linker" if !value.contains("lld") => "only LLD links DOS programs",
        "link-arg" | "link-args" if value.split(' ').any(is_for_c_compiler) => {
            "DOS programs are linked by LLD itself, not through a C compiler"
        }
        "link-arg" | "link-args" if ["-s", "--strip-all"].contains(&value) => {
            "the `.EXE`, which has no symbols, is made from the linker's"
        }
        _ => return None,
    })
}
