import { frodo2016 } from './frodo-2016.ts';
import { kyber2017 } from './kyber-2017.ts';
import { elGamalP256, mlKem768, rsa3072 } from './libraries.ts';
import { lizard } from './lizard.ts';
import { lp10 } from './lp10.ts';
import { lp11 } from './lp11.ts';
import { lpr10 } from './lpr10.ts';
import type { SchemeName } from './names.ts';
import { newhope } from './newhope.ts';
import { ntruIeee07 } from './ntru-ieee07.ts';
import { ntru } from './ntru.ts';
import { regev } from './regev.ts';
import { ringLizard } from './ring-lizard.ts';
import type { AsyncScheme, Scheme } from './scheme.ts';
import { tripWireLwe } from './trip-wire-lwe.ts';

export const SCHEMES: Record<SchemeName, Scheme | AsyncScheme> = {
  ntru,
  'ntru-ieee07': ntruIeee07,
  regev,
  lpr10,
  lp10,
  lp11,
  lizard,
  'ring-lizard': ringLizard,
  'kyber-2017': kyber2017,
  'frodo-2016': frodo2016,
  newhope,
  'trip-wire-lwe': tripWireLwe,
  'rsa-3072': rsa3072,
  'elgamal-p256': elGamalP256,
  'ml-kem-768': mlKem768,
};
