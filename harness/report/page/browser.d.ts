// In every current browser, but not yet in the types of Debian's TypeScript.
declare class DecompressionStream extends TransformStream<Uint8Array, Uint8Array> {
  constructor(format: 'deflate');
}
