//! The native baseline for the lab's rho: the steps of `rho/walks.ts`, without its coefficients and its watch for cycles.
//!
//! Reads hexadecimal numbers: p, 2^120 mod p, the rounds, the table's size, then x and y of each entry and each walk,
//! in Montgomery's form. Prints the seconds taken, then the x of each walk.
use std::io::{read_to_string, stdin};
use std::time::Instant;

const LIMB: u32 = 60;
const MASK: u128 = (1 << LIMB) - 1;

struct Field {
    p: u128,
    one: u128,
    minus_inverse: u64,
}

fn limbs(value: u128) -> (u128, u128) {
    (value & MASK, u128::from((value >> LIMB) as u64))
}

impl Field {
    fn new(p: u128, one: u128) -> Self {
        let newton = |inverse: u64, _| inverse.wrapping_mul(2u64.wrapping_sub((p as u64).wrapping_mul(inverse)));
        Self { p, one, minus_inverse: (0..6).fold(1, newton).wrapping_neg() }
    }

    fn subtract(&self, left: u128, right: u128) -> u128 {
        let difference = left.wrapping_sub(right);
        difference.wrapping_add(self.p & ((difference as i128) >> 127) as u128)
    }

    fn multiply(&self, left: u128, right: u128) -> u128 {
        let ((a0, a1), (b0, b1), (p0, p1)) = (limbs(left), limbs(right), limbs(self.p));
        let clearing = |column: u128| u128::from((column as u64).wrapping_mul(self.minus_inverse)) & MASK;
        let low = a0 * b0;
        let m0 = clearing(low);
        let middle = a0 * b1 + a1 * b0 + m0 * p1 + ((low + m0 * p0) >> LIMB);
        let m1 = clearing(middle);
        self.subtract(a1 * b1 + m1 * p1 + ((middle + m1 * p0) >> LIMB), self.p)
    }

    /// By Fermat's little theorem.
    fn invert(&self, value: u128) -> u128 {
        (0..=self.p.ilog2()).rev().fold(self.one, |power, bit| {
            let square = self.multiply(power, power);
            if ((self.p - 2) >> bit) & 1 == 1 { self.multiply(square, value) } else { square }
        })
    }
}

struct Walk {
    x: u128,
    y: u128,
    entry: usize,
    product_before: u128,
}

fn entry_for(x: u128, table_size: usize) -> usize {
    let mixed = ((x as u32 & 0xff_ffff) ^ (((x >> 24) as u32) << 8)).wrapping_mul(0x9e37_79b1);
    (mixed >> (32 - table_size.ilog2())) as usize
}

fn step(field: &Field, table: &[[u128; 2]], walks: &mut [Walk]) {
    let mut product = field.one;
    for walk in walks.iter_mut() {
        walk.product_before = product;
        product = field.multiply(product, field.subtract(table[walk.entry][0], walk.x));
    }
    let mut inverse = field.invert(product);
    for walk in walks.iter_mut().rev() {
        let [entry_x, entry_y] = table[walk.entry];
        let slope = field.multiply(field.multiply(inverse, walk.product_before), field.subtract(entry_y, walk.y));
        inverse = field.multiply(inverse, field.subtract(entry_x, walk.x));
        let x = field.subtract(field.subtract(field.multiply(slope, slope), walk.x), entry_x);
        let next = entry_for(x, table.len());
        if next == walk.entry {
            walk.entry = (next + 1) % table.len();
            continue;
        }
        let y = field.subtract(field.multiply(slope, field.subtract(walk.x, x)), walk.y);
        (walk.x, walk.y, walk.entry) = (x, if y & 1 == 1 { field.p - y } else { y }, next);
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let input = read_to_string(stdin())?;
    let numbers = input.split_whitespace().map(|word| u128::from_str_radix(word, 16)).collect::<Result<Vec<_>, _>>()?;
    let [p, one, rounds, table_size, ref coordinates @ ..] = numbers[..] else {
        return Err("The input is too short".into());
    };
    let (table, starts) = coordinates.as_chunks().0.split_at(table_size as usize);
    let field = Field::new(p, one);
    let mut walks: Vec<_> =
        starts.iter().map(|&[x, y]| Walk { x, y, entry: entry_for(x, table.len()), product_before: 0 }).collect();

    let start = Instant::now();
    for _ in 0..rounds {
        step(&field, table, &mut walks);
    }
    println!("{}", start.elapsed().as_secs_f64());
    for walk in walks {
        println!("{:x}", walk.x);
    }
    Ok(())
}
