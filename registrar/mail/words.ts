/** The fixed words of emails, beside those that they share with the printed card. The translations are model-made. */
const ENGLISH = {
  cardSubject: 'Your voting card',
  for: 'For',
  lessSafeTitle: 'Open this message on another device than the one you vote on',
  lessSafe:
    'An emailed card protects you less than a printed one. Whoever can read this message can vote in your place, and a device that sees the card can change your vote unnoticed. So read it on your computer and vote on your phone, or the other way round. Do not forward it, and delete it after voting.',
  replaces: 'This card replaces your earlier one, which no longer works.',
  reminderSubject: 'Reminder to vote',
  reminder:
    'No vote has been cast with your card yet. If you began to vote and did not finish, your vote does not count until you do.',
  needCard: 'You need the voting card that you were sent. This message holds no codes.',
  lostAskOrganisers: 'If you cannot find your card, ask the organisers for a new one.',
  lostAskHere: 'If you cannot find your card, ask for a new one here:',
  linkSubject: 'Your request for a new card',
  asked: 'Someone asked for a new voting card for this address.',
  link: 'If that was you, open this link within 24 hours and confirm. Your old card then stops working, and a new one is sent to this address.',
  notYou: 'If it was not you, do nothing: your card stays as it is.',
  hasVoted:
    'Your card has already voted, so it cannot be replaced. If you did not vote yourself, tell the organisers at once.',
  tooOften: 'Your card has been replaced several times already. Ask the organisers if you need another.',
};

export type MailWords = Readonly<typeof ENGLISH>;

const GERMAN: MailWords = {
  cardSubject: 'Ihre Stimmkarte',
  for: 'Für',
  lessSafeTitle: 'Öffnen Sie diese Nachricht nicht auf dem Gerät, mit dem Sie abstimmen',
  lessSafe:
    'Eine Karte per E-Mail schützt Sie weniger als eine gedruckte. Wer diese Nachricht lesen kann, kann an Ihrer Stelle abstimmen, und ein Gerät, das die Karte sieht, kann Ihre Stimme unbemerkt ändern. Lesen Sie sie deshalb am Computer und stimmen Sie mit dem Telefon ab, oder umgekehrt. Leiten Sie sie nicht weiter, und löschen Sie sie nach der Stimmabgabe.',
  replaces: 'Diese Karte ersetzt Ihre frühere, die nicht mehr gilt.',
  reminderSubject: 'Erinnerung an die Stimmabgabe',
  reminder:
    'Mit Ihrer Karte wurde noch keine Stimme abgegeben. Falls Sie begonnen und nicht abgeschlossen haben, zählt Ihre Stimme erst, wenn Sie das nachholen.',
  needCard: 'Sie brauchen die Stimmkarte, die Sie erhalten haben. Diese Nachricht enthält keine Codes.',
  lostAskOrganisers: 'Wenn Sie Ihre Karte nicht finden, bitten Sie die Wahlleitung um eine neue.',
  lostAskHere: 'Wenn Sie Ihre Karte nicht finden, fordern Sie hier eine neue an:',
  linkSubject: 'Ihre Anfrage nach einer neuen Karte',
  asked: 'Jemand hat für diese Adresse eine neue Stimmkarte angefordert.',
  link: 'Wenn Sie das waren, öffnen Sie innerhalb von 24 Stunden diesen Link und bestätigen Sie. Ihre alte Karte gilt dann nicht mehr, und eine neue geht an diese Adresse.',
  notYou: 'Wenn Sie es nicht waren, tun Sie nichts: Ihre Karte bleibt, wie sie ist.',
  hasVoted:
    'Mit Ihrer Karte wurde schon abgestimmt, deshalb lässt sie sich nicht ersetzen. Wenn Sie nicht selbst abgestimmt haben, melden Sie es sofort der Wahlleitung.',
  tooOften:
    'Ihre Karte wurde schon mehrmals ersetzt. Wenden Sie sich an die Wahlleitung, wenn Sie eine weitere brauchen.',
};

const FRENCH: MailWords = {
  cardSubject: 'Votre carte de vote',
  for: 'Pour',
  lessSafeTitle: 'Ouvrez ce message sur un autre appareil que celui avec lequel vous votez',
  lessSafe:
    'Une carte envoyée par e-mail vous protège moins qu’une carte imprimée. Quiconque peut lire ce message peut voter à votre place, et un appareil qui voit la carte peut modifier votre vote à votre insu. Lisez-le donc sur votre ordinateur et votez sur votre téléphone, ou l’inverse. Ne le transférez pas, et supprimez-le après avoir voté.',
  replaces: 'Cette carte remplace la précédente, qui ne fonctionne plus.',
  reminderSubject: 'Pensez à voter',
  reminder:
    'Aucun vote n’a encore été déposé avec votre carte. Si vous avez commencé sans terminer, votre vote ne comptera qu’une fois terminé.',
  needCard: 'Il vous faut la carte de vote que vous avez reçue. Ce message ne contient aucun code.',
  lostAskOrganisers: 'Si vous ne retrouvez pas votre carte, demandez-en une nouvelle aux organisateurs.',
  lostAskHere: 'Si vous ne retrouvez pas votre carte, demandez-en une nouvelle ici :',
  linkSubject: 'Votre demande de nouvelle carte',
  asked: 'Quelqu’un a demandé une nouvelle carte de vote pour cette adresse.',
  link: 'Si c’était vous, ouvrez ce lien dans les 24 heures et confirmez. Votre ancienne carte cessera alors de fonctionner, et une nouvelle sera envoyée à cette adresse.',
  notYou: 'Si ce n’était pas vous, ne faites rien : votre carte reste valable.',
  hasVoted:
    'Votre carte a déjà servi à voter et ne peut donc pas être remplacée. Si vous n’avez pas voté vous-même, prévenez tout de suite les organisateurs.',
  tooOften:
    'Votre carte a déjà été remplacée plusieurs fois. Adressez-vous aux organisateurs s’il vous en faut une autre.',
};

