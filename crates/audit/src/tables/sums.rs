//! The working, as a reader can follow it in the table.

use super::amount::Amount;
use super::layout::{Layout, Place};

pub struct Sums<'a> {
    pub layout: &'a Layout<'a>,
}

impl Sums<'_> {
    /// "Eastport, Fires: 50 for 2019 and 40 for 2023". What all the cells share comes first.
    pub fn values(&self, places: &[Place], amount: &Amount) -> String {
        let labels = |place: Place, are_shared: bool| {
            let dimensions = self.layout.dimensions.iter().filter(|dimension| {
                places.iter().all(|&other| dimension.index_at(other) == dimension.index_at(place))
                    == are_shared
            });
            let texts = dimensions.map(|dimension| dimension.label_at(place).text.as_str());
            texts.filter(|text| !text.is_empty() && text.len() <= 80).collect::<Vec<_>>().join(", ")
        };
        let cell = |&place: &Place| match labels(place, false) {
            own if own.is_empty() => self.layout.cell(place).to_owned(),
            own => format!("{} for {own}", self.layout.cell(place)),
        };
        let cells = places.iter().map(cell).collect::<Vec<_>>().join(" and ");
        let scale = [(1e3, "thousands"), (1e6, "millions"), (1e9, "billions")]
            .into_iter()
            .find(|(scale, _)| amount.scale_is_general && *scale == amount.scale);
        let scale = scale.map(|(_, name)| format!(", in {name}")).unwrap_or_default();
        match labels(places[0], true) {
            shared if shared.is_empty() => format!("{cells}{scale}"),
            shared => format!("{shared}: {cells}{scale}"),
        }
    }

    pub fn change(&self, places: [Place; 2], [start, end]: [&Amount; 2], is_relative: bool) -> String {
        format!("{}; {}", self.values(&places, start), step(start, end, is_relative))
    }

    pub fn comparison(&self, places: [Place; 2], [subject, base]: [&Amount; 2], is_relative: bool) -> String {
        format!("{}; {}", self.values(&places, base), step(base, subject, is_relative))
    }

    /// `places` are the cell that the sentence names and the best of its rivals.
    pub fn extreme(
        &self,
        places: [Place; 2],
        amount: &Amount,
        is_highest: bool,
        holds: bool,
        count: usize,
    ) -> String {
        let best = self.layout.cell(places[usize::from(!holds)]);
        format!(
            "{}; the {} of the {count} is {best}",
            self.values(&places, amount),
            if is_highest { "highest" } else { "lowest" }
        )
    }
}

fn step(base: &Amount, other: &Amount, is_relative: bool) -> String {
    let (from, to) = (base.value / base.scale, other.value / base.scale);
    let subtracted = if from < 0.0 { format!("({})", number(from)) } else { number(from) };
    let signed = |value: f64| format!("{}{}", if value > 0.0 { "+" } else { "" }, number(value));
    match is_relative && from > 0.0 {
        true => format!(
            "({} − {subtracted}) ÷ {subtracted} = {}%",
            number(to),
            signed(((to - from) / from * 1000.0).round() / 10.0)
        ),
        false => format!("{} − {subtracted} = {}", number(to), signed(to - from)),
    }
}

fn number(value: f64) -> String {
    let mut text = format!("{:.6}", value.abs()).trim_end_matches('0').trim_end_matches('.').to_owned();
    let whole = text.find('.').unwrap_or(text.len());
    (1..whole).rev().filter(|at| (whole - at).is_multiple_of(3)).for_each(|at| text.insert(at, ','));
    format!("{}{text}", if value < 0.0 { "−" } else { "" })
}
