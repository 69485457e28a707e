/** A model-made translation. */
import type en from '../en/card-audit.ts';

export default {
  steps: [
    'Abra la dirección de arriba y escriba su código de inicio, o escanee su código QR. La página debe mostrar la huella impresa aquí. Elija sus opciones. Después la pantalla muestra un localizador: anótelo.',
    'Deposite esa papeleta, o compruébela antes en un segundo dispositivo, en la dirección para comprobar, tantas veces como quiera. Debe mostrar el mismo localizador, sus opciones, esta huella y el número de tarjeta.',
    'Deposite su papeleta. Su voto queda depositado cuando la pantalla muestra un recibo con el localizador anotado.',
    'Busque ese localizador en el segundo dispositivo. Si no aparece con su número de tarjeta, o si algo no coincide, avise a la organización.',
  ],
  warnings: [
    'Mantenga esta tarjeta en secreto: quien tenga su código de inicio puede votar en su lugar.',
    'Esta tarjeta vota una sola vez. No escriba nunca su código de inicio en la página de comprobación.',
    'Si la pantalla le pide otra cosa, siga esta tarjeta.',
    'Destruya esta tarjeta después de votar.',
  ],
  checkAddress: 'Dónde comprobar',
  cardId: 'Número de tarjeta',
  cardIdHint: 'Si comprueba su papeleta, el segundo dispositivo debe mostrar este número.',
} satisfies typeof en;
