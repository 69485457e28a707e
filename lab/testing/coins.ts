import { utf8 } from '@tabella/shared/crypto/bytes';
import { fortuna } from '@tabella/shared/crypto/generator';
import { Coins } from '../toolbox/coins.ts';

export const seeded = (seed) => fortuna(utf8(seed)).random;
export const seededCoins = (seed) => new Coins(seeded(seed));

/** About zero. */
export const deviation = (values) => Math.sqrt(values.reduce((sum, value) => sum + value * value, 0) / values.length);
