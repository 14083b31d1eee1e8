//! A table as figures, each picked out by one label in each dimension. So it is all one whether years run down the
//! side or along the top.

use std::collections::{HashMap, HashSet};

use sourcebound_ports::Table;
use sourcebound_text::{Phrases, tokens};

use super::amount::{Decimals, is_missing};
use super::label::{Label, year_of};

/// The rows by which a column is known for figures or for labels.
const SAMPLE_ROWS: usize = 100;
const TIME_HEADERS: Phrases = Phrases("year|yr|date|month|quarter|period|season|census|fy");
/// A first column of numbers under one of these names the rows, as in "Ward 3".
const NUMBERED: Phrases =
    Phrases("ward|route|line|zone|district|week|day|age|grade|class|stage|round|platform");

pub struct Dimension {
    /// The header of a column of labels.
    pub name: String,
    pub labels: Vec<Label>,
    pub is_period: bool,
    /// Its labels are those of the columns, and not of the rows.
    pub is_across: bool,
    /// For each of `Layout::rows`, or of `Layout::columns`, an index into `labels`.
    label_of: Vec<usize>,
}

pub struct Layout<'a> {
    pub text: &'a str,
    pub table: &'a Table,
    pub dimensions: Vec<Dimension>,
    /// Those that hold figures, as indexes into the table's.
    rows: Vec<usize>,
    columns: Vec<usize>,
    pub decimals: Decimals,
}

/// Indexes into `Layout::rows` and `Layout::columns`.
#[derive(Clone, Copy, PartialEq)]
pub struct Place(usize, usize);

/// For each dimension, the label that is named, if one is.
pub type Choice = Vec<Option<usize>>;

impl Dimension {
    fn new(
        name: &str,
        is_across: bool,
        texts: impl Iterator<Item = String>,
        label: impl Fn(&str) -> Label,
    ) -> Self {
        let (mut known, mut meanings, mut labels) = (HashMap::new(), HashMap::new(), Vec::new());
        let mut index = |text: String| {
            *known.entry(text).or_insert_with_key(|text| {
                // "ASH" and "Ash." name the same rows.
                let label = label(text);
                let spelling = (is_across || label.required.is_empty()).then(|| text.clone());
                *meanings.entry((label.required.clone(), label.optional.clone(), spelling)).or_insert_with(
                    || {
                        labels.push(label);
                        labels.len() - 1
                    },
                )
            })
        };
        let label_of = texts.map(&mut index).collect();
        let is_period = labels.iter().any(|label| label.order > 0);
        Self { name: name.to_owned(), labels, is_period, is_across, label_of }
    }

    pub fn index_at(&self, place: Place) -> usize {
        self.label_of[if self.is_across { place.1 } else { place.0 }]
    }

    pub fn label_at(&self, place: Place) -> &Label {
        &self.labels[self.index_at(place)]
    }
}

