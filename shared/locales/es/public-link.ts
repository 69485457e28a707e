/** A model-made translation. */
import type en from '../en/public-link.ts';

export default {
  'link.sample.text': 'Cualquiera puede tomar uno de sus enlaces, así que no decide nada.',
  'link.oneMachine.text':
    'Las claves de las papeletas están en ese servidor. Quien lo controla podría leer votos o votar con enlaces ajenos.',
  'link.action.try': 'Probar con un enlace de ejemplo',
  'link.action.vote': 'Votar',
  'link.action.practise': 'Probar la papeleta de práctica',
  'link.tab.samples': 'Enlaces de ejemplo',
  'link.revoked': 'Enlaces sustituidos o anulados: {{cards}}',
  'link.fingerprint.hint':
    'Su navegador la calculó a partir de las reglas y claves de la elección. Dos personas que ven la misma ven la misma elección.',
  'link.restored.again':
    'Si votó en ese periodo, abra su enlace y vote de nuevo, aunque tenga recibo. Si su enlace llegó en ese periodo y ya no funciona, pida uno nuevo.',
  'link.rule.delivery': 'Acceso al voto',
  'link.rule.printed':
    'Cada votante recibe una carta con un código QR personal. Ningún enlace se envía por correo electrónico.',
  'link.remark.emailed-cards':
    'Cada votante recibe un enlace personal por correo electrónico, o una carta si no tiene dirección. Quien pueda leer ese correo puede votar con el enlace.',
  'link.rule.markedPaper':
    'Se puede renunciar al enlace para votar en papel. La junta electoral introduce los totales, que ninguna prueba cubre.',
  'link.board.lead':
    'El tablón es una lista pública que solo puede crecer. Todas las papeletas están en él, cifradas y sin nombre. Su localizador muestra si la suya cuenta, y nada de cómo votó.',
  'link.tracker.hint':
    'Los 64 caracteres de su recibo, o del correo sobre su voto. Los espacios y las mayúsculas no importan.',
  'link.verdict.foundText': 'Se contará, salvo que una papeleta posterior la sustituya. Vuelva a mirar tras el cierre.',
  'link.verdict.absentText':
    'Compruebe cada carácter y que esta sea la elección correcta. Si tiene un recibo o un correo con este localizador, guárdelo y avise a la junta electoral.',
  'link.step.cosignatures': 'El registro firmó el mismo punto de control',
  'link.entry.ballot': 'Una persona depositó una papeleta cifrada.',
  'link.entry.cards': '{{author}} emitió o anuló enlaces de voto.',
  'link.entry.cards-closed': '{{author}} confirmó qué papeletas deben contarse.',
  'link.role.registrar': 'Envía los enlaces y da fe de cada papeleta',
  'link.verify.compare': 'Compare esta huella con la de un custodio:',
  'link.check.entry-order': 'Cada entrada llegó en su turno y en la urna solo está la última papeleta de cada votante',
  'link.check.ballot-proof': 'Cada papeleta prueba que no es copia de otra',
  'link.check.ballot-locks': 'El registro dio fe de cada papeleta',
  'link.samples.title': 'Aquí tiene su enlace',
  'link.samples.lead': 'En una elección real llegaría por correo electrónico, solo para usted.',
  'link.samples.vote': 'Votar con este enlace',
  'link.samples.hand': 'Sus enlaces de ejemplo',
  'link.samples.once': 'Cada enlace es de un votante.',
  'link.samples.number': 'Enlace {{number}}',
  'link.samples.more': 'Obtener enlaces sin usar',
  'link.samples.none': 'No quedan enlaces de ejemplo sin usar.',
  'link.samples.notOpen': 'Los enlaces de ejemplo solo votan mientras la votación está abierta.',
  'link.samples.realText': 'Sus enlaces van solo a sus votantes.',
  'link.card': 'Enlace personal',
  'link.card.sample': 'Enlace de ejemplo',
  'card.link': 'Ábralo, elija y vote',
  'card.linkText': 'No hay nada que escribir ni códigos que comparar.',
  'card.check': 'Verifique, si quiere',
  'card.checkText':
    'El recibo ofrece un código QR para un segundo dispositivo. Este debe mostrar sus opciones y este número de tarjeta.',
  'card.neverForward': 'No reenvíe nunca un enlace real: quien lo tenga puede votar en su lugar.',
  superseded: 'Papeletas sustituidas por un nuevo voto: {{ballots}}',
  'rule.signOn': 'Se accede con la cuenta de la organización. Quien controla esa cuenta puede votar con ella.',
  'rule.again': 'Votar de nuevo',
  'rule.mayVoteAgain':
    'Se puede votar de nuevo hasta el cierre, y solo cuenta la última papeleta. Quien no tiene correo electrónico vota una sola vez.',
  'rule.voteOnce': 'Cada votante vota una sola vez y no puede cambiar su voto.',
  'secrecy.quorum': 'Si son menos, no averiguan nada de ningún voto, ni con ayuda del servidor.',
  'secrecy.absent_one': 'El recuento sigue si falta uno.',
  'secrecy.absent_other': 'El recuento sigue si faltan {{count}}.',
  'secrecy.noAbsent': 'Solo hay resultado si todos participan en el recuento.',
  'verdict.boxed': 'Esta papeleta se contará',
  'verdict.boxedText': 'La votación se cerró, y la papeleta está en la urna.',
  'verdict.counted': 'Esta papeleta se contó',
  'verdict.countedText': 'Estaba en la urna de la que sale el resultado.',
  'verdict.superseded': 'Esta papeleta fue sustituida',
  'verdict.supersededText':
    'Una papeleta posterior del mismo votante ocupó su lugar, así que esta no cuenta. Si votó de nuevo, busque el localizador de su último voto. Si no, avise enseguida a la junta electoral.',
  'step.later': 'Si una papeleta posterior la sustituyó',
  'step.laterText': 'Su navegador leyó las {{size}} entradas que firmó el servidor.',
  'step.laterUnread':
    'Es la palabra del servidor, pues el tablón es demasiado largo para leerlo aquí. El expediente de la elección muestra si es cierta.',
  'registrar.few': 'El registro aún no lo ha firmado. Vuelva a mirar en un momento.',
  'entry.words-confirmation': '{{author}} confirmó las doce palabras que representan las claves de la elección.',
  'consent.words': 'La junta electoral confirmó que comparó las doce palabras con los custodios.',
  'entry.supersedes': 'Sustituye a una papeleta anterior del mismo votante.',
  'about.link': 'Votar con un enlace',
  'about.linkText':
    'En muchas elecciones usted abre un enlace personal o inicia sesión, sin comparar códigos. Recibe un correo por cada papeleta y a menudo puede votar de nuevo hasta el cierre. Solo cuenta su última papeleta. Los custodios pueden ser personas que guardan su clave en su propio ordenador.',
  'byLink.intended':
    'Si verifica su papeleta en un segundo dispositivo honesto y lee los correos sobre ella, y su buzón y el registro son honestos.',
  'byLink.eligible':
    'Si el censo es correcto, el registro es honesto y los enlaces siguieron secretos. Un registro deshonesto podría sustituir su papeleta: su localizador lo muestra, así que búsquelo tras el cierre.',
  'byLink.secret':
    'Si su dispositivo, el código que recibe, la página de los custodios y el registro son honestos, y hacen trampa menos custodios que un cuórum. El modo en que una papeleta sustituye a otra es propio de Tabella y no tiene prueba publicada.',
  'byLink.available':
    'La votación necesita el servidor y el registro. El recuento necesita además un cuórum de custodios.',
} satisfies typeof en;
