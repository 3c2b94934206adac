//! A stand-in for a program's folder, in which some files are our own. The real folder is never written to.

use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::{fs, io};

use tempfile::TempDir;

/// A temporary folder that holds `files`, and links to everything else in `folder`.
pub fn overlay(folder: &Path, files: &[(PathBuf, String)]) -> io::Result<TempDir> {
    let copy = tempfile::Builder::new().prefix("touchmove-").tempdir()?;
    for (name, text) in files {
        let path = copy.path().join(name);
        fs::create_dir_all(path.parent().unwrap_or(copy.path()))?;
        fs::write(path, text)?;
    }
    link_the_rest(&folder.canonicalize()?, copy.path())?;
    Ok(copy)
}

fn link_the_rest(real: &Path, copy: &Path) -> io::Result<()> {
    for entry in fs::read_dir(real)? {
        let entry = entry?;
        let (original, link) = (entry.path(), copy.join(entry.file_name()));
        if !link.exists() {
            symlink(original, link)?;
        } else if link.is_dir() && original.is_dir() {
            link_the_rest(&original, &link)?;
        }
    }
    Ok(())
}
