export function create<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  parent: Element,
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  if (className) element.className = className;
  parent.append(element);
  return element;
}

export function createSvg(
  parent: Element,
  tag: string,
  attributes: Record<string, string | number>,
): SVGElement {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return parent.appendChild(element);
}

/** An element that the page's template is known to hold. */
export function byId<Type extends HTMLElement = HTMLElement>(id: string): Type {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}.`);
  return element as Type;
}

/** What the template's `json_script` put in the page. */
export function embedded<T>(id: string): T {
  return JSON.parse(byId(id).textContent ?? "");
}

type Box = Pick<DOMRect, "x" | "y" | "width" | "height">;

export function cover(element: HTMLElement, { x, y, width, height }: Box): void {
  const px = (value: number): string => `${value}px`;
  Object.assign(element.style, { left: px(x), top: px(y), width: px(width), height: px(height) });
}

/** Writing the same text again would cost a layout, and make a screen reader repeat it. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export function prefersReducedMotion(): boolean {
  return reducedMotion.matches;
}
