/** A model-made translation. */
import type en from '../en/voter-audit.ts';

export default {
  instead: {
    frame: { stages: { compare: 'Abgeben oder prüfen' } },
    start: {
      finished: 'Dieses Gerät speichert den Code nie. Mit ihm sehen Sie Ihre Quittung noch einmal.',
      noStorage:
        'Sie können abstimmen. Wenn Sie die Seite vor der Abgabe neu laden oder schliessen, müssen Sie aber neu auswählen.',
      steps: {
        choose:
          'Treffen Sie Ihre Auswahl und sehen Sie sie durch. Dieses Gerät verschlüsselt sie und zeigt einen Tracker.',
        compare:
          'Wenn Sie möchten, prüfen Sie den Stimmzettel auf einem zweiten Gerät. Es zeigt, was wirklich verschlüsselt wurde.',
        confirm: 'Geben Sie Ihre Stimme ab. Eine Karte stimmt einmal.',
        finish: 'Speichern Sie die Quittung und suchen Sie den Tracker auf dem zweiten Gerät.',
      },
    },
    writeIn: {
      hint: 'Der Name wird so veröffentlicht, wie Sie ihn eingeben: mit dem übrigen Stimmzettel, aber ohne Ihren eigenen Namen.',
    },
    review: {
      final: 'Als Nächstes verschlüsselt dieses Gerät Ihren Stimmzettel. Gesendet wird er erst, wenn Sie ihn abgeben.',
      send: 'Stimmzettel verschlüsseln',
    },
    waiting: { finishing: 'Ihre Quittung wird geholt…' },
    receipt: {
      destroy:
        'Sie kann nicht noch einmal stimmen. Beenden Sie zuerst eine allfällige Prüfung auf dem zweiten Gerät. Schliessen Sie danach diese Seite.',
    },
    practice: { end: 'Bei der echten Stimmabgabe folgen diese Schritte. Halten Sie Ihre Karte bereit.' },
    closed: { voted: 'Wenn Sie abgestimmt haben, können Sie Ihre Quittung weiterhin ansehen.' },
    another: {
      only: 'Er ist vielleicht schon angekommen, deshalb sendet dieser Browser keinen anderen. Prüfen Sie seine Auswahl.',
      takeUp: 'Diesen Stimmzettel abgeben',
      unwanted:
        'Geben Sie Ihren Startcode auf einem anderen Gerät ein. Ist dieser Stimmzettel nicht angekommen, können Sie dort abstimmen. Sonst ist er abgegeben und lässt sich nicht ändern.',
    },
    standing: {
      confirming: {
        text: 'Sie wissen es erst, wenn Sie Ihre Quittung sehen. Ein neuer Versuch ist unbedenklich: Ihre Stimme zählt nie doppelt.',
      },
      finishing: {
        text: 'Sicher wissen Sie es erst, wenn Sie Ihre Quittung sehen. Ein neuer Versuch ist unbedenklich.',
      },
    },
    failure: {
      unavailable: {
        text: 'Der Server ist ausgelastet, oder eine Prüfstelle hat nicht geantwortet. Versuchen Sie es gleich noch einmal. Hält das an, melden Sie es der Wahlleitung.',
      },
    },
  },
  waiting: { encrypting: 'Ihr Stimmzettel wird verschlüsselt…', checking: 'Wird geprüft…' },
  tracker: {
    title: 'Stimmzettel abgeben oder prüfen',
    intro: 'Ihr Stimmzettel ist verschlüsselt. Dieser Tracker steht für ihn und zeigt Ihre Auswahl nicht.',
    note: 'Um dieses Gerät zu kontrollieren, scannen Sie *zuerst* den Code mit einem zweiten oder notieren Sie den Tracker.',
    qr: 'QR-Code des Trackers',
    castTitle: 'Abgeben',
    castText: 'Sendet diesen Stimmzettel. Danach können Sie Ihre Stimme nicht mehr ändern.',
    auditTitle: 'Prüfen',
    auditText:
      'Das zweite Gerät zeigt, was wirklich in diesem Stimmzettel steht. Zum Abgeben erhalten Sie danach einen neuen.',
    audit: 'Diesen Stimmzettel prüfen',
  },
  audit: {
    title: 'Auf dem zweiten Gerät prüfen',
    intro: 'Dieser Stimmzettel wird nie abgegeben. Scannen Sie den Code mit einem zweiten Gerät.',
    qr: 'QR-Code des Prüflinks',
    secretTitle: 'Zeigen Sie diesen Code niemandem',
    secret: 'Er enthält Ihre Auswahl. Sie können mit einer beliebigen Auswahl prüfen und sie danach ändern.',
    compareTitle: 'Das zweite Gerät muss zeigen',
    tracker: 'den Tracker, den Sie vorher gescannt oder notiert haben,',
    choices: 'Ihre Auswahl,',
    card: 'die Kartennummer und den Fingerabdruck, die auf Ihrer Karte stehen.',
    wrong:
      'Weicht etwas ab, stimmen Sie nicht auf diesem Gerät ab. Nehmen Sie ein anderes und melden Sie es der Wahlleitung.',
    noCamera: 'Keine Kamera? Nutzen Sie den Link',
    link: 'Prüflink',
    linkHint: 'Öffnen Sie ihn auf dem zweiten Gerät.',
    again: 'Neuen Stimmzettel verschlüsseln',
    change: 'Auswahl ändern',
  },
  spent: {
    title: 'Dieser Stimmzettel gilt nicht mehr',
    text: 'Er wurde in einem anderen Tab geprüft oder geändert. Sehen Sie Ihre Auswahl durch, um einen neuen zu erhalten.',
  },
  lookUp: {
    title: 'Auf einem zweiten Gerät kontrollieren',
    text: 'Suchen Sie dort den Tracker. Haben Sie ihn vor der Abgabe gescannt, wartet jene Seite noch. Sonst scannen Sie ihn jetzt.',
  },
  check: {
    title: 'Einen Stimmzettel prüfen',
    intro:
      'Nutzen Sie diese Seite auf einem anderen Gerät als dem, auf dem Sie abstimmen. Geben Sie hier nie Ihren Startcode ein.',
    label: 'Tracker oder Prüflink',
    hint: 'Scannen Sie den QR-Code auf Ihrem Abstimmungsgerät, oder geben Sie ein, was es anzeigt.',
    submit: 'Prüfen',
    neither: 'Das ist weder ein Tracker mit 64 Zeichen noch ein Prüflink.',
    another: 'Einen anderen Stimmzettel prüfen',
    cardNumber: 'Kartennummer',
    compareCard: 'Kartennummer und Fingerabdruck müssen beide mit Ihrer Karte übereinstimmen.',
    notedTitle: 'Tracker vorgemerkt',
    noted:
      'Entscheiden Sie jetzt auf Ihrem Abstimmungsgerät. Wenn Sie prüfen, scannen Sie den nächsten Code. Wenn Sie abgeben, suchen Sie den Tracker danach hier.',
    lookUp: 'Am Anschlagbrett suchen',
    foundTitle: 'Der Stimmzettel steht am Anschlagbrett',
    found: 'Jede Prüfstelle hat das Anschlagbrett mit diesem Stimmzettel unterschrieben: {{names}}.',
    absentTitle: 'Dieser Tracker steht nicht am Anschlagbrett',
    absent:
      'Ein geprüfter Stimmzettel steht dort nie. Haben Sie diesen abgegeben, öffnen Sie auf diesem Gerät die Abstimmungsseite, sehen Sie mit Ihrem Startcode nach, ob Ihre Karte gestimmt hat, und melden Sie es der Wahlleitung.',
    unsignedTitle: 'Die Prüfung konnte nicht beendet werden',
    unsigned:
      'Die Verbindung ist abgebrochen, oder eine Prüfstelle hat noch nicht unterschrieben. Versuchen Sie es gleich noch einmal. Hält das an, melden Sie es der Wahlleitung.',
    auditTitle: 'Inhalt des geprüften Stimmzettels',
    whoseTitle: 'Haben Sie diesen Tracker gescannt?',
    whose:
      'Es ist der letzte, den dieses Gerät gesehen hat. Er kann von einer anderen Person stammen oder von einem früheren Stimmzettel von Ihnen.',
    mine: 'Ja, direkt vor dieser Prüfung',
    notMine: 'Nein, für diesen Stimmzettel habe ich keinen gescannt',
    sameTitle: 'Das ist der Tracker, den Sie vorher gescannt haben',
    same: 'Vergleichen Sie jetzt die Auswahl, die Kartennummer und den Fingerabdruck.',
    differsTitle: 'Das ist nicht der Tracker, den Sie vorher gescannt haben',
    differs:
      'Haben Sie ihn für genau diesen Stimmzettel gescannt, betrügt Ihr Abstimmungsgerät. Stimmen Sie dort nicht ab und melden Sie es der Wahlleitung.',
    compareTitle: 'Vergleichen Sie den Tracker',
    compare:
      'Es muss der sein, den Ihr Abstimmungsgerät zeigte, bevor Sie sich fürs Prüfen entschieden. Sonst beweist diese Prüfung nichts.',
    invalid: 'Diese Stimme würde als ungültig gezählt. Stimmen Sie auf jenem Gerät nicht ab.',
    rightTitle: 'Wenn alles stimmt',
    right:
      'Kehren Sie zu Ihrem Abstimmungsgerät zurück. Ihre Stimme ist noch *nicht* abgegeben: Ein geprüfter Stimmzettel zählt nie.',
    wrongTitle: 'Wenn etwas abweicht',
    wrong:
      'Stimmen Sie auf jenem Gerät nicht ab. Ihre Karte gilt weiterhin auf einem anderen. Melden Sie es der Wahlleitung.',
    failedTitle: 'Die Prüfung ist fehlgeschlagen',
    failed:
      'Der Code ist unvollständig oder passt nicht zu dieser Wahl, oder die Antwort des Servers ist falsch. Scannen Sie ihn noch einmal. Schlägt es wieder fehl, melden Sie es der Wahlleitung.',
  },
} satisfies typeof en;
