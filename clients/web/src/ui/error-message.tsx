import { useRef, useState } from "preact/hooks";
import type { Player } from "turnhall";
import { Signal, useSignal } from "../browser/signal.ts";
import { explain, UNREACHABLE } from "../service/client.ts";
import { Icon } from "./icons.tsx";
import { isolateNames } from "./words.ts";

const errorText = new Signal("");

export const showError = (text: string) => errorText.set(text);

export const clearError = () => errorText.set("");

/** Call this when the server answers, so that the page no longer says that it does not. */
export function clearUnreachable(): void {
  if (errorText.value === UNREACHABLE) clearError();
}

addEventListener("hashchange", clearError);

/** Runs what a player asked for, one act at a time, and shows any refusal as a sentence. */
export function useAttempt(): [attempt: (act: () => Promise<unknown>) => void, busy: boolean] {
  const running = useRef(false);
  const [busy, setBusy] = useState(false);

  async function attempt(act: () => Promise<unknown>) {
    if (running.current) return;
    running.current = true;
    setBusy(true);
    clearError();
    try {
      await act();
    } catch (error) {
      showError(explain(error));
    } finally {
      running.current = false;
      setBusy(false);
    }
  }
  return [attempt, busy];
}

/** The latest error. Each page gives it a place of its own, so that it covers nothing. */
export function ErrorMessage({ players = [] }: { players?: Player[] }) {
  const text = useSignal(errorText);
  return (
    <div class="error-message" role="alert">
      {text && (
        <>
          <Icon name="warning" />
          <p>{isolateNames(text, players)}</p>
          <button type="button" class="quiet" aria-label="Dismiss" onClick={clearError}>
            <Icon name="close" />
          </button>
        </>
      )}
    </div>
  );
}
