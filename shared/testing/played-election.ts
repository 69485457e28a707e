/** A seeded election in memory, in which a test plays every party with the real functions. */
import { backend as fastestBackend } from '@tabella/native/backend';
import { answerDueFrom, awaitsSafeguardConsent } from '../board/consents.ts';
import { ballotEntry, parseEntry, signEntry } from '../board/entries.ts';
import { foldEntry } from '../board/fold.ts';
import { resultPosting } from '../board/result-steps.ts';
import { guardianIds, isWithheld, publicCardOf, scopeOf, signingContext } from '../board/state.ts';
import { BallotBuilder } from '../casting/return-codes/ballot-builder.ts';
import { drawMasterKeys, sealMasterKeys } from '../casting/return-codes/card-issuing.ts';
import { confirmationMessage, masterKeyPurpose } from '../casting/return-codes/statements.ts';
import { blankChoice, marksOf } from '../contests/contest.ts';
import { fromBase64Url, fromLittleEndian, toBase64Url } from '../crypto/bytes.ts';
import { contentHash } from '../crypto/hash.ts';
import { openKeystore } from '../crypto/keystore.ts';
import { seededRandom } from '../crypto/random.ts';
import { unseal } from '../crypto/sealing.ts';
import { guardianNumber, manifestHash } from '../election/manifest.ts';
import { encodeCardList } from '../election/public-card.ts';
import { confirmationSigner, startSecrets } from '../election/typed-codes.ts';
import { trackerOf } from '../format/ballots.ts';
import { foldedBlobOf } from '../format/entry-blobs.ts';
import { startBoard } from '../protocol/board.ts';
import { inlineRunner, runTask } from '../protocol/tasks.ts';
import { accepted } from '../refusal.ts';
import { commitmentHash } from '../tally/shuffle/ceremony.ts';
import { roundOf } from '../tally/shuffle/ceremony-steps.ts';
import { CountChecker } from '../tally/shuffle/count-checker.ts';
import { styleOf } from '../tally/shuffle/layout.ts';
import { chainEnd, chainHashOf, contributionsOf, decryptableOf, shuffleOf } from '../tally/shuffle/state.ts';
import { openLists } from '../tally/shuffle/verify-count.ts';
import { referenceTo } from '../tasks/environment.ts';
import { countLists } from '../verify/verify-result.ts';
import { MemoryRecord } from './memory-record.ts';
import { manifestFor, party, TIMES } from './parties.ts';

const unchanged = (value) => value;

export class PlayedElection {
  /** Every entry so far. */
  texts = [];
  blobs = new Map();
  /** By guardian, after the ceremony. */
  secrets = new Map();

  /** Takes the options of `manifestFor` too. */
  constructor({ seed = 'election', acceptsWeakness = true, backend = fastestBackend, ...options } = {}) {
    this.backend = backend;
    this.random = seededRandom(seed);
    this.manifest = manifestFor(options);
    const draft = { type: 'manifest', body: this.manifest };
    this.texts.push(
      signEntry(
        { version: this.manifest.version, context: manifestHash(this.manifest) },
        party('server'),
        draft,
        this.random,
      ),
    );
    this.state = accepted(startBoard(accepted(parseEntry(this.texts[0])), backend));
    this.guardians = guardianIds(this.state);
    this.quorum = this.guardians.slice(0, this.manifest.quorum);
    if (acceptsWeakness && awaitsSafeguardConsent(this.state))
      this.post('server', 'consent', { subject: 'weak-safeguards' });
  }

  get election() {
    return this.state.election;
  }

  task(name, input) {
    const context = { manifest: this.manifest, election: this.election && referenceTo(this.election) };
    // A stream of its own, since back ends draw different amounts for their checks.
    return runTask(name, { ...context, ...input }, { backend: this.backend, random: seededRandom(this.random(32)) });
  }

  store(content) {
    this.blobs.set(contentHash(content), content);
    return contentHash(content);
  }

  /** Fills in the `chain` of an entry of the count, unless the body has one. */
  sign(author, type, body) {
    const list = this.state.tally.lists?.[body.list];
    const named = [list?.totals, ...(list?.shuffles ?? [])].find((each) => each && each.index === body.shuffle);
    const chain = type === 'shuffle' ? list && chainHashOf(this.state, list) : named?.chain;
    return signEntry(
      scopeOf(this.state),
      party(author),
      { type, body: { ...(chain && { chain }), ...body } },
      this.random,
    );
  }

  /** Appends an entry, or gives the fold's refusal. */
  offer(text) {
    const entry = accepted(parseEntry(text));
    const refusal = foldEntry(this.state, entry, { text, blob: this.blobs.get(foldedBlobOf(entry)) });
    if (!refusal) this.texts.push(text);
    return refusal;
  }

  /** Appends an entry, and gives its index. */
  post(author, type, body) {
    accepted(this.offer(this.sign(author, type, body)));
    return this.texts.length - 1;
  }

