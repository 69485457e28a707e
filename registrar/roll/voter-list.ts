/** The voters so far, and what shows only between rows: repeats, shared addresses and a group spelt two ways. */
import { contentHash } from '@tabella/shared/crypto/hash';
import { encodeItem } from '@tabella/shared/crypto/items';
import { ROLL_LIMITS, type Voter } from '@tabella/shared/election/roll';
import { at } from '@tabella/shared/lists';
import { fail } from '@tabella/shared/refusal';
import { mayBeOnePerson, nameKey } from './names.ts';
import type { Remarks } from './remarks.ts';
import { counted, folded, quoted } from './rows.ts';

const DERIVED_ID_DIGITS = 16;

/** The same for the same person in any later file, so that a late voter's list cannot give someone a second card. */
function deriveId({ name, email, group, postal = [] }: Voter): string {
  const person = ['tabella/roll/1', name.toLowerCase(), email.toLowerCase(), email === '' ? group.toLowerCase() : ''];
  if (email === '') person.push(...postal.map(folded));
  return contentHash(encodeItem(person)).slice(0, DERIVED_ID_DIGITS);
}

export class VoterList {
  readonly voters: Voter[] = [];
  readonly #rows: number[] = [];
  readonly #byId = new Map<string, number>();
  /** The first voter with each address, and the later ones under their address and name. */
  readonly #byAddress = new Map<string, number>();
  readonly #groups = new Set<string>();
  readonly #groupSpellings = new Map<string, string>();
  readonly #remarks: Remarks;

  constructor(remarks: Remarks) {
    this.#remarks = remarks;
  }

  /** Says which count of `RollRows` the row belongs to. */
  add(listed: Voter, row: number): 'voters' | 'repeated' | 'rejected' {
    const { problems, notes } = this.#remarks;
    const voter = listed.id === '' ? { ...listed, id: deriveId(listed) } : listed;
    const address = voter.email.toLowerCase();
    const rowsWith = (index: number): string => `Rows ${at(this.#rows, index)} and ${row}`;
    const repeats = (index: number): 'repeated' => {
      const who = quoted(voter.name || voter.email || voter.id);
      const place = at(this.#rows, index) === row ? `Row ${row} twice lists` : `${rowsWith(index)} both list`;
      problems.add('repeated', row, `${place} ${who}. Only the first gets a card.`);
      return 'repeated';
    };

    const sameId = this.#byId.get(voter.id);
    if (sameId !== undefined) {
      if (mayBeOnePerson(at(this.voters, sameId), voter)) return repeats(sameId);
      const fault = `give the id ${quoted(voter.id)} to different names`;
      problems.add('same-id', row, `${rowsWith(sameId)} ${fault}. Row ${row} is left out.`);
      return 'rejected';
    }

    const sharer = this.#byAddress.get(address);
    if (sharer === undefined) {
      if (address !== '') this.#byAddress.set(address, this.voters.length);
    } else {
      const key = `${address} ${nameKey(voter.name)}`;
      const twin = mayBeOnePerson(at(this.voters, sharer), voter) ? sharer : this.#byAddress.get(key);
      if (twin === undefined) {
        this.#byAddress.set(key, this.voters.length);
        notes.add('shared', row, `${rowsWith(sharer)} share the address ${quoted(voter.email)}. Both cards go there.`);
      } else if (listed.id === '') {
        return repeats(twin);
      } else {
        const fault = `have different ids, but may be one person at ${quoted(voter.email)}`;
        problems.add('twin', row, `${rowsWith(twin)} ${fault}. Each gets a card.`);
      }
    }

    if (this.voters.length === ROLL_LIMITS.voters) {
      fail('too-large', `The roll has more than ${counted(ROLL_LIMITS.voters)} voters.`);
    }
    this.#checkGroup(voter.group, row);
    this.#byId.set(voter.id, this.voters.length);
    this.voters.push(voter);
    this.#rows.push(row);
    return 'voters';
  }

  #checkGroup(group: string, row: number): void {
    if (group === '' || this.#groups.has(group)) return;
    this.#groups.add(group);
    const earlier = this.#groupSpellings.get(folded(group));
    if (earlier === undefined) this.#groupSpellings.set(folded(group), group);
    else {
      const fault = `The group ${quoted(group)} in row ${row} differs from ${quoted(earlier)} only in spelling`;
      this.#remarks.problems.add('group', row, `${fault}. They count as two groups.`);
    }
  }

  /** Names the voters who cannot be mailed, once for them all. */
  notePaperCards(): void {
    const rows = this.#rows.filter((_, index) => at(this.voters, index).email === '');
    if (rows.length === 0) return;
    const message =
      rows.length === 1
        ? `The voter in row ${rows[0]} has no email address, and gets a paper card.`
        : `${counted(rows.length)} voters, the first in row ${rows[0]}, have no email address and get paper cards.`;
    this.#remarks.notes.add('paper', at(rows, 0), message);
  }
}
