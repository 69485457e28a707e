/** A model-made translation. */
import type en from '../en/common.ts';

export default {
  skip: 'Zum Inhalt springen',
  language: 'Sprache',
  problem: 'Es gibt ein Problem',
  error: 'Fehler:',
  about: 'So funktioniert Tabella',
  motto: 'Wahlen, denen niemand blind vertrauen muss.',
} satisfies typeof en;
