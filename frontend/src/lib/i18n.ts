/** Words from Django's `djangojs` catalogue, or the English ones on a page that has not loaded it. */

interface Catalogue {
  gettext(text: string): string;
  ngettext(one: string, many: string, count: number): string;
}

type Values = Record<string, string | number>;

function catalogue(): Catalogue | undefined {
  return (globalThis as { django?: Catalogue }).django;
}

function fill(text: string, values: Values): string {
  return text.replace(/%\((\w+)\)s/g, (_, name: string) => String(values[name]));
}

export function gettext(text: string, values: Values = {}): string {
  return fill(catalogue()?.gettext(text) ?? text, values);
}

/** `count` picks the form, and fills `%(count)s`. */
export function ngettext(one: string, many: string, count: number, values: Values = {}): string {
  const text = catalogue()?.ngettext(one, many, count) ?? (count === 1 ? one : many);
  return fill(text, { count, ...values });
}

/** A share from 0 to 1, as the page's language writes it. */
export function percent(share: number): string {
  return share.toLocaleString(document.documentElement.lang, { style: "percent" });
}

export function signed(count: number): string {
  return count.toLocaleString(document.documentElement.lang, { signDisplay: "exceptZero" });
}
