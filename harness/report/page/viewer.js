// Expected, actual and diff side by side, with one zoom and one cursor.

const PICTURE_ROLES = /** @type {const} */ (['expected', 'actual', 'diff']);
const BLINK_MILLISECONDS = 450;
const MAX_ZOOM = 64;

/** @type {Record<string, number[] | undefined>} */
const ARROWS = {ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1]};

/** @param {Bitmap} bitmap */
async function inflate({width, height, deflated}) {
  const packed = new Response(Uint8Array.from(atob(deflated), (c) => c.charCodeAt(0)));
  const stream = /** @type {ReadableStream} */ (packed.body);
  const bytes = await new Response(stream.pipeThrough(new DecompressionStream('deflate'))).arrayBuffer();
  return new ImageData(new Uint8ClampedArray(bytes), width, height);
}

class Pane {
  /**
   * @param {string} role
   * @param {ImageData} pixels
   */
  constructor(role, pixels) {
    this.role = role;
    this.pixels = pixels;
    this.canvas = document.createElement('canvas');
    this.canvas.width = pixels.width;
    this.canvas.height = pixels.height;
    this.cursor = make('div.cursor');
    this.stage = make('div.stage', this.canvas, this.cursor);
    this.window = make('div.window', this.stage);
    this.value = make('code');
    this.element = make(`figure.${role}`, this.window, make('figcaption', role, this.value));
  }

  /** @param {boolean} opaque whether to show the colours that alpha hides */
  paint(opaque) {
    const {data, width} = this.pixels;
    const shown = opaque ? data.map((value, index) => (index % 4 === 3 ? 255 : value)) : data;
    const context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext('2d'));
    context.putImageData(new ImageData(shown, width), 0, 0);
  }

  /** @type {(x: number, y: number, zoom: number) => void} */
  point(x, y, zoom) {
    const {data, width, height} = this.pixels;
    const rgba = x < width && y < height ? data.subarray((y * width + x) * 4).subarray(0, 4) : [];
    const verdict = rgba[0] === rgba[1] ? 'right' : 'wrong';
    this.value.textContent = this.role === 'diff' ? verdict : rgba.join(',') || 'outside';
    this.stage.style.width = `${width * zoom}px`;
    this.cursor.style.cssText =
      `left:${x * zoom}px;top:${y * zoom}px;width:${zoom}px;height:${zoom}px`;
  }
}

class Viewer {
  /**
   * @param {HTMLElement} element
   * @param {Pane[]} panes
   */
  constructor(element, panes) {
    this.element = element;
    this.panes = panes;
    this.width = Math.max(...panes.map((pane) => pane.pixels.width));
    this.height = Math.max(...panes.map((pane) => pane.pixels.height));
    this.zoom = 1;
    this.blinking = 0;
    this.place = make('code.faint');

    // The diff is grey but for the wrong pixels; the cursor starts on the first of them.
    const diff = panes.find((pane) => pane.role === 'diff');
    const first = diff ? diff.pixels.data.findIndex((red, i, all) => i % 4 === 0 && red !== all[i + 1]) : 0;
    this.x = Math.max(first / 4, 0) % this.width;
    this.y = Math.floor(Math.max(first / 4, 0) / this.width);

    element.tabIndex = 0;
    element.append(this.controls(), make('div.panes', ...panes.map((pane) => pane.element)));
    element.addEventListener('keydown', (event) => this.onKey(event));
    panes.forEach((pane) => this.connect(pane));
    this.fit();
  }

  controls() {
    /** @type {(label: string, action: (on: boolean) => void) => HTMLElement} */
    const toggle = (label, action) => {
      const element = button(() => {
        const on = element.getAttribute('aria-pressed') !== 'true';
        element.setAttribute('aria-pressed', String(on));
        action(on);
      }, label);
      return element;
    };
    return make('div.strip',
      button(() => this.zoomTo(this.zoom / 2), 'Zoom −'),
      button(() => this.zoomTo(this.zoom * 2), 'Zoom +'),
      button(() => this.fit(), 'Fit'),
      this.panes.length > 1 && toggle('Blink', (on) => this.blink(on)),
      toggle('Ignore alpha', (on) => this.panes.forEach((pane) => pane.paint(on))),
      this.place);
  }

