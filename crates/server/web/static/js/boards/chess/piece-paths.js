// Defines the piece set as SVG paths in a 100 by 100 box.

/**
 * @typedef {object} Drawing
 * @property {string[]} shapes filled and outlined, back to front
 * @property {string} [shade] the side away from the light
 * @property {string} [lines] details drawn on top
 */

/** @type {(x: number, y: number, r: number) => string} */
const ball = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;

/** @type {(y: number, width: number) => string} */
const collar = (y, width) => `M${50 - width / 2} ${y}h${width}a3.5 3.5 0 0 1 0 7h${-width}a3.5 3.5 0 0 1 0-7z`;

/** @type {(width: number) => string} */
const foot = (width) => `M${50 - width / 2} 89v-3q0-8 8-8h${width - 16}q8 0 8 8v3z`;

const HORSE =
  "M30 78c0-13 15-18 18-32-4 5-9 6-14 8-3 2-4 7-9 7-4 0-11-4-11-10 0-4 7-12 10-19 2-5 6-8 10-10l-1-11 11 7 6-8 3 9c20 3 29 26 21 59z";
const HORSE_SHADE = "M53 19c20 3 29 26 21 59H64c7-27 4-47-11-59z";
const HORSE_LINES = "M48 46q3-5 2-10M58 28q11 13 9 38M20 50l1-1.5M32 35q1.5-3 5-3-1 3.5-5 3z";

/** @type {Record<string, Drawing>} */
export const DRAWINGS = {
  P: {
    shapes: ["M42 50c0 13-5 21-12 28h40c-7-7-12-15-12-28z", ball(50, 32, 14), collar(44, 26), foot(54)],
    shade: "M52 51h6c0 12 5 20 12 27H59q-7-12-7-27zM54 19a14 14 0 0 1 3 25h-6q11-11 3-25z",
  },
  R: {
    shapes: ["M35 39h30l3 32H32z", "M26 16h11v8h7v-8h12v8h7v-8h11v16l-9 8H35l-9-8z", collar(71, 40), foot(60)],
    shade: "M57 40h8l3 31h-9zM67 16h7v16l-9 8h-7l9-8z",
    lines: "M33 32h34",
  },
  N: { shapes: [HORSE, foot(60)], shade: HORSE_SHADE, lines: HORSE_LINES },
  B: {
    shapes: [
      "M42 63c0 7-4 11-11 15h38c-7-4-11-8-11-15z",
      "M50 18c10 7 19 17 19 27 0 6-4 11-9 14H40c-5-3-9-8-9-14 0-10 9-20 19-27z",
      ball(50, 14, 5),
      collar(58, 26),
      foot(56),
    ],
    shade: "M52 20c9 6 17 16 17 25 0 6-4 10-8 13h-8c12-9 10-24-1-38zM53 65h5q2 8 11 13H59q-5-5-6-13z",
    lines: "M57 31L48 44",
  },
  Q: {
    shapes: [
      "M30 71L14 32l20 19-3-30 14 27 5-32 5 32 14-27-3 30 20-19-16 39z",
      ball(13, 29, 5),
      ball(30, 18, 5),
      ball(50, 13, 5),
      ball(70, 18, 5),
      ball(87, 29, 5),
      collar(71, 42),
      foot(62),
    ],
    shade: "M84 35L70 71h-9l11-23z",
    lines: "M33 63q17-6 34 0",
  },
  K: {
    shapes: [
      "M47 6h6v6h7v6h-7v11h-6V18h-7v-6h7z",
      "M50 27c7 0 10 5 10 10 0 7-10 20-10 20S40 44 40 37c0-5 3-10 10-10z",
      "M30 71c-2-9-15-13-15-24 0-8 6-13 14-13 11 0 18 9 21 19 3-10 10-19 21-19 8 0 14 5 14 13 0 11-13 15-15 24z",
      collar(71, 42),
      foot(62),
    ],
    shade: "M71 34c8 0 14 5 14 13 0 11-13 15-15 24h-9c2-13 23-22 10-37z",
    lines: "M33 64q17-6 34 0",
  },
};

/** Knightmate's king moves as a knight, so it looks like one. @type {Drawing} */
export const ROYAL_KNIGHT = {
  shapes: ["M73 5h6v6h7v6h-7v22h-6V17h-7v-6h7z", HORSE, foot(60)],
  shade: HORSE_SHADE,
  lines: HORSE_LINES,
};

/** A custom piece is drawn as a shield with its letter. @type {Drawing} */
export const SHIELD = {
  shapes: [
    "M41 62c0 8-4 12-10 16h38c-6-4-10-8-10-16z",
    "M50 13q11 7 25 7v22c0 14-11 23-25 29-14-6-25-15-25-29V20q14 0 25-7z",
    foot(58),
  ],
};
