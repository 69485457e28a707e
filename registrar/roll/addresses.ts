import { ROLL_LIMITS } from '@tabella/shared/election/roll';

const ATOM = "[\\p{L}\\p{M}\\p{N}!#$%&'*+/=?^_`{|}~-]+";
const LABEL = '(?!-)[\\p{L}\\p{M}\\p{N}-]+(?<!-)';
const ADDRESS = new RegExp(`^${ATOM}(?:\\.${ATOM})*@(?:${LABEL}\\.)+(?=\\p{L}.)${LABEL}$`, 'u');
const LONGEST_MAILBOX = 2 * ROLL_LIMITS.fieldLength + 10;

export interface Mailbox {
  readonly name: string;
  readonly email: string;
}

export const mentionsAddress = (text: string): boolean => /\S@\S/.test(text);

/** The domain goes to lower case. The part before it is the mail server's to interpret, so it is kept. */
function readAddress(text: string): string | undefined {
  const bare = text
    .trim()
    .replace(/^(["'])(.*)\1$/, '$2')
    .replace(/^mailto:/i, '')
    .replaceAll('’', "'");
  if (bare.length > ROLL_LIMITS.fieldLength || !ADDRESS.test(bare)) return undefined;
  const at = bare.indexOf('@');
  return bare.slice(0, at) + bare.slice(at).toLowerCase();
}

function displayName(text: string): string {
  const name = text.trim();
  return /^(["“']).*["”']$/.test(name) ? name.slice(1, -1).replace(/\\(.)/g, '$1').trim() : name;
}

/** An address, alone or as in `Name <address>`, `Name (address)` and `address (Name)`. */
export function readMailbox(text: string): Mailbox | undefined {
  if (text.length > LONGEST_MAILBOX) return undefined;
  const entry = text.replace(/[ ,;]+$/, '');
  const alone = readAddress(entry);
  if (alone) return { name: '', email: alone };

  const [, before = '', inside = ''] = /^(.*)[<([]([^<>()[\]]*)[>)\]]$/.exec(entry) ?? [];
  const [enclosed, leading] = [readAddress(inside), readAddress(before)];
  if (leading && enclosed) return leading === enclosed ? { name: '', email: enclosed } : undefined;
  if (enclosed) return mentionsAddress(before) ? undefined : { name: displayName(before), email: enclosed };
  return leading && !inside.includes('@') ? { name: displayName(inside), email: leading } : undefined;
}

/**
 * Splits a line as mail programs write them. A comma ends an entry only after its address, since Outlook does not
 * quote "Surname, Name".
 */
export function splitMailboxes(line: string): string[] {
  const entries: string[] = [];
  let [entry, hasAddress] = ['', false];
  for (const token of line.match(/"[^"]*"|\([^()]*\)|[,;]|[^",;(]+|./g) ?? []) {
    if (token === ';' || (token === ',' && hasAddress)) {
      entries.push(entry);
      [entry, hasAddress] = ['', false];
    } else {
      entry += token;
      hasAddress ||= token.includes('@');
    }
  }
  return [...entries, entry].flatMap(splitAtSpaces).filter((part) => part !== '');
}

function splitAtSpaces(entry: string): string[] {
  const words = entry.trim().split(' ');
  if (words.every(readAddress)) return words;
  // A name needs two words here: in "voter one@example.org" the space may be a slip within the address.
  const last = words.at(-1) ?? '';
  const name = words.slice(0, -1).join(' ');
  return [words.length > 2 && !/[@,]/.test(name) && readAddress(last) ? `${name} <${last}>` : entry.trim()];
}
