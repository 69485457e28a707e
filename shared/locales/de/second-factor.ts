/** A model-made translation. */
import type en from '../en/second-factor.ts';

export default {
  next: 'Weiter',
  date: {
    title: 'Wann sind Sie geboren?',
    why: 'Diese Wahl fragt danach, damit eine verlorene Karte anderen wenig nützt. Das Datum selbst verlässt dieses Gerät nicht.',
    legend: 'Geburtsdatum',
    hint: 'Zum Beispiel 27 3 1985',
    day: 'Tag',
    month: 'Monat',
    year: 'Jahr',
    invalid: 'Geben Sie ein gültiges Datum ein, das Jahr mit vier Ziffern.',
    wrong:
      'Die Wahlleitung hat für diese Karte ein anderes Datum. Wenn Ihre Eingabe stimmt, fragen Sie dort nach. Nach {{most}} falschen Daten wird die Karte blockiert.',
  },
  blocked: {
    title: 'Diese Karte ist blockiert',
    text: 'Es wurde zu oft ein falsches Geburtsdatum eingegeben. Bitten Sie die Wahlleitung um eine neue Karte, und melden Sie es, wenn Sie das nicht waren.',
  },
  signOn: {
    title: 'Melden Sie sich bei Ihrer Organisation an',
    why: 'Diese Wahl verlangt das, damit eine verlorene Karte niemand anderem nützt. Ihre Organisation sieht, dass Sie sich anmelden, aber nie, wie Sie abstimmen.',
    go: 'Anmelden (neuer Tab)',
    stay: 'Lassen Sie diesen Tab offen. Nach der Anmeldung geht es hier von selbst weiter.',
    done: 'Ich habe mich angemeldet',
    missing: 'Sie sind noch nicht angemeldet. Melden Sie sich zuerst an.',
    wrong:
      'Diese Karte gehört nicht der Person, die sich angemeldet hat. Melden Sie sich mit Ihrem eigenen Konto an, oder fragen Sie die Wahlleitung.',
  },
  back: {
    doneTitle: 'Sie sind angemeldet',
    done: 'Schliessen Sie diesen Tab, und fahren Sie dort fort, wo Sie Ihren Startcode eingegeben haben.',
    failedTitle: 'Die Anmeldung hat nicht geklappt',
    failed:
      'Schliessen Sie diesen Tab, und versuchen Sie es dort erneut, wo Sie Ihren Startcode eingegeben haben. Klappt es weiterhin nicht, melden Sie es der Wahlleitung.',
    noClaim:
      'Ihre Organisation hat die Angabe nicht bestätigt, unter der die Wahlleitung Sie führt. Melden Sie es der Wahlleitung.',
    lost: 'Ist jener Tab geschlossen, beginnen Sie hier neu',
  },
} satisfies typeof en;
