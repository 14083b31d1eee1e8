//! Reads a column of dates, in which 25/03/2024 settles what 01/02/2024 means.

use jiff::{Span, civil::date};
use sourcebound_ports::Date;
use sourcebound_text::{DateError, parse_date};

/// Spreadsheets count days from here, and these counts are the years 1927 to 2119.
const SERIAL_EPOCH: Date = date(1899, 12, 30);
const SERIALS: std::ops::Range<f64> = 10_000.0..80_000.0;

#[derive(Clone, Copy)]
pub struct DateColumn {
    /// `None` where no date settles it, or two disagree.
    day_first: Option<bool>,
}

impl DateColumn {
    pub fn new<'a>(cells: impl Iterator<Item = &'a str>) -> Self {
        let orders: Vec<bool> = cells
            .filter(|cell| parse_date(cell).is_ok())
            .filter_map(numbers)
            .filter(|(first, second, _)| *first > 12 || *second > 12)
            .map(|(first, _, _)| first > 12)
            .collect();
        Self { day_first: orders.first().copied().filter(|first| orders.iter().all(|order| order == first)) }
    }

    pub fn read(self, cell: &str) -> Result<Option<Date>, DateError> {
        let cell = cell.trim();
        if ["", "-", "–", "?", "n/a", "na", "none", "null", "unknown"].contains(&cell.to_lowercase().as_str())
        {
            return Ok(None);
        }
        if let Some(days) = cell.parse().ok().filter(|days| SERIALS.contains(days)) {
            return Ok(Some(SERIAL_EPOCH.saturating_add(Span::new().days(days as i64))));
        }
        let date = match (numbers(cell), self.day_first) {
            (Some((day, month, year)), Some(true)) | (Some((month, day, year)), Some(false)) => {
                Date::new(year, month, day).map_err(|_| DateError::NoSuchDay)
            }
            _ => parse_date(cell),
        };
        date.map(Some)
    }
}

/// The numbers of a date that ends in its year.
fn numbers(cell: &str) -> Option<(i8, i8, i16)> {
    let mut parts = cell.trim().split(['/', '-', '.', ' ', ',', 'T']).filter(|part| !part.is_empty());
    let (first, second) = (parts.next()?.parse().ok()?, parts.next()?.parse().ok()?);
    Some((first, second, parts.next().filter(|year| year.len() == 4)?.parse().ok()?))
}
