//! The engine with the real on-device models. A scripted language model and search steer the control flow.

mod audit_text;
mod corrections;
mod desk;
mod failures;
mod no_key;
mod research;
mod scripted;
mod verdicts;
mod writing;

const CLAIM: &str = "The Harbour Bridge in Samplewick opened to traffic in 1931.";
const OPENED: &str = "The Harbour Bridge in Samplewick opened to traffic in 1931. It replaced a ferry.";
const CONFIRMS: &str = "Council minutes record that Samplewick's Harbour Bridge opened to traffic in 1931.";
const DIFFERS: &str = "The Harbour Bridge in Samplewick opened to traffic in 1936. A brass band played.";
const LENGTH: &str = "The Harbour Bridge is 412 metres long. The Harbour Bridge is painted green.";
const UNRELATED: &str = "Knead the dough for ten minutes, and leave it to rise in a warm place.";
