// Everything that the page draws, in metres with Y up.
import { Item, Land, Species } from "./realm.js";

export type Pen = CanvasRenderingContext2D;

export function blob(
  pen: Pen,
  color: string,
  x: number,
  y: number,
  wide: number,
  high = wide,
): void {
  pen.fillStyle = color;
  pen.beginPath();
  pen.ellipse(x, y, wide, high, 0, 0, 2 * Math.PI);
  pen.fill();
}

export function stroke(
  pen: Pen,
  color: string,
  width: number,
  ...points: [number, number][]
): void {
  pen.strokeStyle = color;
  pen.lineWidth = width;
  pen.lineCap = pen.lineJoin = "round";
  pen.beginPath();
  for (const [x, y] of points) pen.lineTo(x, y);
  pen.stroke();
}

function eyes(pen: Pen, x: number, y: number, apart: number): void {
  for (const side of [-apart, apart]) {
    blob(pen, "#fff", x + side, y, 0.1);
    blob(pen, "#1b1b22", x + side + 0.03, y, 0.055);
  }
}

/** What does not move. The same seed gives the same land on every visit. */
export function drawGround(pen: Pen, land: Land): void {
  const isMarsh = land.name === "marsh";
  let seed = isMarsh ? 77 : 5;
  const random = (): number => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const scatter = (count: number, draw: (x: number, y: number) => void): void => {
    for (let i = 0; i < count; ++i) draw(random() * land.size.x, random() * land.size.y);
  };
  pen.fillStyle = isMarsh ? "#2f4a45" : "#6aa84f";
  pen.fillRect(0, 0, land.size.x, land.size.y);
  scatter(70, (x, y) =>
    blob(pen, isMarsh ? "#24403c66" : "#7dbb5c55", x, y, 1 + 2 * random(), 0.6 + random()),
  );
  if (isMarsh) {
    const pools: [number, number, number][] = [];
    scatter(16, (x, y) => pools.push([x, y, 0.9 + 1.4 * random()]));
    for (const [x, y, wide] of pools) blob(pen, "#3f5f52", x, y, wide + 0.15, wide * 0.45 + 0.12);
    for (const [x, y, wide] of pools) blob(pen, "#1f3a4a", x, y, wide, wide * 0.45);
    for (const [x, y, wide] of pools) blob(pen, "#5c9455", x + wide * 0.3, y, 0.24, 0.13);
  }
  const road: [number, number][] = [];
  for (let along = 0; along <= 1.001; along += 0.02) {
    const sway = Math.sin(along * 2 * Math.PI) * (isMarsh ? 0.1 : 0.7);
    road.push([land.well.x + (land.gate.x - land.well.x) * along, land.gate.y + sway]);
  }
  scatter(420, (x, y) => {
    const high = isMarsh ? 0.5 : 0.22;
    stroke(
      pen,
      isMarsh ? "#567a5f" : "#8fca6b",
      0.05,
      [x - 0.1, y + high],
      [x, y],
      [x + 0.08, y + high],
    );
    if (random() < 0.16)
      blob(
        pen,
        isMarsh ? "#6b4a32" : random() < 0.5 ? "#fff6d6" : "#f7b2d0",
        x + 0.08,
        y + high,
        0.07,
      );
  });
  stroke(pen, isMarsh ? "#474433" : "#b39c68", 1.5, ...road);
  stroke(pen, isMarsh ? "#5b5641" : "#cdb882", 1.2, ...road);
  blob(pen, isMarsh ? "#5b5641" : "#cdb882", land.well.x, land.well.y, 2.4, 2.1);
  blob(pen, "#5f6068", land.well.x, land.well.y - 0.15, 0.85, 0.62);
  blob(pen, "#a3a4ad", land.well.x, land.well.y + 0.1, 0.85, 0.58);
  blob(pen, "#3f97d6", land.well.x, land.well.y + 0.1, 0.58, 0.36);
  for (const y of [land.size.y + 0.1, -0.3]) {
    for (let x = 0; x < land.size.x + 1; x += 0.8 + random() * 0.6) {
      const lift = random() * 0.4;
      blob(pen, isMarsh ? "#17292a" : "#2f6b3a", x, y + lift - 0.15, 0.95);
      blob(pen, isMarsh ? "#21393a" : "#3f8746", x - 0.1, y + lift, 0.7);
    }
  }
}

// The rest stand at the origin and face right.

