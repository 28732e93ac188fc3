import type { ChatMessage } from "turnhall";
import { Signal } from "../browser/signal.ts";
import { reader } from "./client.ts";

const PAGE_SIZE = 200;

/** The messages of one match that this tab has heard, in order and each once. */
export class MatchChat {
  readonly messages = new Signal<ChatMessage[]>([]);
  /** The number up to which nothing is missing. A message sent from here may be beyond it. */
  readUpTo = 0;

  constructor(readonly matchId: string) {}

  /** Takes the next messages of a stream or a listing. */
  receive(page: ChatMessage[]): void {
    if (page.length === 0) return;
    this.readUpTo = Math.max(this.readUpTo, ...page.map((message) => message.number));
    this.#add(page);
  }

  /** Fetches what a stream would have brought. */
  async catchUp(token: string, signal: AbortSignal): Promise<void> {
    for (let full = true; full; ) {
      const more = { token, signal, afterMessage: this.readUpTo, pageSize: PAGE_SIZE };
      const { messages } = await reader().listMessages(this.matchId, more);
      signal.throwIfAborted();
      this.receive(messages);
      full = messages.length === PAGE_SIZE;
    }
  }

  /** Tries only once, so that a refusal for writing too fast shows at once. */
  async say(text: string, token: string, requestId: string): Promise<void> {
    const { message } = await reader().say(this.matchId, text, { token, requestId });
    if (message) this.#add([message]);
  }

  clear(): void {
    this.readUpTo = 0;
    this.messages.set([]);
  }

  #add(more: ChatMessage[]): void {
    const byNumber = new Map([...this.messages.value, ...more].map((each) => [each.number, each]));
    this.messages.set([...byNumber.values()].sort((a, b) => a.number - b.number));
  }
}
