/** The backup of a whole machine is the server's, with each other party's own backup inside it as one member. */
import { fail } from '@tabella/shared/refusal';
import { Id } from '@tabella/shared/schema';
import { readBackup, type Backup, type ArchiveMember } from './archive.ts';

export const partyMemberName = (id: string): string => `parties/${id}`;
export const DATABASE_MEMBERS = 'database/';

export function partyOf({ name }: ArchiveMember): string | undefined {
  return Id.safeParse(/^parties\/(.*)$/.exec(name)?.[1]).data;
}

/** Stands in the place of a party that was away, and of which there was no earlier part. */
export const absenceMember = (id: string): ArchiveMember => ({ name: `absent/${id}`, content: [] });

export function absenteeOf({ name }: ArchiveMember): string | undefined {
  return Id.safeParse(/^absent\/(.*)$/.exec(name)?.[1]).data;
}

export const isOwnFile = (member: ArchiveMember): boolean =>
  !partyOf(member) && !absenteeOf(member) && !member.name.startsWith(DATABASE_MEMBERS);

/** Those that are files of the party's own folder. */
export async function* ownMembers(members: AsyncIterable<ArchiveMember>): AsyncGenerator<ArchiveMember> {
  for await (const member of members) {
    if (isOwnFile(member)) yield member;
  }
}

export async function nestedBackup(members: AsyncIterable<ArchiveMember>, id: string): Promise<Backup> {
  const passed: string[] = [];
  const iterator = members[Symbol.asyncIterator]();
  for (let next; !(next = await iterator.next()).done;) {
    const found = partyOf(next.value);
    if (found === id) return readBackup(next.value.content);
    if (found) passed.push(found);
  }
  return fail('not-found', `The backup holds no party "${id}". It holds ${passed.join(', ') || 'only its own'}.`);
}
