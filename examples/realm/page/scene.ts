// The land on a canvas. Things glide to where the last query had them.
import { blob, drawGate, drawGround, drawHero, drawItem, drawMob, Pen, stroke } from "./art.js";
import { Land, OrreryComponents, OrreryEntity, OrreryVec2 } from "./realm.js";

export interface Thing {
  entity: OrreryEntity;
  components: OrreryComponents;
}

interface Figure extends Thing, OrreryVec2 {
  facing: number;
  swungAt: number;
}

const buffColors: Record<string, string> = {
  strength: "#ff8c2b66",
  haste: "#8fd3ff66",
  poison: "#a6e22e77",
};

function nameOf(entity: OrreryEntity): string {
  return `${entity.index}.${entity.generation}`;
}

export class Scene {
  private readonly pen: Pen;
  private readonly ground = document.createElement("canvas");
  private land: Land | undefined;
  private figures = new Map<string, Figure>();
  private blows: (OrreryVec2 & { text: string; color: string; at: number })[] = [];
  private toPixels = new DOMMatrix();
  private seconds = 0;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly ownKey: string,
  ) {
    this.pen = canvas.getContext("2d") as Pen;
    requestAnimationFrame((now) => this.draw(now / 1000));
  }

  enter(land: Land): void {
    this.land = land;
    this.figures.clear();
    this.ground.width = land.size.x * 64;
    this.ground.height = land.size.y * 64;
    const pen = this.ground.getContext("2d") as Pen;
    pen.scale(64, 64);
    drawGround(pen, land);
  }

  show(things: Thing[]): void {
    const before = this.figures;
    this.figures = new Map();
    for (const thing of things) {
      const { x = 0, y = 0 } = thing.components.OrreryPosition ?? {};
      const name = nameOf(thing.entity);
      this.figures.set(name, { x, y, facing: 1, swungAt: -1, ...before.get(name), ...thing });
    }
  }

  showBlow(attacker: OrreryEntity, target: OrreryEntity, damage: number): void {
    const from = this.figures.get(nameOf(attacker));
    const to = this.figures.get(nameOf(target));
    if (!from || !to) return;
    from.swungAt = this.seconds;
    from.facing = Math.sign(to.x - from.x) || 1;
    const color = to.components.Hero ? "#ff6b57" : "#fff3b0";
    this.blows = [
      ...this.blows.slice(-60),
      { x: to.x, y: to.y, text: `${damage}`, color, at: this.seconds },
    ];
  }

  /** The place under the pointer, and the mob there. */
  pointedAt(event: MouseEvent): { place: OrreryVec2; mob: OrreryEntity | undefined } {
    const pixel = { x: event.offsetX * devicePixelRatio, y: event.offsetY * devicePixelRatio };
    const { x, y } = this.toPixels.inverse().transformPoint(pixel);
    const isThere = (one: Figure): boolean => Math.hypot(one.x - x, one.y + 0.4 - y) < 0.9;
    const mob = [...this.figures.values()].find((one) => one.components.Mob && isThere(one));
    return { place: { x, y }, mob: mob?.entity };
  }

  private at(place: OrreryVec2, facing: number, draw: () => void): void {
    this.pen.setTransform(this.toPixels.translate(place.x, place.y).scale(facing, 1));
    draw();
  }

  private write(text: string, x: number, y: number, color: string, height: number): void {
    const { pen, toPixels } = this;
    const pixel = toPixels.transformPoint({ x, y });
    pen.resetTransform();
    pen.font = `600 ${height * toPixels.a}px Inter, system-ui, sans-serif`;
    pen.textAlign = "center";
    pen.lineWidth = 0.12 * toPixels.a;
    pen.strokeStyle = "#14181ccc";
    pen.strokeText(text, pixel.x, pixel.y, 7 * toPixels.a);
    pen.fillStyle = color;
    pen.fillText(text, pixel.x, pixel.y, 7 * toPixels.a);
  }

  private drawFigure(figure: Figure, elapsed: number): void {
    const { pen, seconds } = this;
    const {
      OrreryPosition: goal = figure,
      Hero,
      Mob,
      Loot,
      Vitals,
      Buffs,
      OrreryPlayerKey,
    } = figure.components;
    const way = Math.hypot(goal.x - figure.x, goal.y - figure.y);
    const share = way > 4 ? 1 : 1 - Math.exp(-elapsed / 0.08);
    if (Math.abs(goal.x - figure.x) > 0.05) figure.facing = Math.sign(goal.x - figure.x);
    figure.x += (goal.x - figure.x) * share;
    figure.y += (goal.y - figure.y) * share;
    const swing = Math.sin(Math.min((seconds - figure.swungAt) * 4, 1) * Math.PI);
    this.at(figure, figure.facing, () => {
      blob(pen, "#00000030", 0, 0, Loot ? 0.25 : 0.5, Loot ? 0.1 : 0.18);
      for (const [boon] of Buffs?.until ?? [])
        blob(pen, buffColors[boon] ?? "#fff6", 0, 0.55, 0.62, 0.82);
      pen.translate(0.25 * swing, Loot ? 0.4 + 0.07 * Math.sin(seconds * 4) : 0);
      if (Loot) drawItem(pen, Loot.item);
      if (Mob) drawMob(pen, Mob.species, seconds + figure.entity.index);
      // Any but the greens of the ground.
      const hue = 190 + (parseInt(OrreryPlayerKey?.hex.slice(0, 3) || "0", 16) % 220);
      if (Hero) drawHero(pen, hue, way > 0.06 ? Math.sin(seconds * 16) : 0, swing);
    });
    if (Vitals && Vitals.health < Vitals.most) {
      this.at(figure, 1, () => {
        stroke(pen, "#14181c", 0.18, [-0.5, -0.35], [0.5, -0.35]);
        stroke(
          pen,
          Hero ? "#6fdc6f" : "#ff6b57",
          0.1,
          [-0.5, -0.35],
          [Math.max(Vitals.health, 0) / Vitals.most - 0.5, -0.35],
        );
      });
    }
    const color = OrreryPlayerKey?.hex === this.ownKey ? "#ffd24d" : "#fff";
    if (Hero) this.write(Hero.name, figure.x, figure.y + 1.55, color, 0.42);
  }

  private draw(seconds: number): void {
    requestAnimationFrame((now) => this.draw(now / 1000));
    const { canvas, pen, land } = this;
    const elapsed = seconds - this.seconds;
    this.seconds = seconds;
    canvas.width = canvas.clientWidth * devicePixelRatio;
    canvas.height = canvas.clientHeight * devicePixelRatio;
    if (!land) return;
    const scale = Math.min(canvas.width / land.size.x, canvas.height / land.size.y);
    const corner = [
      (canvas.width - land.size.x * scale) / 2,
      (canvas.height + land.size.y * scale) / 2,
    ];
    this.toPixels = new DOMMatrix([scale, 0, 0, -scale, ...corner]);
    this.at({ x: 0, y: 0 }, 1, () => pen.drawImage(this.ground, 0, 0, land.size.x, land.size.y));
    this.at(land.gate, 1, () => drawGate(pen, land.gate_is_open, seconds));
    const signX = Math.min(Math.max(land.gate.x, 1.8), land.size.x - 1.8);
    this.write(
      land.gate_is_open ? `To the ${land.beyond}` : "Closed",
      signX,
      land.gate.y + 2.1,
      "#e2ccff",
      0.42,
    );
    for (const figure of [...this.figures.values()].sort((a, b) => b.y - a.y))
      this.drawFigure(figure, elapsed);
    this.blows = this.blows.filter((blow) => seconds - blow.at < 0.8);
    for (const { text, x, y, color, at } of this.blows)
      this.write(text, x, y + (color === "#ff6b57" ? 2.1 : 1.1) + seconds - at, color, 0.6);
  }
}
