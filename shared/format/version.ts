/**
 * This folder holds the forms of what is signed and stored. A released version never changes, has no defaults, and
 * spells out its limits, so that nothing that people edit can make a stored record invalid.
 */
import * as z from 'zod';

export const FormatVersion = z.literal([1, 2], 'This program reads versions 1 and 2 only');
export type FormatVersion = z.infer<typeof FormatVersion>;

/** New elections get this version. An election keeps its own to the end. */
export const CURRENT_VERSION = 2;
