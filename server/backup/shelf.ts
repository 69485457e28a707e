// MOVED
export { BackupFolder as Shelf } from './backup-folder.ts'; // RENAMED
