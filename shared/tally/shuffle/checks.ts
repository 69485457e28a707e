/** What the verifier checks in a count by proven shuffles. */
import type { BoardState } from '../../board/state.ts';
import { present } from '../../lists.ts';
import { remarkIf } from '../../verify/remarks.ts';
import { failed } from '../../verify/report.ts';
import type { TallyChecks } from '../../verify/scheme-checks.ts';
import { ceremonyOf, hasSealedShares } from './ceremony.ts';
import { contributionsOf, shuffleOf } from './state.ts';
import type { ShuffleRunner } from './tasks.ts';
import { verifyShuffledCount } from './verify-count.ts';

async function verifyContributions(state: BoardState, runner: ShuffleRunner): Promise<void> {
  const input = { manifest: state.manifest, contributions: contributionsOf(state) };
  const complaint = await runner.run('checkContributions', input);
  if (complaint) failed('ceremony', complaint.accused, complaint.reason);
}

export async function verifyCeremony(state: BoardState, runner: ShuffleRunner): Promise<void> {
  await verifyContributions(state, runner);
  const input = { manifest: state.manifest, contributions: contributionsOf(state) };
  const { keys, codesKeys } = present(state.election, 'the keys of the election').setup;
  const reason = await runner.run('checkSignedKeys', { ...input, signed: { keys, codesKeys } });
  if (reason) failed('keys', null, `All guardians signed keys that are wrong. ${reason}`);
}

export const shuffleChecks: TallyChecks<ShuffleRunner> = {
  async checkEntry(state, { type }, runner) {
    if (type === 'key-confirmation' && state.election) await verifyCeremony(state, runner);
    // Where anyone can see the fault, the guardian that complained need not share the suspicion.
    if (type === 'key-complaint') await verifyContributions(state, runner);
  },

  verifyCount: verifyShuffledCount,

  // The fold refuses these from version 2 on.
  remarksOnKeys(state) {
    const ceremony = ceremonyOf(state.manifest, state.backend);
    const parties = [...shuffleOf(state).contributions].flatMap(([id, dealt]) =>
      hasSealedShares(ceremony, dealt) ? [] : [id],
    );
    return remarkIf(parties.length > 0, 'bad-sealed-shares', { parties });
  },
};
