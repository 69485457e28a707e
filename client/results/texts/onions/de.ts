export const onions = {
  'step.stopped': 'Gestoppt',
  'step.accused': 'Beschuldigt',
  'onion.keys':
    'Alle Hüter und Prüfstellen erzeugen den Schlüssel je einer Schicht. Jeder Stimmzettel wird in alle gehüllt.',
  'onion.drills':
    'Ein verlorener Schlüssel würde die Auszählung verunmöglichen. Darum beginnt die Abstimmung erst, wenn alle ihre Sicherung geöffnet haben.',
  'onion.ready': 'Alle Schlüssel sind erzeugt, und jeder hat eine Sicherung, die sich öffnen lässt.',
  'onion.box': 'Alle Hüter und Prüfstellen prüfen die Stimmzettel und unterschreiben die Urne.',
  'onion.wires':
    'Die Prüfstellen legen Stolperdrähte: leere Stimmzettel, die kein Hüter von echten unterscheiden kann.',
  'onion.mixing': 'Der Reihe nach entfernen alle ihre Schicht und mischen die Stimmzettel.',
  'onion.consent': 'So wenige Stimmzettel verbergen eine Stimme schlecht. Sie werden nur mit Zustimmung geöffnet.',
  'onion.audit': 'Die Prüfstellen verfolgen jeden Stolperdraht. Die Stimmen werden nur geöffnet, wenn keiner fehlt.',
  'onion.opening': 'Die Prüfung ist bestanden. Die Stimmen werden geöffnet und gezählt.',
  'onion.done': 'Jeder Stolperdraht ist durchgekommen, und die Stimmen wurden geöffnet.',
  'onion.alarm':
    '{{author}} beschuldigt {{accused}} und hat die Auszählung gestoppt. Es wird kein Ergebnis geben. Wer das Wahlprotokoll prüft, sieht, wer schuld ist.',
  'onion.fault':
    '{{accused}} hat etwas Falsches unterschrieben. Das hat die Auszählung gestoppt, und es wird kein Ergebnis geben. Der Beweis steht im Wahlprotokoll.',
  'onion.overdue': 'Die Auszählung wartet schon zu lange und geht nicht weiter ohne: {{parties}}.',
  'onion.step.key': 'Erzeugt den Schlüssel',
  'onion.step.drill': 'Öffnet die Sicherung',
  'onion.step.wires': 'Legt Stolperdrähte',
  'onion.step.mix': 'Mischt',
  'onion.step.audit': 'Prüft',
  'risk.margin':
    'Stimmzettel, die für einen anderen Ausgang verändert werden müssten: mindestens {{margin}}. Die Wahrscheinlichkeit, dass so viele unbemerkt an den Stolperdrähten vorbeikamen, ist höchstens {{chance}}.',
  'risk.caught': 'Werden {{caught}} oder mehr verändert, fällt das in 99 von 100 Fällen auf.',
};
