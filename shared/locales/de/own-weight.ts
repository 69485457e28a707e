export default {
  weight: 'Ihre Stimme hat das Gewicht *{{weight}}*.',
  rounded: 'Ihre Stimme hat das Gewicht *{{weight}}*, gerundet auf die nächste Gewichtsklasse dieser Wahl.',
  both: 'Diese Frage braucht die Mehrheit sowohl nach Gewicht als auch nach Köpfen.',
  heads: 'Hier hat jede Person eine Stimme, unabhängig von ihrem Gewicht.',
  someByHeads: 'Bei manchen Vorlagen hat stattdessen jede Person eine Stimme.',
  exact: {
    title: 'Das Ergebnis kann verraten, wie Sie gestimmt haben',
    text: 'Die Wahlleitung veröffentlicht genaue Summen. Wenn nur wenige andere mit demselben Gewicht stimmen wie Sie, lässt sich Ihre Stimme womöglich aus diesen Summen errechnen, sofern man die Gewichte kennt.',
  },
};
