import { useWordingOf, type Wording } from '../results/wording.ts';
import { translations } from '../ui/index.ts';
import { de } from './texts/de.ts';
import { en, type Texts } from './texts/en.ts';
import { es } from './texts/es.ts';
import { fr } from './texts/fr.ts';
import { it } from './texts/it.ts';

const useT = translations({ en, de, fr, it, es });

export function useWording(): Wording<Texts> {
  return useWordingOf<Texts>(useT());
}
