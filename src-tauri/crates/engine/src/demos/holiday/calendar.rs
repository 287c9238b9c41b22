//! What differs from day to day: the weather, sold-out flights and full hotels.
//!
//! Each follows from a name and a date alone, so every lane finds the same on any day.

use jiff::civil::Date;
use sha2::{Digest, Sha256};

use crate::demos::trip::world::{City, Hotel};
use crate::text::pattern;

pub struct Forecast {
    pub rains: bool,
    pub high_c: i32,
}

pub fn forecast(city: &City, day: Date) -> Forecast {
    let is_wet = pattern!("rain|shower|storm|drizzle").is_match(&city.weather.sky);
    Forecast {
        rains: draw("rain", &city.name, day) < if is_wet { 50 } else { 30 },
        high_c: city.weather.high_c + i32::from(draw("heat", &city.name, day) % 7) - 3,
    }
}

pub fn is_sold_out(flight: &str, day: Date) -> bool {
    draw("seat", flight, day) < 12
}

pub fn is_full(city: &City, hotel: &Hotel, night: Date) -> bool {
    draw(&city.name, &hotel.name, night) < 3
}

pub fn days_from(first: Date) -> impl Iterator<Item = Date> {
    first.series(jiff::Span::new().days(1))
}

/// Such as `3 May`.
pub fn in_words(day: Date) -> String {
    day.strftime("%-d %b").to_string()
}

/// From 0 to 99.
fn draw(topic: &str, name: &str, day: Date) -> u8 {
    let hash = Sha256::digest(format!("{topic}/{name}/{day}"));
    (u16::from_be_bytes([hash[0], hash[1]]) % 100) as u8
}
