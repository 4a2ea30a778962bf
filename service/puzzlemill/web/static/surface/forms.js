// The four glued surfaces in space. A form takes a point of the sheet, `u` across and `v` down,
// each from 0 to 1, to a point in space: x to the right, y up and z towards the viewer.
//
// Each is a cross-section swept along a curve, and can be caught part way from flat to glued.
// The sheet can also slide over its form like a belt, which brings any cell to the front while the
// twist stays where it is best seen.

/** @typedef {[number, number, number]} Vector */

/**
 * @typedef {object} Lie How the sheet lies on its form.
 * @property {number} along The `u` that is at the front. A twisted sheet needs two laps to return.
 * @property {number} around How far the sheet is turned round a tube, in turns.
 * @property {number} rolled From 0, flat, to 1, glued.
 */

const TURN = 2 * Math.PI;
// Flat is an arc of a very large circle.
const ALMOST_FLAT = 1e-4;

export const mix = (from, to, share) => from + (to - from) * share;
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/** The value that differs from `value` by whole periods and is nearest to `near`. */
export const nearest = (value, near, period) =>
  value + period * Math.round((near - value) / period);

/** A smooth rise from 0 to 1 as `value` goes from `first` to `last`. */
function ramp(value, first, last) {
  const share = clamp((value - first) / (last - first), 0, 1);
  return share * share * (3 - 2 * share);
}

export class Form {
  #body;
  #twisted;

  /** @param {import("../boards/geometry.js").Surface} surface */
  constructor({ name, rows, cols, twisted, wrapsDown }) {
    this.#body = name === "klein" ? bottle(rows / cols) : ring(name, rows / cols);
    this.#twisted = twisted;
    this.isTube = wrapsDown;
    /** The `along` at which the seam is where the form's own ends meet. */
    this.front = this.#body.front;
  }

