// Makes an element match new markup by changing only what differs, so that focus, scroll and typing are kept.

/**
 * What is inside an element with `data-own` belongs to a script, and is left alone.
 * @param {Element} target
 * @param {ParentNode} model
 */
export function morph(target, model) {
  const ids = new Set([...model.children].map((child) => child.id));
  for (const child of [...target.children]) {
    if (child.matches(".flag") || (child.id && !ids.has(child.id))) child.remove();
  }
  const wanted = [...model.childNodes];
  for (const [place, node] of wanted.entries()) {
    const present = target.childNodes[place] ?? null;
    const id = node instanceof Element && node.id;
    const match = id ? [...target.children].find((child) => child.id === id) : present;
    if (match && isLike(match, node)) {
      if (match !== present) target.insertBefore(match, present);
      update(match, node);
    } else if (present && !(present instanceof Element && present.id)) present.replaceWith(node);
    else target.insertBefore(node, present);
  }
  while (target.childNodes.length > wanted.length) target.lastChild?.remove();
}

/**
 * @param {Node} one
 * @param {Node} other
 */
function isLike(one, other) {
  if (!(one instanceof Element && other instanceof Element)) return one.nodeName === other.nodeName;
  return (
    one.nodeName === other.nodeName && ["id", "name"].every((it) => one.getAttribute(it) === other.getAttribute(it))
  );
}

/**
 * @param {Node} node
 * @param {Node} model
 */
function update(node, model) {
  if (!(node instanceof Element && model instanceof Element)) {
    if (node.nodeValue !== model.nodeValue) node.nodeValue = model.nodeValue;
    return;
  }
  if (node.hasAttribute("data-own")) return;
  for (const name of new Set([...node.getAttributeNames(), ...model.getAttributeNames()])) {
    const value = model.getAttribute(name);
    if (name === "open" || value === node.getAttribute(name)) continue;
    if (value === null) node.removeAttribute(name);
    else node.setAttribute(name, value);
  }
  morph(node, model);
}
