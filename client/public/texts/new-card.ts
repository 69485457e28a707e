/** The page on which a voter asks for a new card. The translations are model-made. */
const en = {
  title: 'Ask for a new card',
  how: 'Enter the email address that the organisers have for you. You get a link there. Your card stays as it is until you open that link and confirm.',
  email: 'Your email address',
  mistyped: 'Enter an address such as name@example.org.',
  ask: 'Send me the link',
  askedTitle: 'Look in your mailbox',
  asked:
    'If this address is on the roll, a message is on its way. Look in spam too. If none comes within an hour, ask the organisers.',
  effect: 'Your old card will stop working for good, and a new one will be emailed to you.',
  confirm: 'Replace my card',
  confirmedTitle: 'Your new card is on its way',
  confirmed: 'It comes by email, usually within minutes. Open it on another device than the one you vote on.',
  askAgain: 'Ask for a new link',
  notOffered: 'In this election, only the organisers replace cards. Ask them for a new one.',
  closed: 'Voting has closed, so there are no new cards.',
  hasVoted:
    'Your card has already voted, so it cannot be replaced. If you did not vote yourself, tell the organisers at once.',
  stale: 'This link is incomplete, too old, or for an earlier card. Nothing has changed.',
  tooMany: 'There were too many requests. Try again in a few minutes.',
  failed: 'That did not get through. It is safe to try again.',
};

const de = {
  title: 'Neue Karte anfordern',
  how: 'Geben Sie die E-Mail-Adresse ein, die der Wahlleitung vorliegt. Sie erhalten dort einen Link. Ihre Karte bleibt gültig, bis Sie diesen Link öffnen und bestätigen.',
  email: 'Ihre E-Mail-Adresse',
  mistyped: 'Geben Sie eine Adresse wie name@example.org ein.',
  ask: 'Link senden',
  askedTitle: 'Sehen Sie in Ihr Postfach',
  asked:
    'Wenn diese Adresse im Verzeichnis steht, ist eine Nachricht unterwegs. Sehen Sie auch im Spam nach. Kommt innerhalb einer Stunde keine, fragen Sie die Wahlleitung.',
  effect: 'Ihre alte Karte wird endgültig ungültig, und Sie erhalten eine neue per E-Mail.',
  confirm: 'Meine Karte ersetzen',
  confirmedTitle: 'Ihre neue Karte ist unterwegs',
  confirmed:
    'Sie kommt per E-Mail, meist in wenigen Minuten. Öffnen Sie sie nicht auf dem Gerät, mit dem Sie abstimmen.',
  askAgain: 'Neuen Link anfordern',
  notOffered: 'Bei dieser Wahl ersetzt nur die Wahlleitung Karten. Bitten Sie dort um eine neue.',
  closed: 'Die Stimmabgabe ist beendet, deshalb gibt es keine neuen Karten.',
  hasVoted:
    'Mit Ihrer Karte wurde schon abgestimmt, deshalb lässt sie sich nicht ersetzen. Wenn Sie nicht selbst abgestimmt haben, melden Sie es sofort der Wahlleitung.',
  stale: 'Dieser Link ist unvollständig, zu alt oder gilt für eine frühere Karte. Nichts wurde geändert.',
  tooMany: 'Es gab zu viele Anfragen. Versuchen Sie es in einigen Minuten wieder.',
  failed: 'Das ist nicht angekommen. Sie können es ohne Bedenken noch einmal versuchen.',
};

const fr = {
  title: 'Demander une nouvelle carte',
  how: 'Saisissez l’adresse e-mail que les organisateurs ont pour vous. Vous y recevrez un lien. Votre carte reste valable tant que vous n’avez pas ouvert ce lien et confirmé.',
  email: 'Votre adresse e-mail',
  mistyped: 'Saisissez une adresse comme nom@example.org.',
  ask: 'M’envoyer le lien',
  askedTitle: 'Consultez votre messagerie',
  asked:
    'Si cette adresse figure sur la liste électorale, un message est en route. Regardez aussi dans les indésirables. Si rien n’arrive d’ici une heure, adressez-vous aux organisateurs.',
  effect: 'Votre ancienne carte cessera définitivement de fonctionner, et une nouvelle vous sera envoyée par e-mail.',
  confirm: 'Remplacer ma carte',
  confirmedTitle: 'Votre nouvelle carte est en route',
  confirmed:
    'Elle arrive par e-mail, en général en quelques minutes. Ouvrez-la sur un autre appareil que celui avec lequel vous votez.',
  askAgain: 'Demander un nouveau lien',
  notOffered: 'Pour ce scrutin, seuls les organisateurs remplacent les cartes. Demandez-leur-en une nouvelle.',
  closed: 'Le vote est clos : il n’y a plus de nouvelles cartes.',
  hasVoted:
    'Votre carte a déjà servi à voter et ne peut donc pas être remplacée. Si vous n’avez pas voté vous-même, prévenez tout de suite les organisateurs.',
  stale: 'Ce lien est incomplet, trop ancien, ou concerne une carte précédente. Rien n’a changé.',
  tooMany: 'Il y a eu trop de demandes. Réessayez dans quelques minutes.',
  failed: 'La demande n’a pas abouti. Vous pouvez réessayer sans risque.',
};

