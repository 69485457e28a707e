declare module 'fs-native-extensions' {
  /** Takes an exclusive lock on an open file, unless someone else holds one. */
  export function tryLock(file: number): boolean;
}
