export { countFile, type FileCount, type FileMethod } from '../../ballot-files/count-file.ts'; // MOVED
