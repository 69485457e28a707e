/** A model-made translation. */
import type en from '../en/card-audit.ts';

export default {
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
} satisfies typeof en;
