// The widths of the cards in pixels, from the table's size and its number of seats. CSS lays the table out around them.
// All follow from `side`, the width of a card on your side piles. The fixed numbers are the styles' bars, gaps and labels.

const { floor, min, max } = Math;

/**
 * @typedef {object} ZoneSizes
 * @property {number} side A side pile's width
 * @property {number} strip The height that a buried card shows. With 0, only the top card does.
 * @property {number} room The height for the side piles
 * @property {number} stand The pay-off stand's width
 * @property {number} payoff Its card's width
 * @property {number} hand
 * @property {number} [gap] The height around a far seat's piles, on an upright table
 */
/**
 * `short` drops the words on your stand, and `brief` the side piles of far seats, which are then seen by opening them.
 * @typedef {{short: boolean, brief?: boolean, centre: number, yours: ZoneSizes, theirs: ZoneSizes}} Sizes
 */
/** `far` counts the other seats, and `piles` the centre piles. `zoom` goes from 0 at the usual text size to 1 at twice that.
 * @typedef {{width: number, height: number, far: number, piles: number, zoom: number}} Space */

/** The least that a finger can tap. */
const TARGET = 44;
/** On a tablet whose `side` is this, the words are a phone's. They grow with it. */
const TABLET_SIDE = 74;

/** For each shape: its sizes, and the least height at which they fit. */
const SHAPES = {
  upright: { sizes: upright, least: 550 },
  "upright tablet": { sizes: tablet, least: 660 },
  wide: { sizes: wide, least: 320 },
  desktop: { sizes: desktop, least: 560 },
};

/** A card's height. @param {number} width */
const tall = (width) => Math.round(width * 1.36);

/** The width of the largest card that is no taller than this. @param {number} height */
const within = (height) => floor(height / 1.36);

/** How many buried cards a side pile has room to show. @param {ZoneSizes} zone */
export const strips = ({ room, side, strip }) => strip && max(1, floor((room - tall(side)) / strip));

/**
 * Someone who has chosen large text gets larger bars, and as large cards as fit. The buried cards' strips give way.
 * `words` is the size of the bars against a phone's.
 * @param {number} width @param {number} height @param {View} view @param {number} textSize 1 is the usual.
 */
export function layout(width, height, view, textSize) {
  const far = view.players.length - 1;
  const zoom = max(0, min(textSize - 1, 1));
  const [shape, across, down] = shapeOf(width, height, far);
  const { sizes, least } = SHAPES[shape];
  // Your bar grows with its words, and on an upright table so does the top one, unless that has only faces on a phone.
  const bars = sizes === tablet || (sizes === upright && far === 1) ? 92 : 52;
  const growth = max(0, min(zoom, (height - least) / bars));
  const space = { width, height: floor(height - growth * bars), far, piles: view.centre.length, zoom };

  let side = floor(min(across, down * (1 + zoom / 6)));
  // Your pay-off card is never the smaller.
  while (side > TARGET && sizes(side, space).yours.payoff < side) side -= 1;
  const words = growth + (sizes === tablet ? max(1, side / TABLET_SIDE) : 1);
  return { ...sizes(side, space), shape, side, words };
}

/** The shape, and the `side` that its width and its height allow.
 * @param {number} width @param {number} height @param {number} far @returns {[keyof typeof SHAPES, number, number]} */
function shapeOf(width, height, far) {
  if (width > height)
    return width >= 900 && height >= 560 ? ["desktop", width / 12.8, height / 9.4] : ["wide", width / 14, height / 6.8];
  const down = height / [11.4, 12.3, 12.3, 13, 13.4][far - 1];
  const onTablet = far > 1 ? down : height / 9.8;
  if (width >= 600 && onTablet >= 68) return ["upright tablet", width / (far > 1 ? 7.8 : 6.8), onTablet];
  return ["upright", (width - 60) / 5.35, down];
}

/** Only the top cards show, and the count stands beside the pay-off card.
 * @param {number} side @param {number} count Its width. @returns {ZoneSizes} */
const flat = (side, count) => ({
  side,
  strip: 0,
  room: max(TARGET, tall(side) + 6),
  stand: side + count,
  payoff: side,
  hand: 18,
});

/** A far side card's width against yours, on a phone, by the number of far seats. */
const FAR_CARDS = [0.84, 0.7, 0.66, 0.62, 0.6];

/** @param {number} side @param {Space} space */
function upright(side, space) {
  const card = max(space.far > 1 ? 28 : TARGET, floor(FAR_CARDS[space.far - 1] * side));
  return stacked(side, space, { card, fan: 18, strip: 18, farStrip: 16, count: 32, title: 34, edge: 4, rest: 172 });
}

/** Words and gaps grow with the cards. @param {number} side @param {Space} space */
function tablet(side, space) {
  const [fan, strip, farStrip, count, title, edge, rest] = [0.27, 0.29, 0.26, 0.6, 0.24, 0.08, 2.36].map((times) =>
    floor(times * side),
  );
  const card = floor(min(0.84, FAR_CARDS[space.far - 1] + 0.1) * side);
  return stacked(side, space, { card, fan, strip, farStrip, count, title, edge, rest });
}

