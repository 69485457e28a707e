/** The schemes by name, with what the papers report. A page can show this without loading their code. */

/** Milliseconds for the three steps. */
export type Times = readonly [keygen: number, encrypt: number, decrypt: number];

export interface Published {
  readonly about: string;
  /** On the paper's computer, and what that was. */
  readonly computer?: { readonly times: Times; readonly where: string };
  readonly handheld?: { readonly times: Times; readonly where: string };
  readonly bytes?: { readonly publicKey: number; readonly ciphertext: number };
}

/** "Portable Implementation of Lattice-based Cryptography using JavaScript", tables 2, 3 and 6. Its kB are 1024 bytes. */
const of2016 = (about: string, computer: Times, handheld: Times, keyKb: number, ciphertextKb: number): Published => ({
  about,
  computer: { times: computer, where: 'Opera 28 on a Core i7, 2016' },
  handheld: { times: handheld, where: 'Nexus 7 tablet, 2016' },
  bytes: { publicKey: Math.round(1024 * keyKb), ciphertext: Math.round(1024 * ciphertextKb) },
});

/** Its sequel on five later schemes, tables 2 and 4. It gives no sizes. */
const of2018 = (about: string, computer: Times, handheld: Times): Published => ({
  about,
  computer: { times: computer, where: 'Node 8 on a Core i5, 2018' },
  handheld: { times: handheld, where: 'Xperia XZ phone, 2018' },
});

export const PUBLISHED = {
  ntru: of2016('NTRU', [165.382, 8.18, 5.848], [851.39, 37.59, 35.05], 0.532, 0.534),
  'ntru-ieee07': of2016('NTRU in product form', [119.774, 7.241, 3.114], [669.6, 40.57, 18.79], 0.535, 0.534),
  regev: of2016('Plain LWE', [2162.051, 79.752, 3.475], [21_437.05, 871.15, 26.85], 10_328.164, 1.36),
  lpr10: of2016('Ring-LWE', [1.642, 3.247, 1.612], [9.59, 19.39, 8.79], 1.424, 0.994),
  lp10: of2016('Ring-LWE', [1.636, 3.244, 1.623], [10.19, 18.77, 8.92], 1.424, 0.994),
  lp11: of2016('Plain LWE', [49.192, 2.256, 1.034], [492.46, 31.3, 18.18], 176.019, 0.687),
  lizard: of2018('LWE and rounding', [271.08, 6.54, 1.47], [1575.91, 38.62, 9.63]),
  'ring-lizard': of2018('Ring-LWE and rounding', [1.86, 2.48, 1.22], [13.24, 15.05, 5.61]),
  'kyber-2017': of2018('Module-LWE', [0.44, 0.67, 0.27], [3.57, 5.78, 2.14]),
  'frodo-2016': of2018('Plain LWE key exchange', [7.04, 14.73, 0.13], [38.1, 88.03, 0.79]),
  newhope: of2018('Ring-LWE key exchange', [0.2, 0.64, 0.19], [5.14, 10.08, 2.68]),
  // "A Verifiable and Practical Lattice-Based Decryption Mix Net with External Auditing", 6.3 and table 1.
  'trip-wire-lwe': {
    about: 'Plain LWE KEM',
    computer: { times: [36, 0.201, 0.133], where: 'native code on a Core i7' },
    bytes: { publicKey: 93_000, ciphertext: 2144 },
  },
  'rsa-3072': of2016('From Web Crypto', [15_950.1, 7.75, 229.65], [101_316.6, 72.2, 2082.7], 0.377, 0.375),
  'elgamal-p256': of2016('From noble', [17.82, 38.24, 20.92], [137.6, 283.34, 142.54], 0.063, 0.125),
  'ml-kem-768': { about: 'From noble' },
} as const satisfies Record<string, Published>;

export type SchemeName = keyof typeof PUBLISHED;
export const SCHEME_NAMES = Object.keys(PUBLISHED) as SchemeName[];

export const publishedFor = (name: SchemeName): Published => PUBLISHED[name];
