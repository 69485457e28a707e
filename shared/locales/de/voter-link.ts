/** A model-made translation. */
import type en from '../en/voter-link.ts';

export default {
  instead: {
    frame: { sampleCards: 'Beispiellinks (neuer Tab)' },
    typed: {
      hint: 'Er hat {{length}} Buchstaben und Ziffern. Grossschreibung und Striche spielen keine Rolle.',
      character: 'Der Code hat nur Buchstaben und Ziffern.',
      check: 'Ein Zeichen ist falsch, oder zwei sind vertauscht.',
    },
    start: {
      empty: 'Geben Sie den Startcode ein.',
      busy: 'Ihr Stimmzettel wird geöffnet…',
      unknown: 'Dieser Startcode gehört nicht zu dieser Wahl.',
    },
    writeIn: { hint: 'Der Name wird so veröffentlicht, wie Sie ihn eingeben, aber nicht mit Ihrem Namen.' },
    review: { final: 'Nach der Abgabe können Sie Ihre Stimme nicht mehr ändern.', send: 'Stimme abgeben' },
    practice: {
      intro: 'Probieren Sie den echten Stimmzettel aus. Ihre Auswahl verlässt diese Seite nie.',
      end: 'In der echten Wahl geben Sie mit dem letzten Knopf Ihre Stimme ab und erhalten eine Quittung.',
    },
    notOpen: { keep: 'Kommen Sie dann auf demselben Weg zurück. Geben Sie Ihren Link nie weiter.' },
    closed: { uncast: 'Sie haben keine Stimme abgegeben.' },
    lostVotes: {
      noRecord: 'Gehen Sie nicht davon aus, dass Ihre Stimme abgegeben ist. Öffnen Sie Ihren Link noch einmal.',
    },
    randomness: {
      why: 'Seine Zufallszahlen sind fehlerhaft, daher bliebe Ihr Stimmzettel nicht geheim.',
      next: 'Verwenden Sie ein anderes Gerät und melden Sie es der Wahlleitung.',
    },
    standing: { finishing: { title: 'Laut dem Dienst haben Sie abgestimmt' } },
    failure: {
      unavailable: { text: 'Versuchen Sie es gleich noch einmal. Bleibt es so, melden Sie es der Wahlleitung.' },
      revoked: {
        title: 'Dieser Link gilt nicht mehr',
        text: 'Er wurde ersetzt oder gesperrt. Verwenden Sie den neuesten Link, den Sie erhalten haben. Eine abgegebene Stimme zählt weiter, bis Sie erneut abstimmen.',
      },
      untrusted: { title: 'Die Antwort des Servers ist falsch' },
      refused: { text: 'Verwenden Sie ein anderes Gerät und melden Sie es der Wahlleitung.' },
    },
    lostCard: 'Neuen Link anfordern',
    problem: { otherCard: 'Neu beginnen' },
  },
  entrance: {
    email: 'Öffnen Sie zum Abstimmen den persönlichen Link in Ihrer E-Mail.',
    letter: 'Haben Sie einen Brief erhalten, scannen Sie seinen QR-Code oder geben Sie hier den Startcode ein.',
    backTitle: 'Öffnen Sie Ihren Link noch einmal',
    back: 'Dieses Gerät speichert ihn nicht. Sie machen dort weiter, wo Sie aufgehört haben.',
    damagedTitle: 'Dieser Link ist unvollständig oder falsch',
    damaged: 'Öffnen Sie ihn noch einmal, oder kopieren Sie ihn ganz in das Feld unten.',
    ended: 'Haben Sie abgestimmt, zeigt der Tracker auf Quittung oder Mitteilung, ob Ihr Stimmzettel gezählt wurde.',
    finishedTitle: 'Ihre Stimme ist abgegeben',
    finished: 'Um Ihre Quittung zu sehen, öffnen Sie Ihren Link noch einmal. Dieses Gerät speichert ihn nicht.',
  },
  again: {
    uncast: 'Ihre neue Stimme ist noch *nicht* abgegeben. Ihre frühere Stimme zählt weiter.',
    replaces: 'Diese Stimme ersetzt Ihre frühere.',
    until: 'Sie können bis {{date}} erneut abstimmen. Nur Ihre letzte Stimme zählt.',
    button: 'Erneut abstimmen',
    keep: 'Frühere Stimme behalten',
    none: 'Sie können nicht erneut abstimmen. Diese Stimme ist endgültig.',
  },
  voted: {
    title: 'Sie haben abgestimmt',
    at: 'Ihre Stimme wurde am {{date}} abgegeben.',
    overtakenTitle: 'Inzwischen wurde eine andere Stimme von Ihnen abgegeben',
    overtaken: 'Sie kam aus einem anderen Tab oder Gerät. Diese Stimme zählt, nicht die Auswahl auf dieser Seite.',
    notYou: 'Haben Sie nicht selbst abgestimmt, melden Sie es sofort der Wahlleitung.',
    lateTitle: 'Ihre neue Stimme kam zu spät',
    late: 'Ihre frühere Stimme zählt.',
  },
  earlier: {
    title: 'Mit diesem Link wurde noch nicht abgestimmt',
    text: 'Laut dem Dienst haben Sie mit einem früheren Link abgestimmt, und diese Stimme zählt. In der E-Mail zu jener Stimme stehen dieselben zwei Nummern:',
    wrong: 'Falls nicht, oder falls Sie mit diesem Link abgestimmt haben, melden Sie es sofort der Wahlleitung.',
  },
  unsent: {
    title: 'Ihr Stimmzettel ist nicht angekommen',
    text: 'Dieser Browser wurde beim Senden unterbrochen. Er hat den verschlüsselten Stimmzettel noch, mit der Auswahl, die Sie geprüft haben.',
    send: 'Noch einmal senden',
    choose: 'Neu auswählen',
  },
  offer: {
    title: 'Stimme auf einem zweiten Gerät prüfen (freiwillig)',
    text: 'Scannen Sie diesen Code mit einem anderen Gerät, um zu sehen, was Ihr Stimmzettel enthält. Der Code zeigt Ihre Stimme allen, behalten Sie ihn also für sich. Er verschwindet, wenn Sie diese Seite schliessen.',
    qr: 'QR-Code für das zweite Gerät',
    close: 'Schliessen Sie diese Seite, wenn Sie fertig sind.',
  },
  check: {
    how: 'Gleich nach der Stimmabgabe bietet Ihre Quittung einen QR-Code an. Scannen Sie ihn mit diesem Gerät.',
    title: 'Was Ihr Stimmzettel enthält',
    compareTitle: 'Ist es Ihr Stimmzettel?',
    compare:
      'Diese beiden Angaben müssen gleich sein wie in der letzten E-Mail zu Ihrer Stimme. Haben Sie einen Brief erhalten, vergleichen Sie die Kartennummer darauf.',
    wrong: 'Melden Sie es der Wahlleitung. Stimmen Sie wenn möglich auf einem anderen Gerät erneut ab.',
    history:
      'Der Verlauf dieses Browsers kann den Code behalten, der Ihre Stimme zeigt. Löschen Sie diese Seite auf einem geteilten Gerät daraus.',
    replacedTitle: 'Ein späterer Stimmzettel hat diesen ersetzt',
    replaced:
      'Nur der spätere zählt, und dieser Code kann ihn nicht zeigen. Haben Sie selbst erneut abgestimmt, ist alles in Ordnung.',
    notYou: 'Falls nicht',
    failed:
      'Der Code ist unvollständig, oder kein Stimmzettel am Anschlagbrett passt dazu. Scannen Sie ihn noch einmal.',
    stillFails: 'Wenn es wieder fehlschlägt',
  },
} satisfies typeof en;
