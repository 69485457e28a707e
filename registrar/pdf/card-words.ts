/** The fixed words on a printed card. They use the voting screens' terms. The translations are model-made. */
import type { Manifest } from '@tabella/shared/election/manifest';

const ENGLISH = {
  card: 'Voting card',
  sample: 'SAMPLE',
  sampleNote: 'This card is for a demonstration. Anyone may use it.',
  personal: 'Personal',
  voterId: 'Voter',
  address: 'Where to vote',
  opens: 'Voting opens',
  closes: 'Voting closes',
  fingerprint: 'Election fingerprint',
  alsoNeeded: 'You also need',
  secondFactor: {
    'birth-date': 'Your date of birth, after the start code',
    'sign-on': 'Your account at your organisation, to sign in after the start code',
  },
  howTo: 'How to vote',
  steps: [
    'Open the address above and type your start code, or scan its QR code. The page must show the fingerprint printed here. Make your choices and send them.',
    'Compare the return codes on the screen with this card, blanks too. If one differs or is missing, stop and tell the organisers.',
    'Only if they all match, type your confirmation code. That casts your vote.',
    'Compare the finalisation code on the screen with this card. If it matches, your vote is cast. If not, tell the organisers.',
  ],
  important: 'Important',
  warnings: [
    'Never type a return code or the finalisation code, whoever asks.',
    'Keep this card secret: whoever has its codes can vote in your place.',
    'If the screen tells you to do something else, follow this card.',
    'Destroy this card after voting.',
  ],
  writeIn: 'A return code shows that you wrote in a name. It does not cover the name itself.',
  startCode: 'Start code',
  startHint: 'Type it, or scan the QR code.',
  returnCodes: 'Return codes',
  expectOne: 'The screen must show exactly 1 code. Compare it. Never type it.',
  expectMany: 'The screen must show exactly {count} codes, blanks included. Compare them. Never type them.',
  oneCode: '1 code',
  manyCodes: '{count} codes',
  confirmationCode: 'Confirmation code',
  confirmationHint: 'Type it only if every return code matches.',
  finalisationCode: 'Finalisation code',
  finalisationHint: 'Compare it. Never type it.',
  continued: 'continued',
  cardNumber: 'Card',
  page: 'Page {page} of {pages}',
  emptyPage: 'This page is empty on purpose.',
  unprintable: '□ stands for a character that this card cannot print.',
};

export type CardWords = Readonly<typeof ENGLISH>;

