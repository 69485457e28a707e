//! Vectors of integers modulo a group's order, in constant time.

use crate::flat::{Output, Plain, ensure, pieces, pointwise, view};
use napi::Result;

/// How much longer than a scalar the input of a reduction may be.
pub const REDUCTION_MARGIN: usize = 32;

pub trait Field: Sync {
    type Scalar: Copy;
    /// Little-endian.
    type Bytes: Plain;

    fn is_canonical(&self, bytes: &Self::Bytes) -> bool;
    fn read(&self, bytes: &Self::Bytes) -> Self::Scalar;
    fn write(&self, scalar: &Self::Scalar) -> Self::Bytes;
    /// From little-endian bytes, at most `REDUCTION_MARGIN` more than a scalar has.
    fn reduce(&self, bytes: &[u8]) -> Self::Scalar;
    fn add(&self, left: &Self::Scalar, right: &Self::Scalar) -> Self::Scalar;
    fn subtract(&self, left: &Self::Scalar, right: &Self::Scalar) -> Self::Scalar;
    fn multiply(&self, left: &Self::Scalar, right: &Self::Scalar) -> Self::Scalar;
}

/// A field's operations on flat buffers, with every length checked.
pub trait FlatField {
    fn are_canonical(&self, bytes: &[u8]) -> bool;
    fn reduce(&self, bytes: &[u8], size: usize) -> Result<Output>;
    fn add(&self, left: &[u8], right: &[u8]) -> Result<Output>;
    fn subtract(&self, left: &[u8], right: &[u8]) -> Result<Output>;
    fn multiply(&self, left: &[u8], right: &[u8]) -> Result<Output>;
    fn sum(&self, values: &[u8]) -> Result<Output>;
    fn running_products(&self, values: &[u8]) -> Result<Output>;
}

type Operation<F> = fn(&F, &<F as Field>::Scalar, &<F as Field>::Scalar) -> <F as Field>::Scalar;

fn combine<F: Field>(field: &F, left: &[u8], right: &[u8], operation: Operation<F>) -> Result<Output> {
    let results = pointwise(view(left)?, view(right)?, |one, other| {
        field.write(&operation(field, &field.read(one), &field.read(other)))
    })?;
    Ok(results.into())
}

impl<F: Field> FlatField for F {
    fn are_canonical(&self, bytes: &[u8]) -> bool {
        view(bytes).is_ok_and(|values| values.iter().all(|value| self.is_canonical(value)))
    }

    fn reduce(&self, bytes: &[u8], size: usize) -> Result<Output> {
        ensure(size <= size_of::<F::Bytes>() + REDUCTION_MARGIN, "The integers are too long to reduce")?;
        Ok(pieces(bytes, size)?.map(|piece| self.write(&F::reduce(self, piece))).collect())
    }

    fn add(&self, left: &[u8], right: &[u8]) -> Result<Output> {
        combine(self, left, right, F::add)
    }

    fn subtract(&self, left: &[u8], right: &[u8]) -> Result<Output> {
        combine(self, left, right, F::subtract)
    }

    fn multiply(&self, left: &[u8], right: &[u8]) -> Result<Output> {
        combine(self, left, right, F::multiply)
    }

    fn sum(&self, values: &[u8]) -> Result<Output> {
        let add = |sum, value| F::add(self, &sum, &self.read(value));
        let sum = view(values)?.iter().fold(F::reduce(self, &[0]), add);
        Ok(vec![self.write(&sum)].into())
    }

    fn running_products(&self, values: &[u8]) -> Result<Output> {
        let mut product = F::reduce(self, &[1]);
        let products = view(values)?.iter().map(|value| {
            product = F::multiply(self, &product, &self.read(value));
            self.write(&product)
        });
        Ok(products.collect())
    }
}