impl<'a> Layout<'a> {
    /// `None` for a table without figures.
    pub fn of(text: &'a str, table: &'a Table) -> Option<Self> {
        let cell = |row: usize, column: usize| table.cell(text, row, column);
        let is_heading = |row: usize| (1..table.rows[row].len()).all(|column| cell(row, column).is_empty());
        let rows: Vec<usize> = (0..table.rows.len()).filter(|&row| !is_heading(row)).collect();
        let sample = |column: usize| {
            rows.iter()
                .step_by(rows.len() / SAMPLE_ROWS + 1)
                .map(move |&row| cell(row, column))
                .filter(|cell| !is_missing(cell))
        };
        let decimals = Decimals::of((0..table.columns.len()).flat_map(sample));
        let mostly = |column: usize, test: &dyn Fn(&str) -> bool| {
            sample(column).filter(|cell| test(cell)).count() * 5 > sample(column).count() * 3
        };
        let (mut dimensions, mut columns) = (Vec::new(), Vec::new());
        for (column, name) in table.columns.iter().enumerate() {
            let header = tokens(name);
            let texts = rows.iter().map(|&row| cell(row, column).to_owned());
            let is_time = TIME_HEADERS.occur_in(&header) && header.len() <= 3
                || column == 0
                || !mostly(column, &|cell| year_of(cell).is_some());
            if is_time && mostly(column, &|cell| Label::of_period(cell).is_some()) {
                dimensions.push(Dimension::new(name, false, texts, |text| {
                    Label::of_period(text).unwrap_or_else(|| Label::of_row(text))
                }));
            } else if !mostly(column, &Decimals::is_figure) {
                // A spreadsheet often gives a label on the first of its rows only. The last row may be a total.
                let is_grouping = column == 0
                    && dimensions.is_empty()
                    && rows
                        .iter()
                        .all(|&row| !Decimals::is_figure(cell(row, 1)) || year_of(cell(row, 1)).is_some());
                let mut above = String::new();
                let filled = texts.map(|text| {
                    if !text.is_empty() || !is_grouping {
                        above = text;
                    }
                    above.clone()
                });
                dimensions.push(Dimension::new(name, false, filled, Label::of_row));
            } else if column == 0 && NUMBERED.occur_in(&header) {
                dimensions.push(Dimension::new(
                    name,
                    false,
                    texts.map(|text| format!("{name} {text}")),
                    Label::of_row,
                ));
            } else {
                columns.push(column);
            }
        }
        let mut heading = "";
        let groups = (0..table.rows.len()).filter_map(|row| {
            if is_heading(row) {
                heading = cell(row, 0);
            }
            (!is_heading(row)).then(|| heading.to_owned())
        });
        dimensions.push(Dimension::new("", false, groups, |text| {
            Label::of_period(text).unwrap_or_else(|| Label::of_row(text))
        }));
        let (words, periods): (Vec<Label>, Vec<Label>) =
            columns.iter().map(|&column| Label::of_column(&table.columns[column])).unzip();
        for labels in [words, periods] {
            let find =
                |text: &str| labels.iter().find(|label| label.text == text).cloned().unwrap_or_default();
            dimensions.push(Dimension::new("", true, labels.iter().map(|label| label.text.clone()), find));
        }
        (!columns.is_empty()).then_some(Self { text, table, dimensions, rows, columns, decimals })
    }

    pub fn row_and_column(&self, place: Place) -> (usize, usize) {
        (self.rows[place.0], self.columns[place.1])
    }

    pub fn cell(&self, place: Place) -> &'a str {
        let (row, column) = self.row_and_column(place);
        self.table.cell(self.text, row, column)
    }

    pub fn labels_at(&self, place: Place) -> impl Iterator<Item = &Label> {
        self.dimensions.iter().map(move |dimension| dimension.label_at(place))
    }

    pub fn places_in_row(&self, is_wanted: impl Fn(usize) -> bool) -> Vec<Place> {
        let rows = (0..self.rows.len()).filter(|&row| is_wanted(self.rows[row]));
        rows.flat_map(|row| (0..self.columns.len()).map(move |column| Place(row, column))).collect()
    }

    /// The one figure that `choice` picks out.
    pub fn find(&self, choice: &Choice) -> Option<Place> {
        match self.series(choice, None)?[..] {
            [place] => Some(place),
            _ => None,
        }
    }

    /// The figures that have the labels of `choice` in every dimension but `free`. `None` where the dimensions that
    /// are named do not tell the rows apart: the one row of 2024 may be only its first quarter.
    pub fn series(&self, choice: &Choice, free: Option<usize>) -> Option<Vec<Place>> {
        let named = || {
            self.dimensions
                .iter()
                .zip(choice)
                .enumerate()
                .filter_map(|(at, (dimension, label))| Some((at, dimension, (*label)?)))
        };
        let key = |row: usize| {
            Vec::from_iter(
                named()
                    .filter(|(_, dimension, _)| !dimension.is_across)
                    .map(|(_, dimension, _)| dimension.label_of[row]),
            )
        };
        if HashSet::<Vec<usize>>::from_iter((0..self.rows.len()).map(key)).len() < self.rows.len() {
            return None;
        }
        let fits = |is_across: bool, at: usize| {
            self.dimensions
                .iter()
                .zip(choice)
                .enumerate()
                .filter(|(index, (dimension, _))| dimension.is_across == is_across && Some(*index) != free)
                .all(|(_, (dimension, label))| match label {
                    Some(label) => dimension.label_of[at] == *label,
                    // A column must be named, unless its header is only a period or a unit.
                    None => {
                        !is_across
                            || dimension.is_period
                            || dimension.labels[dimension.label_of[at]].required.is_empty()
                    }
                })
        };
        let columns: Vec<usize> = (0..self.columns.len()).filter(|&column| fits(true, column)).collect();
        let rows = (0..self.rows.len()).filter(|&row| fits(false, row));
        Some(rows.flat_map(|row| columns.iter().map(move |&column| Place(row, column))).collect())
    }
}
