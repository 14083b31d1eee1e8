//! Research and writing: a claim goes in and events come out.
