/** Makes one ballot, with the exponentiations spread over the time that a voter reads and picks. */
import type { Marks } from '../../contests/common/marks.ts';
import { concat, toBase64Url } from '../../crypto/bytes.ts';
import { decodeTrusted, type Elements, type Group } from '../../crypto/group.ts';
import { drawNonces, respond } from '../../crypto/preimage-proof.ts';
import type { Random } from '../../crypto/random.ts';
import { modulo, randomScalar, SHORT_BITS, SHORT_NONCE_BITS, toScalars } from '../../crypto/scalars.ts';
import { x25519Key } from '../../crypto/sealing.ts';
import type { PublicCard } from '../../election/public-card.ts';
import { ballotMessage, type Ballot } from '../../format/ballots.ts';
import { at } from '../../lists.ts';
import type { ElGamalElection } from '../../tally/shuffle/election.ts';
import { styleOf, type ContestLayout, type StyleLayout } from '../../tally/shuffle/layout.ts';
import { textToElements } from '../../tally/shuffle/write-in-text.ts';
import { ballotStatement, WITNESS, WITNESS_SIZES } from './ballot.ts';

export interface UnlockedCard {
  readonly card: PublicCard;
  readonly privateKey: Uint8Array;
  /** The card's secret `k`. */
  readonly exponent: bigint;
}

export interface BuiltBallot {
  readonly ballot: Ballot;
  readonly replySecret: Uint8Array;
  /** `P_o^k` for each slot, which opens that option's rows. */
  readonly partialCodes: readonly Uint8Array[];
}

interface OptionPowers {
  readonly element: Elements;
  readonly partialCode: Elements;
  readonly encodedPartialCode: Uint8Array;
  /** The option to `k`'s nonce. */
  readonly commitment: Elements;
}

/** The option in each slot of a contest. */
export function slotOptions({ fields }: ContestLayout, marks: Marks): number[] {
  return fields.flatMap((field, index) => at(marks.fields, index).map((position) => field.firstOption + position));
}

function product(group: Group, factors: readonly Elements[]): Elements {
  return group.product(group.join(factors));
}

/** Everything that does not depend on the choice. */
function precompute(election: ElGamalElection, style: StyleLayout, k: bigint, random: Random) {
  const { group } = election.suite;
  const field = group.scalars;
  const raise = (base: Uint8Array, exponent: bigint, bits?: number): Elements =>
    group.powBase(base, toScalars(field, [exponent], bits));

  const [r, rPrime] = [randomScalar(field, random, SHORT_BITS), randomScalar(field, random, SHORT_BITS)];
  const witnesses = [r, k, modulo(-r * k, field.order), rPrime];
  const nonces = drawNonces(group, WITNESS_SIZES, random);
  const nonce = (witness: keyof typeof WITNESS): bigint => at(nonces, WITNESS[witness]);
  // a^nonce(k) · g^nonce(w) is g to this, and the mask of b_s contributes h_s to the same.
  const maskNonce = r * nonce('k') + nonce('w');
  const g = group.generator;

  const elements = style.elements.map(({ number, slots }) => {
    const key = at(election.keys, number);
    const codesKeys = decodeTrusted(group, concat(slots.map((slot) => at(election.codesKeys, slot.number))));
    const commit = (): Elements =>
      group.multiply(
        group.pow(group.product(codesKeys), toScalars(field, [nonce('rPrime')], SHORT_NONCE_BITS)),
        raise(key, maskNonce),
      );
    return {
      mask: raise(key, r, SHORT_BITS),
      codeMasks: group.pow(codesKeys, toScalars(field, [rPrime], SHORT_BITS)),
      commitment: slots.length > 0 ? commit() : undefined,
    };
  });
  const commitments = [
    raise(g, nonce('r'), SHORT_NONCE_BITS),
    raise(g, nonce('k')),
    raise(g, maskNonce),
    raise(g, nonce('rPrime'), SHORT_NONCE_BITS),
  ];
  const replySecret = random(32);
  return {
    witnesses,
    nonces,
    elements,
    a: group.encode(raise(g, r, SHORT_BITS)),
    c: group.encode(raise(g, rPrime, SHORT_BITS)),
    commitments: group.encode(group.join(commitments)),
    replySecret,
    replyKey: x25519Key(replySecret).publicKey,
  };
}

/**
 * One builder holds the randomness of one ballot. Two ballots from it would reveal the card's exponent and both votes,
 * so a ballot leaves it only through `release`, which works once.
 */
