/** Apart from the faults themselves, so that the command can list them without loading their code. */
export const FAULT_NAMES = [
  'guardian-down',
  'bad-shuffle',
  'bad-decryption',
  'bad-codes',
  'cheating-device',
  'dropped-ballot',
  'forked-board',
  'extra-ballot',
  'early-close',
  'swapped-votes',
  'replayed-ballot',
  'dropped-last-ballot',
  'late-ballot',
  'second-box',
  'false-guardians',
  'borrowed-code',
  'forged-weight',
  'bit-of-2',
] as const;
export type FaultName = (typeof FAULT_NAMES)[number];
