import { COMMON_TEXTS } from '@tabella/shared/locales/screens';
import { translations } from './i18n.ts';

export const useCommonT = translations(COMMON_TEXTS);
