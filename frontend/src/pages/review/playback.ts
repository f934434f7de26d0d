/** Stepping, scrubbing and playing through a number of moves. */

import { byId } from "../../lib/dom.ts";

const AUTOPLAY_MS = 650;

export class Playback {
  private readonly scrubber = byId<HTMLInputElement>("scrubber");
  private readonly autoplay = byId("autoplay");
  private readonly onChange: (at: number) => void;
  private timer = 0;

  constructor(onChange: (at: number) => void) {
    this.onChange = onChange;
    this.scrubber.addEventListener("input", () => this.goTo(this.at));
    byId("back").addEventListener("click", () => this.goTo(this.at - 1));
    byId("forward").addEventListener("click", () => this.goTo(this.at + 1));
    this.autoplay.addEventListener("click", () => (this.timer ? this.stop() : this.play()));
    document.addEventListener("keydown", (event) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (step && event.target !== this.scrubber && !event.altKey) this.goTo(this.at + step);
    });
  }

  get at(): number {
    return this.scrubber.valueAsNumber;
  }

  goTo(at: number): void {
    this.stop();
    this.show(at);
  }

  private show(at: number): void {
    // The slider keeps the value within the game.
    this.scrubber.valueAsNumber = at;
    this.onChange(this.at);
  }

  private play(): void {
    const last = Number(this.scrubber.max);
    this.show(this.at === last ? 0 : this.at + 1);
    this.autoplay.ariaPressed = "true";
    this.timer = window.setInterval(
      () => (this.at === last ? this.stop() : this.show(this.at + 1)),
      AUTOPLAY_MS,
    );
  }

  private stop(): void {
    clearInterval(this.timer);
    this.timer = 0;
    this.autoplay.ariaPressed = "false";
  }
}
