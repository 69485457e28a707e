/** A change to a roll in words, for the log of who did what and for the second official. */
import type { RollChange } from './registrar.ts';

/** Names nobody: beside the times on the board, a name would tell who has which card. */
export function rollChangeInNumbers({ add, replace, revoke, addresses }: RollChange): string {
  const moved = addresses?.length ? `, ${addresses.length} with a new address` : '';
  return `Changed the roll: ${add.length} added, ${replace.length} replaced, ${revoke.length} struck off${moved}`;
}

/** All of them, or a long list could hide one from whoever approves it. */
function named(what: string, voters: readonly string[]): string[] {
  return voters.length === 0 ? [] : [`${what} (${voters.length}): ${voters.join(', ')}`];
}

/** Adding counts as replacing: otherwise one official could strike a voter off and add them again. */
export function newCardsAskedFor({ add, replace, revoke, addresses = [] }: RollChange): string | undefined {
  if (add.length + replace.length === 0) return undefined;
  const added = add.map(({ id, email }) => (email && email !== id ? `${id} <${email}>` : id));
  const moved = addresses.map(({ id, email }) => `${id} <${email}>`);
  return [
    ...named('Replace cards', replace),
    ...named('Change addresses', moved),
    ...named('Add voters', added),
    ...named('Strike off', revoke),
  ].join('\n');
}
