// The page beside the land. What players write only ever becomes a text node.
import { drawItem, Pen } from "./art.js";
import { Item, OrreryComponents } from "./realm.js";

const uses: [Item, string][] = [
  ["potion", "Mends you, and cures poison"],
  ["firepepper", "Double damage for 20 seconds"],
  ["feather", "Haste for 20 seconds"],
  ["coin", "Lost when you fall"],
];

export function element<Kind extends HTMLElement = HTMLElement>(id: string): Kind {
  return document.getElementById(id) as Kind;
}

function made(tag: string, ...content: (Node | string)[]): HTMLElement {
  const node = document.createElement(tag);
  node.append(...content);
  return node;
}

export class Panel {
  private readonly counts = new Map<Item, [HTMLButtonElement, HTMLElement]>();
  private noticeTimer = 0;

  constructor(use: (item: Item) => void) {
    for (const [item, meaning] of uses) {
      const icon = document.createElement("canvas");
      icon.width = icon.height = 52;
      const pen = icon.getContext("2d") as Pen;
      pen.setTransform(76, 0, 0, -76, 26, 26);
      drawItem(pen, item);
      const label = made("span");
      const button = made("button", icon, label) as HTMLButtonElement;
      button.id = `${item}`;
      button.title = meaning;
      button.onclick = (): void => use(item);
      element("items").append(button);
      this.counts.set(item, [button, label]);
    }
  }

  showHero({ Hero, Vitals, Inventory, Buffs }: OrreryComponents): void {
    if (!Hero || !Vitals) return;
    element("sheet").hidden = false;
    element("hero").textContent = Hero.name;
    element("rank").textContent =
      `Level ${Hero.level} · ${Hero.experience} of ${30 * Hero.level} experience · ${Vitals.health} health`;
    Object.assign(element("health"), { max: Vitals.most, value: Vitals.health });
    const items = new Map(Inventory?.items);
    for (const [item, [button, label]] of this.counts) {
      button.disabled = !items.has(item);
      label.textContent = `${item} × ${items.get(item) ?? 0}`;
    }
    const chips = (Buffs?.until ?? []).map(([boon, until]) => {
      const left = Math.max(Math.ceil((until - Date.now()) / 1000), 0);
      return Object.assign(made("li", `${boon} ${left} s`), { className: boon });
    });
    element("buffs").replaceChildren(...chips);
  }

  /** `bdi` keeps a name's direction of writing from turning the rest round. */
  tell(text: string, speaker?: string): void {
    const talk = element("talk");
    talk.append(
      speaker === undefined
        ? made("li", text)
        : made("li", made("bdi", speaker), made("bdi", text)),
    );
    while (talk.childElementCount > 100) talk.firstElementChild?.remove();
    talk.scrollTop = talk.scrollHeight;
  }

  notice(text: string): void {
    element("notice").textContent = text;
    clearTimeout(this.noticeTimer);
    this.noticeTimer = setTimeout(() => element("notice").replaceChildren(), 3000);
  }
}
