export type ModpName = 'modp-2048' | 'modp-3072';

/** The safe primes of RFC 3526, groups 14 and 15. */
export const MODP_PRIMES: Readonly<Record<ModpName, bigint>> = {
  'modp-2048': BigInt(
    '0x' +
      'ffffffffffffffffc90fdaa22168c234c4c6628b80dc1cd129024e088a67cc74020bbea63b139b22514a08798e3404dd' +
      'ef9519b3cd3a431b302b0a6df25f14374fe1356d6d51c245e485b576625e7ec6f44c42e9a637ed6b0bff5cb6f406b7ed' +
      'ee386bfb5a899fa5ae9f24117c4b1fe649286651ece45b3dc2007cb8a163bf0598da48361c55d39a69163fa8fd24cf5f' +
      '83655d23dca3ad961c62f356208552bb9ed529077096966d670c354e4abc9804f1746c08ca18217c32905e462e36ce3b' +
      'e39e772c180e86039b2783a2ec07a28fb5c55df06f4c52c9de2bcbf6955817183995497cea956ae515d2261898fa0510' +
      '15728e5a8aacaa68ffffffffffffffff',
  ),
  'modp-3072': BigInt(
    '0x' +
      'ffffffffffffffffc90fdaa22168c234c4c6628b80dc1cd129024e088a67cc74020bbea63b139b22514a08798e3404dd' +
      'ef9519b3cd3a431b302b0a6df25f14374fe1356d6d51c245e485b576625e7ec6f44c42e9a637ed6b0bff5cb6f406b7ed' +
      'ee386bfb5a899fa5ae9f24117c4b1fe649286651ece45b3dc2007cb8a163bf0598da48361c55d39a69163fa8fd24cf5f' +
      '83655d23dca3ad961c62f356208552bb9ed529077096966d670c354e4abc9804f1746c08ca18217c32905e462e36ce3b' +
      'e39e772c180e86039b2783a2ec07a28fb5c55df06f4c52c9de2bcbf6955817183995497cea956ae515d2261898fa0510' +
      '15728e5a8aaac42dad33170d04507a33a85521abdf1cba64ecfb850458dbef0a8aea71575d060c7db3970f85a6e1e4c7' +
      'abf5ae8cdb0933d71e8c94e04a25619dcee3d2261ad2ee6bf12ffa06d98a0864d87602733ec86a64521f2b18177b200c' +
      'bbe117577a615d6c770988c0bad946e208e24fa074e5ab3143db5bfce0fd108e4b82d120a93ad2caffffffffffffffff',
  ),
};

/** Whether a value is a square, and not zero, modulo an odd prime. The Jacobi symbol is far cheaper than a power. */
export function isSquare(value: bigint, prime: bigint): boolean {
  let [top, bottom, positive] = [value % prime, prime, true];
  let bottomBits = Number(bottom & 7n);
  while (top !== 0n) {
    const low = Number(BigInt.asUintN(30, top));
    const twos = low === 0 ? 30 : 31 - Math.clz32(low & -low);
    if (twos > 0) top >>= BigInt(twos);
    if (low === 0) continue;
    const topBits = Number(BigInt.asUintN(3, top));
    if (twos % 2 === 1 && (bottomBits === 3 || bottomBits === 5)) positive = !positive;
    if (topBits % 4 === 3 && bottomBits % 4 === 3) positive = !positive;
    [top, bottom, bottomBits] = [bottom % top, top, topBits];
  }
  return bottom === 1n && positive;
}
