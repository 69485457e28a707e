/** A voter's device casts other choices than it is given. Its voter checks on a second device, and votes again from that. */
import { BOARD_ROUTES } from '@tabella/shared/api/board';
import type { CastBallot } from '@tabella/shared/casting/link/link-session';
import type { PrintedCard } from '@tabella/shared/format/cards';
import { messageOf } from '@tabella/shared/refusal';
import { httpTransport } from '@tabella/service/http-transport';
import { ANOTHER_CARD, castByLinkOn, checkOnSecondDevice, OTHER_CHOICES } from '../link-voter.ts';
import type { Vote } from '../run-election.ts';
import { newDevice, otherChoices } from '../voter.ts';
import { oneVoter, type FaultSetup, type SimulatedFault, type VoterAlarm } from './stage.ts';

type Ballot = Parameters<Vote>;

/** `shown` is the ballot whose code the device offers, if that is not the one that it cast. */
async function voteOnCheatingDevice(
  { installation, office }: FaultSetup,
  { honest, objections, shown }: { honest: Vote; objections: VoterAlarm[]; shown?: CastBallot },
  ...[card, choices]: Ballot
): ReturnType<Vote> {
  const device = () => newDevice(httpTransport(installation.url));
  const { manifest } = await office.call(BOARD_ROUTES.status, office.params);
  const cast = await castByLinkOn(device(), office.id, card, otherChoices(manifest, card, choices));
  try {
    await checkOnSecondDevice(device(), office.id, card, choices, shown ?? cast);
    return { receipt: cast.receipt, wrong: [] };
  } catch (error) {
    if (![ANOTHER_CARD, OTHER_CHOICES].includes(messageOf(error))) throw error;
    objections.push({ party: 'voter', message: messageOf(error) });
    return honest(card, choices);
  }
}

export const cheatingLinkDevice: SimulatedFault = {
  leastVoters: oneVoter,
  votesAgain: true,
  async begin(stage) {
    const objections: VoterAlarm[] = [];
    let voters = 0;
    return {
      objections,
      vote:
        (honest) =>
        (...ballot) =>
          voters++ === 0 ? voteOnCheatingDevice(stage, { honest, objections }, ...ballot) : honest(...ballot),
    };
  },
};

/** The device shows the tracker and the code of an accomplice, who has cast just what the voter meant. */
export const borrowedCode: SimulatedFault = {
  // So that two have the same contests.
  leastVoters: ({ styles }) => styles.length + 1,
  votesAgain: true,
  async begin(stage) {
    const objections: VoterAlarm[] = [];
    const firstOfStyle = new Map<PrintedCard['style'], { ballot: Ballot; cast: Promise<unknown> }>();
    let cheated = false;
    return {
      objections,
      vote: (honest) => async (card, choices) => {
        const accomplice = firstOfStyle.get(card.style);
        if (cheated) return honest(card, choices);
        if (!accomplice) {
          const cast = honest(card, choices);
          firstOfStyle.set(card.style, { ballot: [card, choices], cast });
          return cast;
        }
        cheated = true;
        await accomplice.cast;
        const device = newDevice(httpTransport(stage.installation.url));
        const shown = await castByLinkOn(device, stage.office.id, accomplice.ballot[0], choices);
        const cast = await voteOnCheatingDevice(stage, { honest, objections, shown }, card, choices);
        await honest(...accomplice.ballot);
        return cast;
      },
    };
  },
};
