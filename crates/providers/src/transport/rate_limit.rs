//! What a service says of its rate limit: how long to wait, and how much it allows.

use std::time::Duration;

use jiff::{Timestamp, fmt::rfc2822::DateTimeParser};
use serde_json::Value;

use super::header;
use crate::json::Lenient;

/// A web page sees these headers only where the service exposes them, so some services use the body.
pub fn asked_wait(headers: &[(String, String)], json: &Value, now: Timestamp) -> Option<Duration> {
    let number = |text: &str| text.trim().parse::<f64>().ok();
    let until =
        |date| Some(DateTimeParser::new().parse_timestamp(date).ok()?.duration_since(now).as_secs_f64());
    let error = &json["error"];
    let google = || error["details"].as_array()?.iter().find_map(|detail| detail["retryDelay"].as_str());
    let seconds = (header(headers, "retry-after-ms").and_then(number).map(|ms| ms / 1000.0))
        .or_else(|| header(headers, "retry-after").and_then(|value| number(value).or_else(|| until(value))))
        .or_else(|| number(google()?.trim_end_matches('s')))
        .or_else(|| error["retry_after_seconds"].as_f64())
        .or_else(|| wait_in_words(error["message"].text()))?;
    Duration::try_from_secs_f64(seconds).ok()
}

/// The seconds of "Please try again in 1m2.5s.", as Groq and OpenAI write it.
fn wait_in_words(message: &str) -> Option<f64> {
    let word = message.split_once("try again in ")?.1.split_whitespace().next()?.trim_end_matches('.');
    let amounts = word.split(char::is_alphabetic).filter(|amount| !amount.is_empty());
    let units = word.split(|c: char| !c.is_alphabetic()).filter(|unit| !unit.is_empty());
    let seconds = |(amount, unit): (&str, &str)| {
        let scales = [("ms", 0.001), ("s", 1.0), ("m", 60.0), ("h", 3600.0)];
        Some(amount.parse::<f64>().ok()? * scales.iter().find(|(name, _)| *name == unit)?.1)
    };
    amounts.zip(units).map(seconds).reduce(|a, b| Some(a? + b?))?
}

/// The 8000 of "on tokens per minute (TPM): Limit 8000, Requested 9100", in lower case.
pub fn tokens_a_minute(error: &str) -> Option<u32> {
    let figure = error.split_once("(tpm): limit ")?.1.split(|c: char| !c.is_ascii_digit()).next()?;
    figure.parse().ok().filter(|&tokens| tokens > 0)
}
