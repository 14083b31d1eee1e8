//! The four things that a table settles.

use sourcebound_text::{Phrases, text_at};

use super::Settled;
use super::agreement::{with_amount, with_multiple, with_number};
use super::amount::Amount;
use super::layout::{Choice, Layout, Place};
use super::request::{Cue, DEGREES, Mention, Request};
use super::setting::Setting;
use super::sums::Sums;
use crate::{Figure, Unit};

/// Under these a minus is a loss or a fall. Under "Costs", brackets only say that it is paid out.
const SIGNED: Phrases =
    Phrases("profit|incom|earn|surplus|result|balanc|chang|growth|temperatur|margin|return|net");
/// To rise in these is to have a smaller number.
const RANKS: Phrases = Phrases("rank|posit|place|pos");
const TOTALS: Phrases = Phrases("total|subtot|all|averag|mean|overal|sum|world");
const MAX_CELLS_SHOWN: usize = 40;

struct Table<'a> {
    request: &'a Request,
    layout: &'a Layout<'a>,
    setting: &'a Setting,
}

pub fn settle(request: &Request, layout: &Layout, setting: &Setting) -> Option<Settled> {
    let table = Table { request, layout, setting };
    let cues: Vec<_> = request.cues.iter().map(|(cue, words)| (*cue, words.start, words.end)).collect();
    let factor = request
        .figures
        .iter()
        .find(|figure| Phrases("times|as").at(&request.tokens, figure.tokens.end).is_some());
    let after_as = |from: usize| (from + 2..request.tokens.len()).find(|&at| request.tokens[at].text == "as");
    match (&cues[..], factor) {
        ([], Some(factor)) => table.comparison(None, after_as(factor.tokens.end)?),
        (_, Some(_)) => None,
        ([], _) => table.values(false),
        ([(Cue::Loss, ..)], _) => table.values(true),
        (
            &[(cue @ (Cue::Moved(_) | Cue::Multiplied(_)), at, _)]
            | &[(cue @ (Cue::Moved(_) | Cue::Multiplied(_)), at, _), (Cue::YearBefore, ..)],
            _,
        ) => table.change(cue, at, cues.len() > 1),
        (&[(cue @ Cue::Differs(_), at, _), (Cue::Than, than, _)], _) => {
            table.comparison(Some((cue, at)), than)
        }
        (&[(cue @ Cue::Times(_), at, end)], _) => table.comparison(Some((cue, at)), after_as(end - 2)?),
        (&[(Cue::Extreme(sign), at, _)] | &[(Cue::Extreme(sign), at, _), (Cue::Any, ..)], _) => {
            table.extreme(sign, at)
        }
        _ => None,
    }
}

/// Any part that is wrong makes the sentence wrong, but a doubt in one leaves the whole in doubt.
fn all(parts: impl IntoIterator<Item = Option<bool>>) -> Option<bool> {
    parts.into_iter().try_fold(true, |holds, part| Some(holds & part?))
}