const GERMAN: CardWords = {
  card: 'Stimmkarte',
  sample: 'MUSTER',
  sampleNote: 'Diese Karte dient einer Vorführung. Alle dürfen sie verwenden.',
  personal: 'Persönlich',
  voterId: 'Nummer',
  address: 'Hier stimmen Sie ab',
  opens: 'Beginn',
  closes: 'Ende',
  fingerprint: 'Fingerabdruck der Wahl',
  alsoNeeded: 'Sie brauchen ausserdem',
  secondFactor: {
    'birth-date': 'Ihr Geburtsdatum, nach dem Startcode',
    'sign-on': 'Ihr Konto bei Ihrer Organisation, zur Anmeldung nach dem Startcode',
  },
  howTo: 'So stimmen Sie ab',
  steps: [
    'Öffnen Sie die Adresse oben und geben Sie Ihren Startcode ein, oder scannen Sie seinen QR-Code. Die Seite muss den hier gedruckten Fingerabdruck zeigen. Treffen und senden Sie Ihre Auswahl.',
    'Vergleichen Sie die Prüfcodes auf dem Bildschirm mit dieser Karte, auch die für Leeres. Weicht einer ab oder fehlt einer, brechen Sie ab und melden Sie es der Wahlleitung.',
    'Geben Sie Ihren Bestätigungscode nur ein, wenn alle übereinstimmen. Damit geben Sie Ihre Stimme ab.',
    'Vergleichen Sie den Finalisierungscode auf dem Bildschirm mit dieser Karte. Stimmt er, ist Ihre Stimme abgegeben. Wenn nicht, melden Sie es der Wahlleitung.',
  ],
  important: 'Wichtig',
  warnings: [
    'Geben Sie nie einen Prüfcode oder den Finalisierungscode ein, egal wer danach fragt.',
    'Halten Sie diese Karte geheim: Wer ihre Codes kennt, kann an Ihrer Stelle abstimmen.',
    'Verlangt der Bildschirm etwas anderes, halten Sie sich an diese Karte.',
    'Vernichten Sie diese Karte nach der Stimmabgabe.',
  ],
  writeIn: 'Ein Prüfcode zeigt, dass Sie einen Namen eingetragen haben. Den Namen selbst deckt er nicht ab.',
  startCode: 'Startcode',
  startHint: 'Geben Sie ihn ein, oder scannen Sie den QR-Code.',
  returnCodes: 'Prüfcodes',
  expectOne: 'Der Bildschirm muss genau 1 Code zeigen. Nur vergleichen, nie eingeben.',
  expectMany: 'Der Bildschirm muss genau {count} Codes zeigen, auch für Leeres. Nur vergleichen, nie eingeben.',
  oneCode: '1 Code',
  manyCodes: '{count} Codes',
  confirmationCode: 'Bestätigungscode',
  confirmationHint: 'Nur eingeben, wenn jeder Prüfcode stimmt.',
  finalisationCode: 'Finalisierungscode',
  finalisationHint: 'Nur vergleichen, nie eingeben.',
  continued: 'Fortsetzung',
  cardNumber: 'Karte',
  page: 'Seite {page} von {pages}',
  emptyPage: 'Diese Seite ist absichtlich leer.',
  unprintable: '□ steht für ein Zeichen, das diese Karte nicht drucken kann.',
};

const FRENCH: CardWords = {
  card: 'Carte de vote',
  sample: 'SPÉCIMEN',
  sampleNote: 'Cette carte sert à une démonstration. Tout le monde peut l’utiliser.',
  personal: 'Personnel',
  voterId: 'Numéro',
  address: 'Où voter',
  opens: 'Ouverture du vote',
  closes: 'Clôture du vote',
  fingerprint: 'Empreinte du scrutin',
  alsoNeeded: 'Il vous faut aussi',
  secondFactor: {
    'birth-date': 'Votre date de naissance, après le code de départ',
    'sign-on': 'Votre compte auprès de votre organisation, après le code de départ',
  },
  howTo: 'Comment voter',
  steps: [
    'Ouvrez l’adresse ci-dessus et saisissez votre code de départ, ou scannez son code QR. La page doit afficher l’empreinte imprimée ici. Faites vos choix et envoyez-les.',
    'Comparez les codes de vérification à l’écran avec cette carte, y compris pour les blancs. Si un code diffère ou manque, arrêtez-vous et prévenez les organisateurs.',
    'Seulement s’ils correspondent tous, saisissez votre code de confirmation. Vous déposez ainsi votre vote.',
    'Comparez le code de finalisation à l’écran avec cette carte. S’il correspond, votre vote est déposé. Sinon, prévenez les organisateurs.',
  ],
  important: 'Important',
  warnings: [
    'Ne saisissez jamais un code de vérification ni le code de finalisation, même si on vous le demande.',
    'Gardez cette carte secrète\u00a0: ses codes permettent de voter à votre place.',
    'Si l’écran vous demande autre chose, suivez cette carte.',
    'Détruisez cette carte après avoir voté.',
  ],
  writeIn: 'Un code de vérification montre que vous avez inscrit un nom. Il ne couvre pas le nom lui-même.',
  startCode: 'Code de départ',
  startHint: 'Saisissez-le, ou scannez le code QR.',
  returnCodes: 'Codes de vérification',
  expectOne: 'L’écran doit afficher exactement 1 code. Comparez-le. Ne le saisissez jamais.',
  expectMany: 'L’écran doit afficher exactement {count} codes, blancs compris. Comparez-les. Ne les saisissez jamais.',
  oneCode: '1 code',
  manyCodes: '{count} codes',
  confirmationCode: 'Code de confirmation',
  confirmationHint: 'À saisir seulement si tous les codes de vérification correspondent.',
  finalisationCode: 'Code de finalisation',
  finalisationHint: 'Comparez-le. Ne le saisissez jamais.',
  continued: 'suite',
  cardNumber: 'Carte',
  page: 'Page {page} sur {pages}',
  emptyPage: 'Cette page est volontairement vide.',
  unprintable: '□ remplace un caractère que cette carte ne peut pas imprimer.',
};