  /** The ceremony's first two rounds. `alter(contribution, guardian)` lets one cheat before it commits. */
  share(alter = unchanged) {
    const contributions = this.guardians.map((id, index) =>
      alter(this.task('contribute', { number: index + 1, seed: this.random(32) }), id),
    );
    this.guardians.forEach((id, index) => {
      const hash = commitmentHash(signingContext(this.state), id, contributions[index].commitments);
      this.post(id, 'key-commitment', { hash });
    });
    this.guardians.forEach((id, index) =>
      this.post(id, 'key-shares', { ...contributions[index], ...roundOf(this.state) }),
    );
    return this;
  }

  receive(id) {
    const { xwingSecret } = party(id).identity;
    const contributions = contributionsOf(this.state);
    return this.task('receiveShares', { contributions, number: guardianNumber(id), xwingSecret });
  }

  ceremony() {
    this.share();
    for (const id of this.guardians) {
      const { secrets, keys } = this.receive(id);
      this.secrets.set(id, secrets);
      this.post(id, 'key-confirmation', keys);
    }
    return this;
  }

  /** Cards and the body of their entry, not yet posted. Each place is `{ style, unit }`, by default the first. */
  drawBatch(places, revocations = () => []) {
    const masterKeys = drawMasterKeys(this.election, this.random);
    const { signingSeed } = party('registrar').identity;
    const cards = places.flatMap(({ style = this.manifest.styles[0].id, unit = this.manifest.units[0].id, weight }) =>
      this.task('issueCards', { signingSeed, masterKeys, places: [{ style, unit, weight }] }),
    );
    const list = this.store(encodeCardList(cards.map(({ published }) => published)));
    const body = {
      previous: this.state.registrarHead,
      cards: list,
      masterKeys: sealMasterKeys(this.election, masterKeys, list, this.random),
      revocations: this.revocationsIn(revocations(cards)),
    };
    return { cards, body };
  }

  /** Fills in the usual reason, and leaves any out under version 1. */
  revocationsIn(revocations) {
    return revocations.map(({ card, replacement = null, reason = replacement ? 'replaced' : 'struck-off' }) => ({
      card,
      replacement,
      ...(this.manifest.version > 1 && { reason }),
    }));
  }

  /** Revokes cards for good. `reason` is `paper` or `struck-off`. */
  revoke(cards, reason) {
    this.issue(0, () => cards.map(({ printed }) => ({ card: printed.id, reason })));
    return this;
  }

  /** Takes a number of cards, or their places. */
  issue(places, revocations?) {
    const { cards, body } = this.drawBatch(Array.isArray(places) ? places : Array(places).fill({}), revocations);
    this.post('registrar', 'cards', body);
    return cards;
  }

  /** Revokes a card, and gives its replacement. */
  replace({ printed }) {
    return this.issue([printed], ([fresh]) => [{ card: printed.id, replacement: fresh.printed.id }])[0];
  }

  open() {
    this.post('server', 'opened', { at: TIMES.opens });
    return this;
  }

  unlock({ printed, published, locked }) {
    const { keystorePassword } = startSecrets(this.manifest.id, printed.startCode);
    const { privateKey, exponent } = accepted(openKeystore(fromBase64Url(locked.keystore), keystorePassword));
    return { card: published, privateKey, exponent: fromLittleEndian(exponent) };
  }

  /** `choices` is by contest id. A contest without one is blank. */
  marks(card, choices = {}) {
    return styleOf(this.election.layout, card.printed.style).contests.map(({ contest }) =>
      accepted(marksOf(contest, choices[contest.id] ?? blankChoice(contest))),
    );
  }

  /** The marks need not be allowed ones. */
  build(card, marks) {
    return new BallotBuilder(this.election, this.unlock(card), this.random).release(marks);
  }

  tablesOf(card) {
    return card.locked.tables.map((table) => fromBase64Url(table));
  }

  /** As the guardian gets it: from the board. */
  masterKey(id, cardId) {
    const { cardList, masterKeys } = this.state.cards.get(cardId).batch;
    const purpose = masterKeyPurpose(this.election.fingerprint, id, cardList);
    return unseal(party(id).identity.xwingSecret, purpose, fromBase64Url(masterKeys[guardianNumber(id) - 1]));
  }

  /** One guardian's answer or refusal. `changes` replaces parts of what it is handed. */
  answer(id, card, ballot, changes = {}) {
    const { identity } = party(id);
    const item = {
      card: publicCardOf(this.state.cards.get(card.printed.id)),
      ballot,
      table: this.tablesOf(card)[guardianNumber(id) - 1],
      masterKey: this.masterKey(id, card.printed.id),
      ...changes,
    };
    const secrets = { ...this.secrets.get(id), signingSeed: identity.signingSeed, replySeed: identity.derive('reply') };
    return this.task('answerBallots', { id, ...secrets, items: [item] })[0];
  }

