/** How cards reach their voters, under each way of casting. */
import type { Manifest } from '@tabella/shared/election/manifest';
import type { TakeBackTerm } from '@tabella/shared/election/proxy-messages';
import type { Voter } from '@tabella/shared/election/roll';
import { castingOf, type ByCasting } from '@tabella/shared/format/schemes';

interface CardPolicy {
  /** Until the close, for reminders and for voters who sign on. Otherwise until their delivery is confirmed. */
  readonly keepsStartCodes: boolean;
  /** Email is the usual way, so it takes no order from officials and no further consent from the operator. */
  readonly mailsUnasked: boolean;
  /** A card has a second keystore, which takes the place of the first once it has voted. */
  readonly spendsKeystores: boolean;
  mayPrint(manifest: Manifest, voter: Voter): boolean;
  /** Whether this voter's card may cast fewer ballots than the board would take. */
  castsOnce(manifest: Manifest, voter: Voter | undefined): boolean;
}

const ON_CARDS = { keepsStartCodes: false, mailsUnasked: false, mayPrint: () => true, castsOnce: () => false };

const POLICIES: ByCasting<CardPolicy> = {
  'return-codes': { ...ON_CARDS, spendsKeystores: true },
  link: {
    keepsStartCodes: true,
    mailsUnasked: true,
    spendsKeystores: false,
    mayPrint: ({ sample, delivery }, { email }) => sample || delivery === 'print' || (delivery === 'email' && !email),
    // Officials handle letters, and without a notice nobody would learn that a later ballot had replaced theirs.
    castsOnce: ({ sample, delivery }, voter) => !sample && (delivery === 'print' || !voter?.email),
  },
  'cast-or-audit': { ...ON_CARDS, spendsKeystores: false },
};

export const policyOf = (manifest: Manifest): CardPolicy => POLICIES[castingOf(manifest)];

/** Whether a voter with an address gets a message when their card is made. With sign-on it only points to the election. */
export const announcesCards = ({ delivery }: Manifest): boolean => delivery !== 'print';

/** Whether that message holds the card's secret. */
export const mailsSecrets = (manifest: Manifest): boolean =>
  announcesCards(manifest) && manifest.delivery !== 'sign-on';

export function takeBackTermOf(manifest: Manifest, principal: Voter): TakeBackTerm {
  if (principal.email === '' || manifest.sample) return 'by-organisers';
  return manifest.voteAgain && !policyOf(manifest).castsOnce(manifest, principal) ? 'until-close' : 'until-vote';
}
