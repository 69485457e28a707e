// MOVED
export * from '@tabella/shared/locales/screens';
