// Uses the sample report as a person would. ci/45-report-page.sh appends this to the page, and reads
// the console.

(async () => {
  /** @param {string} selector */
  const all = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);
  /** @param {string} selector */
  const text = (selector) => all(selector).map((element) => element.textContent).join('|');
  /** @type {(selector: string, label: string) => void} */
  const click = (selector, label) =>
    all(selector).filter((element) => (element.textContent || '').includes(label))[0].click();
  /** @type {(key: string, selector?: string) => boolean} */
  const press = (key, selector = '#matrix') =>
    all(selector)[0].dispatchEvent(new KeyboardEvent('keydown', {key, bubbles: true, cancelable: true}));
  /** @param {string} words */
  const type = (words) => Object.assign(all('#search')[0], {value: words}).dispatchEvent(new Event('input'));

  /** @type {(what: string, holds: () => boolean) => Promise<void>} */
  const expect = async (what, holds) => {
    for (let tries = 0; !holds(); tries++) {
      if (tries === 500) {
        throw new Error(`expected ${what}`);
      }
      await new Promise((resolve) => setTimeout(resolve, 20));
    }
    console.log(`page test: ok: ${what}`);
  };

  await expect('the verdict and the size', () =>
    text('#verdict') === '✗ Fail' && text('#facts').includes('2,500 cases on 8'));
  await expect('a symbol of its own for each kind of cell', () =>
    new Set(text('#filters .badge').split('|')).size === 9);
  await expect('the first failure to be selected', () => text('h2') === 'a.crash@es20');
  await expect('text to stay text', () =>
    text('.message').includes('><img src=x') && all('img').length === 0 && document.title === 'Fail · glconform');

  press('n');
  await expect('the next failure, with its diagnosis, rule, source, script and trace', () =>
    ['a.flipped@gl33', 'upside down', 'Row 0 is the top.', 'read_pixels', 'glClear(0x4000)', 'newly failing']
      .every((part) => text('#detail').includes(part)) && text('.blamed') === '  expect_golden()');
  await expect('exact values at the first wrong pixel', () => text('figcaption code') === '200,100,50,1|0,0,0,0|wrong');
  press('ArrowDown', '.viewer');
  await expect('the cursor to move', () => text('figcaption code') === '0,0,0,0|0,0,0,0|right');
  const width = all('.stage')[0].offsetWidth;
  click('.viewer button', 'Zoom +');
  await expect('zoom in every pane', () => all('.stage').every((stage) => stage.offsetWidth === 2 * width));
  click('.viewer button', 'Blink');
  for (const role of ['expected', 'actual']) {
    await expect(`${role} alone while blinking`, () =>
      all('figure:not([hidden])').map((each) => each.className).join() === role);
  }

  press('ArrowRight');
  await expect('arrows to move, and the address to follow', () => location.hash === '#a.flipped@gl45');
  location.hash = '#area0024.case96@webgl2';
  await expect('a link to open its cell', () => text('h2') === 'area0024.case96@webgl2' && all('.chosen').length === 1);
  click('#columns button', 'es20');
  await expect('a column’s version and capabilities', () =>
    text('dd').includes('OpenGL ES') && text('.lacks') === 'mrt');

  click('#columns button', 'Open all');
  await expect('only the rows in view to exist', () =>
    all('#rows')[0].offsetHeight > 70000 && all('#rows .row').length < 100);
  type('UPSIDE down');
  await expect('search to look into failures', () => text('.case .name') === 'flipped');
  type('no such thing');
  await expect('a word when nothing matches', () => !all('#nothing')[0].hidden);
  type('');
  click('#filters button', 'unsupported');
  await expect('a filter by mark', () => text('.case .name') === 'others');
  click('#filters button', 'unsupported');
  click('#filters button', 'changed');
  await expect('a filter by change', () => text('.case .name') === 'flipped|case07');
  click('header button', 'Overview');
  await expect('what changed', () => text('#detail').includes('1 newly failing, 1 fixed'));
  await expect('no request for any other file', () => performance.getEntriesByType('resource').length === 0);
})().then(() => console.log('page test: end: passed'), (error) => console.log(`page test: end: ${error}`));