const ITALIAN: CardWords = {
  card: 'Carta di voto',
  sample: 'FACSIMILE',
  sampleNote: 'Questa carta serve per una dimostrazione. Chiunque può usarla.',
  personal: 'Personale',
  voterId: 'Numero',
  address: 'Dove votare',
  opens: 'Apertura del voto',
  closes: 'Chiusura del voto',
  fingerprint: 'Impronta della votazione',
  alsoNeeded: 'Le serve anche',
  secondFactor: {
    'birth-date': 'La sua data di nascita, dopo il codice di avvio',
    'sign-on': 'Il suo account presso la sua organizzazione, dopo il codice di avvio',
  },
  howTo: 'Come votare',
  steps: [
    'Apra l’indirizzo qui sopra e inserisca il codice di avvio, oppure ne scansioni il codice QR. La pagina deve mostrare l’impronta stampata qui. Faccia le sue scelte e le invii.',
    'Confronti i codici di verifica sullo schermo con questa carta, anche per le scelte in bianco. Se uno è diverso o manca, si fermi e avvisi gli organizzatori.',
    'Solo se corrispondono tutti, inserisca il codice di conferma. Così esprime il suo voto.',
    'Confronti il codice di finalizzazione sullo schermo con questa carta. Se corrisponde, il suo voto è espresso. Altrimenti avvisi gli organizzatori.',
  ],
  important: 'Importante',
  warnings: [
    'Non inserisca mai un codice di verifica né il codice di finalizzazione, chiunque lo chieda.',
    'Tenga segreta questa carta: chi ne conosce i codici può votare al posto suo.',
    'Se lo schermo le chiede altro, segua questa carta.',
    'Distrugga questa carta dopo aver votato.',
  ],
  writeIn: 'Un codice di verifica mostra che ha aggiunto un nome. Non copre il nome stesso.',
  startCode: 'Codice di avvio',
  startHint: 'Lo inserisca, oppure scansioni il codice QR.',
  returnCodes: 'Codici di verifica',
  expectOne: 'Lo schermo deve mostrare esattamente 1 codice. Lo confronti. Non lo inserisca mai.',
  expectMany:
    'Lo schermo deve mostrare esattamente {count} codici, anche per le scelte in bianco. Li confronti. Non li inserisca mai.',
  oneCode: '1 codice',
  manyCodes: '{count} codici',
  confirmationCode: 'Codice di conferma',
  confirmationHint: 'Lo inserisca solo se tutti i codici di verifica corrispondono.',
  finalisationCode: 'Codice di finalizzazione',
  finalisationHint: 'Lo confronti. Non lo inserisca mai.',
  continued: 'continua',
  cardNumber: 'Carta',
  page: 'Pagina {page} di {pages}',
  emptyPage: 'Questa pagina è lasciata vuota di proposito.',
  unprintable: '□ sostituisce un carattere che questa carta non può stampare.',
};

