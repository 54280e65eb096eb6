// The only way to the core. Its types come from the core's table of calls.
import { Channel, invoke } from "@tauri-apps/api/core";
import type { Frame, Notice, Progress, Replies, Request, Text, Wording } from "#/bindings";

type Name = Request["call"];
type Arguments<N extends Name> = Omit<Extract<Request, { call: N }>, "call">;

export interface Control {
  signal?: AbortSignal;
  onProgress?: (step: Progress) => void;
}

/** What the window was opened with, so that its first frame waits for nothing. */
export const boot = JSON.parse(document.getElementById("boot")?.textContent ?? "") as {
  conversations: Replies["conversations"];
  differences: Replies["differences"];
  wording: Wording;
  frame: Frame;
};

const listeners = new Map<number, Control["onProgress"]>();
let lastId = 0;

/** Rejects with a `Text`. */
export async function call<N extends Name>(
  name: N,
  args: Arguments<N>,
  control: Control = {},
): Promise<Replies[N]> {
  const id = ++lastId;
  const cancel = (): void => void invoke("cancel", { id });
  listeners.set(id, control.onProgress);
  control.signal?.addEventListener("abort", cancel);
  try {
    return await invoke<Replies[N]>("call", { id, request: { call: name, ...args } });
  } finally {
    listeners.delete(id);
    control.signal?.removeEventListener("abort", cancel);
  }
}

export async function subscribe(onNotice: (notice: Notice) => void): Promise<void> {
  const notices = new Channel<Notice>((notice) =>
    notice.notice === "progress" ? listeners.get(notice.id)?.(notice.step) : onNotice(notice),
  );
  await invoke("subscribe", { notices });
}

export function asText(error: unknown): Text {
  const isText = typeof error === "object" && error !== null && "key" in error;
  return isText ? (error as Text) : { key: "word.verbatim", args: { words: String(error) } };
}
