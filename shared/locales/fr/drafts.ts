/** A model-made translation. */
import type en from '../en/drafts.ts';

export default {
  grades: ['Excellent', 'Bien', 'Passable', 'Insuffisant', 'À rejeter'],
  rehearsal: 'Répétition',
} satisfies typeof en;
