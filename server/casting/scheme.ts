/** What the server needs of a way of casting. */
import type { Receipt } from '@tabella/shared/board/receipt';
import type { CardState } from '@tabella/shared/board/state';
import type { Clock } from '@tabella/shared/clock';
import type { Manifest, Party } from '@tabella/shared/election/manifest';
import type { Runner } from '@tabella/shared/protocol/tasks';
import type { Refusal } from '@tabella/shared/refusal';
import type { Api } from '@tabella/service/api';
import type { CosignedBoard } from '../board/cosignatures.ts';
import type { Db } from '../database/schema.ts';
import type { ElectionParties } from '../parties/election-parties.ts';
import type { RepeatStatus } from './cards/card-login.ts';
import type { CardStore, StoredCard } from './cards/card-store.ts';
import type { UsedRandomness } from './cards/used-randomness.ts';

export interface CastingParts extends CosignedBoard {
  readonly parties: ElectionParties;
  readonly cards: CardStore;
  readonly usedRandomness: UsedRandomness;
  readonly runner: Runner;
  readonly clock: Clock;
  readonly db: Db;
}

/** Takes one election's ballots. The methods that voters call differ by scheme, and only its own routes know them. */
export interface BallotBox {
  /** What a device is told if it calls another scheme's route. */
  readonly howToCast: string;
  receipt(tracker: string): Promise<Receipt>;
  /** Whether a card's login must no longer get the keystore that it votes with. */
  isKeystoreSpent(card: CardState): boolean;
  /** Erases what the server must no longer hold. It is called every second. */
  eraseSpent(): Promise<void>;
  /** Only where a voter can cast more than one. */
  cardStatus?(id: string, stored: StoredCard): Promise<RepeatStatus>;
  /** Why voting cannot open yet, where the board alone does not say so. */
  checkReady?(): Promise<Refusal | undefined>;
  /** Gives the ballots that came before the closing time a moment to reach the board. */
  awaitLastBallots?(): Promise<void>;
}

export interface CastingScheme {
  ballotBox(parts: CastingParts): BallotBox;
  /** `boxOf` gives an election's box, whichever scheme it has. */
  addRoutes(api: Api, boxOf: (election: string) => Promise<BallotBox>): void;
  /** A vote that has its receipt is held by at least `needed` of these parties. */
  witnesses(manifest: Manifest): { readonly parties: readonly Party[]; readonly needed: number };
}
