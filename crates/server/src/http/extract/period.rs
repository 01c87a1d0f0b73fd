//! The dates between which results are wanted.

use jiff::civil::Date;
use jiff::tz::TimeZone;

use crate::domain::{Code, DAY_MS, Period, Result, Timestamp, quoted};

/// Each is a moment, or a day in UTC. A day that ends the period is part of it.
pub fn parse_period(since: Option<&str>, until: Option<&str>) -> Result<Period> {
    let period = Period {
        since: since.map_or(Ok(Timestamp(0)), |text| parse("since", text, 0))?,
        until: until.map_or(Ok(Timestamp(i64::MAX)), |text| parse("until", text, DAY_MS))?,
    };
    if period.until < period.since {
        return Err(Code::InvalidRequest.because("until: it is before since"));
    }
    Ok(period)
}

fn parse(field: &str, text: &str, into_day_ms: i64) -> Result<Timestamp> {
    // In a query, an offset's unescaped plus arrives as a space.
    let with_plus = text.rsplit_once(' ').map(|(time, offset)| format!("{time}+{offset}")).unwrap_or_default();
    let moment = text.parse().or_else(|_| with_plus.parse()).ok().map(jiff::Timestamp::as_millisecond);
    let day = || Date::strptime("%F", text).and_then(|day| day.to_zoned(TimeZone::UTC)).ok();
    let ms = moment.or_else(|| Some(day()?.timestamp().as_millisecond() + into_day_ms));
    let cause =
        || format!("{field}: expected a day such as 2026-09-01, or a time with its offset, not {}", quoted(text));
    ms.map(Timestamp).ok_or_else(|| Code::InvalidRequest.because(cause()))
}
