import type { Verification } from '@tabella/shared/verify/report';

/** The report on a record that could not even be opened. */
export function unreadRecord(message: string): Verification {
  return {
    ok: false,
    fingerprint: null,
    ballots: 0,
    superseded: 0,
    cards: { live: 0, revoked: 0, void: 0 },
    failures: [{ check: 'record', party: null, message }],
    blamed: [],
    warnings: [],
    notes: [],
    remarks: [],
    result: null,
    risks: [],
  };
}
