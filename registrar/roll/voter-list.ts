/** The voters so far, and what shows only between rows: repeats, shared addresses and a group spelt two ways. */
import { readWeight } from '@tabella/shared/count/weight';
import { contentHash } from '@tabella/shared/crypto/hash';
import { encodeItem } from '@tabella/shared/crypto/items';
import { ROLL_LIMITS, type Voter } from '@tabella/shared/election/roll';
import { at } from '@tabella/shared/lists';
import { fail } from '@tabella/shared/refusal';
import { joinFields } from './fields.ts';
import { mayBeOnePerson, nameKey } from './names.ts';
import type { ListedVoter } from './proxies.ts';
import type { Remarks } from './remarks.ts';
import { counted, folded, listOf, quoted } from './rows.ts';
import { sumOfWeights } from './weights.ts';

const DERIVED_ID_DIGITS = 16;
/** How many earlier voters of the same name a row is compared with. */
const MAX_NAMESAKES = 50;

const differs = (own = '', theirs = ''): boolean => own !== '' && theirs !== '' && own !== theirs;
const rowOf = ({ rows }: ListedVoter): number => at(rows, 0).row;
const postalKey = ({ postal = [] }: Voter): string => folded(postal.join(''));

/** The same for the same person in any later file, so that a late voter's list cannot give someone a second card. */
function deriveId({ name, email, group, postal = [] }: Voter): string {
  const person = ['tabella/roll/1', name.toLowerCase(), email.toLowerCase(), email === '' ? group.toLowerCase() : ''];
  if (email === '') person.push(...postal.map(folded));
  return contentHash(encodeItem(person)).slice(0, DERIVED_ID_DIGITS);
}

/** What, beside the name, makes two rows likely to be one person. Many people share a name alone. */
function likeness(one: Voter, other: Voter): string | undefined {
  if (differs(one.birthDate, other.birthDate)) return undefined;
  if (one.birthDate && other.birthDate) return 'the same name and date of birth';
  if (one.postal && postalKey(one) === postalKey(other)) return 'the same name and postal address';
  if (one.email !== '' && other.email !== '') return undefined;
  // An owner's units have different addresses.
  const isApart = !one.weight && (differs(postalKey(one), postalKey(other)) || differs(one.group, other.group));
  return isApart ? undefined : 'the same name';
}

function sumOfUnits(one: Voter, other: Voter): string | undefined {
  if (!one.weight || !other.weight || differs(one.birthDate, other.birthDate)) return undefined;
  const sum = sumOfWeights([one.weight, other.weight]);
  return sum && readWeight(sum) ? sum : undefined;
}

export class VoterList {
  readonly listed: ListedVoter[] = [];
  /** Voters with several rows that have weights. */
  readonly owners = new Set<ListedVoter>();
  readonly #byId = new Map<string, ListedVoter>();
  /** The first voter with each address, and the later ones under their address and name. */
  readonly #byAddress = new Map<string, ListedVoter>();
  readonly #byName = new Map<string, ListedVoter[]>();
  readonly #groups = new Set<string>();
  readonly #groupSpellings = new Map<string, string>();
  readonly #remarks: Remarks;
  readonly #sumUnits: boolean | undefined;