/**
 * The far seats lie above the centre, and share the spare height with your side piles.
 * @param {number} side @param {Space} space
 * @param {Record<"card" | "fan" | "strip" | "farStrip" | "count" | "title" | "edge" | "rest", number>} measures
 * A far seat's side card and hand card; both strips; a stand's count, title and edge; and the height of all the rest.
 * @returns {Sizes}
 */
function stacked(side, { width, height, far, piles, zoom }, { card, fan, strip, farStrip, count, title, edge, rest }) {
  const hand = floor(min(1.11 * side, (width - 16) / 5 - 6));
  const stand = max(72, floor(1.4 * side));
  // Your own cards fill a phone's width already, so with large text a tall phone's spare height goes to the centre's.
  const extra = far > 1 ? 0 : zoom * max(0, min(0.3 * side, (height - 9.8 * side) / 4));
  const centre = floor(min(1.06 * side + extra, (width - 84) / piles - 13));
  const free = height - rest - tall(centre) - tall(hand);

  const brief = far > 3 && height < 396 + far * TARGET;
  const rows = brief ? Math.ceil(far / 2) : far;
  const gap = far > 3 && height < 700 ? 0 : far > 1 ? 2 * edge : 14;
  const spare = free - rows * (tall(card) + gap) - tall(side);
  const buried = brief ? 0 : floor((min(0.3 + 0.12 * far, 0.6) * spare) / (rows * farStrip));
  const theirRoom = tall(card) + buried * farStrip;
  const theirPayoff = min(floor(1.2 * card), within(theirRoom - count));
  const theirs =
    buried < 2
      ? flat(card, count + 2)
      : { side: card, strip: farStrip, room: theirRoom, stand: max(60, theirPayoff + 2 * edge), payoff: theirPayoff };

  const room = free - rows * (theirs.room + gap);
  const short = within(room - count - title) < 1.15 * side;
  const payoff = min(stand - 2 * edge, within(room - count - (short ? 0 : title)));
  return {
    short,
    brief,
    centre,
    yours: { side, strip, room, stand, payoff, hand },
    theirs: { ...theirs, hand: fan, gap },
  };
}

/** The far seats share a column, left of the centre. @param {number} unit @param {Space} space @returns {Sizes} */
function wide(unit, { width, height, far }) {
  const centre = floor(min((far > 1 ? 1.08 : 1.15) * unit, (height - 190) / 2.72));
  const theirs = far > 1 ? partOfColumn(unit, floor(height / far)) : wholeColumn(unit, height);
  const across = width - (theirs.stand + 4 * max(TARGET, theirs.side + 8) + 14) - max(136, 2 * centre + 36);
  const stand = max(72, floor(1.45 * unit));
  const side = floor(min(unit, (across - stand - 24) / 4 - 4));
  const hand = floor(min(1.1 * unit, (across - 12) / 5 - 4));
  const room = height - 88 - tall(hand);
  const yours = { side, strip: 18, room, stand, payoff: stand - 8, hand };
  return { short: room < tall(yours.payoff) + 82, centre, yours, theirs };
}

/** @param {number} unit @param {number} height The seat's share. @returns {ZoneSizes} */
function partOfColumn(unit, height) {
  const largest = floor(0.7 * unit);
  if (height < 96) return flat(min(largest, within(height - 26)), 28);
  const room = height - 36;
  const payoff = min(floor(0.85 * unit), within(room - 30));
  return { side: min(largest, within(room - 16)), strip: 16, room, stand: max(54, payoff + 12), payoff, hand: 18 };
}

/** The stand lies above the side piles, and takes no width of its own.
 * @param {number} unit @param {number} height @returns {ZoneSizes} */
function wholeColumn(unit, height) {
  const payoff = floor(1.1 * unit);
  return { side: max(40, floor(0.84 * unit)), strip: 17, room: height - 78 - tall(payoff), stand: 0, payoff, hand: 18 };
}

/** The far seats stand side by side, in two tiers if there are more than three.
 * @param {number} side @param {Space} space @returns {Sizes} */
function desktop(side, { width, height, far }) {
  const short = height < max(680, 8.8 * side);
  const centre = floor((far > 1 ? 1.16 : 1.2) * side);
  const stand = floor(1.5 * side);
  const hand = floor(min(1.1 * side, (width - 146 - stand - 4 * side) / 5 - 8));
  const theirs = far > 3 ? flat(max(30, floor(0.5 * side)), 40) : abreast(side, far, short ? 2 : 4);
  const taken = far > 3 ? 2 * theirs.room + 108 : theirs.room + (far > 1 ? 76 : 32);
  const room = height - 146 - taken - tall(centre);
  const payoff = min(stand - 14, within(room - min(48, 0.64 * side) - (short ? 22 : 42)));
  return { short, centre, yours: { side, strip: max(24, floor(0.3 * side)), room, stand, payoff, hand }, theirs };
}

/** @param {number} unit @param {number} far @param {number} buried @returns {ZoneSizes} */
function abreast(unit, far, buried) {
  const side = floor([0.9, 0.72, 0.62][far - 1] * unit);
  const strip = max(18, floor(0.28 * unit));
  const room = tall(side) + buried * strip;
  const [count, edge] = far > 1 ? [42, 10] : [52, 16];
  const payoff = min(floor(1.3 * side), within(room - count));
  const hand = far > 1 ? 24 : min(side, within(room - 56));
  return { side, strip, room, stand: max(count + edge + 12, payoff + edge), payoff, hand };
}
