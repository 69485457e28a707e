/** A list of onions goes on the board in parts, so that nobody has to hold it whole. */

/** No onion is longer than this, so no part is. */
export const MAX_PART_BYTES = 2 ** 22;

/** Every part but the last is full. */
export const onionsInAPart = (onionLength: number): number => Math.floor(MAX_PART_BYTES / onionLength);

export const partCount = (onions: number, onionLength: number): number =>
  Math.ceil(onions / onionsInAPart(onionLength));
