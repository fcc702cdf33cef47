// Measures a page from inside it, for layout.py. Each check returns a list of faults in words.
(() => {
  const CONTROLS = "a[href], button, input, select, textarea, summary, [role=button], [tabindex='0']";
  // Boxes are rounded, and a letter's box is a little wider than its ink.
  const SLACK = 2;
  const root = document.documentElement;
  const style = (node) => getComputedStyle(node);
  const lineage = (node) => (node ? [node, ...lineage(node.parentElement)] : []);
  const scope = () => [...document.querySelectorAll(":modal")].at(-1) ?? document.body;

  function describe(node) {
    const words = node.ariaLabel ?? node.textContent.trim().replace(/\s+/g, " ");
    const named = lineage(node).find((each) => each.classList.length) ?? node;
    return `${[named.localName, ...named.classList].join(".")} "${words.slice(0, 30)}"`;
  }

  const isForReaders = (css) => css.clipPath === "inset(50%)" || css.clip === "rect(0px, 0px, 0px, 0px)";
  const isShown = (node, ignore) =>
    node.checkVisibility({ opacityProperty: true, visibilityProperty: true }) &&
    !(ignore && node.closest(ignore)) &&
    !lineage(node).some((each) => isForReaders(style(each)));

  const controls = (ignore) =>
    [...scope().querySelectorAll(CONTROLS)].filter(
      (node) => isShown(node, ignore) && !node.matches(":disabled, [inert], [inert] *"),
    );

  function boxesOf(text, start = 0, end = text.length) {
    const range = new Range();
    range.setStart(text, start);
    range.setEnd(text, end);
    return [...range.getClientRects()].filter((box) => box.width > 0.5);
  }

  /** Each line of text that is shown, less the room that its font keeps above and below. */
  function lines(ignore) {
    const walker = document.createTreeWalker(scope(), NodeFilter.SHOW_TEXT);
    const found = [];
    for (let text; (text = walker.nextNode()); ) {
      const node = text.parentElement;
      if (!text.data.trim() || node.closest("textarea, select") || !isShown(node, ignore)) continue;
      for (const { left, right, top, bottom, height } of boxesOf(text)) {
        const box = { left, right, top: top + height / 4, bottom: bottom - height / 5 };
        found.push({ text, node, box });
      }
    }
    return found;
  }

  const AXES = [["left", "right", "overflowX"], ["top", "bottom", "overflowY"]];
  const leaves = (box, frame, [start, end]) =>
    box[start] < frame[start] - SLACK || box[end] > frame[end] + SLACK;
  const meet = (one, other) =>
    AXES.every(([a, b]) => Math.min(one[b], other[b]) - Math.max(one[a], other[a]) > SLACK);
  const isFixed = (node) => style(node).position === "fixed";
  const scrolls = (overflow) => overflow === "auto" || overflow === "scroll";
  const shortens = (css) => css.textOverflow === "ellipsis" || css.webkitLineClamp !== "none";

  /** What a box moves with: things in different layers pass over each other by design. */
  const layerOf = (node) =>
    lineage(node).find((each) => {
      const css = style(each);
      return /fixed|sticky/.test(css.position) || scrolls(css.overflowY) || shortens(css);
    });

  /** Why no scrolling brings all of a box into sight, if so. An ellipsis is taken to be meant. */
  function whyUnseen(node, box) {
    for (const axis of AXES) {
      const overflow = axis[2];
      for (const each of lineage(node)) {
        const css = style(each);
        if (each === document.body || isFixed(each) && !scrolls(css[overflow])) {
          const locked = [root, document.body].some((top) => /hidden|clip/.test(style(top).overflowY));
          const screen = { left: 0, right: root.clientWidth, top: 0, bottom: root.clientHeight };
          if (!isFixed(each) && !locked) Object.assign(screen, { top: -scrollY, bottom: Infinity });
          if (leaves(box, screen, axis)) return "off screen";
          break;
        }
        if (scrolls(css[overflow]) || shortens(css)) break;
        const clips = css[overflow] !== "visible" && css.display !== "inline";
        if (clips && leaves(box, each.getBoundingClientRect(), axis)) return "cut off";
      }
    }
  }

  /** Whether text runs over the edge of the button, card or panel that it is written on. */
  function spills({ node, box }) {
    for (const each of lineage(node)) {
      const css = style(each);
      if (css.overflow !== "visible" || each === document.body) return false;
      if (css.backgroundColor !== "rgba(0, 0, 0, 0)" || css.borderLeftWidth !== "0px") {
        return AXES.some((axis) => leaves(box, each.getBoundingClientRect(), axis));
      }
      if (css.position === "absolute") return false;
    }
  }

  /** A column so narrow that even a short word is split. */
  const splitsWords = (text) =>
    [...text.data.matchAll(/(?<!\S)[\p{L}\d]{2,7}(?![\p{L}\d])/gu)].some(
      (word) => new Set(boxesOf(text, word.index, word.index + word[0].length).map(({ top }) => top)).size > 1,
    );

  function textFaults(ignore) {
    const all = lines(ignore).map((line) => ({ ...line, layer: layerOf(line.node) }));
    return all.flatMap((line, index) => {
      const isSecondLine = all[index - 1]?.text === line.text && all[index - 2]?.text !== line.text;
      const under = all.find(
        (other, at) => at > index && other.text !== line.text && other.layer === line.layer && meet(line.box, other.box),
      );
      const fault =
        whyUnseen(line.node, line.box) ||
        (under && `overlaps ${describe(under.node)}`) ||
        (spills(line) && "spills out of its box") ||
        (isSecondLine && splitsWords(line.text) && "is squeezed");
      return fault ? [`${describe(line.node)} ${fault}`] : [];
    });
  }

  /** What a tap on the middle of a control's visible part would meet instead, if anything. */
  function whyCovered(node) {
    let cover;
    for (const box of node.getClientRects()) {
      const x = (Math.max(box.left, 0) + Math.min(box.right, root.clientWidth)) / 2;
      const y = (Math.max(box.top, 0) + Math.min(box.bottom, root.clientHeight)) / 2;
      cover = document.elementFromPoint(x, y) ?? cover;
      if (cover && (node.contains(cover) || cover.closest("label")?.control === node)) return;
      // One that lets taps through is not covered by what is behind it.
      if (cover && style(node).pointerEvents === "none" && cover.contains(node)) return;
    }
    return cover ? `is covered by ${describe(cover)}` : "is out of sight";
  }

  function controlFaults(ignore) {
    const scrolled = [...document.querySelectorAll("*")].map((node) => [node, node.scrollLeft, node.scrollTop]);
    const measured = controls(ignore).map((node) => [node, whyUnseen(node, node.getBoundingClientRect())]);
    const faults = measured.flatMap(([node, fault]) => {
      if (!fault && whyCovered(node)) {
        node.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
        fault = whyCovered(node);
      }
      return fault ? [`${describe(node)} ${fault}`] : [];
    });
    for (const [node, left, top] of scrolled) {
      if (node.scrollLeft !== left || node.scrollTop !== top) node.scrollTo({ left, top, behavior: "instant" });
    }
    return faults;
  }

  function smallText({ ignore, least }) {
    const size = (node) => {
      const matrix = node.getScreenCTM?.();
      return parseFloat(style(node).fontSize) * (matrix ? Math.hypot(matrix.a, matrix.b) : 1);
    };
    return lines(ignore)
      .filter(({ node }) => size(node) < least * size(root))
      .map(({ node }) => `${describe(node)} is too small`);
  }

  /** Everything that could show the focus, on a control and on what holds it. */
  const looks = (node) =>
    [node, node.parentElement].map(style).map((css) => [
      css.outlineStyle !== "none" && css.outline, css.boxShadow, css.backgroundColor, css.borderColor, css.textDecorationLine,
    ]).join();

  /** The browser moves the focus within a field for a date or time, and marks it there. */
  const hasParts = (node) => /date|time/.test(node.type);

  /** Notes where each Tab leaves the focus. Returns how many presses go all the way round. */
  function startWalk(ignore) {
    document.activeElement.blur();
    // The arrow keys move within a group of radio buttons.
    const stop = (node) => (node.type === "radio" ? node.form?.elements[node.name][0] ?? node.name : node);
    const due = controls(ignore).filter((node) => node.tabIndex >= 0);
    const unfocused = new Map(due.map((node) => [node, looks(node)]));
    const reached = new Set();
    const faults = [];
    const note = () => {
      const node = document.activeElement;
      if (node === document.body || node === scope() || (ignore && node.closest(ignore))) return;
      reached.add(stop(node));
      const isUnmarked = looks(node) === unfocused.get(node) && !hasParts(node);
      const fault = whyCovered(node) || (isUnmarked && "does not show it");
      if (fault) faults.push(`${describe(node)} has the focus and ${fault}`);
    };
    addEventListener("keyup", note, true);
    window.layout.endWalk = () => {
      removeEventListener("keyup", note, true);
      const missed = due.filter((node) => node.isConnected && !reached.has(stop(node)));
      return [...faults, ...missed.map((node) => `${describe(node)} is not reached by Tab`)];
    };
    // The browser's own controls take a few.
    return due.length + 6 * due.filter(hasParts).length + 4;
  }

  const sideways = () => (root.scrollWidth > root.clientWidth ? ["the page scrolls sideways"] : []);
  const faults = (ignore) => [...sideways(), ...textFaults(ignore), ...controlFaults(ignore)];
  window.layout = { faults, smallText, startWalk };
})();
