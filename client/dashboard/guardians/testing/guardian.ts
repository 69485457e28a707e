const THEN = '2030-01-01T10:00:00Z';

/** One who has made a key file, has left, and is not needed. */
export const invitedGuardian = (name, rest = {}) => ({
  id: name.toLowerCase(),
  name,
  email: `${name.toLowerCase()}@example.org`,
  party: null,
  invitedAt: THEN,
  invitedBy: 'Official One',
  linkCopiedBy: [],
  enrolledAt: THEN,
  fileProvenAt: THEN,
  here: false,
  lastVisitAt: THEN,
  awaitedFor: null,
  waiting: [],
  fault: null,
  mailedAt: THEN,
  mailFault: null,
  ...rest,
});
