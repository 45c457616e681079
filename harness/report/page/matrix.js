// The tree of rows by columns. Only the rows in view exist as elements, so size costs nothing.

const ROW_HEIGHT = 28;
const SPARE_ROWS = 12;

const matrix = {
  /** @type {TreeNode[]} */
  tree: [],
  /** @type {TreeNode[]} the rows outside closed groups */
  lines: [],
  /** @type {TreeNode | undefined} */
  current: undefined,
  column: 0,
};

/** @type {(nodes: TreeNode[], all: boolean) => TreeNode[]} */
const flatten = (nodes, all) => nodes.flatMap((node) =>
  (node.kind !== 'case' && (all || node.open) ? [node, ...flatten(node.children, all)] : [node]));

/**
 * A group's cell shows its most pressing mark, and how many cases have that or, if it is a pass,
 * passed in either way. Where there are others, a bar shows the shares.
 * @param {Group} group
 * @param {number} column
 */
function groupCell(group, column) {
  const counts = [...group.counts.subarray(column * extras.marks.length).subarray(0, extras.marks.length)];
  const worst = counts.reduce((found, count, mark) => (count ? mark : found), 0);
  const shown = counts[worst] + (worst === markOf('pass') ? counts[markOf('refused')] : 0);
  const element = make('div', badge(worst, worst ? String(shown) : ''));
  if (counts.slice(1).reduce((a, b) => a + b) > shown) {
    element.append(make('div.shares', ...shares(counts)));
  }
  element.title = counts.map((count, mark) => count && `${count} ${extras.marks[mark].phrase}`)
    .filter(Boolean).reverse().join(', ');
  return element;
}

/**
 * @param {Leaf} leaf
 * @param {number} column
 */
function caseCell(leaf, column) {
  const mark = markAt(leaf.row, column);
  const element = make('div', badge(mark));
  element.title = `${extras.labels[column]}: ${extras.marks[mark].phrase}`;
  element.classList.toggle('changed', Boolean(changeAt(leaf.row, column)));
  element.classList.toggle('chosen', leaf === matrix.current && column === matrix.column);
  return element;
}

/**
 * @param {TreeNode} node
 * @param {number} index
 */
function drawRow(node, index) {
  const isCase = node.kind === 'case';
  const name = make('div.name', make('span', node.label), !isCase && make('span.faint', node.note));
  name.title = isCase ? results.cases[node.row].name : node.note;
  const cells = results.columns.map((_, column) => (isCase ? caseCell(node, column) : groupCell(node, column)));
  const element = make(`div.row.${node.kind}`, name, ...cells);
  element.style.top = `${index * ROW_HEIGHT}px`;
  element.setAttribute('role', 'row');
  element.setAttribute('aria-selected', String(node === matrix.current));
  if (!isCase) {
    element.setAttribute('aria-expanded', String(node.open));
  }
  [name, ...cells].forEach((cell, place) => {
    cell.setAttribute('role', 'gridcell');
    cell.addEventListener('click', () => {
      if (isCase) {
        choose(node.row, place ? place - 1 : worstColumn(node.row));
      } else {
        toggleGroup(node);
      }
    });
  });
  return element;
}

function drawRows() {
  const {scrollTop, clientHeight} = byId('matrix');
  const first = Math.max(0, Math.floor(scrollTop / ROW_HEIGHT) - SPARE_ROWS);
  const last = Math.ceil((scrollTop + clientHeight) / ROW_HEIGHT) + SPARE_ROWS;
  byId('rows').replaceChildren(
    ...matrix.lines.slice(first, last).map((node, index) => drawRow(node, first + index)));
}

function layOut() {
  matrix.lines = flatten(matrix.tree, false);
  byId('rows').style.height = `${matrix.lines.length * ROW_HEIGHT}px`;
  byId('nothing').hidden = matrix.lines.length > 0;
  drawRows();
}

/** @param {Filter} filter */
function showMatrix(filter) {
  matrix.tree = buildTree(filter);
  byId('matrix').scrollTop = 0;
  layOut();
}

/** @param {Group} group */
function toggleGroup(group) {
  group.open = !group.open;
  matrix.current = group;
  layOut();
}

/**
 * Opens the groups on the way to a case, and returns it, unless the filter hides it.
 * @param {TreeNode[]} nodes
 * @param {number} row
 * @returns {TreeNode | undefined}
 */
function reveal(nodes, row) {
  for (const node of nodes) {
    const found = node.kind === 'case' ? node.row === row && node : reveal(node.children, row);
    if (found) {
      if (node.kind !== 'case') {
        node.open = true;
      }
      return found;
    }
  }
  return undefined;
}

/** @param {TreeNode | undefined} node */
function makeCurrent(node) {
  matrix.current = node;
  layOut();
  const view = byId('matrix');
  const top = node ? matrix.lines.indexOf(node) * ROW_HEIGHT : view.scrollTop;
  const room = view.clientHeight - byId('columns').offsetHeight - ROW_HEIGHT;
  if (top < view.scrollTop || top > view.scrollTop + room) {
    view.scrollTop = top - room / 2;
    drawRows();
  }
}

/**
 * Selects a cell, and makes the page's address a link to it.
 * @param {number} row
 * @param {number} column
 */
function choose(row, column) {
  matrix.column = column;
  makeCurrent(reveal(matrix.tree, row));
  showCell(row, column);
  history.replaceState(null, '', `#${encodeURI(`${results.cases[row].name}@${extras.labels[column]}`)}`);
}

/** @type {(across: number, down: number) => void} */
const moveCurrent = (across, down) => {
  const {lines, current} = matrix;
  const node = lines[(current ? lines.indexOf(current) : -1) + down] || current;
  if (node && node.kind === 'case') {
    choose(node.row, Math.max(0, Math.min(matrix.column + across, columnCount - 1)));
  } else if (node) {
    node.open = across ? across > 0 : node.open;
    makeCurrent(node);
  }
};

/**
 * Selects the next or the previous case that failed, and returns whether there is one.
 * @param {1 | -1} step
 */
function chooseFailure(step) {
  const nodes = flatten(matrix.tree, true);
  const start = matrix.current ? nodes.indexOf(matrix.current) : -1;
  for (let i = 1; i <= nodes.length; i++) {
    const node = nodes[(start + i * step + 2 * nodes.length) % nodes.length];
    if (node.kind === 'case' && markAt(node.row, worstColumn(node.row)) === FAIL) {
      choose(node.row, worstColumn(node.row));
      return true;
    }
  }
  return false;
}

function drawColumns() {
  /** @param {boolean} open */
  const openAll = (open) => {
    flatten(matrix.tree, true).forEach((node) => node.kind !== 'case' && (node.open = open));
    layOut();
  };
  const several = extras.labels.some((label, index) => label !== results.columns[index].profile);
  const headings = results.columns.map(({profile, driver, emulated, unavailable, info}, index) => {
    const note = (unavailable && 'unavailable') || (emulated && 'emulated') || '';
    const element = button(() => showColumn(index), make('span', profile),
      make('small', several || !note ? driver : note), make('small', several && note));
    element.title = unavailable || info.version || extras.labels[index];
    return element;
  });
  byId('matrix').style.setProperty('--columns', String(Math.max(columnCount, 1)));
  byId('columns').append(
    make('div.name', button(() => openAll(true), 'Open all'), button(() => openAll(false), 'Close all')),
    ...headings);
}
