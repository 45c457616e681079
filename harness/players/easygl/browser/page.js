/* The browser's half of page.c, and the streams between the player and the bridge. */
"use strict";

const canvas = new OffscreenCanvas(1, 1);

/** @type {WebGLRenderingContext | WebGL2RenderingContext | null} */
let context = null;

/**
 * The enabled extensions, by name.
 * @type {Record<string, any>}
 */
const extensions = {};

/**
 * What the bridge has delivered, a character for a byte; "" ends the input.
 * @type {string[]}
 */
const input = [];
let wakeReader = () => {};

/**
 * Resolves in a task after the event, when the browser has seen that its default was prevented.
 * @param {string} type
 * @param {() => void} cause
 * @returns {Promise<void>}
 */
async function provoke(type, cause) {
  await new Promise((resolve) => {
    canvas.addEventListener(type, (event) => resolve(event.preventDefault()), { once: true });
    cause();
  });
  await page.yield();
}

const page = {
  /**
   * The first context is new; each later one is the lost one, restored.
   * @param {1 | 2} version
   * @param {string} wanted Extensions to enable, with `GL_`, between spaces.
   * @returns {Promise<boolean>}
   */
  async createContext(version, wanted) {
    if (context) {
      await provoke("webglcontextrestored", () => extensions.WEBGL_lose_context.restoreContext());
    } else {
      const attributes = { antialias: false, stencil: true, preserveDrawingBuffer: true };
      context = canvas.getContext(version === 2 ? "webgl2" : "webgl", attributes);
      if (!context) {
        return false;
      }
      GL.makeContextCurrent(
        GL.registerContext(context, { majorVersion: version, enableExtensionsByDefault: false })
      );
    }
    for (const name of `${wanted} WEBGL_lose_context`.replace(/\bGL_/g, "").split(" ")) {
      extensions[name] = context.getExtension(name);
    }
    return true;
  },

  /** @returns {Promise<void>} */
  loseContext() {
    return provoke("webglcontextlost", () => extensions.WEBGL_lose_context.loseContext());
  },

  /** @type {(width: number, height: number) => void} */
  resize(width, height) {
    Object.assign(canvas, { width, height });
  },

  /** @returns {Promise<void>} */
  yield() {
    return new Promise((resolve) => setTimeout(resolve));
  },

  /** @type {(face: number, mode: number) => void} */
  polygonMode(face, mode) {
    extensions.WEBGL_polygon_mode.polygonModeWEBGL(face, mode);
  },

  /** @type {(address: number, capacity: number) => Promise<number>} */
  async read(address, capacity) {
    if (!input.length) {
      await new Promise((resolve) => (wakeReader = () => resolve(null)));
    }
    const delivery = input.shift() || "";
    const count = Math.min(delivery.length, capacity);
    for (let i = 0; i < count; i++) {
      HEAPU8[address + i] = delivery.charCodeAt(i);
    }
    if (count < delivery.length) {
      input.unshift(delivery.slice(count));
    }
    return count;
  },

  /**
   * Writes no more bytes than a call may have arguments.
   * @type {(address: number, size: number) => number}
   */
  write(address, size) {
    const bytes = HEAPU8.subarray(address, address + Math.min(size, 1 << 15));
    bridgeWrite(btoa(Reflect.apply(String.fromCharCode, null, bytes)));
    return bytes.length;
  },

  /** @type {(status: number) => void} */
  exit(status) {
    bridgeExit(String(status));
  },
};

/** @param {string} base64 */
globalThis.bridgeDeliver = (base64) => {
  input.push(atob(base64));
  wakeReader();
};