export class BallotBuilder {
  readonly #election: ElGamalElection;
  readonly #voter: UnlockedCard;
  readonly #style: StyleLayout;
  readonly #random: Random;
  readonly #ahead: ReturnType<typeof precompute>;
  readonly #options = new Map<number, OptionPowers>();
  #prepared: { marks: string; built: BuiltBallot } | undefined;
  #released = false;

  constructor(election: ElGamalElection, voter: UnlockedCard, random: Random) {
    this.#election = election;
    this.#voter = voter;
    this.#style = styleOf(election.layout, voter.card.style);
    this.#random = random;
    this.#ahead = precompute(election, this.#style, voter.exponent, random);
  }

  /** Computes an option's powers now, so that they are ready if it ends up on the ballot. */
  prepareOption(option: number): void {
    this.#powersOf(option);
  }

  /** Builds the whole ballot ahead of `release`. `marks` has one item for each contest of the style. */
  prepare(marks: readonly Marks[]): void {
    this.#ballotFor(marks);
  }

  release(marks: readonly Marks[]): BuiltBallot {
    const built = this.#ballotFor(marks);
    this.#released = true;
    return built;
  }

  #ballotFor(marks: readonly Marks[]): BuiltBallot {
    if (this.#released) throw new Error('This randomness has served a ballot already');
    const key = JSON.stringify(marks);
    if (this.#prepared?.marks !== key) this.#prepared = { marks: key, built: this.#build(marks) };
    return this.#prepared.built;
  }

  #powersOf(option: number): OptionPowers {
    let powers = this.#options.get(option);
    if (!powers) {
      const { group } = this.#election.suite;
      const element = decodeTrusted(group, this.#election.option(option));
      const both = group.pow(
        element,
        toScalars(group.scalars, [this.#voter.exponent, at(this.#ahead.nonces, WITNESS.k)]),
      );
      const partialCode = group.slice(both, 0, 1);
      powers = {
        element,
        partialCode,
        encodedPartialCode: group.encode(partialCode),
        commitment: group.slice(both, 1, 2),
      };
      this.#options.set(option, powers);
    }
    return powers;
  }

  #build(marks: readonly Marks[]): BuiltBallot {
    const { fingerprint, suite } = this.#election;
    const { group } = suite;
    const ahead = this.#ahead;
    const chosen = this.#style.contests
      .flatMap((contest, index) => slotOptions(contest, at(marks, index)))
      .map((option) => this.#powersOf(option));
    const texts = marks.flatMap(({ writeIns }) => writeIns.flatMap((text) => textToElements(group, text)));

    const [bs, ds, commitments]: [Elements[], Elements[], Elements[]] = [[], [], []];
    let [nextSlot, nextText] = [0, 0];
    this.#style.elements.forEach(({ slots }, index) => {
      const { mask, codeMasks, commitment } = at(ahead.elements, index);
      if (!commitment) {
        bs.push(group.multiply(mask, decodeTrusted(group, at(texts, nextText++))));
        return;
      }
      const held = chosen.slice(nextSlot, (nextSlot += slots.length));
      bs.push(product(group, [mask, ...held.map(({ element }) => element)]));
      ds.push(group.multiply(codeMasks, group.join(held.map(({ partialCode }) => partialCode))));
      commitments.push(product(group, [commitment, ...held.map((powers) => powers.commitment)]));
    });

    const after = (first: Uint8Array, rest: Elements[]): Uint8Array => concat([first, group.encode(group.join(rest))]);
    const parts = { vote: after(ahead.a, bs), codes: after(ahead.c, ds), replyKey: ahead.replyKey };
    const statement = ballotStatement(this.#election, this.#voter.card, parts);
    const unsigned = {
      card: this.#voter.card.id,
      vote: toBase64Url(parts.vote),
      codes: toBase64Url(parts.codes),
      proof: toBase64Url(respond(group, statement, ahead, after(ahead.commitments, commitments))),
      replyKey: toBase64Url(parts.replyKey),
    };
    const signature = suite.voterKeys.sign(this.#voter.privateKey, ballotMessage(fingerprint, unsigned), this.#random);
    return {
      ballot: { ...unsigned, signature: toBase64Url(signature) },
      replySecret: ahead.replySecret,
      partialCodes: chosen.map(({ encodedPartialCode }) => encodedPartialCode),
    };
  }
}
