//! Finds the map that a scenario names, in the layouts in which the sets are published.

use std::fmt::Display;
use std::fs::File;
use std::path::{Path, PathBuf};

use gridbench_definition::Origin;
use gridbench_grid::text::{Location, read_map};

use crate::{Grid, ParseError};

/// A bare file name is looked for from the scenario's folder and the two above it, and no higher.
const NEAR_FOLDERS: usize = 3;

/// Loads the map that the user gave, or else the first file called `name` that `fits`. If none
/// fits, it gives what it made of the first one found, so that the caller can report the mismatch.
pub(crate) fn load(
    name: &str,
    Origin { folder, map, on_open }: Origin<'_>,
    location: Location,
    fits: impl Fn(&Grid) -> bool,
) -> Result<Grid, ParseError> {
    let read = |path: &Path| {
        on_open(path);
        let failed =
            |cause: &dyn Display| location.error(format_args!("the map {path:?}: {cause}"));
        read_map(&mut File::open(path).map_err(|it| failed(&it))?).map_err(|it| failed(&it))
    };
    if let Some(path) = map {
        return read(path);
    }
    // A file that was made on Windows has backslashes.
    let (named, mut misfit) = (PathBuf::from(name.replace('\\', "/")), None);
    let names = [named.clone(), named.with_added_extension("map")];
    for path in names.iter().flat_map(|name| candidates(name, folder)).filter(|path| path.is_file())
    {
        match read(&path) {
            Ok(grid) if fits(&grid) => return Ok(grid),
            other => misfit = misfit.or(Some(other)),
        }
    }
    misfit.unwrap_or_else(|| {
        Err(location.error(format_args!(
            "the map is missing: there is no {named:?} from the scenario's folder or one above it, \
            nor that file in a folder of maps nearby; name it with --map"
        )))
    })
}

/// The places at which the map may be, in the order in which they are tried:
///
/// 1. The named path from the scenario's folder, or that file name beside the scenario.
/// 2. The named path from any folder above, as in Moving AI's repository.
/// 3. That file name in the nearest folders, or in a folder of maps within them.
fn candidates(named: &Path, folder: &Path) -> Vec<PathBuf> {
    let file = Path::new(named.file_name().unwrap_or_default());
    let mut paths = vec![folder.join(named), folder.join(file)];
    let Ok(folder) = Path::new(".").join(folder).canonicalize() else { return paths };
    if named != file {
        paths.extend(folder.ancestors().skip(1).map(|above| above.join(named)));
    }
    // `scenarios/SET` has its maps in `maps/SET`, `SET-scen` in `SET-map`, and the multi-agent
    // benchmark's `scen-even` in `mapf-map`.
    let set = folder.file_name().unwrap_or_default().to_string_lossy();
    let homes =
        [&*format!("maps/{set}"), &set.replace("scen", "map"), "mapf-map", "maps", "map", ""]
            .map(PathBuf::from);
    for above in folder.ancestors().take(NEAR_FOLDERS) {
        paths.extend(homes.iter().map(|home| above.join(home).join(file)));
    }
    paths
}
