use sourcebound_ports::Timestamp;
use sourcebound_text::format_date;

/// "1 source", "1,200 words".
pub fn count(number: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number as u64), if number == 1 { "" } else { "s" })
}

pub fn grouped(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// The day that it was for the user.
pub fn day_of(moment: Timestamp) -> String {
    let local = js_sys::Date::new(&(moment.as_millisecond() as f64).into());
    sourcebound_ports::Date::new(
        local.get_full_year() as i16,
        local.get_month() as i8 + 1,
        local.get_date() as i8,
    )
    .map(format_date)
    .unwrap_or_default()
}
