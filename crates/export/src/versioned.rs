//! The head of every file that Sourcebound reads back.

use serde::Deserialize;
use sourcebound_ports::{Failure, FailureKind};
use sourcebound_report::FORMAT_VERSION;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Report,
    Backup,
}

#[derive(Deserialize)]
struct Head {
    #[serde(default)]
    format: String,
    #[serde(default)]
    version: u32,
}

impl FileKind {
    /// The value of the file's `format` field.
    pub fn format(self) -> &'static str {
        match self {
            Self::Report => "sourcebound-report",
            Self::Backup => "sourcebound-backup",
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Report => "report",
            Self::Backup => "backup",
        }
    }

    /// Reads only the format and version, so that a newer file is told from a damaged one. `json` is a whole
    /// report, or the first line of a backup. Gives the version.
    pub fn check(self, json: &str) -> Result<u32, Failure> {
        let refuse = |cause: &str, next_step| Err(Failure::new(FailureKind::BadInput, cause, next_step));
        let head = |json| serde_json::from_str::<Head>(json);
        let head = head(json).or_else(|error| head(json.lines().next().unwrap_or_default()).or(Err(error)));
        let kind = (head.as_ref().ok()).and_then(|head| {
            [Self::Report, Self::Backup].into_iter().find(|kind| kind.format() == head.format)
        });
        match (head, kind, self) {
            (Err(error), ..) if error.is_eof() && json.contains(self.format()) => {
                Err(self.damaged("it is cut short"))
            }
            (Err(error), ..) if json.trim_start().starts_with('{') && json.contains(self.format()) => {
                Err(self.damaged(&error.to_string()))
            }
            (_, Some(Self::Backup), Self::Report) => {
                refuse("This file is a backup, not a single report.", "Use “Restore a backup” in History.")
            }
            (_, Some(Self::Report), Self::Backup) => {
                refuse("This file is a single report, not a backup.", "Use “Import a report” in History.")
            }
            (Ok(head), Some(_), _) if head.version > FORMAT_VERSION => refuse(
                &format!(
                    "This {} was made by a newer release of Sourcebound: it has format version {}, and this \
                     release reads version {FORMAT_VERSION}.",
                    self.name(),
                    head.version
                ),
                "Update Sourcebound and try again. Nothing was changed.",
            ),
            (Ok(head), Some(_), _) if head.version > 0 => Ok(head.version),
            (_, Some(_), _) => Err(self.damaged("it has no format version")),
            (_, None, Self::Report) => refuse(
                "This file is not a Sourcebound report.",
                "Choose a file that was exported as “Full report (JSON)”.",
            ),
            (_, None, Self::Backup) => refuse(
                "This file is not a Sourcebound backup.",
                "Choose a file that was made with “Back up everything”.",
            ),
        }
    }

    pub fn damaged(self, why: &str) -> Failure {
        Failure::new(
            FailureKind::BadInput,
            format!("This {} is damaged: {}.", self.name(), sourcebound_text::shorten(why, 160)),
            "Get a fresh copy of the file.",
        )
    }
}
