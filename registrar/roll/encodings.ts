import iconv from 'iconv-lite';
import { fromUtf8 } from '@tabella/shared/crypto/bytes';
import { fail } from '@tabella/shared/refusal';
import type { Remarks } from './remarks.ts';
import { quoted } from './rows.ts';

const SAMPLE_BYTES = 256 * 1024;
const SAMPLE_WORDS = 500;

const BYTE_ORDER_MARKS = [
  ['fffe0000', 'utf-32le'],
  ['0000feff', 'utf-32be'],
  ['fffe', 'utf-16le'],
  ['feff', 'utf-16be'],
  ['efbbbf', 'utf-8'],
] as const;

/** The letters beyond ASCII of one language each. Read in the wrong encoding, a name seldom fits any one of them. */
const WESTERN = ['äöüß', 'àâæçéèêëîïôœùûüÿ', 'áéíóúüñ', 'àèéìòù', 'áàâãçéêíóôõú', 'åäöé', 'æøåé', 'áðéíóúýþæö', 'šžčć'];
const CENTRAL = ['ąćęłńóśźż', 'áčďéěíňóřšťúůýž', 'áäčďéíĺľňóôŕšťúýž', 'áéíóöőúüű', 'ăâîşţ', 'čćđšž', 'äöüß'];

function latin(alphabets: readonly string[]): RegExp {
  const words = alphabets.map((letters) => {
    const [lower, upper] = [`[a-z${letters}]`, `[A-Z${letters.replace('ß', '').toUpperCase()}]`];
    // Small letters with a capital first, or inside as in McName, or capitals throughout.
    return `${upper}?${lower}+(?:[A-Z]${lower}+)?|${upper}+`;
  });
  return new RegExp(`^(?=.*[A-Za-z]|.$)(?:${words.join('|')})$`, 'u');
}

const script = (letters: string): RegExp => new RegExp(`^(?=[${letters}]+$)(?:\\p{Lu}?\\p{Ll}+|\\p{Lu}+)$`, 'u');
const USUAL = 'windows-1252';

/** What spreadsheets write as plain "CSV" in each region, the likeliest first. */
const LEGACY_ENCODINGS: readonly (readonly [encoding: string, word: RegExp])[] = [
  [USUAL, latin(WESTERN)],
  ['windows-1250', latin(CENTRAL)],
  ['macintosh', latin(WESTERN)],
  ['cp850', latin(WESTERN)],
  ['iso-8859-2', latin(CENTRAL)],
  ['windows-1254', latin(['çğıİöşü'])],
  ['windows-1257', latin(['ąčęėįšųūž', 'āčēģīķļņšūž', 'äöõüšž'])],
  ['windows-1251', script('А-яЁёІіЇїЄєҐґ')],
  ['windows-1253', script('Ά-ώ')],
  ['euc-kr', /^\p{sc=Hangul}+$/u],
  ['gbk', /^\p{sc=Han}+$/u],
  ['shift_jis', /^[\p{sc=Han}ぁ-ー]+$/u],
];

/** The words that are not ASCII. Punctuation that belongs in a roll separates them. */
function foreignWords(text: string): string[] {
  const words = text.split(/(?:[^A-Za-z\u0080-\uffff]|[\u00a0–]|(?<=[A-Za-z])’(?=\p{Lu})|(?<=\b[Nn])[°º])+/u);
  return words.filter((word) => word.length < 100 && /[\u0080-\uffff]/.test(word)).slice(0, SAMPLE_WORDS);
}

/** The lines that hold a byte beyond ASCII, which may all be far down the file. */
function foreignLines(bytes: Buffer): Buffer {
  const lines: string[] = [];
  let length = 0;
  for (const [line] of bytes.toString('latin1').matchAll(/[^\r\n]{1,1000}/g)) {
    if (!/[\x80-\xff]/.test(line)) continue;
    lines.push(line);
    length += line.length;
    if (length > SAMPLE_BYTES) break;
  }
  return Buffer.from(lines.join('\n'), 'latin1');
}

function guessLegacyEncoding(bytes: Buffer, { problems, notes }: Remarks): string {
  const sample = foreignLines(bytes);
  const asUtf8 = sample.toString('utf8');
  // UTF-8 with a few damaged bytes. Each row that holds one is reported.
  if (asUtf8.replace(/[^\u0080-\ufffc]/g, '').length > asUtf8.replace(/[^\ufffd]/g, '').length) return 'utf-8';

  const { encoding, words, fit } = LEGACY_ENCODINGS.map(([encoding, plausible]) => {
    const words = foreignWords(iconv.decode(sample, encoding));
    return {
      encoding,
      words,
      fit: words.length === 0 ? 1 : words.filter((word) => plausible.test(word)).length / words.length,
    };
  }).reduce((best, candidate) => (candidate.fit > best.fit ? candidate : best));

  const examples = [...new Set(words)].slice(0, 3).map(quoted).join(', ');
  (encoding === USUAL && fit > 0.9 ? notes : problems).add(
    'encoding',
    0,
    `The file is not in UTF-8, and its encoding was guessed to be ${encoding}. Check the spelling of names` +
      `${examples && `, such as ${examples}`}. If it is wrong, save the file as "CSV UTF-8" or as XLSX.`,
  );
  return encoding;
}

/** Without a mark, UTF-16 shows in the zero bytes of its ASCII characters, which all fall on one side. */
function unmarkedUtf16(bytes: Buffer): string | undefined {
  const start = bytes.subarray(0, 4096);
  const [even = 0, odd = 0] = [0, 1].map((side) => start.filter((byte, at) => byte === 0 && at % 2 === side).length);
  if (Math.max(even, odd) < Math.max(start.length / 8, 4 * Math.min(even, odd))) return undefined;
  return odd > even ? 'utf-16le' : 'utf-16be';
}

export function decodeText(input: Uint8Array, chosen: string | undefined, remarks: Remarks): string {
  const bytes = Buffer.from(input.buffer, input.byteOffset, input.length);
  if (chosen !== undefined && !iconv.encodingExists(chosen)) {
    fail('malformed', `The encoding ${quoted(chosen)} is not known. Use a name such as utf-8 or windows-1250.`);
  }
  const start = bytes.toString('hex', 0, 4);
  const known = BYTE_ORDER_MARKS.find(([mark]) => start.startsWith(mark))?.[1] ?? chosen ?? unmarkedUtf16(bytes);
  if (known) return iconv.decode(bytes, known);
  return fromUtf8(bytes) ?? iconv.decode(bytes, guessLegacyEncoding(bytes, remarks));
}
