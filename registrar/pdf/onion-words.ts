/** What a card says in place of the procedure with return codes. The translations are model-made. */
import type { Manifest } from '@tabella/shared/election/manifest';
import { methodOf } from '@tabella/shared/election/suite';
import { cardWordsIn, type CardWords } from './card-words.ts';

const ENGLISH = {
  steps: [
    'Open the address above and type your start code, or scan its QR code. The page must show the fingerprint printed here. Make your choices. The screen then shows a tracker: note it.',
    'Now either cast that ballot, or first audit it on a second device, at the address for checking, as often as you like. That must show the same tracker, your choices, this fingerprint and the card number.',
    'Cast your ballot. Your vote is cast when the screen shows a receipt with the tracker that you noted.',
    'On the second device, look that tracker up. If it is not there with your card number, or if any check differs, tell the organisers.',
  ],
  warnings: [
    'Keep this card secret: whoever has its start code can vote in your place.',
    'This card votes once. Never type its start code on the page for checking.',
    'If the screen tells you to do something else, follow this card.',
    'Destroy this card after voting.',
  ],
  checkAddress: 'Where to check',
  cardId: 'Card number',
  cardIdHint: 'When you check a ballot, the second device must show this number.',
};

export type OnionWords = Readonly<typeof ENGLISH>;

const GERMAN: OnionWords = {
  steps: [
    'Öffnen Sie die Adresse oben und geben Sie Ihren Startcode ein, oder scannen Sie seinen QR-Code. Die Seite muss den hier gedruckten Fingerabdruck zeigen. Treffen Sie Ihre Auswahl. Dann erscheint ein Tracker: Notieren Sie ihn.',
    'Geben Sie diesen Stimmzettel ab, oder prüfen Sie ihn zuerst auf einem zweiten Gerät unter der Prüfadresse, so oft Sie möchten. Es muss denselben Tracker, Ihre Auswahl, diesen Fingerabdruck und die Kartennummer zeigen.',
    'Geben Sie Ihren Stimmzettel ab. Ihre Stimme zählt, wenn eine Quittung mit dem notierten Tracker erscheint.',
    'Suchen Sie diesen Tracker auf dem zweiten Gerät. Steht er dort nicht mit Ihrer Kartennummer oder weicht etwas ab, melden Sie es der Wahlleitung.',
  ],
  warnings: [
    'Halten Sie diese Karte geheim: Wer ihren Startcode kennt, kann an Ihrer Stelle abstimmen.',
    'Diese Karte stimmt einmal ab. Geben Sie den Startcode nie auf der Prüfseite ein.',
    'Verlangt der Bildschirm etwas anderes, halten Sie sich an diese Karte.',
    'Vernichten Sie diese Karte nach der Stimmabgabe.',
  ],
  checkAddress: 'Prüfadresse',
  cardId: 'Kartennummer',
  cardIdHint: 'Wenn Sie Ihren Stimmzettel prüfen, muss das zweite Gerät diese Nummer zeigen.',
};

const FRENCH: OnionWords = {
  steps: [
    'Ouvrez l’adresse ci-dessus et saisissez votre code de départ, ou scannez son code QR. La page doit afficher l’empreinte imprimée ici. Faites vos choix. L’écran affiche alors un numéro de suivi : notez-le.',
    'Déposez ce bulletin, ou contrôlez-le d’abord sur un second appareil, à l’adresse de contrôle, autant de fois que vous voulez. Il doit afficher le même numéro de suivi, vos choix, cette empreinte et le numéro de carte.',
    'Déposez votre bulletin. Votre vote est déposé quand l’écran affiche un reçu avec le numéro de suivi noté.',
    'Cherchez ce numéro de suivi sur le second appareil. S’il n’y est pas avec votre numéro de carte, ou si un contrôle diffère, prévenez les organisateurs.',
  ],
  warnings: [
    'Gardez cette carte secrète : quiconque connaît son code de départ peut voter à votre place.',
    'Cette carte ne vote qu’une fois. Ne saisissez jamais son code de départ sur la page de contrôle.',
    'Si l’écran vous demande autre chose, suivez cette carte.',
    'Détruisez cette carte après avoir voté.',
  ],
  checkAddress: 'Adresse de contrôle',
  cardId: 'Numéro de carte',
  cardIdHint: 'Si vous contrôlez votre bulletin, le second appareil doit afficher ce numéro.',
};