  constructor(remarks: Remarks, sumUnits: boolean | undefined) {
    [this.#remarks, this.#sumUnits] = [remarks, sumUnits];
  }

  /** Says which count of `RollRows` the row belongs to. `proxy` is the text of that cell. */
  add(given: Voter, row: number, proxy: string): 'voters' | 'repeated' | 'rejected' | 'summed' {
    const { problems, notes } = this.#remarks;
    const voter = given.id === '' ? { ...given, id: deriveId(given) } : given;
    const entry = { voter, rows: [{ row, id: given.id, proxy }] };
    const [address, name] = [voter.email.toLowerCase(), nameKey(voter.name)];
    const report = (kind: string, earlier: ListedVoter, fault: string): void =>
      problems.add(kind, row, `Rows ${rowOf(earlier)} and ${row} ${fault}`, [rowOf(earlier)]);

    const sameId = this.#byId.get(voter.id);
    if (sameId && !mayBeOnePerson(sameId.voter, voter)) {
      report('same-id', sameId, `give the id ${quoted(voter.id)} to different names. Row ${row} is left out.`);
      return 'rejected';
    }
    const sharer = this.#byAddress.get(address);
    const twin = sharer && (mayBeOnePerson(sharer.voter, voter) ? sharer : this.#byAddress.get(`${address} ${name}`));
    const namesakes = this.#byName.get(name) ?? [];
    const isAtHome = ({ voter: other }: ListedVoter): boolean =>
      other.email === '' &&
      address === '' &&
      !!voter.postal &&
      postalKey(other) === postalKey(voter) &&
      !!likeness(other, voter);
    const same = sameId ?? twin ?? namesakes.find(isAtHome);

    const sum = same && sumOfUnits(same.voter, voter);
    if (same && sum) this.owners.add(same);
    if (same && sum && this.#sumUnits) {
      if (same.voter.group !== voter.group)
        report('units', same, `are one owner in two groups. The ballot is that of ${quoted(same.voter.group)}.`);
      same.voter = { ...same.voter, weight: sum, ...joinFields(same.voter, voter) };
      same.rows.push(...entry.rows);
      this.#byId.set(voter.id, same);
      return 'summed';
    }
    const offer =
      sum && this.#sumUnits === undefined ? ' If these are one owner’s units, ask for one ballot with their sum.' : '';
    if (same && (sameId ?? given.id === '')) {
      const who = quoted(voter.name || voter.email || voter.id);
      const outcome = `${who}. Only the first gets a card${sum ? ', with the weight of that row alone' : ''}.${offer}`;
      if (rowOf(same) === row) problems.add('repeated', row, `Row ${row} twice lists ${outcome}`);
      else report('repeated', same, `both list ${outcome}`);
      return 'repeated';
    }

    const namesake = namesakes.find((other) => likeness(other.voter, voter));
    if (twin) {
      report(
        'twin',
        twin,
        `have different ids, but may be one person at ${quoted(voter.email)}. Each gets a card.${offer}`,
      );
    } else if (namesake) {
      const fault = `may be one person, ${quoted(voter.name)}: they have ${likeness(namesake.voter, voter)}`;
      const advice = voter.weight ? ' To sum an owner’s units, give their rows one id or one email address.' : '';
      report('namesake', namesake, `${fault}. Each gets a card.${offer || advice}`);
    } else if (sharer) {
      notes.add(
        'shared',
        row,
        `Rows ${rowOf(sharer)} and ${row} share the address ${quoted(voter.email)}. Both cards go there.`,
      );
    }

    if (this.listed.length === ROLL_LIMITS.voters) {
      fail('too-large', `The roll has more than ${counted(ROLL_LIMITS.voters)} voters.`);
    }
    this.#checkGroup(voter.group, row);
    this.#byId.set(voter.id, entry);
    if (address !== '' && !twin) this.#byAddress.set(sharer ? `${address} ${name}` : address, entry);
    if (name !== '' && namesakes.length < MAX_NAMESAKES) this.#byName.set(name, [...namesakes, entry]);
    this.listed.push(entry);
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

  noteSums(): void {
    for (const { voter, rows } of this.#sumUnits ? this.owners : []) {
      const numbers = rows.map(({ row }) => row);
      const message = `Rows ${listOf(numbers.map(String))} give ${quoted(voter.name || voter.email || voter.id)} one ballot, of weight ${voter.weight}.`;
      this.#remarks.notes.add('summed', at(numbers, 0), message);
    }
  }

  /** Names the voters who cannot be mailed, once for them all. */
  noteLetters(): void {
    const rows = this.listed.filter(({ voter }) => voter.email === '').map(rowOf);
    if (rows.length === 0) return;
    const message =
      rows.length === 1
        ? `The voter in row ${rows[0]} has no email address, and gets a letter.`
        : `${counted(rows.length)} voters, the first in row ${rows[0]}, have no email address and get letters.`;
    this.#remarks.notes.add('paper', at(rows, 0), message);
  }
}
