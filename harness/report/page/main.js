// The heading, the filters and the keys.

/** @type {Filter} */
const filter = {text: '', marks: new Set(), changed: false};
const search = /** @type {HTMLInputElement} */ (byId('search'));

/**
 * @param {HTMLElement} symbol
 * @param {string} label
 * @param {() => boolean} flip returns whether the filter is now on
 */
function addFilter(symbol, label, flip) {
  const element = button(() => {
    element.setAttribute('aria-pressed', String(flip()));
    showMatrix(filter);
  }, symbol, label);
  element.setAttribute('aria-pressed', 'false');
  byId('filters').append(element);
}

function drawHeading() {
  const word = (results.interrupted && 'Interrupted') || (results.pass ? 'Pass' : 'Fail');
  const {key, symbol} = extras.marks[results.pass ? markOf('pass') : FAIL];
  document.title = `${word} · glconform`;
  byId('verdict').className = key;
  byId('verdict').textContent = `${symbol} ${word}`;
  byId('facts').textContent = [
    results.problems.length && counted(results.problems.length, 'problem'),
    `${counted(results.cases.length, 'case')} on ${counted(columnCount, 'profile')}`,
    results.shard_count > 1 && `shard ${results.shard}/${results.shard_count}`,
    `${results.seconds.toFixed(1)} s`,
    dateText(results.started),
  ].filter(Boolean).join(' · ');

  const counts = extras.marks.map((_, mark) => extras.cellMarks.split(String(mark)).length - 1);
  byId('proportions').append(...shares(counts));
  for (let mark = FAIL; mark > 0; mark--) {
    if (counts[mark]) {
      addFilter(badge(mark), `${counts[mark].toLocaleString('en')} ${extras.marks[mark].phrase}`,
        () => !filter.marks.delete(mark) && Boolean(filter.marks.add(mark)));
    }
  }
  if (changes.size) {
    addFilter(make('span.badge', 'Δ'), `${changes.size} changed`, () => (filter.changed = !filter.changed));
  }
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) {
    return;
  }
  const step = ARROWS[event.key];
  const {current} = matrix;
  const onMatrix = event.target === byId('matrix') || event.target === document.body;
  if (event.target === search) {
    if (event.key !== 'Enter' && event.key !== 'ArrowDown') {
      return;
    }
    byId('matrix').focus();
  } else if (event.key === '/') {
    search.select();
  } else if (event.key === 'n' || event.key === 'p') {
    chooseFailure(event.key === 'n' ? 1 : -1);
  } else if (step && onMatrix) {
    moveCurrent(step[0], step[1]);
  } else if (event.key === 'Enter' && onMatrix && current && current.kind !== 'case') {
    toggleGroup(current);
  } else {
    return;
  }
  event.preventDefault();
}

/** Selects the cell that the address names, and returns whether there is one. */
function followLink() {
  const at = location.hash.lastIndexOf('@');
  const [name, label] = [location.hash.slice(1, at), location.hash.slice(at + 1)];
  const row = results.cases.findIndex((which) => encodeURI(which.name) === name);
  const column = extras.labels.findIndex((each) => encodeURI(each) === label);
  if (row >= 0 && column >= 0) {
    choose(row, column);
  }
  return row >= 0 && column >= 0;
}

drawHeading();
drawColumns();
showMatrix(filter);
if (!followLink() && (results.problems.length || results.interrupted || !chooseFailure(1))) {
  showOverview();
}

search.addEventListener('input', () => {
  filter.text = search.value;
  showMatrix(filter);
});
byId('overview').addEventListener('click', showOverview);
byId('matrix').addEventListener('scroll', drawRows);
addEventListener('resize', drawRows);
addEventListener('keydown', onKey);
addEventListener('hashchange', followLink);
