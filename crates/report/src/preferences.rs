use serde::{Deserialize, Serialize};

use crate::Verdict;

/// How the user wants checks done, whichever services they use.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    /// The most queries for one claim.
    pub queries: usize,
    /// How many results of each query are read.
    pub results: usize,
    pub caps: Caps,
    /// Host names or addresses. Each covers its subdomains.
    pub blocked_sites: Vec<String>,
    pub preferred_sites: Vec<String>,
    pub leave_out_fact_checkers: bool,
    /// The newsroom's own ratings, each with the verdict that it stands for.
    pub ratings: Vec<(String, Verdict)>,
}

impl Preferences {
    pub const MAX_QUERIES: usize = 12;
    pub const MAX_RESULTS: usize = 8;
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            queries: 4,
            results: 2,
            caps: Caps::default(),
            blocked_sites: Vec::new(),
            preferred_sites: Vec::new(),
            leave_out_fact_checkers: false,
            ratings: Vec::new(),
        }
    }
}

/// The most that one check may spend.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Caps {
    pub calls: Option<u32>,
    pub tokens: Option<u64>,
    pub dollars: Option<f64>,
}

impl Default for Caps {
    /// Well above what the default budget needs, so it only stops a check that has gone wrong.
    fn default() -> Self {
        Self { calls: Some(80), tokens: None, dollars: None }
    }
}
