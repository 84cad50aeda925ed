//! From a set to its converted art.

use std::collections::HashSet;
use std::path::Path;

use crate::art::{Art, Asset};
use crate::budget::{self, Home};
use crate::colour::Rgb;
use crate::error::{Error, Result};
use crate::files::Files;
use crate::kinds::{Colours, Input};
use crate::options::Options;
use crate::palette::{self, Plan, Remapper};
use crate::program;
use crate::set::{Item, Set};

/// A set whose files have been read, and whose palette has been made.
struct Planned {
    inputs: Vec<Box<dyn Input>>,
    /// The item of each of the plan's grants.
    owners: Vec<usize>,
    plan: Plan,
    warnings: Vec<Error>,
}

impl Set {
    /// Reads the files, by their paths from a folder, and converts them to be built in.
    pub fn convert(&self, folder: &Path) -> Result<Art> {
        self.convert_for(Home::Program, folder)
    }

    /// The same for any home, which decides what the budget counts.
    pub fn convert_for(&self, home: Home, folder: &Path) -> Result<Art> {
        self.convert_items(home, Files::new(folder)).map_err(|error| self.blame(error))
    }

    fn blame(&self, error: Error) -> Error {
        match error.item {
            Some(item) => error.about(self.items[item].label()),
            None => error,
        }
    }

    fn convert_items(&self, home: Home, mut files: Files) -> Result<Art> {
        let Planned { inputs, owners, plan, warnings } = self.plan(&mut files)?;
        let mut remapper = Remapper::new(&plan);
        let (mut assets, mut names) = (Vec::new(), HashSet::from(["PALETTE".to_owned()]));
        for (place, (item, input)) in self.items.iter().zip(&inputs).enumerate() {
            let start = |place| owners.partition_point(|&owner| owner < place);
            let grants = &plan.grants[start(place)..start(place + 1)];
            let colours = &mut Colours { plan: &plan, grants, remapper: &mut remapper };
            let contents = input.finish(&item.options, colours);
            for (suffix, content) in contents.map_err(|error| error.in_item(place))? {
                let name = item.name.clone() + &suffix;
                if !names.insert(name.clone()) {
                    let text = format!("the name {name} is taken. Rename the item, file or tag.");
                    return Err(Error::new(text).in_item(place));
                }
                assets.push(Asset { name, origin: item.label(), content, item: place });
            }
        }
        crate::level::share(&mut assets)?;
        Ok(Art {
            usage: budget::fit(&mut assets, self.options.total_budget, home)?,
            palette: plan.colours(),
            is_exact: plan.is_exact,
            needed: plan.needed(remapper.used),
            assets,
            files: files.seen,
            warnings,
        })
    }

    /// The items of its `packs` follow its own, and count only towards the palette.
    fn plan(&self, files: &mut Files) -> Result<Planned> {
        let mut options = self.options.clone();
        let fixed = (self.options.palette.as_deref())
            .map(|path| fixed_palette(files, path, &mut options).map_err(|it| it.in_file(path)))
            .transpose()?;
        let guests = self.guests(files, &mut options)?;
        let items = Vec::from_iter(self.items.iter().chain(&guests));
        let blame = |error: Error, place: usize| match place.checked_sub(self.items.len()) {
            None => error.in_item(place),
            Some(guest) => error.about(guests[guest].label()).of_the_set(),
        };

        let (mut inputs, mut warnings) = (Vec::new(), Vec::new());
        for (place, item) in items.iter().enumerate() {
            inputs.push(item.read(files).map_err(|error| blame(error, place))?);
            let own = files.warnings.drain(..).filter(|_| place < self.items.len());
            warnings.extend(own.map(|warning| warning.about(item.label()).in_item(place)));
        }
        let (owners, needs): (Vec<_>, Vec<_>) = (inputs.iter().zip(&items).enumerate())
            .flat_map(|(place, (input, item))| {
                input.needs(&item.options).into_iter().map(move |need| (place, need))
            })
            .unzip();
        let plan =
            Plan::new(&needs, &options, fixed.as_deref()).map_err(|error| match error.item {
                Some(need) => blame(error, owners[need]),
                None => error,
            })?;
        Ok(Planned { inputs, owners, plan, warnings })
    }

    /// The items of its `packs`, whose reserved and cycled ranges join its own.
    fn guests(&self, files: &mut Files, options: &mut Options) -> Result<Vec<Item>> {
        let mut guests = Vec::new();
        for path in &self.options.packs {
            // Reading it has the build watch it.
            files.bytes(path).map_err(|error| error.in_file(path))?;
            let mut pack = Self::default();
            pack.add_file(&std::path::absolute(files.resolve(path)).map_err(Error::new)?)?;
            options.reserve.extend(pack.options.reserve);
            options.cycle.extend(pack.options.cycle);
            guests.extend(pack.items);
        }
        Ok(guests)
    }
}

/// The colours of a file. Those of a program come with the entries that it keeps for itself.
fn fixed_palette(files: &mut Files, path: &Path, options: &mut Options) -> Result<Vec<Rgb>> {
    if !program::is_rust(path) {
        return palette::read(files, path);
    }
    let (set, package) = program::read(files, path)?;
    let mut own_files = Files::new(&package);
    let Planned { plan, .. } = set.plan(&mut own_files).map_err(|it| set.blame(it).of_the_set())?;
    files.seen.extend(own_files.seen);
    plan.pass_on(options);
    Ok(plan.colours().into())
}
