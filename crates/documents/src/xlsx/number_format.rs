//! The parts of a cell's number format that bear on its meaning: percent, scale, rounding, sign and unit.

use calamine::ExcelDateTime;

pub fn apply(code: &str, value: f64) -> String {
    let sections: Vec<&str> = code.split(';').collect();
    // Excel keeps 15 digits, which hides the noise in 0.1 + 0.2.
    let rounded = |value: f64| format!("{value:.14e}").parse().unwrap_or(value);
    if sections[0].is_empty() && sections.len() > 1 {
        return String::new();
    }
    let Some((before, digits, after)) = parts(sections[0]) else { return rounded(value).to_string() };
    let percent = if after.contains('%') || before.contains('%') { 100.0 } else { 1.0 };
    let unscaled = digits.trim_end_matches(',');
    let scaled = rounded(value.abs() * percent / 1000_f64.powi((digits.len() - unscaled.len()) as i32));
    let decimals = unscaled.split_once('.').map_or(0, |(_, places)| places.len());
    let shift = 10_f64.powi(decimals as i32);
    let mut number = format!("{:.decimals$}", rounded(scaled * shift).round() / shift);
    if unscaled.contains(',') {
        let whole = number.find('.').unwrap_or(number.len());
        (1..whole).rev().filter(|at| (whole - at) % 3 == 0).for_each(|at| number.insert(at, ','));
    }
    // A loss that the sheet shows in red or in brackets gets its sign.
    format!("{}{before}{number}{after}", if value < 0.0 { "-" } else { "" }).trim().to_owned()
}

/// The text before the digits, their pattern and the text after. `None` for a format that has no plain digits.
fn parts(section: &str) -> Option<(String, String, String)> {
    let (mut before, mut digits, mut after) = (String::new(), String::new(), String::new());
    let mut chars = section.chars();
    while let Some(c) = chars.next() {
        let in_digits = after.is_empty();
        let text = if digits.is_empty() { &mut before } else { &mut after };
        match c {
            '"' => text.extend(chars.by_ref().take_while(|&c| c != '"')),
            '\\' => text.extend(chars.next()),
            '_' | '*' => drop(chars.next()),
            '[' => {
                let inside: String = chars.by_ref().take_while(|&c| c != ']').collect();
                if inside.starts_with(['<', '>', '=']) {
                    return None;
                }
                text.extend(inside.strip_prefix('$').and_then(|currency| currency.split('-').next()));
            }
            'E' | 'e' | '/' | '@' => return None,
            '0' | '#' | '?' | '.' | ',' if in_digits => digits.push(c),
            '0' | '#' | '?' => return None,
            c => text.push(c),
        }
    }
    digits.contains(['0', '#']).then_some((before, digits, after))
}

/// As much of the date as the format shows, in an order that cannot be misread.
pub fn date(code: &str, time: ExcelDateTime) -> String {
    let (year, month, day, hour, minute, ..) = time.to_ymd_hms_milli();
    let shows = |letter| code.to_lowercase().contains(letter);
    match (shows('d'), shows('m'), shows('y')) {
        _ if time.is_duration() => {
            let minutes = (time.as_f64() * 1440.0).round() as i64;
            format!("{}:{:02}", minutes / 60, minutes % 60)
        }
        (false, true, false) if code.contains(':') => format!("{hour}:{minute:02}"),
        (false, false, true) => year.to_string(),
        (false, true, true) => format!("{year}-{month:02}"),
        _ => format!("{year}-{month:02}-{day:02}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_figure_is_what_the_sheet_shows() {
        for (code, value, shown) in [
            ("General", 0.1 + 0.2, "0.3"),
            ("0.0%", 0.1255, "12.6%"),
            ("#,##0;(#,##0)", -1234567.0, "-1,234,567"),
            ("[$£-809]#,##0.00", 1200.5, "£1,200.50"),
            (r#"_("$"* #,##0_);_("$"* \(#,##0\)"#, 950.0, "$950"),
            (r#"0.0,,"m""#, 4_250_000.0, "4.3m"),
            ("0.00E+00", 1500.0, "1500"),
            (";;;", 7.0, ""),
        ] {
            assert_eq!(apply(code, value), shown, "{code}");
        }
    }
}
