//! From a set to its converted art.

use std::collections::HashSet;
use std::path::Path;

use crate::art::{Art, Asset};
use crate::error::{Error, Result};
use crate::files::Files;
use crate::kinds::Colours;
use crate::palette::{self, Plan, Remapper};
use crate::set::Set;

impl Set {
    /// Reads the files, by their paths from a folder, and converts them.
    pub fn convert(&self, folder: &Path) -> Result<Art> {
        self.convert_items(Files::new(folder)).map_err(|error| match error.item {
            Some(item) => error.about(self.items[item].label()),
            None => error,
        })
    }

    fn convert_items(&self, mut files: Files) -> Result<Art> {
        let fixed = (self.options.palette.as_deref())
            .map(|path| palette::read(&mut files, path).map_err(|error| error.in_file(path)))
            .transpose()?;
        let mut warnings = Vec::new();
        let loaded: Vec<_> = (self.items.iter().enumerate())
            .map(|(place, item)| {
                let input = item.read(&mut files).map_err(|error| error.in_item(place));
                let about = |warning: Error| warning.about(item.label()).in_item(place);
                warnings.extend(files.warnings.drain(..).map(about));
                input
            })
            .collect::<Result<_>>()?;
        let (owners, needs): (Vec<_>, Vec<_>) = (loaded.iter().zip(&self.items).enumerate())
            .flat_map(|(place, (loaded, item))| {
                loaded.needs(&item.options).into_iter().map(move |need| (place, need))
            })
            .unzip();
        let plan = Plan::new(&needs, &self.options, fixed.as_deref()).map_err(|mut error| {
            error.item = error.item.map(|need| owners[need]);
            error
        })?;

        let mut remapper = Remapper::new(&plan);
        let (mut assets, mut names) = (Vec::new(), HashSet::from(["PALETTE".to_owned()]));
        for (place, (item, loaded)) in self.items.iter().zip(&loaded).enumerate() {
            let start = |place| owners.partition_point(|&owner| owner < place);
            let grants = &plan.grants[start(place)..start(place + 1)];
            let colours = &mut Colours { plan: &plan, grants, remapper: &mut remapper };
            let contents = loaded.finish(&item.options, colours);
            for (suffix, content) in contents.map_err(|error| error.in_item(place))? {
                let name = item.name.clone() + &suffix;
                if !names.insert(name.clone()) {
                    let text = format!("the name {name} is taken. Rename the item, file or tag.");
                    return Err(Error::new(text).in_item(place));
                }
                assets.push(Asset { name, origin: item.label(), content, item: place });
            }
        }
        Ok(Art {
            palette: plan.colours(),
            is_exact: plan.is_exact,
            assets,
            files: files.seen,
            warnings,
        })
    }
}
