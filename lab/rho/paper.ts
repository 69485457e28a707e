/** What the rho's speed is compared with. */

/** The paper's best number of walks. */
export const USUAL = { walks: 128, tableSize: 1024 };

/** "JElliptic", 3.3: steps a second in Chrome on a Core i7. The slowdown is against GMP, on a curve of 131 bits. */
export const PAPER = { byWalks: { 1: 7000, 128: 30_000 } as Record<number, number>, gain: 4.3, slowdown: 160 };

export const SIZES_OF_NOTE: Record<number, string> = {
  112: 'the curve measured here',
  131: "Certicom's next challenge",
  252: 'ristretto255, in Tabella',
};
