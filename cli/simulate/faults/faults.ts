/** Which fault can happen with which way of casting. */
import { castingOf, Casting, type ByCasting } from '@tabella/shared/format/schemes';
import { weighingOf } from '@tabella/shared/format/weighing';
import { UsageError } from '../../output.ts';
import type { Scenario } from '../run-election.ts';
import { cheatingDevice } from './cheating-device.ts';
import { borrowedCode, cheatingLinkDevice } from './cheating-link-device.ts';
import { badCodes, badDecryption, badShuffle } from './corrupt-guardian.ts';
import { droppedBallot, earlyClose, extraBallot, forkedBoard } from './corrupt-server.ts';
import { falseGuardians } from './false-guardians.ts';
import { bitOfTwo, forgedWeight } from './forged-sums.ts';
import { droppedLastBallot, lateBallot, replayedBallot } from './misplaced-ballots.ts';
import type { FaultName } from './names.ts';
import { secondBox } from './second-box.ts';
import type { SimulatedFault } from './stage.ts';
import { swappedVotes } from './swapped-votes.ts';

const guardianDown: SimulatedFault = {
  async begin({ installation, guardians }) {
    if (guardians) guardians.lose('guardian-2');
    else await installation.process('guardian-2').stop('SIGKILL');
    return {};
  },
};

/** A text says why the fault cannot happen. */
type Row = ByCasting<SimulatedFault | string>;

const everywhere = (fault: SimulatedFault): Row => ({ 'return-codes': fault, link: fault, 'cast-or-audit': fault });
const withShuffle = (fault: SimulatedFault, otherwise: string): Row => ({
  ...everywhere(fault),
  'cast-or-audit': otherwise,
});
const onlyBy = (casting: Casting, fault: SimulatedFault, otherwise: string): Row => ({
  ...{ 'return-codes': otherwise, link: otherwise, 'cast-or-audit': otherwise },
  [casting]: fault,
});

const NO_SHUFFLE = 'onions are peeled, with no shuffle and no shares';
const VOTES_ONCE = 'a card votes only once';
const NO_SUMS = 'no ballots are added up under encryption';
const SERVICES = 'the guardians witness every ballot themselves';

export const FAULTS: Record<FaultName, Row> = {
  'guardian-down': withShuffle(guardianDown, 'the count needs every guardian'),
  'bad-shuffle': withShuffle(badShuffle, NO_SHUFFLE),
  'bad-decryption': withShuffle(badDecryption, NO_SHUFFLE),
  'bad-codes': onlyBy('return-codes', badCodes, 'there are no return codes'),
  'cheating-device': {
    'return-codes': cheatingDevice,
    link: cheatingLinkDevice,
    'cast-or-audit': 'a ballot that is cast cannot be checked',
  },
  'dropped-ballot': everywhere(droppedBallot),
  'forked-board': { ...everywhere(forkedBoard), link: 'there is one witness, the registrar. See --fault second-box' },
  'extra-ballot': everywhere(extraBallot),
  'early-close': everywhere(earlyClose),
  'swapped-votes': onlyBy('cast-or-audit', swappedVotes, 'every shuffle has a proof. See --fault bad-shuffle'),
  'replayed-ballot': onlyBy('link', replayedBallot, VOTES_ONCE),
  'dropped-last-ballot': onlyBy('link', droppedLastBallot, VOTES_ONCE),
  'late-ballot': onlyBy('link', lateBallot, SERVICES),
  'second-box': onlyBy('link', secondBox, SERVICES),
  'false-guardians': onlyBy('link', falseGuardians, 'nobody is invited, and there are no words to compare'),
  'borrowed-code': onlyBy('link', borrowedCode, 'no second device opens a ballot that is cast'),
  'forged-weight': onlyBy('link', forgedWeight, NO_SUMS),
  'bit-of-2': onlyBy('link', bitOfTwo, NO_SUMS),
};

const OPTIONS: ByCasting<string> = {
  'return-codes': '--casting return-codes',
  link: '--casting link',
  'cast-or-audit': '--suite post-quantum',
};

/** Throws, with the reason, if it cannot happen in this scenario. */
export function faultIn(name: FaultName, { definition, voters, roll, guardiansAway }: Scenario): SimulatedFault {
  const casting = castingOf(definition);
  const fault = FAULTS[name][casting];
  if (typeof fault === 'string') {
    const others = Casting.options.flatMap((each) => (typeof FAULTS[name][each] === 'string' ? [] : OPTIONS[each]));
    throw new UsageError(`--fault ${name} needs ${others.join(' or ')}. With ${casting}, ${fault}.`);
  }
  const least = fault.leastVoters?.(definition) ?? 0;
  if (voters < least) throw new UsageError(`--fault ${name} needs --voters ${least} or more.`);
  if (fault.votesAgain && definition.voteAgain === false)
    throw new UsageError(`In --fault ${name} someone votes again, and this election has "voteAgain": false.`);
  if (fault.guardians === 'services' && guardiansAway)
    throw new UsageError(`--fault ${name} needs guardians that run as services. Leave out --guardians-away.`);
  const weighted = { ...definition, weights: {} };
  if (fault.needsSums && !definition.contests.some((contest) => weighingOf(weighted, contest) === 'sums'))
    throw new UsageError(`--fault ${name} needs a contest that is summed by weight, such as a question.`);
  if (fault.needsSums && roll?.voters.some(({ weight }) => weight === undefined))
    throw new UsageError(`--fault ${name} needs a roll with weights.`);
  return fault;
}

/** With what the fault needs of it. */
export function scenarioWith(name: FaultName, scenario: Scenario): Scenario {
  const { votesAgain, guardians, needsSums } = faultIn(name, scenario);
  return {
    ...scenario,
    weighted: needsSums,
    ...(votesAgain && { sample: true }),
    ...(guardians === 'away' && { guardiansAway: true }),
  };
}
