//! Every export, read back with a parser of its format.

mod data;
mod documents;
mod importing;
mod sample;
