import { useEffect, useRef, useState } from "preact/hooks";
import { Signal, useSignal } from "../browser/signal.ts";
import { explain } from "../service/client.ts";
import { Icon } from "./icons.tsx";

const errorText = new Signal("");

export const showError = (text: string) => errorText.set(text);

export type Attempt = (act: () => Promise<unknown>, key?: unknown) => void;

/**
 * Runs what a player asked for, and shows any refusal as a sentence. While one act is under way,
 * another with the same key is dropped, so a double click acts once.
 */
export function useAttempt(): [attempt: Attempt, busy: boolean] {
  const running = useRef(new Set<unknown>()).current;
  const [busy, setBusy] = useState(false);

  async function attempt(act: () => Promise<unknown>, key?: unknown) {
    if (running.has(key)) return;
    running.add(key);
    setBusy(true);
    showError("");
    try {
      await act();
    } catch (error) {
      showError(explain(error));
    } finally {
      running.delete(key);
      setBusy(running.size > 0);
    }
  }
  return [attempt, busy];
}

export function Toast() {
  const text = useSignal(errorText);
  useEffect(() => {
    const clear = () => showError("");
    addEventListener("hashchange", clear);
    return () => removeEventListener("hashchange", clear);
  }, []);
  return (
    <div role="alert">
      {text && (
        <div class="toast">
          <Icon name="warning" />
          <p>{text}</p>
          <button type="button" class="quiet" aria-label="Dismiss" onClick={() => showError("")}>
            <Icon name="close" />
          </button>
        </div>
      )}
    </div>
  );
}
