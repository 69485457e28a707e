/** The server writes the manifest, so a guardian or auditor on a machine of its own judges it before it joins. */
import type { Waiting } from '../api/party.ts';
import type { Manifest } from '../election/manifest.ts';
import { describeWeakness, needsSafeguardConsent, weaknessesOf } from '../format/safeguards.ts';
import { CURRENT_VERSION } from '../format/version.ts';
import { textIn } from '../text.ts';

/** Each subject spells out what is accepted, so that the server cannot swap the manifest after the approval. */
export function manifestConsents(manifest: Manifest): Waiting[] {
  const { id, version, title, languages } = manifest;
  const ask = (what: string, question: string): Waiting => ({
    subject: `${id}/${what}`,
    message: `"${textIn(title, 'en', languages)}": ${question}`,
  });
  const weaknesses = weaknessesOf(manifest);
  const weak = ask(
    `weak-safeguards/${weaknesses.map(({ kind, value }) => `${kind}-${value}`).join('/')}`,
    `${weaknesses.map(describeWeakness).join(' ')} Take part all the same?`,
  );
  const old = ask(
    `version-${version}`,
    'It follows the rules of an earlier release, which let one official do more. Take part only if it was created before the upgrade.',
  );
  return [...(needsSafeguardConsent(manifest) ? [weak] : []), ...(version < CURRENT_VERSION ? [old] : [])];
}