const ITALIAN: OnionWords = {
  steps: [
    'Apra l’indirizzo qui sopra e digiti il codice di avvio, o ne scansioni il codice QR. La pagina deve mostrare l’impronta stampata qui. Faccia le sue scelte. Lo schermo mostra poi un codice di tracciamento: lo annoti.',
    'Depositi quella scheda, o prima la controlli su un secondo dispositivo, all’indirizzo di controllo, quante volte vuole. Deve mostrare lo stesso codice di tracciamento, le sue scelte, questa impronta e il numero della carta.',
    'Depositi la scheda. Il voto è depositato quando lo schermo mostra una ricevuta con il codice annotato.',
    'Cerchi quel codice sul secondo dispositivo. Se non c’è con il suo numero della carta, o se un controllo non corrisponde, avvisi gli organizzatori.',
  ],
  warnings: [
    'Tenga segreta questa carta: chi ne conosce il codice di avvio può votare al posto suo.',
    'Questa carta vota una sola volta. Non digiti mai il codice di avvio nella pagina di controllo.',
    'Se lo schermo le chiede altro, segua questa carta.',
    'Distrugga questa carta dopo il voto.',
  ],
  checkAddress: 'Indirizzo di controllo',
  cardId: 'Numero della carta',
  cardIdHint: 'Se controlla la sua scheda, il secondo dispositivo deve mostrare questo numero.',
};

const SPANISH: OnionWords = {
  steps: [
    'Abra la dirección de arriba y escriba su código de inicio, o escanee su código QR. La página debe mostrar la huella impresa aquí. Elija sus opciones. Después la pantalla muestra un localizador: anótelo.',
    'Deposite esa papeleta, o compruébela antes en un segundo dispositivo, en la dirección para comprobar, tantas veces como quiera. Debe mostrar el mismo localizador, sus opciones, esta huella y el número de tarjeta.',
    'Deposite su papeleta. Su voto queda depositado cuando la pantalla muestra un recibo con el localizador anotado.',
    'Busque ese localizador en el segundo dispositivo. Si no aparece con su número de tarjeta, o si algo no coincide, avise a la organización.',
  ],
  warnings: [
    'Mantenga esta tarjeta en secreto: quien tenga su código de inicio puede votar en su lugar.',
    'Esta tarjeta vota una sola vez. No escriba nunca su código de inicio en la página de comprobación.',
    'Si la pantalla le pide otra cosa, siga esta tarjeta.',
    'Destruya esta tarjeta después de votar.',
  ],
  checkAddress: 'Dónde comprobar',
  cardId: 'Número de tarjeta',
  cardIdHint: 'Si comprueba su papeleta, el segundo dispositivo debe mostrar este número.',
};

const ONION_WORDS: Readonly<Record<string, OnionWords>> = { de: GERMAN, fr: FRENCH, it: ITALIAN, es: SPANISH };

/** `locale` is as `cardWordsIn` gives it. */
export const onionWordsIn = (locale: string): OnionWords => ONION_WORDS[locale] ?? ENGLISH;

/** A card's words, with the procedure of its election's suite. */
export function wordsFor(manifest: Manifest, language: string): { locale: string; words: CardWords } {
  const { locale, words } = cardWordsIn(language, manifest.languages);
  return { locale, words: methodOf(manifest) === 'trip-wires' ? { ...words, ...onionWordsIn(locale) } : words };
}

/** The card prints it, since a cheating device's QR code could lead to a page that agrees with it. */
export function checkingAddress(job: {
  manifest: Manifest;
  votingUrl: string;
  locale: string;
}): [label: string, url: string][] {
  return methodOf(job.manifest) === 'trip-wires'
    ? [[onionWordsIn(job.locale).checkAddress, `${job.votingUrl}/check`]]
    : [];
}