const it = {
  title: 'Chiedere una nuova carta',
  how: 'Inserisca l’indirizzo e-mail noto agli organizzatori. Vi riceverà un link. La sua carta resta valida finché non apre quel link e conferma.',
  email: 'Il suo indirizzo e-mail',
  mistyped: 'Inserisca un indirizzo come nome@example.org.',
  ask: 'Inviami il link',
  askedTitle: 'Controlli la sua posta',
  asked:
    'Se questo indirizzo è nell’elenco degli elettori, un messaggio è in arrivo. Controlli anche lo spam. Se non arriva entro un’ora, si rivolga agli organizzatori.',
  effect: 'La sua vecchia carta smetterà di funzionare per sempre, e ne riceverà una nuova per e-mail.',
  confirm: 'Sostituisci la mia carta',
  confirmedTitle: 'La sua nuova carta è in arrivo',
  confirmed: 'Arriva per e-mail, di solito in pochi minuti. La apra su un dispositivo diverso da quello con cui vota.',
  askAgain: 'Chiedi un nuovo link',
  notOffered: 'In questa votazione solo gli organizzatori sostituiscono le carte. Ne chieda a loro una nuova.',
  closed: 'La votazione è chiusa, quindi non ci sono nuove carte.',
  hasVoted:
    'Con la sua carta si è già votato, quindi non può essere sostituita. Se non ha votato lei, avvisi subito gli organizzatori.',
  stale: 'Questo link è incompleto, troppo vecchio o riguarda una carta precedente. Non è cambiato nulla.',
  tooMany: 'Ci sono state troppe richieste. Riprovi tra qualche minuto.',
  failed: 'La richiesta non è arrivata. Può riprovare senza rischi.',
};

const es = {
  title: 'Pedir una tarjeta nueva',
  how: 'Escriba la dirección de correo que la organización tiene de usted. Recibirá allí un enlace. Su tarjeta sigue siendo válida hasta que abra ese enlace y confirme.',
  email: 'Su dirección de correo',
  mistyped: 'Escriba una dirección como nombre@example.org.',
  ask: 'Enviarme el enlace',
  askedTitle: 'Mire en su buzón',
  asked:
    'Si esta dirección está en el censo, hay un mensaje en camino. Mire también en el correo no deseado. Si no llega en una hora, diríjase a la organización.',
  effect: 'Su tarjeta anterior dejará de funcionar para siempre, y recibirá una nueva por correo electrónico.',
  confirm: 'Sustituir mi tarjeta',
  confirmedTitle: 'Su tarjeta nueva está en camino',
  confirmed:
    'Llega por correo electrónico, normalmente en pocos minutos. Ábrala en un dispositivo distinto del que use para votar.',
  askAgain: 'Pedir otro enlace',
  notOffered: 'En esta votación solo la organización sustituye tarjetas. Pídale una nueva.',
  closed: 'La votación ha terminado, así que no hay tarjetas nuevas.',
  hasVoted:
    'Con su tarjeta ya se ha votado, así que no se puede sustituir. Si no votó usted, avise enseguida a la organización.',
  stale: 'Este enlace está incompleto, es demasiado antiguo o corresponde a una tarjeta anterior. No ha cambiado nada.',
  tooMany: 'Ha habido demasiadas solicitudes. Vuelva a intentarlo dentro de unos minutos.',
  failed: 'La solicitud no ha llegado. Puede volver a intentarlo sin riesgo.',
};

export const NEW_CARD_TEXTS = { en, de, fr, it, es };
