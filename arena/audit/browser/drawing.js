// The page as the browser drew it: a tree of [tag, attributes, style, box, children], and a table of styles.
() => {
  for (const animation of document.getAnimations()) try { animation.finish(); } catch { /* It never ends. */ }
  const paint = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  // A space at the end of a line may hang over the edge.
  const SPACE = 12;
  const colours = new Map(), styles = new Map();

  // Painted, so that any notation and any transparency end as three numbers.
  function over(ground, colour) {
    const key = `${ground} ${colour}`;
    if (!colours.has(key)) {
      for (const fill of [`rgb(${ground})`, "transparent", colour]) {
        paint.fillStyle = fill;
        paint.fillRect(0, 0, 1, 1);
      }
      colours.set(key, [...paint.getImageData(0, 0, 1, 1).data.slice(0, 3)]);
    }
    return colours.get(key);
  }

  function drawnAs(css, outer) {
    const ground = over(outer.ground, css.backgroundColor);
    const drawn = {
      size: css.fontSize, weight: css.fontWeight, face: `${css.fontStyle} ${css.fontFamily} ${css.fontVariantCaps}`,
      letters: `${css.textTransform} ${css.letterSpacing} ${css.textDecorationLine} ${css.textShadow}`,
      opacity: outer.opacity * css.opacity,
      effects: outer.effects + [css.filter, css.transform, css.scale, css.maskImage].filter((each) => each !== "none").join()
        + (css.zoom === "1" ? "" : css.zoom),
      shadow: `${css.boxShadow} ${css.outlineStyle} ${css.animationName}`.replace(/\w+\([^)]*\)/g, ""),
      picture: css.backgroundImage !== "none",
      room: `${css.paddingLeft} ${css.paddingRight} ${css.flexGrow} ${css.maxWidth} ${css.maxHeight} ${css.minHeight} ${css.webkitLineClamp}`,
      numbered: css.display === "list-item" && /decimal|roman|alpha|latin/.test(css.listStyleType),
      ink: over(ground, css.color), ground,
    };
    const edges = ["Top", "Right", "Bottom", "Left"].map((side) => [side, parseFloat(css[`border${side}Width`])]);
    // A hairline on one side only parts two neighbours.
    for (const [side, width] of edges) if (width > 1 || edges.every(([, each]) => each)) {
      drawn[`edge ${side}`] = `${width} ${css[`border${side}Style`]}`;
      drawn[`edge ${side} colour`] = over(ground, css[`border${side}Color`]);
    }
    return drawn;
  }

  function numbered(drawn) {
    const key = JSON.stringify(drawn);
    if (!styles.has(key)) styles.set(key, styles.size);
    return styles.get(key);
  }

  function nodeOf(element, outer, window) {
    const css = getComputedStyle(element), box = element.getBoundingClientRect();
    // Scripts use the style attribute for layout. What it does shows in the computed style.
    const named = [...element.attributes].filter(({ name }) => name !== "style").map(({ name, value }) => [name, value]);
    const isShown = outer.shown && css.clipPath === "none" && (css.display === "contents" || box.right > 0
      && element.checkVisibility({ visibilityProperty: true }));
    const drawn = isShown ? { shown: true, ...drawnAs(css, outer) } : { shown: false };
    if (isShown && element instanceof SVGElement) Object.assign(drawn, {
      fill: over(drawn.ground, css.fill), stroke: over(drawn.ground, css.stroke),
      line: `${css.strokeWidth} ${css.strokeDasharray} ${css.strokeOpacity} ${css.fillOpacity}`,
    });
    const isCut = box.bottom > window.bottom + 2 || box.right > window.right + SPACE;
    const inner = /hidden|clip/.test(css.overflow) ? box : window;
    const children = [];
    const generate = (part) => {
      const made = getComputedStyle(element, part);
      if (made.content === "none" || made.display === "none") return;
      const text = made.content === '""' ? [] : [made.content];
      children.push([part, {}, numbered({ shown: true, ...drawnAs(made, drawn) }), [], text]);
    };
    if (isShown) generate("::before");
    for (const child of element.childNodes) {
      if (child instanceof Text && child.data.trim()) children.push(child.data);
      else if (child instanceof Element && child.name !== "once") children.push(nodeOf(child, drawn, inner));
    }
    if (isShown) generate("::after");
    const overflows = inner === box && (element.scrollHeight > element.clientHeight + 2 || element.scrollWidth > element.clientWidth + SPACE);
    const place = [box.left, box.top, box.right, box.bottom, Number(isCut || overflows)];
    return [element.localName, Object.fromEntries(named), numbered(drawn), isShown ? place : [], children];
  }

  const canvas = over([255, 255, 255], getComputedStyle(document.documentElement).backgroundColor);
  const tree = nodeOf(document.body, { shown: true, opacity: 1, effects: "", ground: canvas }, { bottom: Infinity, right: Infinity });
  return `[${JSON.stringify(tree)}, [${[...styles.keys()]}]]`;
}
