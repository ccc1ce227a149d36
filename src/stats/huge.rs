//! Numbers too great for a float, held as their logarithms to base 10.

/// The number with this logarithm, in a form such as `6.44e2056` with so many decimals.
pub(crate) fn scientific(log10: f64, decimals: usize) -> String {
    // Rounding may carry into the exponent, as from 9.999 to 1.00e1.
    let leading = format!("{:.decimals$e}", 10_f64.powf(log10 - log10.floor()));
    let (digits, carry) = leading.split_once('e').expect("the format has an exponent");
    format!("{digits}e{}", log10.floor() as i64 + i64::from(carry == "1"))
}

/// The logarithm of a positive number written as a float is, with an exponent of any size.
pub(crate) fn parse_log10(text: &str) -> Option<f64> {
    let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let log10 = digits.parse::<f64>().ok()?.log10() + f64::from(exponent.parse::<i32>().ok()?);
    log10.is_finite().then_some(log10)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn huge_numbers_are_read_and_rounded() {
        let again = |text| parse_log10(text).map(|log10| scientific(log10, 2));
        assert_eq!(again("6.56e2056").unwrap(), "6.56e2056");
        assert_eq!(again("9.999E400").unwrap(), "1.00e401");
        assert_eq!(again("880").unwrap(), "8.80e2");
        assert_eq!(["", "0", "-1", "e5", "1e", "inf", "nan"].map(again), [const { None }; 7]);
    }
}