impl Table<'_> {
    fn amount(&self, place: Place) -> Option<Amount> {
        Amount::at(place, self.layout, self.setting)
    }

    fn settled(&self, holds: bool, places: &[Place], sum: String) -> Option<Settled> {
        Some(Settled {
            holds,
            cells: places.iter().map(|&place| self.layout.row_and_column(place)).collect(),
            sum,
        })
    }

    fn sums(&self) -> Sums<'_> {
        Sums { layout: self.layout }
    }

    /// The different labels that `mentions` name in each dimension, in order.
    fn named<'m>(&self, mentions: impl Iterator<Item = &'m Mention>) -> Vec<Vec<usize>> {
        let mut named = vec![Vec::new(); self.layout.dimensions.len()];
        for mention in mentions {
            if !named[mention.dimension].contains(&mention.label) {
                named[mention.dimension].push(mention.label);
            }
        }
        named
    }

    /// The labels of each of `count` figures. A dimension names one for all, or one for each.
    fn choices(&self, count: usize) -> Option<Vec<Choice>> {
        let named = self.named(self.request.mentions.iter());
        let pick = |labels: &Vec<usize>, at: usize| labels.get(at).or(labels.first()).copied();
        let fits = named.iter().all(|labels| labels.len() <= 1 || labels.len() == count)
            && (count == 1 || named.iter().any(|labels| labels.len() == count));
        fits.then(|| (0..count).map(|at| named.iter().map(|labels| pick(labels, at)).collect()).collect())
    }

    fn value_agrees(&self, figure: &Figure, place: Place, is_loss: bool) -> Option<bool> {
        let amount = self.amount(place)?;
        let has = |stems| self.layout.labels_at(place).any(|label| label.has(stems));
        if is_loss {
            return with_amount(figure, -amount.value, &amount).filter(|_| figure.value > 0.0);
        }
        if amount.value < 0.0 && figure.value > 0.0 && (has(Phrases("loss|deficit")) || !has(SIGNED)) {
            return with_amount(figure, -amount.value, &amount)
                .filter(|agrees| !agrees || has(Phrases("loss|deficit|cost|expens")));
        }
        // A year is not rounded.
        if figure.unit == Unit::Plain
            && super::label::year_of(self.layout.cell(place)).is_some()
            && super::label::year_of(text_at(&self.request.tokens, figure.tokens.start)).is_some()
            && figure.bound == crate::Bound::Exact
        {
            return Some(figure.value == amount.value);
        }
        with_amount(figure, amount.value, &amount)
    }

    fn values(&self, is_loss: bool) -> Option<Settled> {
        let figures = &self.request.figures;
        if figures.is_empty() || is_loss && figures.len() > 1 {
            return None;
        }
        let places: Vec<Place> = self
            .choices(figures.len())?
            .iter()
            .map(|choice| self.layout.find(choice))
            .collect::<Option<_>>()?;
        // In "20 ships in 2019", a year that the table lacks is no count of anything.
        let is_stray_year = |(figure, place): (&Figure, &Place)| {
            self.request.word_before(figure.tokens.start) == "in"
                && super::label::year_of(self.layout.cell(*place)).is_none()
        };
        if figures.iter().zip(&places).any(is_stray_year) {
            return None;
        }
        let holds = all(figures
            .iter()
            .zip(&places)
            .map(|(figure, &place)| self.value_agrees(figure, place, is_loss)))?;
        self.settled(holds, &places, self.sums().values(&places, &self.amount(places[0])?))
    }

    /// Two amounts of one kind, whose order means what it seems to.
    fn pair(&self, places: [Place; 2]) -> Option<[Amount; 2]> {
        let [one, other] = [self.amount(places[0])?, self.amount(places[1])?];
        let has =
            |stems| places.iter().any(|&place| self.layout.labels_at(place).any(|label| label.has(stems)));
        let is_plain = !has(RANKS)
            && (one.value.min(other.value) >= 0.0 || has(SIGNED) && !has(Phrases("loss|deficit")));
        (is_plain && places[0] != places[1] && (one.unit, one.unit_size) == (other.unit, other.unit_size))
            .then_some([one, other])
    }

    /// Whether `figure` is the size of the step from `base` to `other`.
    fn step_agrees(&self, figure: &Figure, base: &Amount, other: &Amount) -> Option<bool> {
        let step = (other.value - base.value).abs();
        let relative = || with_number(figure, step / base.value * 100.0, 0.0).filter(|_| base.value > 0.0);
        match (figure.unit, base.unit) {
            _ if figure.value < 0.0 => None,
            (Unit::PercentagePoints, Unit::Percent) => with_number(figure, step / figure.unit_size, 0.0),
            // "By 2%" is often said of a rate that rose by two points.
            (Unit::Percent, Unit::Percent) => {
                relative().filter(|agrees| *agrees || with_number(figure, step, 0.0) == Some(false))
            }
            (Unit::Percent, _) => relative(),
            _ => with_amount(figure, step, base),
        }
    }

    fn multiple_agrees(&self, halves: u8, at: usize, base: &Amount, other: &Amount) -> Option<bool> {
        let degree = DEGREES.at(&self.request.tokens, at).map_or("", |_| text_at(&self.request.tokens, at));
        with_multiple(degree, f64::from(halves) / 2.0, other.value / base.value)
            .filter(|_| base.value > 0.0 && other.value > 0.0)
    }

    fn change(&self, cue: Cue, at: usize, is_on_year_before: bool) -> Option<Settled> {
        let dimensions = &self.layout.dimensions;
        let mut choices = match self.choices(1) {
            Some(mut only) => self.with_year_before(only.pop()?)?,
            None if is_on_year_before => return None,
            None => self.choices(2)?,
        };
        let order = |choice: &Choice| {
            dimensions
                .iter()
                .zip(choice)
                .filter_map(|(dimension, label)| Some(dimension.labels[(*label)?].order))
                .sum::<i64>()
        };
        choices.sort_by_key(order);
        let differs_in_time_only = dimensions
            .iter()
            .enumerate()
            .all(|(at, dimension)| dimension.is_period || choices[0][at] == choices[1][at]);
        // Without a year, February may be before or after November.
        let is_ordered = order(&choices[0]) < order(&choices[1])
            && (order(&choices[0]) >= 10_000 || self.choices(2).is_some_and(|said| said == choices));
        let places = [self.layout.find(&choices[0])?, self.layout.find(&choices[1])?];
        let [start, end] = self.pair(places).filter(|_| differs_in_time_only && is_ordered)?;
        let direction = match cue {
            Cue::Multiplied(halves) => self.multiple_agrees(halves, at, &start, &end),
            _ => Some(cue == Cue::Moved(sign(end.value - start.value))),
        };
        let sizes =
            self.request.figures.iter().map(|figure| match self.request.word_before(figure.bound_start) {
                "from" => self.value_agrees(figure, places[0], false),
                "to" | "at" => self.value_agrees(figure, places[1], false),
                "by" | "of" | "a" | "an" => self.step_agrees(figure, &start, &end),
                _ if figure.bound_start == at + 1 => self.step_agrees(figure, &start, &end),
                _ => None,
            });
        let is_relative = matches!(cue, Cue::Multiplied(_))
            || self
                .request
                .figures
                .iter()
                .any(|figure| figure.unit == Unit::Percent && start.unit != Unit::Percent);
        self.settled(
            all(sizes.chain([direction]))?,
            &[places[1], places[0]],
            self.sums().change(places, [&start, &end], is_relative),
        )
    }

    /// "It fell in 2023" is since 2022. "Since 2019" has no end.
    fn with_year_before(&self, later: Choice) -> Option<Vec<Choice>> {
        let mut periods = self
            .request
            .mentions
            .iter()
            .filter(|mention| self.layout.dimensions[mention.dimension].is_period);
        let period = periods.next().filter(|period| {
            periods.next().is_none() && self.request.word_before(period.tokens[0]) == "in"
        })?;
        let labels = &self.layout.dimensions[period.dimension].labels;
        let order = Some(labels[period.label].order).filter(|order| order % 10_000 == 0)?;
        let mut earlier = later.clone();
        earlier[period.dimension] = Some(labels.iter().position(|label| label.order == order - 10_000)?);
        Some(vec![earlier, later])
    }

    /// What is said on only one side of the word at `than` holds for both.
    fn comparison(&self, cue: Option<(Cue, usize)>, than: usize) -> Option<Settled> {
        let side = |is_after: bool| {
            let named = self
                .named(self.request.mentions.iter().filter(|mention| (mention.tokens[0] > than) == is_after));
            named
                .iter()
                .all(|labels| labels.len() <= 1)
                .then(|| named.iter().map(|labels| labels.first().copied()).collect::<Choice>())
        };
        let (before, after) = (side(false)?, side(true)?);
        let filled = |own: &Choice, other: &Choice| {
            self.layout.find(&own.iter().zip(other).map(|(own, other)| own.or(*other)).collect())
        };
        let places = [filled(&before, &after)?, filled(&after, &before)?];
        let [subject, base] = self.pair(places)?;
        let holds = match (cue, &self.request.figures[..]) {
            (Some((Cue::Times(halves), at)), []) => self.multiple_agrees(halves, at, &base, &subject),
            (Some((cue, _)), []) => Some(cue == Cue::Differs(sign(subject.value - base.value))),
            (Some((cue @ Cue::Differs(_), at)), [figure]) if figure.tokens.end == at => all([
                Some(cue == Cue::Differs(sign(subject.value - base.value))),
                self.step_agrees(figure, &base, &subject),
            ]),
            (None, [factor]) if base.value > 0.0 => {
                let degree = if factor.bound_start < factor.tokens.start {
                    text_at(&self.request.tokens, factor.bound_start)
                } else {
                    ""
                };
                let multiple = if factor.unit == Unit::Percent { factor.value / 100.0 } else { factor.value };
                with_multiple(degree, multiple, subject.value / base.value).filter(|_| {
                    degree.is_empty()
                        || multiple > 1.0 && DEGREES.at(&self.request.tokens, factor.bound_start).is_some()
                })
            }
            _ => None,
        }?;
        let is_relative = !matches!(cue, Some((Cue::Differs(_), _)))
            || self.request.figures.iter().any(|figure| figure.unit == Unit::Percent);
        self.settled(holds, &places, self.sums().comparison(places, [&subject, &base], is_relative))
    }

    /// Where the wording leaves open what the rivals are, every reading must give the same answer.
    fn extreme(&self, sign: i8, at: usize) -> Option<Settled> {
        let choice = self.choices(1)?.pop()?;
        let place = self.layout.find(&choice)?;
        let mut readings =
            self.ranked_dimensions(at).into_iter().map(|free| self.rank(&choice, place, free, sign));
        let first = readings.next()??;
        let value = match &self.request.figures[..] {
            [] => Some(true),
            [figure] => self.value_agrees(figure, place, false),
            _ => None,
        };
        let agree = readings.all(|other| other.is_some_and(|other| other.holds == first.holds));
        agree.then_some(Settled { holds: first.holds & value?, ..first })
    }

    fn ranked_dimensions(&self, at: usize) -> Vec<usize> {
        let Request { mentions, tokens, described, .. } = self.request;
        let dimension = |mention: &Mention| &self.layout.dimensions[mention.dimension];
        let varied = || mentions.iter().filter(|mention| dimension(mention).labels.len() > 1);
        let next = varied().find(|mention| mention.tokens[0] > at);
        let is_place =
            |mention: &&Mention| Phrases("in|at|in the|at the").before(tokens, mention.tokens[0]).is_some();
        let names_measure = next.is_some_and(|next| !is_place(&next) && !dimension(next).is_period)
            || mentions.iter().any(|mention| {
                mention.tokens[0] > at && dimension(mention).labels.len() == 1 && !is_place(&mention)
            })
            || described.iter().any(|&token| token > at);
        let subjects: Vec<&Mention> =
            varied().filter(|mention| mention.tokens[0] < at && !is_place(mention)).collect();
        let periods = || {
            varied().filter(|mention| dimension(mention).is_period).map(|mention| mention.dimension).collect()
        };
        match (self.request.word_before(at), &subjects[..]) {
            // "It had its highest number in 2023."
            ("its" | "their", _) => periods(),
            // "Eastport had the most fires in 2023."
            ("the", [subject]) if names_measure => vec![subject.dimension],
            // "Fires were highest in 2023."
            (before, _) if before != "the" && !names_measure => {
                next.filter(is_place).map(|next| next.dimension).into_iter().collect()
            }
            _ => varied()
                .filter(|mention| !dimension(mention).is_across || dimension(mention).is_period)
                .map(|mention| mention.dimension)
                .collect(),
        }
    }

    fn rank(&self, choice: &Choice, place: Place, free: usize, sign: i8) -> Option<Settled> {
        let dimension = &self.layout.dimensions[free];
        let is_rival = |other: &Place| {
            let label = dimension.label_at(*other);
            let is_like = label.required.len() == dimension.label_at(place).required.len() && label.order > 0;
            *other != place
                && !label.has(TOTALS)
                && !label.required.is_empty()
                && (is_like || !dimension.is_period)
        };
        let own = self.amount(place).filter(|_| !dimension.label_at(place).has(TOTALS))?;
        let rivals: Vec<Place> =
            self.layout.series(choice, Some(free))?.into_iter().filter(is_rival).collect();
        let mut amounts: Vec<(Place, Amount)> =
            rivals.iter().filter_map(|&rival| Some((rival, self.amount(rival)?))).collect();
        let is_complete = amounts.len() == rivals.len();
        amounts.sort_by(|one, other| {
            (other.1.value * f64::from(sign)).total_cmp(&(one.1.value * f64::from(sign)))
        });
        // A row such as "England" may be the sum of the others.
        let total: f64 = own.value + amounts.iter().map(|(_, amount)| amount.value).sum::<f64>();
        let (best, amount) = amounts.first().filter(|(_, best)| {
            dimension.is_period || amounts.len() < 2 || (total - 2.0 * best.value).abs() > 0.005 * total.abs()
        })?;
        self.pair([place, *best])?;
        let holds = self::sign(own.value - amount.value) == sign;
        if own.value == amount.value || holds && !is_complete {
            return None;
        }
        let places: Vec<Place> = [place]
            .into_iter()
            .chain(amounts.iter().map(|(rival, _)| *rival))
            .take(MAX_CELLS_SHOWN)
            .collect();
        self.settled(
            holds,
            &places,
            self.sums().extreme([place, *best], &own, sign > 0, holds, amounts.len() + 1),
        )
    }
}

fn sign(difference: f64) -> i8 {
    i8::from(difference > 0.0) - i8::from(difference < 0.0)
}
