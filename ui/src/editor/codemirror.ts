// Loaded only when an editor opens.
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { json } from "@codemirror/lang-json";
import { markdownLanguage } from "@codemirror/lang-markdown";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { EditorState } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import type { Problem } from "#/bindings";
import { say } from "#/lib/words.svelte";

export type Syntax = "json" | "markdown" | "plain";

export interface Options {
  text: string;
  label: string;
  hint: string;
  syntax: Syntax;
  readonly: boolean;
  onchange: (text: string) => void;
}

const colours = HighlightStyle.define([
  { tag: [tags.propertyName, tags.link], color: "var(--accent)" },
  { tag: tags.string, color: "var(--good)" },
  { tag: [tags.number, tags.bool, tags.null], color: "var(--warn)" },
  { tag: [tags.comment, tags.processingInstruction], color: "var(--muted)" },
  { tag: [tags.heading, tags.strong], fontWeight: "600" },
]);

export class Editor {
  readonly #view: EditorView;

  constructor(parent: HTMLElement, options: Options) {
    const extensions = [
      EditorView.cspNonce.of(document.querySelector<HTMLStyleElement>("style#nonce")?.nonce ?? ""),
      EditorView.contentAttributes.of({ "aria-label": options.label, tabindex: "0" }),
      options.readonly && options.syntax === "json" ? [] : EditorView.lineWrapping,
      EditorView.updateListener.of(
        (update) => update.docChanged && options.onchange(update.state.doc.toString()),
      ),
      // Left to itself it turns a file's stray carriage return into a line end, which would count as typing.
      EditorState.lineSeparator.of("\n"),
      EditorView.clipboardInputFilter.of((pasted) => pasted.replace(/\r\n?/g, "\n")),
      EditorState.readOnly.of(options.readonly),
      keymap.of([...defaultKeymap, ...historyKeymap]),
      history(),
      highlightSpecialChars(),
      placeholder(options.hint),
      syntaxHighlighting(colours),
      { json: [json(), lineNumbers()], markdown: markdownLanguage, plain: lineNumbers() }[options.syntax],
    ];
    this.#view = new EditorView({ parent, doc: options.text, extensions });
  }

  show(text: string): void {
    const { doc } = this.#view.state;
    if (text !== doc.toString() && !this.#view.composing)
      this.#view.dispatch({ changes: { from: 0, to: doc.length, insert: text } });
  }

  mark(problems: Problem[]): void {
    const { state } = this.#view;
    const diagnostics = problems.flatMap(({ position, severity, message }) => {
      if (!position) return [];
      const line = state.doc.line(Math.min(position.line, state.doc.lines));
      const from = Math.min(line.from + position.column - 1, line.to);
      return {
        from,
        to: line.to,
        severity: severity === "note" ? ("info" as const) : severity,
        message: say(message),
      };
    });
    this.#view.dispatch(setDiagnostics(state, diagnostics));
  }

  goTo(line: number): void {
    const { doc } = this.#view.state;
    this.#view.dispatch({
      selection: { anchor: doc.line(Math.min(line, doc.lines)).from },
      scrollIntoView: true,
    });
    this.#view.focus();
  }

  destroy(): void {
    this.#view.destroy();
  }
}
