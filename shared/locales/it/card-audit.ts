/** A model-made translation. */
import type en from '../en/card-audit.ts';

export default {
  steps: [
    'Apra l’indirizzo qui sopra e digiti il codice di avvio, o ne scansioni il codice QR. La pagina deve mostrare l’impronta stampata qui. Faccia le sue scelte. Lo schermo mostra poi un codice di tracciamento: lo annoti.',
    'Depositi quella scheda, o prima la controlli su un secondo dispositivo, all’indirizzo di controllo, quante volte vuole. Deve mostrare lo stesso codice di tracciamento, le sue scelte, questa impronta e il numero della carta.',
    'Depositi la scheda. Il voto è depositato quando lo schermo mostra una ricevuta con il codice annotato.',
    'Cerchi quel codice sul secondo dispositivo. Se non c’è con il suo numero della carta, o se un controllo non corrisponde, avvisi gli organizzatori.',
  ],
  warnings: [
    'Tenga segreta questa carta: chi ne conosce il codice di avvio può votare al posto suo.',
    'Questa carta vota una sola volta. Non digiti mai il codice di avvio nella pagina di controllo.',
    'Se lo schermo le chiede altro, segua questa carta.',
    'Distrugga questa carta dopo il voto.',
  ],
  checkAddress: 'Indirizzo di controllo',
  cardId: 'Numero della carta',
  cardIdHint: 'Se controlla la sua scheda, il secondo dispositivo deve mostrare questo numero.',
} satisfies typeof en;