const SPANISH: CardWords = {
  card: 'Tarjeta de voto',
  sample: 'MUESTRA',
  sampleNote: 'Esta tarjeta es para una demostración. Cualquiera puede usarla.',
  personal: 'Personal',
  voterId: 'Número',
  address: 'Dónde votar',
  opens: 'Inicio de la votación',
  closes: 'Cierre de la votación',
  fingerprint: 'Huella de la elección',
  alsoNeeded: 'También necesita',
  secondFactor: {
    'birth-date': 'Su fecha de nacimiento, tras el código de inicio',
    'sign-on': 'Su cuenta de su institución, para iniciar sesión tras el código de inicio',
  },
  howTo: 'Cómo votar',
  steps: [
    'Abra la dirección de arriba y escriba su código de inicio, o escanee su código QR. La página debe mostrar la huella impresa aquí. Elija sus opciones y envíelas.',
    'Compare los códigos de verificación de la pantalla con esta tarjeta, también los de las opciones en blanco. Si alguno es distinto o falta, deténgase y avise a la organización.',
    'Solo si todos coinciden, escriba su código de confirmación. Así emite su voto.',
    'Compare el código de finalización de la pantalla con esta tarjeta. Si coincide, su voto está emitido. Si no, avise a la organización.',
  ],
  important: 'Importante',
  warnings: [
    'No escriba nunca un código de verificación ni el código de finalización, lo pida quien lo pida.',
    'Guarde esta tarjeta en secreto: quien tenga sus códigos puede votar en su lugar.',
    'Si la pantalla le pide otra cosa, siga esta tarjeta.',
    'Destruya esta tarjeta después de votar.',
  ],
  writeIn: 'Un código de verificación muestra que ha añadido un nombre. No cubre el nombre en sí.',
  startCode: 'Código de inicio',
  startHint: 'Escríbalo, o escanee el código QR.',
  returnCodes: 'Códigos de verificación',
  expectOne: 'La pantalla debe mostrar exactamente 1 código. Compárelo. No lo escriba nunca.',
  expectMany:
    'La pantalla debe mostrar exactamente {count} códigos, incluidas las opciones en blanco. Compárelos. No los escriba nunca.',
  oneCode: '1 código',
  manyCodes: '{count} códigos',
  confirmationCode: 'Código de confirmación',
  confirmationHint: 'Escríbalo solo si todos los códigos de verificación coinciden.',
  finalisationCode: 'Código de finalización',
  finalisationHint: 'Compárelo. No lo escriba nunca.',
  continued: 'continuación',
  cardNumber: 'Tarjeta',
  page: 'Página {page} de {pages}',
  emptyPage: 'Esta página está en blanco a propósito.',
  unprintable: '□ sustituye a un carácter que esta tarjeta no puede imprimir.',
};

export const CARD_WORDS: Readonly<Record<string, CardWords>> = {
  en: ENGLISH,
  de: GERMAN,
  fr: FRENCH,
  it: ITALIAN,
  es: SPANISH,
};

/** The words in the wanted language ("de-CH" counts as "de"), else in one of the election's, else in English. */
export function cardWordsIn(language: string, languages: readonly string[]): { locale: string; words: CardWords } {
  const tags = [language, ...languages].map((tag) => tag.replace(/-.*/, ''));
  const known = tags.find((tag) => Object.hasOwn(CARD_WORDS, tag)) ?? 'en';
  return { locale: known === 'en' ? 'en-GB' : known, words: CARD_WORDS[known] ?? ENGLISH };
}

/** A card tells its voter to refuse whatever else a screen asks for, so it must name the second factor. */
export function secondFactorFacts({
  manifest,
  words,
}: {
  manifest: Manifest;
  words: CardWords;
}): [label: string, text: string][] {
  return manifest.secondFactor ? [[words.alsoNeeded, words.secondFactor[manifest.secondFactor]]] : [];
}

export function fill(text: string, values: Record<string, number>): string {
  return text.replace(/\{(\w+)\}/g, (_, name: string) => String(values[name]));
}
