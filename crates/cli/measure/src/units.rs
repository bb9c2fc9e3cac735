//! Numbers as people read them: three digits and a unit.

use gridbench_definition::work::Work;

/// `12.3 µs`.
pub fn time(nanoseconds: f64) -> String {
    let units = [(1e9, "s"), (1e6, "ms"), (1e3, "µs")];
    let fitting = units.into_iter().find(|(scale, _)| nanoseconds >= 0.9995 * scale);
    let (scale, unit) = fitting.unwrap_or((1.0, "ns"));
    format!("{} {unit}", number(nanoseconds / scale))
}

/// `512 B` or `12.3 KiB`.
pub fn bytes(bytes: f64) -> String {
    let units = [(1 << 30, "GiB"), (1 << 20, "MiB"), (1 << 10, "KiB")];
    match units.into_iter().find(|&(scale, _)| bytes >= f64::from(scale)) {
        Some((scale, unit)) => format!("{} {unit}", number(bytes / f64::from(scale))),
        None => format!("{bytes} B"),
    }
}

/// `12.3x`.
pub fn ratio(value: f64) -> String {
    format!("{}x", number(value))
}

/// `12x`, `8800x` or `0.46x`: two digits, which is all that a timed ratio is good for.
pub fn rough_ratio(value: f64) -> String {
    let rounded: f64 = format!("{value:.1e}").parse().unwrap_or(value);
    let decimals = (1.0 - rounded.log10().floor()).clamp(0.0, 9.0) as usize;
    format!("{rounded:.decimals$}x")
}

/// `1,234,567`.
pub fn count(count: u64) -> String {
    match count {
        ..1000 => count.to_string(),
        _ => format!("{},{:03}", self::count(count / 1000), count % 1000),
    }
}

/// `1 search` or `1,204 searches`, from the word for one and the word for several.
pub fn counted(number: u64, [one, several]: [&str; 2]) -> String {
    format!("{} {}", count(number), if number == 1 { one } else { several })
}

/// The headings of the columns that [`work`] fills.
pub const WORK_HEADINGS: [&str; 3] = ["searches", "cells", "per cell"];

/// The searches and the cells of a solve, and the time per cell if it took `nanoseconds`.
pub fn work(work: Option<Work>, nanoseconds: Option<f64>) -> [String; 3] {
    let Some(Work { searches, cells }) = work else { return ["-"; 3].map(String::from) };
    let per_cell = nanoseconds.filter(|_| cells > 0).map(|total| time(total / cells as f64));
    [count(searches), count(cells), per_cell.unwrap_or("-".to_owned())]
}

/// `+2.5%` for a ratio of 1.025.
pub fn change(ratio: f64) -> String {
    format!("{:+.1}%", (ratio - 1.0) * 100.0)
}

/// Three significant digits, or all that stand before the point.
pub fn number(value: f64) -> String {
    let decimals = [99.95, 9.995, 0.09995].iter().filter(|&&limit| value < limit).count();
    format!("{value:.decimals$}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_up_moves_to_the_next_unit() {
        let times = [4.256, 99.96, 999.4, 999.6, 12_345.0, 2.5e9].map(time);
        assert_eq!(times, ["4.26 ns", "100 ns", "999 ns", "1.00 µs", "12.3 µs", "2.50 s"]);
        assert_eq!([0.0123, 0.5, 1234.5].map(ratio), ["0.012x", "0.50x", "1234x"]);
        let rough = [0.456, 1.0, 9.96, 71.2, 8782.0].map(rough_ratio);
        assert_eq!(rough, ["0.46x", "1.0x", "10x", "71x", "8800x"]);
        assert_eq!(
            [0.0, 1023.0, 1536.0, 3e6].map(bytes),
            ["0 B", "1023 B", "1.50 KiB", "2.86 MiB"]
        );
        assert_eq!([0, 1000, 1_002_030].map(count), ["0", "1,000", "1,002,030"]);
    }
}
