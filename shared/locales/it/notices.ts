/** A model-made translation. */
import type en from '../en/notices.ts';

export default {
  ballotSubject: 'Con la sua carta è stato espresso un voto',
  changeSubject: 'Una modifica alla sua carta di voto',
  ballot:
    'Con la sua carta di voto è stato espresso un voto. Se ha votato lei, non deve fare altro. Questo messaggio non mostra come ha votato.',
  replaced: 'La sua carta di voto è stata sostituita. Quella vecchia non funziona più. La nuova le arriverà a parte.',
  reinstated:
    'Il suo nome è di nuovo nella lista elettorale. La vecchia carta continua a non funzionare. Una nuova le arriverà a parte.',
  'struck-off': 'Il suo nome è stato cancellato dalla lista elettorale. La sua carta di voto non funziona più.',
  paper: 'È stato annotato che lei vota con la scheda cartacea. La sua carta di voto non funziona più online.',
  envelope:
    'A suo nome è stata registrata una busta con una scheda cartacea. Questo messaggio non mostra come ha votato.',
  'old-address': 'Questo indirizzo e-mail è stato tolto dalla lista elettorale. Qui non arriveranno altri messaggi.',
  'new-address': 'Questo indirizzo e-mail è stato inserito a suo nome nella lista elettorale.',
  'birth-date': 'La sua data di nascita nella lista elettorale è stata modificata.',
  notYourBallotTitle: 'Se non ha votato lei',
  notYourBallot:
    'Qualcun altro ha usato la sua carta. Avvisi subito gli organizzatori, se possibile più di uno, e conservi questo messaggio.',
  unexpectedTitle: 'Se non se lo aspettava, o se una carta annunciata non arriva',
  unexpected:
    'Potrebbe perdere il suo voto, o qualcuno potrebbe votare al suo posto. Avvisi subito gli organizzatori, se possibile più di uno, e conservi questo messaggio.',
} satisfies typeof en;
