/** A model-made translation. */
import type en from '../en/common.ts';

export default {
  skip: 'Aller au contenu',
  language: 'Langue',
  problem: 'Il y a un problème',
  error: 'Erreur :',
  about: 'Comment fonctionne Tabella',
  motto: 'Un vote que personne n’a à croire sur parole.',
} satisfies typeof en;
