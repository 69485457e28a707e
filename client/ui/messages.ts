/** The words of the common components. The translations are model-made. */
import { translations } from './i18n.ts';

export const useCommonT = translations({
  en: {
    skip: 'Skip to main content',
    language: 'Language',
    problem: 'There is a problem',
    error: 'Error:',
    about: 'How Tabella works',
    motto: 'Voting that nobody has to take on trust.',
  },
  de: {
    skip: 'Zum Inhalt springen',
    language: 'Sprache',
    problem: 'Es gibt ein Problem',
    error: 'Fehler:',
    about: 'So funktioniert Tabella',
    motto: 'Wahlen, denen niemand blind vertrauen muss.',
  },
  fr: {
    skip: 'Aller au contenu',
    language: 'Langue',
    problem: 'Il y a un problème',
    error: 'Erreur :',
    about: 'Comment fonctionne Tabella',
    motto: 'Un vote que personne n’a à croire sur parole.',
  },
  it: {
    skip: 'Vai al contenuto',
    language: 'Lingua',
    problem: 'C’è un problema',
    error: 'Errore:',
    about: 'Come funziona Tabella',
    motto: 'Un voto che nessuno deve accettare sulla fiducia.',
  },
  es: {
    skip: 'Saltar al contenido',
    language: 'Idioma',
    problem: 'Hay un problema',
    error: 'Error:',
    about: 'Cómo funciona Tabella',
    motto: 'Votaciones en las que nadie tiene que confiar a ciegas.',
  },
});
