//! Vectors of elements of a group of prime order, written multiplicatively.

use crate::flat::{Output, Plain, ensure, invalid, pointwise, view};
use napi::Result;

/// Where a function takes `bits`, every exponent is below 2^bits, and its time depends on `bits` and on the lengths
/// of the vectors alone. Functions named `vartime` are for public values.
pub trait Group: Sync {
    type Element: Plain + Copy;
    type Encoded: Plain;
    type Uniform: Plain;
    /// Little-endian.
    type Exponent: Plain;
    /// A fixed-base table is a vector of these.
    type TablePart: Plain;

    fn identity(&self) -> Self::Element;
    fn decode(&self, bytes: &Self::Encoded) -> Option<Self::Element>;
    fn encode(&self, element: &Self::Element) -> Self::Encoded;
    fn encode_squares(&self, elements: &[Self::Element]) -> Vec<Self::Encoded>;
    fn map_uniform(&self, bytes: &Self::Uniform) -> Self::Element;
    fn multiply(&self, left: &Self::Element, right: &Self::Element) -> Self::Element;
    fn invert_all(&self, elements: &[Self::Element]) -> Vec<Self::Element>;
    fn pow(&self, base: &Self::Element, exponent: &Self::Exponent, bits: usize) -> Self::Element;
    fn pow_vartime(&self, base: &Self::Element, exponent: &Self::Exponent) -> Self::Element;
    fn multi_exp(&self, bases: &[Self::Element], exponents: &[Self::Exponent], bits: usize) -> Self::Element;
    fn multi_exp_vartime(&self, bases: &[Self::Element], exponents: &[Self::Exponent]) -> Self::Element;
    fn make_table(&self, base: &Self::Element) -> Vec<Self::TablePart>;
    /// `None` if the table has the wrong size.
    fn pow_table(
        &self,
        table: &[Self::TablePart],
        exponents: &[Self::Exponent],
        bits: usize,
    ) -> Option<Vec<Self::Element>>;
}

/// A group's operations on flat buffers, with every length checked.
pub trait FlatGroup {
    fn element_size(&self) -> usize;
    fn decode(&self, bytes: &[u8]) -> Option<Output>;
    fn encode(&self, elements: &[u8]) -> Result<Output>;
    fn encode_squares(&self, elements: &[u8]) -> Result<Output>;
    fn map_uniform(&self, bytes: &[u8]) -> Result<Output>;
    fn select(&self, elements: &[u8], indices: &[u32]) -> Result<Output>;
    fn multiply(&self, left: &[u8], right: &[u8]) -> Result<Output>;
    fn divide(&self, left: &[u8], right: &[u8]) -> Result<Output>;
    fn product(&self, elements: &[u8]) -> Result<Output>;
    fn pow(&self, bases: &[u8], exponents: &[u8], bits: usize) -> Result<Output>;
    fn pow_vartime(&self, bases: &[u8], exponents: &[u8]) -> Result<Output>;
    fn multi_exp(&self, bases: &[u8], exponents: &[u8], bits: usize) -> Result<Output>;
    fn multi_exp_vartime(&self, bases: &[u8], exponents: &[u8]) -> Result<Output>;
    fn make_table(&self, base: &[u8]) -> Result<Output>;
    fn pow_table(&self, table: &[u8], exponents: &[u8], bits: usize) -> Result<Output>;
}

type Terms<'a, G> = (&'a [<G as Group>::Element], &'a [<G as Group>::Exponent]);

fn terms<'a, G: Group>(bases: &'a [u8], exponents: &'a [u8]) -> Result<Terms<'a, G>> {
    let (bases, exponents) = (view(bases)?, view(exponents)?);
    ensure(bases.len() == exponents.len(), "Each base needs one exponent")?;
    Ok((bases, exponents))
}

