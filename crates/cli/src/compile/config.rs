//! Reads the profiles and the compiler flags that the user has given Cargo.

use std::path::Path;
use std::{env, fs};

use anyhow::{Context, Result};
use cargo_metadata::cargo_platform::{Cfg, Platform};
use serde_json::Value;

use super::unstable_cargo;
use crate::setup::{output_of, rustc};

/// Compiler flags, and where the user wrote them.
pub struct Flags {
    pub origin: String,
    pub words: Vec<String>,
}

/// The user's settings: the environment, Cargo's configuration files, and the workspace's manifest.
pub struct Config {
    files: Value,
    manifest: Value,
}

impl Config {
    pub fn load(manifest: &Path) -> Result<Self> {
        let get = ["-Zunstable-options", "config", "get", "--format=json"];
        let files = serde_json::from_str(&output_of(unstable_cargo().args(get))?)?;
        let manifest = fs::read_to_string(manifest)
            .with_context(|| format!("cannot read {}", manifest.display()))?;
        Ok(Self { files, manifest: toml::from_str(&manifest)? })
    }

    /// A profile's setting whose value is text, from the first place that Cargo looks.
    pub fn profile_setting(&self, profile: &str, key: &str) -> Option<String> {
        let written = |place: &Value| place["profile"][profile][key].as_str().map(String::from);
        let variable = env::var(variable(&["profile", profile, key])).ok();
        variable.or_else(|| written(&self.files)).or_else(|| written(&self.manifest))
    }

    /// Whether a profile has settings in the manifest.
    pub fn manifest_sets(&self, profile: &str) -> bool {
        !self.manifest["profile"][profile].is_null()
    }

    /// Whether a profile has settings that reach other workspaces too.
    pub fn surroundings_set(&self, profile: &str) -> bool {
        let prefix = variable(&["profile", profile, ""]);
        !self.files["profile"][profile].is_null()
            || env::vars_os().any(|(name, _)| name.to_string_lossy().starts_with(&prefix))
    }

    /// The flags that Cargo would use for a target description. It takes the first that is set
    /// of two variables, the `target` tables that match, and `build.rustflags`.
    pub fn rustflags(&self, target: &Path) -> Result<Vec<Flags>> {
        if let Ok(encoded) = env::var("CARGO_ENCODED_RUSTFLAGS") {
            let words = encoded.split_terminator('\x1f').map(String::from).collect();
            return Ok(vec![Flags { origin: "CARGO_ENCODED_RUSTFLAGS".into(), words }]);
        }
        if let Some(flags) = in_variable("RUSTFLAGS".into()) {
            return Ok(vec![flags]);
        }
        let name = target.file_stem().unwrap_or_default().to_string_lossy();
        let mut flags = self.rustflags_in(&["target", &name]);
        for (key, table) in self.files["target"].as_object().into_iter().flatten() {
            if let Ok(Platform::Cfg(condition)) = key.parse()
                && !table["rustflags"].is_null()
                && condition.matches(&cfgs_of(target)?)
            {
                flags.extend(self.rustflags_in(&["target", key]));
            }
        }
        Ok(if flags.is_empty() { self.rustflags_in(&["build"]) } else { flags })
    }

    fn rustflags_in(&self, table: &[&str]) -> Vec<Flags> {
        let path = [table, &["rustflags"]].concat();
        let words = match path.iter().fold(&self.files, |value, key| &value[key]) {
            Value::Array(list) => list.iter().filter_map(Value::as_str).map(String::from).collect(),
            other => split(other.as_str().unwrap_or_default()),
        };
        let origin = format!("`{}` in Cargo's configuration", path.join("."));
        let places = [Some(Flags { origin, words }), in_variable(variable(&path))];
        places.into_iter().flatten().filter(|flags| !flags.words.is_empty()).collect()
    }
}

/// The environment variable that stands for a key of Cargo's configuration.
fn variable(path: &[&str]) -> String {
    format!("CARGO_{}", path.join("_").to_uppercase().replace('-', "_"))
}

fn in_variable(name: String) -> Option<Flags> {
    Some(Flags { words: split(&env::var(&name).ok()?), origin: name })
}

fn split(text: &str) -> Vec<String> {
    text.split_whitespace().map(String::from).collect()
}

fn cfgs_of(target: &Path) -> Result<Vec<Cfg>> {
    let mut rustc = rustc();
    rustc.env("RUSTC_BOOTSTRAP", "1").args(["-Zunstable-options", "--print=cfg", "--target"]);
    Ok(output_of(rustc.arg(target))?.lines().map(str::parse).collect::<Result<_, _>>()?)
}
