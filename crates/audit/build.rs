//! Names the auditor by all that decides its judgements, so that a stored result can say which one gave it.

use std::{
    fs,
    hash::{DefaultHasher, Hasher},
    io,
    path::Path,
};

const DECIDING: [&str; 3] = ["src", "../text/src", "../../weights"];

fn main() -> io::Result<()> {
    let mut hasher = DefaultHasher::new();
    for folder in DECIDING {
        println!("cargo::rerun-if-changed={folder}");
        hash(Path::new(folder), &mut hasher)?;
    }
    println!("cargo::rustc-env=AUDITOR_DIGEST={:08x}", hasher.finish() >> 32);
    Ok(())
}

fn hash(path: &Path, hasher: &mut DefaultHasher) -> io::Result<()> {
    if path.is_file() {
        return fs::read(path).map(|bytes| hasher.write(&bytes));
    }
    let mut entries = fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    entries.sort();
    entries.iter().try_for_each(|entry| hash(entry, hasher))
}