  /** @param {Pane} pane */
  connect(pane) {
    pane.paint(false);
    pane.stage.addEventListener('pointermove', (event) => {
      const {left, top} = pane.stage.getBoundingClientRect();
      this.moveTo((event.clientX - left) / this.zoom, (event.clientY - top) / this.zoom);
    });
    pane.stage.addEventListener('dblclick', () => this.zoomTo(this.zoom * 2));
    pane.window.addEventListener('scroll', () => {
      for (const other of this.panes.filter((each) => each !== pane && !pane.element.hidden)) {
        other.window.scrollTo(pane.window.scrollLeft, pane.window.scrollTop);
      }
    });
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const step = ARROWS[event.key];
    if (step) {
      event.preventDefault();
      this.moveTo(this.x + step[0], this.y + step[1]);
    }
  }

  /** @type {(x: number, y: number) => void} */
  moveTo(x, y) {
    this.x = Math.max(0, Math.min(Math.floor(x), this.width - 1));
    this.y = Math.max(0, Math.min(Math.floor(y), this.height - 1));
    this.place.textContent = `pixel (${this.x}, ${this.y}) of ${this.width}×${this.height}`;
    this.panes.forEach((pane) => pane.point(this.x, this.y, this.zoom));
  }

  /** @param {number} zoom */
  zoomTo(zoom) {
    this.zoom = Math.max(32 / Math.max(this.width, this.height), Math.min(zoom, MAX_ZOOM));
    this.moveTo(this.x, this.y);
    for (const {window} of this.panes) {
      window.scrollTo((this.x + 0.5) * this.zoom - window.clientWidth / 2,
        (this.y + 0.5) * this.zoom - window.clientHeight / 2);
    }
  }

  fit() {
    const room = Math.max(...this.panes.map((pane) => pane.element.clientWidth));
    const zoom = Math.min(room / this.width, 400 / this.height);
    this.zoomTo(zoom >= 2 ? Math.floor(zoom) : zoom);
  }

  /**
   * Shows expected and actual in turn, in one place.
   * @param {boolean} on
   */
  blink(on) {
    let turn = 0;
    const next = () => {
      const from = this.panes[turn].window;
      const {scrollLeft, scrollTop} = from;
      turn = 1 - turn;
      this.panes.forEach((pane, index) => (pane.element.hidden = on && index !== turn));
      this.panes[turn].window.scrollTo(scrollLeft, scrollTop);
      if (!this.element.isConnected) {
        clearInterval(this.blinking);
      }
    };
    clearInterval(this.blinking);
    this.blinking = on ? window.setInterval(next, BLINK_MILLISECONDS) : 0;
    next();
    this.fit();
  }
}

/**
 * A picture that the page had no room for, from its file.
 * @param {string} role
 * @param {string} path
 */
function linkedPicture(role, path) {
  const picture = new Image();
  picture.src = path.split('/').map(encodeURIComponent).join('/');
  picture.alt = path;
  return make('figure', picture, make('figcaption', role));
}

/** @param {Finding} finding */
function pictureViewer(finding) {
  const pictures = PICTURE_ROLES.filter((role) => finding[role]).map((role) => {
    const path = finding[role] || '';
    return {role, path, bitmap: extras.bitmaps[extras.pictures[path]]};
  });
  const element = make('div.viewer');
  if (pictures.some(({bitmap}) => !bitmap)) {
    element.append(make('div.panes', ...pictures.map(({role, path}) => linkedPicture(role, path))));
  } else if (pictures.length) {
    Promise.all(pictures.map(
      async ({role, bitmap}) => new Pane(role, await inflate(/** @type {Bitmap} */ (bitmap)))))
      .then((panes) => new Viewer(element, panes));
  }
  return element;
}