/// A wrong bound would cut an exponent short. The time that this takes does not depend on exponents that keep it.
fn check_bound<G: Group>(exponents: &[u8], bits: usize) -> Result<()> {
    let size = size_of::<G::Exponent>();
    ensure(bits <= 8 * size, "The bound is longer than an exponent")?;
    let mut excess = 0;
    for exponent in exponents.chunks_exact(size) {
        if let [partial, rest @ ..] = &exponent[bits / 8..] {
            excess |= rest.iter().fold(partial >> (bits % 8), |all, byte| all | byte);
        }
    }
    ensure(excess == 0, "An exponent is above its bound")
}

impl<G: Group> FlatGroup for G {
    fn element_size(&self) -> usize {
        size_of::<G::Element>()
    }

    fn decode(&self, bytes: &[u8]) -> Option<Output> {
        view(bytes).ok()?.iter().map(|encoded| G::decode(self, encoded)).collect()
    }

    fn encode(&self, elements: &[u8]) -> Result<Output> {
        Ok(view(elements)?.iter().map(|element| G::encode(self, element)).collect())
    }

    fn encode_squares(&self, elements: &[u8]) -> Result<Output> {
        Ok(G::encode_squares(self, view(elements)?).into())
    }

    fn map_uniform(&self, bytes: &[u8]) -> Result<Output> {
        Ok(view(bytes)?.iter().map(|uniform| G::map_uniform(self, uniform)).collect())
    }

    fn select(&self, elements: &[u8], indices: &[u32]) -> Result<Output> {
        let elements = view::<G::Element>(elements)?;
        let selected: Option<Output> = indices.iter().map(|&index| elements.get(index as usize).copied()).collect();
        selected.ok_or_else(|| invalid("An index is beyond the vector"))
    }

    fn multiply(&self, left: &[u8], right: &[u8]) -> Result<Output> {
        Ok(pointwise(view(left)?, view(right)?, |one, other| G::multiply(self, one, other))?.into())
    }

    fn divide(&self, left: &[u8], right: &[u8]) -> Result<Output> {
        let inverses = self.invert_all(view(right)?);
        Ok(pointwise(view(left)?, &inverses, |one, other| G::multiply(self, one, other))?.into())
    }

    fn product(&self, elements: &[u8]) -> Result<Output> {
        let multiply = |product, element| G::multiply(self, &product, element);
        Ok(vec![view(elements)?.iter().fold(self.identity(), multiply)].into())
    }

    fn pow(&self, bases: &[u8], exponents: &[u8], bits: usize) -> Result<Output> {
        check_bound::<G>(exponents, bits)?;
        Ok(pointwise(view(bases)?, view(exponents)?, |base, exponent| G::pow(self, base, exponent, bits))?.into())
    }

    fn pow_vartime(&self, bases: &[u8], exponents: &[u8]) -> Result<Output> {
        Ok(pointwise(view(bases)?, view(exponents)?, |base, exponent| G::pow_vartime(self, base, exponent))?.into())
    }

    fn multi_exp(&self, bases: &[u8], exponents: &[u8], bits: usize) -> Result<Output> {
        check_bound::<G>(exponents, bits)?;
        let (bases, exponents) = terms::<G>(bases, exponents)?;
        Ok(vec![G::multi_exp(self, bases, exponents, bits)].into())
    }

    fn multi_exp_vartime(&self, bases: &[u8], exponents: &[u8]) -> Result<Output> {
        let (bases, exponents) = terms::<G>(bases, exponents)?;
        Ok(vec![G::multi_exp_vartime(self, bases, exponents)].into())
    }

    fn make_table(&self, base: &[u8]) -> Result<Output> {
        match view(base)? {
            [base] => Ok(G::make_table(self, base).into()),
            _ => Err(invalid("A table has one base")),
        }
    }

    fn pow_table(&self, table: &[u8], exponents: &[u8], bits: usize) -> Result<Output> {
        check_bound::<G>(exponents, bits)?;
        let powers = G::pow_table(self, view(table)?, view(exponents)?, bits);
        Ok(powers.ok_or_else(|| invalid("The table has the wrong size"))?.into())
    }
}
