//! Reading a pattern file or a paths file, under the same containment as a search.

use std::io::Read;
use std::path::{Path, PathBuf};

use crate::base::error::{Error, ErrorCode, Result};
use crate::base::path::relative_path;
use crate::base::request::Place;
use crate::platform::{self, Dir, Kind, link_metadata, real_path};
use crate::tree::Site;

/// The file's real path and at most `limit + 1` of its bytes.
pub fn read_input_file(
    place: &Place,
    named: &str,
    temp_folder: &Path,
    limit: u64,
) -> Result<(PathBuf, Vec<u8>)> {
    let site = Site::new(place)?;
    let failed = |error| Error::io(named, &error);
    let real = site.find(&mut site.absolute(named)?, real_path).map_err(failed)?;
    site.refuse_denied(named, &real, false)?;

    let in_temp_folder = || {
        let folder = real_path(temp_folder).ok()?;
        Some((relative_path(&real, &folder)?, folder))
    };
    let inside = site.inside(&real).map(|path| (path, site.boundary.clone()));
    let (path, folder) = inside.or_else(in_temp_folder).ok_or_else(|| {
        let problem = "neither inside the boundary nor in the temp folder";
        Error::about(named, ErrorCode::OutsideBoundary, problem)
    })?;

    let not_regular = || Error::about(named, ErrorCode::Io, "not a regular file");
    if !link_metadata(&real).map_err(failed)?.is_file() {
        return Err(not_regular());
    }
    let file = Dir::open(&folder).and_then(|dir| dir.open_file(&path)).map_err(failed)?;
    if platform::stat(&file).map_err(failed)?.kind != Kind::File {
        return Err(not_regular());
    }
    let mut bytes = Vec::new();
    file.take(limit + 1).read_to_end(&mut bytes).map_err(failed)?;
    Ok((real, bytes))
}
