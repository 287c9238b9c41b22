// CodeMirror, behind the few things that the Workshop asks of it. It is loaded when first needed.

import { defaultKeymap, history, historyKeymap, indentWithTab } from '@codemirror/commands';
import { pythonLanguage } from '@codemirror/lang-python';
import { bracketMatching, indentOnInput, indentUnit, StreamLanguage } from '@codemirror/language';
import { toml } from '@codemirror/legacy-modes/mode/toml';
import { lintGutter, setDiagnostics, type Diagnostic } from '@codemirror/lint';
import { searchKeymap } from '@codemirror/search';
import {
  EditorView,
  highlightActiveLine,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from '@codemirror/view';
import type { ScenarioFault } from '../../../api/types';
import { look } from './look';

const PYTHON = [pythonLanguage, indentUnit.of('    '), indentOnInput(), keymap.of([indentWithTab])];
const TOML = StreamLanguage.define(toml);

interface Options {
  parent: HTMLElement;
  fileName: string;
  text: string;
  ontype: (text: string) => void;
  oncaret: (line: number) => void;
}

export class Editor {
  readonly #view: EditorView;
  /** As the file has it. CodeMirror's own lines always end in \n. */
  #text: string;
  #isShowing = false;

  constructor({ parent, fileName, text, ontype, oncaret }: Options) {
    this.#text = text;
    const listener = EditorView.updateListener.of(({ state, docChanged, selectionSet }) => {
      if (docChanged && !this.#isShowing) {
        const lineEnd = this.#text.includes('\r\n') ? '\r\n' : '\n';
        this.#text = state.doc.sliceString(0, state.doc.length, lineEnd);
        ontype(this.#text);
      }
      if (docChanged || selectionSet) oncaret(state.doc.lineAt(state.selection.main.head).number);
    });
    this.#view = new EditorView({
      parent,
      doc: text,
      extensions: [
        fileName.endsWith('.py') ? PYTHON : TOML,
        [lintGutter(), lineNumbers(), highlightActiveLine(), highlightSpecialChars()],
        [history(), bracketMatching(), EditorView.lineWrapping, look, listener],
        keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap]),
        EditorView.contentAttributes.of({ 'aria-label': fileName, tabindex: '0' }),
      ],
    });
  }

  /** Shows a text that was changed elsewhere. Only what differs is replaced, so the caret stays. */
  show(text: string): void {
    if (text === this.#text) return;
    this.#text = text;
    const [old, now] = [this.#view.state.doc.toString(), text.replace(/\r\n?/g, '\n')];
    const shortest = Math.min(old.length, now.length);
    let [head, tail] = [0, 0];
    while (head < shortest && old[head] === now[head]) head++;
    while (head + tail < shortest && old.at(-1 - tail) === now.at(-1 - tail)) tail++;
    const insert = now.slice(head, now.length - tail);
    this.#isShowing = true;
    this.#view.dispatch({ changes: { from: head, to: old.length - tail, insert } });
    this.#isShowing = false;
  }

  mark(faults: ScenarioFault[]): void {
    const marks = faults.flatMap(({ line, cause, suggestion }): Diagnostic[] =>
      line === null
        ? []
        : [{ ...this.#wordsOf(line), severity: 'error', message: `${cause} ${suggestion}` }],
    );
    this.#view.dispatch(setDiagnostics(this.#view.state, marks));
  }

  goTo(line: number): void {
    const { from } = this.#wordsOf(line);
    const effects = EditorView.scrollIntoView(from, { y: 'center' });
    this.#view.dispatch({ selection: { anchor: from }, effects });
    this.#view.focus();
  }

  destroy(): void {
    this.#view.destroy();
  }

  /** A line without its indent. */
  #wordsOf(line: number): { from: number; to: number } {
    const { doc } = this.#view.state;
    const { from, to, text } = doc.line(Math.max(1, Math.min(line, doc.lines)));
    return { from: from + text.search(/\S|$/), to };
  }
}
