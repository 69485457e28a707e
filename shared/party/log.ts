type Line = (fields: object, message: string) => void;

/** No secret, no choice and no voter's name is ever among the fields. */
export interface Log {
  readonly info: Line;
  readonly warn: Line;
  readonly error: Line;
}
