/** Tests that need something missing are skipped, except where TABELLA_NO_SKIPS makes that an error. */
export function available(name, found) {
  if (!found && process.env.TABELLA_NO_SKIPS) throw new Error(`${name} is missing, and TABELLA_NO_SKIPS is set.`);
  return Boolean(found);
}
