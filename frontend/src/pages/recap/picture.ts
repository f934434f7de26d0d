/** A recap as a picture. The browser draws it, since only it has a font for every name. */

export interface Recap {
  title: string;
  dates: string;
  highlights: { emoji: string; title: string; names: string; detail: string }[];
  people: { name: string; points: string; praise: string }[];
}

const WIDTH = 1080;
const MARGIN = 72;
const HEAD = 260;
const HIGHLIGHT = 184;
const PERSON = 116;
const FOOT = 130;
const PEOPLE_SHOWN = 8;
const CREAM = "#fffefb";
const GOLD = "#f2cd6f";
const PALE = "#cfe3d6";

const display = (size: number): string => `600 ${size}px fraunces, georgia, serif`;
const plain = (size: number): string => `500 ${size}px figtree, system-ui, sans-serif`;

export async function drawRecap({ title, dates, highlights, people }: Recap): Promise<Blob> {
  // With no network the system's fonts will do.
  await Promise.allSettled([display, plain].map((font) => document.fonts.load(font(40))));
  const shown = people.slice(0, PEOPLE_SHOWN);
  const canvas = document.createElement("canvas");
  canvas.lang = document.documentElement.lang;
  canvas.width = WIDTH;
  canvas.height = HEAD + HIGHLIGHT * highlights.length + PERSON * shown.length + FOOT;
  const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
  const right = WIDTH - MARGIN;

  /** Long words are made smaller until they fit in `room`. */
  function write(
    text: string,
    x: number,
    y: number,
    font: typeof plain,
    size: number,
    colour: string,
    room = right - x,
  ): void {
    pen.font = font(size);
    pen.font = font(Math.min(size, Math.floor((size * room) / pen.measureText(text).width)));
    pen.fillStyle = colour;
    pen.fillText(text, x, y);
  }

  const felt = pen.createLinearGradient(0, 0, WIDTH, canvas.height);
  felt.addColorStop(0, "#1d6e4a");
  felt.addColorStop(1, "#0d3a27");
  pen.fillStyle = felt;
  pen.fillRect(0, 0, WIDTH, canvas.height);
  write(dates, MARGIN, 110, plain, 40, GOLD);
  write(title, MARGIN, 200, display, 76, CREAM);

  let top = HEAD;
  for (const one of highlights) {
    pen.fillStyle = "rgb(0 0 0 / 22%)";
    pen.fillRect(MARGIN, top, right - MARGIN, HIGHLIGHT - 16);
    write(one.emoji, MARGIN + 30, top + 108, plain, 68, CREAM);
    const [left, room] = [MARGIN + 140, right - MARGIN - 170];
    write(one.title, left, top + 44, plain, 30, GOLD, room);
    write(one.names, left, top + 100, display, 52, CREAM, room);
    write(one.detail, left, top + 145, plain, 32, PALE, room);
    top += HIGHLIGHT;
  }
  for (const one of shown) {
    write(one.name, MARGIN, top + 62, display, 42, CREAM, 680);
    write(one.praise, MARGIN, top + 106, plain, 32, PALE);
    pen.textAlign = "right";
    write(one.points, right, top + 62, plain, 36, GOLD, 240);
    pen.textAlign = "left";
    top += PERSON;
  }
  const more = people.length - shown.length;
  if (more) write(`+${more}`, MARGIN, top + 80, display, 42, PALE);
  pen.textAlign = "right";
  write("Spider", right, top + 84, display, 44, GOLD, 240);
  return new Promise((resolve) => canvas.toBlob((blob) => resolve(blob as Blob)));
}
