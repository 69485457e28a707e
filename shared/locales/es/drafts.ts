/** A model-made translation. */
import type en from '../en/drafts.ts';

export default {
  grades: ['Excelente', 'Bueno', 'Aceptable', 'Insuficiente', 'Rechazar'],
  rehearsal: 'Ensayo',
} satisfies typeof en;
