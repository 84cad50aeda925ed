//! The options of `include_art!`, as flags.

use blit13_import::{Options, SETTINGS, Setting, Subject};
use clap::{Arg, ArgMatches, Command, FromArgMatches};

/// The name and the value of each option that was given.
#[derive(Debug)]
pub struct Flags(Vec<(&'static str, String)>);

impl Flags {
    pub fn options(&self) -> blit13_import::Result<Options> {
        let mut options = Options::default();
        self.0.iter().try_for_each(|(name, value)| options.set(Subject::Set, name, value))?;
        Ok(options)
    }
}

fn settings() -> impl Iterator<Item = &'static Setting> {
    SETTINGS.iter().filter(|setting| setting.suits(Subject::Set))
}

impl clap::Args for Flags {
    fn augment_args(command: Command) -> Command {
        command.args(settings().map(|setting| {
            // Without its `string` feature, clap takes only names that live for ever.
            Arg::new(setting.name)
                .long(&*setting.name.replace('_', "-").leak())
                .value_name(setting.example)
                .help(setting.help)
                .help_heading("Options for every file, with examples")
                .allow_hyphen_values(setting.name == "hot_spot")
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Flags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given =
            |setting: &Setting| Some((setting.name, matches.get_one(setting.name).cloned()?));
        Ok(Self(settings().filter_map(given).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|flags| self.0.extend(flags.0))
    }
}
