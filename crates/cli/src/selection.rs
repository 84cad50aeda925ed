//! Choosing programs, with Cargo's flags.

use cargo_metadata::Target;

/// The programs to build, chosen as on Cargo's command line.
///
/// The default is every binary of the current package, or of the workspace's default members.
#[derive(Clone, Debug, Default, clap::Args)]
#[command(about = None, long_about = None)]
pub struct Selection {
    /// Use this package
    #[arg(short, long = "package", value_name = "NAME")]
    pub packages: Vec<String>,
    /// Use every package of the workspace that depends on blit13
    #[arg(long, conflicts_with = "packages")]
    pub workspace: bool,
    /// Leave this package out of --workspace
    #[arg(long, value_name = "NAME", requires = "workspace")]
    pub exclude: Vec<String>,
    /// Use this binary
    #[arg(long = "bin", value_name = "NAME")]
    pub bins: Vec<String>,
    /// Use every binary
    #[arg(long = "bins")]
    pub all_bins: bool,
    /// Use this example
    #[arg(long = "example", value_name = "NAME")]
    pub examples: Vec<String>,
    /// Use every example
    #[arg(long = "examples")]
    pub all_examples: bool,
    /// Turn on these features, separated by commas or spaces
    #[arg(short = 'F', long)]
    pub features: Vec<String>,
    /// Turn on every feature
    #[arg(long)]
    pub all_features: bool,
    /// Do not turn on the default features
    #[arg(long)]
    pub no_default_features: bool,
    /// Change nothing, since every DOS build is optimised
    #[arg(short, long)]
    pub release: bool,
    /// The binary or example of this name, whichever it is.
    #[arg(skip)]
    pub program: Option<String>,
    /// Build for a run with a [script](crate::emulator::Run::script), into a folder of its own.
    #[arg(skip)]
    pub scripted: bool,
}

impl Selection {
    /// The binary or example called `name`, in whichever package of the workspace has it.
    pub fn program(name: &str) -> Self {
        Self { workspace: true, program: Some(name.to_owned()), ..Self::default() }
    }

    pub(crate) fn chooses_targets(&self) -> bool {
        self.all_bins
            || self.all_examples
            || self.program.is_some()
            || !(self.bins.is_empty() && self.examples.is_empty())
    }

    /// Whether `target` is asked for by name.
    pub(crate) fn names(&self, target: &Target) -> bool {
        let names = if target.is_bin() { &self.bins } else { &self.examples };
        names.contains(&target.name) || self.program.as_ref() == Some(&target.name)
    }

    pub(crate) fn includes(&self, target: &Target) -> bool {
        let whole_kind = if target.is_bin() {
            self.all_bins || !self.chooses_targets()
        } else {
            self.all_examples
        };
        whole_kind || self.names(target)
    }
}