export function drawGate(pen: Pen, isOpen: boolean, seconds: number): void {
  blob(pen, isOpen ? "#7a4fd0" : "#33333a", 0, 0.6, 0.5, 1.05);
  for (let ring = 0; isOpen && ring < 3; ++ring) {
    const size = (seconds * 0.5 + ring / 3) % 1;
    blob(pen, `rgba(226, 204, 255, ${0.7 * (1 - size)})`, 0, 0.6, 0.5 * size, 1.05 * size);
  }
  stroke(
    pen,
    "#9a9ba5",
    0.24,
    [-0.5, -0.4],
    [-0.52, 1.1],
    [-0.25, 1.62],
    [0.25, 1.62],
    [0.52, 1.1],
    [0.5, -0.4],
  );
}

export function drawItem(pen: Pen, item: Item): void {
  if (item === "coin") {
    blob(pen, "#b8860b", 0, 0, 0.26);
    blob(pen, "#ffd24d", 0, 0.02, 0.2);
  } else if (item === "potion") {
    stroke(pen, "#dfe8ef", 0.16, [0, 0], [0, 0.24]);
    blob(pen, "#dfe8ef", 0, -0.08, 0.23);
    blob(pen, "#e8505b", 0, -0.09, 0.18);
  } else if (item === "firepepper") {
    stroke(pen, "#ff6a1f", 0.2, [0.1, 0.12], [0.04, -0.08], [-0.16, -0.2]);
    stroke(pen, "#2f8a3a", 0.08, [0.1, 0.2], [0.2, 0.28]);
  } else {
    stroke(pen, "#eef6ff", 0.22, [-0.05, -0.05], [0.16, 0.18]);
    stroke(pen, "#7fa8cc", 0.05, [-0.24, -0.26], [0.16, 0.18]);
  }
}

export function drawMob(pen: Pen, species: Species, seconds: number): void {
  const breath = Math.sin(seconds * 5) * 0.04;
  if (species === "slime") {
    blob(pen, "#2fb3a8", 0, 0.3, 0.52 + breath, 0.4 - breath);
    blob(pen, "#9ff0e8", -0.2, 0.5, 0.12, 0.07);
    eyes(pen, 0.12, 0.35, 0.14);
  } else if (species === "boar") {
    for (const x of [-0.35, 0.25]) stroke(pen, "#3f2a1b", 0.16, [x, 0], [x, 0.3]);
    blob(pen, "#6d472c", 0, 0.5, 0.66, 0.42 + breath / 2);
    stroke(pen, "#3f2a1b", 0.12, [-0.4, 0.82], [0, 0.92], [0.3, 0.86]);
    blob(pen, "#d9a08a", 0.66, 0.42, 0.15, 0.17);
    stroke(pen, "#fff6e0", 0.08, [0.48, 0.3], [0.5, 0.52]);
    eyes(pen, 0.32, 0.64, 0);
  } else if (species === "toad") {
    for (const x of [-0.42, 0.42]) blob(pen, "#6c8f24", x, 0.1, 0.24, 0.14);
    blob(pen, "#93b837", 0, 0.34, 0.52, 0.36);
    blob(pen, "#e3e9a0", 0.08, 0.2, 0.3, 0.17 + breath);
    eyes(pen, 0.06, 0.68, 0.22);
  } else {
    for (const size of [0.9, 0.62]) blob(pen, "#9fd4ff33", 0, 0.8 + 3 * breath, size);
    blob(pen, "#cfeaff", 0, 0.8 + 3 * breath, 0.36);
    eyes(pen, 0.06, 0.82 + 3 * breath, 0.12);
  }
}

/** `stride` and `swing` are from -1 to 1. */
export function drawHero(pen: Pen, hue: number, stride: number, swing: number): void {
  for (const side of [-1, 1])
    stroke(pen, "#3a2f2a", 0.15, [side * 0.12, 0.3], [side * (0.12 + 0.16 * stride), 0.03]);
  blob(pen, `hsl(${hue} 62% 50%)`, 0, 0.52, 0.33, 0.36);
  blob(pen, `hsl(${hue} 62% 38%)`, -0.03, 1.02, 0.31);
  blob(pen, "#f3cfa8", 0.06, 0.98, 0.22);
  for (const x of [0.03, 0.18]) blob(pen, "#1b1b22", x, 1, 0.035);
  const angle = 1.1 - 1.4 * swing;
  stroke(
    pen,
    "#e6ebf0",
    0.09,
    [0.34, 0.48],
    [0.34 + 0.62 * Math.cos(angle), 0.48 + 0.62 * Math.sin(angle)],
  );
  blob(pen, "#f3cfa8", 0.34, 0.48, 0.09);
}
