/** A model-made translation. */
import type en from '../en/second-factor.ts';

export default {
  next: 'Continua',
  date: {
    title: 'Qual è la sua data di nascita?',
    why: 'Questa votazione la chiede perché una carta smarrita serva a poco ad altri. La data stessa non lascia questo dispositivo.',
    legend: 'Data di nascita',
    hint: 'Per esempio 27 3 1985',
    day: 'Giorno',
    month: 'Mese',
    year: 'Anno',
    invalid: 'Digiti una data esistente, con l’anno di quattro cifre.',
    wrong:
      'Gli organizzatori hanno un’altra data per questa carta. Se l’ha digitata correttamente, si rivolga a loro. Dopo {{most}} date errate la carta viene bloccata.',
  },
  blocked: {
    title: 'Questa carta è bloccata',
    text: 'È stata indicata troppe volte una data di nascita errata. Chieda una nuova carta agli organizzatori e li avvisi se non è opera sua.',
  },
  signOn: {
    title: 'Acceda alla sua organizzazione',
    why: 'Questa votazione lo chiede perché una carta smarrita non serva a nessun altro. La sua organizzazione vede che lei accede, mai come vota.',
    go: 'Accedi (nuova scheda)',
    stay: 'Tenga aperta questa scheda del browser. Dopo l’accesso proseguirà da sola.',
    done: 'Ho effettuato l’accesso',
    missing: 'Non ha ancora effettuato l’accesso. Acceda prima di continuare.',
    wrong:
      'Questa carta non è della persona che ha effettuato l’accesso. Acceda con il suo account, o si rivolga agli organizzatori.',
  },
  back: {
    doneTitle: 'Accesso effettuato',
    done: 'Chiuda questa scheda del browser e prosegua in quella in cui ha digitato il codice di avvio.',
    failedTitle: 'L’accesso non è riuscito',
    failed:
      'Chiuda questa scheda del browser e riprovi in quella in cui ha digitato il codice di avvio. Se il problema persiste, avvisi gli organizzatori.',
    noClaim:
      'La sua organizzazione non ha confermato il dato con cui gli organizzatori la identificano. Avvisi gli organizzatori.',
    lost: 'Se quella scheda è chiusa, ricominci da qui',
  },
} satisfies typeof en;
