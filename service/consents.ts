// MOVED
export { trustSubject } from '@tabella/shared/party/consents';
export { subjectsIn } from './trust-folder.ts';
