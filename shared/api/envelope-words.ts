import type { EnvelopeStatus } from './envelopes.ts';

/** Why an envelope is not taken. Each follows the voter's name. */
export const ENVELOPE_BARS: Record<EnvelopeStatus, string | undefined> = {
  'not-voted': undefined,
  marked: undefined,
  voted: 'has voted online (or their proxy has)',
  checked: 'has had an envelope checked already',
  waiting: 'has had an envelope checked already, which waits for the registrar’s operator',
  'struck-off': 'was struck off the roll',
  'no-card': 'never got a card',
};
