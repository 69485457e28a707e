/** From a start code to an open card, by way of the second factor if the election asks for one. */
import { useState, type ReactNode } from 'react';
import type { CardStatus } from '@tabella/shared/api/voter';
import type { FactorAnswer } from '@tabella/shared/election/second-factor';
import { castingOf } from '@tabella/shared/format/schemes';
import { deviceStorage, type Booth } from './booth.ts';
import type { BoothView } from './booth.worker.ts';
import type { Objection } from './codes.tsx';
import { isFailure, type Failure } from './failure.ts';
import { useElection } from './frame.tsx';
import { BirthDatePage, FACTOR_CAUSES, SignOnPage } from './second-factor/pages.tsx';

/** Failures after which a voter who typed the code stays at the field. */
const OBJECTIONS: Partial<Record<Failure['cause'], Objection>> = {
  'unknown-card': { key: 'start.unknown', inField: true },
  offline: { key: 'start.offline', inField: false },
  unavailable: { key: 'start.unavailable', inField: false },
  'rate-limited': { key: 'start.tooMany', inField: false },
};

/** For the pages before the card is open. */
export interface EntranceProps {
  booth: Booth;
  voting: CardStatus['voting'];
  /** `returning`: the voter has come for the receipt, so a card that has voted is no surprise. */
  onStarted: (view: BoothView, returning?: boolean) => void;
}

interface LogIn {
  readonly failure: Failure | undefined;
  /** To be shown in place of the page that asked for the code. */
  readonly factorPage: ReactNode;
  withTyped(code: string): Promise<Objection | undefined>;
  withLinked(code: string): Promise<unknown>;
  dismissFailure(): void;
}

export function useLogIn(booth: Booth, onStarted: (view: BoothView) => void): LogIn {
  const { manifest } = useElection();
  const [failure, setFailure] = useState<Failure>();
  const [asked, setAsked] = useState<{ code: string; cause: Failure['cause'] }>();

  async function logIn(
    code: string,
    objections: typeof OBJECTIONS,
    answer?: FactorAnswer,
  ): Promise<Objection | undefined> {
    // A browser that has signed on already, as after a reload, is not asked again.
    const given = answer ?? (manifest.secondFactor === 'sign-on' ? { kind: 'sign-on' } : undefined);
    const view = await booth.start(castingOf(manifest), manifest.id, code, deviceStorage, given);
    if (!isFailure(view)) onStarted(view);
    else if (FACTOR_CAUSES.includes(view.cause)) setAsked({ code, cause: view.cause });
    else if (objections[view.cause]) return objections[view.cause];
    else {
      setAsked(undefined);
      setFailure(view);
    }
    return undefined;
  }

  const FactorPage = manifest.secondFactor === 'sign-on' ? SignOnPage : BirthDatePage;
  return {
    failure,
    factorPage: asked && <FactorPage cause={asked.cause} onAnswer={(answer) => logIn(asked.code, {}, answer)} />,
    withTyped: (code) => logIn(code, OBJECTIONS),
    withLinked: (code) => logIn(code, {}),
    dismissFailure: () => setFailure(undefined),
  };
}
