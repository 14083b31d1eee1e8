//! Every export, read back with a parser of its format.
#![cfg(test)]
#![cfg(test)]

mod data;
mod documents;
mod importing;
mod sample;
