// Only this module of node-forge goes into the voter's bundle, and the published types do not cover it.
declare module 'node-forge/lib/asn1.js' {
  /** Bytes are strings here, one character for each. */
  export interface Asn1Node {
    readonly value: string | readonly Asn1Node[];
  }

  const asn1: {
    fromDer(bytes: string, options: { decodeBitStrings: boolean; maxDepth: number }): Asn1Node;
    toDer(node: Asn1Node): { getBytes(): string };
  };
  export default asn1;
}
