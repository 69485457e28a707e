/** The words of the second factor. The translations are model-made. */
import type { Translation } from '../../ui/index.ts';

const en = {
  next: 'Continue',
  date: {
    title: 'What is your date of birth?',
    why: 'This election asks for it, so that a lost card is of little use to anyone else. The date itself does not leave this device.',
    legend: 'Date of birth',
    hint: 'For example, 27 3 1985',
    day: 'Day',
    month: 'Month',
    year: 'Year',
    invalid: 'Type a real date, with four digits for the year.',
    wrong:
      'That is not the date that the organisers have for this card. If you typed it correctly, ask them. After {{most}} wrong dates the card is blocked.',
  },
  blocked: {
    title: 'This card is blocked',
    text: 'A wrong date of birth was given too often. Ask the organisers for a new card, and tell them if that was not you.',
  },
  signOn: {
    title: 'Sign in to your organisation',
    why: 'This election asks for it, so that a lost card is of no use to anyone else. Your organisation sees that you sign in, and never how you vote.',
    go: 'Sign in (new tab)',
    stay: 'Keep this tab open. It goes on by itself once you have signed in.',
    done: 'I have signed in',
    missing: 'You are not signed in yet. Sign in first.',
    wrong:
      'This card was issued to someone other than the person who signed in. Sign in with your own account, or ask the organisers.',
  },
  back: {
    doneTitle: 'You are signed in',
    done: 'Close this tab, and go on in the tab in which you typed your start code.',
    failedTitle: 'Signing in did not work',
    failed:
      'Close this tab, and try again in the tab in which you typed your start code. If this goes on, tell the organisers.',
    noClaim: 'Your organisation did not confirm the detail by which the organisers know you. Tell the organisers.',
    lost: 'If that tab is gone, start again here',
  },
};

const de: Translation<typeof en> = {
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
};

const fr: Translation<typeof en> = {
  next: 'Continuer',
  date: {
    title: 'Quelle est votre date de naissance ?',
    why: 'Ce scrutin la demande pour qu’une carte perdue ne serve guère à quelqu’un d’autre. La date elle-même ne quitte pas cet appareil.',
    legend: 'Date de naissance',
    hint: 'Par exemple 27 3 1985',
    day: 'Jour',
    month: 'Mois',
    year: 'Année',
    invalid: 'Saisissez une date qui existe, avec l’année en quatre chiffres.',
    wrong:
      'Les organisateurs ont une autre date pour cette carte. Si votre saisie est juste, adressez-vous à eux. Après {{most}} dates erronées, la carte est bloquée.',
  },
  blocked: {
    title: 'Cette carte est bloquée',
    text: 'Une date de naissance erronée a été saisie trop souvent. Demandez une nouvelle carte aux organisateurs, et prévenez-les si ce n’était pas vous.',
  },
  signOn: {
    title: 'Connectez-vous à votre organisation',
    why: 'Ce scrutin le demande pour qu’une carte perdue ne serve à personne d’autre. Votre organisation voit que vous vous connectez, jamais comment vous votez.',
    go: 'Se connecter (nouvel onglet)',
    stay: 'Gardez cet onglet ouvert. Il continuera de lui-même après votre connexion.',
    done: 'La connexion est faite',
    missing: 'La connexion n’est pas encore faite. Connectez-vous d’abord.',
    wrong:
      'Cette carte n’est pas celle de la personne qui s’est connectée. Connectez-vous avec votre propre compte, ou adressez-vous aux organisateurs.',
  },
  back: {
    doneTitle: 'La connexion a réussi',
    done: 'Fermez cet onglet et continuez dans celui où vous avez saisi votre code de départ.',
    failedTitle: 'La connexion a échoué',
    failed:
      'Fermez cet onglet et réessayez dans celui où vous avez saisi votre code de départ. Si cela persiste, prévenez les organisateurs.',
    noClaim:
      'Votre organisation n’a pas confirmé l’information par laquelle les organisateurs vous identifient. Prévenez les organisateurs.',
    lost: 'Si cet autre onglet est fermé, recommencez ici',
  },
};

const it: Translation<typeof en> = {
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
};

const es: Translation<typeof en> = {
  next: 'Continuar',
  date: {
    title: '¿Cuál es su fecha de nacimiento?',
    why: 'Esta votación la pide para que una tarjeta perdida sirva de poco a otra persona. La fecha en sí no sale de este dispositivo.',
    legend: 'Fecha de nacimiento',
    hint: 'Por ejemplo, 27 3 1985',
    day: 'Día',
    month: 'Mes',
    year: 'Año',
    invalid: 'Escriba una fecha que exista, con el año en cuatro cifras.',
    wrong:
      'La organización tiene otra fecha para esta tarjeta. Si la escribió bien, pregunte a la organización. Tras {{most}} fechas erróneas, la tarjeta se bloquea.',
  },
  blocked: {
    title: 'Esta tarjeta está bloqueada',
    text: 'Se ha indicado demasiadas veces una fecha de nacimiento errónea. Pida una tarjeta nueva a la organización, y avise si no fue usted.',
  },
  signOn: {
    title: 'Inicie sesión en su institución',
    why: 'Esta votación lo pide para que una tarjeta perdida no sirva a nadie más. Su institución ve que usted inicia sesión, nunca cómo vota.',
    go: 'Iniciar sesión (pestaña nueva)',
    stay: 'Mantenga abierta esta pestaña. Continuará sola cuando haya iniciado sesión.',
    done: 'Ya he iniciado sesión',
    missing: 'Todavía no ha iniciado sesión. Hágalo primero.',
    wrong:
      'Esta tarjeta no es de la persona que ha iniciado sesión. Inicie sesión con su propia cuenta, o pregunte a la organización.',
  },
  back: {
    doneTitle: 'Ha iniciado sesión',
    done: 'Cierre esta pestaña y siga en aquella en la que escribió su código de inicio.',
    failedTitle: 'No se pudo iniciar sesión',
    failed:
      'Cierre esta pestaña y vuelva a intentarlo en aquella en la que escribió su código de inicio. Si sigue ocurriendo, avise a la organización.',
    noClaim: 'Su institución no confirmó el dato con el que figura usted en el censo. Avise a la organización.',
    lost: 'Si esa pestaña está cerrada, empiece de nuevo aquí',
  },
};

export const TEXTS = { en, de, fr, it, es };
