import { expect, it } from 'vitest';
import { backend } from '@tabella/native/backend';
import { checkOnions } from '@tabella/shared/casting/cast-or-audit/onion-checks';
import { checkBallots } from '@tabella/shared/casting/return-codes/ballot-checks';
import { fromBase64Url } from '@tabella/shared/crypto/bytes';
import { decodeCard } from '@tabella/shared/election/public-card';
import { tallyOf } from '@tabella/shared/format/schemes';
import { SuiteName } from '@tabella/shared/format/suites';
import { elGamalElectionOf } from '@tabella/shared/tally/shuffle/election';
import { onionElectionOf } from '@tabella/shared/tally/trip-wires/election';
import { makeSample } from '../node/make-sample.ts';
import { seeded } from '../testing/coins.ts';
import { makeBallot } from './ballots.ts';

const random = seeded('ballots');

// modp-3072 differs from modp-2048 only in taking three times as long.
it.each(SuiteName.options.filter((suite) => suite !== 'modp-3072'))(
  'an election would take the %s ballot that is timed',
  (suite) => {
    const [sample] = makeSample([suite], random);
    const items = [{ card: decodeCard(fromBase64Url(sample.card)), ballot: makeBallot(sample, random).ballot }];
    const verdicts =
      tallyOf({ suite }) === 'trip-wires'
        ? checkOnions(onionElectionOf(sample.setup, backend), items, random)
        : checkBallots(elGamalElectionOf(sample.setup, backend), items, random);
    expect(verdicts).toEqual([undefined]);
  },
);
