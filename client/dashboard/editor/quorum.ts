import type { Installation } from '@tabella/shared/api/official';
import { GuardianId, tolerance } from '@tabella/shared/election/manifest';
import { forCasting, type CastingTerms } from '@tabella/shared/format/schemes';
import { range } from '@tabella/shared/lists';

export const guardiansIn = ({ parties }: Installation): number =>
  parties.filter(({ id }) => GuardianId.safeParse(id).success).length;

export const quorumsOf = (guardians: number): number[] =>
  range(guardians, 1).filter((quorum) => 2 * quorum > guardians);

function describeTolerance(guardians: number, quorum: number): string {
  const { corrupt, absent } = tolerance(guardians, quorum);
  const cheating =
    corrupt === 0
      ? 'Every guardian must be honest.'
      : `Votes stay secret and unchanged if ${corrupt === 1 ? 'one guardian cheats' : `up to ${corrupt} guardians cheat`}.`;
  const away =
    absent === 0
      ? 'If one is away, voting stops; if one loses its key, there is no result.'
      : `Voting and counting go on if ${absent === 1 ? 'one is' : `up to ${absent} are`} away.`;
  return `${cheating} ${away}`;
}

/** Guardians of a link election are needed only before and after voting. */
function describeLinkQuorum(guardians: number, quorum: number): string {
  const spare = guardians - quorum;
  const reading = quorum === 1 ? 'One guardian can read the votes.' : `It takes ${quorum} together to read a vote.`;
  const losing =
    spare === 0
      ? 'If one drops out or loses their key, there is no result.'
      : `There is still a result if ${spare === 1 ? 'one drops out or loses their key' : `${spare} drop out or lose their keys`}.`;
  return `${reading} ${losing}`;
}

export function describeQuorum(terms: CastingTerms, guardians: number, quorum: number): string {
  const describe = { 'return-codes': describeTolerance, link: describeLinkQuorum, 'cast-or-audit': describeTolerance };
  return forCasting(terms, describe)(guardians, quorum);
}
