/** For controls that a redraw may replace. */
export function onClick(selector: string, handle: (control: HTMLElement) => unknown): void {
  document.addEventListener("click", ({ target }) => {
    const control = (target as Element).closest<HTMLElement>(selector);
    if (control) void handle(control);
  });
}
