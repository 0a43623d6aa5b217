//! Measured values, and how the report writes them.

use std::fmt;

#[derive(Clone, Copy)]
pub enum Figure {
    PerSecond(f64),
    Seconds(f64),
    Bytes(f64),
    Ratio(f64),
}

impl Figure {
    pub fn value(self) -> f64 {
        let (Self::PerSecond(value) | Self::Seconds(value) | Self::Bytes(value) | Self::Ratio(value)) = self;
        value
    }

    /// Another value in the same unit.
    pub fn with_value(mut self, new: f64) -> Self {
        let (Self::PerSecond(value) | Self::Seconds(value) | Self::Bytes(value) | Self::Ratio(value)) =
            &mut self;
        *value = new;
        self
    }
}

impl fmt::Display for Figure {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        const MIB: f64 = 1024.0 * 1024.0;
        let (value, unit) = match *self {
            Self::PerSecond(rate @ 1e6..) => (rate / 1e6, " million"),
            Self::PerSecond(rate) => (rate, ""),
            Self::Seconds(time @ 1.0..) => (time, " s"),
            Self::Seconds(time @ 1e-3..) => (time * 1e3, " ms"),
            Self::Seconds(time) => (time * 1e6, " µs"),
            Self::Bytes(size @ MIB..) => (size / MIB, " MiB"),
            Self::Bytes(size @ 1e3..) => (size / 1e3, " KB"),
            Self::Bytes(size) => (size, " bytes"),
            Self::Ratio(ratio) => (ratio, "×"),
        };
        write!(out, "{}{unit}", rounded(value))
    }
}

/// Two decimals below 10, one below 100, else none.
pub fn rounded(value: f64) -> String {
    match value {
        100.0.. => grouped(value.round() as usize),
        10.0.. => format!("{value:.1}"),
        _ => format!("{value:.2}"),
    }
}

pub fn grouped(count: usize) -> String {
    match count {
        1000.. => format!("{},{:03}", grouped(count / 1000), count % 1000),
        _ => count.to_string(),
    }
}
