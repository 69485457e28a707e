import type { Manifest } from '@tabella/shared/election/manifest';
import { castingOf, type ByCasting } from '@tabella/shared/format/schemes';
import { castOrAudit } from './cast-or-audit/scheme.ts';
import { link } from './link/scheme.ts';
import { returnCodes } from './return-codes/scheme.ts';
import type { CastingScheme } from './scheme.ts';

export const CASTINGS: ByCasting<CastingScheme> = {
  'return-codes': returnCodes,
  link,
  'cast-or-audit': castOrAudit,
};

export const castingSchemeOf = (manifest: Manifest): CastingScheme => CASTINGS[castingOf(manifest)];
