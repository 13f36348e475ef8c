//! Short texts with numbers in them, made without `core::fmt` or 64-bit division, which would cost
//! a small board kilobytes.

use core::ops::Deref;

use crate::life::{Lattice, Rule};

/// A text of up to 32 bytes. What would not fit is left off.
#[derive(Default)]
pub(crate) struct Label(pub heapless::String<32, u8>);

impl Label {
    pub(crate) fn text(&mut self, text: &str) -> &mut Self {
        self.0.push_str(text).ok();
        self
    }

    /// Appends a number. One of over `most` digits is cut down to thousands, millions and so on.
    pub(crate) fn number(&mut self, number: u64, most: usize) -> &mut Self {
        // Doubles a decimal number once for each bit, with its lowest digit first.
        let (mut digits, mut length) = ([0; 20], 1);
        for bit in (0..u64::BITS - number.leading_zeros()).rev() {
            let mut carry = (number >> bit) as u8 & 1;
            for digit in digits.iter_mut().take(length + 1) {
                let doubled = *digit * 2 + carry;
                carry = u8::from(doubled >= 10);
                *digit = doubled - 10 * carry;
            }
            length += usize::from(digits.get(length).is_some_and(|&digit| digit != 0));
        }
        let mut thousands = 0;
        while length - 3 * thousands > 3
            && length - 3 * thousands + usize::from(thousands > 0) > most
        {
            thousands += 1;
        }
        for digit in digits.iter().take(length).skip(3 * thousands).rev() {
            self.0.push(char::from(b'0' | digit & 15)).ok();
        }
        if let Some(&unit) = b"kMGTPE".get(thousands.wrapping_sub(1)) {
            self.0.push(char::from(unit & 0x7F)).ok();
        }
        self
    }

    /// Appends a number in full.
    pub(crate) fn count(&mut self, number: u32) -> &mut Self {
        self.number(number.into(), 10)
    }

    /// Appends a rule, as it displays.
    pub(crate) fn rule(&mut self, rule: Rule) -> &mut Self {
        for (name, counts) in [("B", rule.birth()), ("/S", rule.survival())] {
            self.text(name);
            for (count, &digit) in b"0123456789XYZ".iter().enumerate() {
                if counts >> count & 1 == 1 {
                    self.0.push(char::from(digit & 0x7F)).ok();
                }
            }
        }
        match rule.lattice() {
            Lattice::Square => self,
            Lattice::Triangle => self.text("L"),
        }
    }
}

impl Deref for Label {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spell(number: u64, most: usize) -> String {
        Label::default().number(number, most).to_string()
    }

    #[test]
    fn numbers_are_decimal() {
        let mut rng = crate::Rng::new(1);
        let random = (0..640).map(|i| rng.next_u64() >> (i % 64));
        for number in [0, 9, 10, 99, 100, u64::MAX].into_iter().chain(random) {
            assert_eq!(spell(number, 20), number.to_string());
        }
    }

    #[test]
    fn rules_are_spelt_as_they_display() {
        for text in ["B357/S1358", "B2/S", "B123456789XYZ/S0123456789XYZL"] {
            let rule: Rule = text.parse().unwrap();
            assert_eq!(Label::default().rule(rule).to_string(), rule.to_string());
        }
    }

    #[test]
    fn long_numbers_lose_their_thousands() {
        assert_eq!(spell(99_999, 5), "99999");
        assert_eq!(spell(131_072, 5), "131k");
        assert_eq!(spell(9_999_999, 5), "9999k");
        assert_eq!(spell(12_345_678, 5), "12M");
        assert_eq!(spell(999, 1), "999");
        assert_eq!(spell(u64::MAX, 4), "18E");
    }
}
