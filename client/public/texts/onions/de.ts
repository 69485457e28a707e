export const onions = {
  'entry.guardian-key': '{{author}} hat den Schlüssel der eigenen Schicht veröffentlicht.',
  'entry.auditor-keys':
    '{{author}} hat die eigenen Schlüssel veröffentlicht und sich auf die Stolperdrähte festgelegt.',
  'entry.backup-drill': '{{author}} hat bestätigt, dass sich die Sicherung der Schlüssel öffnen lässt.',
  'entry.cast': 'Ein verschlüsselter Stimmzettel wurde abgegeben.',
  'entry.trip-wires': '{{author}} hat Stolperdrähte in Stapel {{list}} gelegt.',
  'entry.mix': '{{author}} hat die eigene Schicht von Stapel {{list}} entfernt und ihn gemischt.',
  'entry.reveal': '{{author}} hat die Stolperdrähte und das eigene Mischen offengelegt.',
  'entry.release': '{{author}} hat keinen Fehler gefunden und den Schlüssel zu den Stimmen freigegeben.',
  'entry.alarm': '{{author}} hat {{subject}} beschuldigt. Das hat die Auszählung gestoppt.',
  'entry.overdue': 'Die Auszählung wartet schon zu lange auf {{subject}}.',
  'verify.layers': 'Die Stolperdrähte werden durch das Mischen verfolgt, und es wird neu gezählt…',
  'check.list-form': 'Kein Stapel ist gewachsen, und jeder ist sortiert und vollständig abgerechnet',
  'check.revealed-keys': 'Jede Prüfstelle hat die angekündigten Schlüssel offengelegt',
  'check.trip-wires': 'Jede Prüfstelle hat genau ihre Stolperdrähte hinzugefügt und keine Stimme',
  'check.explicit-mix': 'Das Mischen jeder Prüfstelle ergibt beim Wiederholen dasselbe',
  'check.main-mix': 'Jeder Stolperdraht ist bei allen Hütern unversehrt geblieben',
  'check.alarm': 'Niemand hat die Auszählung grundlos gestoppt',
  'role.auditor': 'Prüft das Mischen mit Stolperdrähten',
  'role.layer': 'Hält den Schlüssel einer Schicht',
  'onions.trust':
    'Die Stimmzettel sind so verschlüsselt, dass sie Quantencomputern standhalten. Hüter: {{guardians}}. Prüfstellen: {{auditors}}. Die Stimmen bleiben geheim, wenn je eine dieser Stellen ehrlich ist. Betrug beim Auszählen fällt sehr wahrscheinlich auf, wenn eine Prüfstelle ehrlich ist. Ein Ergebnis gibt es nur, wenn alle mitwirken.',
  'step.auditors': 'Jede Prüfstelle hat denselben Kontrollpunkt unterschrieben',
  'auditors.few':
    'Bisherige Unterschriften der Prüfstellen: {{found}} von {{quorum}}. Schauen Sie gleich noch einmal nach.',
  'verdict.absentCast':
    'Prüfen Sie jedes Zeichen und ob dies die richtige Wahl ist. Ein Stimmzettel erscheint erst, wenn er abgegeben ist. Einer, bei dem Sie stattdessen «Diesen Stimmzettel prüfen» gewählt haben, wird nie abgegeben: Suchen Sie den Tracker auf Ihrer Quittung. Fehlt dieser, bewahren Sie die Quittung auf und melden Sie es der Wahlleitung.',
  'card.startOnion':
    'Er öffnet Ihren Stimmzettel. Treffen Sie Ihre Wahl und überprüfen Sie sie. Dann zeigt der Bildschirm einen Tracker.',
  'card.audit': 'Prüfen, wenn Sie möchten',
  'card.auditText':
    'Vor der Abgabe können Sie den Stimmzettel auf einem zweiten Gerät prüfen, so oft Sie möchten. Es muss denselben Tracker, Ihre Auswahl, den Fingerabdruck unten und diese Kartennummer zeigen.',
  'card.cast': 'Abgeben und nachschauen',
  'card.castText':
    'Ihre Stimme ist abgegeben, wenn Sie eine Quittung erhalten. Suchen Sie den Tracker mit dem zweiten Gerät am Anschlagbrett.',
  'card.once': 'Diese Karte stimmt einmal ab. Zeigen Sie den Startcode niemandem.',
  'verify.cards': 'Schlüssel, Karten und Stimmzettel werden geprüft…',
  'verify.risks': 'Was die Stolperdrähte offenlassen, wenn eine Prüfstelle ehrlich ist',
  'verify.manyTripWires':
    'Alle Stolperdrähte zu verfolgen, kann hier lange dauern. Der Befehl «tabella verify» ist viel schneller.',
  'about.onions': 'Wahlen, die Quantencomputern standhalten',
  'about.onionsText':
    'Eine solche Wahl sagt das auf ihrer Seite und läuft anders ab. Ihr Stimmzettel wird für jeden Hüter und jede Prüfstelle in eine Schicht gehüllt, und es gibt keine Prüfcodes.',
  'onions.counted':
    'Sehr wahrscheinlich, wenn eine Prüfstelle ehrlich ist. Die Prüfstellen verstecken Stolperdrähte unter den Stimmzetteln. Ein Hüter, der einen berührt, wird benannt, bevor eine Stimme geöffnet wird. Jedes Ergebnis nennt das Restrisiko.',
  'onions.intended':
    'Wenn Sie vor der Abgabe ab und zu einen Stimmzettel auf einem ehrlichen zweiten Gerät prüfen, dort Ihren Tracker suchen und eine Prüfstelle ehrlich ist.',
  'onions.secret':
    'Wenn Ihr Gerät, der Server, der ihm den Programmcode liefert, die Registerstelle, ein Hüter und eine Prüfstelle ehrlich sind. Die letzte Prüfstelle sieht das Ergebnis zuerst.',
  'onions.available': 'Nur wenn der Server, alle Hüter und alle Prüfstellen ehrlich sind und mitwirken.',
};
