/** The fixed words on ballots and cards. The translations are model-made. */
const ENGLISH = {
  yes: 'Yes',
  no: 'No',
  blank: 'Blank',
  'write-in': 'Write-in',
  list: 'List',
  'no-list': 'No list',
  candidates: 'Candidates',
  rank: 'Rank',
  vote: 'vote',
  point: 'point',
  points: 'points',
};

export type Words = Readonly<typeof ENGLISH>;

export const WORDS: Readonly<Record<string, Words>> = {
  en: ENGLISH,
  de: {
    yes: 'Ja',
    no: 'Nein',
    blank: 'Leer',
    'write-in': 'Anderer Name',
    list: 'Liste',
    'no-list': 'Keine Liste',
    candidates: 'Kandidierende',
    rank: 'Rang',
    vote: 'Stimme',
    point: 'Punkt',
    points: 'Punkte',
  },
  fr: {
    yes: 'Oui',
    no: 'Non',
    blank: 'Blanc',
    'write-in': 'Autre nom',
    list: 'Liste',
    'no-list': 'Aucune liste',
    candidates: 'Candidatures',
    rank: 'Rang',
    vote: 'voix',
    point: 'point',
    points: 'points',
  },
  it: {
    yes: 'Sì',
    no: 'No',
    blank: 'In bianco',
    'write-in': 'Altro nome',
    list: 'Lista',
    'no-list': 'Nessuna lista',
    candidates: 'Candidature',
    rank: 'Posizione',
    vote: 'voto',
    point: 'punto',
    points: 'punti',
  },
  es: {
    yes: 'Sí',
    no: 'No',
    blank: 'En blanco',
    'write-in': 'Otro nombre',
    list: 'Lista',
    'no-list': 'Ninguna lista',
    candidates: 'Candidaturas',
    rank: 'Puesto',
    vote: 'voto',
    point: 'punto',
    points: 'puntos',
  },
};

/** The words in the wanted language ("de-CH" counts as "de"), else in one of the election's, else in English. */
export function wordsIn(language: string, languages: readonly string[] = []): Words {
  const known = [language, ...languages].map((tag) => tag.replace(/-.*/, '')).find((tag) => Object.hasOwn(WORDS, tag));
  return WORDS[known ?? 'en'] ?? ENGLISH;
}
