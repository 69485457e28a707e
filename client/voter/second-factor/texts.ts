// MOVED
export { SECOND_FACTOR_TEXTS as TEXTS } from '@tabella/shared/locales/screens';