  /**
   * @param {Lie} lie
   * @returns {(u: number) => (v: number) => Vector}
   */
  sheet({ along, around, rolled }) {
    // Rolling up is a twist or a curl, then a bend until the ends meet, and only then a slide.
    const [curl, bend] = [ramp(rolled, 0.05, 0.35), ramp(rolled, 0.22, 0.72)];
    const slid = ramp(rolled, 0.72, 1);
    const shift = slid * nearest(along - this.front, 0, this.#twisted ? 2 : 1);
    const turned = slid * nearest(around, 0, 1);
    const sweep = this.#body.sweep(curl, Math.max(bend, ALMOST_FLAT));
    return (u) => {
      const lap = slid ? Math.floor(u - shift) : 0;
      const section = sweep(u - shift - lap, turned);
      return this.#twisted && lap % 2 ? (v) => section(1 - v) : section;
    };
  }

  /**
   * The lie nearest to the present one that has a point of the sheet at the front.
   * @param {[number, number]} point
   * @param {Lie} lie
   * @param {boolean} isUpright Whether to go a lap further rather than show the point upside down.
   * @returns {{along: number, around: number, across: number}} With where it is across the form.
   */
  facing([u, v], lie, isUpright) {
    const along = nearest(u, lie.along, this.#twisted && isUpright ? 2 : 1);
    const isFlipped = this.#twisted && Math.round(along - u) % 2 !== 0;
    const across = isFlipped ? 1 - v : v;
    if (!this.isTube) return { along, around: 0, across };
    return { along, around: nearest(0.5 - across, lie.around, 1), across: 0.5 };
  }

  /** The angles from which the form is best seen. A flat sheet is seen square on. */
  bestView(rolled) {
    const share = ramp(rolled, 0.1, 0.6);
    return { yaw: this.#body.yaw * share, pitch: this.#body.pitch * share };
  }
}

// A ring of radius 1 can be only so wide before it hides or meets itself, so a tall grid has its
// cells stretched. `lean` tips the front back to face a viewer who looks down by `pitch`.
const RINGS = {
  cylinder: { widths: [0.3, 1.7], pitch: 0.42, lean: 0 },
  mobius: { widths: [0.3, 1.15], pitch: 0.6, lean: 0.25 },
  torus: { widths: [1.2, 3.4], pitch: 0.8, lean: 0.7 },
};

/** The cylinder, the Möbius strip and the torus: a line or a circle, carried round a circle. */
function ring(name, aspect) {
  const { widths, pitch, lean } = RINGS[name];
  const isTube = name === "torus";
  const width = clamp(TURN * aspect, ...widths);
  // Stretched columns crowd towards the front, where they are read.
  const crowding = clamp(1 - width / (TURN * aspect), 0, 0.5);
  const sweep = (curl, bend) => (place, turned) => {
    const share = place - 0.5 - (bend * crowding * Math.sin(TURN * (place - 0.5))) / TURN;
    const radius = mix(width / aspect, TURN, curl) / (TURN * bend);
    const [sin, cos] = [Math.sin(TURN * bend * share), Math.cos(TURN * bend * share)];
    const [twist, taper] = name === "mobius" ? halfTwist(share, curl, bend) : [0, 1];
    const [tiltSin, tiltCos] = [Math.sin(lean * bend + twist), Math.cos(lean * bend + twist)];
    return (v) => {
      const [high, deep] = isTube ? arc(width, curl, v + turned) : arc(width * taper, 0, v);
      const out = radius + deep * tiltCos - high * tiltSin;
      return [out * sin, high * tiltCos + deep * tiltSin, out * cos - radius];
    };
  };
  return { front: 0.5, yaw: 0, pitch, sweep };
}

/**
 * The strip's twist and its share of the full width, from -0.5 to 0.5 of the way round. Spread
 * evenly, the twist would pass for a bowl. So it gathers at the back, where the strip narrows and
 * tips until the viewer sees its edges cross.
 */
function halfTwist(share, curl, bend) {
  const gathered = mix(share, 8 * share * Math.abs(share) ** 3, bend);
  const behind = bend * Math.sin(Math.PI * share) ** 2;
  return [Math.PI * curl * gathered - 0.66 * behind ** 3, 1 - 0.3 * behind];
}

/** The height and depth of a point on a line that a `curl` of 1 makes a circle about the origin. */
function arc(length, curl, v) {
  if (curl < ALMOST_FLAT) return [length * (0.5 - v), 0];
  const angle = TURN * curl;
  const [radius, turn] = [length / angle, angle * (0.5 - v)];
  return [radius * Math.sin(turn), radius * (Math.cos(turn) - 1) + (curl * length) / TURN];
}

// The bottle lies on its side. Its spine runs from the mouth through the bulb, loops over, dives in
// through the shoulder and comes back to the mouth heading the other way, which is the twist.
const [REACH, LOOP, SWERVE, DIVE] = [2.5, 0.66, 0.6, 1.0];
const SLOPE = (LOOP * (1 + Math.cos(DIVE)) - SWERVE * (1 - Math.cos(DIVE))) / Math.sin(DIVE);
/** The length of each leg, and how far it turns to the left. */
const SPINE = [
  [REACH, 0],
  [LOOP * (Math.PI + DIVE), Math.PI + DIVE],
  [SLOPE, 0],
  [SWERVE * DIVE, -DIVE],
  [REACH - (LOOP + SWERVE) * Math.sin(DIVE) - SLOPE * Math.cos(DIVE), 0],
];
const SPINE_LENGTH = SPINE.reduce((sum, [length]) => sum + length, 0);
/** Distances along the spine, and radii there, at equal steps of the sheet. Few fall inside. */
const PROFILE = [
  [-0.08, 0.56], [0.08, 0.82], [0.34, 0.95], [0.62, 0.98], [0.9, 0.93], [1.18, 0.8], [1.48, 0.6],
  [1.82, 0.41], [2.25, 0.3], [2.8, 0.26], [3.4, 0.25], [4.0, 0.24], [4.6, 0.24], [5.2, 0.24],
  [5.9, 0.24], [SPINE_LENGTH - 0.3, 0.24], [SPINE_LENGTH + 0.08, 0.56],
];
const HIDDEN = [0.87, 0.93];

function bottle(aspect) {
  const flatWidth = 3;
  const sweep = (curl, bend) => (place, turned) => {
    const [distance, radius] = profileAt(place);
    const flatLength = mix(flatWidth / aspect, SPINE_LENGTH, curl);
    const [x, y, heading] = spineAt(mix(place * flatLength, distance, bend), bend);
    const [sin, cos] = [Math.sin(heading), Math.cos(heading)];
    const girth = mix(flatWidth, TURN * radius, bend);
    // A turn round the tube comes back reversed, so the neck takes up the difference, out of sight.
    const shift = turned * (1 - 2 * ramp(place, ...HIDDEN));
    return (v) => {
      const [high, deep] = arc(girth, curl, v + shift);
      return [x - high * sin, y + high * cos, deep];
    };
  };
  return { front: 0.28, yaw: 0.4, pitch: 0.12, sweep };
}

/** A cubic B-spline through the profile, which carries on over the lip at either end. */
function profileAt(place) {
  const last = PROFILE.length - 1;
  const knot = Math.min(Math.floor(place * last), last - 1);
  const t = place * last - knot;
  const weights = [(1 - t) ** 3, 4 + 3 * t * t * (t - 2), 1 + 3 * t * (1 + t - t * t), t ** 3];
  const sum = [0, 0];
  weights.forEach((weight, offset) => {
    const index = knot + offset - 1;
    const isOver = index < 0 || index > last;
    const [distance, radius] = PROFILE[isOver ? (index + last) % last : index];
    sum[0] += (weight * (isOver ? SPINE_LENGTH - distance : distance)) / 6;
    sum[1] += (weight * radius) / 6;
  });
  return sum;
}

/** The place and heading that far along the spine, when it has that share of its turns. */
function spineAt(distance, bend) {
  let [x, y, heading] = [0, 0, 0];
  for (const leg of SPINE) {
    const gone = leg === SPINE.at(-1) ? distance : Math.min(distance, leg[0]);
    const turn = (bend * leg[1] * gone) / leg[0];
    const chord = turn ? (gone * Math.sin(turn / 2)) / (turn / 2) : gone;
    x += chord * Math.cos(heading + turn / 2);
    y += chord * Math.sin(heading + turn / 2);
    heading += turn;
    distance -= gone;
  }
  return [x, y, heading];
}
