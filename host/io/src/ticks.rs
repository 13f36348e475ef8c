//! A number of ticks, as people write large numbers.

const EXPECTED: &str = "expected a whole number, such as 1000, 1_000, 1,000,000, 1e9 or 2^30";
const TOO_LARGE: &str = "the limit is 2^64 - 1";

/// Reads `1000`, `1_000`, `1,000,000`, `1e9`, `2.5e6` or `2^30`, exactly.
pub fn parse_ticks(text: &str) -> Result<u64, &'static str> {
    let text = text.trim();
    let power = |base: u64, exponent: u64| base.checked_pow(exponent.try_into().ok()?);
    if let Some((base, exponent)) = text.split_once('^') {
        return power(whole(base)?, whole(exponent)?).ok_or(TOO_LARGE);
    }
    let Some((mantissa, exponent)) = text.split_once(['e', 'E']) else {
        return whole(text);
    };
    let (units, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let fraction = fraction.trim_end_matches('0');
    let zeros = (whole(exponent)?.checked_sub(fraction.len() as u64)).ok_or(EXPECTED)?;
    let digits = whole(&format!("{units}{fraction}"))?;
    (power(10, zeros).and_then(|scale| scale.checked_mul(digits))).ok_or(TOO_LARGE)
}

fn whole(text: &str) -> Result<u64, &'static str> {
    let text = text.trim();
    let digits = text
        .strip_prefix('+')
        .unwrap_or(text)
        .replace(['_', ','], "");
    // In `1,5` the comma may be a decimal point.
    let is_grouped = text.split(',').skip(1).all(|group| group.len() == 3);
    if digits.is_empty() || !is_grouped || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(EXPECTED);
    }
    digits.parse().map_err(|_| TOO_LARGE)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_spelling_is_exact() {
        for (text, ticks) in [
            ("0", 0),
            ("+7", 7),
            ("1_000", 1000),
            ("1,000,000", 1_000_000),
            ("1e9", 1_000_000_000),
            ("2.50E+6", 2_500_000),
            ("1.234567890123456789e18", 1_234_567_890_123_456_789),
            ("2^30", 1 << 30),
            ("10^12", 1_000_000_000_000),
            ("18446744073709551615", u64::MAX),
        ] {
            assert_eq!(parse_ticks(text), Ok(ticks), "{text}");
        }
    }

    #[test]
    fn nothing_is_rounded_or_wrapped() {
        for text in [
            "", "-1", "1.5", "1,5", "1.25e1", "1e-3", "e9", "2^", "2^3^2", "many",
        ] {
            assert_eq!(parse_ticks(text), Err(EXPECTED), "{text}");
        }
        for text in ["2^64", "2e19", "1e99999999999", "18446744073709551616"] {
            assert_eq!(parse_ticks(text), Err(TOO_LARGE), "{text}");
        }
    }
}
