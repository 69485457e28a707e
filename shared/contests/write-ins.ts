export { WriteInGroup, tidyText, tidyWriteIn, writeInKey } from './common/write-ins.ts'; // MOVED