  voteOf(ballot) {
    const { fingerprint } = this.election;
    return { fingerprint, card: ballot.card, tracker: trackerOf(fingerprint, ballot) };
  }

  confirmation({ printed }, ballot) {
    const signer = confirmationSigner(this.election.fingerprint, printed.id, printed.confirmationCode);
    return toBase64Url(signer.sign(confirmationMessage(this.voteOf(ballot))));
  }

  /** The body of a ballot's entry, not yet posted. */
  confirmed(card, choices) {
    const { ballot } = this.build(card, this.marks(card, choices));
    const locks = this.quorum.map((id) => ({ guardian: id, signature: accepted(this.answer(id, card, ballot)).lock }));
    return { ballot, locks, confirmation: this.confirmation(card, ballot) };
  }

  vote(card, choices) {
    const confirmed = this.confirmed(card, choices);
    accepted(this.offer(ballotEntry(this.manifest, confirmed)));
    return confirmed;
  }

  close(at = TIMES.closes) {
    this.post('server', 'closed', { at, byOfficial: at < TIMES.closes });
    return this;
  }

  endCards() {
    this.post('registrar', 'cards-closed', { previous: this.state.registrarHead });
    return this;
  }

  signBox() {
    for (const id of this.quorum) this.post(id, 'box', { hash: this.state.closed.box });
    return this;
  }

  get checker() {
    return (this.countChecker ??= new CountChecker(
      this.state,
      inlineRunner({ backend: this.backend, random: seededRandom('checks') }),
      async (name) => this.blobs.get(name),
    ));
  }

  /** One guardian's turn, after the first `keep` shuffles. `alter({ output, proof })` lets it cheat. */
  async shuffle(list, id, { keep = list.chain.length, alter = unchanged } = {}) {
    const turn = this.post('server', 'mix-turn', { list: list.number, keep, guardian: id });
    const made = this.task('shuffle', await this.checker.work(list, id, list.chain.at(-1)?.output ?? null));
    const { output, proof } = alter({ output: made.output.content, proof: made.proof.content });
    return this.post(id, 'shuffle', { list: list.number, turn, output: this.store(output), proof: this.store(proof) });
  }

  /** A quorum and the registrar consent to a small list, or confirm that it is withheld, if the board waits for that. */
  answerAbout(list) {
    for (const id of [...this.quorum, 'registrar']) {
      const type = answerDueFrom(this.state, id, list);
      if (type) this.post(id, type, { list: list.number });
    }
  }

  /** `alter({ shares, proof })` lets the guardian cheat. */
  async decrypt(list, id, alter = unchanged) {
    this.answerAbout(list);
    const end = decryptableOf(this.state, list);
    const made = this.task('decrypt', {
      ...(await this.checker.work(list, id, end.output)),
      shareKeys: await this.checker.shareKeys(id),
      secretShares: this.secrets.get(id).shares,
    });
    const { shares, proof } = alter({ shares: made.shares.content, proof: made.proof });
    const body = { list: list.number, shuffle: end.index, shares: this.store(shares), proof: toBase64Url(proof) };
    return this.post(id, 'decryption', body);
  }

  async result(rulings = []) {
    return countLists(this.state, accepted(await openLists(shuffleOf(this.state).lists, this.checker, 1)), rulings);
  }

  /** The body of an entry for any result, with its blob stored. */
  resultBody(result) {
    const { draft, blob } = resultPosting(this.manifest, result);
    if (blob) this.store(blob);
    return draft.body;
  }

  async publish(rulings = []) {
    this.post('server', 'result', this.resultBody(await this.result(rulings)));
    return this;
  }

  /** Mixes and decrypts whatever is left to do, and publishes the result. */
  async count(guardians = this.quorum) {
    for (const list of shuffleOf(this.state).lists) this.answerAbout(list);
    for (const list of shuffleOf(this.state).lists.filter((each) => !isWithheld(each))) {
      const idle = guardians.filter((id) => !list.shuffles.some(({ author }) => author === id));
      while (!list.totals && !chainEnd(this.state, list)) await this.shuffle(list, idle.shift());
      for (const id of guardians) {
        if (!list.decryptions.some(({ author }) => author === id)) await this.decrypt(list, id);
      }
    }
    return this.publish();
  }

  /** From open voting to the result. */
  finish() {
    return this.close().endCards().signBox().count();
  }

  /** A copy of the record so far. */
  record() {
    return new MemoryRecord(this.manifest.id, this.texts, this.blobs, this.quorum);
  }
}

/** An open election in which a card has voted for each item of `votes`. `cards` ends with `spare` unused ones. */
export function openElection({ votes = [], spare = 1, ...options } = {}) {
  const played = new PlayedElection(options).ceremony();
  played.cards = played.issue(votes.length + spare);
  played.open();
  votes.forEach((choices, index) => played.vote(played.cards[index], choices));
  return played;
}

/** A whole election, up to its result. */
export const playElection = (options) => openElection(options).finish();
