export default {
  banner: {
    own: 'Ihr eigener Stimmzettel',
    held: 'Stimmzettel von {{name}}, in Vollmacht',
    position: '{{number}} von {{total}}',
    all: 'Alle Ihre Stimmzettel',
  },
  list: {
    title: 'Ihre Stimmzettel',
    lead: 'Sie haben einen eigenen Stimmzettel und einen für jedes Mitglied, dessen Vollmacht Sie haben. Jeder wird einzeln abgegeben.',
    none: 'Sie haben zurzeit keine Vollmacht.',
    cast: 'Abgegeben',
    uncast: 'Nicht abgegeben',
    open: 'Öffnen',
    vote: 'Abstimmen',
    unavailable:
      'Dieser Stimmzettel lässt sich hier nicht öffnen. Verwenden Sie die E-Mail oder den Brief dazu, oder bitten Sie die Wahlleitung, ihn zu ersetzen.',
    changed: 'Dieser Stimmzettel wurde soeben widerrufen oder ersetzt. Dies sind jetzt Ihre Stimmzettel.',
  },
  next: {
    left_one: 'Sie müssen noch {{count}} Stimmzettel abgeben',
    left_other: 'Sie müssen noch {{count}} Stimmzettel abgeben',
    own: 'Weiter: Ihr eigener Stimmzettel',
    held: 'Weiter: für {{name}} abstimmen',
    done: 'Alle Ihre Stimmzettel sind abgegeben.',
    alone: 'Ihr eigener Link oder Brief führt zu all Ihren Stimmzetteln.',
  },
  code: {
    title: 'Eine Vollmacht übernehmen',
    lead: 'Geben Sie diesen Code dem Mitglied, für das Sie abstimmen sollen.',
    label: 'Ihr Vollmachtscode',
    how: 'Das Mitglied öffnet den eigenen Stimmzettel, wählt „Eine Vollmacht erteilen“ und gibt ihn dort ein. Sein Stimmzettel erscheint dann bei Ihren. Der Code zeigt Ihren Namen und öffnet Ihren Stimmzettel nicht.',
    cap_one: 'Sie können die Vollmacht von {{count}} Mitglied übernehmen.',
    cap_other: 'Sie können die Vollmacht von bis zu {{count}} Mitgliedern übernehmen.',
  },
  name: {
    title: 'Eine Vollmacht erteilen',
    lead: 'Ein anderes Mitglied kann an Ihrer Stelle abstimmen. Bitten Sie es um seinen Vollmachtscode: Er steht auf dem eigenen Stimmzettel unter „Eine Vollmacht übernehmen“.',
    label: 'Vollmachtscode dieser Person',
    organisers: 'Wenn Sie den Code nicht bekommen, kann die Wahlleitung die Vollmacht für Sie eintragen.',
    continue: 'Weiter',
    confirmTitle: 'Soll {{name}} für Sie abstimmen?',
    effect:
      '{{name}} erhält Ihren Stimmzettel und entscheidet, was darauf steht. Sie sehen nicht, wie abgestimmt wird, und können nicht mehr selbst abstimmen.',
    backUntilClose:
      'Sie erhalten eine E-Mail mit einem Link, mit dem Sie die Vollmacht bis zum Ende der Abstimmung widerrufen können.',
    backUntilVote:
      'Sie erhalten eine E-Mail mit einem Link, mit dem Sie die Vollmacht widerrufen können, solange damit nicht abgestimmt wurde.',
    backByOrganisers:
      'Um die Vollmacht zu widerrufen, wenden Sie sich an die Wahlleitung, bevor damit abgestimmt wurde.',
    confirm: 'Ja, Vollmacht erteilen',
    cancel: 'Nein, ich stimme selbst ab',
    doneTitle: '{{name}} hat Ihre Vollmacht',
    done: 'Ihre Stimme ist noch *nicht* abgegeben, bis mit der Vollmacht abgestimmt wird. Geben Sie der Person Bescheid: Sie findet Ihren Stimmzettel jetzt bei ihren.',
  },
  obstacle: {
    'unknown-code': 'Niemand in dieser Abstimmung hat diesen Code. Fragen Sie noch einmal nach.',
    self: 'Das ist Ihr eigener Code. Geben Sie den Code des Mitglieds ein, das für Sie abstimmen soll.',
    unavailable:
      'Dieses Mitglied kann Ihre Vollmacht nicht übernehmen. Vielleicht hat es schon so viele wie erlaubt oder stimmt selbst nicht mehr online ab. Wählen Sie jemand anderen.',
    'is-proxy': 'Sie haben selbst eine Vollmacht und können deshalb keine erteilen.',
    voted: 'In Ihrem Namen wurde schon abgestimmt. Sie können deshalb keine Vollmacht erteilen.',
    'too-often': 'Ihr Stimmzettel wurde schon mehrmals ersetzt. Bitten Sie die Wahlleitung, die Vollmacht einzutragen.',
    busy: 'Ihr Eintrag im Verzeichnis lässt sich gerade nicht ändern. Es wurde nichts geändert. Wenden Sie sich an die Wahlleitung.',
  },
  failed:
    'Es kam keine Antwort. Versuchen Sie es noch einmal: Zweimal schadet nicht. Wenn es so bleibt, melden Sie es der Wahlleitung.',
  underWayTitle: 'Ihr Auftrag wird bearbeitet',
  underWay: 'Er ist angekommen, aber noch nicht ausgeführt. Wenn es so bleibt, melden Sie es der Wahlleitung.',
  lookAgain: 'Erneut prüfen',
  back: {
    title: '{{name}} stimmt für Sie ab',
    for: 'Es geht um den Stimmzettel von {{name}}.',
    notVoted:
      'Mit Ihrer Vollmacht wurde noch nicht abgestimmt. Wenn Sie sie widerrufen, ist das nicht mehr möglich, und Sie stimmen selbst ab.',
    voted: 'Mit Ihrer Vollmacht wurde abgestimmt. Diese Stimme zählt, wenn Sie nicht widerrufen und selbst abstimmen.',
    slow: 'Die Wahlleitung muss Ihnen dann Ihre Unterlagen schicken, was Tage dauern kann.',
    confirm: 'Vollmacht widerrufen',
    keep: 'Wenn die Vollmacht bleiben soll, schließen Sie einfach diese Seite.',
    doneTitle: 'Sie haben die Vollmacht widerrufen',
    stillCounts: 'Die für Sie abgegebene Stimme zählt, bis Sie erneut abstimmen.',
    email:
      'Solange die Abstimmung läuft, erfahren Sie in einer neuen E-Mail, wie Sie abstimmen. Frühere Links oder Karten gelten nicht.',
    'sign-on': 'Melden Sie sich an, um abzustimmen.',
    organisers: 'Bitten Sie die Wahlleitung, Ihnen Ihre Unterlagen zu schicken.',
    refusedTitle: 'Die Vollmacht lässt sich hier nicht widerrufen',
    final:
      'Mit Ihrer Vollmacht wurde abgestimmt, und diese Stimme ist endgültig. Wenn Sie die Vollmacht nicht erteilt haben, melden Sie es sofort der Wahlleitung.',
    outdated:
      'Dieser Link ist unvollständig oder veraltet. Verwenden Sie die neueste E-Mail zu Ihrer Vollmacht, oder fragen Sie die Wahlleitung.',
  },
};
