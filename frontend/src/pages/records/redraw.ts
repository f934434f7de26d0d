/** Gives `part` what the server would now put in it, and keeps the keyboard's place. */
export async function redraw(part: HTMLElement): Promise<void> {
  const response = await fetch(location.href);
  if (!response.ok) throw new Error(`The page answered ${response.status}.`);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const fresh = page.getElementById(part.id);
  if (!fresh || fresh.innerHTML === part.innerHTML) return;

  const links = () => [...part.querySelectorAll("a")];
  const focused = links().find((link) => link === document.activeElement)?.href;
  part.replaceChildren(...fresh.childNodes);
  links()
    .find((link) => link.href === focused)
    ?.focus({ preventScroll: true });
}
