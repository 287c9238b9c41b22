const SHOWN_MS = 6000;

/** A word on something that went well, which goes away by itself. */
export class Toast {
  text = $state('');

  #timer: ReturnType<typeof setTimeout> | undefined;

  say(text: string): void {
    this.text = text;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => (this.text = ''), SHOWN_MS);
  }
}