const ITALIAN: MailWords = {
  cardSubject: 'La sua carta di voto',
  for: 'Per',
  lessSafeTitle: 'Apra questo messaggio su un dispositivo diverso da quello con cui vota',
  lessSafe:
    'Una carta inviata per e-mail la protegge meno di una stampata. Chi può leggere questo messaggio può votare al suo posto, e un dispositivo che vede la carta può cambiare il suo voto a sua insaputa. Lo legga quindi sul computer e voti con il telefono, o viceversa. Non lo inoltri, e lo cancelli dopo aver votato.',
  replaces: 'Questa carta sostituisce la precedente, che non funziona più.',
  reminderSubject: 'Si ricordi di votare',
  reminder:
    'Con la sua carta non è ancora stato espresso alcun voto. Se ha iniziato senza concludere, il suo voto conterà solo quando avrà concluso.',
  needCard: 'Le serve la carta di voto che ha ricevuto. Questo messaggio non contiene codici.',
  lostAskOrganisers: 'Se non trova la sua carta, ne chieda una nuova agli organizzatori.',
  lostAskHere: 'Se non trova la sua carta, ne chieda una nuova qui:',
  linkSubject: 'La sua richiesta di una nuova carta',
  asked: 'Qualcuno ha chiesto una nuova carta di voto per questo indirizzo.',
  link: 'Se la richiesta è sua, apra questo link entro 24 ore e confermi. La vecchia carta smetterà di funzionare, e una nuova sarà inviata a questo indirizzo.',
  notYou: 'Se la richiesta non è sua, non faccia nulla: la sua carta resta valida.',
  hasVoted:
    'Con la sua carta si è già votato, quindi non può essere sostituita. Se non ha votato lei, avvisi subito gli organizzatori.',
  tooOften: 'La sua carta è già stata sostituita più volte. Si rivolga agli organizzatori se gliene serve un’altra.',
};

const SPANISH: MailWords = {
  cardSubject: 'Su tarjeta de voto',
  for: 'Para',
  lessSafeTitle: 'Abra este mensaje en un dispositivo distinto del que use para votar',
  lessSafe:
    'Una tarjeta enviada por correo electrónico le protege menos que una impresa. Quien pueda leer este mensaje puede votar en su lugar, y un dispositivo que vea la tarjeta puede cambiar su voto sin que lo note. Léalo, pues, en el ordenador y vote con el teléfono, o al revés. No lo reenvíe, y bórrelo después de votar.',
  replaces: 'Esta tarjeta sustituye a la anterior, que ya no funciona.',
  reminderSubject: 'Recuerde votar',
  reminder:
    'Aún no se ha emitido ningún voto con su tarjeta. Si empezó a votar y no terminó, su voto no cuenta hasta que termine.',
  needCard: 'Necesita la tarjeta de voto que recibió. Este mensaje no contiene ningún código.',
  lostAskOrganisers: 'Si no encuentra su tarjeta, pida una nueva a la organización.',
  lostAskHere: 'Si no encuentra su tarjeta, pida una nueva aquí:',
  linkSubject: 'Su solicitud de una tarjeta nueva',
  asked: 'Alguien ha pedido una tarjeta de voto nueva para esta dirección.',
  link: 'Si fue usted, abra este enlace en un plazo de 24 horas y confirme. Su tarjeta anterior dejará de funcionar, y se enviará una nueva a esta dirección.',
  notYou: 'Si no fue usted, no haga nada: su tarjeta sigue siendo válida.',
  hasVoted:
    'Con su tarjeta ya se ha votado, así que no se puede sustituir. Si no votó usted, avise enseguida a la organización.',
  tooOften: 'Su tarjeta ya se ha sustituido varias veces. Diríjase a la organización si necesita otra.',
};

const MAIL_WORDS: Readonly<Record<string, MailWords>> = { de: GERMAN, fr: FRENCH, it: ITALIAN, es: SPANISH };

/** `locale` is that of the card's words. */
export const mailWordsIn = (locale: string): MailWords => MAIL_WORDS[locale] ?? ENGLISH;
