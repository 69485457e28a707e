//! Montgomery multiplication on the BMI2 and ADX instructions, which keep two chains of carries at once. No compiler
//! does that by itself. There is no branch and no address that depends on a value.

use crypto_bigint::{CtSelect, Limb, Uint};
use std::arch::asm;

/// So many words of a running sum fit in registers.
const BLOCK: usize = 8;
const MOST_WORDS: usize = 48;

pub fn is_available() -> bool {
    is_x86_feature_detected!("bmi2") && is_x86_feature_detected!("adx")
}

/// Adds the block at `rsi` times `rdx`, and one word of the sum, to a window of eight registers. The lowest word then
/// leaves the window for the sum, and its register takes the new highest.
macro_rules! row {
    ($at:literal: $lowest:literal $($next:literal $offset:literal)*) => {
        concat!(
            "xor eax, eax\n",
            "adox ", $lowest, ", [rdi + ", $at, "]\n",
            "mulx rcx, rax, [rsi]\n",
            "adcx ", $lowest, ", rax\n",
            "mov [rdi + ", $at, "], ", $lowest, "\n",
            $("adox ", $next, ", rcx\n", "mulx rcx, rax, [rsi + ", $offset, "]\n", "adcx ", $next, ", rax\n",)*
            "mov ", $lowest, ", 0\n",
            "adox rcx, ", $lowest, "\n",
            "adcx ", $lowest, ", rcx\n",
        )
    };
}

/// No general register is left for the address of the factors, so it waits in `xmm0`.
macro_rules! given_factor {
    ($at:literal, $lowest:literal) => {
        concat!("movq rdx, xmm0\n", "mov rdx, [rdx + ", $at, "]\n")
    };
}

/// Since the prime is -1 modulo 2^64, the multiple of it that clears a word is that word itself. It is kept as a factor.
macro_rules! clearing_factor {
    ($at:literal, $lowest:literal) => {
        concat!(
            "mov rdx, [rdi + ",
            $at,
            "]\n",
            "add rdx, ",
            $lowest,
            "\n",
            "movq rax, xmm0\n",
            "mov [rax + ",
            $at,
            "], rdx\n"
        )
    };
}

/// Eight rows, after which the window's registers are in their first order again. They touch eight words each of the
/// sum, the factors and the block.
macro_rules! rows {
    ($factor:ident, $sum:expr, $factors:expr, $block:expr, $window:expr) => {
        rows!($factor, $sum, $factors, $block, $window,
            [0 "r8" "r9" "r10" "r11" "r12" "r13" "r14" "r15"] [8 "r9" "r10" "r11" "r12" "r13" "r14" "r15" "r8"]
            [16 "r10" "r11" "r12" "r13" "r14" "r15" "r8" "r9"] [24 "r11" "r12" "r13" "r14" "r15" "r8" "r9" "r10"]
            [32 "r12" "r13" "r14" "r15" "r8" "r9" "r10" "r11"] [40 "r13" "r14" "r15" "r8" "r9" "r10" "r11" "r12"]
            [48 "r14" "r15" "r8" "r9" "r10" "r11" "r12" "r13"] [56 "r15" "r8" "r9" "r10" "r11" "r12" "r13" "r14"])
    };
    ($factor:ident, $sum:expr, $factors:expr, $block:expr, $window:expr, $([$at:tt $a:tt $b:tt $c:tt $d:tt $e:tt $f:tt $g:tt $h:tt])*) => {
        asm!(
            $($factor!($at, $a), row!($at: $a $b 8 $c 16 $d 24 $e 32 $f 40 $g 48 $h 56),)*
            in("xmm0") $factors.expose_provenance(),
            in("rdi") $sum, in("rsi") $block,
            inout("r8") $window[0], inout("r9") $window[1], inout("r10") $window[2], inout("r11") $window[3],
            inout("r12") $window[4], inout("r13") $window[5], inout("r14") $window[6], inout("r15") $window[7],
            out("rax") _, out("rcx") _, out("rdx") _,
            options(nostack),
        )
    };
}

/// `left·right / 2^(64·WORDS)` modulo a prime that is -1 modulo 2^64, for factors below that prime.
///
/// # Safety
///
/// `is_available` must hold.
pub unsafe fn product<const WORDS: usize>(
    left: &[u64; WORDS],
    right: &[u64; WORDS],
    prime: &Uint<WORDS>,
) -> [u64; WORDS] {
    const { assert!(WORDS <= MOST_WORDS && WORDS.is_multiple_of(BLOCK)) };
    let mut sum = [[0; BLOCK]; 2 * MOST_WORDS / BLOCK];
    let blocks = WORDS / BLOCK;

    for (start, block) in left.as_chunks::<BLOCK>().0.iter().enumerate() {
        let mut window = [0; BLOCK];
        for (part, factors) in sum[start..].iter_mut().zip(right.as_chunks::<BLOCK>().0) {
            // SAFETY: the caller vouches for the instructions, and each pointer is to a whole block.
            unsafe { rows!(given_factor, part.as_mut_ptr(), factors.as_ptr(), block.as_ptr(), window) };
        }
        sum[start + blocks] = window;
    }

    let prime_blocks = prime.as_words().as_chunks::<BLOCK>().0;
    let mut top = Limb::ZERO;
    for start in 0..blocks {
        let (mut window, mut multiple) = ([0u64; BLOCK], [0u64; BLOCK]);
        // SAFETY: as above.
        unsafe {
            rows!(clearing_factor, sum[start].as_mut_ptr(), multiple.as_mut_ptr(), prime_blocks[0].as_ptr(), window);
            for (part, factors) in sum[start + 1..].iter_mut().zip(&prime_blocks[1..]) {
                rows!(given_factor, part.as_mut_ptr(), factors.as_ptr(), multiple.as_ptr(), window);
            }
        }
        for (word, addend) in sum[start + blocks].iter_mut().zip(window) {
            (Limb(*word), top) = Limb(*word).carrying_add(Limb(addend), top);
        }
    }

    let value = Uint::from_words(std::array::from_fn(|index| sum.as_flattened()[WORDS + index]));
    let (reduced, borrow) = value.borrowing_sub(prime, Limb::ZERO);
    let (_, is_below) = top.borrowing_sub(Limb::ZERO, borrow);
    value.ct_select(&reduced, is_below.is_zero()).to_words()
}
