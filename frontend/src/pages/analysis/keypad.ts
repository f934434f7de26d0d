import { create } from "../../lib/dom.ts";
import {
  type Card,
  isRed,
  KING,
  RANK_LETTERS,
  rankLabel,
  SUIT_SIGNS,
  SUITS,
  type Suit,
} from "../../model/cards.ts";
import { rankName, suitName } from "../../table/words.ts";

/** Keys for a rank and then a suit, on the screen and on the keyboard. One suit needs no key. */
export class Keypad {
  readonly element: HTMLElement;
  private readonly enter: (card: Card) => void;
  private readonly ranks: HTMLElement[];
  private readonly suits: HTMLElement[];
  private rank: number | null = null;
  private suitCount = 1;

  constructor(parent: HTMLElement, enter: (card: Card) => void) {
    this.enter = enter;
    this.element = create("div", "keypad", parent);
    const key = (row: HTMLElement, label: string, name: string, press: () => void): HTMLElement => {
      const button = create("button", "", row);
      Object.assign(button, {
        type: "button",
        textContent: label,
        ariaLabel: name,
        onclick: press,
      });
      return button;
    };
    this.ranks = Array.from({ length: KING }, (_, at) =>
      key(this.element, rankLabel(at + 1), rankName(at + 1), () => this.pressRank(at + 1)),
    );
    const row = create("div", "suits", this.element);
    this.suits = SUITS.map((suit) => {
      const button = key(row, SUIT_SIGNS[suit], suitName(suit), () => this.pressSuit(suit));
      button.classList.toggle("red", isRed(suit));
      return button;
    });
    document.addEventListener("keydown", (event) => this.type(event), { capture: true });
  }

  setSuits(count: number): void {
    this.suitCount = count;
    this.suits.forEach((button, at) => {
      button.hidden = count === 1 || at >= count;
    });
  }

  private type(event: KeyboardEvent): void {
    const inField =
      event.target instanceof Element && event.target.matches("textarea, select, [type=number]");
    const covered = !this.element.closest("dialog") && document.querySelector("dialog[open]");
    const plain = event.key.length === 1 && !(event.ctrlKey || event.metaKey || event.altKey);
    if (inField || covered || !plain || !this.element.offsetParent) return;
    const letter = event.key.toUpperCase().replace("0", "T");
    const button =
      this.ranks[RANK_LETTERS.indexOf(letter)] ?? this.suits[SUITS.indexOf(letter as Suit)];
    if (!button || button.hidden) return;
    event.stopPropagation();
    button.click();
  }

  private choose(rank: number | null): void {
    this.rank = rank;
    this.ranks.forEach((button, at) => {
      button.ariaPressed = String(at + 1 === rank);
    });
  }

  private pressRank(rank: number): void {
    this.choose(rank);
    if (this.suitCount === 1) this.pressSuit("S");
  }

  private pressSuit(suit: Suit): void {
    const { rank } = this;
    this.choose(null);
    if (rank) this.enter({ rank, suit });
  }
}
