/** A model-made translation. */
import type en from '../en/common.ts';

export default {
  skip: 'Vai al contenuto',
  language: 'Lingua',
  problem: 'C’è un problema',
  error: 'Errore:',
  about: 'Come funziona Tabella',
  motto: 'Un voto che nessuno deve accettare sulla fiducia.',
} satisfies typeof en;
