// MOVED
export * from '../store/smtp-settings.ts';
