// The entry that a reviewer is putting together: features, grouped into senses.

const MARKED = /^([A-Z][\d.]+)(.*)$/; // A part of a USAS tag: its code, then polarity and other marks.

export class Entry {
  /** With `bundles` a new feature joins the current sense, and without it is a sense of its own, with its suggested polarity. */
  constructor(senses, bundles, suggestions) {
    this.bundles = bundles;
    this.poles = new Map(suggestions.map(({ id, polarity }) => [id, polarity ?? ""]));
    this.senses = senses.map(({ features, tag }) => {
      const marks = new Map((tag?.split("/") ?? []).map((part) => part.match(MARKED).slice(1)));
      return new Map(features.map((id) => [id, marks.get(id) ?? ""]));
    });
    this.current = 0;
  }

  get features() {
    return [...new Set(this.senses.flatMap((sense) => [...sense.keys()]))];
  }

  /** The numbers, from 1, of the senses that have a feature. */
  sensesOf(id) {
    return this.senses.flatMap((sense, index) => (sense.has(id) ? [index + 1] : []));
  }

  toggle(id) {
    if (this.sensesOf(id).length) this.#move(id, null);
    else if (this.bundles) this.join(id);
    else this.senses.push(new Map([[id, this.poles.get(id) ?? ""]]));
  }

  /** Moves a feature into a new sense, which becomes the current one. */
  split(id) {
    this.current = this.senses.push(new Map()) - 1;
    this.#move(id, this.senses[this.current]);
  }

  /** Moves a feature into the current sense, or with `keep` leaves it in its others too. */
  join(id, keep = false) {
    if (!this.senses.length) this.senses.push(new Map());
    const sense = this.senses[this.current];
    if (keep) sense.set(id, sense.get(id) ?? "");
    else this.#move(id, sense);
  }

  /** Makes the feature's sense the likeliest. */
  promote(id) {
    if (!this.sensesOf(id).length) this.toggle(id);
    this.senses.unshift(...this.senses.splice(this.sensesOf(id).at(-1) - 1, 1));
    this.current = 0;
  }

  /** One more `+` or `-` on a USAS code, up to three and then none. */
  mark(id, sign) {
    const isNew = !this.sensesOf(id).length;
    if (isNew) this.toggle(id);
    const sense = this.senses[this.current].has(id) ? this.senses[this.current] : this.senses[this.sensesOf(id)[0] - 1];
    const marks = isNew ? "" : sense.get(id);
    sense.set(id, sign.repeat(marks.split(sign).length % 4) + marks.replace(/[+-]/g, ""));
  }

  step(by) {
    this.current = Math.max(0, Math.min(this.senses.length - 1, this.current + by));
  }

  clear() {
    [this.senses, this.current] = [[], 0];
  }

  toJSON() {
    return this.senses.map((sense) => ({
      features: [...sense.keys()],
      tag: [...sense.values()].some(Boolean) ? [...sense].map((part) => part.join("")).join("/") : null,
    }));
  }

  #move(id, target) {
    const current = this.senses[this.current];
    const marks = this.senses.find((sense) => sense.has(id))?.get(id) ?? "";
    for (const sense of this.senses) if (sense !== target) sense.delete(id);
    target?.set(id, marks);
    this.senses = this.senses.filter((sense) => sense.size);
    this.current = Math.max(0, this.senses.indexOf(current));
  }
}
