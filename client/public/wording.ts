import { PUBLIC_TEXTS } from '@tabella/shared/locales/screens';
import { useWordingOf, type Wording } from '../texts/results.ts';
import { translations } from '../ui/index.ts';

type Texts = typeof PUBLIC_TEXTS.en;

const useT = translations(PUBLIC_TEXTS);

export function useWording(): Wording<Texts> {
  return useWordingOf<Texts>(useT());
}
